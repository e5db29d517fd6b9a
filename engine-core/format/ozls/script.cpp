#include "format/ozls/script.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

using LossReason = ScriptLoss::Reason;

constexpr auto kScriptTypes = std::to_array<std::string_view>(
    {"skyzone",     "light",         "trigger",         "event",      "mission",
     "objective",   "sector",        "campaign",        "game",       "gametype",
     "pickup",      "weapon",        "armor",           "consumable", "upgrade",
     "projectile",  "pawn",          "skill",           "spell",      "GameUI",
     "Mesh.Static", "Mesh.Skeletal", "ParticleEmitter", "WindZone"});

constexpr auto kSharedScriptTypes = std::to_array<std::string_view>(
    {"game", "campaign", "sector", "mission", "objective", "trigger", "event"});

constexpr auto kScriptBodyKeys = std::to_array<std::string_view>(
    {"skybox", "music", "fog_density", "fog_color", "ambient_light", "mesh", "texture", "icon",
     "mesh_type", "movement_speed", "anim_speed", "anim_idle", "anim_patrol", "anim_chase",
     "anim_return", "anim_death"});

constexpr auto kScriptNumberKeys =
    std::to_array<std::string_view>({"fog_density", "movement_speed", "anim_speed"});
constexpr auto kScriptTripleKeys = std::to_array<std::string_view>({"fog_color", "ambient_light"});

// A damaged file would otherwise list a loss for each of its words.
constexpr std::size_t kMostScriptLosses = 200;
constexpr std::size_t kMostScriptEntries = 100'000;

bool startsScriptComment(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//");
}

std::optional<float> scriptNumber(std::string_view text) {
  const auto number = leadingNumber(text);
  if (!number || number->length != text.size()) return std::nullopt;
  return number->value;
}

std::optional<Vec3> scriptTriple(std::string_view text) {
  if (!text.starts_with('(') || !text.ends_with(')')) return std::nullopt;
  const std::string spaced = replaceAll(text.substr(1, text.size() - 2), ",", " ");
  const auto parts = splitAtSpaces(spaced);
  if (parts.size() != 3) return std::nullopt;
  Vec3 triple{0};
  for (int axis = 0; axis < 3; ++axis) {
    const auto number = leadingNumber(parts[axis]);
    if (!number) return std::nullopt;
    triple[axis] = number->value;
  }
  return triple;
}

// Splits the last line of the text, which starts at `at`.
void readCommandWords(std::string_view text, std::size_t at, ScriptCommand& command) {
  command.range = {at, at};
  while (at < text.size()) {
    if (isSpace(text[at])) {
      ++at;
      continue;
    }
    if (startsScriptComment(text.substr(at))) {
      command.remark = ByteRange{at, at + trim(text.substr(at)).size()};
      return;
    }
    const std::size_t begin = at;
    if (text[at] == '"') {
      const std::size_t close = std::min(text.find('"', at + 1), text.size());
      command.words.emplace_back(text.substr(begin + 1, close - begin - 1));
      at = std::min(close + 1, text.size());
    } else {
      while (at < text.size() && !isSpace(text[at])) ++at;
      command.words.emplace_back(text.substr(begin, at - begin));
    }
    command.wordRanges.push_back({begin, at});
    command.range.end = at;
  }
}

class ScriptReader {
 public:
  explicit ScriptReader(std::string_view bytes) : bytes_{bytes} {}

  Script read() && {
    script_.loads = true;
    if (decodeUtf16(bytes_)) {
      loseAll(LossReason::Utf16, "", {0, 2});
      return std::move(script_);
    }
    if (bytes_.starts_with(kByteOrderMark)) {
      at_ = kByteOrderMark.size();
      loseAll(LossReason::ByteOrderMark, "", {0, at_});
    }
    if (readHeader()) {
      script_.body = readBlock([&](ByteRange key) { readBodyEntry(key); });
      noteSecondEntity();
    }
    return std::move(script_);
  }

 private:
  // Places are asked for in nearly rising order, so counting goes on from the last one.
  int lineAt(std::size_t place) {
    for (; counted_ < place; ++counted_) line_ += bytes_[counted_] == '\n' ? 1 : 0;
    for (; counted_ > place; --counted_) line_ -= bytes_[counted_ - 1] == '\n' ? 1 : 0;
    return line_;
  }

  void lose(LossReason reason, std::string_view subject, ByteRange range) {
    if (script_.losses.size() > kMostScriptLosses) return;
    if (script_.losses.size() == kMostScriptLosses) reason = LossReason::TooMuch;
    script_.losses.push_back({reason, std::string{subject}, lineAt(range.begin), range});
  }

  void loseAll(LossReason reason, std::string_view subject, ByteRange range) {
    script_.loads = false;
    lose(reason, subject, range);
  }

  std::size_t firstOf(std::string_view set, std::size_t from) const {
    return std::min(bytes_.find_first_of(set, from), bytes_.size());
  }

  void skipBlanks() {
    while (at_ < bytes_.size()) {
      if (isSpace(bytes_[at_])) {
        ++at_;
      } else if (startsScriptComment(bytes_.substr(at_))) {
        at_ = firstOf("\n", at_);
      } else {
        return;
      }
    }
  }

  // Empty at the end of the file.
  ByteRange nextToken() {
    skipBlanks();
    const std::size_t begin = at_;
    if (at_ == bytes_.size()) return {begin, at_};
    if (bytes_[at_] == '"') {
      at_ = std::min(firstOf("\"", at_ + 1) + 1, bytes_.size());
    } else {
      at_ = std::max(firstOf(" \t\r\n\v\f{}=:", at_), at_ + 1);
    }
    return {begin, at_};
  }

  bool take(char mark) {
    skipBlanks();
    if (at_ == bytes_.size() || bytes_[at_] != mark) return false;
    ++at_;
    return true;
  }

  bool readHeader() {
    const ByteRange keyword = nextToken();
    ByteRange name = nextToken();
    const bool hasColon = take(':');
    const ByteRange type = nextToken();
    if (keyword.in(bytes_) != "entity" || !hasColon || !take('{')) {
      loseAll(LossReason::NoEntity, keyword.in(bytes_), keyword);
      return false;
    }
    if (unquoted(name.in(bytes_)) != name.in(bytes_)) name = {name.begin + 1, name.end - 1};
    script_.name = name.in(bytes_);
    script_.nameRange = name;
    script_.type = type.in(bytes_);
    script_.line = lineAt(keyword.begin);
    if (!isAmong(kScriptTypes, script_.type)) loseAll(LossReason::UnknownType, script_.type, type);
    return true;
  }

  // After an opening brace: calls entry(key) until the closing one.
  template <typename Entry>
  ByteRange readBlock(const Entry& entry) {
    const std::size_t begin = at_;
    while (entries_++ < kMostScriptEntries) {
      const ByteRange key = nextToken();
      if (key.begin == key.end) break;
      if (key.in(bytes_) == "}") return {begin, key.begin};
      entry(key);
    }
    noteUnclosed(begin);
    return {begin, at_};
  }

  // After an opening brace. As in the game, braces in strings and comments count.
  ByteRange skipBlock() {
    const std::size_t begin = at_;
    for (std::size_t depth = 1; at_ < bytes_.size(); ++at_) {
      if (bytes_[at_] == '{') ++depth;
      if (bytes_[at_] == '}' && --depth == 0) return {begin, at_++};
    }
    noteUnclosed(begin);
    return {begin, at_};
  }

  void noteUnclosed(std::size_t begin) {
    const bool gaveUp = entries_ >= kMostScriptEntries;
    if (!unclosed_)
      lose(gaveUp ? LossReason::TooMuch : LossReason::Unclosed, "", {begin - 1, begin});
    unclosed_ = true;
  }

  void noteSecondEntity() {
    const ByteRange keyword = nextToken();
    if (keyword.in(bytes_) != "entity") return;
    lose(LossReason::SecondEntity, unquoted(nextToken().in(bytes_)), keyword);
  }

  void readBodyEntry(ByteRange keyRange) {
    const std::string_view key = keyRange.in(bytes_);
    if (key == "{") {
      skipBlock();
    } else if (take('{')) {
      readNamedBlock(keyRange);
    } else if (!take('=')) {
      lose(LossReason::UnknownKey, key, keyRange);
      at_ = firstOf("\n}", at_);
    } else if (ScriptValue value = readField(keyRange); isAmong(kScriptBodyKeys, key)) {
      addField(std::move(value));
    } else {
      lose(LossReason::UnknownKey, key, {keyRange.begin, value.valueRange.end});
    }
  }

  void addField(ScriptValue value) {
    if (isAmong(kScriptNumberKeys, value.key) && !leadingNumber(value.text)) {
      lose(LossReason::WordForNumber, value.key, value.valueRange);
      fieldsDerailed_ = true;
    } else if (isAmong(kScriptTripleKeys, value.key) && !value.triple) {
      lose(LossReason::BrokenTriple, value.key, value.valueRange);
    } else if (!fieldsDerailed_) {
      script_.fields.push_back(std::move(value));
    }
  }

  void readNamedBlock(ByteRange nameRange) {
    const std::string_view name = nameRange.in(bytes_);
    if (name == "stats") {
      statsDerailed_ = false;
      script_.statsBody = readBlock([&](ByteRange key) { readStat(key); });
    } else if (name == "actions") {
      script_.actionsBody = readBlock([&](ByteRange key) { readAction(key); });
    } else {
      if (name != "variants") lose(LossReason::UnknownKey, name, nameRange);
      skipBlock();
    }
  }

  ScriptValue makeValue(ByteRange key, ByteRange range, std::string_view text) {
    ScriptValue value{.key = std::string{key.in(bytes_)},
                      .text = std::string{text},
                      .number = scriptNumber(text),
                      .line = lineAt(key.begin),
                      .keyRange = key,
                      .valueRange = range};
    value.triple = scriptTriple(text);
    return value;
  }

  std::optional<ByteRange> takeTriple() {
    if (at_ == bytes_.size() || bytes_[at_] != '(') return std::nullopt;
    const std::size_t begin = at_;
    at_ = firstOf(")}", at_);
    if (at_ < bytes_.size() && bytes_[at_] == ')') ++at_;
    return ByteRange{begin, at_};
  }

  ScriptValue readField(ByteRange key) {
    skipBlanks();
    const auto triple = takeTriple();
    const ByteRange range = triple ? *triple : nextToken();
    return makeValue(key, range, unquoted(range.in(bytes_)));
  }

  void addStat(ScriptValue value) {
    if (value.text.starts_with('(') && !value.triple) {
      lose(LossReason::BrokenTriple, value.key, value.valueRange);
    } else if (!statsDerailed_) {
      script_.stats.push_back(std::move(value));
    }
  }

  void loseBrokenStat(ByteRange key) {
    at_ = firstOf("\n}", key.end);
    const std::size_t length = trim(ByteRange{key.begin, at_}.in(bytes_)).size();
    lose(LossReason::BrokenStat, key.in(bytes_), {key.begin, key.begin + length});
    statsDerailed_ = true;
  }

  void readStat(ByteRange key) {
    if (!take('=')) return loseBrokenStat(key);
    while (at_ < bytes_.size() && (bytes_[at_] == ' ' || bytes_[at_] == '\t')) ++at_;
    if (bytes_.substr(at_).starts_with("vec3")) return loseBrokenStat(key);
    if (const auto triple = takeTriple())
      return addStat(makeValue(key, *triple, triple->in(bytes_)));
    ByteRange range{at_, firstOf(" \t}\n", at_)};
    at_ = range.end;
    if (range.in(bytes_).ends_with('\r')) {
      --range.end;
      lose(LossReason::CarriageReturn, key.in(bytes_), {range.end, at_});
    }
    addStat(makeValue(key, range, range.in(bytes_)));
    if (range.in(bytes_).starts_with('"')) lose(LossReason::QuotedStat, key.in(bytes_), range);
    noteCutStat(key, range);
  }

  // More words on the line are the value's lost tail, unless they are the next `key = value`.
  void noteCutStat(ByteRange key, ByteRange value) {
    const std::size_t end = firstOf("\n}=#", at_);
    if (end < bytes_.size() && bytes_[end] == '=') return;
    const std::string_view rest = bytes_.substr(at_, end - at_);
    const std::string_view tail = trim(rest.substr(0, rest.find("//")));
    if (tail.empty()) return;
    at_ += rest.find(tail) + tail.size();
    lose(LossReason::CutStat, key.in(bytes_), {value.begin, at_});
    statsDerailed_ = true;
  }

  void readAction(ByteRange name) {
    if (!take('{')) {
      const int line = lineAt(name.begin);
      const bool isSaid = !script_.losses.empty() && script_.losses.back().line == line;
      if (!isSaid) lose(LossReason::LooseCommand, name.in(bytes_), name);
      return;
    }
    ScriptAction action{.name = std::string{name.in(bytes_)}, .line = lineAt(name.begin)};
    action.body = skipBlock();
    action.range = {name.begin, at_};
    const std::string_view upToEnd = bytes_.substr(0, action.body.end);
    int depth = 0;
    std::size_t begin = action.body.begin;
    while (begin < upToEnd.size() && entries_ < kMostScriptEntries) {
      if (isSpace(upToEnd[begin])) {
        ++begin;
        continue;
      }
      const std::size_t end = std::min(upToEnd.find('\n', begin), upToEnd.size());
      ScriptCommand command{.depth = depth, .line = lineAt(begin)};
      readCommandWords(upToEnd.substr(0, end), begin, command);
      for (const char c : command.range.in(bytes_)) {
        // The brace that it closes may stand in a comment.
        depth = std::max(0, depth + (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0));
      }
      if (!command.words.empty()) action.commands.push_back(std::move(command));
      ++entries_;
      begin = end;
    }
    script_.actions.push_back(std::move(action));
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t counted_ = 0;
  std::size_t entries_ = 0;
  int line_ = 1;
  bool unclosed_ = false;
  bool fieldsDerailed_ = false;
  bool statsDerailed_ = false;
  Script script_;
};

const ScriptValue* lastScriptValue(const std::vector<ScriptValue>& values, std::string_view key) {
  const auto found = std::find_if(values.rbegin(), values.rend(),
                                  [&](const ScriptValue& value) { return value.key == key; });
  return found == values.rend() ? nullptr : &*found;
}

}  // namespace

const ScriptValue* Script::field(std::string_view key) const {
  return lastScriptValue(fields, key);
}

const ScriptValue* Script::stat(std::string_view key) const {
  return lastScriptValue(stats, key);
}

std::string_view Script::statText(std::string_view key) const {
  const ScriptValue* value = stat(key);
  return value ? std::string_view{value->text} : std::string_view{};
}

const ScriptAction* Script::action(std::string_view actionName) const {
  const auto found = std::find_if(actions.rbegin(), actions.rend(), [&](const ScriptAction& each) {
    return each.name == actionName;
  });
  return found == actions.rend() ? nullptr : &*found;
}

Script readScript(std::string_view bytes) {
  return ScriptReader{bytes}.read();
}

std::span<const std::string_view> scriptTypes() {
  return kScriptTypes;
}

std::span<const std::string_view> scriptBodyKeys() {
  return kScriptBodyKeys;
}

bool isSharedScriptType(std::string_view type) {
  return isAmong(kSharedScriptTypes, type);
}

}  // namespace oz
