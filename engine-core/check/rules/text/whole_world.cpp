// Statements that are sound alone, and wrong together.

#include "check/families.hpp"
#include "edit/team/conflicts.hpp"
#include "edit/terrain/placed.hpp"

namespace oz::check {

const Rules kWholeWorldRules{
    {"world-empty", kError, "The world does not load",
     "The file is unreadable or holds no statement."},
    {"extra-level", kWarning, "There are several levelinfo lines",
     "The client uses the last and the server the first. Keep one."},
    {"extra-terrain", kWarning, "There are several heightmaps", "Only the last is used. Keep one."},
    {"extra-weather", kWarning, "There are several particles lines",
     "Only the last is used. Keep one."},
    {"terrain-source", kInfo, "A terrain cannot be sculpted",
     "Its source is missing or damaged, or its lines or meshes were changed by hand. The game "
     "plays it as it is. Bring the source back, rebuild the terrain, or detach it."},
};

namespace {

// A kind of which the game uses one line.
struct Single {
  Kind kind;
  std::string_view rule;
  std::string_view message;
};
constexpr std::array kSingles{
    Single{
        Kind::LevelInfo, "extra-level",
        "Of several levelinfo lines the client uses the last and the server the first. Keep one"},
    Single{Kind::Heightmap, "extra-terrain",
           "A world has one terrain: this heightmap replaces the earlier one"},
    Single{Kind::Particles, "extra-weather",
           "A world has one weather: this line replaces the earlier one"}};

void checkSingles(const World& world, std::vector<Finding>& findings) {
  for (const Single& single : kSingles) {
    const Item* earlier = nullptr;
    for (const ItemId id : world.ids(single.kind)) {
      if (world.find(id)->as<Discarded>()) continue;
      if (earlier) {
        LineFindings notes{world, id, findings};
        notes.warn(single.rule, std::string{single.message}).other = earlier->id();
        notes.fix("Comment the earlier one out",
                  Patch{replaceLine(earlier->line, "# " + earlier->text())});
      }
      earlier = world.find(id);
    }
  }
}

}  // namespace

void checkWholeWorld(const World& world, std::vector<Finding>& findings) {
  if (world.ids().empty()) {
    LineFindings{world, ItemId::None, findings}.error(
        "world-empty", "The file holds no statement, so the game fails to load it");
    return;
  }
  checkSingles(world, findings);
  for (const Group* group : terrain::terrainsIn(world)) {
    const Result<terrain::Placed> placed = terrain::openForEditing(world, *group);
    if (placed || group->items.empty()) continue;
    LineFindings notes{world, group->items.front(), findings};
    if (edit::hasConflictInSource(world, *group)) {
      notes.error("merge-conflict",
                  "Both sides of a merge changed one part of this terrain. Choose one in the "
                  "editor's Changes pane");
    } else {
      notes.info("terrain-source", placed.error().message);
    }
  }
}

}  // namespace oz::check
