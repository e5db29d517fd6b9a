#include "format/compare/version.hpp"

#include <algorithm>

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "format/ozone/comments.hpp"
#include "format/ozone/statement.hpp"

namespace oz {

Version::Version(std::string_view text, TextKind kind) : hasMark{text.starts_with(kByteOrderMark)} {
  if (hasMark) text.remove_prefix(kByteOrderMark.size());
  endsWithNewline = text.empty() || text.ends_with('\n');
  int number = 0;
  int crlfs = 0;
  for (const std::string_view whole : linesWithEnds(text)) {
    const std::string_view line = withoutLineEnd(whole);
    Entry entry{++number, {}, whole.ends_with("\r\n")};
    if (!whole.ends_with('\n') && !entries.empty()) entry.crlf = entries.back().crlf;
    if (entry.crlf) ++crlfs;
    while (kind == TextKind::World && !lines.empty() && !isSilentLine(line) &&
           !allowedRules(lines.back()).empty()) {
      entry.allows = {lines.back().data(), line.data()};
      lines.pop_back();
      entries.pop_back();
    }
    lines.push_back(line);
    entries.push_back(entry);
  }
  isMostlyCrlf = 2 * crlfs > number;
  if (kind == TextKind::World) groups = groupSpans(lines);
}

std::string Version::quote(std::size_t begin, std::size_t end) const {
  std::string text;
  for (std::size_t place = begin; place < end; ++place) {
    for (const std::string_view allow : allowLines(entries[place])) text.append(allow).append("\n");
    text.append(lines[place]).append("\n");
  }
  return text;
}

std::vector<std::string_view> allowLines(const Version::Entry& entry) {
  std::vector<std::string_view> lines = linesWithEnds(entry.allows);
  std::ranges::transform(lines, lines.begin(), withoutLineEnd);
  return lines;
}

}  // namespace oz
