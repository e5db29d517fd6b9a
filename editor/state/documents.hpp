#pragma once

#include <optional>

#include "state/editor.hpp"

// Opening, saving and closing, with what the user is told and asked on the way.
// None of these asks about unsaved work: the actions do that first.
namespace oz::editor {

// A failure leaves the open world as it is.
Result<void> openWorld(Editor& editor, const Path& path);
void newWorld(Editor& editor);
void closeWorld(Editor& editor);
// Makes this the open world.
void adopt(Editor& editor, Workspace workspace);

// A clash with the disk fails, and raises its question.
Result<void> saveWorld(Editor& editor);
// So does one that would replace files, unless it is forced.
Result<void> saveWorldAs(Editor& editor, const Path& file, bool forced = false);
Result<void> takeDiskChanges(Editor& editor, std::optional<Side> winner = {});

// A script that ends well has dropped its own unsaved edits on purpose. After a failure, and for
// work that it recovered, the journal stays.
void endScript(Editor& editor, bool succeeded);

// Looks for what a crashed editor left, and asks about it.
void offerRecovery(Editor& editor);
// These answer for the first on offer.
Result<void> acceptRecovery(Editor& editor);
Result<void> declineRecovery(Editor& editor);

// The shipped worlds' files, the showcase first.
std::vector<Path> shippedWorlds();

}  // namespace oz::editor
