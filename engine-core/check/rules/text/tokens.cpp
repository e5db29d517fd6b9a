// Tokens that the game reads, but not as they were meant.

#include <algorithm>

#include "assets/images/image.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/comments.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kTokenRules{
    {"odd-character", kWarning, "A look-alike space or quote",
     "Word processors and web pages put in no-break spaces and curly quotes, which the game takes "
     "for letters. Use plain ones."},
    {"comment-number", kWarning, "A number in a trailing comment is read",
     "The game has no trailing comments, so the number fills the next free place. Put the comment "
     "on its own line."},
    {"comment-key", kWarning, "A key in a trailing comment is read",
     "The game has no trailing comments, and the later key wins. Put the comment on its own line."},
    {"comment-sky", kWarning, "A trailing comment becomes a sky",
     "On levelinfo, the # is taken for a sky's path. Put the comment on its own line."},
    {"spaced-value", kWarning, "A space cuts a value short",
     "Write key=value and lists with no spaces. On a brush, put a path with spaces in quotes."},
    {"open-quote", kWarning, "A quote is never closed",
     "The rest of the line joins the value. Close the quote."},
    {"quoted-space", kWarning, "Quotes do not group here",
     "Only a brush's values may hold spaces. Rename the file."},
    {"quotes-kept", kWarning, "Quotes become part of a name",
     "Types, zone names, portal targets and node names keep their quotes, and then match nothing. "
     "Remove them."},
    {"repeated-key", kWarning, "A key is set twice",
     "The last wins, or the first on a particle emitter. Keep one. Equal values are an info."},
    {"new-spelling", kInfo, "Older builds ignore this spelling",
     "surfAlpha, surfCutoff and surfGlowScale work only in the newest build. alpha, cutoff and "
     "glowScale work in all."},
};

namespace {

constexpr auto kNotFound = std::string_view::npos;
constexpr int kMostSpacesClosed = 32;
constexpr std::size_t kLongestQuotedName = 12;  // in words

bool opensComment(const Token& token, std::string_view line) {
  const std::string_view text = token.in(line);
  return text.starts_with('#') || text.starts_with("//") || text.starts_with(';');
}

std::string_view keyNameOf(const Token& token, std::string_view line) {
  const std::string_view text = token.in(line);
  return text.substr(0, text.find('='));
}

void checkComment(LineFindings& notes, std::span<const Token> comment) {
  const std::string& line = notes.text();
  const Statement& statement = notes.statement();
  const auto note = [&](std::string_view rule, Severity severity, const std::string& effect) {
    notes
        .add(rule, severity,
             "The game has no trailing comments: " + effect + ". Give the comment its own line")
        .place.columns = {comment.front().begin, comment.back().end};
    std::string_view code = std::string_view{line}.substr(0, comment.front().begin);
    while (isSpace(code.back())) code.remove_suffix(1);
    const std::size_t words =
        std::min(line.find_first_not_of("#/; \t", comment.front().begin), line.size());
    notes.fix("Move the comment above the line",
              Patch{insertBefore(notes.line(), "# " + std::string{trim(line.substr(words))}),
                    replaceLine(notes.line(), std::string{code})});
  };
  if (!comment.empty() &&
      !allowedRules(std::string_view{line}.substr(comment.front().begin)).empty()) {
    return note("allow-ignored", Severity::Warning, "this one allows nothing");
  }
  for (const Token& token : comment) {
    const std::string text = excerpt(token.in(line));
    const auto place = static_cast<std::size_t>(token.index);
    if (token.role == Role::Key) {
      return note("comment-key", Severity::Warning, "it reads " + text);
    }
    if (token.role == Role::Word && statement.kind() == Kind::LevelInfo) {
      return note("comment-sky", Severity::Warning, "it takes " + text + " for a sky's path");
    }
    if (token.role != Role::Number || place >= statement.spec->numbers.size()) continue;
    const NumberSpec& number = statement.spec->numbers[place];
    if (statement.numbers[place] == number.fallback) continue;
    const bool hidden = number.unit == Unit::Slot &&
                        (statement.fields.has(Key::Tex) || statement.fields.has(Key::TexPath));
    return note("comment-number", warningIf(!hidden),
                fmt::format("it reads {} as {}", text, number.name));
  }
}

bool checkOddCharacters(LineFindings& notes, std::span<const Token> tokens) {
  const std::string& line = notes.text();
  const std::string_view code = std::string_view{line}.substr(0, tokens.back().end);
  const auto isAscii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  if (std::all_of(code.begin(), code.end(), isAscii)) return false;
  std::string mended = line;
  const Token* first = nullptr;
  bool firstSplits = false;
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    const std::string_view text = token->in(line);
    const std::string plain = withPlainPunctuation(text);
    // A dash may belong in a name, and a wrong minus has a rule of its own.
    const bool splits = splitAtSpaces(plain).size() != 1 || trim(plain) != plain;
    if (text.find('"') != kNotFound || (!splits && plain.find('"') == kNotFound)) continue;
    mended.replace(token->begin, text.size(), plain);
    first = &*token;
    firstSplits = splits;
  }
  if (!first) return false;
  notes.warn("odd-character", fmt::format("{} holds a {}, which the game does not take for one",
                                          excerpt(first->in(line)),
                                          firstSplits ? "no-break space" : "typographic quote"));
  notes.pointAt(*first);
  notes.fix("Use plain spaces and quotes", mended);
  return true;
}

// The game reads no JPEG, but a mapper may well name one.
bool endsPicturePath(std::string_view text) {
  return isImageName(text) || lowerCase(text).ends_with(".jpg");
}

// Whether the space between these two lies inside one `key=value`.
bool isSplitValue(const Statement& statement, std::string_view line, const Token& token,
                  const Token& next) {
  const std::string_view following = next.in(line);
  if (following.starts_with('=')) return token.role == Role::Skipped || token.role == Role::Stop;
  if (!token.key || following.find('=') != kNotFound) return false;
  const ValueType type = statement.spec->findKey(*token.key)->type;
  const std::string_view value = token.valueIn(line);
  if (value.empty()) return type != ValueType::Text || next.role != Role::Key;
  if (type == ValueType::Bits) return value.ends_with('|') || following.starts_with('|');
  const bool isList = type == ValueType::Colour || type == ValueType::Vector ||
                      type == ValueType::Pair || token.key == Key::Next;
  return isList && (value.ends_with(',') || following.starts_with(',') ||
                    (value.starts_with('(') && !value.ends_with(')')));
}

// The line with its first split value put together.
std::optional<std::string> withFirstSpaceClosed(const std::string& line,
                                                const Statement& statement) {
  const std::span<const Token> tokens = meantTokens(statement, line);
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (isSplitValue(statement, line, token, tokens[at + 1])) {
      const std::string_view value = token.valueIn(line);
      const bool needsComma =
          value.starts_with('(') && isDigit(value.back()) && leadingNumber(tokens[at + 1].in(line));
      return line.substr(0, token.end) + (needsComma ? "," : "") +
             line.substr(tokens[at + 1].begin);
    }
    const bool isPath = token.key == Key::Tex || token.key == Key::TexPath;
    if (!isBrush(statement.kind()) || !isPath || token.valueIn(line).starts_with('"') ||
        endsPicturePath(token.in(line))) {
      continue;
    }
    for (const Token& last :
         tokens.subspan(at + 1, std::min(kLongestQuotedName, tokens.size() - at - 1))) {
      if (last.in(line).find('=') != kNotFound) break;
      if (!endsPicturePath(last.in(line))) continue;
      return std::string{line}.insert(last.end, "\"").insert(token.valueBegin, "\"");
    }
  }
  return std::nullopt;
}

bool checkSpacedValues(LineFindings& notes) {
  std::optional<std::string> closed = withFirstSpaceClosed(notes.text(), notes.statement());
  if (!closed) return false;
  for (int count = 0; count < kMostSpacesClosed; ++count) {
    const auto statement = readStatement(*closed);
    auto again = statement ? withFirstSpaceClosed(*closed, *statement) : std::nullopt;
    if (!again) break;
    closed = std::move(again);
  }
  notes.warn("spaced-value",
             "A space cuts a value short, and the game misreads the rest. Write key=value with no "
             "spaces, and put a brush's path in quotes if it has any");
  notes.fix("Keep the value in one piece", *closed);
  return true;
}

bool checkQuotes(LineFindings& notes, std::span<const Token> tokens) {
  const std::string& line = notes.text();
  const Statement& statement = notes.statement();
  for (const Token& token : tokens) {
    const std::string_view value = token.valueIn(line);
    if (!value.starts_with('"')) continue;
    const bool closed = value.size() > 1 && value.ends_with('"');
    if (!closed && isBrush(statement.kind())) {
      notes.warn("open-quote", "A quote is never closed, so the rest of the line joins the value");
      notes.pointAt(token);
      const std::size_t end = std::min(line.find_first_of(" \t", token.valueBegin), line.size());
      if (end > token.valueBegin + 1)
        notes.fix("Close the quote", std::string{line}.insert(end, "\""));
      return true;
    }
    if (!closed) {
      notes.warn("quoted-space", fmt::format("Quotes group words only on a brush: the game reads "
                                             "{} alone. Use a name without spaces",
                                             excerpt(value)));
      notes.pointAt(token);
      return true;
    }
    const bool isName = token.role == Role::Word
                            ? statement.spec->words[token.index].refers == Refers::World ||
                                  (statement.spec->words[token.index].refers == Refers::Nothing &&
                                   statement.kind() != Kind::ParticleEmitter)
                            : token.key == Key::DoorKey ||
                                  (token.key == Key::Name && statement.kind() == Kind::Zone);
    if (!isName || unquoted(value).empty()) continue;
    notes.warn(
        "quotes-kept",
        fmt::format("The game keeps the quotes of {}, so it matches nothing. Write it without them",
                    excerpt(value)));
    notes.pointAt(token);
    notes.fix("Remove the quotes", withValue(line, token, unquoted(value)));
  }
  return false;
}

void checkRepeats(LineFindings& notes, std::span<const Token> tokens) {
  const std::string& line = notes.text();
  std::vector<const Token*> seen;
  for (const Token& token : tokens) {
    if (token.role != Role::Key) continue;
    const auto earlier = std::find_if(seen.begin(), seen.end(), [&](const Token* other) {
      return other->key == token.key && other->face == token.face;
    });
    // A brush key between two face keys gives those faces different values, on purpose.
    if (earlier == seen.end() || (!token.face && !notes.statement().faces.empty())) {
      if (earlier == seen.end()) seen.push_back(&token);
      continue;
    }
    const KeySpec& key = *notes.statement().spec->findKey(*token.key);
    const bool firstWins = key.joinsNumbers || notes.statement().spec->isSetting(key);
    std::vector<Token> losers;
    std::ranges::copy_if(tokens, std::back_inserter(losers), [&](const Token& each) {
      return each.role == Role::Key && each.key == token.key && each.face == token.face;
    });
    const Token winner = firstWins ? losers.front() : losers.back();
    losers.erase(firstWins ? losers.begin() : losers.end() - 1);
    std::string mended = line;
    bool differs = false;
    for (auto loser = losers.rbegin(); loser != losers.rend(); ++loser) {
      mended = withToken(mended, *loser, "");
      differs = differs || loser->valueIn(line) != winner.valueIn(line);
    }
    notes.add(
        "repeated-key", warningIf(differs),
        fmt::format("{} is set twice; the game takes {}", key.name, excerpt(winner.in(line))));
    notes.pointAt(losers.front());
    notes.fix(
        losers.size() == 1 ? "Remove " + excerpt(losers.front().in(line)) : "Remove the others",
        mended);
    return;
  }
}

void checkSpellings(LineFindings& notes, std::span<const Token> tokens) {
  std::string mended = notes.text();
  std::string message;
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    if (token->key != Key::Alpha && token->key != Key::Cutoff && token->key != Key::GlowScale)
      continue;
    const KeySpec& key = *notes.statement().spec->findKey(*token->key);
    if (!keyNameOf(*token, notes.text()).ends_with(key.alias)) continue;
    mended.replace(token->valueBegin - 1 - key.alias.size(), key.alias.size(), key.name);
    message = fmt::format(
        "Only the game's newest build reads {}=; every build reads {}=", key.alias, key.name);
  }
  if (message.empty()) return;
  notes.info("new-spelling", message);
  notes.fix("Use the short spelling", mended);
}

}  // namespace

std::span<const Token> meantTokens(const Statement& statement, std::string_view line) {
  const auto comment = std::find_if(statement.tokens.begin(), statement.tokens.end(),
                                    [&](const Token& token) { return opensComment(token, line); });
  return {statement.tokens.begin(), comment};
}

std::string withValue(std::string line, const Token& token, std::string_view value) {
  return line.replace(token.valueBegin, token.end - token.valueBegin, value);
}

void checkTokens(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const std::span<const Token> tokens = meantTokens(statement, notes.text());
  checkComment(notes, std::span{statement.tokens}.subspan(tokens.size()));
  if (checkOddCharacters(notes, tokens) || checkQuotes(notes, tokens) || checkSpacedValues(notes))
    return;
  checkSuffixes(notes, tokens);
  checkStrayTokens(notes, tokens);
  checkKeyValues(notes, tokens);
  checkRepeats(notes, tokens);
  checkSpellings(notes, tokens);
}

}  // namespace oz::check
