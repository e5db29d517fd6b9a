#include "nav/rect.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

namespace oz::nav {
namespace {

constexpr float kThinnestRect = 0.004F;
constexpr std::size_t kWorkPerPart = 100;

// The hole's edge that is nearest to the middle, so that the parts stay squat and few.
std::optional<float> splitPlace(const Rect& whole, std::span<const Rect> holes, int axis) {
  std::optional<float> best;
  const float middle = whole.centre()[axis];
  for (const Rect& hole : holes) {
    for (const float edge : {hole.min[axis], hole.max[axis]}) {
      if (edge <= whole.min[axis] || edge >= whole.max[axis]) continue;
      if (!best || std::abs(edge - middle) < std::abs(*best - middle)) best = edge;
    }
  }
  return best;
}

void carveInto(const Rect& whole, std::span<Rect> all, std::vector<Rect>& parts, Budget& budget) {
  budget.spend(all.size());
  const auto inside = std::partition(all.begin(), all.end(),
                                     [&](const Rect& hole) { return hole.overlaps(whole); });
  const std::span<Rect> holes{all.begin(), inside};
  const auto covers = [&](const Rect& hole) { return hole.holds(whole); };
  if (budget.isSpent() || std::any_of(holes.begin(), holes.end(), covers)) return;
  const int longer = whole.size().x >= whole.size().y ? 0 : 1;
  for (const int axis : {longer, 1 - longer}) {
    const std::optional<float> place = splitPlace(whole, holes, axis);
    if (!place) continue;
    Rect low = whole;
    Rect high = whole;
    low.max[axis] = *place;
    high.min[axis] = *place;
    carveInto(low, holes, parts, budget);
    carveInto(high, holes, parts, budget);
    return;
  }
  budget.spend(kWorkPerPart);
  parts.push_back(whole);
}

void joinAlong(int axis, std::vector<Rect>& parts) {
  const int across = 1 - axis;
  std::sort(parts.begin(), parts.end(), [&](const Rect& a, const Rect& b) {
    return std::tie(a.min[across], a.max[across], a.min[axis]) <
           std::tie(b.min[across], b.max[across], b.min[axis]);
  });
  std::size_t last = 0;
  for (std::size_t next = 1; next < parts.size(); ++next) {
    Rect& run = parts[last];
    const Rect part = parts[next];
    if (part.min[across] == run.min[across] && part.max[across] == run.max[across] &&
        part.min[axis] == run.max[axis]) {
      run.max[axis] = part.max[axis];
    } else {
      parts[++last] = part;
    }
  }
  parts.resize(std::min(parts.size(), last + 1));
}

}  // namespace

std::vector<Rect> carve(const Rect& whole, std::vector<Rect> holes, Budget& budget) {
  std::vector<Rect> parts;
  carveInto(whole, holes, parts, budget);
  joinAlong(0, parts);
  joinAlong(1, parts);
  std::erase_if(parts, [](const Rect& part) {
    return std::min(part.size().x, part.size().y) < kThinnestRect;
  });
  return parts;
}

}  // namespace oz::nav
