#include "nav/route/pilot.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_set>

namespace oz::nav {
namespace {

using play::Input;
using play::Medium;
using play::Player;

constexpr int kSettlingTicks = 1200;
constexpr float kFullHeight = 0.002F;
constexpr float kArrived = 0.001F;
constexpr float kHeightSlack = 0.3F;
constexpr int kGlitchCrouchTicks = 6;
constexpr float kStrayLimit = 4;
constexpr float kAirTimeReward = 0.04F;  // a tick; it makes the search follow a flight to its end

// On a ladder the forward and back keys also climb, so `climb` chooses the key, and the yaw makes
// that key move the player in the direction.
Input moving(Vec2 direction, int climb) {
  if (climb > 0) return {{.forward = true}, yawToward(direction)};
  if (climb < 0) return {{.back = true}, yawToward(-direction)};
  return {{.right = true}, yawToward({direction.y, -direction.x})};
}

bool tripsAny(std::span<const Tripwire> wires, const Profile& profile, const Player& player) {
  return std::ranges::any_of(
      wires, [&](const Tripwire& wire) { return wire.isTrippedBy(profile, player); });
}

// A best-first search over the keys of each tick.
class FlightSearch {
 public:
  FlightSearch(const play::Course& course, const play::Movement& movement, const Leap& leap,
               const Target& target, std::span<const Tripwire> avoided, float pitch)
      : course_{course},
        movement_{movement},
        leap_{leap},
        target_{target},
        avoided_{avoided},
        pitch_{pitch} {}

  std::optional<std::vector<Input>> run(const Player& start, int tickBudget) {
    origin_ = start.position;
    aim_ = leap_.aim + glm::dot(leap_.from - origin_, leap_.direction);
    startsInAir_ = start.zone.medium == Medium::Air;
    states_.push_back({start});
    open_.emplace(0.0F, 0);
    while (!open_.empty() && tickBudget > 0) {
      const std::size_t parent = open_.top().second;
      open_.pop();
      listInputs(states_[parent]);
      for (const Input& input : inputs_) {
        State next{states_[parent].player, input, parent, states_[parent].tick + 1};
        const std::optional<Solid> blocker = play::tick(course_, movement_, input, next.player);
        --tickBudget;
        if (tripsAny(avoided_, course_.profile(), next.player)) continue;
        if (!blocker && hasArrived(next.player)) return keysTo(next);
        if (isWorthGoingOn(next, blocker)) add(next);
      }
    }
    return std::nullopt;
  }

 private:
  struct State {
    Player player;
    Input input;
    std::size_t parent = 0;
    int tick = 0;
  };
  using Queued = std::pair<float, std::size_t>;

  float along(const Player& player) const {
    return glm::dot(player.position - origin_, leap_.direction);
  }

  void listInputs(const State& state) {
    inputs_.clear();
    const Medium medium = state.player.zone.medium;
    const int tick = state.tick + 1;
    const bool crouchDue = startsInAir_ ? tick >= leap_.crouchTick : medium == Medium::Air;
    const bool crouch = (leap_.crouchTick > 0 && crouchDue) ||
                        (leap_.effort == Effort::Glitch && tick <= kGlitchCrouchTicks);
    const bool takesOff = tick == 1 && startsInAir_ && leap_.effort > Effort::Drop;
    const auto addMove = [&](Input input, bool sprint) {
      if (sprint && crouch) return;
      input.pitch = pitch_;
      input.keys.sprint = sprint;
      input.keys.crouch = crouch;
      input.keys.jump = takesOff;
      inputs_.push_back(input);
      if (medium != Medium::Water || state.player.jumpHeld) return;
      input.keys.jump = true;
      inputs_.push_back(input);
    };
    for (int climb = 1; climb >= (medium == Medium::Ladder ? -1 : 1); --climb) {
      addMove(moving(leap_.direction, climb), true);
      addMove(moving(leap_.direction, climb), false);
      addMove(medium == Medium::Ladder ? moving(-leap_.direction, climb)
                                       : Input{{.back = true}, yawToward(leap_.direction)},
              false);
    }
    addMove({.yaw = yawToward(leap_.direction)}, false);
  }

  bool hasArrived(const Player& player) const {
    const Vec3 feet = player.feet();
    if (target_.kind != Target::Kind::Floor) {
      if (!contains(target_.feet, feet)) return false;
      if (target_.kind == Target::Kind::Water && player.grounded) return false;
    } else {
      const bool rests = player.grounded || player.zone.medium == Medium::Ladder;
      if (!rests || !contains(grown(target_.feet, {0, 0, kHeightSlack}), feet)) return false;
    }
    Player after = player;
    return !play::tick(course_, movement_, {{.crouch = leap_.crouchTick > 0}, 0, pitch_}, after);
  }

  bool isWorthGoingOn(const State& state, const std::optional<Solid>& blocker) const {
    const Player& player = state.player;
    const float at = along(player);
    if (at < std::min(aim_, 0.0F) - kStrayLimit || at > std::max(aim_, 0.0F) + kStrayLimit) {
      return false;
    }
    // Only a ceiling lets go of the player by itself.
    if (blocker) return leap_.effort == Effort::Trick && blocker->box.min.z > player.eyeLevel;
    if (player.zone.medium == Medium::Ladder) return true;
    if (player.zone.medium == Medium::Water)
      return !player.grounded || state.tick < kGlitchCrouchTicks;
    if (player.grounded) return leap_.effort == Effort::Drop && state.tick < kGlitchCrouchTicks;
    const bool lost = player.verticalSpeed < 0 && player.feet().z < target_.feet.min.z - 1;
    return !lost || !course_.volumes().empty();
  }

  void add(const State& state) {
    const Player& player = state.player;
    const bool inAir = player.zone.medium == Medium::Air;
    const float at = along(player);
    std::uint64_t key = player.jumpHeld && !inAir ? 1 : 0;
    for (const float part : {at / (inAir ? 0.025F : 0.06F), player.eyeLevel / 0.03F,
                             player.verticalSpeed / (inAir ? 0.1F : 1), player.eyeHeight / 0.05F}) {
      key = key * 1'000'003 + static_cast<std::uint64_t>(std::llround(part));
    }
    if (!seen_.insert(key).second) return;

    const float height = target_.kind == Target::Kind::Floor ? target_.feet.max.z - kHeightSlack
                                                             : target_.feet.centre().z;
    float cost = std::abs(at - aim_);
    if (inAir && startsInAir_) {
      cost -= kAirTimeReward * static_cast<float>(state.tick);
    } else {
      cost += 2 * std::abs(player.feet().z + player.verticalSpeed / 20 - height);
      if (startsInAir_) cost -= kAirTimeReward * kSettlingTicks;
    }
    states_.push_back(state);
    open_.emplace(cost, states_.size() - 1);
  }

  std::vector<Input> keysTo(const State& last) const {
    std::vector<Input> keys;
    for (const State* state = &last; state->tick > 0; state = &states_[state->parent]) {
      keys.push_back(state->input);
    }
    std::reverse(keys.begin(), keys.end());
    return keys;
  }

  const play::Course& course_;
  const play::Movement& movement_;
  const Leap& leap_;
  const Target& target_;
  std::span<const Tripwire> avoided_;
  float pitch_;
  Vec2 origin_{0};
  float aim_ = 0;
  bool startsInAir_ = true;
  std::vector<State> states_;
  std::vector<Input> inputs_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> open_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

float yawToward(Vec2 direction) {
  return std::round(glm::degrees(std::atan2(direction.x, -direction.y)) * 1000) / 1000;
}

void Pilot::keepTo(const FloorMap& map, const Wires& wires) {
  avoided_.clear();
  for (WireId wire = 0; wire < map.wires().size(); ++wire) {
    const Tripwire& each = map.wires()[wire];
    const bool isIn = each.isTrippedBy(map.profile(), player_);
    if (!isIn && !std::ranges::binary_search(wires, wire)) avoided_.push_back(each);
  }
}

void Pilot::relyOnQuantum(bool relies) {
  constexpr float kUp = 89;
  constexpr float kDown = -60;
  if (!course_.solids().quantum().empty()) pitch_ = relies ? kUp : kDown;
}

void Pilot::restore(const Checkpoint& point) {
  player_ = point.player;
  keys_.resize(point.ticks);
}

bool Pilot::press(const Input& input) {
  keys_.push_back({input.keys, input.yaw, pitch_});
  return !play::tick(course_, movement_, keys_.back(), player_) &&
         !tripsAny(avoided_, course_.profile(), player_);
}

bool Pilot::settle(std::optional<float> yaw) {
  const Checkpoint before = checkpoint();
  const Input idle{.yaw = yaw.value_or(keys_.empty() ? 0 : keys_.back().yaw)};
  for (int tick = 0; tick < kSettlingTicks && press(idle); ++tick) {
    const bool upright = course_.profile().eyeHeight - player_.eyeHeight < kFullHeight;
    if (upright && (player_.grounded || player_.zone.medium == Medium::Ladder)) return true;
  }
  restore(before);
  return false;
}

void Pilot::waitForSample(std::size_t ticksAhead) {
  if (!player_.grounded || keys_.empty() || hurries_) return;
  while ((ticksBefore_ + keys_.size() + ticksAhead) % play::kTicksPerSample != 0)
    press({.yaw = keys_.back().yaw});
}

void Pilot::backOut() {
  const Checkpoint before = checkpoint();
  for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F, 45.0F, 135.0F, 225.0F, 315.0F}) {
    const Input away{{.forward = true, .sprint = true}, yaw};
    press(away);  // this one is undone, but it stores the body in the clear
    if (press(away) && settle()) return;
    restore(before);
  }
}

bool Pilot::step(Vec2 direction, float drop, bool sprints) {
  Input input = moving(direction, player_.zone.medium == Medium::Ladder ? 0 : 1);
  input.keys.sprint = sprints;
  if (!press(input)) return false;
  if (player_.grounded) return true;
  const Vec3 feet = player_.feet();
  const auto ground = course_.solids().supportAt(feet, feet.z + course_.profile().stepHeight);
  return ground && feet.z - ground->height <= drop;
}

// A stride has one length, so a shorter way takes two, with a kink to one side.
bool Pilot::finishAt(Vec2 point, float drop) {
  const Vec2 way = point - player_.position;
  const float distance = glm::length(way);
  if (distance < kArrived) return true;
  const float stride = play::stride(course_.profile(), {});
  const float kink = std::sqrt(std::max(stride * stride - distance * distance / 4, 0.0F));
  const Vec2 aside = Vec2{way.y, -way.x} / distance * kink;
  const Checkpoint before = checkpoint();
  for (const Vec2 side : {aside, -aside}) {
    if (step(way / 2.0F + side, drop) && step(way / 2.0F - side, drop) && settle()) return true;
    restore(before);
  }
  for (float left = distance; left > stride; left -= stride) {
    if (!step(way, drop)) return false;
  }
  return true;
}

bool Pilot::walkTo(Vec3 feet, float drop) {
  const Checkpoint before = checkpoint();
  const Vec2 way = Vec2{feet} - player_.position;
  const float stride = play::stride(course_.profile(), {.sprint = hurries_});
  bool fine = true;
  for (int left = static_cast<int>(glm::length(way) / stride) - 1; fine && left > 0; --left) {
    // Far from the origin, rounding bends a long walk: aim again when it has drifted.
    const Vec2 rest = Vec2{feet} - player_.position;
    const bool drifted = std::abs(rest.x * way.y - rest.y * way.x) > 0.01F * glm::length(way);
    fine = step(drifted ? rest : way, drop, hurries_);
  }
  while (fine && hurries_ &&
         glm::distance(Vec2{feet}, player_.position) > 2 * play::stride(course_.profile(), {}))
    fine = step(Vec2{feet} - player_.position, drop);
  fine = fine && finishAt(feet, drop) && (player_.grounded || settle());
  const bool hangs = player_.zone.medium == Medium::Ladder;
  const float slack = hangs ? course_.profile().stepHeight : kHeightSlack;
  if (fine && std::abs(player_.feet().z - feet.z) <= slack) return true;
  restore(before);
  return false;
}

bool Pilot::fly(const Leap& leap, const Target& target, int tickBudget) {
  const float pitchBefore = pitch_;
  relyOnQuantum(target.isQuantum);
  const auto keys =
      FlightSearch{course_, movement_, leap, target, avoided_, pitch_}.run(player_, tickBudget);
  if (!keys) {
    pitch_ = pitchBefore;
    return false;
  }
  for (const Input& input : *keys) press(input);
  return true;
}

bool leapWorks(const FloorMap& map, const Floor& from, const Leap& leap, const Target& target,
               const Leave& leave, int tickBudget) {
  Player player = play::playerAt(map.course(), {leap.from, map.heightAt(from, leap.from)});
  player.zone = map.course().volumeAt(player.body);
  player.gravity.goal = player.zone.physics.gravity;
  player.grounded = !from.isPerch();
  if (from.isPerch() && isUpdraught(*from.zone)) player.verticalSpeed = risingSpeed(from);
  Pilot pilot{map.course(), player, {.headBob = false}};
  pilot.keepTo(map, leave.wires);
  return pilot.fly(leap, target, tickBudget);
}

}  // namespace oz::nav
