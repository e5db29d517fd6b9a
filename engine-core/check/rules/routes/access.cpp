// What the player cannot get to, or cannot get away from.

#include <algorithm>
#include <set>

#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "format/ozls/commands.hpp"
#include "nav/leaks.hpp"
#include "nav/miss.hpp"
#include "nav/targets.hpp"
#include "play/game/rules.hpp"

namespace oz::check {

const Rules kAccessRules{
    {"unreachable", kWarning, "Out of the player's reach",
     "No route from the spawn gets to this pickup, NPC, trigger or portal, with any jump that the "
     "game allows. The message says where a route comes nearest, and by how much it misses."},
    {"no-way-back", kWarning, "A place with no way out",
     "The player can get here, and from here cannot reach a portal; in a world without one, the "
     "spawn. Add steps of 0.9 or a ladder zone. Nobody can jump while standing in water."},
    {"objective-short", kWarning, "Too few targets for an objective",
     "An objective counts only NPCs or pickups whose type is exactly its target. The world has "
     "fewer within the player's reach than the count. Add some, or lower the count."},
};

namespace {

constexpr int kMostMisses = 60;  // each is a search of its own
constexpr Vec3 kOneTrap{2, 2, 6};
constexpr float kLeastTrapArea = 1;  // a smaller one takes aim to fall into
constexpr std::size_t kMostTrapShapes = 200;

std::string entityName(const Item& item) {
  if (const auto* pickup = item.as<Pickup>()) return "pickup " + excerpt(pickup->type);
  if (const auto* npc = item.as<Npc>()) return "NPC " + excerpt(npc->type);
  if (const auto* portal = item.as<Portal>()) return "portal to " + excerpt(portal->world);
  return "trigger";
}

void addMiss(Finding& finding, std::string_view lead, const nav::Miss& miss) {
  finding.message += fmt::format(". {}: {}", lead, nav::describe(miss));
  finding.shapes.push_back(boxBetween(miss.from, miss.to));
  finding.other = miss.item;
}

void checkEntitiesReached(const nav::Reach& reach, std::span<const FindingPtr> known,
                          std::string_view doubt, nav::Budget& budget,
                          std::vector<Finding>& findings) {
  const Solids& solids = reach.map.course().solids();
  const World& world = solids.world();
  std::set<ItemId> buried;
  for (const FindingPtr& finding : known) {
    if (finding->rule == "entity-buried" && finding->severity != Severity::Info) {
      buried.insert(finding->place.item);
    }
  }
  int missesLeft = kMostMisses;
  for (const auto& [id, from] : reach.entities) {
    const Item& item = *world.find(id);
    const auto* npc = item.as<Npc>();
    // Lifting a buried pickup or NPC is the one thing to fix; an unknown type spawns nothing.
    if (from || buried.contains(id) || (npc && !play::findNpcType(world.assets(), npc->type)))
      continue;
    Finding& finding = LineFindings{world, id, findings}.warn(
        "unreachable", "No route from the spawn gets to this " + entityName(item));
    finding.label = "unreachable";
    finding.cause = "no near miss";
    const Aabb goal = nav::goalOf(solids, item).value_or(Aabb{});
    finding.shapes = {item.bounds.value_or(goal)};
    if (const auto miss = missesLeft-- > 0 ? nav::nearestMiss(reach, goal, budget) : std::nullopt) {
      addMiss(finding, "The nearest miss", *miss);
      finding.cause = nav::describe(*miss);
    }
    addDoubt(finding, doubt);
  }
}

void checkTraps(const nav::Reach& reach, std::string_view doubt, nav::Budget& budget,
                std::vector<Finding>& findings) {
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
  const bool exitIsSealed = !reach.leadsToExit && !world.ids(Kind::Portal).empty();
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
        "no-way-back", warningIf(area >= kLeastTrapArea && !exitIsSealed),
        fmt::format("The player can get to the floor at {}, and from there cannot reach {}",
                    nav::pointText(at), reach.leadsToExit ? "any exit" : "the spawn again"));
    finding.label = "no way back";
    finding.at = at;
    ids.resize(std::min(ids.size(), kMostTrapShapes));
    for (const nav::FloorId id : ids) finding.shapes.push_back(floors[id].box());
    if (const auto miss =
            missesLeft-- > 0 ? nav::nearestWayOut(reach, ids, budget) : std::nullopt) {
      addMiss(finding, "The nearest way out", *miss);
    }
    addDoubt(finding, doubt);
  }
}

bool movesThePlayer(const ScriptFile* file) {
  if (!file) return false;
  const auto moves = [](const ScriptCommand& command) { return specOf(command).movesPlayer; };
  return std::any_of(file->script.actions.begin(), file->script.actions.end(),
                     [&](const ScriptAction& action) {
                       return std::any_of(action.commands.begin(), action.commands.end(), moves);
                     });
}

}  // namespace

void addDoubt(Finding& finding, std::string_view doubt) {
  if (doubt.empty()) return;
  finding.severity = Severity::Info;
  finding.message += fmt::format(". Routes leave out the {}", doubt);
}

bool lacksTerrain(const Solids& solids) {
  const Item* heightmap = solids.world().heightmap();
  return heightmap && heightmap->as<Heightmap>() && !solids.terrain();
}

std::string_view unfollowedMoves(const Solids& solids) {
  const World& world = solids.world();
  const Scripts& scripts = scriptsOf(world.assets());
  const bool anyScript = std::any_of(scripts.files().begin(), scripts.files().end(),
                                     [](const ScriptFile& file) { return movesThePlayer(&file); });
  constexpr std::string_view kScripted = "scripts that move the player";
  std::string_view found = solids.quantum().empty() ? "" : "quantum brushes";
  if (lacksTerrain(solids)) found = kLackingTerrain;
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (zone.gravityVector || zone.physics.gravity <= 0) found = "gravity that does not pull down";
    if (anyScript && movesThePlayer(scripts.find(world.zoneName(item)))) found = kScripted;
  });
  world.forEach<Trigger>(Kind::Trigger, [&](const Item&, const Trigger& trigger) {
    if (movesThePlayer(scripts.find(trigger.script))) found = kScripted;
  });
  world.forEach<Portal>(Kind::Portal, [&](const Item&, const Portal& portal) {
    if (portal.world == world.assets().place().name()) found = "portals into itself";
  });
  return found;
}

void checkAccess(const nav::Reach& reach, std::span<const FindingPtr> known, nav::Budget& budget,
                 std::vector<Finding>& findings) {
  const std::string_view doubt = unfollowedMoves(reach.map.course().solids());
  checkEntitiesReached(reach, known, doubt, budget, findings);
  checkTraps(reach, doubt, budget, findings);
}

void checkObjectiveTargets(const nav::Reach& reach, std::vector<Finding>& findings) {
  const World& world = reach.map.course().world();
  const std::optional<Mission> mission = missionOf(world.assets());
  if (!mission) return;
  for (const Objective& objective : mission->objectives) {
    if (!objective.file || !nav::isCounted(objective)) continue;
    nav::Targets targets = nav::targetsOf(reach, objective);
    if (!reach.start) targets.reached.swap(targets.unreached);  // the spawn is the thing to fix
    if (!targets.isShort(objective)) continue;
    ItemId blamed = ItemId::None;
    if (!targets.reached.empty()) blamed = targets.reached.front();
    if (!targets.unreached.empty()) blamed = targets.unreached.front();
    Finding& finding = LineFindings{world, blamed, findings}.warn(
        "objective-short",
        "The mission falls short: " + nav::describeShortfall(objective, targets));
    finding.label = fmt::format("{} of {}", targets.reached.size(), objective.count);
    if (!targets.unreached.empty()) addDoubt(finding, unfollowedMoves(reach.map.course().solids()));
  }
}

}  // namespace oz::check
