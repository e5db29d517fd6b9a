// The kits that set a mood: torch and horizon.

#include <fmt/core.h>

#include "edit/kits/builder.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {

Result<void> buildTorch(KitBuilder& builder) {
  constexpr Range kBowlAndFoot{0.5, 0.2};
  constexpr double kLightAbove = 0.7;
  constexpr double kFlameAbove = 0.1;
  const DVec3 foot = builder.from();
  const double height = builder.number("height");
  if (builder.cylindersKeepColour()) {
    builder.addCone(foot, height, kBowlAndFoot, 6, 0,
                    {.texture = builder.text("texture"), .wraps = DVec2{1}});
  } else {
    const DVec3 half{kBowlAndFoot.middle(), kBowlAndFoot.middle(), 0};
    builder.addBox({foot - half, foot + half + DVec3{0, 0, height}}, {builder.text("texture")});
  }
  builder.add(fmt::format("light point {} 255 150 60 {} {} effect=2 flare=1 corona=1",
                          pointText(foot + DVec3{0, 0, height + kLightAbove}),
                          formatRounded(builder.number("intensity")),
                          formatRounded(builder.number("reach"))));
  builder.add(fmt::format(
      "ParticleEmitter flame {} rate=30 life=0.6 speed=2 spread=12 sizeStart=0.8 radius=0.15 "
      "dirX=0 dirY=0 dirZ=1 tex={}",
      pointText(foot + DVec3{0, 0, height + kFlameAbove}), kMistImage));
  return {};
}

// The range is the inside of a ring, and the clouds are one thin box that drifts.
Result<void> buildHorizon(KitBuilder& builder) {
  constexpr double kSunk = 0.1;  // a share of the height
  constexpr double kCloudHeight = 1.1;
  constexpr double kHalfTheSky = 2000;
  constexpr std::uint32_t kClouds =
      flag::kUnlit | flag::kAlphaBlend | flag::kPanU | flag::kNoBspCuts;
  const DVec3 centre = builder.from();
  const double distance = builder.number("distance");
  const double height = builder.number("height");
  builder.addFoliage(centre - DVec3{0, 0, height * kSunk}, height * (1 + kSunk),
                     {distance, distance}, 0, builder.text("range"), 3,
                     flag::kUnlit | flag::kNoFog);
  if (!builder.isOn("clouds")) return {};
  const DVec3 middle = centre + DVec3{0, 0, height * kCloudHeight};
  const DVec3 half{kHalfTheSky, kHalfTheSky, 0.25};
  builder.addBox({middle - half, middle + half},
                 {.texture = builder.text("cloud"), .flags = kClouds, .wraps = DVec2{0.375}});
  std::string& line = builder.lines.back();
  line = withKey(line, Key::Alpha, 0.8);
  line = withKey(line, Key::PanU, 0.002);
  return {};
}

}  // namespace oz::edit
