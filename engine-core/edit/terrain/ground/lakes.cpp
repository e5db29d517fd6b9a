// Still water.

#include <cmath>
#include <queue>

#include "edit/terrain/ground/features.hpp"

namespace oz::terrain {
namespace {

constexpr float kBrim = 0.1F;

void floodFrom(Ground& ground, std::vector<Cell> starts, float level) {
  Grid<std::uint8_t> seen{ground.heights.size()};
  flood(std::move(starts), seen.all(), [&](Cell point) {
    if (seen[point] || ground.heights[point] >= level) return false;
    seen[point] = 1;
    for (const Cell corner : kCorners) {
      if (ground.water.holds(point - corner))
        ground.water[point - corner] = std::max(ground.water[point - corner], level);
    }
    return true;
  });
}

}  // namespace

Cell hollowBelow(const Field& heights, Vec2 place) {
  Cell lowest = glm::clamp(cellAt(place + 0.5F), Cell{0}, heights.size() - 1);
  for (Cell from{-1}; from != lowest;) {
    from = lowest;
    for (const Cell step : kAllSteps) {
      if (heights.holds(from + step) && heights[from + step] < heights[lowest])
        lowest = from + step;
    }
  }
  return lowest;
}

float heldLevel(const Field& heights, const Lake& lake) {
  using Shore = std::tuple<float, int, int>;
  std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
  Grid<std::uint8_t> seen{heights.size()};
  const Cell start = hollowBelow(heights, lake.at);
  shore.emplace(heights[start], start.x, start.y);
  float risen = heights[start];
  while (risen < lake.level + kBrim) {
    const auto [height, x, y] = shore.top();
    shore.pop();
    risen = std::max(risen, height);
    for (const Cell step : kSideSteps) {
      const Cell next = Cell{x, y} + step;
      if (!heights.holds(next)) return std::min(lake.level, risen - kBrim);
      if (std::exchange(seen[next], 1) == 0) shore.emplace(heights[next], next.x, next.y);
    }
  }
  return lake.level;
}

void fillLake(Ground& ground, const Lake& lake) {
  floodFrom(ground, {hollowBelow(ground.heights, lake.at)}, heldLevel(ground.heights, lake));
}

bool covers(const Field& heights, const Lake& lake, Cell point) {
  Ground ground{.heights = heights, .water = Field{heights.size() - 1, kDry}};
  fillLake(ground, lake);
  return ground.isWet(point) || hollowBelow(heights, lake.at) == point;
}

void fillSea(Ground& ground, float level) {
  std::vector<Cell> edge;
  forEachIn(ground.heights.all(), [&](Cell point) {
    if (!ground.heights.all().grown(-1).holds(point)) edge.push_back(point);
  });
  floodFrom(ground, std::move(edge), level);
}

}  // namespace oz::terrain
