// Forward on a ladder also walks, so how far the player climbs depends on the room to walk.

#include "check/rules/space/ladders.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "check/rules.hpp"
#include "check/rules/space/placement.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kLadderRules{
    {"ladder-short", kWarning, "A ladder ends below its top",
     "Forward both climbs and walks, so a zone d deep lifts the player about 0.8 x (d + 1.5), or "
     "0.8 x d against a wall. Make the zone deeper, or raise ladder_speed."},
};

namespace {

// Any faster, and the player is shot up and not climbing.
constexpr float kFastestClimb = 30;
constexpr float kMostDeepening = 4;

// One way to walk through a ladder zone.
struct LadderClimb {
  float run = 0;   // how far the player walks while on the ladder
  float rise = 0;  // how far they must climb meanwhile
  bool endsAtWall = false;
  bool leadsOntoTop = false;  // from the ladder's top, the wall's top is within a step
  int axis = 0;
  bool forward = true;
  ItemId wall = ItemId::None;
};

// The climb along this axis and direction, if it leads to a solid too high to step onto.
std::optional<LadderClimb> climbToWall(const Profile& profile, Probe& probe, const Aabb& zone,
                                       int axis, bool forward) {
  const float sign = forward ? 1.0F : -1.0F;
  const auto nearSide = [&](const Aabb& box) { return forward ? box.min[axis] : box.max[axis]; };
  const auto distanceTo = [&](const Solid& solid) {
    return sign * (nearSide(solid.box) - nearSide(zone));
  };
  Vec3 foot{Vec2{zone.centre()}, zone.min.z};
  foot[axis] = nearSide(zone) + sign * 2 * kLengthTolerance;
  foot.z = surfaceAbove(foot, probe);
  if (foot.z >= zone.max.z) return std::nullopt;
  Vec3 end{Vec2{foot}, zone.max.z};
  end[axis] = nearSide(zone) + sign * (zone.size()[axis] + profile.bodyWidth);
  const std::vector<Solid> walls = probe.solids(boxBetween(foot, end), [&](const Solid& solid) {
    return distanceTo(solid) > kLengthTolerance && solid.top() > foot.z + profile.stepHeight;
  });
  if (walls.empty()) return std::nullopt;

  const float run =
      distanceTo(*std::min_element(walls.begin(), walls.end(), [&](const Solid& a, const Solid& b) {
        return distanceTo(a) < distanceTo(b);
      }));
  // The highest of those that make up the face; what stands farther back is another climb.
  const Solid& face = *std::find_if(walls.begin(), walls.end(), [&](const Solid& solid) {
    return distanceTo(solid) < run + profile.bodyWidth / 2;
  });
  const float top = face.top();
  return LadderClimb{.run = run,
                     .rise = std::min(top, zone.max.z) - foot.z,
                     .endsAtWall = true,
                     .leadsOntoTop = top <= zone.max.z + profile.stepHeight,
                     .axis = axis,
                     .forward = forward,
                     .wall = face.item};
}

// The way that the ladder was most likely meant: onto a top, and then the gentlest.
LadderClimb likeliestClimb(const Profile& profile, Probe& probe, const Aabb& zone) {
  const auto rank = [](const LadderClimb& climb) {
    return std::tuple{climb.endsAtWall, climb.leadsOntoTop, -climb.rise / climb.run};
  };
  const Vec3 size = zone.size();
  LadderClimb best{.run = std::min(size.x, size.y) + profile.bodyWidth,
                   .rise = size.z,
                   .axis = size.x <= size.y ? 0 : 1};
  for (const int axis : {0, 1}) {
    for (const bool forward : {true, false}) {
      const auto climb = climbToWall(profile, probe, zone, axis, forward);
      if (climb && rank(*climb) > rank(best)) best = *climb;
    }
  }
  return best;
}

}  // namespace

void checkLadder(LineFindings& notes, Probe& probe, const Zone& zone) {
  if (zone.type != ZoneType::Ladder) return;
  const Profile& profile = notes.profile();
  const LadderClimb climb = likeliestClimb(profile, probe, zone.box);
  const float pace = profile.baseSpeed * profile.movementSpeed;
  const float climbed = climb.run / pace * zone.physics.ladderSpeed;
  if (climbed + profile.stepHeight >= climb.rise) return;
  constexpr float kDepthStep = 0.25F;
  const float lack = std::max(climb.rise / kFastestClimb * pace - climb.run, 0.0F);
  const float deeper = std::ceil(lack / kDepthStep) * kDepthStep;
  const float speed =
      std::max(std::ceil(climb.rise * pace / (climb.run + deeper)), zone.physics.ladderSpeed);
  std::string cure = "Make the zone much deeper, or build the climb in stages";
  if (deeper <= kMostDeepening) {
    cure = fmt::format(
        "{} ladder_speed={}",
        deeper == 0 ? "Set" : fmt::format("Make the zone {} deeper, with", measure(deeper)),
        measure(speed));
  }
  notes
      .warn("ladder-short",
            fmt::format("Forward also walks, so the player {} after climbing {} of {}. {}",
                        climb.endsAtWall ? "stops at the wall" : "is through this ladder",
                        formatRounded(climbed, 1), measure(climb.rise), cure))
      .other = climb.wall;
  if (deeper > kMostDeepening) return;
  Extents extents = extentsOf(notes.item()).value();
  if (climb.forward) extents.min[climb.axis] -= deeper;
  if (!climb.forward) extents.max[climb.axis] += deeper;
  notes.fix(cure, withKey(withExtents(notes.item(), extents), Key::LadderSpeed, speed));
}

}  // namespace oz::check
