#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Joins two sets of changes to one text. Nothing is dropped outside a clash, which `winner`
// settles. Lines that neither side touched keep their bytes, and what both add is all kept.
namespace oz {

enum class Side : std::uint8_t { Mine, Theirs };

struct Clash {
  int line = 0;      // in my text
  std::string mine;  // whole lines; empty for what was deleted
  std::string theirs;
};

struct Merged {
  std::string text;
  std::vector<Clash> clashes;
};

// For a world: by item, and within an item by value. These clash:
// - one value, or one comment, changed in two ways, or two new lines where the game uses one;
// - an item deleted on one side and changed on the other, or moved in the file to two places;
// - a group, such as a kit, built anew in two ways, or deleted on one side and changed on the
// other.
Merged mergeTexts(std::string_view base, std::string_view mine, std::string_view theirs,
                  Side winner);

// For a script, or any other text: by line.
Merged mergeLines(std::string_view base, std::string_view mine, std::string_view theirs,
                  Side winner);

}  // namespace oz
