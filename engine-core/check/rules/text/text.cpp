// Lines that never become a statement, and files that the game cannot read as text.

#include "base/text.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "check/families.hpp"
#include "format/compare/markers.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kTextRules{
    {"utf16", kWarning, "The file is UTF-16",
     "The game reads bytes, and finds no statement in it. Save it as UTF-8."},
    {"bom", kWarning, "A byte-order mark loses a statement",
     "The mark sticks to the first word. Before a comment it is harmless. Save the file as UTF-8 "
     "without one."},
    {"cr-only", kWarning, "Lines end in CR alone",
     "Only LF ends a line, so the file is one line. Save it with LF or CRLF."},
    {"continuation", kWarning, "A statement is broken over lines",
     "The game has no line continuation, and skips the later lines. Write one line."},
    {"unknown-keyword", kWarning, "The game skips a line",
     "Its first word is no keyword. Keywords and ops are case-sensitive."},
    {"merge-conflict", kError, "A merge is not finished",
     "Git's conflict markers stand in the world or a script, where the game loads both sides, or "
     "in a terrain's source. Choose a side in the Changes pane, or in a script's text."},
    {"false-comment", kInfo, "A comment that is not one",
     "Only a # in the first column begins a comment. An indented one, or //, is skipped and logged "
     "as unknown."},
};

namespace {

// A file that is no world at all would otherwise fill memory with findings.
constexpr std::size_t kMostLostLines = 5000;
constexpr std::size_t kLongestContinuation = 100;

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kUsualWords{{
    {"cube", "box"},
    {"cylinder", "cyl"},
    {"sphere", "sph"},
    {"pyramid", "pyr"},
    {"plane", "pln"},
    {"subtract", "sub"},
    {"spawn", "playerstart"},
    {"mesh", "Mesh.Static"},
    {"weather", "particles"},
}};

bool isContinued(std::string_view text) {
  return trim(text).ends_with('\\') && !trim(text).starts_with('#');
}

bool isEndedByCr(std::string_view text) {
  if (trim(text).find('\r') == std::string_view::npos) return false;
  const auto parts = split(text, '\r');
  return std::any_of(parts.begin() + 1, parts.end(), [](std::string_view part) {
    return part.starts_with('#') || readStatement(part);
  });
}

std::string_view withoutContinuation(std::string_view text) {
  while (!text.empty() && (isSpace(text.back()) || text.back() == '\\')) text.remove_suffix(1);
  return text;
}

void noteCrOnly(LineFindings& notes) {
  notes.warn("cr-only",
             "These lines end in CR alone, so the game reads them as one line. Save the file with "
             "LF or CRLF");
  std::vector<std::string_view> parts = split(notes.text(), '\r');
  if (parts.back().empty()) parts.pop_back();
  Patch patch{replaceLine(notes.line(), std::string{parts.front()})};
  for (const std::string_view part : std::span{parts}.subspan(1))
    patch.push_back(insertAfter(notes.line(), std::string{part}));
  notes.fix("Split the lines", patch);
}

// Returns how many of the following lines belong to this one.
std::size_t noteContinuation(LineFindings& notes, std::size_t place) {
  const Document& document = notes.world().document();
  std::string joined{withoutContinuation(notes.text())};
  Patch patch;
  for (std::size_t next = place + 1; next < document.size() && patch.size() < kLongestContinuation;
       ++next) {
    const Line& line = document[next];
    if (line.statement || isSilentLine(trim(line.text))) break;
    joined += ' ';
    joined += trim(withoutContinuation(line.text));
    patch.push_back(removeLine(document.shared(next)));
    if (!isContinued(line.text)) break;
  }
  const std::size_t lost = patch.size();
  notes.warn("continuation", lost == 0
                                 ? "The game has no line continuation: remove the \\"
                                 : fmt::format("The game has no line continuation: it stops at the "
                                               "\\ and loses the next {}. Write one line",
                                               counted(lost, "line")));
  patch.push_back(replaceLine(notes.line(), joined));
  notes.fix(lost == 0 ? "Remove the \\" : "Join the lines", patch);
  return lost;
}

std::optional<std::string_view> keywordMeant(std::string_view word, bool opAllowed) {
  const std::string lower = lowerCase(word);
  for (const auto& [usual, keyword] : kUsualWords) {
    if (lower == usual) return keyword;
  }
  std::vector<std::string_view> names;
  for (const StatementSpec& spec : statementTable()) names.push_back(spec.keyword);
  for (const Op op : {Op::Add, Op::Sub, Op::Intersect, Op::Deresc}) {
    if (opAllowed) names.push_back(opName(op));
  }
  return nearestName(word, names);
}

// The line with its op and keyword spelled right, if it then has a place in the world.
std::optional<std::string> withKeywordsMended(const std::string& text) {
  std::string line = text;
  std::size_t begin = 0;
  for (const bool opAllowed : {true, false}) {
    begin = std::min(line.find_first_not_of(" \t", begin), line.size());
    const std::size_t length = std::min(line.find_first_of(" \t", begin), line.size()) - begin;
    const auto meant = keywordMeant(std::string_view{line}.substr(begin, length), opAllowed);
    if (!meant) return std::nullopt;
    line.replace(begin, length, *meant);
    begin += meant->size();
    if (!findOp(*meant)) break;
  }
  // Prose that begins with a word like "Box" is left alone.
  const auto statement = readStatement(line);
  if (!statement || statement->numbers.size() < 3) return std::nullopt;
  return line;
}

void noteUnknownKeyword(LineFindings& notes, std::size_t place) {
  const auto words = splitAtSpaces(notes.text());
  const std::string_view word = findOp(words[0]) && words.size() > 1 ? words[1] : words[0];
  const Document& document = notes.world().document();
  if (word.find('=') != std::string_view::npos && place > 0 && document[place - 1].statement) {
    const LinePtr& above = document.shared(place - 1);
    notes.warn("continuation", "A statement must be on one line: the game skips these keys");
    notes.fix("Join it to the line above",
              Patch{replaceLine(above, fmt::format("{} {}", above->text, trim(notes.text()))),
                    removeLine(notes.line())});
    return;
  }
  const std::optional<std::string> mended = withKeywordsMended(notes.text());
  std::string advice;
  if (mended) {
    const Statement meant = *readStatement(*mended);
    advice = fmt::format("Write {}{}{}", opName(meant.op), meant.op == Op::None ? "" : " ",
                         meant.spec->keyword);
  }
  notes.warn("unknown-keyword", fmt::format("The game skips this line: {} is no keyword{}{}",
                                            excerpt(word), mended ? ". " : "", advice));
  if (mended) notes.fix(advice, *mended);
}

void noteLostLine(LineFindings& notes, std::size_t place) {
  const std::string& text = notes.text();
  const std::string plain = withPlainPunctuation(text);
  if (isConflictMarker(text)) {
    notes.error("merge-conflict",
                "A merge conflict's marker is left here, and the game loads both sides. Choose one "
                "in the editor's Changes pane");
  } else if (text.starts_with(kByteOrderMark)) {
    const std::string rest = text.substr(kByteOrderMark.size());
    if (isSilentLine(rest)) return;
    notes.warn("bom",
               "A byte-order mark sticks to the first word, so the game skips this line. Save the "
               "file as UTF-8 without one");
    notes.fix("Remove the mark", rest);
  } else if (trim(text).starts_with('#') || trim(text).starts_with("//") ||
             trim(text).starts_with(';')) {
    notes.info("false-comment",
               "Only a # in the first column begins a comment. The game skips this line, and logs "
               "it as unknown");
    const std::string_view remark = trim(text);
    notes.fix("Begin it with #",
              "#" + std::string{remark.substr(remark.starts_with("//") ? 2 : 1)});
  } else if (plain != text && (readStatement(plain) || isSilentLine(plain))) {
    notes.add("odd-character", warningIf(!isSilentLine(plain)),
              "This line holds a no-break space, which the game does not take for a space, so it "
              "skips the line");
    notes.fix("Use plain spaces", plain);
  } else {
    noteUnknownKeyword(notes, place);
  }
}

bool checkEncoding(const World& world, std::vector<Finding>& findings) {
  const Document& document = world.document();
  // The first bytes tell, and spare us a copy of every other world.
  constexpr std::size_t kFirstLines = 4;
  std::string start;
  for (std::size_t place = 0; place < std::min(document.size(), kFirstLines); ++place) {
    start += document[place].text + (document[place].crlf ? "\r\n" : "\n");
  }
  const auto decoded = decodeUtf16(start) ? decodeUtf16(document.text()) : std::nullopt;
  if (!decoded) return false;
  LineFindings notes{world, document[0].id, findings};
  notes.warn("utf16", "The file is UTF-16, in which the game finds no statement. Save it as UTF-8");
  notes.fix("Convert it to UTF-8", Patch{rewriteFile(*decoded)});
  return true;
}

}  // namespace

bool isBrokenLine(std::string_view text) {
  return isContinued(text) || isEndedByCr(text);
}

void checkText(const World& world, std::vector<Finding>& findings) {
  if (checkEncoding(world, findings)) return;
  checkAllowComments(world, findings);
  const Document& document = world.document();
  const std::size_t before = findings.size();
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    const bool isLost = !line.statement && !isSilentLine(line.text);
    if (!isLost && !isBrokenLine(line.text)) continue;
    LineFindings notes{world, line.id, findings};
    if (findings.size() - before >= kMostLostLines) {
      notes.warn("check-incomplete",
                 fmt::format("The game skips over {} lines of this file; later ones are not listed",
                             kMostLostLines));
      return;
    }
    if (isEndedByCr(line.text)) {
      noteCrOnly(notes);
    } else if (isContinued(line.text)) {
      place += noteContinuation(notes, place);
    } else {
      noteLostLine(notes, place);
    }
  }
}

}  // namespace oz::check
