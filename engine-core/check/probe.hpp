#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "collision/solids.hpp"
#include "nav/rect.hpp"

namespace oz::check {

// A rule's only view of an item's surroundings. It notes the region that was looked at, so the
// item need be checked again only when something there changes. It also meters the work, so that
// a heap of boxes in one place cannot cost the square of its size.
class Probe {
 public:
  // `sharedWork` is what the whole pass has left. Past it, each item still gets a little.
  Probe(const Solids& solids, std::int64_t& sharedWork)
      : solids_{solids}, sharedWork_{sharedWork} {}

  const World& world() const { return solids_.world(); }
  const std::optional<Terrain>& terrain() const { return solids_.terrain(); }
  // The world has a heightmap whose image is not at hand, so there may be ground anywhere.
  bool isGroundUnknown() const;
  std::span<const Aabb> piecesOf(const Item& item);

  // Those that keep(Solid) takes, highest top first, in an order that the index has no part in.
  template <typename Keep>
  std::vector<Solid> solids(const Aabb& region, const Keep& keep) {
    look(region);
    std::vector<Solid> found;
    solids_.search([&](const Aabb& box) { return touches(box, region) && spend(1); },
                   [&](const Solid& solid) {
                     if (keep(solid)) found.push_back(solid);
                   });
    if (!spend(kSortWork * found.size())) return {};
    sortByTop(found);
    return found;
  }

  std::vector<Solid> solids(const Aabb& region) {
    return solids(region, [](const Solid&) { return true; });
  }

  // The brushes, or zones, whose bounds touch the region and that keep(Item) takes, by id.
  template <typename Body, typename Keep>
  std::vector<const Item*> items(const Aabb& region, const Keep& keep) {
    look(region);
    std::vector<const Item*> found;
    const World& world = solids_.world();
    world.index().search([&](const Aabb& box) { return touches(box, region) && spend(1); },
                         [&](const KeyedBox& entry) {
                           const Item* item = world.find(static_cast<ItemId>(entry.key));
                           if (item->as<Body>() && keep(*item)) found.push_back(item);
                         });
    std::sort(found.begin(), found.end(),
              [](const Item* a, const Item* b) { return a->id() < b->id(); });
    return found;
  }

  // The highest top or ground under the point, no higher than it.
  std::optional<Support> supportUnder(Vec3 point);

  // False once the work is used up. What was found is then not to be trusted.
  bool spend(std::size_t steps) {
    spent_ += static_cast<std::int64_t>(steps);
    sharedWork_ -= static_cast<std::int64_t>(steps);
    gaveUp_ = gaveUp_ || (sharedWork_ < 0 && spent_ > kOwnWork);
    return !gaveUp_;
  }

  bool gaveUp() const { return gaveUp_; }
  const std::optional<Aabb>& seen() const { return seen_; }

 private:
  static constexpr std::int64_t kOwnWork = 400;
  static constexpr std::size_t kSortWork = 8;

  static void sortByTop(std::vector<Solid>& solids);
  void look(const Aabb& region) { seen_ = merged(seen_.value_or(region), region); }

  const Solids& solids_;
  std::int64_t& sharedWork_;
  std::int64_t spent_ = 0;
  bool gaveUp_ = false;
  std::optional<Aabb> seen_;
};

using nav::common;
using nav::footprint;
using nav::Rect;

// Thinner than the tolerance counts as nothing.
inline bool isEmpty(const Rect& rect) {
  return rect.size().x <= kLengthTolerance || rect.size().y <= kLengthTolerance;
}

inline bool sameLength(float a, float b) {
  return std::abs(a - b) <= kLengthTolerance;
}

struct RectPart {
  Rect rect;
  std::optional<std::size_t> cover;  // the first that holds it
};

// Cuts the area into rectangles, each of which lies in one cover or in none.
std::vector<RectPart> partition(const Rect& area, std::span<const Rect> covers, Probe& probe);

}  // namespace oz::check
