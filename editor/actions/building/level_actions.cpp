// What the Level panel sets: the air and the mission. And the world's description.

#include <algorithm>

#include "actions/action.hpp"
#include "assets/scripts.hpp"
#include "edit/operations/script_edits.hpp"
#include "world/atmosphere.hpp"

namespace oz::editor {
namespace {

Result<void> describeWorld(Change& draft, const World& world, const Call& call) {
  if (call.text(0).find_first_of("\r\n") != std::string::npos)
    return Error{"A description is one line"};
  const std::string comment = "# " + call.text(0);
  const Document& document = world.document();
  // A comment that heads lines, as a section's or a kit's does, is no description.
  const bool hasOne = document.size() > 1 && document[0].text.starts_with("# ") &&
                      !document[0].text.starts_with("# --") && document[1].text.empty();
  if (hasOne) {
    draft.document.replace(document[0].id, comment);
  } else {
    draft.document.insert(0, std::array{comment, std::string{}});
  }
  return {};
}

Result<void> changeSpawnAir(Change& draft, const World& world, const Call& call) {
  const Item* start = world.playerStart();
  const Item* zone = skyZoneAt(world, start ? start->as<PlayerStart>()->feet : Vec3{0});
  if (!zone) return Error{"No sky zone holds the spawn"};
  if (std::ranges::any_of(call.values, [](double value) { return value < 0 || value > 1; }))
    return Error{"Its values run from 0 to 1"};
  edit::ZoneAir air = edit::zoneAir(world, *zone);
  if (call.has(3)) {
    air.fog = {Vec3{call.point(0)}, static_cast<float>(call.number(3))};
  } else {
    air.ambient = Vec3{call.point(0)};
  }
  return edit::setZoneAir(draft, world, zone->id(), air);
}

Result<void> setObjective(Change& draft, const World& world, const Call& call) {
  const std::string& name = call.text(0);
  if (call.whole(3) == 0) return Error{"COUNT must be 1 or more"};
  const std::vector<Objective> had = missionOf(world.assets()).value_or(Mission{}).objectives;
  if (std::ranges::find(had, name, &Objective::name) == had.end()) {
    if (Result<void> added = edit::addObjective(draft, world, name); !added) return added;
  }
  for (const auto& [key, value] : {std::pair{"type", call.text(1)},
                                   {"target", call.text(2)},
                                   {"count", std::to_string(call.whole(3))}}) {
    if (Result<void> set = edit::setObjectiveStat(draft, world, name, key, value); !set) return set;
  }
  return {};
}

}  // namespace

std::vector<Action> levelActions() {
  const Parameter red = numberParameter("R");
  const Parameter green = numberParameter("G");
  const Parameter blue = numberParameter("B");
  return {
      {.name = "describe",
       .help = "Sets the world's first comment, which the start page shows",
       .parameters = {textParameter("TEXT", "Description")},
       .edit = describeWorld,
       .entries = {{"", "Edit", "Describe the world…"}}},
      {.name = "fog",
       .help = "Sets the fog of the sky zone that holds the spawn; colours run to 1",
       .parameters = {red, green, blue, numberParameter("DENSITY")},
       .edit = changeSpawnAir},
      {.name = "ambient",
       .help = "Sets that zone's ambient light",
       .parameters = {red, green, blue},
       .edit = changeSpawnAir},
      {.name = "objective",
       .help = "Adds an objective to the world's mission, or changes it",
       .parameters = {textParameter("NAME"), choiceParameter("kill|collect"),
                      textParameter("TARGET"), wholeParameter("COUNT")},
       .edit = setObjective},
      {.name = "next-mission",
       .help = "Names the mission that follows this world's",
       .parameters = {textParameter("NAME")},
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::setMissionStat(draft, world, "next", call.text(0));
           }},
  };
}

}  // namespace oz::editor
