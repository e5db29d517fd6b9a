#pragma once

#include <span>
#include <string_view>

#include "geometry/moire.hpp"
#include "scene/frame.hpp"

// The colours and icons of the views. Those of one legend differ in lightness as well as hue, so
// that they stay apart for colour-blind eyes.
namespace oz::render {

namespace colour {
inline constexpr Colour kSelection = rgb(0xFFB02E);
inline constexpr Colour kFine = rgb(0x4A8FC7);
inline constexpr Colour kBusy = rgb(0xF5E663);
inline constexpr Colour kMoire = rgb(0xD5451B);
inline constexpr Colour kUngraded = rgb(0x4B4F57);
inline constexpr Colour kSolid = rgb(0x3D9BE0);
inline constexpr Colour kSurprise = rgb(0xE8701A);
inline constexpr Colour kCut = rgb(0xF5E663);
inline constexpr Colour kUnseen = rgb(0xE9B3DA);
inline constexpr Colour kReached = rgb(0x1F6FC4);
inline constexpr Colour kJumped = rgb(0x8FDCF0);
inline constexpr Colour kNoWayBack = rgb(0xF5E663);
inline constexpr Colour kUnreached = rgb(0xD5451B);
}  // namespace colour

struct LegendEntry {
  Colour colour;
  std::string_view label;
};

// Empty for the Work and Game views.
std::span<const LegendEntry> legendOf(ViewMode mode);

Colour gradeColour(std::optional<MoireGrade> grade);

struct ItemStyle {
  char32_t icon = 0;  // a Fork Awesome code point
  Colour colour{1};
};

ItemStyle styleOf(Kind kind);
// Finer than its kind's: a zone by its type, a light by its colour, a cut as such.
ItemStyle styleOf(const Item& item);

}  // namespace oz::render
