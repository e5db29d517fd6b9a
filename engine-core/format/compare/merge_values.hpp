#pragma once

#include <string>
#include <string_view>

#include "format/compare/merge.hpp"

namespace oz {

struct MergedLine {
  std::string text;
  bool clashes = false;
};

// Joins two edits of one line of a world. A statement and a group's opening comment merge value by
// value, and clash only where both sides changed one value differently.
MergedLine mergeValues(std::string_view base, std::string_view mine, std::string_view theirs,
                       Side winner);

// The two lines differ at most in spaces, and in how numbers are spelled.
bool hasSameValues(std::string_view a, std::string_view b);

}  // namespace oz
