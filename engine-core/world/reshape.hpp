#pragma once

#include <functional>
#include <optional>
#include <string>

#include "world/item.hpp"

// An item's line after a change of place or size. Only the tokens whose value changes are
// rewritten, and the sums are done on the decimals as written, so no binary dust appears.
namespace oz {

// Sums of written decimals are exact to far more than this; what lies beyond is binary dust.
inline constexpr int kExactDecimals = 8;
// A turn gives endless decimals, and this many are finer than the game's floats far from 0.
inline constexpr int kTurnedDecimals = 4;

// The decimals that a mapper wrote for these floats.
DVec3 decimals(Vec3 value);
DVec3 rounded(DVec3 value, int places);

// An item's box as if it were not turned.
struct Extents {
  DVec3 min{0};
  DVec3 max{0};

  DVec3 centre() const { return (min + max) / 2.0; }
  DVec3 size() const { return max - min; }
  bool operator==(const Extents&) const = default;
};

Extents merged(const Extents& a, const Extents& b);
// None for boxes that only touch.
std::optional<Extents> sharedPart(const Extents& a, const Extents& b);

// For what can be resized: boxes, cylinders, spheres, pyramids and volumes.
std::optional<Extents> extentsOf(const Item& item);
// Item::bounds in clean decimals. The item must have bounds.
Extents exactBounds(const Item& item);
// The line's first point: a box's centre, a cylinder's top, an NPC's feet.
DVec3 anchorOf(const Item& item);
// How it is turned, in the sense of a brush's `rot`. None for what stores no turn.
std::optional<double> turnOf(const Item& item);
std::optional<std::size_t> turnIndexOf(const Item& item);

// An item that has no place, or no extents, keeps its line.
std::string movedBy(const Item& item, DVec3 offset);
// Each point of this world that the line holds.
std::string withPointsChanged(const Item& item, const std::function<DVec3(DVec3)>& change);
// Faces that keep their value stay where they are in the world, on a turned box too.
std::string withExtents(const Item& item, const Extents& extents);

// The item that a line would be. The line must hold a statement.
Item itemFromText(std::string text, const Profile& profile = {});

// `add box` or `add cyl` with these extents, and no keys.
std::string boxLine(const Extents& extents);
std::string cylinderLine(const Extents& extents, int slices = 16);

}  // namespace oz
