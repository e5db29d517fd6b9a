#include "edit/kits/recipes/outline.hpp"

#include <algorithm>

#include "format/numbers.hpp"

namespace oz::edit {
namespace {

using OutlineCell = glm::ivec2;

// The plane, cut at every box's sides, with a ring of empty cells round it.
class OutlineGrid {
 public:
  explicit OutlineGrid(std::span<const Extents> boxes) {
    for (int axis = 0; axis < 2; ++axis) {
      std::vector<double>& cuts = cuts_[axis];
      cuts = {-2 * kEndless, 2 * kEndless};
      for (const Extents& box : boxes)
        cuts.insert(cuts.end(), {roundedTo(box.min[axis], 2), roundedTo(box.max[axis], 2)});
      std::sort(cuts.begin(), cuts.end());
      cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
  }

  int size(int axis) const { return static_cast<int>(cuts_[axis].size()) - 1; }
  double cut(int axis, int index) const { return cuts_[axis][index]; }
  bool isInside(OutlineCell cell) const { return states_[place(cell)] != State::Outside; }

  void fill(std::span<const Extents> boxes) {
    states_.assign(static_cast<std::size_t>(size(0)) * size(1), State::Empty);
    for (const Extents& box : boxes) {
      const OutlineCell low = cellAt(box.min);
      const OutlineCell high = cellAt(box.max);
      for (int y = low.y; y < high.y; ++y)
        std::fill_n(&states_[place({low.x, y})], high.x - low.x, State::Floor);
    }
    for (std::vector<OutlineCell> open{{0, 0}}; !open.empty();) {
      const OutlineCell cell = open.back();
      open.pop_back();
      if (cell.x < 0 || cell.y < 0 || cell.x >= size(0) || cell.y >= size(1) ||
          states_[place(cell)] != State::Empty)
        continue;
      states_[place(cell)] = State::Outside;
      open.insert(open.end(), {cell + OutlineCell{1, 0}, cell - OutlineCell{1, 0},
                               cell + OutlineCell{0, 1}, cell - OutlineCell{0, 1}});
    }
  }

 private:
  enum class State : std::uint8_t { Empty, Floor, Outside };

  std::size_t place(OutlineCell cell) const {
    return static_cast<std::size_t>(cell.y) * size(0) + cell.x;
  }
  OutlineCell cellAt(DVec3 point) const {
    const auto index = [&](int axis) {
      const std::vector<double>& cuts = cuts_[axis];
      return std::lower_bound(cuts.begin(), cuts.end(), roundedTo(point[axis], 2)) - cuts.begin();
    };
    return {index(0), index(1)};
  }

  std::array<std::vector<double>, 2> cuts_;
  std::vector<State> states_;
};

// The edges in one row of cells whose inside lies in this direction along the axis.
void addEdgesOfRow(std::vector<OutlineEdge>& edges, const OutlineGrid& grid, int axis, int inward,
                   int row) {
  const int other = 1 - axis;
  const auto inside = [&](int at, int index) {
    return grid.isInside(axis == 0 ? OutlineCell{at, index} : OutlineCell{index, at});
  };
  const auto isEdge = [&](int index) { return inside(row, index) && !inside(row - inward, index); };
  for (int index = 1; index < grid.size(other); ++index) {
    if (!isEdge(index)) continue;
    const int first = index;
    while (isEdge(index)) ++index;
    OutlineEdge edge{{DVec2{0}, DVec2{0}},
                     {grid.cut(other, first), grid.cut(other, index)},
                     // One of the two sides fills a corner.
                     axis == 0 && !inside(row, first - 1),
                     axis == 0 && !inside(row, index)};
    edge.frame.origin[axis] = grid.cut(axis, inward > 0 ? row : row + 1);
    edge.frame.along[axis] = inward;
    if ((edge.frame.at(0, 1) - edge.frame.origin)[other] < 0) {
      edge.along = {-edge.along.high, -edge.along.low};
      std::swap(edge.turnsOutAtLow, edge.turnsOutAtHigh);
    }
    edges.push_back(edge);
  }
}

}  // namespace

Result<std::vector<OutlineEdge>> outlineOf(std::span<const Extents> boxes) {
  constexpr int kMostCuts = 1500;
  OutlineGrid grid{boxes};
  if (std::max(grid.size(0), grid.size(1)) > kMostCuts)
    return Error{"There are too many brushes here to trace. Choose outline=rectangle"};
  grid.fill(boxes);
  std::vector<OutlineEdge> edges;
  for (int axis = 0; axis < 2; ++axis) {
    for (const int inward : {1, -1}) {
      for (int row = 1; row + 1 < grid.size(axis); ++row)
        addEdgesOfRow(edges, grid, axis, inward, row);
    }
  }
  return edges;
}

}  // namespace oz::edit
