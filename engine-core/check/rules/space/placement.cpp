// Entities and brushes that are in rock, in the air, or hung from the wrong end.

#include "check/rules/space/placement.hpp"

#include <algorithm>

#include "assets/definitions.hpp"
#include "check/families.hpp"
#include "check/rules/space/ladders.hpp"
#include "check/rules/space/risers.hpp"
#include "check/rules/surfaces/drawn.hpp"
#include "format/ozone/writer.hpp"
#include "world/reshape.hpp"
#include "world/terrain_parts.hpp"

namespace oz::check {

const Rules kPlacementRules{
    {"entity-buried", kWarning, "An entity is inside a solid",
     "It is a warning for a pickup that is hidden, an NPC too deep to step out or to be shot, and "
     "a PathNode in a wall. Otherwise it is an info. Move it into the open."},
    {"entity-floating", kInfo, "An entity is high above the floor",
     "A pickup is out of a jump's reach, or an NPC starts with a long fall. Drop it to the floor."},
    {"light-buried", kWarning, "A light is inside a solid",
     "It cannot light the faces of the brush round it. In an unseen box it is an info. Move it "
     "into "
     "the open."},
    {"top-anchor", kWarning, "A cylinder or pyramid hangs under the floor",
     "The z of a cyl or pyr is its top. Add its height to z."},
    {"sheet-unbacked", kWarning, "A waterfall has nothing behind it",
     "Against the sky it reads as a blue panel. Hang it 0.1 in front of a rock face."},
};

namespace {

constexpr float kBuriedDepth = 0.05F;
constexpr float kPickupHeight = 0.7F;
constexpr float kPickupHalf = 0.5F;
constexpr float kNpcHeight = 1.8F;
constexpr float kFarthestBacking = 12;
constexpr float kFarthestStepAside = 4;
constexpr float kEntityRadius = 0.8F;

std::vector<Solid> solidsRound(Vec3 point, Probe& probe) {
  return probe.solids({point, point}, [&](const Solid& solid) {
    return contains(grown(solid.box, Vec3{-kBuriedDepth}), point) &&
           !isInTerrainSkin(probe.world(), solid.item, solid.top() - point.z);
  });
}

struct WayOut {
  Vec3 to{0};
  std::string description;
  ItemId past = ItemId::None;  // the solid that it gets clear of
};

// Straight past one wall after another, to where there is room and a floor at about the same
// height.
std::optional<WayOut> wayAside(const Profile& profile, Probe& probe, Vec3 at, const Stance& stance,
                               Side side) {
  const float stepTop = at.z + profile.stepHeight;
  WayOut way{at};
  for (;;) {
    const Rect body = Rect{Vec2{way.to}, Vec2{way.to}}.grown(stance.radius - kBuriedDepth);
    const auto walls = probe.solids(body.between(at.z + kBuriedDepth, at.z + stance.height),
                                    [&](const Solid& solid) { return solid.top() > stepTop; });
    if (walls.empty()) break;
    const float before = way.to[side.axis];
    way.past = walls.front().item;
    way.to[side.axis] = side.edgeOf(walls.front().box) + side.sign * stance.radius;
    if (way.to[side.axis] == before || glm::distance(way.to, at) > kFarthestStepAside)
      return std::nullopt;
  }
  const auto floor = probe.supportUnder({Vec2{way.to}, stepTop});
  const bool stands = floor && at.z - floor->height <= profile.bodyHeight;
  if (way.to == at || (stance.needsFloor && !stands)) return std::nullopt;
  way.description =
      fmt::format("Move it {} along {}{}, into the open", measure(glm::distance(way.to, at)),
                  side.sign > 0 ? '+' : '-', side.axis == 0 ? 'x' : 'y');
  if (stands && (stance.needsFloor || floor->height > at.z))
    way.to.z = floor->height + stance.clearance;
  return way;
}

// Out of a ceiling, into the room that it was meant for.
std::optional<WayOut> wayDown(Probe& probe, Vec3 at, const Stance& stance) {
  const std::vector<Solid> round = solidsRound(at, probe);
  if (stance.needsFloor || round.empty()) return std::nullopt;
  const Vec3 under{Vec2{at}, round.front().box.min.z - stance.clearance};
  if (at.z - under.z > stance.deepestLift || !solidsRound(under, probe).empty() ||
      !probe.supportUnder(under))
    return std::nullopt;
  return WayOut{under, "Hang it under the ceiling", round.front().item};
}

void noteBuried(LineFindings& notes, Probe& probe, Vec3 at, float clearance, Severity severity,
                std::string_view effect) {
  const float surface = surfaceAbove(at, probe);
  Finding& finding =
      notes.add("entity-buried", severity,
                fmt::format("This {} is {} under the top of a solid{}",
                            notes.statement().spec->keyword, measure(surface - at.z), effect));
  finding.cause = notes.statement().spec->keyword;
  finding.label = "buried";
  const float height = notes.profile().bodyHeight;
  offerWaysOut(notes, probe, at, {kEntityRadius, height - clearance, clearance, true, height});
}

void checkFloating(LineFindings& notes, Probe& probe, Vec3 at, float highest, float clearance) {
  const auto support = probe.supportUnder(at + Vec3{0, 0, notes.profile().stepHeight / 2});
  if (probe.isGroundUnknown() || (support && at.z - support->height <= highest)) return;
  const std::string_view keyword = notes.statement().spec->keyword;
  Finding& finding = notes.info("entity-floating",
                                support ? fmt::format("This {} is {} above the floor", keyword,
                                                      measure(at.z - support->height))
                                        : fmt::format("This {} has no floor under it", keyword));
  finding.cause = keyword;
  finding.label = "floating";
  if (!support) return;
  finding.shapes = {{{at.x, at.y, support->height}, at}};
  finding.other = support->item;
  offerHeight(notes, "Drop it to the floor", support->height + clearance);
}

void checkPickupPlace(LineFindings& notes, Probe& probe, const Pickup& pickup) {
  const Profile& profile = notes.profile();
  if (solidsRound(pickup.position, probe).empty()) {
    return checkFloating(notes, probe, pickup.position,
                         jumpHeadroom(profile, profile.physics) + kPickupHalf, kPickupHeight);
  }
  // A round or turned brush collides as its box, and a pickup in that box's corner still shows.
  const auto hiders = probe.items<Brush>({pickup.position, pickup.position}, [&](const Item& item) {
    const Brush& brush = *item.as<Brush>();
    return hidesWhatIsInside(brush) && isInsideDrawn(brush, pickup.position);
  });
  const bool hidden =
      !hiders.empty() && surfaceAbove(pickup.position, probe) - pickup.position.z >= kPickupHalf;
  noteBuried(notes, probe, pickup.position, kPickupHeight, warningIf(hidden),
             hidden ? ", where nobody sees it" : "");
}

void checkNpcPlace(LineFindings& notes, Probe& probe, const Npc& npc) {
  const NpcType* type = definitionsOf(notes.assets()).npc(npc.type);
  const bool flies = type && type->floats;
  if (solidsRound(npc.feet + Vec3{0, 0, 2 * kBuriedDepth}, probe).empty()) {
    if (!flies) checkFloating(notes, probe, npc.feet, notes.profile().bodyHeight, 0);
    return;
  }
  // Like the player, an NPC steps up out of a shelf.
  const float depth = surfaceAbove(npc.feet + Vec3{0, 0, 2 * kBuriedDepth}, probe) - npc.feet.z;
  const bool stuck = depth > (flies ? kNpcHeight : notes.profile().stepHeight + kLengthTolerance);
  noteBuried(notes, probe, npc.feet, 0, warningIf(stuck),
             !stuck ? ""
                    : (flies ? ", where it strikes through the wall and no shot reaches it"
                             : ", and cannot get out"));
}

// NPCs steer by level distance, so a node just under a floor is no more than a hint of a slip.
void checkNodePlace(LineFindings& notes, Probe& probe, const PathNode& node) {
  const Vec3 ankle = node.position + Vec3{0, 0, 2 * kBuriedDepth};
  if (solidsRound(ankle, probe).empty()) return;
  const bool isInWall = surfaceAbove(ankle, probe) - node.position.z > notes.profile().stepHeight;
  noteBuried(notes, probe, node.position, 0, warningIf(isInWall),
             isInWall ? ", so a patrol walks into that and stays" : "");
}

void checkLightPlace(LineFindings& notes, Probe& probe, const Light& light) {
  constexpr float kAboveSurface = 0.5F;
  if (light.type == LightType::Directional) return;
  const std::vector<Solid> round =
      probe.solids({light.position, light.position}, [&](const Solid& solid) {
        return contains(grown(solid.box, Vec3{-kBuriedDepth}), light.position);
      });
  if (round.empty()) return;
  const bool inDrawn = std::any_of(round.begin(), round.end(), [&](const Solid& solid) {
    const Brush* brush = notes.world().find(solid.item)->as<Brush>();
    return brush && hidesWhatIsInside(*brush) && isInsideDrawn(*brush, light.position);
  });
  // The game casts no shadows, so only the brush that is drawn round the light goes dark.
  notes
      .add("light-buried", warningIf(inDrawn),
           inDrawn ? "This light is inside a solid, whose own faces it cannot light"
                   : "This light is inside a solid's collision box")
      .label = "buried";
  offerWaysOut(notes, probe, light.position,
               {kAboveSurface, kAboveSurface, kAboveSurface, false, notes.profile().bodyHeight});
}

// A cyl or pyr whose z is on a floor hangs under that floor.
void checkAnchor(LineFindings& notes, Probe& probe, const Brush& brush) {
  if ((brush.shape != Kind::Cyl && brush.shape != Kind::Pyr) || brush.cuts() || brush.size.z < 1)
    return;
  const Aabb& bounds = *notes.item().bounds;
  const Aabb column{brush.position - Vec3{0, 0, brush.size.z + kBuriedDepth},
                    brush.position + Vec3{0, 0, kBuriedDepth}};
  const auto others =
      probe.solids(column, [&](const Solid& solid) { return solid.item != notes.item().id(); });
  const auto isFloor = [&](const Solid& solid) {
    return sameLength(solid.top(), brush.position.z) &&
           contains(footprint(solid.box).between(bounds.min.z, bounds.max.z), bounds);
  };
  // One that reaches down to another solid is a pier under a deck.
  if (others.empty() || !std::all_of(others.begin(), others.end(), isFloor)) return;
  notes
      .warn("top-anchor",
            fmt::format("A {}'s z is its top, so this one hangs under the floor. Write z {}",
                        notes.statement().spec->keyword, measure(brush.position.z + brush.size.z)))
      .other = others.front().item;
  offerHeight(notes, "Stand it on the floor", brush.position.z + brush.size.z);
}

void checkBacking(LineFindings& notes, Probe& probe, const Brush& sheet) {
  const Vec3 across = turned(
      std::abs(sheet.size.x) < std::abs(sheet.size.y) ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, sheet.yaw);
  const Ray ray{sheet.position - across * kFarthestBacking, across};
  const auto backs = probe.items<Brush>(
      boxBetween(ray.origin, ray.at(2 * kFarthestBacking)), [&](const Item& item) {
        return (hidesWhatIsInside(*item.as<Brush>()) || isTerrainBox(notes.world(), item.id())) &&
               entryDistance(ray, *item.bounds).has_value();
      });
  if (!backs.empty()) return;
  Finding& finding = notes.warn("sheet-unbacked",
                                "Nothing solid is behind this sheet of water, so it reads as a "
                                "blue panel. Hang it 0.1 in front of a rock face");
  finding.shapes = {*notes.item().bounds};
}

}  // namespace

float surfaceAbove(Vec3 point, Probe& probe) {
  for (;;) {
    const Vec3 above = point + Vec3{0, 0, 2 * kLengthTolerance};
    const std::vector<Solid> round = probe.solids({above, above});
    if (round.empty() || round.front().top() <= point.z) break;
    point.z = round.front().top();
  }
  return point.z;
}

void offerHeight(LineFindings& notes, std::string description, float z) {
  notes.fix(std::move(description), withNumber(notes.text(), 2, roundedTo(z, 3)));
}

void offerWaysOut(LineFindings& notes, Probe& probe, Vec3 at, const Stance& stance) {
  std::vector<WayOut> ways;
  const float surface = surfaceAbove(at, probe);
  if (surface > at.z && surface - at.z <= stance.deepestLift) {
    const std::optional<Support> top = probe.supportUnder({Vec2{at}, surface});
    ways.push_back({{Vec2{at}, surface + stance.clearance},
                    "Lift it to the surface",
                    top.value_or(Support{}).item});
  }
  for (const Side side : kSides) {
    if (auto way = wayAside(notes.profile(), probe, at, stance, side))
      ways.push_back(*std::move(way));
  }
  std::stable_sort(ways.begin(), ways.end(), [&](const WayOut& a, const WayOut& b) {
    // Its height was more likely meant than its exact spot.
    constexpr Vec3 kCost{1, 1, 2};
    return glm::length((a.to - at) * kCost) < glm::length((b.to - at) * kCost);
  });
  if (auto way = wayDown(probe, at, stance)) ways.insert(ways.begin(), *std::move(way));
  for (const WayOut& way : ways) {
    std::string line = notes.text();
    for (int axis = 0; axis < 3; ++axis) {
      if (way.to[axis] != at[axis]) line = withNumber(line, axis, roundedTo(way.to[axis], 3));
    }
    notes.offer({way.description, {{replaceLine(notes.line(), line)}}, &way != &ways.front()},
                std::array{way.past});
  }
}

void checkPlacement(LineFindings& notes, Probe& probe) {
  const Item& item = notes.item();
  if (const auto* pickup = item.as<Pickup>()) checkPickupPlace(notes, probe, *pickup);
  if (const auto* npc = item.as<Npc>()) checkNpcPlace(notes, probe, *npc);
  if (const auto* light = item.as<Light>()) checkLightPlace(notes, probe, *light);
  if (const auto* zone = item.as<Zone>()) checkLadder(notes, probe, *zone);
  if (const auto* node = item.as<PathNode>()) checkNodePlace(notes, probe, *node);
  if (const auto* brush = item.as<Brush>()) {
    checkAnchor(notes, probe, *brush);
    if (isWaterSheet(*brush)) checkBacking(notes, probe, *brush);
  }
}

}  // namespace oz::check
