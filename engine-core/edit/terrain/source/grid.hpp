#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "base/math.hpp"

// A terrain's lattice has a point at every whole unit. Cell (x, y) lies between points (x, y) and
// (x + 1, y + 1).
namespace oz::terrain {

using Cell = glm::ivec2;

// `end` is just outside.
struct Window {
  Cell begin{0};
  Cell end{0};

  Cell size() const { return glm::max(end - begin, 0); }
  bool holds(Cell at) const {
    return at.x >= begin.x && at.y >= begin.y && at.x < end.x && at.y < end.y;
  }
  Window grown(int margin) const { return {begin - margin, end + margin}; }
  Window within(const Window& other) const {
    return {glm::max(begin, other.begin), glm::min(end, other.end)};
  }
};

inline Cell cellAt(Vec2 place) {
  return Cell{glm::floor(place)};
}

inline Window windowRound(Vec2 middle, float radius) {
  return {cellAt(middle - radius), cellAt(middle + radius) + 2};
}

template <typename Visit>
void forEachIn(const Window& window, const Visit& visit) {
  for (int y = window.begin.y; y < window.end.y; ++y) {
    for (int x = window.begin.x; x < window.end.x; ++x) visit(Cell{x, y});
  }
}

template <typename T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Cell size, T fill = {})
      : size_{size}, values_(static_cast<std::size_t>(size.x) * size.y, fill) {}

  Cell size() const { return size_; }
  Window all() const { return {Cell{0}, size_}; }
  bool holds(Cell at) const { return all().holds(at); }

  T& operator[](Cell at) { return values_[at.y * size_.x + at.x]; }
  const T& operator[](Cell at) const { return values_[at.y * size_.x + at.x]; }
  // Beyond the edge, the edge goes on.
  const T& nearest(Cell at) const {
    return (*this)[{std::clamp(at.x, 0, size_.x - 1), std::clamp(at.y, 0, size_.y - 1)}];
  }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  bool operator==(const Grid&) const = default;

 private:
  Cell size_{0};
  std::vector<T> values_;
};

using Field = Grid<float>;

inline constexpr std::array<Cell, 4> kCorners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
inline constexpr std::array<Cell, 4> kSideSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
inline constexpr std::array<Cell, 8> kAllSteps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

struct Span {
  float low = 0;
  float high = 0;

  float length() const { return high - low; }
};

// The lowest and the highest of a cell's corners.
inline Span spanOfCell(const Field& field, Cell cell) {
  const float* row = &field[cell];
  const float* next = row + field.size().x;
  return {std::min(std::min(row[0], row[1]), std::min(next[0], next[1])),
          std::max(std::max(row[0], row[1]), std::max(next[0], next[1]))};
}

Span spanOf(const Field& field, const Window& window);
float blendedAt(const Field& field, Vec2 place);
Vec2 slopeAt(const Field& field, Cell point);
// Each pass spreads a value by one point.
Field blurred(Field field, int passes);
// The least of the nine values round each point.
Field leastAround(const Field& field);

// Calls enter(cell) for the side neighbours of each cell that it has said yes to, from these on.
template <typename Enter>
void flood(std::vector<Cell> open, const Window& window, const Enter& enter) {
  std::erase_if(open, [&](Cell cell) { return !window.holds(cell) || !enter(cell); });
  while (!open.empty()) {
    const Cell from = open.back();
    open.pop_back();
    for (const Cell step : kSideSteps) {
      if (window.holds(from + step) && enter(from + step)) open.push_back(from + step);
    }
  }
}

}  // namespace oz::terrain
