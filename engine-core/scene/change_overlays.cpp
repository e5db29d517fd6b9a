#include "scene/change_overlays.hpp"

#include <array>

namespace oz::render {
namespace {

void addPlaces(Overlay& overlay, std::span<const Aabb> places, Colour colour, float fill,
               float width) {
  // Clear of the faces that it marks.
  constexpr Vec3 kMargin{0.04F};
  for (const Aabb& place : places)
    overlay.boxes.push_back(
        {grown(place, kMargin), faded(colour, fill), colour, width, Depth::SeeThrough});
}

Vec3 topOf(const Aabb& box) {
  return {box.centre().x, box.centre().y, box.max.z};
}

}  // namespace

Colour colourOf(edit::Difference::Kind kind) {
  constexpr std::array kColours{rgb(0x4CD97B), rgb(0xFF5C5C), rgb(0x4DA6FF), rgb(0xF2C14E)};
  return kColours[static_cast<std::size_t>(kind)];
}

void addDifference(Overlay& overlay, const edit::Difference& difference, Shown shown,
                   bool isFocused) {
  using Kind = edit::Difference::Kind;
  constexpr std::array<char32_t, 4> kSigns{0xF067, 0xF068, 0xF047, 0xF040};
  constexpr std::size_t kMostArrows = 40;
  const Colour colour = colourOf(difference.kind);
  const std::vector<Aabb>& old = difference.oldPlaces;
  const std::vector<Aabb>& now = difference.newPlaces;
  const std::vector<Aabb>& own = shown == Shown::After ? now : old;
  const bool isGround = difference.subject > edit::Difference::Subject::Script;
  addPlaces(overlay, own, colour, isGround ? 0 : 0.12F, isFocused ? 3 : 2);
  if (shown == Shown::After && old != now && !isGround) {
    addPlaces(overlay, old, difference.kind == Kind::Removed ? colour : rgb(0xE6ECF5, 0.6F), 0.22F,
              isFocused ? 2 : 1);
  }
  if (shown == Shown::After && difference.kind == Kind::Moved && old.size() == now.size()) {
    for (std::size_t index = 0; index < std::min(old.size(), kMostArrows); ++index)
      addArrow(overlay, {topOf(old[index]), topOf(now[index]), colour, 2, Depth::SeeThrough});
  }
  const std::vector<Aabb>& labelled = own.empty() && shown == Shown::After ? old : own;
  if (labelled.empty()) return;
  overlay.icons.push_back({topOf(labelled.front()),
                           kSigns[static_cast<std::size_t>(difference.kind)],
                           isFocused ? difference.text : "", colour, Depth::SeeThrough, 1e9F});
}

void addConflict(Overlay& overlay, const edit::Conflict& conflict, bool isFocused) {
  constexpr char32_t kBranchSign = 0xF126;
  for (const bool isMine : {true, false}) {
    const edit::Conflict::Offer& offer = isMine ? conflict.mine : conflict.theirs;
    const Colour colour = isMine ? kMineColour : kTheirsColour;
    addPlaces(overlay, offer.places, colour, 0.05F, isFocused ? 3 : 1.5F);
    if (offer.places.empty() || !isFocused) continue;
    // Apart, for two sides that stand in one place.
    const Aabb& place = offer.places.front();
    const Vec3 at = isMine ? topOf(place) : Vec3{Vec2{place.centre()}, place.min.z};
    overlay.icons.push_back({at, kBranchSign, (isMine ? "Mine: " : "Theirs: ") + offer.text, colour,
                             Depth::SeeThrough, 1e9F});
  }
}

}  // namespace oz::render
