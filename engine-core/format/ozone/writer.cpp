#include "format/ozone/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr std::size_t kLongestText = 1024;

Statement statementOf(std::string_view line) {
  return readStatement(line).value();
}

std::string spliced(std::string_view line, std::size_t begin, std::size_t end,
                    std::string_view text) {
  return std::string{line.substr(0, begin)}.append(text).append(line.substr(end));
}

std::string insertedAfter(std::string_view line, const Token& token, std::string_view text) {
  return spliced(line, token.end, token.end, fmt::format(" {}", text));
}

std::string withTokenValue(std::string_view line, const Token& token, std::string_view value) {
  return spliced(line, token.valueBegin, token.end, value);
}

template <typename Matches>
const Token* lastToken(const Statement& statement, const Matches& matches) {
  const auto found = std::find_if(statement.tokens.rbegin(), statement.tokens.rend(), matches);
  return found == statement.tokens.rend() ? nullptr : &*found;
}

template <typename Matches>
const Token* firstToken(const Statement& statement, const Matches& matches) {
  const auto found = std::find_if(statement.tokens.begin(), statement.tokens.end(), matches);
  return found == statement.tokens.end() ? nullptr : &*found;
}

template <typename Matches>
std::string withoutTokens(std::string_view line, const Matches& matches) {
  const Statement statement = statementOf(line);
  std::string text{line};
  for (auto token = statement.tokens.rbegin(); token != statement.tokens.rend(); ++token) {
    if (matches(*token)) text = withToken(text, *token, "");
  }
  return text;
}

bool holdsNumber(const Token& token) {
  return token.index >= 0 && token.role != Role::Word;
}

bool isRead(const Token& token) {
  return token.role != Role::Skipped && token.role != Role::Stop && token.role != Role::Lost;
}

bool sameFloat(float written, double value) {
  return std::isfinite(written) && formatNumber(written) == formatNumber(value);
}

// A key such as `scale=` that stands too early takes the place of another number.
bool isEarlyKey(const Statement& statement, const Token& token) {
  if (!token.key || !holdsNumber(token)) return false;
  return statement.spec->findKey(*token.key)->joinsNumbers > static_cast<std::size_t>(token.index);
}

// A line that lacks its words would take the first new token for one.
std::string withAllWords(std::string_view line) {
  const Statement statement = statementOf(line);
  std::string text{line};
  if (statement.spec->reading == Reading::Level) return text;
  const Statement example = statementOf(statement.spec->example);
  for (std::size_t index = statement.words.size(); index < example.words.size(); ++index) {
    text.append(" ").append(example.words[index]);
  }
  return text;
}

// Fills in defaults until each of the first `count` numbers has a token in its own place.
std::string withNumbersUpTo(std::string_view line, std::size_t count) {
  std::string text = withAllWords(line);
  while (true) {
    const Statement statement = statementOf(text);
    const Token* early =
        firstToken(statement, [&](const Token& token) { return isEarlyKey(statement, token); });
    const Token* last = lastToken(statement, [&](const Token& token) {
      const bool leads =
          holdsNumber(token) || token.role == Role::Keyword || token.role == Role::Word;
      return leads && (!early || token.begin < early->begin);
    });
    const auto present =
        static_cast<std::size_t>(std::count_if(statement.tokens.data(), last + 1, holdsNumber));
    if (present >= count) return text;
    const auto& specs = statement.spec->numbers;
    text = insertedAfter(text, *last,
                         formatNumber(present < specs.size() ? specs[present].fallback : 0));
  }
}

std::string withNumberToken(std::string_view line, std::size_t index, double value) {
  const std::vector<NumberSpec>& specs = statementOf(line).spec->numbers;
  const std::size_t needs = index < specs.size() ? specs[index].needs : 0;
  std::string text = withNumbersUpTo(line, std::max(index + 1, needs));
  const Statement statement = statementOf(text);
  if (sameFloat(statement.numbers[index], value)) return text;
  const Token* token = firstToken(statement, [&](const Token& candidate) {
    return holdsNumber(candidate) && static_cast<std::size_t>(candidate.index) == index;
  });
  return withTokenValue(text, *token, formatNumber(value));
}

bool hasOpenQuote(std::string_view line, const Statement& statement) {
  if (statement.spec->reading != Reading::Brush) return false;
  const Token& last = statement.tokens.back();
  const std::string_view value = last.valueIn(line);
  return last.valueBegin != last.begin && value.starts_with('"') && unquoted(value) == value;
}

// Adds a key where the game reads it: before whatever ends the line, and before any face's keys.
std::string withNewToken(std::string_view line, std::string_view token, bool forFace) {
  const StatementSpec& spec = *statementOf(line).spec;
  const bool numbersFirst = spec.reading == Reading::Door || spec.reading == Reading::Level;
  std::string text = numbersFirst ? withNumbersUpTo(line, spec.numbers.size()) : withAllWords(line);
  if (hasOpenQuote(text, statementOf(text))) text.insert(statementOf(text).tokens.back().end, "\"");

  const Statement statement = statementOf(text);
  const Token* faceKey =
      firstToken(statement, [](const Token& other) { return other.face.has_value(); });
  if (faceKey && !forFace) return insertedAfter(text, *(faceKey - 1), token);
  const Token* remark = firstToken(statement, [&](const Token& other) {
    return other.role == Role::Skipped && other.in(text).starts_with('#');
  });
  const Token* last = lastToken(statement, [&](const Token& other) {
    return isRead(other) && (!remark || other.begin < remark->begin || other.key);
  });
  return insertedAfter(text, *last, token);
}

// Keys that write to the same field.
bool sharesField(Key a, Key b) {
  const auto isPan = [](Key key) { return key == Key::PanU || key == Key::PanV; };
  const auto isGravity = [](Key key) { return key == Key::Gravity || key == Key::GravityVector; };
  return a == b || (isPan(a) && b == Key::Pan) || (isGravity(a) && isGravity(b));
}

std::string keyToken(std::string_view name, std::string_view value, std::optional<Face> face) {
  if (face) return fmt::format("face{}_{}={}", faceName(*face), name, value);
  return fmt::format("{}={}", name, value);
}

std::string withKeyText(std::string_view line, Key key, std::string_view value,
                        std::optional<Face> face) {
  const Statement statement = statementOf(line);
  const KeySpec& spec = *statement.spec->findKey(key);
  const auto setsField = [&](const Token& token) {
    return token.key && token.face == face && sharesField(key, *token.key);
  };
  const bool firstWins = statement.spec->isSetting(spec);
  const Token* token =
      firstWins ? firstToken(statement, setsField) : lastToken(statement, setsField);
  if (!token) return withNewToken(line, keyToken(spec.name, value, face), face.has_value());

  std::string replacement{line.substr(token->begin, token->valueBegin - token->begin)};
  if (token->key == Key::Pan) {
    const Fields& fields = statement.fieldsOf(face);
    replacement += key == Key::PanU
                       ? fmt::format("{},{}", value, formatNumber(fields.number(Key::PanV)))
                       : fmt::format("{},{}", formatNumber(fields.number(Key::PanU)), value);
  } else if (token->key == key) {
    replacement += value;
  } else {
    replacement = keyToken(spec.name, value, face);
  }

  const Token* faceKey =
      firstToken(statement, [](const Token& other) { return other.face.has_value(); });
  const bool missesFaces = !face && key != Key::TexPath && faceKey && faceKey->begin < token->begin;
  if (!missesFaces) return withToken(line, *token, replacement);
  const auto isLate = [&](const Token& other) {
    return other.begin > faceKey->begin && !other.face &&
           (other.key == key || other.key == token->key);
  };
  return withNewToken(withoutTokens(line, isLate), replacement, false);
}

std::string formatWhole(const KeySpec& spec, double value) {
  constexpr double kRange = 4294967295.0;
  const auto whole =
      static_cast<std::int64_t>(std::isfinite(value) ? std::clamp(value, -kRange, kRange) : 0);
  // The game reads signed 32 bits, so the top flag has to be written as a negative number.
  if (spec.type == ValueType::Bits) return std::to_string(static_cast<std::int32_t>(whole));
  return std::to_string(std::clamp<std::int64_t>(whole, INT32_MIN, INT32_MAX));
}

std::string withFieldNumber(std::string_view line, const KeySpec& spec, double value,
                            std::optional<Face> face) {
  const Statement statement = statementOf(line);
  const Fields& fields = statement.fieldsOf(face);
  if (spec.type == ValueType::Switch) {
    if (value == 0) return withoutKey(line, spec.key);
    return fields.has(spec.key) ? std::string{line} : withNewToken(line, spec.name, false);
  }
  if (spec.type == ValueType::Number) {
    if (sameFloat(fields.number(spec.key, spec.fallback), value)) return std::string{line};
    return withKeyText(line, spec.key, formatNumber(value), face);
  }
  const std::int64_t present = fields.integer(spec.key, static_cast<std::int64_t>(spec.fallback));
  if (static_cast<double>(present) == value) return std::string{line};
  return withKeyText(line, spec.key, formatWhole(spec, value), face);
}

Result<void> checkText(std::string_view text, bool quotesGroup) {
  const std::string shown = printable(text.substr(0, 60));
  if (text.size() > kLongestText) {
    return Error{fmt::format("\"{}...\" is longer than {} bytes", shown, kLongestText)};
  }
  const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  if (std::any_of(text.begin(), text.end(), isControl)) {
    return Error{fmt::format("\"{}\" holds a line break or another control character", shown)};
  }
  if (text.find('"') != text.npos) {
    return Error{fmt::format("{} holds a quote, which Ozone cannot store", shown)};
  }
  if (!quotesGroup && text.find(' ') != text.npos) {
    return Error{fmt::format("\"{}\" holds a space, and the game would end it there", shown)};
  }
  if (trim(text) != text || text.find("  ") != text.npos) {
    return Error{
        fmt::format("\"{}\" has spaces at an end or in a row, which the game drops", shown)};
  }
  return {};
}

Result<std::string> withSkyWord(std::string_view line, std::size_t index, std::string_view word) {
  if (word.starts_with("gametype=")) return Error{"A sky's path cannot begin with gametype="};
  if (word.empty()) {
    return withoutTokens(line, [&](const Token& token) {
      const bool later = token.role == Role::Word && static_cast<std::size_t>(token.index) >= index;
      return later || token.role == Role::Stop || token.role == Role::Lost;
    });
  }
  std::string text{line};
  while (statementOf(text).words.size() <= index) text = withNewToken(text, word, false);
  return text;
}

}  // namespace

std::string withToken(std::string_view line, const Token& token, std::string_view text) {
  std::size_t begin = token.begin;
  while (text.empty() && begin > 0 && isSpace(line[begin - 1])) --begin;
  return spliced(line, begin, token.end, text);
}

std::string withOp(std::string_view line, Op op) {
  const Statement statement = statementOf(line);
  if (statement.op == op) return std::string{line};
  const Token& first = statement.tokens.front();
  if (op == Op::None) return spliced(line, first.begin, statement.tokens[1].begin, "");
  if (first.role == Role::Op) return withToken(line, first, opName(op));
  return spliced(line, first.begin, first.begin, fmt::format("{} ", opName(op)));
}

std::string withNumber(std::string_view line, std::size_t index, double value) {
  const Statement statement = statementOf(line);
  const StatementSpec& spec = *statement.spec;
  const bool written = index < statement.numbers.size();
  const std::size_t needs = index < spec.numbers.size() ? spec.numbers[index].needs : 0;
  const bool counts = statement.numbers.size() >= needs && (written || index >= spec.leastNumbers);
  if (counts && sameFloat(statement.effectiveNumber(index), value)) return std::string{line};

  const KeySpec* key = spec.keyForNumber(index);
  if (!key || key->type == ValueType::Switch) return withNumberToken(line, index, value);
  if (!key->joinsNumbers) {
    const bool byKey = !written || statement.fields.has(key->key);
    return byKey ? withFieldNumber(line, *key, value, {}) : withNumberToken(line, index, value);
  }
  const std::string text = withNumbersUpTo(line, index);
  if (index < statementOf(text).numbers.size()) return withNumberToken(text, index, value);
  return withNewToken(text, keyToken(key->name, formatNumber(value), {}), false);
}

std::string withPoint(std::string_view line, std::size_t firstIndex, DVec3 point) {
  std::string text = withNumbersUpTo(line, firstIndex + 3);
  for (int axis = 0; axis < 3; ++axis) text = withNumber(text, firstIndex + axis, point[axis]);
  return text;
}

Result<std::string> withWord(std::string_view line, std::size_t index, std::string_view word) {
  const Statement before = statementOf(line);
  if (before.word(index) == word) return std::string{line};
  if (const Result<void> fits = checkText(word, false); !fits) return fits.error();
  const bool isSky = before.spec->reading == Reading::Level;
  if (word.empty() && !isSky) {
    return Error{fmt::format("The {} cannot be empty", before.spec->words.at(index).name)};
  }
  Result<std::string> text = isSky ? withSkyWord(line, index, word) : withAllWords(line);
  if (!text || word.empty()) return text;
  const Statement statement = statementOf(*text);
  const Token* token = firstToken(statement, [&](const Token& candidate) {
    return candidate.role == Role::Word && static_cast<std::size_t>(candidate.index) == index;
  });
  return withToken(*text, *token, word);
}

Result<std::string> withText(std::string_view line, Key key, std::string_view text,
                             std::optional<Face> face) {
  const Statement statement = statementOf(line);
  if (statement.fieldsOf(face).text(key) == text) return std::string{line};
  if (const Result<void> fits = checkText(text, statement.spec->reading == Reading::Brush); !fits)
    return fits.error();
  if (text.empty()) {
    // A face that inherits the brush's text needs an empty key of its own.
    std::string bare = withoutKey(line, key, face);
    if (statementOf(bare).fieldsOf(face).text(key).empty()) return bare;
  }
  const bool needsQuotes = text.find(' ') != text.npos;
  return withKeyText(line, key, needsQuotes ? fmt::format("\"{}\"", text) : std::string{text},
                     face);
}

std::string withKey(std::string_view line, Key key, double value, std::optional<Face> face) {
  const StatementSpec& spec = *statementOf(line).spec;
  const KeySpec* keySpec = spec.findKey(key);
  assert(keySpec);
  for (std::size_t index = 0; index < spec.numbers.size(); ++index) {
    if (spec.keyForNumber(index) == keySpec) return withNumber(line, index, value);
  }
  return withFieldNumber(line, *keySpec, value, face);
}

std::string withVector(std::string_view line, Key key, Vec3 value, std::optional<Face> face) {
  const Statement statement = statementOf(line);
  if (statement.fieldsOf(face).vector(key) == value) return std::string{line};
  const std::string parts =
      fmt::format("{},{},{}", formatNumber(value.x), formatNumber(value.y), formatNumber(value.z));
  const bool isColour = statement.spec->findKey(key)->type == ValueType::Colour;
  return withKeyText(line, key, isColour ? parts : fmt::format("({})", parts), face);
}

std::string withoutKey(std::string_view line, Key key, std::optional<Face> face) {
  return withoutTokens(line,
                       [&](const Token& token) { return token.key == key && token.face == face; });
}

std::string withoutFace(std::string_view line, Face face) {
  return withoutTokens(line, [&](const Token& token) { return token.face == face; });
}

std::string commentLine(std::string_view text) {
  return fmt::format("# {}", printable(trim(text.substr(0, kLongestText))));
}

}  // namespace oz
