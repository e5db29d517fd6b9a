#pragma once

#include <string>
#include <string_view>

namespace oz {

// What the inspector calls a word, number or key of the statement table: "Top radius" for rTop.
std::string titleOfKey(std::string_view key);

}  // namespace oz
