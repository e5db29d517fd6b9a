#include "check/probe.hpp"

#include <numeric>
#include <tuple>

#include "base/limits.hpp"

namespace oz::check {
namespace {

// With more covers than this, halving the area is cheaper than peeling them off one by one.
constexpr std::size_t kFewCovers = 16;
// A part is kept in memory, so it is charged more than a comparison.
constexpr std::size_t kPartWork = 24;

struct PendingRect {
  Rect rect;
  std::vector<std::uint32_t> covers;
};

// An edge of a cover that crosses the rectangle's longer axis, near the middle of them all.
std::optional<std::pair<Rect, Rect>> halves(const PendingRect& pending,
                                            std::span<const Rect> covers) {
  const Rect& rect = pending.rect;
  const int axis = rect.size().x >= rect.size().y ? 0 : 1;
  std::vector<float> edges;
  for (const std::uint32_t cover : pending.covers) {
    for (const float edge : {covers[cover].min[axis], covers[cover].max[axis]}) {
      if (edge > rect.min[axis] + kLengthTolerance && edge < rect.max[axis] - kLengthTolerance) {
        edges.push_back(edge);
      }
    }
  }
  if (edges.empty()) return std::nullopt;
  const auto middle = edges.begin() + std::ssize(edges) / 2;
  std::nth_element(edges.begin(), middle, edges.end());
  std::pair both{rect, rect};
  both.first.max[axis] = *middle;
  both.second.min[axis] = *middle;
  return both;
}

}  // namespace

bool Probe::isGroundUnknown() const {
  const World& world = solids_.world();
  return !terrain() && !world.ids(Kind::Heightmap).empty() && !world.assets().place().root;
}

std::span<const Aabb> Probe::piecesOf(const Item& item) {
  if (const auto shape = collisionShape(item)) look(shape->box);
  return solids_.piecesOf(item.id());
}

std::optional<Support> Probe::supportUnder(Vec3 point) {
  const Aabb column{{point.x, point.y, -2 * limits::kCoordinate}, point};
  std::optional<Support> best;
  const auto offer = [&](float height, ItemId item) {
    if (height <= point.z && (!best || height > best->height)) best = Support{height, item};
  };
  for (const Solid& solid : solids(column)) offer(solid.top(), solid.item);
  if (const auto& ground = terrain()) {
    offer(ground->heightAt(Vec2{point}), ground->item);
    if (ground->hasLid && touches(ground->box, column)) offer(ground->box.max.z, ground->item);
  }
  return best;
}

void Probe::sortByTop(std::vector<Solid>& solids) {
  const auto key = [](const Solid& solid) {
    const Aabb& box = solid.box;
    return std::tuple{-box.max.z, box.min.x, box.min.y, box.min.z,
                      box.max.x,  box.max.y, solid.item};
  };
  std::sort(solids.begin(), solids.end(),
            [&](const Solid& a, const Solid& b) { return key(a) < key(b); });
}

std::vector<RectPart> partition(const Rect& area, std::span<const Rect> covers, Probe& probe) {
  std::vector<RectPart> parts;
  std::vector<PendingRect> pending;
  const auto defer = [&](const Rect& rect, std::span<const std::uint32_t> candidates) {
    if (isEmpty(rect) || !probe.spend(candidates.size())) return;
    PendingRect next{rect};
    for (const std::uint32_t cover : candidates) {
      if (!isEmpty(common(rect, covers[cover]))) next.covers.push_back(cover);
    }
    pending.push_back(std::move(next));
  };
  std::vector<std::uint32_t> all(covers.size());
  std::iota(all.begin(), all.end(), 0);
  defer(area, all);

  while (!pending.empty() && probe.spend(kPartWork)) {
    const PendingRect next = std::move(pending.back());
    pending.pop_back();
    const Rect& rect = next.rect;
    if (next.covers.empty()) {
      parts.push_back({rect, std::nullopt});
      continue;
    }
    const Rect held = common(rect, covers[next.covers.front()]);
    if (next.covers.size() > kFewCovers && held.area() < rect.area() / 2) {
      if (const auto both = halves(next, covers)) {
        defer(both->first, next.covers);
        defer(both->second, next.covers);
        continue;
      }
    }
    parts.push_back({held, next.covers.front()});
    const auto rest = std::span{next.covers}.subspan(1);
    defer({rect.min, {held.min.x, rect.max.y}}, rest);
    defer({{held.max.x, rect.min.y}, rect.max}, rest);
    defer({{held.min.x, rect.min.y}, {held.max.x, held.min.y}}, rest);
    defer({{held.min.x, held.max.y}, {held.max.x, rect.max.y}}, rest);
  }
  return parts;
}

}  // namespace oz::check
