#pragma once

#include <optional>
#include <vector>

#include "assets/shipped.hpp"
#include "files/workspace.hpp"
#include "format/compare/merge.hpp"

// A workspace and its files on disk.
namespace oz::editor {

struct Pulled {
  enum class Outcome : std::uint8_t { Same, Reloaded, Merged, Clashed, Gone };
  Outcome outcome = Outcome::Same;
  std::vector<Clash> clashes;
};

// Takes in what others have changed on disk, as one undo step. Where those changes clash with
// unsaved ones, nothing happens unless a winner is named.
Result<Pulled> pullFromDisk(Workspace& workspace, std::optional<Side> winner = {});

// Pulls first, so that it never writes over what it has not seen; after a clash nothing is
// written. `lockFolder` is where editors of one world take turns.
Result<Pulled> save(Workspace& workspace, const Path& lockFolder);

// Writes all of the plan, which must be of the world as it is, and goes on in the new place.
Result<void> saveAs(Workspace& workspace, CopyPlan plan);

}  // namespace oz::editor
