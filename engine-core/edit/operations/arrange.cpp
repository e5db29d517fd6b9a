#include "edit/operations/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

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

Ids placedItems(const Change& draft, const World& world) {
  Ids ids = draft.selection;
  std::erase_if(ids, [&](ItemId id) { return !world.find(id)->bounds; });
  return ids;
}

std::string withFacesSwapped(const std::string& line, int axis) {
  const Statement statement = *readStatement(line);
  std::string text = line;
  for (const Token& token : statement.tokens) {
    if (!token.face || faceNormal(*token.face)[axis] == 0) continue;
    // Every spelling of a face's name has two letters, so no token moves.
    text.replace(token.begin + std::string_view{"face"}.size(), 2,
                 faceName(faceToward(-faceNormal(*token.face))));
  }
  return text;
}

std::string mirrored(const Item& item, int axis, double middle) {
  if (!item.bounds) return item.text();
  const double centre = (extentsOf(item) ? exactBounds(item).centre() : anchorOf(item))[axis];
  std::string line = movedBy(item, along(axis, 2 * (middle - centre)));
  const Statement& statement = item.statement();
  const auto reflect = [&](std::string_view firstName, double about) {
    const std::optional<std::size_t> first = statement.spec->findNumber(firstName);
    if (first)
      line = withNumber(line, *first + axis,
                        2 * about - decimal(statement.effectiveNumber(*first + axis)));
  };
  reflect("aimX", middle);
  reflect("nx", 0);
  reflect("dirX", 0);
  if (const std::optional<double> turn = turnOf(item);
      turn && item.kind() != Kind::ParticleEmitter) {
    // A brush is its own mirror image; a player or a model has a front, along y.
    const double halfTurn = axis == 1 && !item.as<Brush>() ? 180 : 0;
    const Item moved = itemFromText(line);
    line = turnedAbout(moved, DVec2{anchorOf(moved)}, halfTurn - 2 * *turn);
  }
  return withFacesSwapped(line, axis);
}

Result<void> addArray(Change& draft, const World& world, int count, const CopyChange& change) {
  if (count < 2 || count > kMostCopies)
    return Error{fmt::format("An array takes 2 to {} items", kMostCopies)};
  const Ids originals = draft.selection;
  Result<void> added = addCopies(draft, world, count - 1, change);
  draft.selection.insert(draft.selection.begin(), originals.begin(), originals.end());
  return added;
}

}  // namespace

Result<void> align(Change& draft, const World& world, int axis, Edge edge) {
  const Ids ids = placedItems(draft, world);
  if (ids.size() < 2) return Error{"Select two or more items to align"};
  const double goal = edgeOf(*boundsOf(world, ids), axis, edge);
  return changeEach(draft, world, [&](const Item& item) {
    if (!item.bounds) return item.text();
    return movedBy(item, along(axis, goal - edgeOf(exactBounds(item), axis, edge)));
  });
}

Result<void> distribute(Change& draft, const World& world, int axis) {
  Ids ids = placedItems(draft, world);
  if (ids.size() < 3) return Error{"Select three or more items to distribute"};
  const auto extents = [&](ItemId id) { return exactBounds(*world.find(id)); };
  std::stable_sort(ids.begin(), ids.end(), [&](ItemId a, ItemId b) {
    return extents(a).centre()[axis] < extents(b).centre()[axis];
  });
  double spare = extents(ids.back()).max[axis] - extents(ids.front()).min[axis];
  for (const ItemId id : ids) spare -= extents(id).size()[axis];

  std::map<ItemId, double> shifts;
  double next = extents(ids.front()).min[axis];
  for (const ItemId id : ids) {
    shifts[id] = roundedTo(next - extents(id).min[axis], kPlacedDecimals);
    next += extents(id).size()[axis] + spare / static_cast<double>(ids.size() - 1);
  }
  return changeEach(draft, world, [&](const Item& item) {
    return movedBy(item, along(axis, shifts[item.id()]));
  });
}

Result<void> mirror(Change& draft, const World& world, int axis) {
  if (axis == 2) return Error{"Ozone cannot turn things upside down: mirror along x or y"};
  const std::optional<Extents> bounds = boundsOf(world, draft.selection);
  if (!bounds) return Error{"Nothing with a place is selected"};
  return changeEach(draft, world,
                    [&](const Item& item) { return mirrored(item, axis, bounds->centre()[axis]); });
}

Result<void> arrayInLine(Change& draft, const World& world, int count, DVec3 step) {
  return addArray(draft, world, count, [&](const Item& item, int copy) {
    return movedBy(item, step * static_cast<double>(copy));
  });
}

Result<void> arrayInRing(Change& draft, const World& world, int count, DVec2 centre,
                         double arcDegrees) {
  constexpr double kFullCircle = 360;
  const int gaps = std::abs(arcDegrees) >= kFullCircle ? count : count - 1;
  return addArray(draft, world, count, [&](const Item& item, int copy) {
    return turnedAbout(item, centre, arcDegrees * copy / gaps);
  });
}

}  // namespace oz::edit
