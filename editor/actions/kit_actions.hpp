#pragma once

#include "actions/action.hpp"

namespace oz::editor {

std::vector<Action> kitActions();

}  // namespace oz::editor
