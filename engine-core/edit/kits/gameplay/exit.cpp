#include <fmt/core.h>

#include "base/text.hpp"
#include "edit/kits/gameplay/recipes.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kWhirlImage = "GameData/Tex/Scenery/whirl.png";

// "x y z yaw", with the eye where that world's player starts.
Result<std::string> arrivalIn(const Surroundings& around, std::string_view name) {
  const WorldPlace& place = around.assets().place();
  const Path worlds = place.root ? worldsFolderOf(*place.root) : place.folder.parent_path();
  const Result<std::string> text =
      around.assets().read(worlds / pathFromText(name) / kWorldFileName);
  if (!text) return Error{fmt::format("There is no world \"{}\" beside this one", printable(name))};
  const World other{Document::parse(*text)};
  const Item* start = other.playerStart();
  if (!start) return Error{fmt::format("{} has no playerstart to arrive at", printable(name))};
  const DVec3 eye = anchorOf(*start) + DVec3{0, 0, decimal(around.profile().eyeHeight)};
  return fmt::format("{} {}", pointText(eye), formatNumber(start->as<PlayerStart>()->yaw));
}

}  // namespace

Result<void> buildExit(KitBuilder& builder) {
  constexpr double kJamb = 1.6;
  constexpr double kHead = 1.8;
  constexpr double kEaves = 0.6;
  const DVec3 foot = builder.around().onGround(builder.from());
  const KitFrame frame = frameBetween(DVec2{foot}, DVec2{builder.to()});
  const Range across = centred(0, builder.number("width"));
  const Range height{foot.z, foot.z + builder.number("height")};
  const KitLook stone{.texture = builder.text("texture"), .repeat = kCoursedRepeat};
  for (const double edge : {across.low - kJamb, across.high})
    builder.addBox(frame.box(centred(0, kJamb), {edge, edge + kJamb}, {foot.z - 1, height.high}),
                   stone);
  builder.addBox(
      frame.box(centred(0, kJamb + kEaves), centred(0, across.length() + 2 * (kJamb + kEaves)),
                {height.high, height.high + kHead}),
      stone);
  builder.addBox(frame.box(centred(0, 0.2), across, height),
                 {.texture = kWhirlImage,
                  .flags = flag::kUnlit | flag::kNoBspCuts,
                  .wraps = DVec2{1 / static_cast<double>(builder.around().profile().boxUvFactor)}});
  builder.add(fmt::format("light point {} 70 190 255 0.9 10 effect=1",
                          pointText({frame.at(2.5, 0), height.middle()})));
  if (builder.text("world").empty()) return {};
  const Result<std::string> arrival = arrivalIn(builder.around(), builder.text("world"));
  if (!arrival) return arrival.error();
  const Extents way = frame.box(centred(0, 1), across, height);
  builder.add(fmt::format("portal {} {} {} {}", builder.text("world"), pointText(way.min),
                          pointText(way.max), *arrival));
  return {};
}

}  // namespace oz::edit
