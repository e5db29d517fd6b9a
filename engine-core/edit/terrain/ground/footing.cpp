// Which ground is walked.

#include <cmath>

#include "edit/terrain/ground/features.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

constexpr float kFiledSlope = 0.78F;
constexpr int kFileReach = 5;
// How far ground may stand out of a walked slope, and still be filed into one.
constexpr Span kFiledExcess{1.5F, 2};

Field negated(Field field) {
  for (float& value : field.values()) value = -value;
  return field;
}

// The highest ground under these heights that is nowhere too steep.
Field gentleUnder(Field heights) {
  for (int round = 0; round < kFileReach; ++round) {
    const Field least = leastAround(heights);
    const std::span<float> values = heights.values();
    for (std::size_t at = 0; at < values.size(); ++at)
      values[at] = std::min(values[at], least.values()[at] + kFiledSlope);
  }
  return heights;
}

Field filed(Field heights) {
  const Field under = gentleUnder(heights);
  const Field over = negated(gentleUnder(negated(heights)));
  Field lack{heights.size()};
  forEachIn(lack.all(), [&](Cell at) { lack[at] = under[at] - over[at]; });
  for (int round = 0; round < 2; ++round) lack = leastAround(lack);
  forEachIn(heights.all(), [&](Cell at) {
    if (under[at] == over[at]) return;
    const float share = ease(kFiledExcess.high, kFiledExcess.low, -lack[at]);
    heights[at] += ((under[at] + over[at]) / 2 - heights[at]) * share;
  });
  return heights;
}

// The body needs two cells by two. This is the room round a point.
bool hasRoom(const Ground& ground, Cell point) {
  return std::ranges::all_of(kCorners,
                             [&](Cell corner) { return ground.isWalked(point - corner); });
}

void closeCrannies(Ground& ground, const Field& ledges) {
  Grid<std::uint8_t> roomy{ground.cells()};
  forEachIn(ground.heights.all().grown(-1), [&](Cell point) {
    if (!hasRoom(ground, point)) return;
    for (const Cell corner : kCorners) roomy[point - corner] = 1;
  });
  forEachIn(roomy.all(), [&](Cell cell) {
    if (ground.footing[cell] == Footing::Walked && !roomy[cell])
      ground.footing[cell] = ledges[cell] > 0 ? Footing::Ledge : Footing::Wall;
  });
}

void closeScenery(Ground& ground, float scenery) {
  const Window inner = ground.footing.all().grown(-static_cast<int>(scenery));
  if (scenery < 1 || inner.size().x == 0 || inner.size().y == 0) return;
  std::vector<Cell> starts;
  forEachIn(ground.footing.all(), [&](Cell cell) {
    if (inner.holds(cell) || ground.trail[cell] > 0) starts.push_back(cell);
  });
  Grid<std::uint8_t> reached{ground.cells()};
  flood(std::move(starts), reached.all(), [&](Cell cell) {
    return ground.footing[cell] != Footing::Wall && std::exchange(reached[cell], 1) == 0;
  });
  forEachIn(reached.all(), [&](Cell cell) {
    if (!reached[cell] && ground.footing[cell] == Footing::Walked)
      ground.footing[cell] = Footing::Wall;
  });
}

// The points that a walk from here comes to, which `seen` then holds.
std::vector<Cell> walkFrom(const Ground& ground, Cell start, Grid<std::uint8_t>& seen) {
  std::vector<Cell> points;
  flood({start}, seen.all(), [&](Cell point) {
    if (seen[point] || !hasRoom(ground, point)) return false;
    seen[point] = 1;
    points.push_back(point);
    return true;
  });
  return points;
}

// Large and low: a canyon's floor, not the plain above it.
std::vector<Cell> mainArea(const Ground& ground) {
  const float lowest = spanOf(ground.heights, ground.heights.all()).low;
  Grid<std::uint8_t> seen{ground.heights.size()};
  std::vector<Cell> best;
  float bestWorth = 0;
  forEachIn(seen.all(), [&](Cell start) {
    if (seen[start]) return;
    std::vector<Cell> area = walkFrom(ground, start, seen);
    float worth = 0;
    for (const Cell point : area) {
      const float above = 1 + (ground.heights[point] - lowest) / 4;
      if (!ground.isWet(point)) worth += 1 / (above * above);
    }
    if (worth <= bestWorth) return;
    bestWorth = worth;
    best = std::move(area);
  });
  return best;
}

}  // namespace

void fileDown(Ground& ground) {
  ground.heights = filed(std::move(ground.heights));
}

void fileCuttings(Ground& ground, const Field& uncut) {
  Field kept{uncut.size(), 1};
  forEachIn(kept.all(), [&](Cell at) { kept[at] = ground.heights[at] == uncut[at] ? 1 : 0; });
  for (int round = 0; round < kFileReach; ++round) kept = leastAround(kept);
  for (const Fall& fall : ground.falls) {
    forEachIn(windowRound(Vec2{fall.lip}, fall.width * 0.75F + 2).within(kept.all()),
              [&](Cell at) { kept[at] = 1; });
  }
  const Field gentle = filed(ground.heights);
  forEachIn(kept.all(), [&](Cell at) {
    if (kept[at] == 0) ground.heights[at] = gentle[at];
  });
}

void findFooting(Ground& ground, const Source& source) {
  const Field& ledges = source.layer(Layer::Ledge);
  forEachIn(ground.footing.all(), [&](Cell cell) {
    if (source.layer(Layer::Hole)[cell] > 0) {
      ground.footing[cell] = Footing::Hole;
    } else if (spanOfCell(ground.heights, cell).length() > kSteepestCell) {
      ground.footing[cell] = ledges[cell] > 0 ? Footing::Ledge : Footing::Wall;
    }
  });
  for (const Masonry& wall : ground.walls) {
    for (const CourseStep& step : wall.course) {
      const float reach = step.width / 2 + 0.4F;
      forEachIn(windowRound(step.at, reach).within(ground.footing.all()), [&](Cell cell) {
        if (glm::distance(Vec2{cell} + 0.5F, step.at) < reach) ground.footing[cell] = Footing::Wall;
      });
    }
  }
  closeCrannies(ground, ledges);
  closeScenery(ground, source.scenery);
}

bool hasRoomAt(const Ground& ground, Vec2 place) {
  constexpr float kReach = 0.8F;
  bool clear = true;
  forEachIn({cellAt(place - kReach), cellAt(place + kReach) + 1}, [&](Cell cell) {
    clear = clear && ground.footing.holds(cell) && ground.footing[cell] != Footing::Wall;
  });
  return clear;
}

bool isWalkBetween(const Ground& ground, Vec2 from, Vec2 to) {
  const auto pointAt = [&](Vec2 place) {
    return glm::clamp(cellAt(place + 0.5F), Cell{1}, ground.cells() - 1);
  };
  Grid<std::uint8_t> seen{ground.heights.size()};
  walkFrom(ground, pointAt(from), seen);
  return seen[pointAt(to)] != 0;
}

std::optional<Vec2> standingPlaceNear(const Ground& ground, Vec2 place, bool inMainArea) {
  // A spawn that is chosen for the mapper does not face a wall.
  const int room = inMainArea ? 5 : 2;
  std::vector<Cell> points;
  if (inMainArea) {
    points = mainArea(ground);
  } else {
    forEachIn(ground.heights.all(), [&](Cell point) { points.push_back(point); });
  }
  std::optional<Vec2> best;
  for (int margin = room; margin > 0 && !best; --margin) {
    for (const Cell point : points) {
      if (best && glm::distance(Vec2{point}, place) >= glm::distance(*best, place)) continue;
      bool clear = true;
      forEachIn({point - margin, point + margin}, [&](Cell cell) {
        clear = clear && ground.isWalked(cell) && (margin == 1 || !ground.isWet(cell));
      });
      if (clear) best = Vec2{point};
    }
  }
  return best;
}

}  // namespace oz::terrain
