#include "play/game/trail.hpp"

#include <algorithm>
#include <utility>

#include "format/numbers.hpp"

namespace oz::play {
namespace {

constexpr float kTrailSpacing = 0.3F;
constexpr float kMarkSpacing = 1.5F;
constexpr float kMarkedFall = 4;  // deeper than any jump climbs back
constexpr int kStuckTicks = 30;
constexpr std::size_t kMostMarks = 1000;

void addMark(Trail& trail, Mark mark) {
  const bool known = std::any_of(trail.marks.begin(), trail.marks.end(), [&](const Mark& other) {
    return other.kind == mark.kind && glm::distance(other.at, mark.at) < kMarkSpacing;
  });
  if (!known && trail.marks.size() < kMostMarks) trail.marks.push_back(std::move(mark));
}

}  // namespace

void TrailWriter::restart(const Player& player) {
  *this = {};
  lastGround_ = player.feet();
}

void TrailWriter::follow(const Level& level, const Player& player,
                         const std::optional<Solid>& blocker, Trail& trail) {
  const Vec3 feet = player.feet();
  if (fellOut_) return;
  if (startsRun_ || trail.points.empty() ||
      glm::distance(trail.points.back().feet, feet) >= kTrailSpacing) {
    trail.points.push_back({feet, !player.grounded, std::exchange(startsRun_, false)});
  }

  const Aabb standing = bodyAt(level.course.profile(), feet);
  if (blocker && !player.grounded && blocker->box.min.z > player.eyeLevel &&
      overlaps(grown(standing, Vec3{-kTrailSpacing, -kTrailSpacing, 1}), blocker->box)) {
    addMark(trail,
            {MarkKind::Bump, {player.position, blocker->box.min.z}, blocker->item, "bumped head"});
  }
  heldTicks_ = blocker ? heldTicks_ + 1 : 0;
  if (blocker && heldTicks_ % kStuckTicks == 0 && isStuck(level.course, player)) {
    addMark(trail, {MarkKind::Stuck, feet, blocker->item, "stuck"});
  }

  if (feet.z < level.abyss && !player.grounded) {
    fellOut_ = true;
    addMark(trail, {MarkKind::Fall, lastGround_, ItemId::None, "fell out of the world"});
  } else if (player.grounded || player.zone.medium == Medium::Ladder) {
    const float depth = lastGround_.z - feet.z;
    if (depth > kMarkedFall) {
      addMark(trail,
              {MarkKind::Fall, lastGround_, ItemId::None, "fell " + formatRounded(depth, 1)});
    }
    lastGround_ = feet;
  }
}

}  // namespace oz::play
