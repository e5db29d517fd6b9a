#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/compare/groups.hpp"

namespace oz {

enum class TextKind : std::uint8_t { World, Other };

// One of the three texts of a merge, cut into entries. An entry is a line; in a world, a statement
// takes along the allow comments that stand right above it.
struct Version {
  struct Entry {
    int line = 0;
    std::string_view allows;  // whole lines, with their ends
    bool crlf = false;
  };

  Version(std::string_view text, TextKind kind);

  std::size_t size() const { return lines.size(); }
  // The entries from `begin` up to `end`, to show or to compare: every line ends in a line feed.
  std::string quote(std::size_t begin, std::size_t end) const;

  std::vector<std::string_view> lines;  // without their ends
  std::vector<Entry> entries;
  std::vector<GroupSpan> groups;
  bool hasMark = false;
  bool endsWithNewline = true;
  bool isMostlyCrlf = false;
};

// The lines of an entry's allow comments, without their ends.
std::vector<std::string_view> allowLines(const Version::Entry& entry);

}  // namespace oz
