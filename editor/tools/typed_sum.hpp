#pragma once

#include <optional>
#include <string_view>

namespace oz::editor {

// A number, or a sum of them with + - * and /, as typed into a field. A decimal comma and a
// typographic minus are taken as meant.
std::optional<double> typedSum(std::string_view typed);

}  // namespace oz::editor
