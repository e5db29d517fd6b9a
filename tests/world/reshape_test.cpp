#include "world/reshape.hpp"

#include "geometry/faces.hpp"
#include "support/catch.hpp"
#include "world/motion.hpp"

namespace oz {
namespace {

std::string withTop(const Item& item, double top) {
  Extents extents = extentsOf(item).value();
  extents.max.z = top;
  return withExtents(item, extents);
}

std::string withBottom(const Item& item, double bottom) {
  Extents extents = extentsOf(item).value();
  extents.min.z = bottom;
  return withExtents(item, extents);
}

TEST_CASE("a move rewrites only the coordinates that change") {
  CHECK(movedBy(itemFromText("add  box 1.50 +2 0.45 2 0.9 2 0 # step"), {1, 0, 0}) ==
        "add  box 2.5 +2 0.45 2 0.9 2 0 # step");
  CHECK(movedBy(itemFromText("portal Hub 0 0 0 2 2 6 0 0 1 bidir"), {0, 0.1, 0}) ==
        "portal Hub 0 0.1 0 2 2.1 6 0 0 1 bidir");
  CHECK(movedBy(itemFromText("box"), {0, 0, 3}) == "box 0 0 3");
  CHECK(movedBy(itemFromText("levelinfo 0 8 5 0 10 50 0"), {1, 1, 1}) ==
        "levelinfo 0 8 5 0 10 50 0");
}

TEST_CASE("ten nudges of 0.1 write 1") {
  std::string line = "add box 0 100 0 2 2 2 0";
  for (int nudge = 0; nudge < 10; ++nudge) line = movedBy(itemFromText(line), {0.1, 0.1, 0});
  CHECK(line == "add box 1 101 0 2 2 2 0");
}

TEST_CASE("setting the top keeps the bottom, whatever the anchor") {
  CHECK(withTop(itemFromText("add box 4 0 0.55 2 1.1 2 0"), 0.9) == "add box 4 0 0.45 2 0.9 2 0");
  CHECK(withTop(itemFromText("add cyl 0 0 4 1 2 4 16 0"), 5) == "add cyl 0 0 5 1 2 5 16 0");
  CHECK(withBottom(itemFromText("add pyr 0 0 4 2 3 4"), 1) == "add pyr 0 0 4 2 3 3");
  CHECK(withTop(itemFromText("zone water 4 4 2 0 0 0"), 3) == "zone water 4 4 3 0 0 0");
}

TEST_CASE("resizing a turned box keeps the opposite face in place") {
  const Item box = itemFromText("add box 0 0 1 4 2 2 90");
  Extents extents = *extentsOf(box);
  extents.max.x += 2;
  CHECK(withExtents(box, extents) == "add box 0 -1 1 6 2 2 90");
}

TEST_CASE("widening a cone keeps its taper") {
  const Item cone = itemFromText("add cyl 0 0 4 1 2 4 12 0");
  CHECK(withExtents(cone, {{-3, -3, 0}, {3, 3, 4}}) == "add cyl 0 0 4 1.5 3 4 12 0");
}

TEST_CASE("a turn swings brushes and player starts the same way") {
  CHECK(carried(itemFromText("add box 4 0 1 2 2 6 0"), turnAbout({0, 0}, 90)) ==
        "add box 0 -4 1 2 2 6 90");
  CHECK(carried(itemFromText("playerstart 4 0 0 90"), turnAbout({0, 0}, 90)) ==
        "playerstart 0 -4 0 0");
  CHECK(carried(itemFromText("zone water 0 0 0 4 2 1"), turnAbout({0, 0}, 90)) ==
        "zone water 0 -4 0 2 0 1");
}

TEST_CASE("turns and mirrors carry wind, gravity, jets and the keys of faces") {
  const auto turnedOnce = [](const char* line) {
    return carried(itemFromText(line), turnAbout({0, 0}, 90));
  };
  const auto mirrored = [](const char* line) {
    return carried(itemFromText(line), mirrorAcross(0, 0));
  };
  CHECK(turnedOnce("WindZone -2 -1 0 2 1 9 1 0 0 0.3") == "WindZone -1 -2 0 1 2 9 0 -1 0 0.3");
  CHECK(turnedOnce("particles 1 9 1 9 9 9 2 0") == "particles 1 9 1 9 9 9 0 -2");
  CHECK(turnedOnce("pyr 0 0 4 2 6 4 facepx_flags=8") == "pyr 0 0 4 6 2 4 facenz_flags=8");
  const char* pull = "zone gravity -1 -1 0 1 1 4 1 gravity_vector=5,0,-3";
  CHECK(itemFromText(turnedOnce(pull)).as<Zone>()->gravityVector == Vec3{0, -5, -3});
  CHECK(itemFromText(mirrored(pull)).as<Zone>()->gravityVector == Vec3{-5, 0, -3});
  const ParticleEmitter jet =
      *itemFromText(mirrored("ParticleEmitter j 0 0 0 dirX=1 dirY=0 yaw=90")).as<ParticleEmitter>();
  CHECK(turned(jet.direction, jet.yaw) == Vec3{0, -1, 0});
}

TEST_CASE("water flows the way that it was carried") {
  // The way in which the top's picture drifts.
  const auto flowOf = [](const Item& item) {
    for (const FaceMesh& mesh : brushFaces(*item.as<Brush>(), {})) {
      if (mesh.vertices[0].normal.z < 0.9F) continue;
      const Vec2 pan = activePan(item.as<Brush>()->surfaceOf(mesh.face));
      Vec3 flow{0};
      for (const Vertex& from : mesh.vertices) {
        for (const Vertex& to : mesh.vertices) {
          const Vec2 step = to.uv - from.uv;
          if ((step.x == 0) != (step.y == 0))
            flow +=
                glm::normalize(to.position - from.position) * glm::dot(glm::normalize(step), pan);
        }
      }
      return DVec3{glm::normalize(flow)};
    }
    return DVec3{0};
  };
  const Item water = itemFromText(GENERATE("box 0 0 0 8 1 4 0 flags=262144 panU=0.5",
                                           "box 0 0 0 8 1 4 90 flags=786432 pan=0.5,0.25",
                                           "box 0 0 0 8 1 4 0 facepy_flags=524288 facepy_panV=1",
                                           "pln 0 0 0 0 0 1 0 flags=262144 panU=0.5"));
  for (const Motion& motion : {mirrorAcross(0, 3), mirrorAcross(1, 3), turnAbout({1, 1}, 90)}) {
    const Item moved = itemFromText(carried(water, motion));
    INFO(moved.text());
    CHECK(glm::distance(flowOf(moved), motion.direction(flowOf(water))) < 1e-4);
  }
}

TEST_CASE("a motion and its inverse cancel") {
  const Motion motion = mirrorAcross(1, 2).then(turnAbout({3, 4}, 90)).then(shiftBy({1, 2, 3}));
  CHECK(motion.point({1, 0, 0}) == DVec3{4, 8, 3});
  CHECK(motion.then(motion.inverse()) == Motion{});
}

}  // namespace
}  // namespace oz
