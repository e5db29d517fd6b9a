// The waterfall kit.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edit/kits/recipes/water.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kStreakImage = "GameData/Tex/Global/EFX/waterfall_streaks.png";
constexpr std::string_view kFoamImage = "GameData/Tex/Global/EFX/foam.png";
constexpr std::string_view kCascadeImage = "GameData/Tex/Scenery/cascade.png";
constexpr std::string_view kChurnImage = "GameData/Tex/Scenery/churn.png";

constexpr double kFallPan = -0.35;
constexpr double kChurnSpeed = 3.4;
constexpr Range kSheet{0.1, 0.3};  // clear of the rock

bool hasRockBehind(const Surroundings& around, const KitFrame& frame, double width, Range height) {
  constexpr double kProbe = 0.1;
  for (const double share : {0.1, 0.5, 0.9}) {
    for (const double across : {-0.4 * width, 0.0, 0.4 * width}) {
      const Range level = centred(height.low + height.length() * share, kProbe);
      if (around.solidsIn(frame.box({-1, 0}, centred(across, kProbe), level)).empty()) return false;
    }
  }
  return true;
}

// A face with a notch: two shoulders rise above the lip.
void addBacking(KitBuilder& builder, const KitFrame& frame, double width, Range height) {
  constexpr double kThick = 5;
  const KitLook rock{builder.text("rock"), 8};
  const double half = width / 2 + 0.5;
  builder.addBox(frame.box({-kThick, 0}, {-half, half}, height), rock);
  for (const double side : {-1.0, 1.0}) {
    const double inner = half + builder.random(2.5, 4);
    const double outer = inner + builder.random(2.5, 4);
    const double top = height.high + builder.random(1.5, 3);
    builder.addBox(frame.box({-kThick, 0}, {side * half, side * inner}, {height.low, top}), rock);
    const double lower = std::max(builder.plainLedge(), height.length() * builder.random(0.5, 0.7));
    builder.addBox(frame.box({-kThick + 1, -0.6}, {side * inner, side * outer},
                             {height.low, height.low + lower}),
                   rock);
  }
}

// A band of foam on the pool, a wall of churn and fine drops.
void addSpray(KitBuilder& builder, const KitFrame& frame, double reach, double surface) {
  constexpr double kChurnHeight = 1.6;
  const double width = builder.number("width");
  const double turn = turnAlong(frame);
  const double band = std::min(reach / 2, 3.5);
  if (builder.isOn("foam")) {
    addWater(builder,
             frame.box({0.1, band}, centred(0, width + 1.5), centred(surface + 0.06, kFilm)),
             {kFoamImage, kFloatingFoam, DVec2{4}, 0.9, -0.3}, turn);
    addWater(builder,
             frame.box({0.45, 0.65}, centred(0, width + 0.8), {surface, surface + kChurnHeight}),
             {kFoamImage, flag::kWaterfall, DVec2{3}, 0.9, kFallPan * kChurnSpeed});
  }
  if (!builder.isOn("mist")) return;
  builder.add(fmt::format(
      "ParticleEmitter mist {} {} 1.6 1.8 55 0.5 0.1 225 238 245 170 195 210 0 {} 0 0 1 0",
      pointText({frame.at(1.2, 0), surface + 0.5}), formatRounded(std::min(6 * width, 80.0), 0),
      formatRounded(width / 2)));
}

void addShoreFoam(KitBuilder& builder, const Basin& basin, std::string_view cliff) {
  constexpr double kStrip = 0.7;
  for (const std::string_view name : kKitSides) {
    if (name == cliff) continue;
    const KitSide side = sideOf(basin.hollow, name);
    addWater(builder,
             side.frame.box({kFilm, kStrip}, centred(0, side.width - 2 * kStrip),
                            centred(basin.surface() + 0.12, kFilm)),
             {kFoamImage, kFloatingFoam, DVec2{3}, 0.6, 0.08}, name.ends_with('x') ? 90 : 0);
  }
}

// Thin streaks that the rock shows through.
void addStreaks(KitBuilder& builder, const KitFrame& frame, Range height) {
  const double width = builder.number("width");
  addWater(builder, frame.box(kSheet, centred(0, width), height),
           {kStreakImage, flag::kWaterfall, {4, 12}, 0.9, kFallPan});
}

// White water: one broad image over the whole sheet.
void addCascade(KitBuilder& builder, const KitFrame& frame, Range height) {
  constexpr double kBroadest = 16;
  const double width = builder.number("width");
  const DVec2 repeat{width / std::ceil(width / kBroadest), std::min(height.length(), kBroadest)};
  const double alpha = roundedTo(0.9 * builder.number("brightness"), 2);
  addWater(builder, frame.box(kSheet, centred(0, width), height),
           {kCascadeImage, flag::kWaterfall, repeat, alpha, 2 * kFallPan});
  // The image fades out at its sides, where the sheet's narrow faces would show as lines.
  const Vec3 across{frame.along.y, frame.along.x, 0};
  for (const Face side : {faceToward(across), faceToward(-across)})
    builder.lines.back() = withKey(builder.lines.back(), Key::Alpha, 0, side);
}

// A ring of foam on the pool, a boiling skirt and puffs of mist.
void addPlunge(KitBuilder& builder, const KitFrame& frame, double reach, double surface) {
  constexpr int kRound = 12;
  constexpr double kSkirtHeight = 2.4;
  constexpr std::uint32_t kRing = kFloatingFoam & ~flag::kPanU;
  constexpr double kRingCutoff = 0.12;
  const double width = builder.number("width");
  const double brightness = builder.number("brightness");
  // A cylinder would be tinted.
  if (builder.isOn("foam") && builder.cylindersKeepColour()) {
    const double ring = std::min(width, reach * 0.8);
    // It narrows below, so that its rim is not seen.
    builder.addCone({frame.at(ring * 0.2, 0), surface + 0.08}, 0.02, {ring, ring / 2}, kRound, 0,
                    {.texture = kChurnImage, .flags = kRing, .wraps = DVec2{1}});
    std::string line = withKey(builder.lines.back(), Key::Cutoff, kRingCutoff);
    builder.lines.back() = withKey(line, Key::Alpha, roundedTo(0.9 * brightness, 2));
    const double skirt = std::min(width * 0.55, ring);
    const DVec2 wraps{std::max(1.0, std::round(skirt * 1.15)), 2};
    builder.addCone({frame.at(skirt * 0.3, 0), surface}, kSkirtHeight, {0, skirt}, kRound, 0,
                    {.texture = kFoamImage, .flags = flag::kWaterfall, .wraps = wraps});
    line = withKey(builder.lines.back(), Key::Alpha, roundedTo(0.6 * brightness, 2));
    builder.lines.back() = withKey(line, Key::PanV, roundedTo(2 * kFallPan * kChurnSpeed, 2));
  }
  if (!builder.isOn("mist")) return;
  // Dimmer mist turns blue, as in evening light.
  const DVec3 colour = glm::round(glm::mix(DVec3{40, 50, 180}, DVec3{225, 235, 245}, brightness));
  builder.add(fmt::format(
      "ParticleEmitter spray {0} rate=40 life=2 speed=2 spread=60 sizeStart=3 sizeEnd=6 r={1} "
      "g={2} b={3} rEnd={1} gEnd={2} bEnd={3} radius={4} dirX=0 dirY=0 dirZ=1 tex={5}",
      pointText({frame.at(2.5, 0), surface + kFreeboard}), formatRounded(colour.x),
      formatRounded(colour.y), formatRounded(colour.z), formatRounded(width * 0.3, 1), kMistImage));
}

// A lip that was picked on top of the cliff moves out to its edge.
KitFrame frameAtEdge(const Surroundings& around, DVec3 lip, DVec3 foot) {
  KitFrame frame = frameBetween(lip, foot);
  for (bool moved = true; moved;) {
    moved = false;
    const Extents rock = frame.box({0, kFilm}, centred(0, kFilm), {lip.z - kFreeboard, lip.z});
    for (const Extents& box : around.solidsIn(rock)) {
      const double edge = std::max(frame.forwardOf(box.min), frame.forwardOf(box.max));
      if (moved || edge >= frame.forwardOf(foot)) continue;
      frame.origin = frame.at(edge, 0);
      moved = true;
    }
  }
  return frame;
}

}  // namespace

Result<void> buildWaterfall(KitBuilder& builder) {
  constexpr double kLeastDrop = 3;
  DVec3 lip = builder.from();
  DVec3 foot = builder.to();
  if (lip.z < foot.z - kFilm) std::swap(lip, foot);
  if (lip.z < foot.z + kFilm) lip.z = foot.z + builder.number("height");
  if (isShorter(lip.z - foot.z, kLeastDrop)) return Error{"A waterfall needs a drop of at least 3"};
  const KitFrame frame = frameAtEdge(builder.around(), lip, foot);
  const double width = builder.number("width");
  const double reach =
      std::max(frame.forwardOf(foot), 2 + builder.number("depth") / builder.safeRise() + 2);
  const Basin basin = planBasin(
      builder,
      frame.box({0, reach}, centred(0, width + 2 * builder.number("shore")), {foot.z, foot.z}));
  const bool hasPool = builder.isOn("pool");
  const double surface = hasPool ? basin.surface() : foot.z - kFreeboard;
  const std::string_view cliff = sideToward(-frame.along);
  const std::string_view backing = builder.text("backing");
  if (backing == "yes" ||
      (backing == "auto" && !hasRockBehind(builder.around(), frame, width, {foot.z, lip.z})))
    addBacking(builder, frame, width, {foot.z, lip.z});
  if (hasPool) {
    Result<void> built = addBasin(builder, basin, std::array{sideToward(frame.along)}, cliff);
    if (!built) return built;
  }
  const bool isCascade = builder.text("style") == "cascade";
  (isCascade ? addCascade : addStreaks)(builder, frame, {surface, lip.z + kFilm});
  if (const double stream = builder.number("stream"); stream > 0) {
    const Flow flow{builder.text("surface"), flag::kSwimPool, DVec2{builder.number("ripple")}, 0.8,
                    -0.3};
    addWater(builder,
             frame.box({-stream, kSheet.high}, centred(0, width), centred(lip.z + 0.08, kFilm)),
             flow, turnAlong(frame));
  }
  const bool hasOwnShore = hasPool && basin.kind != BasinKind::None;
  if (hasOwnShore && builder.isOn("foam")) addShoreFoam(builder, basin, cliff);
  if (hasPool) fillBasin(builder, basin, "falls_pool", -0.05, turnAlong(frame));
  (isCascade ? addPlunge : addSpray)(builder, frame, reach, surface);
  if (builder.isOn("sound")) {
    const Extents fall = frame.box({0, 2}, centred(0, width), {foot.z, lip.z});
    builder.sounds.push_back(fallSound(fall, static_cast<int>(builder.number("seed"))));
  }
  return {};
}

}  // namespace oz::edit
