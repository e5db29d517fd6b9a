// Tokens that the game skips, or that end the line.

#include <algorithm>

#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kStrayTokenRules{
    {"line-cut", kWarning, "A stray word ends an entity's line",
     "Everything after it is lost, name= included. Remove it or mend its spelling."},
    {"unknown-key", kWarning, "A brush has no such key",
     "The game skips it without a word. Keys are case-sensitive, and a turn is a number, not a "
     "key."},
    {"number-skipped", kWarning, "A brush skips a mistyped number",
     "A letter O, a typographic minus or brackets make a token no number, and all later numbers "
     "move one place left."},
    {"word-missing", kWarning, "An entity lacks its type or path",
     "The game takes the first number for it. Write the word."},
    {"respawn-key", kWarning, "respawn= is ignored",
     "A pickup's respawn time is its fourth number."},
    {"door-keys", kWarning, "A door's keys are lost",
     "The game reads them only after five numbers. Add a 0 after the yaw."},
};

namespace {

constexpr std::size_t kMostStrayFindings = 4;

// Slips that go by a name of their own: a key that this kind does not have.
struct KnownSlip {
  Kind kind;
  std::string_view key;
  std::string_view rule;
};
constexpr std::array kKnownSlips{KnownSlip{Kind::Pickup, "respawn", "respawn-key"},
                                 KnownSlip{Kind::Light, "radius", "dark-light"},
                                 KnownSlip{Kind::Light, "intensity", "dark-light"},
                                 KnownSlip{Kind::Trigger, "once", "trigger-flags"}};

struct Remedy {
  std::string advice;
  std::string line;
};

bool isStray(const Token& token) {
  return token.role == Role::Skipped || token.role == Role::Stop;
}

// Splits `facepy_`, or a slip such as `face_py_` or `facetop_`, off a key's name.
std::string takeFacePrefix(std::string_view& name) {
  constexpr std::string_view kPrefix = "face";
  const std::size_t bar = name.rfind('_');
  if (!lowerCase(name).starts_with(kPrefix) || bar == std::string_view::npos ||
      bar < kPrefix.size()) {
    return "";
  }
  const std::string written =
      lowerCase(replaceAll(name.substr(kPrefix.size(), bar - kPrefix.size()), "_", ""));
  for (const Face face : kFaces) {
    if (findFace(written) != face && written != faceLabel(face)) continue;
    name.remove_prefix(bar + 1);
    return fmt::format("face{}_", faceName(face));
  }
  return "";
}

// The key or keys that the token was meant as.
std::optional<std::string> keyMeant(const StatementSpec& spec, std::string_view token) {
  const std::size_t equals = std::min(token.find('='), token.size());
  std::string_view name = token.substr(0, equals);
  const std::string_view value = token.substr(equals);
  const std::string prefix = isBrush(spec.kind) ? takeFacePrefix(name) : "";

  std::vector<std::string> halves;
  std::vector<std::string_view> names;
  for (const KeySpec& key : spec.keys) {
    if (value.empty() && key.type != ValueType::Switch) continue;
    for (const std::string_view spelling : {key.name, key.alias}) {
      names.push_back(spelling);
      const bool isHalf = spelling.ends_with('U') || spelling.ends_with('V');
      if (isHalf && equalsIgnoringCase(spelling.substr(0, spelling.size() - 1), name)) {
        halves.push_back(fmt::format("{}{}{}", prefix, spelling, value));
      }
    }
  }
  if (halves.size() == 2 && !equalsIgnoringCase(name, "pan")) return join(halves, " ");
  std::optional<std::string_view> nearest = nearestName(name, names);
  if (spec.findKey(Key::Tex) && equalsIgnoringCase(name, "texture")) nearest = "tex";
  if (!nearest) return std::nullopt;
  if (!prefix.empty() && nearest == "texPath") nearest = "tex";
  const bool isSwitch = std::any_of(spec.keys.begin(), spec.keys.end(), [&](const KeySpec& key) {
    return key.name == nearest && key.type == ValueType::Switch;
  });
  if (isSwitch && (value == "=0" || value == "=false")) return std::nullopt;
  return fmt::format("{}{}{}", prefix, *nearest, isSwitch ? "" : value);
}

std::optional<Remedy> remedyFor(const LineFindings& notes, const Token& token) {
  const std::string& line = notes.text();
  const StatementSpec& spec = *notes.statement().spec;
  const std::string_view text = token.in(line);
  const std::string_view name = text.substr(0, text.find('='));
  const auto place = spec.findNumber(name == "yaw" && isBrush(spec.kind) ? "rot" : name);
  const auto value = name == text ? std::nullopt : exactNumber(text.substr(name.size() + 1));
  if (place && value) {
    return Remedy{fmt::format("Write {} as number {}", formatNumber(*value), *place + 1),
                  withNumber(withToken(line, token, ""), *place, *value)};
  }
  std::optional<std::string> meant = mendedNumber(text);
  if (!meant) meant = keyMeant(spec, text);
  if (!meant || meant == text) return std::nullopt;
  return Remedy{"Write " + excerpt(*meant), withToken(line, token, *meant)};
}

// The stray word and all after it, if that is a whole statement.
bool beginsStatement(const LineFindings& notes, const Token& token) {
  constexpr std::size_t kLeastNumbers = 3;
  const std::optional<Statement> second = readStatement(notes.text().substr(token.begin));
  return second && second->numbers.size() >= kLeastNumbers;
}

std::string textBefore(const LineFindings& notes, const Token& token) {
  return notes.text().substr(0, notes.text().find_last_not_of(" \t", token.begin - 1) + 1);
}

// No fix may lose what the mapper wrote, nor let the numbers of a remark be read.
void offerRemoval(LineFindings& notes, const Token& token, std::span<const Token> later) {
  const auto isKey = [&](const Token& each) {
    return each.in(notes.text()).find('=') != std::string_view::npos;
  };
  if (isKey(token) || std::ranges::all_of(later, isKey)) {
    notes.fix("Remove " + excerpt(token.in(notes.text())), withToken(notes.text(), token, ""));
  } else if (std::ranges::none_of(
                 later,
                 [&](const Token& each) { return isKey(each) || each.role == Role::Number; }) &&
             !exactNumber(later.front().in(notes.text()))) {
    notes.fix("Make the rest a comment",
              Patch{insertBefore(notes.line(), "# " + notes.text().substr(token.begin)),
                    replaceLine(notes.line(), textBefore(notes, token))});
  }
}

void noteWithRemedy(LineFindings& notes, const Token& token, std::span<const Token> later,
                    std::string_view rule, Severity severity, const std::string& effect) {
  const std::optional<Remedy> remedy = remedyFor(notes, token);
  notes.add(rule, remedy ? Severity::Warning : severity,
            remedy ? effect + ". " + remedy->advice : effect);
  if (remedy) {
    notes.fix(remedy->advice, remedy->line);
  } else if (rule != "number-skipped" && !notes.item().as<Discarded>()) {
    offerRemoval(notes, token, later);
  }
}

void noteSecondStatement(LineFindings& notes, const Token& token) {
  notes.warn(
      "line-cut",
      fmt::format("A line holds one statement, so the game loses {}. Give it a line of its own",
                  excerpt(notes.text().substr(token.begin))));
  notes.pointAt(token);
  notes.fix("Give it a line of its own",
            Patch{replaceLine(notes.line(), textBefore(notes, token)),
                  insertAfter(notes.line(), notes.text().substr(token.begin))});
}

// `- 4`
bool checkLooseMinus(LineFindings& notes, const Token& token, const Token* next,
                     std::string_view rule) {
  if (token.in(notes.text()) != "-" || !next || !leadingNumber(next->in(notes.text())))
    return false;
  notes.warn(rule,
             "A space parts a minus from its number, so the game misreads the line from there");
  notes.fix("Join the minus to its number",
            std::string{notes.text()}.erase(token.end, next->begin - token.end));
  return true;
}

void checkSkipped(LineFindings& notes, const Token& token, std::span<const Token> later) {
  const std::string_view text = token.in(notes.text());
  if (checkLooseMinus(notes, token, later.empty() ? nullptr : &later.front(), "number-skipped"))
    return;
  const bool isKey = text.find('=') != std::string_view::npos;
  const bool shiftsNumbers = std::any_of(
      later.begin(), later.end(), [](const Token& each) { return each.role == Role::Number; });
  if (!isKey && (shiftsNumbers || mendedNumber(text) || isDigit(text.front()))) {
    noteWithRemedy(notes, token, later, "number-skipped", Severity::Warning,
                   fmt::format("{} is no number to the game: it is skipped{}", excerpt(text),
                               shiftsNumbers ? ", and the later numbers move one place left" : ""));
    return;
  }
  noteWithRemedy(notes, token, later, "unknown-key", warningIf(isKey),
                 fmt::format("The game ignores {}: {} has no such key", excerpt(text),
                             notes.statement().spec->keyword));
}

void checkStop(LineFindings& notes, const Token& token, std::span<const Token> later) {
  const Statement& statement = notes.statement();
  const std::string_view text = token.in(notes.text());
  const bool isKey = text.find('=') != std::string_view::npos;
  if (statement.kind() == Kind::Door && isKey &&
      statement.numbers.size() == statement.spec->leastNumbers) {
    notes.warn("door-keys",
               "A door's keys are lost unless five numbers come first. Add a 0 after the yaw");
    notes.fix("Add the fifth number", std::string{notes.text()}.insert(token.begin, "0 "));
    return;
  }
  if (checkLooseMinus(notes, token, later.empty() ? nullptr : &later.front(), "line-cut")) return;
  std::string_view rule = "line-cut";
  for (const KnownSlip& slip : kKnownSlips) {
    if (isKey && slip.kind == statement.kind() && slip.key == text.substr(0, text.find('=')))
      rule = slip.rule;
  }
  const std::string_view lost =
      later.empty() ? ""
                    : std::string_view{notes.text()}.substr(later.front().begin,
                                                            later.back().end - later.front().begin);
  noteWithRemedy(
      notes, token, later, rule, warningIf(isKey || !lost.empty()),
      fmt::format("The game stops reading at {}, which {} does not take{}", excerpt(text),
                  statement.spec->keyword, lost.empty() ? "" : ", and loses " + excerpt(lost)));
}

// `pickup 1 2 3`: the first number is taken for the word.
bool checkMissingWord(LineFindings& notes, std::span<const Token> tokens) {
  const Statement& statement = notes.statement();
  for (const Token& token : tokens) {
    if (token.role != Role::Word || statement.kind() == Kind::LevelInfo) continue;
    const WordSpec& word = statement.spec->words[token.index];
    const std::string_view text = token.in(notes.text());
    const bool mayBeNumber = word.choices.empty() && word.refers != Refers::Model &&
                             word.refers != Refers::Texture && !notes.item().as<Discarded>();
    if (mayBeNumber || !exactNumber(text)) continue;
    notes.warn(
        "word-missing",
        fmt::format(
            "The {} is missing, so the game takes {} for it and the numbers move one place left",
            word.name, excerpt(text)));
    return true;
  }
  return false;
}

}  // namespace

void checkStrayTokens(LineFindings& notes, std::span<const Token> tokens) {
  if (checkMissingWord(notes, tokens)) return;
  std::size_t count = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!isStray(tokens[at])) continue;
    if (beginsStatement(notes, tokens[at])) return noteSecondStatement(notes, tokens[at]);
    if (count++ == kMostStrayFindings) {
      notes.info("check-incomplete", "The game skips more words of this line than are listed");
      return;
    }
    if (tokens[at].role == Role::Stop) {
      checkStop(notes, tokens[at], tokens.subspan(at + 1));
    } else {
      checkSkipped(notes, tokens[at], tokens.subspan(at + 1));
    }
    notes.pointAt(tokens[at]);
  }
}

}  // namespace oz::check
