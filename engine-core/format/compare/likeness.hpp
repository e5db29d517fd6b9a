#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/math.hpp"

namespace oz {

// What a line is like, for telling an edited item from another one. Texts are kept as hashes.
struct Portrait {
  using Hash = std::size_t;

  Hash kind = 0;  // lines of two kinds are never the same item
  Hash name = 0;  // 0 for none
  bool isStatement = false;
  std::vector<Hash> words;  // of a comment: all, sorted
  std::vector<Hash> keys;   // with their values, sorted
  std::vector<float> numbers;
  std::vector<float> traits;  // the numbers that no move, turn or mirror changes, but for sizes
  Hash shape = 0;             // its words and sizes, however it is turned
  Hash look = 0;              // its texture
  Vec3 centre{0};
  Vec3 size{0};     // 0 but for a box, or what has two corners
  float reach = 0;  // its greatest length
};

Portrait portraitOf(std::string_view line);

// What the item calls itself, with its kind. The one statement of its kind in a world, such as
// levelinfo, is named by that. 0 for none.
Portrait::Hash nameOf(std::string_view line);

// 0 for two items. Else it is the greater, the fewer values an edit of one into the other changes.
double likeness(const Portrait& a, const Portrait& b);

// Moved and reshaped at once: it looks the same, has kept a size, and has not gone far. That is too
// little to tell it among others.
bool isReworked(const Portrait& a, const Portrait& b);

// The same for two pairs of statements whose numbers changed alike, as in one move of both.
Portrait::Hash changeBetween(const Portrait& a, const Portrait& b);

}  // namespace oz
