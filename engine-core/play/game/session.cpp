#include "play/game/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "play/game/referee.hpp"

namespace oz::play {
namespace {

constexpr double kSecondsPerTick = 1.0 / kTicksPerSecond;
constexpr double kLongestFrame = 0.25;
constexpr double kClockSlack = 1e-9;
constexpr int kTicksPerSnapshot = 15;
constexpr std::size_t kMostSnapshots = 120;
constexpr float kSteepestPitch = 89;
constexpr float kGhostTurnRate = 0.12F;
constexpr float kSettledStance = 0.01F;
constexpr Vec3 kReturnPortalHalfSize{1, 1, 2};

// An inputs file holds no number so near 0, and a replay must start from the very same one.
Vec3 writable(Vec3 value) {
  constexpr float kSmallest = 0.0001F;
  return value * glm::step(kSmallest, glm::abs(value));
}

bool movesAlike(const Course& a, const Course& b) {
  const auto same = [](const Volume& x, const Volume& y) {
    return x.box == y.box && x.medium == y.medium && x.physics == y.physics;
  };
  const auto quantum = a.solids().quantum();
  return a.profile() == b.profile() && a.solids().changedSince(b.solids()).empty() &&
         std::equal(a.volumes().begin(), a.volumes().end(), b.volumes().begin(), b.volumes().end(),
                    same) &&
         std::equal(quantum.begin(), quantum.end(), b.solids().quantum().begin(),
                    b.solids().quantum().end());
}

}  // namespace

Session::Session(Solids solids, std::optional<PlayerStart> from, const Aids& aids)
    : home_{makeLevel(std::move(solids), true)}, aids_{aids} {
  Referee referee{game_, events_};
  referee.begin(home_);
  referee.giveItem("pistol_01");
  const Course& course = home_->course;
  if (from && !aids.noClip) from->feet = freed(course, playerAt(course, from->feet)).feet();
  start(from.value_or(spawnOf(course.solids())));
  remember();
}

void Session::place(Vec3 feet) {
  feet = writable(feet);
  game_.player = playerAt(game_.level->course, feet);
  view_.eye = game_.player.eye();
  writer_.restart(game_.player);
  if (isAtHome()) unrecordedPlace_ = feet;
}

void Session::start(const PlayerStart& at) {
  place(at.feet);
  game_.input = {.yaw = at.yaw};
  view_.yaw = at.yaw;
  view_.pitch = 0;
}

void Session::advance(double seconds, const Controls& controls) {
  pressed_.input.keys.jump |= controls.input.keys.jump && !held_.input.keys.jump;
  pressed_.fire |= controls.fire && !held_.fire;
  pressed_.reload |= controls.reload && !held_.reload;
  pressed_.use |= controls.use && !held_.use;
  if (controls.slot) pressed_.slot = controls.slot;
  held_ = controls;
  if (!ghost_ && std::isfinite(controls.input.yaw) && std::isfinite(controls.input.pitch)) {
    const Vec3 angles = writable({std::fmod(controls.input.yaw, 360.0F), controls.input.pitch, 0});
    view_.yaw = angles.x;
    view_.pitch = std::clamp(angles.y, -kSteepestPitch, kSteepestPitch);
  }

  if (seconds > 0) dueSeconds_ += std::min(seconds, kLongestFrame);
  while (dueSeconds_ + kClockSlack >= kSecondsPerTick) {
    dueSeconds_ -= kSecondsPerTick;
    Controls now = std::exchange(pressed_, {});
    const bool jump = now.input.keys.jump || controls.input.keys.jump;
    now.input = {controls.input.keys, view_.yaw, view_.pitch};
    now.input.keys.jump = jump;
    now.fire |= controls.fire;
    step(now);
  }
}

View Session::view() const {
  const auto share = static_cast<float>(std::clamp(dueSeconds_ / kSecondsPerTick, 0.0, 1.0));
  return {glm::mix(view_.eye, game_.player.eye(), share), view_.yaw, view_.pitch};
}

bool Session::isStuck() const {
  return !aids_.noClip && play::isStuck(game_.level->course, game_.player);
}

Movement Session::movement() const {
  if (ghost_) return ghost_->inputs.movement;
  return {.headBob = aids_.headBob, .slide = !aids_.exactMovement, .noClip = aids_.noClip};
}

void Session::step(Controls controls) {
  if (const std::optional<Input> input = nextGhostInput()) {
    controls = {.input = *input};
    view_.yaw += std::remainder(input->yaw - view_.yaw, 360.0F) * kGhostTurnRate;
  }
  movePlayer(controls.input);
  Referee referee{game_, events_};
  referee.update(controls, aids_.ignoreNpcs || isGhost());

  if (const auto feet = std::exchange(game_.teleport, std::nullopt)) place(*feet);
  if (const auto request = std::exchange(game_.travel, std::nullopt)) travel(*request);
  const Player& player = game_.player;
  if (aids_.returnAfterFall && !aids_.noClip && player.feet().z < game_.level->abyss &&
      !player.grounded) {
    referee.announce("You fell out of the world. In the game, the fall never ends.",
                     Event::Kind::Note);
    takeOver();
    start(spawnOf(game_.level->course.solids()));
  }
  if (++ticksSinceSnapshot_ == kTicksPerSnapshot) remember();
}

std::optional<Input> Session::nextGhostInput() {
  while (ghost_ && ghost_->segment < ghost_->inputs.segments.size()) {
    const Segment& segment = ghost_->inputs.segments[ghost_->segment];
    if (ghost_->ticksDone == 0) {
      if (segment.place) place(*segment.place);
      ghost_->inputs.movement = segment.movement.value_or(ghost_->inputs.movement);
    }
    if (ghost_->ticksDone++ < segment.ticks) return segment.input;
    ghost_->ticksDone = 0;
    ++ghost_->segment;
  }
  takeOver();
  return std::nullopt;
}

void Session::movePlayer(const Input& input) {
  const Movement now = movement();
  if (isAtHome()) record(input, now);
  view_.eye = game_.player.eye();
  game_.input = input;
  const std::optional<Solid> blocker = tick(game_.level->course, now, input, game_.player);
  if (now.noClip) writer_.restart(game_.player);
  if (!isAtHome() || now.noClip) return;

  const std::size_t known = trail_.marks.size();
  writer_.follow(*home_, game_.player, blocker, trail_);
  for (const Mark& mark : std::span{trail_.marks}.subspan(known)) {
    events_.push_back({.kind = Event::Kind::Mark,
                       .text = fmt::format("At {:.1f} {:.1f} {:.1f}: {}", mark.at.x, mark.at.y,
                                           mark.at.z, mark.label),
                       .item = mark.item});
  }
}

void Session::record(const Input& input, const Movement& now) {
  if (!recording_.start) {
    // A file starts with a player at rest, so after an edit it waits for one.
    const Player& player = game_.player;
    const bool standing =
        std::abs(player.eyeHeight - home_->course.profile().eyeHeight) < kSettledStance;
    const bool atRest = player.grounded && standing && !input.keys.jump;
    if (!unrecordedPlace_ && !atRest && !now.noClip) return;
    const Vec3 feet =
        std::exchange(unrecordedPlace_, std::nullopt).value_or(writable(player.feet()));
    game_.player = playerAt(home_->course, feet);
    recording_ = {.start = PlayerStart{feet, input.yaw}, .movement = now};
    recordedMovement_ = now;
  }
  Input kept = input;
  if (!now.noClip && home_->course.solids().quantum().empty()) kept.pitch = 0;
  if (unrecordedPlace_ || now != recordedMovement_) {
    recording_.segments.push_back({.input = kept, .place = std::exchange(unrecordedPlace_, {})});
    if (now != recordedMovement_) recording_.segments.back().movement = now;
    recordedMovement_ = now;
  }
  recording_.add(kept);
}

void Session::dropRecording() {
  recording_ = {};
  ++recordingNumber_;
}

void Session::freePlayer() {
  takeOver();
  place(freed(game_.level->course, game_.player).feet());
}

void Session::returnToSpawn() {
  takeOver();
  if (!isAtHome()) Referee{game_, events_}.begin(home_);
  start(spawnOf(home_->course.solids()));
}

void Session::setWorld(Solids solids) {
  const LevelPtr before = std::exchange(home_, makeLevel(std::move(solids), true));
  if (before->course.world().sharedAssets() != home_->course.world().sharedAssets()) {
    visited_.clear();
  }
  if (isAtHome()) Referee{game_, events_}.adopt(home_);
  if (movesAlike(before->course, home_->course)) return;
  dropRecording();
  takeOver();
  if (isAtHome() && isStuck()) freePlayer();
}

void Session::remember() {
  ticksSinceSnapshot_ = 0;
  if (history_.size() > kMostSnapshots) history_.pop_front();
  const std::vector<Segment>& segments = recording_.segments;
  history_.push_back({game_, writer_, trail_.points.size(), trail_.marks.size(), segments.size(),
                      segments.empty() ? 0 : segments.back().ticks, recordingNumber_,
                      recordedMovement_, unrecordedPlace_});
}

void Session::rewind(double seconds) {
  takeOver();
  double left = seconds * kTicksPerSecond - ticksSinceSnapshot_;
  for (; left > 0 && history_.size() > 1; left -= kTicksPerSnapshot) history_.pop_back();
  const Snapshot& then = history_.back();
  ticksSinceSnapshot_ = 0;
  game_ = then.game;
  writer_ = then.writer;
  unrecordedPlace_ = then.unrecordedPlace;
  recordedMovement_ = then.recordedMovement;
  trail_.points.resize(then.points);
  trail_.marks.resize(then.marks);
  view_ = {game_.player.eye(), game_.input.yaw, game_.input.pitch};
  if (then.recordingNumber != recordingNumber_ || then.segments == 0) {
    dropRecording();
  } else {
    recording_.segments.resize(then.segments);
    recording_.segments.back().ticks = then.ticksInLastSegment;
  }
  if (!isAtHome() || game_.level == home_) return;
  Referee{game_, events_}.adopt(home_);
  if (isStuck()) freePlayer();
}

void Session::playGhost(Inputs inputs) {
  Referee{game_, events_}.begin(home_);
  game_.portalRestTicks = 0;
  start(inputs.start.value_or(spawnOf(home_->course.solids())));
  ghost_ = Ghost{std::move(inputs)};
}

Result<LevelPtr> Session::levelNamed(const std::string& name) {
  const World& home = home_->course.world();
  const WorldPlace& place = home.assets().place();
  if (name == place.name()) return home_;
  if (const auto known = visited_.find(name); known != visited_.end()) return known->second;
  const std::optional<Path> file = portalTargetFile(home, name);
  if (!file || !home.assets().source()->isFile(*file)) return Error{"there is no such world"};
  Result<World> world = loadWorld(*file, place.root, home.assets().source());
  if (!world) return world.error();
  return visited_[name] = makeLevel(Solids{std::move(*world)}, false);
}

void Session::travel(const Travel& request) {
  Referee referee{game_, events_};
  const Result<LevelPtr> level = levelNamed(request.world);
  if (!level) {
    referee.announce(
        fmt::format("The way leads to {}, but {}", request.world, level.error().message),
        Event::Kind::Warning, request.portal);
    return;
  }
  takeOver();
  const std::string from = game_.world().assets().place().name();
  const Vec3 leftAt = view_.eye;  // a tick ago, so still clear of the portal
  referee.announce("Loaded " + request.world, Event::Kind::Note, request.portal);
  referee.begin(*level);
  const Solids& solids = (*level)->course.solids();
  if (!request.eye) {
    start(spawnOf(solids));
    return;
  }
  place(arrivalFeet(solids, *request.eye));
  if (request.twoWay) {
    game_.visit.returnPortal = {boxAround(game_.player.eye(), kReturnPortalHalfSize), from, leftAt};
  }
}

}  // namespace oz::play
