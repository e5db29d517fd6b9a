#include "edit/kits/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/faces.hpp"
#include "geometry/surfaces.hpp"

namespace oz::edit {
namespace {

DVec3 cleanPoint(DVec3 point) {
  return {roundedTo(point.x, 3), roundedTo(point.y, 3), roundedTo(point.z, 3)};
}

std::string withBothScales(const Item& item, DVec2 scale) {
  return withKey(withKey(item.text(), Key::TexScaleU, scale.x), Key::TexScaleV, scale.y);
}

// One scale, which fits the widest wall.
std::string withWallTiling(const Item& item, double repeat, const Profile& profile) {
  constexpr int kScaleDecimals = 5;
  constexpr double kMostRepeats = 64;
  const Brush* brush = item.as<Brush>();
  if (!brush) return item.text();
  const DVec2 wall{std::max(brush->size.x, brush->size.y), brush->size.z};
  // A very long wall would shimmer.
  while (wall.x / repeat > kMostRepeats) repeat *= 2;
  const DVec2 scale = wall / (repeat * uvFactor(*brush, profile));
  return withBothScales(item,
                        {roundedTo(scale.x, kScaleDecimals), roundedTo(scale.y, kScaleDecimals)});
}

std::string tiled(const Item& item, const KitLook& look, const Profile& profile) {
  if (look.wraps) return withBothScales(item, *look.wraps);
  if (look.fit == KitFit::LargeFaces) return withCalmTiling(item, profile, look.repeat);
  std::string line = withWallTiling(item, look.repeat, profile);
  if (look.fit == KitFit::Walls) return line;
  return withRepeatLength(itemFromText(line, profile), look.repeat, profile, Face::Py);
}

bool hasUntintedCylinders(const Assets& assets) {
  const Item cylinder = itemFromText("add cyl 0 0 0 1 1 1 8 0");
  return resolveTexture(*cylinder.as<Brush>(), Face::Px, assets).tint == Vec3{1};
}

}  // namespace

std::string pointText(DVec3 point) {
  return fmt::format("{} {} {}", formatRounded(point.x), formatRounded(point.y),
                     formatRounded(point.z));
}

Extents KitFrame::box(Range forward, Range across, Range height) const {
  const DVec2 a = at(forward.low, across.low);
  const DVec2 b = at(forward.high, across.high);
  return {{glm::min(a, b), height.low}, {glm::max(a, b), height.high}};
}

KitFrame frameBetween(DVec2 from, DVec2 to) {
  const DVec2 way = to - from;
  if (std::abs(way.x) >= std::abs(way.y)) return {from, {way.x < 0 ? -1 : 1, 0}};
  return {from, {0, way.y < 0 ? -1 : 1}};
}

KitSide sideOf(const Extents& area, std::string_view side) {
  const int axis = side.ends_with('x') ? 0 : 1;
  const bool low = side.starts_with('-');
  KitFrame frame{DVec2{area.centre()}, DVec2{0}};
  frame.origin[axis] = low ? area.min[axis] : area.max[axis];
  frame.along[axis] = low ? 1 : -1;
  return {frame, area.size()[axis], area.size()[1 - axis]};
}

std::string_view sideToward(DVec2 direction) {
  if (direction.x != 0) return direction.x < 0 ? "-x" : "+x";
  return direction.y < 0 ? "-y" : "+y";
}

KitBuilder::KitBuilder(const Kit& kit, const Surroundings& around)
    : kit_{kit},
      spec_{*findKit(kit.name)},
      around_{around},
      dice_{spec_.findOption("seed") ? static_cast<std::uint32_t>(number("seed")) : 1U},
      cylindersKeepColour_{hasUntintedCylinders(around.assets())} {}

std::string_view KitBuilder::text(std::string_view key) const {
  return kit_.valueOf(*spec_.findOption(key));
}

double KitBuilder::number(std::string_view key) const {
  return exactNumber(text(key)).value();
}

KitLook KitBuilder::wallStone() const {
  return {.texture = text("texture"), .fit = isOn("lean") ? KitFit::Walls : KitFit::LargeFaces};
}

double KitBuilder::random(double least, double most) {
  constexpr double kStep = 0.05;
  const double share = static_cast<double>(dice_()) / std::mt19937::max();
  return least + std::round((most - least) * share / kStep) * kStep;
}

void KitBuilder::addBox(const Extents& box, const KitLook& look, double turn) {
  constexpr std::size_t kTurnIndex = 6;
  const std::string line = boxLine({cleanPoint(box.min), cleanPoint(box.max)});
  addBrush(withNumber(line, kTurnIndex, std::round(turn)), look);
}

void KitBuilder::addCone(DVec3 foot, double height, Range radii, int slices, double turn,
                         const KitLook& look) {
  addBrush(fmt::format("add cyl {} {} {} {} {} {} {} {}", formatRounded(foot.x),
                       formatRounded(foot.y), formatRounded(foot.z + height),
                       formatRounded(radii.low, 2), formatRounded(radii.high, 2),
                       formatRounded(height), slices, formatRounded(turn, 0)),
           look);
}

void KitBuilder::addFoliage(DVec3 foot, double height, Range radii, double turn,
                            std::string_view texture, int wraps, std::uint32_t moreFlags) {
  constexpr double kLeafEdge = 0.5;
  constexpr double kOverAnyAlpha = 2;
  constexpr double kWideRing = 100;
  const int slices = radii.high > kWideRing ? 32 : 10;
  const std::uint32_t flags = flag::kMasked | flag::kTwoSided | flag::kNoBspCuts | moreFlags;
  addCone(foot, height, radii, slices, turn,
          {.texture = texture, .flags = flags, .wraps = DVec2{wraps, 1}});
  std::string& line = lines.back();
  line = withKey(line, Key::Cutoff, kLeafEdge);
  if (radii.low > 0) line = withKey(line, Key::Cutoff, kOverAnyAlpha, Face::Py);
  line = withKey(line, Key::Cutoff, kOverAnyAlpha, Face::Ny);
}

void KitBuilder::addBrush(const std::string& line, const KitLook& look) {
  const Profile& profile = around_.profile();
  // The game's validator takes every `add` for a solid, whatever its flags.
  const std::string own = (look.flags & flag::kNoBspCuts) != 0 ? withOp(line, Op::None) : line;
  const Item bare = itemFromText(withKey(own, Key::Flags, look.flags), profile);
  Result<std::string> dressed = withTexture(bare, look.texture);
  if (dressed) dressed = tiled(itemFromText(*dressed, profile), look, profile);
  if (dressed && !look.top.empty() && look.top != look.texture)
    dressed = withTexture(itemFromText(*dressed, profile), look.top, Face::Py);
  if (!dressed) fault = dressed.error();
  add(dressed ? *dressed : line);
}

void KitBuilder::add(std::string line) {
  lines.push_back(std::move(line));
  parts.push_back(part);
}

void KitBuilder::addModel(MergedModel model) {
  add(model.line);
  models.push_back(std::move(model));
}

std::string KitBuilder::scriptStem() const {
  return fmt::format("kit_{}_000000", kit_.name);
}

std::string KitBuilder::scriptName(std::string_view role) const {
  return fmt::format("{}_{}", scriptStem(), role);
}

void KitBuilder::addTrigger(std::string_view role, const Extents& air, std::string body,
                            bool once) {
  add(fmt::format("trigger {} {} {}{}", scriptName(role), pointText(air.min), pointText(air.max),
                  once ? " once" : ""));
  scripts.push_back({std::string{role}, "trigger", std::move(body)});
}

double KitBuilder::safeRise() const {
  return roundedTo(decimal(around_.profile().safeRise), 3);
}

double KitBuilder::plainLedge() const {
  constexpr double kOverAStep = 0.3;
  return decimal(around_.profile().stepHeight) + kOverAStep;
}

double KitBuilder::steppable(double height) const {
  constexpr double kFailedStepMargin = 0.11;
  const double highestFailed = decimal(around_.profile().stepHeight) + kFailedStepMargin;
  return height > safeRise() && height < highestFailed ? safeRise() : height;
}

int KitBuilder::risesFor(double climb, double mostRise) const {
  constexpr double kDust = 1e-6;
  return std::max(1, static_cast<int>(std::ceil(climb / std::min(mostRise, safeRise()) - kDust)));
}

void addSteps(KitBuilder& builder, const KitFrame& frame, Range forward, Range across, Range height,
              int rises, const KitLook& look) {
  const auto edge = [&](int step) {
    return roundedTo(forward.low + forward.length() * step / (rises - 1), 2);
  };
  for (int step = 1; step < rises; ++step) {
    const Range tread{step == 1 ? forward.low : edge(step - 1),
                      step + 1 == rises ? forward.high : edge(step)};
    // A flight is also met from its side.
    const double top = height.low + builder.steppable(height.length() * step / rises);
    builder.addBox(frame.box(tread, across, {height.low, top}), look);
  }
}

}  // namespace oz::edit
