#pragma once

#include "edit/terrain/source/source.hpp"

// What the brushes do to a source.
namespace oz::terrain {

enum class Stroke : std::uint8_t {
  Raise,
  Lower,
  Smooth,
  Flatten,
  Roughen,
  Terrace,
  Crags,
  Paint,
  Erase
};

inline constexpr Span kRadii{1, 128};
inline constexpr float kUsualTerraceStep = 4;

struct Dab {
  Stroke stroke = Stroke::Raise;
  Vec2 at{0};
  float radius = 6;
  // Units at the centre for Raise, Lower, Roughen and Crags; else a strength from 0 to 1.
  float amount = 1;
  float falloff = 1;           // the share of the radius over which it fades
  float level = 0;             // what Flatten aims at; the height of a terrace
  Layer layer = Layer::Grass;  // of Paint and Erase. Erasing one material erases them all
  std::vector<Vec2> onward;    // it is drawn out through these, and is no stronger for that
};

void applyDab(Source& source, const Dab& dab);
// An even slope between two points, `radius` to each side.
void applyRamp(Source& source, Vec3 from, Vec3 to, float radius, float falloff);

}  // namespace oz::terrain
