#pragma once

#include <string>
#include <vector>

#include "edit/change.hpp"
#include "edit/terrain/source/source.hpp"

// What has changed between two versions of a world, told of things and not of lines.
namespace oz::edit {

struct Difference {
  enum class Kind : std::uint8_t { Added, Removed, Moved, Changed };
  // What has to be put back to revert it. The last three are of a terrain.
  enum class Subject : std::uint8_t { Lines, LinesAndOrder, Script, Strokes, Path, Settings };

  Kind kind = Kind::Changed;
  std::string text;  // "Watchtower moved 4 along x"; printable
  Ids lines;         // of either version, comments too
  std::vector<Aabb> oldPlaces;
  std::vector<Aabb> newPlaces;
  ItemId group = ItemId::None;  // its heading, if it is about a whole group
  Subject subject = Subject::Lines;
  Path script;
  std::optional<terrain::Curve> oldPath;
  std::optional<terrain::Curve> newPath;

  // Round its old and its new places.
  std::optional<Aabb> bounds() const;
};
std::string_view kindName(Difference::Kind kind);  // "added"

// The earlier version, with the id that each of its lines has in `later`.
World withIdsOf(const World& later, const World& earlier);
// `before` has the ids of `after`. Every change of a line is in one of them, but for spacing.
std::vector<Difference> differencesBetween(const World& before, const World& after);

// Takes one back, in the world that it was found in.
Result<void> revert(Change& draft, const World& world, const World& before,
                    const Difference& difference);

// Its parts: of strokes and paths, and of one statement.
std::vector<Difference> terrainDifferences(const World& before, const World& after, ItemId heading);
// "moved 4 along x", "resized and retextured". Empty where the two mean the same.
std::string changeOfItem(const Item& before, const Item& after);
std::string moveText(DVec3 offset);
// "Box", "NPC Walker", "Zone pool".
std::string itemTitle(const Item& item);
std::string groupTitle(const Group& group);

}  // namespace oz::edit
