#include "edit/kits/ground.hpp"

#include <algorithm>
#include <cmath>

#include "edit/operations/carve.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/ozone/flags.hpp"

namespace oz::edit {
namespace {

constexpr double kSameGround = kLengthTolerance;

Extents sharedPart(const Extents& a, const Extents& b) {
  return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

std::vector<const Item*> solidBrushesIn(const World& world, const Extents& region) {
  std::vector<const Item*> items = world.itemsTouching({Vec3{region.min}, Vec3{region.max}});
  std::erase_if(items, [&](const Item* item) {
    const Brush* brush = item->as<Brush>();
    if (!brush || brush->cuts() || brush->surface.has(flag::kNoBspCuts)) return true;
    const DVec3 shared = sharedPart(exactBounds(*item), region).size();
    return std::min({shared.x, shared.y, shared.z}) < kSameGround;
  });
  return items;
}

std::vector<const Item*> uprightBoxesIn(const World& world, const Extents& region) {
  std::vector<const Item*> items = solidBrushesIn(world, region);
  std::erase_if(items, [](const Item* item) {
    return item->kind() != Kind::Box || std::fmod(item->as<Brush>()->yaw, 90.0F) != 0;
  });
  return items;
}

// The two share one whole face.
bool makeOneBox(const Extents& a, const Extents& b) {
  const auto same = [](double x, double y) { return std::abs(x - y) < kSameGround; };
  int alike = 0;
  int meeting = 0;
  for (int axis = 0; axis < 3; ++axis) {
    alike += same(a.min[axis], b.min[axis]) && same(a.max[axis], b.max[axis]) ? 1 : 0;
    meeting += same(a.min[axis], b.max[axis]) || same(a.max[axis], b.min[axis]) ? 1 : 0;
  }
  return alike == 2 && meeting == 1;
}

}  // namespace

std::vector<Extents> groundIn(const World& world, const Extents& region) {
  std::vector<Extents> boxes;
  for (const Item* item : solidBrushesIn(world, region)) boxes.push_back(exactBounds(*item));
  return boxes;
}

bool showsFloorAt(const World& world, DVec3 point) {
  constexpr double kProbe = 0.05;
  const Extents under{point - kProbe, point + DVec3{kProbe, kProbe, 0}};
  return std::ranges::any_of(solidBrushesIn(world, under), [&](const Item* item) {
    const Brush& brush = *item->as<Brush>();
    return brush.shape != Kind::Cyl ||
           glm::distance(DVec2{point}, DVec2{brush.position}) < brush.radiusTop;
  });
}

bool canCutGround(const World& world, const Extents& region) {
  return !uprightBoxesIn(world, region).empty();
}

Result<std::vector<Extents>> cutGround(Change& draft, const World& world, const Extents& hole) {
  std::vector<Extents> cuts;
  draft.selection.clear();
  for (const Item* item : uprightBoxesIn(world, hole)) {
    draft.selection.push_back(item->id());
    cuts.push_back(sharedPart(exactBounds(*item), hole));
  }
  if (cuts.empty()) return cuts;
  if (const Result<void> done = cutOut(draft, world, hole); !done) return done.error();
  return cuts;
}

bool mendGround(Change& draft, const World& world, const Extents& cut) {
  if (!uprightBoxesIn(world, cut).empty()) return false;
  constexpr double kReach = 0.1;
  std::vector<const Item*> around = uprightBoxesIn(world, {cut.min - kReach, cut.max + kReach});
  std::vector<const Item*> pieces;
  Extents whole = cut;
  // A cut writes its pieces on neighbouring lines, the outermost first.
  const auto belongs = [&](const Item* item) {
    const bool follows = pieces.empty() || (textureOf(*item) == textureOf(*pieces.back()) &&
                                            world.lineNumber(item->id()) + 1 ==
                                                world.lineNumber(pieces.back()->id()));
    return follows && item->as<Brush>()->yaw == 0 && makeOneBox(whole, exactBounds(*item));
  };
  for (auto piece = around.rbegin(); piece != around.rend(); ++piece) {
    if (!belongs(*piece)) continue;
    const Extents own = exactBounds(**piece);
    whole = {glm::min(whole.min, own.min), glm::max(whole.max, own.max)};
    pieces.push_back(*piece);
  }
  if (pieces.empty()) return false;
  draft.document.replace(pieces.back()->id(),
                         resizedKeepingRepeats(*pieces.back(), whole, world.profile()));
  pieces.pop_back();
  Ids gone;
  for (const Item* piece : pieces) gone.push_back(piece->id());
  draft.document.remove(gone);
  return true;
}

}  // namespace oz::edit
