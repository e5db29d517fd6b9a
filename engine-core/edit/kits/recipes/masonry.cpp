// The kits that are built by hands: stairs, terrace and colonnade.

#include <algorithm>
#include <cmath>

#include "edit/kits/builder.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

constexpr double kEasyTread = 1.25;

// Where along the frame the floor of this height begins and ends, if it begins within the run.
std::optional<Range> floorAhead(const Surroundings& around, const KitFrame& frame, double run,
                                double height) {
  const Extents line =
      frame.box({0, run + kLevelWithin}, centred(0, kLevelWithin), {height - kLevelWithin, height});
  std::optional<Range> floor;
  for (const Extents& box : around.solidsIn(line)) {
    if (box.max.z > height + kLevelWithin) continue;
    const double a = frame.forwardOf(box.min);
    const double b = frame.forwardOf(box.max);
    const Range known = floor.value_or(Range{a, a});
    floor = Range{std::min({known.low, a, b}), std::max({known.high, a, b})};
  }
  return floor;
}

// Where the terrain that the point stands on has fallen a step below it, coming back along the
// frame. None for a point on anything else.
std::optional<double> brinkBefore(const KitBuilder& builder, const KitFrame& frame, DVec3 top) {
  constexpr double kProbe = 0.5;
  const Surroundings& around = builder.around();
  const auto ground = around.terrainAt(top);
  if (!ground || std::abs(ground->height - top.z) > builder.safeRise() ||
      around.hasBuildingIn({top - kLevelWithin, top + kLevelWithin}))
    return std::nullopt;
  double brink = frame.forwardOf(top);
  for (; brink > 0; brink -= kProbe) {
    const auto here = around.terrainAt(frame.at(brink, 0));
    if (!here || here->height < top.z - builder.safeRise()) return brink;
  }
  return std::nullopt;
}

// A flight of cubes that reach under one another, and so need no face keys. None reaches out of the
// far side of the upper floor, at `limit`.
void addBlockSteps(KitBuilder& builder, const KitFrame& frame, Range forward, Range height,
                   int rises, double limit) {
  constexpr double kUsualStagger = 0.6;
  constexpr double kLeastStagger = 0.04;
  constexpr double kProud = 0.1;  // keeps the filling's faces out of the blocks' planes
  constexpr int kLeastCourses = 2;
  const double width = builder.number("width");
  const KitLook stone{builder.text("texture"), kCoursedRepeat};
  const int courses =
      std::max(kLeastCourses, static_cast<int>(std::round(width / builder.safeRise())));
  const double side = courses * builder.safeRise();
  const double tread = forward.length() / std::max(1, rises - 1);
  const double depth = std::max(side, tread);
  const double end =
      std::min(forward.high - tread + depth, std::max(forward.high, limit - 2 * kProud));
  // So many blocks overlap. Their widths all differ, or their sides would flicker.
  const int overlapping = static_cast<int>(std::ceil(depth / tread));
  const double widest = std::max(kUsualStagger, kLeastStagger * overlapping);
  double filled = height.low;
  for (int step = 1; step < rises; ++step) {
    const double front = roundedTo(forward.low + tread * (step - 1), 2);
    const double top = height.low + builder.steppable(height.length() * step / rises);
    // What the blocks no longer reach is filled, a storey at a time, and nothing overhangs it.
    if (top - side > filled + kLengthTolerance) {
      const Range storey{filled, filled + side + (filled == height.low ? kProud : 0)};
      builder.addBox(
          frame.box({front + kProud, end + kProud}, centred(0, width + widest + kProud), storey),
          {.texture = stone.texture, .repeat = kCoursedRepeat, .fit = KitFit::Walls});
      filled = storey.high;
    }
    const int turn = (step - 1) % overlapping;
    const int rank = turn / 2 + (turn % 2 == 0 ? 0 : (overlapping + 1) / 2);
    const double stagger = 2 * roundedTo(widest / 2 * rank / overlapping, 2);
    builder.addBox(frame.box({front, std::min(front + depth, end)}, centred(0, width + stagger),
                             {top - side, top}),
                   stone);
  }
}

// Buttresses of uneven height break a straight cliff. They keep clear of each other and of `gap`.
void addButtresses(KitBuilder& builder, const KitSide& side, Range height, double gap,
                   const KitLook& look) {
  if (height.length() < 2 * builder.plainLedge()) return;
  for (double at = -side.width / 2 + builder.random(0.5, 3);;) {
    const Range across{at, at + builder.random(2.5, 6)};
    if (across.high > side.width / 2 - 0.5) return;
    const double lowest = std::max(builder.plainLedge(), height.length() / 3);
    const double top = height.low + builder.random(lowest, height.length() - builder.plainLedge());
    const double jut = builder.random(0.8, 2);
    if (gap == 0 || across.high < -gap / 2 || across.low > gap / 2)
      builder.addBox(side.frame.box({-jut, 0}, across, {height.low, top}), look);
    at = across.high + builder.random(2.5, 7);
  }
}

constexpr double kPlinthHeight = 0.5;
constexpr double kTaper = 0.85;

// A broken column has no capital.
void addColumn(KitBuilder& builder, DVec3 foot, double height, bool whole) {
  constexpr double kOverhang = 0.35;
  constexpr int kSides = 8;
  const KitLook stone = builder.wallStone();
  const double radius = builder.number("radius");
  const auto addBlock = [&](double half, Range span) {
    builder.addBox(
        {{DVec2{foot} - half, foot.z + span.low}, {DVec2{foot} + half, foot.z + span.high}}, stone);
  };
  const bool hasPlinth = builder.isOn("plinths");
  const double plinth = builder.steppable(kPlinthHeight);
  const Range shaft{hasPlinth ? plinth : 0, whole ? height - kPlinthHeight : height};
  const std::string_view shape = builder.text("shape");
  if (hasPlinth) addBlock(radius + kOverhang, {0, plinth});
  if (shape == "square" || (shape == "auto" && !builder.cylindersKeepColour())) {
    addBlock(radius * kTaper, shaft);
  } else {
    const KitLook fluted{.texture = builder.text("flutes"), .wraps = DVec2{2, 1}};
    builder.addCone(foot + DVec3{0, 0, shaft.low}, shaft.length(), {radius * kTaper, radius},
                    kSides, 0, shape == "fluted" ? fluted : KitLook{stone.texture});
  }
  if (whole) addBlock(radius + kOverhang, {shaft.high, height});
}

}  // namespace

Result<void> buildStairs(KitBuilder& builder) {
  DVec3 low = builder.from();
  DVec3 high = builder.to();
  if (high.z < low.z - kLevelWithin) std::swap(low, high);
  if (high.z < low.z + kLevelWithin) high.z = low.z + builder.number("climb");
  // The flight keeps to the line on which the drag began.
  KitFrame frame = frameBetween(low, high);
  const DVec2 start{builder.from()};
  frame.origin = start - frame.along * frame.forwardOf(start);

  const double run = frame.forwardOf(high);
  const double width = builder.number("width");
  const KitLook stone{.texture = builder.text("texture"), .top = builder.text("top")};
  std::optional<Range> floor = floorAhead(builder.around(), frame, run, high.z);
  if (const std::optional<double> brink = brinkBefore(builder, frame, high)) {
    // A terrain's brink is a wall, which opens only under a box as high as itself.
    constexpr double kOverBrink = 0.1;
    constexpr double kCell = 1;
    high.z += kOverBrink;
    floor = Range{*brink - kCell, run + kCell};
    builder.addBox(frame.box(*floor, centred(0, width), {low.z, high.z}), stone);
  }
  int rises = builder.risesFor(high.z - low.z, builder.number("rise"));
  Range height{low.z, high.z};
  if (floor) {
    rises = std::max(rises, 2);
  } else {
    // With no floor to meet, the last step is the landing.
    height.high += height.length() / rises++;
  }
  const double end = floor ? floor->low : run;
  const Range forward{std::min(0.0, end - builder.number("tread") * (rises - 1)), end};
  if (builder.text("style") == "blocks") {
    addBlockSteps(builder, frame, forward, height, rises, floor ? floor->high : kEndless);
  } else {
    addSteps(builder, frame, forward, centred(0, width), height, rises, stone);
  }
  return {};
}

Result<void> buildTerrace(KitBuilder& builder) {
  constexpr double kLeastSide = 3;
  constexpr double kElbowRoom = 2;
  Extents body = builder.area();
  if (isShorter(std::min(body.size().x, body.size().y), kLeastSide))
    return Error{"A terrace needs at least 3 by 3"};
  if (body.size().z < kLevelWithin) body.max.z = body.min.z + builder.number("height");
  body.max.z = body.min.z + builder.steppable(body.size().z);
  const KitLook look{builder.text("texture"), 8, 0, builder.text("top")};
  const Range height{body.min.z, body.max.z};
  builder.addBox(body, look);
  for (const std::string_view name : kKitSides) {
    const KitSide side = sideOf(body, name);
    const bool hasStairs = builder.text("stairs") == name;
    const double width = std::min(builder.number("width"), side.width);
    if (hasStairs) {
      const int rises = builder.risesFor(height.length());
      addSteps(builder, side.frame, {-kEasyTread * (rises - 1), 0}, centred(0, width), height,
               rises, {builder.text("steps")});
    }
    if (builder.isOn("rough"))
      addButtresses(builder, side, height, hasStairs ? width + 2 * kElbowRoom : 0, look);
  }
  return {};
}

Result<void> buildColonnade(KitBuilder& builder) {
  constexpr double kBeam = 0.8;
  constexpr double kLowestStump = 2;
  const KitFrame frame = frameBetween(builder.from(), builder.to());
  const double length = frame.forwardOf(builder.to());
  const int bays = static_cast<int>((length + kLengthTolerance) / builder.number("spacing"));
  const double height = builder.number("height");
  const double radius = builder.number("radius");
  const double floor = builder.from().z;
  const int rows = static_cast<int>(builder.number("rows"));
  for (int row = 0; row < rows; ++row) {
    const double across = (row - (rows - 1) / 2.0) * builder.number("width");
    std::optional<double> lastWhole;
    for (int column = 0; column <= bays; ++column) {
      const double at = bays == 0 ? 0 : length * column / bays;
      const bool whole = builder.random(0.025, 0.975) > builder.number("ruin");
      const double stump = builder.random(kLowestStump, height * 0.7);
      addColumn(builder, {frame.at(at, across), floor}, whole ? height : stump, whole);
      if (whole && lastWhole && builder.isOn("lintel")) {
        builder.addBox(frame.box({*lastWhole, at}, centred(across, 2 * radius),
                                 {floor + height, floor + height + kBeam}),
                       builder.wallStone());
      }
      lastWhole = whole ? std::optional{at} : std::nullopt;
    }
  }
  return {};
}

}  // namespace oz::edit
