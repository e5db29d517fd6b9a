#include "edit/terrain/output/mesh.hpp"

#include <cmath>

#include "edit/terrain/output/encoding.hpp"
#include "edit/terrain/output/patterns.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

// Raise it when the same ground gets another GLB, so that no terrain mixes old and new.
constexpr std::uint32_t kLookVersion = 1;
constexpr std::size_t kMostVertices = 65'535;
constexpr float kSkirtDepth = 6;

Window pointsOf(const Window& cells) {
  return {cells.begin, cells.end + 1};
}

class GroundMesher {
 public:
  GroundMesher(const Ground& ground, const ChunkCover& cover, int texelsPerUnit)
      : ground_{ground},
        cover_{cover},
        cells_{cover.cells},
        inset_{0.25F / static_cast<float>(texelsPerUnit)},
        made_{cover.points.size()} {
    shell_.coats.resize(2);
  }

  Shell run() && {
    forEachIn(cells_, [&](Cell cell) {
      if (ground_.footing[cell] != Footing::Hole) addCell(cell);
      for (const Cell step : kSideSteps) {
        if (!ground_.footing.holds(cell + step)) addSkirt(cell, step);
      }
    });
    for (const Masonry& wall : ground_.walls) {
      for (int step = 0; step + 1 < std::ssize(wall.course); ++step) addMasonry(wall, step);
    }
    return std::move(shell_);
  }

  // Within the chunk's image, whose far side would show at its very edge.
  Vec2 bakedUv(Vec2 place) const {
    const Vec2 size{cells_.size()};
    return glm::clamp(place - Vec2{cells_.begin}, Vec2{inset_}, size - inset_) / size;
  }

 private:
  // How a pattern lies on a cell. U runs along `axis`, from the start of the cell's repeat.
  struct Laying {
    Grain grain = Grain::Grass;
    int axis = 0;
    bool upright = false;
    int start = 0;

    bool operator==(const Laying&) const = default;
  };

  Laying layingOf(Cell cell) const {
    constexpr float kUprightSlope = 0.85F;
    Vec2 slope{0};
    Vec4 shares{0};
    for (const Cell corner : kCorners) {
      slope += (Vec2{corner} - 0.5F) * ground_.heights[cell + corner];
      const Cover& cover = cover_.points[cell + corner - cells_.begin];
      shares += Vec4{cover.dirt, cover.sand, cover.rock, cover.snow} / 4.0F;
    }
    slope = glm::abs(slope);
    Laying laying{.grain = std::array{Grain::Grass, Grain::Grit,
                                      Grain::Smooth}[static_cast<int>(cover_.climate)],
                  .upright = glm::length(slope) > kUprightSlope};
    if (std::max(shares[0], shares[1]) > 0.5F) laying.grain = Grain::Grit;
    if (shares[2] > 0.5F) laying.grain = Grain::Rock;
    if (shares[3] > 0.5F) laying.grain = Grain::Smooth;
    laying.axis = laying.upright && slope.x > slope.y ? 1 : 0;
    laying.start = cell[laying.axis] / kGrainUnits * kGrainUnits;
    return laying;
  }

  static Vec2 grainUv(Grain grain, float along, float across) {
    constexpr float kInset = 0.3F / kGrainTexels;
    const float part = std::clamp(along / kGrainUnits, kInset, 1 - kInset);
    return {(static_cast<float>(grain) + part) / kGrainCount, across / kGrainUnits};
  }

  std::uint16_t addVertex(Vec3 place, Vec3 normal, Vec2 baked, Vec2 grain) {
    shell_.positions.push_back(place - Vec3{Vec2{cells_.begin}, 0});
    shell_.normals.push_back(glm::normalize(normal));
    shell_.coats[0].uvs.push_back(bakedUv(baked));
    shell_.coats[1].uvs.push_back(grain);
    return static_cast<std::uint16_t>(shell_.positions.size() - 1);
  }

  std::uint16_t vertexAt(Cell point, const Laying& laying) {
    constexpr float kSwaySize = 19;
    constexpr float kSway = 3;
    Made& made = made_[point - cells_.begin];
    for (int at = 0; at < made.count; ++at) {
      if (made.layings[at] == laying) return made.vertices[at];
    }
    const Vec3 place{Vec2{point}, ground_.heights[point]};
    // The pattern sways, so that its repeats do not line up.
    const float across = (laying.upright ? place.z * 0.8F : place.y) +
                         kSway * noise(Vec2{point} / kSwaySize, cover_.seed + 50);
    made.layings[made.count] = laying;
    return made.vertices[made.count++] =
               addVertex(place, {-slopeAt(ground_.heights, point), 1}, place,
                         grainUv(laying.grain,
                                 static_cast<float>(point[laying.axis] - laying.start), across));
  }

  void addCell(Cell cell) {
    const Laying laying = layingOf(cell);
    std::array<std::uint16_t, 4> corners{};
    for (std::size_t at = 0; at < corners.size(); ++at)
      corners[at] = vertexAt(cell + kCorners[at], laying);
    const bool forward = isSplitForward(ground_.heights, cell);
    for (const int at : forward ? std::array{0, 1, 3, 0, 3, 2} : std::array{0, 1, 2, 1, 3, 2})
      shell_.indices.push_back(corners[at]);
  }

  // The corners are in the order of kCorners, with u from `along` to one more.
  void addQuad(const std::array<Vec3, 4>& corners, Vec3 normal, Vec2 baked, Grain grain,
               int along) {
    if (shell_.positions.size() + corners.size() > kMostVertices) return;
    const auto first = static_cast<int>(shell_.positions.size());
    for (std::size_t at = 0; at < corners.size(); ++at) {
      const float across =
          normal.z > 0 ? glm::distance(corners[at], corners[at % 2]) : corners[at].z;
      addVertex(corners[at], normal, baked,
                grainUv(grain, static_cast<float>(along % kGrainUnits + kCorners[at].x), across));
    }
    const bool outward =
        glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), normal) > 0;
    for (const int at : outward ? std::array{0, 1, 3, 0, 3, 2} : std::array{0, 3, 1, 0, 2, 3})
      shell_.indices.push_back(static_cast<std::uint16_t>(first + at));
  }

  void addSkirt(Cell cell, Cell outward) {
    const int axis = outward.x == 0 ? 0 : 1;
    const Cell from = cell + glm::max(outward, 0);
    Cell to = from;
    ++to[axis];
    const auto at = [&](Cell point, float down) {
      return Vec3{Vec2{point}, ground_.heights[point] - down};
    };
    addQuad({at(from, 0), at(to, 0), at(from, kSkirtDepth), at(to, kSkirtDepth)},
            {Vec2{outward}, 0}, Vec2{from}, Grain::Rock, cell[axis]);
  }

  void addMasonry(const Masonry& wall, int index) {
    constexpr float kFooting = 1.5F;
    const Vec2 middle = wall.course[index].at;
    if (!cells_.holds(cellAt(middle))) return;
    // Its left and right, at the foot and at the top.
    const auto sectionAt = [&](const CourseStep& step) {
      std::array<Vec3, 4> corners{};
      for (std::size_t at = 0; at < corners.size(); ++at) {
        const Vec2 side =
            step.at + rightOf(step.way) * step.width * (static_cast<float>(at % 2) - 0.5F);
        corners[at] = {side, at < 2 ? drawnHeight(ground_.heights, side) - kFooting
                                    : drawnHeight(ground_.heights, step.at) + wall.height};
      }
      return corners;
    };
    const std::array<Vec3, 4> a = sectionAt(wall.course[index]);
    const std::array<Vec3, 4> b = sectionAt(wall.course[index + 1]);
    const Vec3 way{wall.course[index].way, 0};
    const Vec3 right{rightOf(way), 0};
    addQuad({a[0], b[0], a[2], b[2]}, -right, middle, Grain::Masonry, index);
    addQuad({a[1], b[1], a[3], b[3]}, right, middle, Grain::Masonry, index);
    addQuad({a[2], b[2], a[3], b[3]}, {0, 0, 1}, middle, Grain::Masonry, index);
    if (index == 0) addQuad(a, -way, middle, Grain::Masonry, index);
    if (index + 2 == std::ssize(wall.course)) addQuad(b, way, middle, Grain::Masonry, index);
  }

  // A point's vertices: at most one for each of its cells.
  struct Made {
    int count = 0;
    std::array<Laying, 4> layings;
    std::array<std::uint16_t, 4> vertices{};
  };

  const Ground& ground_;
  const ChunkCover& cover_;
  Window cells_;
  float inset_;
  Grid<Made> made_;
  Shell shell_;
};

Shell waterShell(const Ground& ground, const Window& cells, const GroundMesher& mesher) {
  Shell shell{.coats = {{.blends = true}}};
  Grid<std::optional<std::uint16_t>> made{cells.size() + 1};
  forEachIn(cells, [&](Cell cell) {
    if (!ground.isWet(cell)) return;
    for (const int at : {0, 1, 3, 0, 3, 2}) {
      const Cell point = cell + kCorners[at];
      std::optional<std::uint16_t>& vertex = made[point - cells.begin];
      if (!vertex || shell.positions[*vertex].z != ground.water[cell]) {
        vertex = static_cast<std::uint16_t>(shell.positions.size());
        shell.positions.emplace_back(Vec2{point - cells.begin}, ground.water[cell]);
        shell.normals.emplace_back(0, 0, 1);
        shell.coats[0].uvs.push_back(mesher.bakedUv(Vec2{point}));
      }
      shell.indices.push_back(*vertex);
    }
  });
  return shell;
}

}  // namespace

std::uint64_t chunkStamp(const Ground& ground, const ChunkCover& cover) {
  const Window& cells = cover.cells;
  Checksum sum;
  sum.add(kLookVersion, cells, cover.climate, cover.seed, cells.end.x == ground.cells().x,
          cells.end.y == ground.cells().y);
  sum.addBytes(cover.points.values().data(), cover.points.values().size_bytes());
  forEachIn(pointsOf(cells).grown(1), [&](Cell point) { sum.add(ground.heights.nearest(point)); });
  forEachIn(cells,
            [&](Cell cell) { sum.add(ground.water[cell], ground.footing[cell] == Footing::Hole); });
  for (const Masonry& wall : ground.walls) {
    for (int index = 0; index < std::ssize(wall.course); ++index) {
      const CourseStep& step = wall.course[index];
      if (!cells.grown(2).holds(cellAt(step.at))) continue;
      sum.add(index, step, wall.height);
      for (const float side : {-0.5F, 0.0F, 0.5F})
        sum.add(drawnHeight(ground.heights, step.at + rightOf(step.way) * step.width * side));
    }
  }
  return sum.value();
}

std::string chunkGlb(const Ground& ground, const ChunkCover& cover, Finish finish) {
  const int texelsPerUnit = finish == Finish::Full ? 6 : 2;
  const Baked baked = bake(cover, texelsPerUnit);
  GroundMesher mesher{ground, cover, texelsPerUnit};
  std::array<Shell, 2> shells;
  shells[1] = waterShell(ground, cover.cells, mesher);
  if (cover.hasWater) shells[1].coats[0].png = quickPng(baked.water, true);
  shells[0] = std::move(mesher).run();
  shells[0].coats[0].png = quickPng(baked.ground, false);
  shells[0].coats[1].png = grainPng();
  shells[0].coats[1].blends = true;
  return glbOf(shells, finish == Finish::Full ? chunkStamp(ground, cover) : 0);
}

}  // namespace oz::terrain
