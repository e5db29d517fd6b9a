#pragma once

#include <string>
#include <vector>

#include "edit/change.hpp"
#include "format/compare/merge.hpp"

// The conflicts that a merge has left in a world, and in its terrains' sources.
namespace oz::edit {

struct Conflict {
  struct Offer {
    std::string text;  // what sets this side apart; printable
    Ids items;
    std::vector<Aabb> places;
  };

  std::string title;
  Offer mine;
  Offer theirs;
  ItemId marker = ItemId::None;  // its first
  Path source;                   // of a terrain, which has no marker in the world

  bool allowsBoth() const { return !mine.items.empty() && !theirs.items.empty(); }
  std::optional<Aabb> bounds() const;
};

bool hasConflictInSource(const World& world, const Group& ground);
std::vector<Conflict> conflictsIn(const World& world);

// Keeps one side, or with none both. After the last, all that is generated is made again.
Result<void> resolve(Change& draft, const World& world, const Conflict& conflict,
                     std::optional<Side> kept);

}  // namespace oz::edit
