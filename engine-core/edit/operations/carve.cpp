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
std::optional<Pieces> piecesRound(Extents rest, const Extents& hole) {
  if (!sharedPart(rest, hole)) return std::nullopt;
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
    if (!isUprightBox(item)) {
      return lineError(world, id,
                       fmt::format("a box turned by {} degrees cannot be cut along the axes",
                                   formatNumber(*turnOf(item))));
    }
    (pieces->empty() ? gone : kept).push_back(id);
    for (const Extents& piece : *pieces) {
      std::string line = pieceOf(item, piece, world.profile());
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

std::vector<Extents> piecesAround(const Extents& box, std::span<const Extents> holes) {
  Pieces pieces{box};
  for (const Extents& hole : holes) {
    Pieces left;
    for (const Extents& piece : pieces) {
      const Pieces parts = piecesRound(piece, hole).value_or(Pieces{piece});
      left.insert(left.end(), parts.begin(), parts.end());
    }
    pieces = std::move(left);
  }
  return pieces;
}

std::string pieceOf(const Item& box, const Extents& bounds, const Profile& profile) {
  const Motion unturn = turnAbout(DVec2{anchorOf(box)}, -*turnOf(box));
  return resizedKeepingRepeats(box, unturn.box(bounds), profile);
}

bool isUprightBox(const Item& item) {
  return item.kind() == Kind::Box && item.bounds && Motion{.turn = *turnOf(item)}.keepsAxes();
}

Result<void> splitAt(Change& draft, const World& world, int axis, double at) {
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
      draft, world, [&](const Extents& box) { return piecesRound(box, hole); },
      "The hole lies in no selected box");
}

Result<void> hollow(Change& draft, const World& world, double thickness) {
  if (thickness < kLeastSize)
    return Error{fmt::format("Walls must be at least {} thick", kLeastSize)};
  const auto shell = [&](const Extents& box) {
    return piecesRound(box, {box.min + thickness, box.max - thickness});
  };
  return cutEach(
      draft, world, shell,
      fmt::format("No selected box has room inside walls {} thick", formatNumber(thickness)));
}

}  // namespace oz::edit
