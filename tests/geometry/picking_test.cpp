#include "geometry/picking.hpp"

#include "support/catch.hpp"
#include "support/models.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

std::vector<int> linesBelow(const World& world, float x, float y) {
  std::vector<int> lines;
  for (const Hit& hit : pick(world, {{x, y, 20}, {0, 0, -1}})) {
    lines.push_back(world.lineNumber(hit.item));
  }
  return lines;
}

TEST_CASE("a ray hits drawn shapes, nearest first, and not the empty corners of their bounds") {
  const World world = test::worldOf(
      "box 0 0 -0.5 40 1 40 0\n"
      "cyl 0 0 4.1 2 2 4 16\n"
      "pickup Ammo 0 0 6\n");
  CHECK(linesBelow(world, 0.1F, 0) == std::vector{3, 2, 1});
  CHECK(linesBelow(world, 1.9F, 1.9F) == std::vector{1});
  const Hit top = pick(world, {{1, 0, 20}, {0, 0, -1}}).front();
  CHECK(top.face == Face::Py);
  CHECK(top.point == Vec3{1, 0, 4.1F});
  CHECK(top.normal == Vec3{0, 0, 1});
  CHECK(top.onSurface);
}

TEST_CASE("a volume is hit on its edges and its marker, and lets other clicks through") {
  const World world = test::worldOf("zone water -5 -5 0 5 5 4 1\n");
  CHECK(linesBelow(world, 2, 2).empty());
  CHECK(linesBelow(world, 5.05F, 2) == std::vector{1});
  CHECK(linesBelow(world, 0.2F, 0.2F) == std::vector{1});
}

TEST_CASE("a brush that holds the eye is not in the way") {
  CHECK(linesBelow(test::worldOf("box 0 0 20 9 9 9 0\nbox 0 0 0\n"), 0, 0) == std::vector{2});
}

TEST_CASE("a cloud layer is neither picked nor framed, but a solid floor as wide is") {
  const World clouded = test::worldOf("box 0 0 9 4000 1 4000 0 flags=268435456\nbox 0 0 0\n");
  CHECK(linesBelow(clouded, 0, 0) == std::vector{2});
  CHECK(worldBounds(clouded).value_or(Aabb{}).size().x == 2);
  CHECK(linesBelow(test::worldOf("box 0 0 9 4000 1 4000 0\n"), 0, 0) == std::vector{1});
}

TEST_CASE("a prop is hit on its model, far outside its marker") {
  const World world = test::worldOf("Mesh.Static GameData/m.gltf 10 0 0 -90 4\n",
                                    {{"GameData/m.gltf", test::triangleGltf()},
                                     {"GameData/triangle.bin", test::triangleBuffer()}});
  CHECK(pick(world, {{0, 2, 6}, {1, 0, 0}}).at(0).distance == Approx(10));
  CHECK(pick(world, {{0, 7, 11}, {1, 0, 0}}).empty());
}

TEST_CASE("a heightmap's cell is split from its first pixel to its last") {
  Image ridge = blankImage(2, 2);
  ridge.at(0, 0) = ridge.at(1, 1) = {255, 255, 255};
  const World world = test::worldOf("heightmap GameData/h.png t.png 0 0 0 1 80 10 80\n",
                                    {{"GameData/h.png", encodePng(ridge)}});
  CHECK(pick(world, {{0, 0, 20}, {0, 0, -1}}).at(0).point.z == Approx(10));
}

TEST_CASE("terrain is hit where it is drawn") {
  Image slope = blankImage(9, 9);
  for (int y = 0; y < 9; ++y) slope.at(8, y) = {255, 255, 255};
  const World world = test::worldOf("heightmap GameData/h.png t.png 0 0 1 1 80 10 80\n",
                                    {{"GameData/h.png", encodePng(slope)}});
  CHECK(pick(world, {{35, 3, 20}, {0, 0, -1}}).at(0).point.z == Approx(6));
  CHECK(pick(world, {{-30, -20, 6}, glm::normalize(Vec3{2, 1, 0})}).at(0).point.x == Approx(35));
}

}  // namespace
}  // namespace oz
