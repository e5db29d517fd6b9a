// The bridge kit, which also builds aqueducts.

#include <algorithm>
#include <cmath>

#include "edit/kits/builder.hpp"

namespace oz::edit {
namespace {

constexpr double kSill = 0.3;  // above the banks, so that no two tops share a plane
constexpr double kDeckThickness = 1.2;
constexpr double kParapetThickness = 0.6;
constexpr double kPierThickness = 1.6;

// The deck: level stretches, each a small step from the last.
struct Deck {
  KitFrame frame;
  Range forward;
  Range tops;  // at its start and its end
  double halfWidth = 0;
  int levels = 1;

  double topOf(int level) const {
    return tops.low + (levels == 1 ? 0 : tops.length() * level / (levels - 1));
  }
  Range stretch(int level) const {
    return {forward.low + forward.length() * level / levels,
            forward.low + forward.length() * (level + 1) / levels};
  }
};

// Lower where a player could stand under it and not jump.
double trapFreeUnderside(const Surroundings& around, Extents part) {
  constexpr double kTooLowToEnter = 2.7;
  constexpr double kRoomToJump = 5.1;
  double underside = part.min.z;
  part.min.z = -kEndless;
  std::vector<Extents> floors = around.floorsIn(part);
  std::ranges::sort(floors, [](const Extents& a, const Extents& b) { return a.max.z > b.max.z; });
  for (const Extents& floor : floors) {
    const double gap = underside - floor.max.z;
    if (gap > kTooLowToEnter && gap < kRoomToJump) underside = floor.max.z + kTooLowToEnter;
  }
  return underside;
}

std::optional<double> groundUnder(const Surroundings& around, DVec2 point, double below) {
  std::optional<double> ground;
  for (const Extents& floor :
       around.solidsIn({{point - kLevelWithin, -kEndless}, {point + kLevelWithin, below}}))
    ground = std::max(ground.value_or(floor.max.z), floor.max.z);
  return ground;
}

// Corbels are courses that widen towards the deck, so that the gaps between piers read as arches.
void addPier(KitBuilder& builder, const Deck& deck, double at, double top, double bay) {
  struct Corbel {
    double shareOfBay;
    double height;
    double overhang;
  };
  constexpr std::array<Corbel, 2> kCorbels{{{0.64, 1.8, 0.3}, {0.36, 1.4, 0.15}}};
  const KitLook stone = builder.wallStone();
  const std::optional<double> ground = groundUnder(builder.around(), deck.frame.at(at, 0), top);
  if (!ground) return;
  for (const Corbel& corbel : kCorbels) {
    if (builder.text("piers") != "arched") break;
    Extents course = deck.frame.box(centred(at, std::max(kPierThickness, bay * corbel.shareOfBay)),
                                    centred(0, 2 * (deck.halfWidth + corbel.overhang)),
                                    {top - corbel.height, top});
    // One that would hang too low is left out.
    if (course.min.z < *ground + builder.plainLedge() ||
        trapFreeUnderside(builder.around(), course) != course.min.z)
      break;
    builder.addBox(course, stone);
    top = course.min.z;
  }
  if (top - *ground <= kLevelWithin) return;
  builder.addBox(
      deck.frame.box(centred(at, kPierThickness), centred(0, 2 * deck.halfWidth), {*ground, top}),
      stone);
}

void addStretch(KitBuilder& builder, const Deck& deck, int level) {
  constexpr double kKerb = 0.45;
  const KitLook stone{builder.text("texture")};
  const Range forward = deck.stretch(level);
  const double top = deck.topOf(level);
  const double half = deck.halfWidth;
  Extents slab = deck.frame.box(forward, centred(0, 2 * (half + kParapetThickness)),
                                {top - kDeckThickness, top});
  slab.min.z = trapFreeUnderside(builder.around(), slab);
  const bool isPaved = builder.text("deck") == "paved";
  builder.addBox(slab, {.texture = stone.texture, .top = isPaved ? builder.text("paving") : ""});

  const int bays = static_cast<int>(std::ceil(deck.forward.length() / builder.number("span")));
  for (int pier = 1; pier < bays; ++pier) {
    const double at = deck.forward.low + deck.forward.length() * pier / bays;
    if (at < forward.low || at >= forward.high) continue;
    const double middle =
        std::clamp(at, forward.low + kPierThickness / 2, forward.high - kPierThickness / 2);
    addPier(builder, deck, middle, slab.min.z, deck.forward.length() / bays);
  }
  if (builder.text("parapets") == "no") return;
  const Range wall{
      top, top + (builder.isOn("parapets") ? builder.plainLedge() : builder.steppable(kKerb))};
  for (const double side : {-1.0, 1.0}) {
    const Range across = centred(side * (half + kParapetThickness / 2), kParapetThickness);
    builder.addBox(deck.frame.box(forward, across, wall),
                   {.texture = stone.texture, .fit = KitFit::WallsAndTop});
  }
}

// They reach down past the hump, to the bank.
void addPosts(KitBuilder& builder, const Deck& deck, double hump) {
  constexpr double kPost = 1.1;
  constexpr double kPostHeight = 2.2;
  const KitLook stone = builder.wallStone();
  const auto addPost = [&](Range forward, Range across, double top) {
    Extents post =
        deck.frame.box(forward, across, {top - hump - kDeckThickness, top + kPostHeight});
    if (hump > 0) post.min.z = trapFreeUnderside(builder.around(), post);
    builder.addBox(post, stone);
  };
  const Range ends = deck.forward;
  for (const double side : {-1.0, 1.0}) {
    const Range across = centred(side * (deck.halfWidth + kPost / 2), kPost);
    addPost({ends.low - kPost, ends.low}, across, deck.tops.low);
    addPost({ends.high, ends.high + kPost}, across, deck.topOf(deck.levels - 1));
  }
}

// The steps up to a humped deck, from one bank.
void addApproach(KitBuilder& builder, const KitFrame& frame, double run, Range height, int rises) {
  const KitLook stone{builder.text("texture"), kCoursedRepeat};
  const Range across = centred(0, builder.number("width"));
  for (int step = 1; step < rises; ++step) {
    const Range tread{run * (step - 1) / (rises - 1), run * step / (rises - 1)};
    const double top = height.high - builder.safeRise() * (rises - step);
    Extents block = frame.box(tread, across, {height.low - builder.safeRise(), top});
    block.min.z = trapFreeUnderside(builder.around(), block);
    builder.addBox(block, stone);
  }
}

}  // namespace

Result<void> buildBridge(KitBuilder& builder) {
  constexpr double kLeastStretch = 2;
  constexpr double kDeckRise = 0.6;
  constexpr double kApproachTread = 1.5;
  const KitFrame frame = frameBetween(builder.from(), builder.to());
  const double length = frame.forwardOf(builder.to());
  const double climb = builder.to().z - builder.from().z;
  const int steps = static_cast<int>(builder.number("hump"));
  const double hump = steps * builder.safeRise();
  const double run = steps * kApproachTread;
  const Deck deck{
      frame,
      {run, length - run},
      {builder.from().z + kSill + hump, builder.to().z + kSill + hump},
      builder.number("width") / 2,
      std::abs(climb) < kLevelWithin ? 1 : builder.risesFor(std::abs(climb), kDeckRise) + 1};
  if (isShorter(deck.forward.length(), kLeastStretch * (deck.levels + 1)))
    return Error{"That is too short for a bridge of this slope"};
  for (int level = 0; level < deck.levels; ++level) addStretch(builder, deck, level);
  if (steps > 0) {
    addApproach(builder, frame, run, {builder.from().z, deck.tops.low}, steps + 1);
    addApproach(builder, {frame.at(length, 0), -frame.along}, run,
                {builder.to().z, deck.topOf(deck.levels - 1)}, steps + 1);
  }
  if (builder.isOn("parapets")) addPosts(builder, deck, hump);
  return {};
}

}  // namespace oz::edit
