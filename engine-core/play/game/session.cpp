#include "play/game/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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
constexpr std::size_t kLongestJournal = 2000;
constexpr std::size_t kMostUntakenEvents = 10'000;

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
    : levels_{std::move(solids)}, aids_{aids} {
  const Course& course = levels_.home()->course;
  if (from && !aids.noClip) from->feet = freed(course, playerAt(course, from->feet)).feet();
  begin(from);
}

void Session::begin(const std::optional<PlayerStart>& from) {
  journal_.clear();
  history_.clear();
  game_ = startGame(levels_.home(), {.place = from}, &fresh_);
  notePlaced();
  noteTurned();
  publishEvents();
  remember();
}

void Session::place(Vec3 feet, float verticalSpeed) {
  const Vec3 speed = writable({0, 0, verticalSpeed});
  feet = writable(feet);
  game_.player = playerAt(game_.level->course, feet, speed.z);
  view_.eye = game_.player.eye();
  writer_.restart(game_.player);
  if (isAtHome()) unrecordedPlace_ = feet;
}

void Session::notePlaced() {
  place(game_.player.feet(), game_.player.verticalSpeed);
}

void Session::noteTurned() {
  view_.yaw = game_.input.yaw;
  view_.pitch = std::clamp(game_.input.pitch, -kSteepestPitch, kSteepestPitch);
}

void Session::publishEvents() {
  for (Event& event : fresh_) {
    if (journal_.size() == kLongestJournal) journal_.pop_front();
    journal_.push_back(event);
    if (events_.size() < kMostUntakenEvents) events_.push_back(std::move(event));
  }
  fresh_.clear();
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
    runTick(now);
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
  if (ghost_) return ghost_->movement();
  return {.headBob = aids_.headBob, .slide = !aids_.exactMovement, .noClip = aids_.noClip};
}

void Session::runTick(Controls controls) {
  if (const auto next = ghost_ ? ghost_->next(game_.input) : std::nullopt) {
    if (const Segment* segment = next->placing) place(*segment->place, segment->verticalSpeed);
    controls = next->controls;
    view_.yaw += std::remainder(controls.input.yaw - view_.yaw, 360.0F) * kGhostTurnRate;
    view_.pitch += (controls.input.pitch - view_.pitch) * kGhostTurnRate;
  } else {
    takeOver();
  }
  const Movement now = movement();
  if (isAtHome()) record(controls, now);
  view_.eye = game_.player.eye();
  const Stepped stepped =
      step(game_, levels_, controls, {now, aids_.ignoreNpcs || isGhost()}, &fresh_);
  if (stepped.teleported || stepped.travelled) {
    notePlaced();
    noteTurned();
  } else if (now.noClip) {
    writer_.restart(game_.player);
  } else if (isAtHome()) {
    followTrail(stepped.blocker);
  }

  const Player& player = game_.player;
  if (aids_.returnAfterFall && !aids_.noClip && player.feet().z < game_.level->abyss &&
      !player.grounded) {
    announce(game_, "You fell out of the world. In the game, the fall never ends.", &fresh_);
    takeOver();
    placeAtSpawn();
  }
  publishEvents();
  if (++ticksSinceSnapshot_ == kTicksPerSnapshot) remember();
}

void Session::placeAtSpawn() {
  const PlayerStart spawn = spawnOf(game_.level->course.solids());
  place(spawn.feet);
  game_.input = {.yaw = spawn.yaw};
  noteTurned();
}

void Session::followTrail(const std::optional<Solid>& blocker) {
  const std::size_t known = trail_.marks.size();
  writer_.follow(*game_.level, game_.player, blocker, trail_);
  for (const Mark& mark : std::span{trail_.marks}.subspan(known)) {
    fresh_.push_back({.kind = Event::Kind::Mark,
                      .text = fmt::format("At {:.1f} {:.1f} {:.1f}: {}", mark.at.x, mark.at.y,
                                          mark.at.z, mark.label),
                      .item = mark.item,
                      .tick = game_.ticks});
  }
}

void Session::record(const Controls& controls, const Movement& now) {
  const Course& course = game_.level->course;
  const Player& player = game_.player;
  if (!recording_.start) {
    // A file starts with a player at rest, so after an edit it waits for one.
    const bool standing = std::abs(player.eyeHeight - course.profile().eyeHeight) < kSettledStance;
    const bool atRest = player.grounded && standing && !controls.input.keys.jump;
    if (!unrecordedPlace_ && !atRest && !now.noClip) return;
    const Vec3 feet = unrecordedPlace_.value_or(writable(player.feet()));
    if (!unrecordedPlace_) game_.player = playerAt(course, feet);
    if (player.verticalSpeed == 0) unrecordedPlace_.reset();
    recording_ = {.start = PlayerStart{feet, controls.input.yaw}, .movement = now};
    recordedMovement_ = now;
  }
  Controls kept = controls;
  if (!now.noClip && !controls.fire && course.solids().quantum().empty()) kept.input.pitch = 0;
  if (unrecordedPlace_ || now != recordedMovement_) {
    Segment& segment = recording_.segments.emplace_back(segmentOf(kept));
    segment.place = std::exchange(unrecordedPlace_, std::nullopt);
    if (segment.place) segment.verticalSpeed = player.verticalSpeed;
    if (now != recordedMovement_) segment.movement = now;
    recordedMovement_ = now;
  }
  recording_.addControls(kept);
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
  if (!isAtHome()) enterAtSpawn(game_, levels_.home(), &fresh_);
  placeAtSpawn();
  publishEvents();
}

void Session::setWorld(Solids solids) {
  const LevelPtr before = levels_.home();
  levels_.setHome(std::move(solids));
  if (isAtHome()) adoptLevel(game_, levels_.home(), &fresh_);
  publishEvents();
  if (movesAlike(before->course, levels_.home()->course)) return;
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
  std::erase_if(journal_, [&](const Event& event) { return event.tick > game_.ticks; });
  if (!isAtHome() || game_.level == levels_.home()) return;
  adoptLevel(game_, levels_.home());
  if (isStuck()) freePlayer();
}

void Session::playGhost(Inputs inputs) {
  dropRecording();
  begin(inputs.start);
  ghost_.emplace(std::move(inputs));
}

}  // namespace oz::play
