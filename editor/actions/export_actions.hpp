#pragma once

#include "actions/action.hpp"

namespace oz::editor {

// In the order of ExportKind.
inline constexpr std::string_view kExportKinds = "plain|bundle|package";

// Where an export of this kind goes until the user says otherwise.
std::string suggestedExportTarget(const Editor& editor, std::string_view kind);

std::vector<Action> exportActions();

}  // namespace oz::editor
