#include "edit/kits/recipes/water.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr double kBankWall = 1;
constexpr double kWadingTread = 1;
constexpr double kLeastWater = 4;

// `open` is a side that needs no wall.
void addWalls(KitBuilder& builder, const Extents& hollow, std::string_view open) {
  for (const std::string_view name : kKitSides) {
    if (name == open) continue;
    const KitSide side = sideOf(hollow, name);
    const double corners = name.ends_with('x') ? 2 * kBankWall : 0;
    builder.addBox(side.frame.box({-kBankWall, 0}, centred(0, side.width + corners),
                                  {hollow.min.z, hollow.max.z}),
                   {builder.text("texture")});
  }
}

// Water that is begun in other water has that one's banks, and so lies under no lid of ground.
double bankHeight(const KitBuilder& builder, const Extents& area) {
  const double given = area.max.z;
  if (builder.text("basin") == "none") return given;
  for (const DVec3 point : {builder.from(), builder.to()}) {
    const std::optional<double> bank = builder.around().bankOver(point);
    if (bank && std::abs(point.z - given) < kLevelWithin) return std::max(given, *bank);
  }
  // Water that no kit made lies just under its banks too.
  std::optional<double> lid;
  for (const Extents& ground :
       builder.around().solidsIn({area.min - DVec3{0, 0, kFilm}, area.max})) {
    if (ground.max.z < given + kLengthTolerance) return given;
    if (ground.max.z < given + kFreeboard + kLevelWithin) lid = ground.max.z;
  }
  return lid.value_or(given);
}

}  // namespace

void addWater(KitBuilder& builder, Extents box, Flow flow, double turn) {
  // The game draws a terrain's meshes last, over all water that has left no depth.
  if (builder.around().terrainAt(box.centre())) flow.flags |= flag::kMasked | flag::kModulated;
  if (std::fmod(turn, 180) != 0) {
    const DVec3 half{box.size().y / 2, box.size().x / 2, box.size().z / 2};
    box = {box.centre() - half, box.centre() + half};
  }
  builder.addBox(box, {flow.image, flow.repeat.x, flow.flags}, turn);
  std::string& line = builder.lines.back();
  const bool falls = (flow.flags & flag::kPanV) != 0;
  const double scale = readStatement(line)->fields.number(Key::TexScaleV, 1);
  line = withKey(line, Key::TexScaleV, roundedTo(scale * flow.repeat.x / flow.repeat.y, 5));
  line = withKey(line, Key::Alpha, flow.alpha);
  if ((flow.flags & flag::kMasked) != 0) line = withKey(line, Key::Cutoff, kFoamCutoff);
  line = withKey(line, falls ? Key::PanV : Key::PanU, roundedTo(flow.pan, 3));
}

double turnAlong(const KitFrame& frame) {
  if (frame.along.x != 0) return frame.along.x > 0 ? 0 : 180;
  return frame.along.y < 0 ? 90 : 270;
}

Basin planBasin(const KitBuilder& builder, Extents area) {
  const Surroundings& around = builder.around();
  const double ground = bankHeight(builder, area);
  area.min.z = area.max.z = ground;
  const Extents turf{{DVec2{area.min}, ground - kFreeboard}, area.max};
  const std::string_view wanted = builder.text("basin");
  Basin basin{BasinKind::Cut, area};
  if (wanted == "rim") basin.kind = BasinKind::Rim;
  if (wanted == "tub") basin.kind = BasinKind::Tub;
  if (wanted == "none") basin.kind = BasinKind::None;
  if (wanted == "auto" && around.groundFor(turf).empty()) {
    const bool onSomething = !around.solidsIn(turf).empty() || around.hasHeightmap();
    basin.kind = onSomething ? BasinKind::Rim : BasinKind::Tub;
  }
  const bool solid = builder.text("water") == "solid";
  const double depth =
      solid ? std::min(builder.number("depth"), builder.safeRise()) : builder.number("depth");
  if (basin.kind == BasinKind::Rim) {
    basin.hollow.max.z = ground + builder.safeRise();
  } else {
    basin.hollow.min.z = ground - builder.steppable(depth);
  }
  return basin;
}

Result<void> addBasin(KitBuilder& builder, const Basin& basin,
                      std::span<const std::string_view> exits, std::string_view open) {
  const Extents& hollow = basin.hollow;
  if (isShorter(std::min(hollow.size().x, hollow.size().y), kLeastWater))
    return Error{"Water needs at least 4 by 4"};
  if (basin.kind == BasinKind::None) return {};
  builder.part = KitPart::Basin;
  const KitLook bank{builder.text("texture")};
  if (basin.kind != BasinKind::Rim) {
    const DVec3 margin = basin.kind == BasinKind::Tub ? DVec3{kBankWall, kBankWall, 0} : DVec3{0};
    Extents bed{hollow.min - margin, hollow.max + margin};
    builder.dig = {{bed.min - DVec3{0, 0, kBankWall}, bed.max}, hollow};
    bed = {builder.dig->hole.min, {DVec2{bed.max}, hollow.min.z}};
    builder.addBox(bed, bank);
  }
  // Under thin ground a cut would open on nothing, so it is lined there.
  Extents lining = hollow;
  if (basin.kind == BasinKind::Cut) {
    for (const Extents& ground : builder.around().groundFor(hollow))
      lining.max.z = std::min(lining.max.z, ground.min.z);
    if (lining.max.z == hollow.max.z) lining.max.z = hollow.min.z;
  }
  if (lining.size().z > kFilm) addWalls(builder, lining, basin.kind == BasinKind::Rim ? open : "");

  // Whole rises down from the bank, so that the steps of waters that meet are level.
  const int rises = builder.risesFor(hollow.size().z);
  const double run = kWadingTread * (rises - 1);
  for (const std::string_view name : exits) {
    const KitSide side = sideOf(hollow, name);
    const double needed = run * static_cast<double>(exits.size()) + 2;
    if (isShorter(side.depth, needed)) {
      return Error{fmt::format("Water this deep must be {} across, for its steps out",
                               formatNumber(needed))};
    }
    addSteps(builder, {side.frame.origin, -side.frame.along}, {-run, 0}, centred(0, side.width),
             {hollow.max.z - rises * builder.safeRise(), hollow.max.z}, rises, bank);
    if (!builder.dig) continue;
    const Extents beyond =
        side.frame.box({run, kEndless}, {-kEndless, kEndless}, {-kEndless, kEndless});
    builder.dig->channel = sharedPart(builder.dig->channel, beyond).value();
  }
  builder.part = KitPart::Other;
  return {};
}

void fillBasin(KitBuilder& builder, const Basin& basin, std::string_view zone, double pan,
               double turn) {
  constexpr double kSlab = 0.1;
  constexpr double kAlpha = 0.8;
  const bool solid = builder.text("water") == "solid";
  const DVec2 low{basin.hollow.min};
  const DVec2 high{basin.hollow.max};
  // Clear of the basin's walls. Waters with no basin meet without a seam.
  const double inset = solid || basin.kind == BasinKind::None ? 0 : kFilm / 2;
  const Flow flow{builder.text("surface"), solid ? flag::kSolidPool : flag::kSwimPool,
                  DVec2{builder.number("ripple")}, kAlpha, pan};
  builder.part = KitPart::Surface;
  addWater(builder, {{low + inset, basin.surface() - kSlab}, {high - inset, basin.surface()}}, flow,
           turn);
  builder.part = KitPart::Other;
  if (solid) return;
  builder.add(fmt::format("zone water {} {} 1 name={}", pointText(basin.hollow.min),
                          pointText({high, basin.surface()}), zone));
}

Result<void> buildPool(KitBuilder& builder) {
  Extents area = builder.area();
  area.min.z = area.max.z = builder.from().z;
  const Basin basin = planBasin(builder, area);
  std::string_view exit = builder.text("steps");
  if (exit == "auto") exit = sideToward(-frameBetween(builder.from(), builder.to()).along);
  if (Result<void> built = addBasin(builder, basin, std::array{exit}); !built) return built;
  fillBasin(builder, basin, "pool", 0.03, 0);
  return {};
}

Result<void> buildRiver(KitBuilder& builder) {
  const KitFrame frame = frameBetween(builder.from(), builder.to());
  const Basin basin = planBasin(
      builder, frame.box({0, frame.forwardOf(builder.to())}, centred(0, builder.number("width")),
                         {builder.from().z, builder.from().z}));
  const DVec2 across{frame.along.y, frame.along.x};
  const std::array banks{sideToward(across), sideToward(-across)};
  if (Result<void> built = addBasin(builder, basin, banks); !built) return built;
  const double pan = -builder.number("flow") / builder.number("ripple");
  fillBasin(builder, basin, "river", pan, turnAlong(frame));
  if (builder.isOn("sound")) {
    const Extents water{{DVec2{basin.hollow.min}, builder.from().z},
                        {DVec2{basin.hollow.max}, builder.from().z + 1}};
    builder.sounds.push_back(riverSound(water, static_cast<int>(builder.number("seed"))));
  }
  return {};
}

}  // namespace oz::edit
