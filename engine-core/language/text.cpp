#include "language/text.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "format/compare/matcher.hpp"

namespace oz::language {
namespace {

std::string withLineEnds(std::string_view text, bool crlf) {
  return crlf ? replaceAll(text, "\n", "\r\n") : std::string{text};
}

// For an edit that reaches past the last line end, where the document has no line.
Document reparsedWith(const Document& document, const TextEdit& edit) {
  std::size_t offset = edit.range.begin.column;
  for (std::size_t line = 0; line < edit.range.begin.line; ++line)
    offset += document[line].text.size() + (document[line].crlf ? 2 : 1);
  const bool crlf = document.size() > 0 && document[document.size() - 1].crlf;
  std::string bytes = document.text();
  const std::size_t lastLine = document.endsWithNewline() ? bytes.size() : bytes.rfind('\n') + 1;
  bytes.replace(offset, lastLine + edit.range.end.column - offset, withLineEnds(edit.text, crlf));
  Document edited = document;
  reassign(edited, bytes);
  return edited;
}

}  // namespace

Point TextEdit::end() const {
  const auto breaks = static_cast<std::size_t>(std::ranges::count(text, '\n'));
  return {range.begin.line + breaks,
          breaks == 0 ? range.begin.column + text.size() : text.size() - text.rfind('\n') - 1};
}

struct Text::Lines {
  const ScriptFile& file;
  std::vector<std::size_t> starts{0};
};

Text::Text(World world) : world_{std::move(world)} {}

Text::Text(World world, const Path& script) : world_{std::move(world)} {
  const Assets& assets = world_.assets();
  script_ = &assets.remember<Lines>("text:" + pathText(script), [&] {
    Lines lines{scriptAt(assets, script)};
    const std::string& bytes = lines.file.bytes;
    for (std::size_t at = bytes.find('\n'); at != bytes.npos; at = bytes.find('\n', at + 1))
      lines.starts.push_back(at + 1);
    return lines;
  });
}

const Path& Text::file() const {
  return script_ ? script_->file.path : world_.assets().place().file;
}

const ScriptFile* Text::script() const {
  return script_ ? &script_->file : nullptr;
}

std::size_t Text::size() const {
  if (script_) return script_->starts.size();
  const Document& document = world_.document();
  return std::max<std::size_t>(document.size() + (document.endsWithNewline() ? 1 : 0), 1);
}

std::string_view Text::line(std::size_t index) const {
  if (!script_) {
    const Document& document = world_.document();
    return index < document.size() ? std::string_view{document[index].text} : "";
  }
  const std::string& bytes = script_->file.bytes;
  const std::size_t end = index + 1 < size() ? script_->starts[index + 1] : bytes.size();
  return withoutLineEnd(ByteRange{script_->starts[index], end}.in(bytes));
}

Point Text::clamped(Point point) const {
  if (point.line >= size()) return end();
  const std::string_view text = line(point.line);
  std::size_t column = 0;
  while (column < text.size()) {
    const std::size_t next = column + characterAt(text, column).length;
    if (next > point.column) break;
    column = next;
  }
  return {point.line, column};
}

Range Text::wordsOf(std::size_t index) const {
  const std::string_view text = line(index);
  const auto begin =
      static_cast<std::size_t>(std::ranges::find_if_not(text, isSpace) - text.begin());
  return onLine(index, begin, begin + trim(text).size());
}

std::string Text::slice(Range range) const {
  std::string text;
  for (std::size_t index = range.begin.line; index <= range.end.line; ++index) {
    const bool isLast = index == range.end.line;
    text += line(index)
                .substr(0, isLast ? range.end.column : std::string_view::npos)
                .substr(index == range.begin.line ? range.begin.column : 0);
    if (!isLast) text += '\n';
  }
  return text;
}

std::size_t Text::offsetOf(Point point) const {
  return script_->starts[point.line] + point.column;
}

Point Text::pointAt(std::size_t offset) const {
  const std::vector<std::size_t>& starts = script_->starts;
  const auto index =
      static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
  return {index, std::min(offset - starts[index], line(index).size())};
}

Document editedDocument(const Text& ofWorld, const TextEdit& edit) {
  Document document = ofWorld.world().document();
  const auto [begin, end] = edit.range;
  const std::string joined =
      std::string{ofWorld.line(begin.line).substr(0, begin.column)}.append(edit.text).append(
          ofWorld.line(end.line).substr(end.column));
  const std::vector<std::string_view> lines = split(joined, '\n');
  const bool staysOnLine = begin.line == end.line && lines.size() == 1 && !joined.empty();
  if (end.line + 1 == ofWorld.size() && (end.line == document.size() || !staysOnLine))
    return reparsedWith(document, edit);

  // Lines that are only pushed up or down keep their ids.
  std::size_t old = end.line + 1 - begin.line;
  std::size_t fresh = lines.size();
  for (; old > 0 && fresh > 0 && lines[fresh - 1] == ofWorld.line(begin.line + old - 1); --old)
    --fresh;
  std::vector<ItemId> gone;
  for (std::size_t index = 0; index < old; ++index) {
    const ItemId id = document[begin.line + index].id;
    index < fresh ? document.replace(id, std::string{lines[index]}) : gone.push_back(id);
  }
  document.remove(gone);
  std::vector<std::string> added;
  for (std::size_t index = old; index < fresh; ++index) added.emplace_back(lines[index]);
  document.insert(begin.line + std::min(old, fresh), added);
  return document;
}

std::string editedScript(const Text& ofScript, const TextEdit& edit) {
  std::string bytes = ofScript.script()->bytes;
  const std::size_t begin = ofScript.offsetOf(edit.range.begin);
  const bool crlf = bytes.find("\r\n") != bytes.npos;
  return bytes.replace(begin, ofScript.offsetOf(edit.range.end) - begin,
                       withLineEnds(edit.text, crlf));
}

}  // namespace oz::language
