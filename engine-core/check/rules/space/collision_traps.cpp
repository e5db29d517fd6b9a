// Where what the player collides with is not what is drawn.

#include <algorithm>

#include "base/text.hpp"
#include "check/families.hpp"
#include "check/rules/surfaces/drawn.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/surfaces.hpp"

namespace oz::check {

const Rules kCollisionRules{
    {"cut-is-drawn", kWarning, "A cut makes no visible hole",
     "sub and deresc change collision only. The wall is drawn whole, and so is the cutter unless "
     "it is INVISIBLE, which makes this an info. Build a doorway from added boxes."},
    {"cut-order", kWarning, "A cut has nothing to cut",
     "A sub cuts only the solids of earlier lines. Move it after its solid."},
    {"cut-disabled", kWarning, "A flag switches a cut off",
     "A sub with NO_BSP_CUTS or QUANTUM cuts nothing. Remove the flag."},
    {"cut-floor", kWarning, "A cut also pierces the floor",
     "A sub cuts every earlier brush that it meets. End it at the floor's top, or write the floor "
     "after it."},
    {"cut-capped", kWarning, "The game gives up on a cut",
     "Once a sub has made over 4090 pieces, the game leaves the remaining solids whole. Use fewer "
     "cuts in one solid."},
    {"intersect-deletes", kWarning, "intersect deletes the world so far",
     "It trims every earlier solid to its box and deletes the rest, though all are still drawn. "
     "Use sub, or move it and its solids to the top of the file."},
    {"collides-as-box", kWarning, "A brush collides as the box round it",
     "A tilted pln is a block, since the game has no ramps. A long turned box, an info, has unseen "
     "corners. Give it NO_BSP_CUTS and add small upright COLLISION_PROXY boxes."},
    {"beyond-collision", kWarning, "A brush is too far out to collide",
     "The game's collision ends at about 5000 in x and y. Move the world nearer to the origin."},
    {"phantom-cube", kWarning, "A trigger or door leaves a cube",
     "The game builds a drawn, solid unit cube at the first three numbers of every trigger and "
     "door line. This fires where the cube shows. Put that point inside the floor."},
    {"terrain-offset", kInfo, "A heightmap is not felt where it is drawn",
     "Its relief is felt half its size away in +x and +y, though that is unconfirmed for the "
     "newest build. The top of its box is an unseen floor. Keep the relief gentle, and build "
     "heights from boxes."},
    {"terrain-cut", kWarning, "A cut turns terrain into walls",
     "A later sub or intersect splits the terrain's box, and the pieces block like any solid. "
     "Write the heightmap after the cuts."},
};

namespace {

// The brushes that add a solid where this box is, before any cut.
std::vector<const Item*> addedSolidsIn(const Aabb& box, Probe& probe) {
  const auto adds = [&](const Item& item) {
    if (item.as<Brush>()->cuts()) return false;
    const auto shape = collisionShape(item);
    return shape && shape->role == ShapeRole::Add && overlaps(shape->box, box);
  };
  return probe.items<Brush>(box, adds);
}

void checkCutFloor(LineFindings& notes, const Aabb& cut, std::span<const Item* const> solids) {
  // A doorway or a room that dips through the slab that it stands on.
  const auto isPierced = [&](const Item* item) {
    const Aabb box = collisionShape(*item)->box;
    return cut.min.z <= box.min.z && cut.max.z > box.max.z + notes.profile().bodyHeight &&
           contains(footprint(box).grown(-1).between(cut.min.z, cut.max.z), cut);
  };
  const auto floor = std::find_if(solids.begin(), solids.end(), isPierced);
  if (solids.size() < 2 || floor == solids.end()) return;
  const float top = collisionShape(**floor)->box.max.z;
  notes
      .warn("cut-floor", fmt::format("A sub cuts every earlier brush, so this one also makes a "
                                     "hole in the floor. End it at z {}",
                                     measure(top)))
      .other = (*floor)->id();
}

void checkCut(LineFindings& notes, Probe& probe, const Brush& brush) {
  const auto shape = collisionShape(notes.item());
  if (!shape || shape->role == ShapeRole::Quantum) {
    const std::uint32_t culprits = brush.surface.flags & (flag::kNoBspCuts | flag::kQuantum);
    notes.warn("cut-disabled", fmt::format("With {} this brush cuts nothing",
                                           culprits ? flagNames(culprits) : "QUANTUM on a face"));
    if (culprits)
      notes.fix("Remove the flag",
                withKey(notes.text(), Key::Flags, brush.surface.flags & ~culprits));
    return;
  }
  const World& world = notes.world();
  const auto lineOf = [&](const Item* item) { return world.lineNumber(item->id()); };
  std::vector<const Item*> solids = addedSolidsIn(shape->box, probe);
  std::sort(solids.begin(), solids.end(),
            [&](const Item* a, const Item* b) { return lineOf(a) < lineOf(b); });
  const auto later = std::find_if(solids.begin(), solids.end(), [&](const Item* item) {
    return lineOf(item) > lineOf(&notes.item());
  });
  // A round brush's collision box may reach beyond its drawn bounds; what the cut left finds it.
  const bool touchesPiece =
      !probe
           .solids(shape->box,
                   [&](const Solid& solid) {
                     const Item* owner = world.find(solid.item);
                     return lineOf(owner) < lineOf(&notes.item()) &&
                            overlaps(collisionShape(*owner).value_or(CollisionShape{}).box,
                                     shape->box);
                   })
           .empty();
  if (later == solids.begin() && !touchesPiece) {
    notes.warn("cut-order",
               solids.empty()
                   ? "This brush overlaps no solid, so it cuts nothing. It is drawn, and not solid"
                   : "A sub cuts only earlier lines, and this one comes before its solid, so it "
                     "cuts nothing");
    if (!solids.empty()) {
      notes.fix("Move it after its solid",
                Patch{removeLine(notes.line()), insertAfter(solids.back()->line, notes.text())});
    }
    return;
  }
  checkCutFloor(notes, shape->box, {solids.begin(), later});
  const bool drawn =
      std::any_of(kFaces.begin(), kFaces.end(), [&](Face face) { return isDrawn(brush, face); });
  if (!drawn && std::none_of(solids.begin(), later, [](const Item* item) {
        return hidesWhatIsInside(*item->as<Brush>());
      }))
    return;
  notes
      .add("cut-is-drawn", warningIf(drawn),
           fmt::format("A cut opens collision only: the game still draws the wall whole{}. For a "
                       "hole that shows, build round it with added boxes",
                       drawn ? ", and this brush too" : ""))
      .shapes = {shape->box};
}

bool isUnderFloor(const Aabb& cube, Probe& probe) {
  constexpr float kFarthestUp = 100;
  const Vec3 head{Vec2{cube.centre()}, cube.max.z + kLengthTolerance};
  return !probe.solids({head, head + Vec3{0, 0, kFarthestUp}}).empty();
}

// A trigger tests the eye, so reaching down into the floor changes nothing else.
void offerSinking(LineFindings& notes, Probe& probe, const Trigger& trigger, Vec2 corner) {
  constexpr float kHalfCube = 0.5F;
  const Rect cube = Rect{corner, corner}.grown(kHalfCube - kLengthTolerance);
  const float bottom = trigger.box.min.z;
  const float highest = bottom + notes.profile().stepHeight;
  const auto floors = probe.solids(
      cube.between(bottom - notes.profile().crouchEyeHeight, highest), [&](const Solid& solid) {
        return solid.top() <= highest &&
               contains(solid.box, cube.between(solid.top(), solid.top())) &&
               notes.world().find(solid.item)->as<Brush>() != nullptr;
      });
  if (floors.empty()) return;
  // Flush with the floor's top, the cube would flicker through it.
  constexpr float kClearance = 0.1F;
  const std::string sunk =
      withNumber(notes.text(), 2, roundedTo(floors.front().top() - kHalfCube - kClearance, 3));
  const LineEdit edit = replaceLine(notes.line(), withNumber(sunk, 5, decimal(trigger.box.max.z)));
  notes.offer({"Sink that corner into the floor", {{edit}}}, std::array{floors.front().item});
}

void checkPhantomCube(LineFindings& notes, Probe& probe) {
  const auto shape = collisionShape(notes.item());
  if (!shape || shape->role != ShapeRole::Add) return;
  const Aabb cube = shape->box;
  // Hidden means inside other solids at its foot and its head.
  const auto others = probe.solids(cube, [&](const Solid& solid) {
    return notes.world().find(solid.item)->as<Brush>() != nullptr;
  });
  const auto isCoveredAt = [&](float z) {
    std::vector<Rect> covers;
    for (const Solid& solid : others) {
      if (solid.box.min.z <= z && solid.top() >= z) covers.push_back(footprint(solid.box));
    }
    const auto parts = partition(footprint(cube), covers, probe);
    return std::all_of(parts.begin(), parts.end(),
                       [](const RectPart& part) { return part.cover.has_value(); });
  };
  const Vec3 centre = cube.centre();
  // What sticks out under the lowest floor is seen by nobody.
  const bool overNothing = !probe.supportUnder({centre.x, centre.y, cube.min.z});
  const bool headHidden = isCoveredAt(cube.max.z - kLengthTolerance);
  if ((headHidden && (overNothing || isCoveredAt(cube.min.z + kLengthTolerance))) ||
      (overNothing && others.empty() && isUnderFloor(cube, probe)))
    return;

  Finding& finding = notes.warn(
      "phantom-cube", fmt::format("The game draws a solid 1 by 1 by 1 cube at a {}'s first three "
                                  "numbers, and here it shows. Put that point inside the floor",
                                  notes.statement().spec->keyword));
  finding.at = centre;
  finding.shapes = {cube};
  finding.label = "cube";
  if (const Trigger* trigger = notes.item().as<Trigger>())
    offerSinking(notes, probe, *trigger, Vec2{centre});
}

// Turned boxes and tilted planes collide as the box round them.
void checkEnclosingBox(LineFindings& notes, const Brush& brush, const Aabb& box) {
  constexpr float kNoticeableExcess = 2;
  const Vec3 size = box.size();
  if (brush.shape == Kind::Pln && std::min({size.x, size.y, size.z}) > 1) {
    notes
        .warn("collides-as-box",
              "The game has no ramps: this tilted plane collides as the whole box round it. Build "
              "steps, and give the plane NO_BSP_CUTS")
        .shapes = {box};
    notes.fix("Make it not solid",
              withKey(notes.text(), Key::Flags, brush.surface.flags | flag::kNoBspCuts));
    return;
  }
  // How far the corners of the collision box stand off from the drawn box.
  const float excess = std::max(std::abs(brush.size.x), std::abs(brush.size.y)) *
                       std::abs(std::sin(glm::radians(2 * brush.yaw))) / 2;
  if (brush.shape != Kind::Box || excess < kNoticeableExcess) return;
  Finding& finding =
      notes.info("collides-as-box", fmt::format("A turned box collides as the upright box round "
                                                "it, which reaches up to {} beyond what is drawn",
                                                formatRounded(excess, 1)));
  finding.shapes = {box};
  finding.cause = "turned";
}

void checkIntersects(const World& world, std::vector<Finding>& findings) {
  std::vector<Aabb> solids;
  std::optional<Aabb> all;
  for (const ItemId id : world.ids()) {
    const auto shape = collisionShape(*world.find(id));
    if (shape && shape->role == ShapeRole::Add) {
      solids.push_back(shape->box);
      all = merged(all.value_or(shape->box), shape->box);
    }
    if (!shape || shape->role != ShapeRole::Intersect) continue;
    const Aabb kept = grown(shape->box, Vec3{kLengthTolerance});
    if (!all || contains(kept, *all)) continue;
    const std::size_t harmed =
        std::erase_if(solids, [&](const Aabb& box) { return !contains(kept, box); });
    LineFindings{world, id, findings}.warn(
        "intersect-deletes",
        fmt::format("intersect acts on the whole world so far: it trims or deletes {}, and the "
                    "player falls through what is still drawn outside it",
                    counted(harmed, "earlier solid")));
    return;
  }
}

void checkTerrain(const Solids& solids, std::vector<Finding>& findings) {
  const auto& terrain = solids.terrain();
  if (!terrain) return;
  LineFindings notes{solids.world(), terrain->item, findings};
  if (!terrain->hasLid) {
    notes.warn("terrain-cut",
               "A later sub or intersect cuts this terrain's box, which turns what is left of it "
               "into solid walls");
  }
  notes.info("terrain-offset",
             "The player probably feels this relief half its size away in +x and +y from where it "
             "is drawn, and the top of its box is an unseen floor");
}

}  // namespace

void checkAllCuts(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  checkIntersects(world, findings);
  checkTerrain(solids, findings);
  if (const std::optional<ItemId> id = solids.firstCutLeftOut()) {
    LineFindings{world, *id, findings}.warn(
        "check-incomplete",
        "The cuts make too many pieces. From this line on, the checks and the play-test leave "
        "them out");
  }
  for (const ItemId id : solids.cappedCuts()) {
    LineFindings{world, id, findings}.warn(
        "cut-capped",
        "This cut makes over 4090 pieces, so the game gives up half way and leaves the rest whole");
  }
}

void checkCollisionTraps(LineFindings& notes, Probe& probe) {
  const Item& item = notes.item();
  const Brush* brush = item.as<Brush>();
  if (!brush) return checkPhantomCube(notes, probe);
  if (brush->cuts()) return checkCut(notes, probe, *brush);
  const auto shape = collisionShape(item);
  if (!shape || shape->role != ShapeRole::Add) return;
  checkEnclosingBox(notes, *brush, shape->box);
  const Aabb range = boxAround(Vec3{0, 0, shape->box.centre().z}, Vec3{kCollisionRange});
  if (!touches(range, shape->box)) {
    notes.warn("beyond-collision",
               "Nothing collides beyond 5000 in x or y, so the player falls through this brush");
  }
}

}  // namespace oz::check
