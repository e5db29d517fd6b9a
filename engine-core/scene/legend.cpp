#include "scene/legend.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oz::render {
namespace {

constexpr std::array<std::string_view, kViewModes.size()> kViewModeNames{"work", "game", "moire",
                                                                         "collision", "reach"};

constexpr std::array kMoireLegend{
    LegendEntry{colour::kFine, "Fine"},
    LegendEntry{colour::kBusy, "Busy: a repeat under 10 px"},
    LegendEntry{colour::kMoire, "Moire: a repeat under 6 px"},
    LegendEntry{colour::kUngraded, "No grade"},
};

constexpr std::array kCollisionLegend{
    LegendEntry{colour::kSolid, "Solid, as drawn"},
    LegendEntry{colour::kSurprise, "Solid beyond what is drawn"},
    LegendEntry{colour::kCut, "Cut, or drawn but not solid"},
    LegendEntry{colour::kUnseen, "Ground that the player feels"},
};

// In the order of nav::Status.
constexpr std::array kReachLegend{
    LegendEntry{colour::kReached, "Reached on foot"},
    LegendEntry{colour::kJumped, "Reached by jumping"},
    LegendEntry{colour::kNoWayBack, "No way back"},
    LegendEntry{colour::kUnreached, "Out of reach"},
};

constexpr Colour kBrushColour = rgb(0xB8C2D0);

// In the order of Kind.
constexpr std::array<ItemStyle, kKindCount> kKindStyles{{
    {0xF1B2, kBrushColour},   // cube
    {0xF1C0, kBrushColour},   // database
    {0xF111, kBrushColour},   // circle
    {0xF0D8, kBrushColour},   // caret-up
    {0xF096, kBrushColour},   // square-o
    {0xF0C2, rgb(0x9CCBF2)},  // cloud
    {0xF1FE, rgb(0x9DC183)},  // area-chart
    {0xF183, rgb(0x5FD68B)},  // male
    {0xF06B, rgb(0x5CD6D6)},  // gift
    {0xF21B, rgb(0xFF7A6B)},  // user-secret
    {0xF028, rgb(0xC9A7F5)},  // volume-up
    {0xF0EB, rgb(0xFFE07A)},  // lightbulb-o
    {0xF247, rgb(0x6FB7F5)},  // object-group
    {0xF090, rgb(0xD98CF5)},  // sign-in
    {0xF0E7, rgb(0xF5A65B)},  // bolt
    {0xF1BB, rgb(0x9DC183)},  // tree
    {0xF1AE, rgb(0x9DC183)},  // child
    {0xF023, rgb(0xD1A77A)},  // lock
    {0xF041, rgb(0xF59BC2)},  // map-marker
    {0xF024, rgb(0xA8E0D8)},  // flag
    {0xF06D, rgb(0xFF9A52)},  // fire
    {0xF05A, kBrushColour},   // info-circle
    {0xF2DC, rgb(0xD5E6F5)},  // snowflake-o
}};

// In the order of ZoneType.
constexpr std::array<ItemStyle, 8> kZoneStyles{{
    {0xF043, rgb(0x4FA8F5)},  // tint
    {0xF0C9, rgb(0xE0C070)},  // bars
    {0xF0C2, rgb(0x9CCBF2)},  // cloud
    {0xF2A2, rgb(0xC9A7F5)},  // assistive-listening-systems
    {0xF001, rgb(0xC9A7F5)},  // music
    {0xF090, rgb(0xD98CF5)},  // sign-in
    {0xF103, rgb(0x8FE0B0)},  // angle-double-down
    {0xF26C, rgb(0xB0B8C4)},  // television
}};

}  // namespace

std::string_view viewModeName(ViewMode mode) {
  return kViewModeNames[static_cast<std::size_t>(mode)];
}

std::optional<ViewMode> findViewMode(std::string_view name) {
  for (const ViewMode mode : kViewModes) {
    if (equalsIgnoringCase(name, viewModeName(mode))) return mode;
  }
  return {};
}

std::span<const LegendEntry> legendOf(ViewMode mode) {
  if (mode == ViewMode::Moire) return kMoireLegend;
  if (mode == ViewMode::Collision) return kCollisionLegend;
  if (mode == ViewMode::Reach) return kReachLegend;
  return {};
}

Colour gradeColour(std::optional<MoireGrade> grade) {
  return grade ? kMoireLegend[static_cast<std::size_t>(*grade)].colour : colour::kUngraded;
}

ItemStyle styleOf(Kind kind) {
  return kKindStyles[static_cast<std::size_t>(kind)];
}

ItemStyle styleOf(const Item& item) {
  constexpr char32_t kScissors = 0xF0C4;
  constexpr char32_t kSun = 0xF185;
  ItemStyle style = styleOf(item.kind());
  if (const auto* zone = item.as<Zone>()) return kZoneStyles[static_cast<std::size_t>(zone->type)];
  if (const auto* brush = item.as<Brush>(); brush != nullptr && brush->cuts()) {
    return {kScissors, colour::kCut};
  }
  if (const auto* light = item.as<Light>()) {
    // Paler than the light, so that a dark one's badge can be read.
    style.colour = {glm::mix(glm::clamp(light->colour, 0.0F, 1.0F), Vec3{1}, 0.35F), 1};
    if (light->type == LightType::Directional) style.icon = kSun;
  }
  return style;
}

}  // namespace oz::render
