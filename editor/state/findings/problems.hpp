#pragma once

#include <string>
#include <vector>

#include "state/editor.hpp"

// Going through the findings, and acting on them.
namespace oz::editor {

// One finding as seen by two reports.
bool isSameFinding(const check::Finding& a, const check::Finding& b);
// "line 12", or another file's name and line. Empty for the world as a whole.
std::string placeText(const World& world, const check::Finding& finding);

// Selects its item and frames its place.
void focusFinding(Editor& editor, const check::FindingPtr& finding);
Result<void> focusNextFinding(Editor& editor, int direction);

// Has the fixes of this report tried in the background, and takes in the verdicts.
void tryFixesAhead(Editor& editor, const check::ReportPtr& report);
// The places among the finding's fixes of those that are not known to do harm.
std::vector<std::size_t> offeredFixes(const Editor& editor, const check::Finding& finding);

// These two start a job, which followFixing makes one undo step. A script waits for it.
// Without a choice, the finding's first sound fix is made.
Result<void> applyFix(Editor& editor, const check::FindingPtr& finding,
                      std::optional<std::size_t> choice = {});
Result<void> fixAllOf(Editor& editor, std::string_view rule);
Result<void> followFixing(Editor& editor, bool wait);
// For a world that closes: its ids mean nothing in the next.
void dropFixing(Editor& editor);

Result<void> allowFinding(Editor& editor, const check::Finding& finding);

}  // namespace oz::editor
