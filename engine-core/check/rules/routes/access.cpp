// What the player cannot get to, or cannot get away from.

#include <algorithm>
#include <set>

#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "nav/leaks.hpp"
#include "nav/miss.hpp"
#include "nav/verdict/judge.hpp"
#include "world/scripting/sound_loop.hpp"

namespace oz::check {

const Rules kAccessRules{
    {"unreachable", kError, "Out of the player's reach",
     "No route gets to this pickup, NPC, trigger or portal, by any jump, teleport or gate. The "
     "message names the gate or portal in the way, or the nearest miss. It is an error when no "
     "exit "
     "is left."},
    {"no-way-back", kWarning, "A place with no way out",
     "A player can get here, perhaps before a lever, and then reach no portal; in a world without "
     "one, the spawn. Add steps of 0.9 or a ladder zone. Nobody can jump while standing in water."},
};

namespace {

constexpr int kMostMisses = 60;  // each is a search of its own
constexpr Vec3 kOneTrap{2, 2, 6};
constexpr float kLeastTrapArea = 1;  // a smaller one takes aim to fall into
constexpr std::size_t kMostTrapShapes = 200;

void addMiss(Finding& finding, std::string_view lead, const nav::Miss& miss) {
  finding.message += fmt::format(". {}: {}", lead, nav::describe(miss));
  finding.shapes.push_back(boxBetween(miss.from, miss.to));
  finding.other = miss.item;
}

void checkEntitiesReached(const nav::Reach& reach, std::span<const FindingPtr> known,
                          nav::Budget& budget, std::vector<Finding>& findings) {
  const Solids& solids = reach.map.course().solids();
  const World& world = solids.world();
  std::set<ItemId> buried;
  for (const FindingPtr& finding : known) {
    if (finding->rule == "entity-buried" && finding->severity != Severity::Info) {
      buried.insert(finding->place.item);
    }
  }
  int missesLeft = kMostMisses;
  for (const nav::Sensor* sensor : reach.unmet) {
    // Lifting a buried pickup or NPC is the one thing to fix.
    if (buried.contains(sensor->item)) continue;
    // A fall may be scenery, and never heard.
    if (isSoundLoop(*world.find(sensor->item))) continue;
    const bool isFatal =
        sensor->kind == Kind::Portal && reach.scope->isExit(sensor->name) && !reach.reachesExit;
    const std::string what = "this" + sensor->title().substr(std::string_view{"the"}.size());
    Finding& finding = LineFindings{world, sensor->item, findings}.add(
        "unreachable", isFatal ? Severity::Error : Severity::Warning,
        fmt::format("No route from the spawn gets to {}{}", what,
                    isFatal ? ", so the map cannot be finished" : ""));
    finding.label = "unreachable";
    finding.cause = "no near miss";
    finding.shapes = {world.find(sensor->item)->bounds.value_or(sensor->feet)};
    const nav::Excuse excuse =
        isFatal || missesLeft-- > 0 ? nav::excuseFor(reach, sensor->feet, budget) : nav::Excuse{};
    if (!excuse.text.empty()) {
      finding.message += (excuse.isMiss ? ". The nearest miss: " : ": ") + excuse.text;
      finding.cause = excuse.text;
      finding.other = excuse.item;
      if (excuse.shape) finding.shapes.push_back(*excuse.shape);
    }
    doubtWithoutTerrain(finding, solids);
  }
}

// A small place is fallen into by a walk, or else takes aim.
bool isEasilyMet(const nav::Reach& reach, std::span<const nav::FloorId> ids, float area) {
  const nav::Floor& main = reach.map.floors()[ids.front()];
  return area >= kLeastTrapArea ||
         (reach.walkedInto[ids.front()] &&
          catchesWalker(reach.map.course(), grown(main.box(), {Vec2{reach.map.clearance()}, 0})));
}

std::string trapText(const nav::Reach& reach, std::span<const nav::FloorId> ids, Vec3 at) {
  std::string when;
  for (const nav::FloorId id : ids) {
    const auto note = reach.trapNotes.find(id);
    if (note != reach.trapNotes.end() && !note->second.empty()) when = " " + note->second;
  }
  return fmt::format("The player can get to the floor at {}{}, and from there cannot reach {}",
                     nav::pointText(at), when, reach.hasWayOut ? "any exit" : "the spawn again");
}

void checkTraps(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings) {
  const World& world = reach.map.course().world();
  const std::span<const nav::Floor> floors = reach.map.floors();
  std::vector<nav::FloorId> trapped;
  std::vector<Aabb> boxes;
  for (nav::FloorId id = 0; id < floors.size(); ++id) {
    if (reach.statuses[id] != nav::Status::NoWayBack || floors[id].isPerch()) continue;
    trapped.push_back(id);
    boxes.push_back(floors[id].box());
  }
  // Once a sealed exit is opened, a one-way drop toward it may be just what was meant.
  const bool exitIsSealed = !reach.hasWayOut && reach.scope->needsExit();
  int missesLeft = kMostMisses;
  for (const std::vector<std::size_t>& group : nav::clusters(boxes, kOneTrap)) {
    std::vector<nav::FloorId> ids;
    float area = 0;
    for (const std::size_t place : group) {
      ids.push_back(trapped[place]);
      area += floors[ids.back()].area.area();
    }
    std::stable_sort(ids.begin(), ids.end(), [&](nav::FloorId a, nav::FloorId b) {
      return floors[a].area.area() > floors[b].area.area();
    });
    const nav::Floor& main = floors[ids.front()];
    const Vec3 at{main.area.centre(), reach.map.heightAt(main, main.area.centre())};
    Finding& finding = LineFindings{world, main.item, findings}.add(
        "no-way-back", warningIf(!exitIsSealed && isEasilyMet(reach, ids, area)),
        trapText(reach, ids, at));
    finding.label = "no way back";
    finding.at = at;
    ids.resize(std::min(ids.size(), kMostTrapShapes));
    for (const nav::FloorId id : ids) finding.shapes.push_back(floors[id].box());
    if (const auto miss =
            missesLeft-- > 0 ? nav::nearestWayOut(reach, ids, budget) : std::nullopt) {
      addMiss(finding, "The nearest way out", *miss);
    }
    doubtWithoutTerrain(finding, reach.map.course().solids());
  }
}

}  // namespace

void doubtWithoutTerrain(Finding& finding, const Solids& solids) {
  if (!nav::lacksTerrain(solids)) return;
  finding.severity = Severity::Info;
  finding.message += ". Routes leave out the heightmap, whose image is not at hand";
}

void checkAccess(const nav::Reach& reach, std::span<const FindingPtr> known, nav::Budget& budget,
                 std::vector<Finding>& findings) {
  checkEntitiesReached(reach, known, budget, findings);
  checkTraps(reach, budget, findings);
}

}  // namespace oz::check
