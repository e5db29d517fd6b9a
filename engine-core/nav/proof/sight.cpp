#include "nav/proof/sight.hpp"

#include <algorithm>
#include <array>

namespace oz::nav {
namespace {

constexpr std::array kAimHeights{0.6F, 1.1F};  // a shot hits within 1.5 of the feet
constexpr float kVantageSpacing = 0.7F;
constexpr int kVantagesToASide = 8;
constexpr std::size_t kMostVantageFloors = 60;
constexpr float kVantageMargin = 0.1F;
constexpr std::size_t kWorkPerRay = 100;

}  // namespace

std::optional<Vec3> clearAim(const Solids& solids, Vec3 eye, Vec3 npcFeet) {
  for (const float height : kAimHeights) {
    const Vec3 aim = npcFeet + Vec3{0, 0, height};
    const float distance = glm::distance(eye, aim);
    if (distance > kShotRange) continue;
    if (distance == 0 || !solids.cast({eye, (aim - eye) / distance}, distance)) return aim;
  }
  return std::nullopt;
}

std::optional<Vec3> vantageOn(const FloorMap& map, std::span<const FloorId> floors, Vec3 npcFeet,
                              Budget& budget) {
  std::vector<std::pair<float, FloorId>> near;
  for (const FloorId id : floors) {
    const Floor& floor = map.floors()[id];
    const float distance = glm::distance(npcFeet, {floor.area.nearest(npcFeet), floor.height});
    if (distance < kShotRange && !floor.isPerch()) near.emplace_back(distance, id);
  }
  budget.spend(floors.size());
  std::sort(near.begin(), near.end());
  // The nearest floors may all be behind one wall, so the later ones are spread over the rest.
  for (std::size_t place = 0; place < near.size(); place += 1 + place / kMostVantageFloors * 4) {
    const Floor& floor = map.floors()[near[place].second];
    const Rect area = floor.area.inset(kVantageMargin);
    const Vec2 nearest = area.nearest(npcFeet);
    std::vector<Vec2> points{nearest,
                             area.centre(),
                             area.min,
                             area.max,
                             {area.min.x, area.max.y},
                             {area.max.x, area.min.y}};
    for (int step = -kVantagesToASide; step <= kVantagesToASide; ++step) {
      const float aside = static_cast<float>(step) * kVantageSpacing;
      for (const Vec2 offset : {Vec2{aside, 0}, Vec2{0, aside}}) {
        if (step != 0 && area.nearest(nearest + offset) == nearest + offset)
          points.push_back(nearest + offset);
      }
    }
    for (const Vec2 point : points) {
      budget.spend(kWorkPerRay);
      const Vec3 feet{point, map.heightAt(floor, point)};
      if (clearAim(map.course().solids(), feet + Vec3{0, 0, map.profile().eyeHeight}, npcFeet))
        return feet;
    }
  }
  return std::nullopt;
}

}  // namespace oz::nav
