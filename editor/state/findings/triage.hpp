#pragma once

#include <string>
#include <vector>

#include "state/editor.hpp"

// Which findings are listed, in what order, and which of them are one row.
namespace oz::editor {

// Those that pass the Problems panel's filters. What stops a player comes first, then errors,
// warnings, missing files and infos.
std::vector<check::FindingPtr> shownFindings(const Editor& editor, const check::Report& report);

// Findings with one key are one row. All missing files have one cause: art that is not at hand.
std::string foldKeyOf(const check::Finding& finding);
// In the order of each row's first finding.
std::vector<check::Row> foldedRows(std::span<const check::FindingPtr> findings);
// For a row that is folded. Empty where its first message serves.
std::string summaryOf(const check::Row& row);

// While the filter asks for it, compares each finished report with git's HEAD in the background.
// A failure switches the filter off.
Result<void> followNewFindings(Editor& editor, bool wait);

}  // namespace oz::editor
