#include "edit/terrain/source/grid.hpp"

namespace oz::terrain {
namespace {

// Joins each value with its two neighbours along x, and then along y.
template <typename Join>
Field joinedAround(const Field& field, const Join& join) {
  const Cell size = field.size();
  Field across{size};
  for (int y = 0; y < size.y; ++y) {
    const float* from = &field[{0, y}];
    float* to = &across[{0, y}];
    const int last = size.x - 1;
    to[0] = join(from[0], from[0], from[std::min(1, last)]);
    for (int x = 1; x < last; ++x) to[x] = join(from[x - 1], from[x], from[x + 1]);
    to[last] = join(from[std::max(last - 1, 0)], from[last], from[last]);
  }
  Field joined{size};
  for (int y = 0; y < size.y; ++y) {
    const float* before = &across.nearest({0, y - 1});
    const float* own = &across[{0, y}];
    const float* after = &across.nearest({0, y + 1});
    float* to = &joined[{0, y}];
    for (int x = 0; x < size.x; ++x) to[x] = join(before[x], own[x], after[x]);
  }
  return joined;
}

}  // namespace

Span spanOf(const Field& field, const Window& window) {
  const float first = field.nearest(window.begin);
  Span span{first, first};
  forEachIn(window.within(field.all()), [&](Cell at) {
    span = {std::min(span.low, field[at]), std::max(span.high, field[at])};
  });
  return span;
}

float blendedAt(const Field& field, Vec2 place) {
  const Cell cell = cellAt(place);
  const Vec2 part = place - Vec2{cell};
  const auto along = [&](int y) {
    const float first = field.nearest({cell.x, y});
    return first + (field.nearest({cell.x + 1, y}) - first) * part.x;
  };
  const float first = along(cell.y);
  return first + (along(cell.y + 1) - first) * part.y;
}

Vec2 slopeAt(const Field& field, Cell point) {
  return Vec2{field.nearest({point.x + 1, point.y}) - field.nearest({point.x - 1, point.y}),
              field.nearest({point.x, point.y + 1}) - field.nearest({point.x, point.y - 1})} /
         2.0F;
}

Field blurred(Field field, int passes) {
  for (int pass = 0; pass < passes; ++pass)
    field = joinedAround(field, [](float a, float b, float c) { return (a + c + 2 * b) / 4; });
  return field;
}

Field leastAround(const Field& field) {
  return joinedAround(field, [](float a, float b, float c) { return std::min(std::min(a, b), c); });
}

}  // namespace oz::terrain
