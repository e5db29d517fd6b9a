#pragma once

#include "actions/action.hpp"

namespace oz::editor {

std::vector<Action> kitActions();
std::string_view kitIcon(std::string_view name);

}  // namespace oz::editor
