#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace oz::play {

using VariableLookup = std::function<float(std::string_view name)>;

// A script's arithmetic: numbers, $variables, parentheses, + - * /, comparisons, && and ||.
// True is 1. None for anything else, and for a result that is not finite.
std::optional<float> evaluate(std::string_view text, const VariableLookup& variable);

}  // namespace oz::play
