#include "geometry/faces.hpp"

#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

Brush brushFrom(std::string_view line) {
  return *test::itemOnLine(test::worldOf(line), 1).as<Brush>();
}

Vec2 repeatsOn(std::string_view line, Face face) {
  const Brush brush = brushFrom(line);
  Vec2 low{1e9F};
  Vec2 high{-1e9F};
  for (const FaceMesh& mesh : brushFaces(brush, {})) {
    if (mesh.face != face) continue;
    for (const Vertex& vertex : mesh.vertices) {
      const Vec2 uv = vertex.uv * brush.surfaceOf(face).scale;
      low = glm::min(low, uv);
      high = glm::max(high, uv);
    }
  }
  return high - low;
}

bool hasUv(const std::vector<FaceMesh>& faces, Face face, Vec3 position, Vec2 uv) {
  for (const FaceMesh& mesh : faces) {
    for (const Vertex& vertex : mesh.vertices) {
      if (mesh.face == face && glm::distance(vertex.position, position) < 1e-4F &&
          glm::distance(vertex.uv, uv) < 1e-4F) {
        return true;
      }
    }
  }
  return false;
}

TEST_CASE("a box repeats its texture 16 or 8 times its scale, whatever its size") {
  CHECK(repeatsOn("box 0 0 0 2 2 2", Face::Px) == Vec2{16, 16});
  CHECK(repeatsOn("box 0 0 0 40 0.99 40", Face::Py) == Vec2{8, 8});
  CHECK(repeatsOn("box 0 0 0 40 1 40", Face::Py) == Vec2{16, 16});
  CHECK(repeatsOn("box 0 0 0 0.2 22 12 0 texScaleU=1.5", Face::Nx) == Vec2{24, 16});
  CHECK(repeatsOn("pln 0 0 0 0 0 1 texScaleU=0.5 texScaleV=0.5", Face::Py) == Vec2{0.5F});
}

TEST_CASE("a face's scale replaces the brush's, and later brush keys miss that face") {
  const std::string_view replaced = "box 0 0 0 20 4 10 0 texScaleU=2 facepy_uvScaleU=0.5";
  CHECK(repeatsOn(replaced, Face::Py) == Vec2{8, 16});
  CHECK(repeatsOn(replaced, Face::Pz) == Vec2{32, 16});
  const std::string_view late = "box 0 0 0 20 4 10 0 facepy_uvScaleU=0.5 texScaleV=3";
  CHECK(repeatsOn(late, Face::Py) == Vec2{8, 16});
  CHECK(repeatsOn(late, Face::Pz) == Vec2{16, 48});
}

TEST_CASE("each face of a box starts its texture at the game's corner") {
  const Brush box = brushFrom("box 0 0 0 2 2 2");
  const auto up = brushFaces(box, Profile{.boxWallV = WallV::Up});
  CHECK(hasUv(up, Face::Py, {-1, 1, 1}, {0, 0}));
  CHECK(hasUv(up, Face::Ny, {1, 1, -1}, {0, 0}));
  CHECK(hasUv(up, Face::Px, {1, 1, -1}, {0, 0}));
  CHECK(hasUv(up, Face::Nx, {-1, -1, -1}, {0, 0}));
  CHECK(hasUv(up, Face::Pz, {-1, 1, -1}, {0, 0}));
  CHECK(hasUv(up, Face::Nz, {1, -1, -1}, {0, 0}));
  CHECK(hasUv(brushFaces(box, {}), Face::Pz, {-1, 1, 1}, {0, 0}));
}

TEST_CASE("the other shapes hang from their anchors with the game's coordinates") {
  const auto cylinder = brushFaces(brushFrom("cyl 0 0 10 2 2 10 16"), {});
  CHECK(hasUv(cylinder, Face::Pz, {0, 2, 0}, {0.25F, 1}));
  CHECK(hasUv(cylinder, Face::Py, {2, 0, 10}, {1, 0.5F}));
  const auto pyramid = brushFaces(brushFrom("pyr 0 0 5 2 4 5"), {});
  CHECK(hasUv(pyramid, Face::Pz, {0, 0, 5}, {0.5F, 0}));
  CHECK(hasUv(pyramid, Face::Pz, {-1, 2, 0}, {0, 1}));
  CHECK(hasUv(brushFaces(brushFrom("pln 0 0 0 0 0 1 2"), {}), Face::Py, {5, -5, 2}, {0, 0}));
  CHECK(hasUv(brushFaces(brushFrom("pln 0 0 0 0 1 0"), {}), Face::Pz, {-5, 0, 5}, {0, 0}));
  CHECK(hasUv(brushFaces(brushFrom("sph 0 0 0 1 8"), {}), Face::Py, {0, 0, 1}, {0.5F, 0.25F}));
  CHECK(brushFaces(brushFrom("sph 0 0 0 1 2"), {}).empty());
}

TEST_CASE("every triangle winds towards its normal, inside the brush's bounds") {
  const std::string line =
      GENERATE("box 1 2 3 4 5 6 30", "cyl 1 2 3 1 2 4 7 20", "cyl 0 0 0 0 5 1 9", "sph 1 2 3 2 9",
               "pyr 1 2 3 4 6 1", "pln 1 2 3 1 2 3 4", "pln 0 0 0 0 0 -1");
  const Brush brush = brushFrom(line);
  const auto faces = brushFaces(brush, {});
  REQUIRE(!faces.empty());
  for (const FaceMesh& mesh : faces) {
    CHECK(faceSpan(brush, mesh.face).has_value());
    for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
      const Vertex* v = &mesh.vertices[first];
      const Vec3 across = glm::cross(v[1].position - v[0].position, v[2].position - v[0].position);
      CHECK(glm::dot(across, v[0].normal) > 0);
      CHECK(contains(grown(drawnBounds(brush), Vec3{0.001F}), v[1].position));
    }
  }
}

}  // namespace
}  // namespace oz
