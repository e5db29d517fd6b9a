#pragma once

#include <fmt/core.h>

#include "support/properties.hpp"

namespace oz::test {

// Coarse values, so that things touch, overlap and line up often.
inline std::string anyLine() {
  const int x = anyOf(-8, 8);
  const int y = anyOf(-8, 8);
  const int w = anyOf(1, 7);
  const int d = anyOf(1, 7);
  const double h = oneOf({0.5, 1.0, 1.0, 2.0, 3.0, 6.0});
  const double z = oneOf({0.0, 0.0, 0.0, 1.0, 3.0, 4.0, 4.5}) + h / 2;
  switch (anyOf(0, 15)) {
    case 0:
      return fmt::format("sub box {} {} {} {} {} {} 0", x, y, z, w, h, d);
    case 1:
      return fmt::format("zone gravity {} {} 0 {} {} 5 name=z{} gravity={}", x, y, x + w, y + d, w,
                         oneOf({9, 18, 40}));
    case 2:
      return fmt::format("{} {} {} {}", oneOf({"pickup Key", "npc Walker", "playerstart"}), x, y,
                         z);
    case 3:
      return fmt::format("trigger T {} {} {} 9 9 9", x, y, z);
    case 4:
      return oneOf(
          {"# worldcheck: allow step-rise,headroom-trap", "bxo 1", "intersect box 0 0 0 14 30 14"});
    case 5:
      return fmt::format("add cyl {} {} {} 2 2 {} 8", x, y, z + h / 2, h);
    default:
      return fmt::format(
          "add box {} {} {} {} {} {} {} {}", x, y, z, w, h, d, oneOf({0, 0, 0, 90, 30}),
          oneOf({"", "", "texPath=a.png", "texScaleU=12 texScaleV=12", "flags=268435456"}));
  }
}

}  // namespace oz::test
