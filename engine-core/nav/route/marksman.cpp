// The driver's fights. It stands still to shoot, so that the keys of its leg still hold afterwards.

#include <algorithm>
#include <cmath>

#include <utility>
#include "nav/proof/sight.hpp"
#include "nav/route/driver.hpp"

namespace oz::nav {
namespace {

constexpr float kShotFall = 5;
constexpr float kPassingRange = 25;
constexpr int kPatience = 3 * play::kTicksPerSecond;  // without a hit; it covers a reload
constexpr int kHuntRounds = 40;
constexpr int kLurkTicks = play::kTicksPerSecond / 2;
constexpr float kVantageSlack = 0.1F;

bool isAlive(const play::NpcState& npc) {
  return npc.mode != play::NpcMode::Dead;
}

}  // namespace

std::optional<std::size_t> Driver::npcOf(const Sensor& sensor) const {
  const std::vector<play::NpcState>& npcs = game_.visit.npcs;
  const auto found = std::ranges::find_if(npcs, [&](const play::NpcState& npc) {
    return isAlive(npc) && npc.name == sensor.name && Vec2{npc.spawn} == Vec2{sensor.place};
  });
  return found == npcs.end() ? std::nullopt : std::optional<std::size_t>{found - npcs.begin()};
}

std::optional<Vec3> Driver::aimAt(std::size_t npc, float range) const {
  const play::NpcState& state = game_.visit.npcs[npc];
  const Vec3 eye = game_.player.eye();
  if (!isAlive(state) || glm::distance(eye, state.feet) > range) return std::nullopt;
  return clearAim(game_.level->course.solids(), eye, state.feet);
}

// The nearest that should be shot now.
std::optional<std::size_t> Driver::threat(std::optional<std::size_t> quarry, bool isWalking) const {
  std::optional<std::size_t> nearest;
  float least = INFINITY;
  for (std::size_t npc = 0; npc < game_.visit.npcs.size(); ++npc) {
    const play::NpcState& state = game_.visit.npcs[npc];
    const float distance = glm::distance(state.feet, game_.player.feet());
    const bool attacks = !isWalking && state.mode == play::NpcMode::Chase;
    // A death with a script is the plan's to bring about.
    const bool isFree = !explorer_.scope().stakes.scripts.contains(state.script);
    const bool isWanted = isFree && (npc == quarry || attacks || manner_.fightsAll);
    if (!isWanted || distance >= least || spared_.contains(npc) || !aimAt(npc, kPassingRange))
      continue;
    nearest = npc;
    least = distance;
  }
  return nearest;
}

// Until it is dead or out of sight, and then to a tick that keeps the samples where they were.
bool Driver::shoot(std::size_t npc) {
  const std::size_t start = ticks_;
  Vec3 before = game_.visit.npcs[npc].feet;
  float health = game_.visit.npcs[npc].health;
  for (int waited = 0; !wasCarried_ || ticks_ == start; ++waited) {
    const play::NpcState& state = game_.visit.npcs[npc];
    if (std::exchange(health, state.health) != state.health) waited = 0;
    const std::optional<WeaponType>& weapon = game_.gear.inHand().weapon;
    if (!weapon || waited > kPatience) spared_.insert(npc);
    const std::optional<Vec3> aim =
        weapon && waited <= kPatience ? aimAt(npc, kShotRange) : std::nullopt;
    if (!aim && ticks_ != start && (ticks_ - start) % play::kTicksPerSample == 0) break;
    play::Controls controls{{.yaw = game_.input.yaw, .pitch = game_.input.pitch}, aim.has_value()};
    if (aim) {
      const float seconds =
          glm::distance(*aim, game_.player.eye()) / std::max(weapon->shotSpeed, 1.0F);
      const Vec3 lead = (state.feet - before) * (seconds * play::kTicksPerSecond);
      const Vec3 way =
          *aim + lead + Vec3{0, 0, kShotFall * seconds * seconds / 2} - game_.player.eye();
      // Whole degrees keep the file short, and are near enough.
      controls.input.yaw = std::round(yawToward(way));
      controls.input.pitch = std::round(glm::degrees(std::atan2(way.z, glm::length(Vec2{way}))));
    }
    before = state.feet;
    if (!tick(controls)) return false;
  }
  return true;
}

// NPCs wander, so any of its type will do.
bool Driver::hunt(const PlannedStep& planned) {
  const Sensor& sensor = *planned.action->sensor;
  const auto isOfType = [&](const play::NpcState& npc) { return npc.name == sensor.name; };
  const auto deadCount = [&] {
    return std::ranges::count_if(game_.visit.npcs, [&](const play::NpcState& npc) {
      return isOfType(npc) && !isAlive(npc);
    });
  };
  const auto deadBefore = deadCount();
  const std::span<const FloorId> floors =
      explorer_.regionsOf(*site().world).floorsOf(site().region);
  for (int round = 0; round < kHuntRounds; ++round) {
    if (sensor.script ? deadCount() > deadBefore || (round > 0 && wasCarried_)
                      : isDoneAlready(planned))
      return true;
    std::vector<std::pair<float, std::size_t>> near;
    for (std::size_t npc = 0; npc < game_.visit.npcs.size(); ++npc) {
      const play::NpcState& state = game_.visit.npcs[npc];
      if (isAlive(state) && isOfType(state))
        near.emplace_back(glm::distance(state.feet, game_.player.feet()), npc);
    }
    std::sort(near.begin(), near.end());
    const auto seen = std::ranges::find_if(near, [&](const auto& each) {
      return !spared_.contains(each.second) && aimAt(each.second, kShotRange);
    });
    if (seen != near.end()) {
      if (!shoot(seen->second)) return false;
      continue;
    }
    spared_.clear();
    for (const auto& each : near) {
      const std::optional<Vec3> place =
          vantageOn(map(), floors, game_.visit.npcs[each.second].feet, budget_);
      if (place && walk({{boxAround(*place, {kVantageSlack, kVantageSlack, 1})},
                         boundsHere(),
                         false,
                         false,
                         false,
                         each.second}))
        break;
    }
    for (int waited = 0;
         waited < kLurkTicks && (near.empty() || !aimAt(near.front().second, kShotRange));
         ++waited) {
      if (!idle()) return false;
    }
  }
  return false;
}

}  // namespace oz::nav
