#include "edit/operations/carve.hpp"

#include <fmt/core.h>

#include <cmath>

#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

using Pieces = std::vector<Extents>;
// None leaves the box whole.
using Cutter = std::function<std::optional<Pieces>(const Extents&)>;

constexpr double kSliver = kLengthTolerance;

// Side walls come first and keep their full height; the lintel and sill fit between them.
std::optional<Pieces> piecesAround(Extents rest, const Extents& hole) {
  const DVec3 shared = glm::min(rest.max, hole.max) - glm::max(rest.min, hole.min);
  if (std::min({shared.x, shared.y, shared.z}) < kSliver) return std::nullopt;
  Pieces pieces;
  for (int axis = 0; axis < 3; ++axis) {
    if (hole.min[axis] - rest.min[axis] >= kSliver) {
      pieces.push_back(rest);
      pieces.back().max[axis] = rest.min[axis] = hole.min[axis];
    }
    if (rest.max[axis] - hole.max[axis] >= kSliver) {
      pieces.push_back(rest);
      pieces.back().min[axis] = rest.max[axis] = hole.max[axis];
    }
  }
  return pieces;
}

// A piece of the world, as extents of the box before its quarter turn.
Extents unturned(const Extents& piece, const Item& box) {
  const DVec3 centre = anchorOf(box);
  const DVec3 a = centre + turned(piece.min - centre, -*turnOf(box));
  const DVec3 b = centre + turned(piece.max - centre, -*turnOf(box));
  return {glm::min(a, b), glm::max(a, b)};
}

Result<void> cutEach(Change& draft, const World& world, const Cutter& cutter,
                     std::string_view whenMissed) {
  std::vector<Document::Insertion> insertions;
  Ids kept;
  Ids gone;
  for (const ItemId id : draft.selection) {
    const Item& item = *world.find(id);
    const std::optional<Pieces> pieces =
        item.kind() == Kind::Box && item.bounds ? cutter(exactBounds(item)) : std::nullopt;
    if (!pieces) continue;
    if (std::fmod(*turnOf(item), 90.0) != 0) {
      return Error{fmt::format("Line {}: a box turned by {} degrees cannot be cut along the axes",
                               world.lineNumber(id), formatNumber(*turnOf(item)))};
    }
    (pieces->empty() ? gone : kept).push_back(id);
    for (const Extents& piece : *pieces) {
      std::string line = resizedKeepingRepeats(item, unturned(piece, item), world.profile());
      if (&piece == pieces->data()) {
        draft.document.replace(id, std::move(line));
      } else {
        insertions.push_back({*world.document().placeOf(id) + 1, std::move(line)});
      }
    }
  }
  if (kept.empty() && gone.empty()) return Error{std::string{whenMissed}};
  draft.selection = draft.document.insert(insertions);
  draft.selection.insert(draft.selection.begin(), kept.begin(), kept.end());
  draft.document.remove(gone);
  return {};
}

}  // namespace

Result<void> split(Change& draft, const World& world, int axis, double at) {
  const auto inTwo = [&](const Extents& box) -> std::optional<Pieces> {
    if (at - box.min[axis] < kSliver || box.max[axis] - at < kSliver) return std::nullopt;
    Pieces halves{box, box};
    halves[0].max[axis] = at;
    halves[1].min[axis] = at;
    return halves;
  };
  return cutEach(draft, world, inTwo, "The cut passes through no selected box");
}

Result<void> cutOut(Change& draft, const World& world, const Extents& hole) {
  return cutEach(
      draft, world, [&](const Extents& box) { return piecesAround(box, hole); },
      "The hole lies in no selected box");
}

Result<void> hollow(Change& draft, const World& world, double thickness) {
  if (thickness < kLeastSize)
    return Error{fmt::format("Walls must be at least {} thick", kLeastSize)};
  const auto shell = [&](const Extents& box) {
    return piecesAround(box, {box.min + thickness, box.max - thickness});
  };
  return cutEach(
      draft, world, shell,
      fmt::format("No selected box has room inside walls {} thick", formatNumber(thickness)));
}

}  // namespace oz::edit
