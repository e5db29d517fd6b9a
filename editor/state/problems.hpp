#pragma once

#include <string>
#include <vector>

#include "state/editor.hpp"

// Going through the findings, and acting on them.
namespace oz::editor {

// Those that pass the Problems panel's filter, in the report's order.
std::vector<check::FindingPtr> shownFindings(const Editor& editor, const check::Report& report);

// One finding as seen by two reports.
bool isSameFinding(const check::Finding& a, const check::Finding& b);
// "line 12", or another file's name and line. Empty for the world as a whole.
std::string placeText(const World& world, const check::Finding& finding);

// Selects its item and frames its place.
void focusFinding(Editor& editor, const check::FindingPtr& finding);
Result<void> focusNextFinding(Editor& editor, int direction);

// Each is one undo step.
Result<void> applyFix(Editor& editor, const check::Fix& fix);
Result<void> fixAllOf(Editor& editor, std::string_view rule);
Result<void> allowFinding(Editor& editor, const check::Finding& finding);

}  // namespace oz::editor
