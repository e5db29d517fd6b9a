// Where the player starts, by the game's own spawn rules.

#include <algorithm>

#include "check/families.hpp"
#include "check/rules/space/placement.hpp"
#include "nav/proof/scope.hpp"
#include "world/terrain_parts.hpp"

namespace oz::check {

const Rules kSpawnRules{
    {"spawn-none", kError, "The world has no spawn",
     "Without a playerstart, the player drops in at the origin. Add playerstart x y z yaw, with z "
     "at the feet."},
    {"spawn-buried", kError, "The spawn is inside a solid",
     "It is an error when the feet are more than 1.0 under the solid's top, or the body is stuck "
     "in a wall or a ceiling. From a shallower shelf the game lifts the player out, which is an "
     "info."},
    {"spawn-void", kError, "Nothing is under the spawn",
     "The game has no kill plane, so the player falls for ever. Move the spawn over a floor."},
    {"spawn-covered", kWarning, "A portal or a once trigger covers the spawn",
     "It fires on the first frame, before the player sees anything. Move it clear."},
    {"spawn-multiple", kWarning, "A second spawn is never used",
     "The game uses the first playerstart only. Remove the others."},
};

namespace {

// A player can leave a wall only by one tick's move, at a sprint.
constexpr float kEscapeDepth = 0.2F;
constexpr float kDeepestSpawnLift = 20;
constexpr float kHighDrop = 500;
constexpr std::int64_t kSpawnWork = 10'000'000;

void checkSpawnBuried(LineFindings& notes, Probe& probe, Vec3 feet, bool isUsed) {
  const Profile& profile = notes.profile();
  const Severity grave = isUsed ? Severity::Error : Severity::Info;
  const Stance stance{profile.bodyWidth / 2 + kEscapeDepth, profile.bodyHeight, 0, true,
                      kDeepestSpawnLift};
  const std::vector<Solid> round = probe.solids({feet, feet});
  const float depth = round.empty() ? 0 : round.front().top() - feet.z;
  if (depth > profile.stepHeight + kLengthTolerance) {
    notes
        .add("spawn-buried", grave,
             fmt::format("The spawn is inside a solid, {} under its top", measure(depth)))
        .other = round.front().item;
    offerWaysOut(notes, probe, feet, stance);
    return;
  }
  const auto support = probe.supportUnder(feet + Vec3{0, 0, profile.stepHeight});
  const float standing = !round.empty() || !support ? feet.z + depth : support->height;
  const Rect body = Rect{Vec2{feet}, Vec2{feet}}.grown(profile.bodyWidth / 2 - kEscapeDepth);
  const auto walls = probe.solids(body.between(standing + profile.stepHeight + kLengthTolerance,
                                               standing + profile.bodyHeight));
  if (!walls.empty()) {
    notes
        .add("spawn-buried", grave,
             fmt::format("The player's body, {} wide and {} tall, starts inside a solid and cannot "
                         "move. Move the spawn into the open",
                         measure(profile.bodyWidth), measure(profile.bodyHeight)))
        .other = walls.front().item;
    offerWaysOut(notes, probe, feet, stance);
  } else if (depth > kLengthTolerance) {
    notes
        .info("spawn-buried",
              fmt::format(
                  "The spawn is {} under the floor; the game's newest build lifts the player out",
                  measure(depth)))
        .other = round.front().item;
    offerHeight(notes, "Lift it to the surface", standing);
  } else if (isUsed && !probe.isGroundUnknown() &&
             (!support || feet.z - support->height > kHighDrop)) {
    notes.error("spawn-void", "There is no floor under the spawn, so the player falls for ever");
  }
}

void checkSpawnCovered(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  if (!world.playerStart()) return;
  const Vec3 feet = play::spawnOf(solids).feet;
  for (const Kind kind : {Kind::Portal, Kind::Trigger}) {
    for (const ItemId id : world.ids(kind)) {
      const Item& item = *world.find(id);
      const std::optional<Aabb> fires = nav::goalOf(solids, item);
      const auto* trigger = item.as<Trigger>();
      if (!fires || !contains(*fires, feet) || (trigger && !trigger->once)) continue;
      LineFindings{world, id, findings}
          .warn("spawn-covered",
                trigger ? "This once trigger covers the spawn, so it is spent on the first frame"
                        : "This portal touches the spawn, so the player leaves on the first frame")
          .other = world.playerStart()->id();
    }
  }
}

}  // namespace

void checkSpawns(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  checkSpawnCovered(solids, findings);
  if (world.ids(Kind::PlayerStart).empty() && !world.ids().empty()) {
    LineFindings{world, ItemId::None, findings}.error(
        "spawn-none", "The world has no playerstart. Add: playerstart x y z yaw");
  }
  std::int64_t work = kSpawnWork;
  bool isFirst = true;
  world.forEach<PlayerStart>(Kind::PlayerStart, [&](const Item& item, const PlayerStart& start) {
    LineFindings notes{world, item.id(), findings};
    Probe probe{solids, work};
    checkSpawnBuried(notes, probe, start.feet, isFirst);
    if (probe.gaveUp())
      notes.warn("check-incomplete", "Too many brushes overlap here to check this spawn");
    if (!isFirst) {
      notes.warn("spawn-multiple", "The game uses only the first playerstart, and never this one");
      notes.fix("Comment it out", "# " + item.text());
    }
    isFirst = false;
  });
}

}  // namespace oz::check
