#include "support/plain_scan.hpp"

#include <algorithm>
#include <optional>

namespace oz::test {
namespace {

std::optional<float> lowestTrappedFloor(std::span<const Aabb> boxes, float x, float y) {
  std::vector<std::pair<float, float>> column;
  for (const Aabb& box : boxes) {
    if (x >= box.min.x && x <= box.max.x && y >= box.min.y && y <= box.max.y) {
      column.emplace_back(box.min.z, box.max.z);
    }
  }
  if (column.empty()) return std::nullopt;
  std::sort(column.begin(), column.end());
  float floor = column.front().second;
  for (const auto& [underside, top] : std::span{column}.subspan(1)) {
    if (underside - floor >= 2.79F && underside - floor < 5.04F) return floor;
    floor = std::max(floor, top);
  }
  return std::nullopt;
}

std::vector<float> samplesAlong(float low, float high, float spacing) {
  std::vector<float> samples;
  float at = low + spacing / 2;
  while (at < high) {
    samples.push_back(at);
    at += spacing;
  }
  return samples;
}

}  // namespace

std::vector<Vec3> plainHeadroomScan(std::span<const Aabb> boxes) {
  std::vector<Vec3> traps;
  for (const Aabb& box : boxes) {
    if (box.size().x < 2 || box.size().y < 2) continue;
    const float spacing = std::clamp(std::max(box.size().x, box.size().y) / 64, 2.0F, 8.0F);
    const std::vector<float> ys = samplesAlong(box.min.y, box.max.y, spacing);
    for (const float x : samplesAlong(box.min.x, box.max.x, spacing)) {
      for (const float y : ys) {
        const auto floor = lowestTrappedFloor(boxes, x, y);
        const auto isBeside = [&](Vec3 trap) {
          return std::abs(trap.x - x) < 4 && std::abs(trap.y - y) < 4;
        };
        if (floor && std::none_of(traps.begin(), traps.end(), isBeside))
          traps.emplace_back(x, y, *floor);
      }
    }
  }
  return traps;
}

}  // namespace oz::test
