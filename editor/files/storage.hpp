#pragma once

#include <optional>
#include <vector>

#include "files/workspace.hpp"
#include "assets/shipped.hpp"
#include "format/compare/merge.hpp"

// A workspace and its files on disk.
namespace oz::editor {

// A small playable world that has no file yet. Its textures are sought under `root`.
Workspace newWorkspace(const Path& root);
// The same place, with this text.
Workspace untitledWorkspace(const Path& root, std::string_view text);

struct Pulled {
  enum class Outcome : std::uint8_t { Same, Reloaded, Merged, Clashed, Gone };
  Outcome outcome = Outcome::Same;
  std::vector<edit::Clash> clashes;
};

// Takes in what others have changed on disk, as one undo step. Where those changes clash with
// unsaved ones, nothing happens unless a winner is named.
Result<Pulled> pullFromDisk(Workspace& workspace, std::optional<edit::Side> winner = {});

// Pulls first, so that it never writes over what it has not seen; after a clash nothing is
// written. `lockFolder` is where editors of one world take turns.
Result<Pulled> save(Workspace& workspace, const Path& lockFolder);

// The scripts and textures that the new place lacks are copied along. Where it has no game root,
// the old one stays.
Result<void> saveAs(Workspace& workspace, const Path& file);

}  // namespace oz::editor
