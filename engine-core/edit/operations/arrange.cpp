#include "edit/operations/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "edit/operations/copies.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

constexpr int kMostCopies = 1000;
constexpr int kPlacedDecimals = 4;

double edgeOf(const Extents& extents, int axis, Edge edge) {
  if (edge == Edge::Centre) return extents.centre()[axis];
  return edge == Edge::Low ? extents.min[axis] : extents.max[axis];
}

DVec3 along(int axis, double distance) {
  DVec3 offset{0};
  offset[axis] = distance;
  return offset;
}

struct Thing {
  Ids items;
  Extents bounds;
};

std::vector<Thing> placedThings(const Change& draft, const World& world) {
  std::vector<Thing> things;
  for (Ids& items : thingsIn(world, draft.selection)) {
    if (const std::optional<Extents> bounds = boundsOf(world, items))
      things.push_back({std::move(items), *bounds});
  }
  return things;
}

// motionOf(n) places copy n, from 1.
Result<void> addArray(Change& draft, const World& world, int count,
                      const std::function<Motion(int)>& motionOf) {
  if (count < 2 || count > kMostCopies)
    return Error{fmt::format("An array takes 2 to {} items", kMostCopies)};
  std::vector<Motion> motions;
  for (int copy = 1; copy < count; ++copy) motions.push_back(motionOf(copy));
  const Ids originals = draft.selection;
  Result<void> added = addCopies(draft, world, motions);
  draft.selection.insert(draft.selection.begin(), originals.begin(), originals.end());
  return added;
}

}  // namespace

Result<void> align(Change& draft, const World& world, int axis, Edge edge) {
  const std::vector<Thing> things = placedThings(draft, world);
  if (things.size() < 2) return Error{"Select two or more items to align"};
  const double goal = edgeOf(*boundsOf(world, draft.selection), axis, edge);
  for (const Thing& thing : things) {
    const Motion motion = shiftBy(along(axis, goal - edgeOf(thing.bounds, axis, edge)));
    if (Result<void> done = carry(draft, world, thing.items, motion); !done) return done;
  }
  return {};
}

Result<void> distribute(Change& draft, const World& world, int axis) {
  std::vector<Thing> things = placedThings(draft, world);
  if (things.size() < 3) return Error{"Select three or more items to distribute"};
  std::stable_sort(things.begin(), things.end(), [&](const Thing& a, const Thing& b) {
    return a.bounds.centre()[axis] < b.bounds.centre()[axis];
  });
  double next = things.front().bounds.min[axis];
  double spare = things.back().bounds.max[axis] - next;
  for (const Thing& thing : things) spare -= thing.bounds.size()[axis];
  for (const Thing& thing : things) {
    const double shift = roundedTo(next - thing.bounds.min[axis], kPlacedDecimals);
    if (Result<void> done = carry(draft, world, thing.items, shiftBy(along(axis, shift))); !done)
      return done;
    next += thing.bounds.size()[axis] + spare / static_cast<double>(things.size() - 1);
  }
  return {};
}

Result<void> mirror(Change& draft, const World& world, int axis) {
  if (axis == 2) return Error{"Ozone cannot turn things upside down: mirror along x or y"};
  const std::optional<Extents> bounds = boundsOf(world, draft.selection);
  if (!bounds) return Error{"Nothing with a place is selected"};
  return carry(draft, world, draft.selection, mirrorAcross(axis, bounds->centre()[axis]));
}

Result<void> arrayInLine(Change& draft, const World& world, int count, DVec3 step) {
  return addArray(draft, world, count,
                  [&](int copy) { return shiftBy(step * static_cast<double>(copy)); });
}

Result<void> arrayInRing(Change& draft, const World& world, int count, DVec2 centre,
                         double arcDegrees) {
  constexpr double kFullCircle = 360;
  const int gaps = std::abs(arcDegrees) >= kFullCircle ? count : count - 1;
  return addArray(draft, world, count,
                  [&](int copy) { return turnAbout(centre, arcDegrees * copy / gaps); });
}

}  // namespace oz::edit
