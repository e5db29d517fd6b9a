// The cliff kit: a row of crags, at any angle.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "edit/kits/builder.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

constexpr double kTurfThickness = 0.2;
constexpr double kCragTaper = 0.83;
constexpr double kSpireTaper = 0.18;
constexpr double kCrownTaper = 0.67;
// Under the ground, so that a crag at its edge does not hang.
constexpr double kFooting = 1;

struct Crag {
  DVec2 centre{0};
  double radius = 0;  // at its foot
  Range height;
  double taper = kCragTaper;

  double topRadius() const { return roundedTo(radius * taper, 1); }
};

class CliffBuilder {
 public:
  explicit CliffBuilder(KitBuilder& builder) : kit_{builder} {}

  bool happens(std::string_view share) { return kit_.random(0.025, 0.975) < kit_.number(share); }

  // Its top is raised until no crag that it touches has the same one, which would flicker.
  Crag fitted(DVec2 centre, double radius, double height, double taper = kCragTaper) const {
    const double level = kit_.from().z;
    Crag crag{{roundedTo(centre.x, 1), roundedTo(centre.y, 1)},
              roundedTo(radius, 1),
              {level - kFooting, level + inSteps(height)},
              taper};
    const auto clashes = [&](const Crag& other) {
      const DVec2 apart = glm::abs(other.centre - crag.centre);
      return std::max(apart.x, apart.y) < other.radius + crag.radius &&
             std::abs(other.height.high - crag.height.high) < kLevelWithin;
    };
    while (std::ranges::any_of(placed_, clashes)) crag.height.high += kCragStep;
    return crag;
  }

  // The image has its moss and shadows painted in, so it covers the rock once from top to foot.
  void addRock(const Crag& crag, bool hasTurf, double wrapsDown = 1) {
    constexpr double kImageShape = 1.2;  // how much wider than high one repeat should be
    constexpr double kMostWraps = 5;
    constexpr double kTurfRepeat = 2.5;
    const int sides = static_cast<int>(kit_.random(5, 8.95));
    const double turn = anyQuarterTurn();
    const double height = crag.height.length() - (hasTurf ? kTurfThickness : 0);
    const double top = crag.topRadius();
    const double girth = std::numbers::pi * (crag.radius + top);
    const double wraps =
        std::clamp(std::round(girth * wrapsDown / (height * kImageShape)), 1.0, kMostWraps);
    placed_.push_back(crag);
    if (!kit_.cylindersKeepColour()) return addBlock(crag, hasTurf);
    kit_.addCone({crag.centre, crag.height.low}, height, {top, crag.radius}, sides, turn,
                 {.texture = kit_.text("texture"), .wraps = DVec2{wraps, wrapsDown}});
    if (!hasTurf) return;
    kit_.addCone({crag.centre, crag.height.low + height}, kTurfThickness, {top - 0.3, top}, sides,
                 turn,
                 {.texture = kit_.text("top"),
                  .wraps = DVec2{std::max(1.0, std::round(top / kTurfRepeat))}});
  }

  // A crag, with its turf and what stands on it.
  void addTopped(const Crag& crag) {
    addRock(crag, happens("turf"));
    const bool hasForest = happens("forest");
    const bool hasCrown = happens("crowns");
    if (hasForest) {
      const double radius = roundedTo(crag.topRadius() * 0.8, 1);
      const double height = roundedTo(std::clamp(radius * 2.3, 8.0, 18.0), 0);
      kit_.addFoliage({crag.centre, crag.height.high - 1}, height, {radius, radius},
                      anyQuarterTurn(), kit_.text("trees"), 1);
    } else if (hasCrown) {
      const DVec2 shift{kit_.random(-0.2, 0.2), kit_.random(-0.2, 0.2)};
      const double rise = inSteps(crag.radius * kit_.random(0.45, 0.75));
      Crag crown = fitted(crag.centre + shift * crag.radius, crag.radius * 0.42,
                          crag.height.high - kit_.from().z + rise, kCrownTaper);
      crown.height.low = crag.height.high - kFooting;
      addRock(crown, false, 0.5);
    }
  }

 private:
  // Any other turn would widen the box that a cylinder collides as.
  double anyQuarterTurn() { return 90 * std::floor(kit_.random(0, 3.95)); }

  static double inSteps(double height) {
    return std::max(1.0, std::round(height / kCragStep)) * kCragStep;
  }

  void addBlock(const Crag& crag, bool hasTurf) {
    const DVec2 half{crag.radius * (1 + crag.taper) / 2};
    kit_.addBox({{crag.centre - half, crag.height.low}, {crag.centre + half, crag.height.high}},
                {kit_.text("texture"), std::max(8.0, std::round(crag.height.length())), 0,
                 hasTurf ? kit_.text("top") : ""});
  }

  KitBuilder& kit_;
  std::vector<Crag> placed_;
};

}  // namespace

Result<void> buildCliff(KitBuilder& builder) {
  // Shares of the radius. At this spacing even the smallest crags leave no gap to walk through.
  constexpr double kSpacing = 1.35;
  constexpr double kSway = 0.25;
  const double radius = builder.number("radius");
  const double height = builder.number("height");
  const double rough = builder.number("rough");
  const DVec2 way{builder.to() - builder.from()};
  const double length = glm::length(way);
  CliffBuilder cliff{builder};
  if (length < kLevelWithin) {
    const double level = builder.from().z;
    cliff.addTopped({DVec2{builder.from()}, radius, {level - kFooting, level + height}});
    return {};
  }
  const KitFrame frame{DVec2{builder.from()}, way / length};
  const int gaps = static_cast<int>(std::ceil(length / (radius * kSpacing)));
  for (int index = 0; index <= gaps; ++index) {
    const double share = static_cast<double>(index) / gaps;
    const double at = length * share;
    const double saddle = 1 - builder.number("dip") * 4 * share * (1 - share);
    const double tall = height * saddle * (1 + rough * builder.random(-0.3, 0.3));
    const double sway = radius * rough * builder.random(-kSway, kSway);
    const double own = radius * (1 + rough * builder.random(-0.15, 0.15));
    cliff.addTopped(cliff.fitted(frame.at(at, sway), own, tall));
    if (cliff.happens("spires")) {
      const double along = at + radius * builder.random(-0.5, 0.5);
      const double peak = tall * builder.random(1.4, 1.8);
      cliff.addRock(cliff.fitted(frame.at(along, -radius), radius * 1.2, peak, kSpireTaper), false);
    }
    if (cliff.happens("ledges")) {
      const double along = at + radius * builder.random(-0.5, 0.5);
      const double low = tall * builder.random(0.3, 0.6);
      cliff.addRock(cliff.fitted(frame.at(along, radius * 0.85), radius * 0.55, low), true);
    }
  }
  return {};
}

}  // namespace oz::edit
