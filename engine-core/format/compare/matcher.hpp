#pragma once

#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "base/line_diff.hpp"
#include "format/ozone/document.hpp"

// Which item of one text is which of another.
namespace oz {

inline constexpr std::size_t kUnmatched = std::numeric_limits<std::size_t>::max();

struct Matching {
  std::vector<std::size_t> newPlaces;  // by old place; kUnmatched for a line that went
  std::vector<std::size_t> oldPlaces;  // by new place; kUnmatched for one that came

  void pair(std::size_t oldPlace, std::size_t newPlace);
  // The most pairs that kept their order. The others have moved in the file.
  std::vector<LinePair> unmoved() const;
};

// For the lines of two worlds, without their ends. A line is the same item if it has the same text
// or the same name, wherever it stands; or if it is much alike, and stands between the same
// neighbours or at the same point of the world.
Matching matchItems(std::span<const std::string_view> before,
                    std::span<const std::string_view> after);

// For any other text: equal lines in their order, and the changed ones between them one by one.
Matching matchLines(std::span<const std::string_view> before,
                    std::span<const std::string_view> after);

// The document becomes these bytes, and each item keeps its id.
void reassign(Document& document, std::string_view bytes);

}  // namespace oz
