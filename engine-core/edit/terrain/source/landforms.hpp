#pragma once

#include "edit/terrain/source/source.hpp"

// Where a source begins.
namespace oz::terrain {

enum class Shape : std::uint8_t { Flat, Hills, Valley, Canyon, Island };
inline constexpr std::array<std::string_view, 5> kShapeNames{"flat", "hills", "valley", "canyon",
                                                             "island"};

struct Landform {
  Shape shape = Shape::Flat;
  std::uint32_t seed = 1;
  std::optional<float> height;  // from the lowest point to the highest
  bool closed = true;
};

float usualHeight(Shape shape, Cell cells);
Source landformSource(Cell cells, const Landform& landform);
// Stretches the greys, which run from 0 to 1, over the whole ground.
Source imageSource(Cell cells, const Field& greys, float height);
// `old` keeps all that it has, with its corner at `place` in `wider`, whose ground bends to meet
// it.
Source extendedSource(const Source& old, Cell place, Source wider);

}  // namespace oz::terrain
