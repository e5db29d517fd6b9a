#include <cmath>

#include "base/text.hpp"
#include "check/families.hpp"
#include "check/rules/space/risers.hpp"
#include "edit/operations/carve.hpp"
#include "world/reshape.hpp"

namespace oz::check {

const Rules kStepRules{
    {"step-rise", kWarning, "A step is too high to walk up",
     "The game's step height is exactly 1.0, and head bob or rounding stops the player from about "
     "0.93. This fires for a rise over 0.9 and up to 1.1, onto a top at least 0.75 deep and 1.5 "
     "wide with room to stand. Higher ledges are taken for cover. Lower the step, add a half step, "
     "or re-space the flight."},
    {"tread-short", kWarning, "A tread is too short",
     "The body meets a riser 0.75 before its centre does, so with shorter treads the player faces "
     "two rises at once and stops. Make each tread at least 0.75 deep."},
};

namespace {

constexpr float kHalfStepDepth = 1;
constexpr float kLeastStairRise = 0.25F;
constexpr double kThinnestSlab = 0.1;
constexpr std::size_t kLongestFlight = 200;

double cleanLength(double length) {
  return roundedTo(length, 3);
}

Extents cleanExtents(const Aabb& box) {
  Extents extents;
  for (int axis = 0; axis < 3; ++axis) {
    extents.min[axis] = cleanLength(box.min[axis]);
    extents.max[axis] = cleanLength(box.max[axis]);
  }
  return extents;
}

// A straight run of whole boxes, each a step above the last.
struct Flight {
  Side side;
  Solid floor;
  std::vector<Solid> treads;  // lowest first, without the landing
  Solid landing;
};

class StepSurvey {
 public:
  StepSurvey(LineFindings& notes, Probe& probe)
      : notes_{notes}, probe_{probe}, profile_{notes.profile()}, item_{notes.item()} {}

  void run() {
    for (const Aabb& piece : probe_.piecesOf(item_)) {
      if (!hasFloorAbout(piece)) continue;
      for (const Side side : kSides) {
        const auto found = risersOf({piece, item_.id()}, side, profile_.safeRise,
                                    highestStep(profile_), profile_, probe_);
        risers_.insert(risers_.end(), found.begin(), found.end());
        if (found.empty() && !steep_) findSteepTreads({piece, item_.id()}, side);
      }
    }
    if (!risers_.empty()) noteRise();
    if (risers_.empty() && steep_) noteSteepTreads();
  }

 private:
  // One query rules most boxes out, where their four sides would take four.
  bool hasFloorAbout(const Aabb& piece) {
    const float lowest = piece.max.z - highestStep(profile_) - kLengthTolerance;
    const float highest = piece.max.z - kLeastStairRise;
    const Aabb region = footprint(piece).grown(profile_.bodyWidth).between(lowest, highest);
    return !probe_.solids(region, [&](const Solid& solid) { return solid.top() <= highest; })
                .empty() ||
           probe_.terrain().has_value();
  }

  void noteRise() {
    const Riser& worst =
        *std::max_element(risers_.begin(), risers_.end(), [](const Riser& a, const Riser& b) {
          return sameLength(a.rise(), b.rise()) ? a.to - a.from < b.to - b.from
                                                : a.rise() < b.rise();
        });
    const std::string rise =
        formatRounded(worst.rise(), worst.rise() < profile_.safeRise + 0.01F ? 3 : 2);
    const bool blocks = worst.rise() > profile_.stepHeight + kLengthTolerance;
    Finding& finding = notes_.warn(
        "step-rise", fmt::format("This step rises {}, {}. Keep a rise to {} or less", rise,
                                 blocks ? "so the player cannot walk up it"
                                        : "where head bob and rounding can stop the player",
                                 measure(profile_.safeRise)));
    finding.label = "rise " + rise;
    finding.at = Vec3{Vec2{worst.face().centre()}, worst.upper.top()};
    finding.other = worst.floor.item;
    for (const Riser& riser : risers_) finding.shapes.push_back(riser.face());

    if (!item_.as<Brush>()) return;
    const std::optional<Flight> flight = flightThrough(worst);
    if (flight) offerRespacing(*flight);
    // Lowering a step that leads on to another only hands the fault up.
    if (!flight && !leadsHigher(worst.upper)) offerLowering(worst);
    offerHalfSteps();
  }

  bool leadsHigher(const Solid& step) {
    const float highest = step.top() + highestStep(profile_) + kLengthTolerance;
    const float drop = highestStep(profile_) - profile_.safeRise;
    const Aabb above = footprint(step.box)
                           .grown(profile_.bodyWidth / 2)
                           .between(step.top() + profile_.safeRise - drop, highest);
    return !probe_.solids(above, [&](const Solid& solid) { return solid.top() <= highest; })
                .empty();
  }

  void offerLowering(const Riser& worst) {
    const Brush& brush = *item_.as<Brush>();
    const Aabb whole = collisionBox(brush);
    if (!sameLength(whole.max.z, worst.upper.top())) return;
    const double top = cleanLength(cleanLength(worst.floor.top()) + decimal(profile_.safeRise));
    const bool resizes = (brush.shape == Kind::Box || brush.shape == Kind::Cyl) &&
                         top - whole.min.z >= kThinnestSlab;
    Fix fix{"Lower it to a rise of " + measure(profile_.safeRise)};
    if (std::optional<Extents> extents = extentsOf(item_); extents && resizes) {
      extents->max.z = top;
      fix.repair.steps = {edit::Resize{item_.line, *extents}};
    } else {
      fix.repair.steps = {edit::Move{item_.line, {0, 0, cleanLength(top - whole.max.z)}}};
    }
    notes_.offer(std::move(fix));
  }

  void offerHalfSteps() {
    Fix fix;
    std::vector<Aabb> added;
    std::vector<ItemId> floors;
    for (const Riser& riser : risers_) {
      const float floor = riser.floor.top();
      const Aabb step = riser.strip(0, kHalfStepDepth).between(floor, floor + riser.rise() / 2);
      const auto holdsStep = [&](const Aabb& other) { return contains(other, step); };
      if (std::any_of(added.begin(), added.end(), holdsStep)) continue;
      added.push_back(step);
      floors.push_back(riser.floor.item);
      // A later cut would carve the new step away.
      const bool isCut =
          !probe_.items<Brush>(step, [](const Item& other) { return other.as<Brush>()->cuts(); })
               .empty();
      fix.repair.steps.emplace_back(edit::AddBox{item_.line, cleanExtents(step), isCut});
    }
    fix.description =
        added.size() == 1 ? "Add a half step" : "Add " + counted(added.size(), "half step");
    notes_.offer(std::move(fix), floors);
  }

  bool isWholeBox(const Solid& solid) {
    const Item& item = *notes_.world().find(solid.item);
    return edit::isUprightBox(item) && collisionBox(*item.as<Brush>()) == solid.box;
  }

  std::optional<Riser> stepUpTo(const Solid& upper, Side side) {
    const auto found =
        risersOf(upper, side, kLeastStairRise, highestStep(profile_), profile_, probe_);
    if (found.empty()) return std::nullopt;
    return found.front();
  }

  // A tread is about as wide as the step above, and shows no more of its depth than a few paces.
  bool isTreadOf(const Solid& lower, const Solid& upper, Side side) {
    constexpr float kDeepestTread = 6;
    const float depth = side.sign * (side.edgeOf(lower.box) - side.edgeOf(upper.box));
    const float widening = lower.box.size()[side.along()] - upper.box.size()[side.along()];
    return depth > 0 && depth <= kDeepestTread && widening <= profile_.bodyWidth &&
           isWholeBox(lower);
  }

  std::optional<Solid> stepAbove(const Solid& tread, Side side) {
    const float highest = tread.top() + highestStep(profile_) + kLengthTolerance;
    const Aabb above = footprint(tread.box)
                           .grown(kLengthTolerance)
                           .between(tread.top() + kLeastStairRise, highest);
    for (const Solid& next :
         probe_.solids(above, [&](const Solid& s) { return s.top() <= highest; })) {
      if (!isTreadOf(tread, next, side)) continue;
      const auto riser = stepUpTo(next, side);
      if (riser && riser->floor == tread) return next;
    }
    return std::nullopt;
  }

  std::optional<Flight> flightThrough(const Riser& riser) {
    Flight flight{.side = riser.side, .floor = riser.floor, .landing = riser.upper};
    for (Riser below = riser; isTreadOf(below.floor, below.upper, riser.side);) {
      const auto next = stepUpTo(below.floor, riser.side);
      if (!next || flight.treads.size() > kLongestFlight) break;
      flight.treads.insert(flight.treads.begin(), below.floor);
      flight.floor = next->floor;
      below = *next;
    }
    while (const auto next = stepAbove(flight.landing, riser.side)) {
      if (flight.treads.size() > kLongestFlight) break;
      flight.treads.push_back(flight.landing);
      flight.landing = *next;
    }
    if (flight.treads.empty() || flight.treads.size() > kLongestFlight) return std::nullopt;
    // Steps that are also climbed from the side are a podium, which more treads would not mend.
    const auto onThisSide = [&](const Riser& other) { return other.side == riser.side; };
    const bool isFirst = riser.upper == flight.treads.front();
    if (!isFirst && !std::all_of(risers_.begin(), risers_.end(), onThisSide)) return std::nullopt;
    return flight;
  }

  // The floor and the landing stay. The treads share the same run, unless they would be too short.
  void offerRespacing(const Flight& flight) {
    const Side side = flight.side;
    const float floor = flight.floor.top();
    const float height = flight.landing.top() - floor;
    const auto fewest =
        static_cast<std::size_t>(std::ceil((height - kLengthTolerance) / profile_.safeRise));
    const std::size_t treads = std::max(fewest, flight.treads.size() + 1) - 1;
    const float end = side.edgeOf(flight.landing.box);
    const float run = side.sign * (side.edgeOf(flight.treads.front().box) - end);
    const float depth = std::max(run / static_cast<float>(treads), profile_.bodyWidth / 2 + 0.05F);
    const float rise = height / static_cast<float>(treads + 1);
    // Even thousandths, so that a centre between two faces needs no fourth decimal.
    const auto tidy = [](float length) { return static_cast<float>(roundedTo(length / 2, 3) * 2); };

    Fix fix{fmt::format("Re-space the flight: {} rises of {}", treads + 1, measure(rise))};
    for (std::size_t at = 0; at < treads; ++at) {
      const Solid& old = flight.treads[std::min(at, flight.treads.size() - 1)];
      const Item& model = *notes_.world().find(old.item);
      const float front = end + side.sign * tidy(depth * static_cast<float>(treads - at));
      const float back = end + side.sign * tidy(depth * static_cast<float>(treads - at - 1));
      Aabb box = old.box;
      box.min[side.axis] = std::min(front, back);
      box.max[side.axis] = std::max(front, back);
      box.max.z = floor + tidy(rise * static_cast<float>(at + 1));
      if (old.box.min.z > floor + kLengthTolerance) {
        box.min.z = std::max(floor, box.max.z - old.box.size().z);
      }
      const Extents bounds = cleanExtents(box);
      if (at < flight.treads.size()) {
        fix.repair.steps.emplace_back(
            edit::Resize{model.line, edit::extentsFilling(model, bounds)});
      } else {
        fix.repair.steps.emplace_back(edit::AddBox{model.line, bounds});
      }
    }
    notes_.offer(std::move(fix), std::array{flight.floor.item, flight.landing.item});
  }

  // Each rise is legal, but the body meets this one while its feet are still two or more below.
  void findSteepTreads(const Solid& upper, Side side) {
    const float half = profile_.bodyWidth / 2;
    Riser edge{upper, {}, side, upper.box.min[side.along()], upper.box.max[side.along()]};
    if (edge.to - edge.from < profile_.bodyWidth) return;
    const auto treads = probe_.solids(
        edge.strip(kLengthTolerance, half).between(upper.top() - profile_.safeRise, upper.top()),
        [&](const Solid& solid) {
          const float depth = side.sign * (side.edgeOf(solid.box) - side.edgeOf(upper.box));
          return solid.top() < upper.top() - kLeastStairRise && depth >= half / 2 && depth < half &&
                 sameLength(solid.box.min[side.along()], edge.from) &&
                 sameLength(solid.box.max[side.along()], edge.to);
        });
    if (treads.empty()) return;
    const auto found =
        risersOf(upper, side, highestStep(profile_), 2 * profile_.safeRise, profile_, probe_);
    // Even rises tell a stair from a cornice.
    constexpr float kEvenRises = 0.1F;
    if (!found.empty() &&
        std::abs(found.front().rise() / 2 - (upper.top() - treads.front().top())) <= kEvenRises)
      steep_ = found.front();
  }

  void noteSteepTreads() {
    const std::string rise = measure(steep_->rise());
    Finding& finding =
        notes_.warn("tread-short",
                    fmt::format("The tread below is under {0} deep, so the player meets this step "
                                "from {1} below and stops. Make each tread at least {0} deep",
                                measure(profile_.bodyWidth / 2), rise));
    finding.label = "rise " + rise;
    finding.at = steep_->face().centre();
    finding.shapes = {steep_->face()};
    finding.other = steep_->floor.item;
  }

  LineFindings& notes_;
  Probe& probe_;
  const Profile& profile_;
  const Item& item_;
  std::vector<Riser> risers_;
  std::optional<Riser> steep_;
};

}  // namespace

void checkSteps(LineFindings& notes, Probe& probe) {
  StepSurvey{notes, probe}.run();
}

}  // namespace oz::check
