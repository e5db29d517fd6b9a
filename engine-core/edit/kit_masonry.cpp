// The kits that are built by hands: stairs, terrace, bridge and colonnade.

#include <algorithm>
#include <cmath>

#include "edit/kit_builder.hpp"
#include "edit/kit_ground.hpp"

namespace oz::edit {
namespace {

constexpr double kLevelWithin = 0.05;
constexpr double kEasyTread = 1.25;

// How far along the frame the floor of this height begins, if it does within the run.
std::optional<double> edgeOfFloor(const World& world, const KitFrame& frame, double run,
                                  double height) {
  const Extents line =
      frame.box({0, run + kLevelWithin}, centred(0, kLevelWithin), {height - kLevelWithin, height});
  std::optional<double> edge;
  for (const Extents& box : groundIn(world, line)) {
    if (box.max.z > height + kLevelWithin) continue;
    const double begins = std::min(frame.forwardOf(box.min), frame.forwardOf(box.max));
    edge = std::min(edge.value_or(begins), begins);
  }
  return edge;
}

// Buttresses of uneven height break a straight cliff. They keep clear of each other and of `gap`.
void addButtresses(KitBuilder& builder, const KitSide& side, Range height, double gap,
                   const KitLook& look) {
  if (height.length() < 2 * kPlainLedge) return;
  for (double at = -side.width / 2 + builder.random(0.5, 3);;) {
    const Range across{at, at + builder.random(2.5, 6)};
    if (across.high > side.width / 2 - 0.5) return;
    const double lowest = std::max(kPlainLedge, height.length() / 3);
    const double top = height.low + builder.random(lowest, height.length() - kPlainLedge);
    const double jut = builder.random(0.8, 2);
    if (gap == 0 || across.high < -gap / 2 || across.low > gap / 2)
      builder.addBox(side.frame.box({-jut, 0}, across, {height.low, top}), look);
    at = across.high + builder.random(2.5, 7);
  }
}

// Lower where a player could stand under it and not jump.
double trapFreeUnderside(const World& world, Extents deck) {
  constexpr double kTooLowToEnter = 2.7;
  constexpr double kRoomToJump = 5.1;
  double underside = deck.min.z;
  deck.min.z = -kEndless;
  std::vector<Extents> floors = groundIn(world, deck);
  std::sort(floors.begin(), floors.end(),
            [](const Extents& a, const Extents& b) { return a.max.z > b.max.z; });
  for (const Extents& floor : floors) {
    const double gap = underside - floor.max.z;
    if (gap > kTooLowToEnter && gap < kRoomToJump) underside = floor.max.z + kTooLowToEnter;
  }
  return underside;
}

void addPier(KitBuilder& builder, Extents pier, const KitLook& look) {
  pier.min.z = -kEndless;
  const DVec2 middle{pier.centre()};
  const Extents plumb{{middle - kLevelWithin, -kEndless}, {middle + kLevelWithin, pier.max.z}};
  for (const Extents& floor : groundIn(builder.world(), plumb))
    pier.min.z = std::max(pier.min.z, floor.max.z);
  if (pier.min.z > -kEndless && pier.size().z > kLevelWithin) builder.addBox(pier, look);
}

constexpr double kPlinthHeight = 0.5;

// A broken column has no capital.
void addColumn(KitBuilder& builder, DVec3 foot, double height, bool whole) {
  const KitLook stone{builder.text("texture")};
  const double radius = builder.number("radius");
  const auto addBlock = [&](double half, Range span) {
    builder.addBox(
        {{DVec2{foot} - half, foot.z + span.low}, {DVec2{foot} + half, foot.z + span.high}}, stone);
  };
  constexpr double kOverhang = 0.35;
  constexpr int kFlutes = 8;
  const Range shaft{kPlinthHeight, whole ? height - kPlinthHeight : height};
  const std::string_view shape = builder.text("shape");
  addBlock(radius + kOverhang, {0, kPlinthHeight});
  if (shape == "round" || (shape == "auto" && builder.cylindersKeepColour())) {
    builder.addCone(foot + DVec3{0, 0, shaft.low}, shaft.length(), {radius * 0.85, radius}, kFlutes,
                    0, stone);
  } else {
    addBlock(radius * 0.85, shaft);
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
  const std::optional<double> edge = edgeOfFloor(builder.world(), frame, run, high.z);
  int rises = risesFor(high.z - low.z, builder.number("rise"));
  Range height{low.z, high.z};
  if (edge) {
    rises = std::max(rises, 2);
  } else {
    // With no floor to meet, the last step is the landing.
    height.high += height.length() / rises++;
  }
  const double end = edge.value_or(run);
  const Range forward{std::min(0.0, end - builder.number("tread") * (rises - 1)), end};
  addSteps(builder, frame, forward, centred(0, builder.number("width")), height, rises,
           {builder.text("texture"), 4, 0, builder.text("top")});
  return {};
}

Result<void> buildTerrace(KitBuilder& builder) {
  constexpr double kLeastSide = 3;
  constexpr double kElbowRoom = 2;
  Extents body = builder.area();
  if (isShorter(std::min(body.size().x, body.size().y), kLeastSide))
    return Error{"A terrace needs at least 3 by 3"};
  if (body.size().z < kLevelWithin) body.max.z = body.min.z + builder.number("height");
  body.max.z = body.min.z + steppable(body.size().z);
  const KitLook look{builder.text("texture"), 8, 0, builder.text("top")};
  const Range height{body.min.z, body.max.z};
  builder.addBox(body, look);
  for (const std::string_view name : kKitSides) {
    const KitSide side = sideOf(body, name);
    const bool hasStairs = builder.text("stairs") == name;
    const double width = std::min(builder.number("width"), side.width);
    if (hasStairs) {
      const int rises = risesFor(height.length());
      addSteps(builder, side.frame, {-kEasyTread * (rises - 1), 0}, centred(0, width), height,
               rises, {builder.text("steps")});
    }
    if (builder.isOn("rough"))
      addButtresses(builder, side, height, hasStairs ? width + 2 * kElbowRoom : 0, look);
  }
  return {};
}

Result<void> buildBridge(KitBuilder& builder) {
  constexpr double kSill = 0.3;  // above the banks, so that no two tops share a plane
  constexpr double kDeck = 1.2;
  constexpr double kWall = 0.6;
  constexpr double kPost = 1.1;
  constexpr double kPier = 1.6;
  constexpr double kLeastLevel = 2;
  const KitFrame frame = frameBetween(builder.from(), builder.to());
  const double length = frame.forwardOf(builder.to());
  const double climb = builder.to().z - builder.from().z;
  const int levels = std::abs(climb) < kLevelWithin ? 1 : risesFor(std::abs(climb), 0.6) + 1;
  if (isShorter(length, kLeastLevel * (levels + 1)))
    return Error{"That is too short for a bridge of this slope"};
  const auto topOf = [&](int level) {
    return builder.from().z + kSill + (levels == 1 ? 0 : climb * level / (levels - 1));
  };
  const KitLook stone{builder.text("texture")};
  const double half = builder.number("width") / 2;
  const int piers = static_cast<int>(std::ceil(length / builder.number("span"))) - 1;
  for (int level = 0; level < levels; ++level) {
    const Range forward{length * level / levels, length * (level + 1) / levels};
    const double top = topOf(level);
    Extents deck = frame.box(forward, {-half - kWall, half + kWall}, {top - kDeck, top});
    deck.min.z = trapFreeUnderside(builder.world(), deck);
    builder.addBox(deck, stone);
    for (int pier = 1; pier <= piers; ++pier) {
      const double at = length * pier / (piers + 1);
      if (at < forward.low || at >= forward.high) continue;
      const double middle = std::clamp(at, forward.low + kPier / 2, forward.high - kPier / 2);
      addPier(builder, frame.box(centred(middle, kPier), {-half, half}, {0, deck.min.z}), stone);
    }
    if (!builder.isOn("parapets")) continue;
    for (const double side : {-half - kWall / 2, half + kWall / 2})
      builder.addBox(frame.box(forward, centred(side, kWall), {top, top + kPlainLedge}), stone);
  }
  if (!builder.isOn("parapets")) return {};
  for (const double side : {-half - kPost / 2, half + kPost / 2}) {
    const Range across = centred(side, kPost);
    const auto post = [&](int level) { return Range{topOf(level) - kDeck, topOf(level) + 2.2}; };
    builder.addBox(frame.box({-kPost, 0}, across, post(0)), stone);
    builder.addBox(frame.box({length, length + kPost}, across, post(levels - 1)), stone);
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
                       {builder.text("texture")});
      }
      lastWhole = whole ? std::optional{at} : std::nullopt;
    }
  }
  return {};
}

}  // namespace oz::edit
