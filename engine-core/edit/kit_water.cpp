// The kits with water: pool, river and waterfall.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edit/kit_builder.hpp"
#include "edit/kit_ground.hpp"
#include "format/flags.hpp"
#include "format/numbers.hpp"
#include "format/writer.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kPoolImage = "GameData/Tex/Global/EFX/water_pool.png";
constexpr std::string_view kStreakImage = "GameData/Tex/Global/EFX/waterfall_streaks.png";
constexpr std::string_view kFoamImage = "GameData/Tex/Global/EFX/foam.png";

constexpr double kFreeboard = 0.3;  // from the bank down to the water
constexpr double kBankWall = 1;
constexpr double kWadingTread = 1;
constexpr double kLeastWater = 4;
constexpr double kFilm = 0.04;
constexpr double kFallPan = -0.35;
constexpr double kChurnSpeed = 3.4;

// Water is sorted by its centre, so a large pool may be drawn over its foam. MODULATED makes foam
// write depth, and MASKED keeps its holes from doing so.
constexpr std::uint32_t kFloatingFoam = flag::kSwimPool | flag::kMasked | flag::kModulated;
constexpr double kFoamCutoff = 0.3;

struct Flow {
  std::string_view image;
  std::uint32_t flags = 0;
  DVec2 repeat{4};  // the lengths of one, across and down the face that shows
  double alpha = 0.9;
  double pan = 0;  // repeats a second
};

// A slab flows along x before its turn, and a sheet flows down.
void addWater(KitBuilder& builder, Extents box, const Flow& flow, double turn = 0) {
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
  if (flow.flags == kFloatingFoam) line = withKey(line, Key::Cutoff, kFoamCutoff);
  line = withKey(line, falls ? Key::PanV : Key::PanU, roundedTo(flow.pan, 3));
}

double turnAlong(const KitFrame& frame) {
  if (frame.along.x != 0) return frame.along.x > 0 ? 0 : 180;
  return frame.along.y < 0 ? 90 : 270;
}

enum class BasinKind : std::uint8_t { Cut, Rim, Tub };

struct Basin {
  BasinKind kind = BasinKind::Cut;
  Extents hollow;  // from the bed to the top of the bank

  double surface() const { return hollow.max.z - kFreeboard; }
};

// `area` lies at the height of the ground.
Basin planBasin(const KitBuilder& builder, const Extents& area) {
  const double ground = area.max.z;
  const Extents turf{{DVec2{area.min}, ground - kFreeboard}, area.max};
  const std::string_view wanted = builder.text("basin");
  Basin basin{BasinKind::Cut, area};
  if (wanted == "rim") basin.kind = BasinKind::Rim;
  if (wanted == "tub") basin.kind = BasinKind::Tub;
  if (wanted == "auto" && !canCutGround(builder.world(), turf)) {
    const bool onSomething =
        !groundIn(builder.world(), turf).empty() || builder.world().heightmap();
    basin.kind = onSomething ? BasinKind::Rim : BasinKind::Tub;
  }
  const bool solid = builder.text("water") == "solid";
  const double depth =
      solid ? std::min(builder.number("depth"), kSafeRise) : builder.number("depth");
  if (basin.kind == BasinKind::Rim) {
    basin.hollow.max.z = ground + kSafeRise;
  } else {
    basin.hollow.min.z = ground - steppable(depth);
  }
  return basin;
}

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

// Nobody can jump in water, so the way out is steps along whole sides.
Result<void> addBasin(KitBuilder& builder, const Basin& basin,
                      std::span<const std::string_view> exits, std::string_view open = {}) {
  const Extents& hollow = basin.hollow;
  if (isShorter(std::min(hollow.size().x, hollow.size().y), kLeastWater))
    return Error{"Water needs at least 4 by 4"};
  const KitLook bank{builder.text("texture")};
  if (basin.kind != BasinKind::Rim) {
    const DVec3 margin = basin.kind == BasinKind::Tub ? DVec3{kBankWall, kBankWall, 0} : DVec3{0};
    Extents bed{hollow.min - margin, hollow.max + margin};
    builder.hole = {bed.min - DVec3{0, 0, kBankWall}, bed.max};
    bed = {builder.hole->min, {DVec2{bed.max}, hollow.min.z}};
    builder.addBox(bed, bank);
  }
  // Under thin ground a cut would open on nothing, so it is lined there.
  Extents lining = hollow;
  if (basin.kind == BasinKind::Cut) {
    for (const Extents& ground : groundIn(builder.world(), hollow))
      lining.max.z = std::min(lining.max.z, ground.min.z);
    if (lining.max.z == hollow.max.z) lining.max.z = hollow.min.z;
  }
  if (lining.size().z > kFilm) addWalls(builder, lining, basin.kind == BasinKind::Rim ? open : "");

  // Whole rises down from the bank, so that the steps of waters that meet are level.
  const int rises = risesFor(hollow.size().z);
  const double run = kWadingTread * (rises - 1);
  for (const std::string_view name : exits) {
    const KitSide side = sideOf(hollow, name);
    const double needed = run * static_cast<double>(exits.size()) + 2;
    if (isShorter(side.depth, needed)) {
      return Error{fmt::format("Water this deep must be {} across, for its steps out",
                               formatNumber(needed))};
    }
    addSteps(builder, {side.frame.origin, -side.frame.along}, {-run, 0}, centred(0, side.width),
             {hollow.max.z - rises * kSafeRise, hollow.max.z}, rises, bank);
  }
  return {};
}

void fillBasin(KitBuilder& builder, const Basin& basin, std::string_view zone, double pan,
               double turn) {
  constexpr double kSlab = 0.1;
  constexpr double kAlpha = 0.8;
  const bool solid = builder.text("water") == "solid";
  const DVec2 low{basin.hollow.min};
  const DVec2 high{basin.hollow.max};
  const double inset = solid ? 0 : kFilm / 2;
  addWater(builder, {{low + inset, basin.surface() - kSlab}, {high - inset, basin.surface()}},
           {kPoolImage, solid ? flag::kSolidPool : flag::kSwimPool, DVec2{8}, kAlpha, pan}, turn);
  if (solid) return;
  builder.add(fmt::format("zone water {} {} {} {} {} {} 1 name={}", formatRounded(low.x),
                          formatRounded(low.y), formatRounded(basin.hollow.min.z),
                          formatRounded(high.x), formatRounded(high.y),
                          formatRounded(basin.surface()), zone));
}

bool hasRockBehind(const World& world, const KitFrame& frame, double width, Range height) {
  constexpr double kProbe = 0.1;
  for (const double share : {0.1, 0.5, 0.9}) {
    for (const double across : {-0.4 * width, 0.0, 0.4 * width}) {
      const Range level = centred(height.low + height.length() * share, kProbe);
      if (groundIn(world, frame.box({-1, 0}, centred(across, kProbe), level)).empty()) return false;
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
    const double lower = std::max(kPlainLedge, height.length() * builder.random(0.5, 0.7));
    builder.addBox(frame.box({-kThick + 1, -0.6}, {side * inner, side * outer},
                             {height.low, height.low + lower}),
                   rock);
  }
}

void addSpray(KitBuilder& builder, const KitFrame& frame, double width, double reach,
              double surface) {
  constexpr double kChurnHeight = 1.6;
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
  const DVec2 at = frame.at(1.2, 0);
  builder.add(fmt::format(
      "ParticleEmitter mist {} {} {} {} 1.6 1.8 55 0.5 0.1 225 238 245 170 195 210 0 {} 0 0 1 0",
      formatRounded(at.x), formatRounded(at.y), formatRounded(surface + 0.5),
      formatRounded(std::min(6 * width, 80.0), 0), formatRounded(width / 2)));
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

}  // namespace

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
  constexpr double kRepeat = 8;
  fillBasin(builder, basin, "river", -builder.number("flow") / kRepeat, turnAlong(frame));
  return {};
}

Result<void> buildWaterfall(KitBuilder& builder) {
  constexpr double kLeastDrop = 3;
  constexpr Range kSheet{0.1, 0.3};
  DVec3 lip = builder.from();
  DVec3 foot = builder.to();
  if (lip.z < foot.z - kFilm) std::swap(lip, foot);
  if (lip.z < foot.z + kFilm) lip.z = foot.z + builder.number("height");
  if (isShorter(lip.z - foot.z, kLeastDrop)) return Error{"A waterfall needs a drop of at least 3"};
  KitFrame frame = frameBetween(lip, foot);
  // A lip that was picked on top of the cliff moves out to its edge.
  for (bool moved = true; moved;) {
    moved = false;
    const Extents rock = frame.box({0, kFilm}, centred(0, kFilm), {lip.z - kFreeboard, lip.z});
    for (const Extents& box : groundIn(builder.world(), rock)) {
      const double edge = std::max(frame.forwardOf(box.min), frame.forwardOf(box.max));
      if (moved || edge >= frame.forwardOf(foot)) continue;
      frame.origin = frame.at(edge, 0);
      moved = true;
    }
  }
  const double width = builder.number("width");
  const double reach = std::max(frame.forwardOf(foot), 2 + builder.number("depth") / kSafeRise + 2);
  const Basin basin = planBasin(
      builder,
      frame.box({0, reach}, centred(0, width + 2 * builder.number("shore")), {foot.z, foot.z}));
  const bool hasPool = builder.isOn("pool");
  const double surface = hasPool ? basin.surface() : foot.z - kFreeboard;
  const std::string_view cliff = sideToward(-frame.along);
  const std::string_view backing = builder.text("backing");
  if (backing == "yes" ||
      (backing == "auto" && !hasRockBehind(builder.world(), frame, width, {foot.z, lip.z})))
    addBacking(builder, frame, width, {foot.z, lip.z});
  if (hasPool) {
    Result<void> built = addBasin(builder, basin, std::array{sideToward(frame.along)}, cliff);
    if (!built) return built;
  }
  addWater(builder, frame.box(kSheet, centred(0, width), {surface, lip.z + kFilm}),
           {kStreakImage, flag::kWaterfall, {4, 12}, 0.9, kFallPan});
  if (const double stream = builder.number("stream"); stream > 0) {
    addWater(builder,
             frame.box({-stream, kSheet.high}, centred(0, width), centred(lip.z + 0.08, kFilm)),
             {kPoolImage, flag::kSwimPool, DVec2{8}, 0.8, -0.3}, turnAlong(frame));
  }
  if (hasPool && builder.isOn("foam")) addShoreFoam(builder, basin, cliff);
  if (hasPool) fillBasin(builder, basin, "falls_pool", -0.05, turnAlong(frame));
  addSpray(builder, frame, width, reach, surface);
  return {};
}

}  // namespace oz::edit
