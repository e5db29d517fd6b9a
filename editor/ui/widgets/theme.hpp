#pragma once

#include <imgui.h>

#include <cstdint>

#include "base/math.hpp"
#include "system/files.hpp"

namespace oz::editor {

constexpr ImU32 hexColour(std::uint32_t rgb, std::uint32_t alpha = 255) {
  return IM_COL32(rgb >> 16U, (rgb >> 8U) & 0xFFU, rgb & 0xFFU, alpha);
}

namespace theme {
inline constexpr ImU32 kBackdrop = hexColour(0x121419);
inline constexpr ImU32 kPanel = hexColour(0x1C1F26);
inline constexpr ImU32 kField = hexColour(0x2B303A);
inline constexpr ImU32 kHover = hexColour(0x373D4A);
inline constexpr ImU32 kLine = hexColour(0x30353F);
inline constexpr ImU32 kText = hexColour(0xDDE0E6);
inline constexpr ImU32 kDim = hexColour(0x8F96A3);
inline constexpr ImU32 kAccent = hexColour(0x5AA2FF);
inline constexpr ImU32 kChosen = hexColour(0x2D4C78);
inline constexpr ImU32 kGo = hexColour(0x2E8B5E);
inline constexpr ImU32 kGood = hexColour(0x6FCF97);
inline constexpr ImU32 kWarning = hexColour(0xF2C14E);
inline constexpr ImU32 kError = hexColour(0xFF6B6B);
inline constexpr ImU32 kInfo = hexColour(0x7FB7E8);
inline constexpr ImU32 kScrim = hexColour(0x0E1014, 205);
inline constexpr ImU32 kAxes[] = {hexColour(0xF0645A), hexColour(0x7CCB5B), hexColour(0x5AA2FF)};
}  // namespace theme

struct Fonts {
  ImFont* text = nullptr;
  ImFont* bold = nullptr;
  ImFont* title = nullptr;
  ImFont* mono = nullptr;
};

void applyTheme();
// Panels are laid out in points; the glyphs are drawn with `scale` pixels to a point.
Result<Fonts> loadFonts(const Path& folder, float scale);

inline ImVec2 toIm(Vec2 point) {
  return {point.x, point.y};
}

inline Vec2 fromIm(ImVec2 point) {
  return {point.x, point.y};
}

inline ImU32 toIm(Vec4 colour) {
  return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, colour.a});
}

inline ImU32 withOpacity(ImU32 colour, float opacity) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT;
}

}  // namespace oz::editor
