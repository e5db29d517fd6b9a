#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "world/world.hpp"

// The one way in which a world changes: an operation drafts a Change, and apply() settles it.
namespace oz::edit {

using Ids = std::vector<ItemId>;

// The edits to a world and to the files beside it. It works on copies, so one that fails or is
// dropped leaves no trace. Its files are written when the world is saved.
struct Change {
  struct File {
    FileBytes before;  // null for a new file
    FileBytes after;   // null for one that goes
  };
  using Files = std::map<Path, File>;

  // A group that was moved, turned, mirrored or copied as a whole.
  struct Carried {
    ItemId heading = ItemId::None;
    Motion motion;
    bool refits = false;  // a kit that is to be built again where it now stands
  };

  Document document;
  Ids selection;
  Files files;
  std::vector<Carried> carried;     // in the order in which it happened
  ItemId openGroup = ItemId::None;  // the container that new lines go into
  // Text that was typed stays as it is: nothing is settled.
  bool isVerbatim = false;
};

// An error about one of the world's lines. A line that it lacks gives no place.
Error lineError(const World& world, ItemId id, std::string_view cause);

// A file as the change leaves it, or null.
FileBytes fileIn(const Change& draft, const World& world, const Path& file);
// Null bytes remove the file.
void setFile(Change& draft, const World& world, const Path& file, FileBytes bytes);

// The world as the change leaves it. `world` may be of an earlier state of the draft.
World worldAfter(const Change& draft, const World& world);

// `world` is the snapshot of the draft as the operation gets it.
using Operation = std::function<Result<void>(Change& draft, const World& world)>;

// Runs the operation on the selection, and then settles what must hold after every change:
// groups and their ground, tiling, names, limits, and the shipped files that new lines name.
Result<Change> apply(const World& world, const Operation& operation, Ids selection = {});

}  // namespace oz::edit
