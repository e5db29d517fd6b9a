#include "edit/terrain/source/landforms.hpp"

#include <cmath>
#include <numeric>

#include "base/noise.hpp"
#include "edit/terrain/source/noise.hpp"

// A landform is soft ground that rain has worn, under steep rock. Little lies between the two,
// since a slope that is only just walked costs a box for each cell.
namespace oz::terrain {
namespace {

constexpr float kErosionCell = 2;
constexpr float kScarpSlope = 2.4F;
constexpr float kSeaShare = 0.14F;

// Heights are shares of the whole height.
struct Relief {
  float soft = 0;
  float rock = 0;
};

class Shaper {
 public:
  Shaper(Cell cells, const Landform& form, float height)
      : form_{form}, size_{cells}, side_{std::min(size_.x, size_.y)}, height_{height} {}

  Relief at(Vec2 place) const {
    switch (form_.shape) {
      case Shape::Valley:
        return valley(place);
      case Shape::Canyon:
        return canyon(place);
      case Shape::Island:
        return island(place);
      default:
        return hills(place);
    }
  }

  float scenery() const {
    if (form_.shape == Shape::Valley) return side_ * 0.36F;
    return form_.shape == Shape::Hills && form_.closed ? 2 * rimWidth() : 0;
  }

 private:
  float rough(Vec2 place, float size, int octaves, std::uint32_t which, float gain = 0.5F) const {
    return roughNoise(place / size + 0.37F, octaves, form_.seed * 32 + which, gain);
  }
  float ridges(Vec2 place, float size) const { return ridgeNoise(place / size, 4, form_.seed); }
  float rimWidth() const { return std::min(side_ * 0.085F, 24.0F); }
  int longAxis() const { return size_.y > size_.x ? 1 : 0; }

  // With rounded corners.
  float fromEdge(Vec2 place) const {
    const float corner = side_ * 0.25F;
    const Vec2 inside = glm::min(place, size_ - place);
    if (std::min(inside.x, inside.y) > corner) return std::min(inside.x, inside.y);
    return corner - glm::length(glm::max(corner - inside, 0.0F));
  }

  // A face that rises by `share`, from where `into` is 0.
  float scarp(float into, float share) const {
    return share * ease(0, std::max(2.5F, 1.5F * share * height_ / kScarpSlope), into);
  }

  // Buttresses and bays, for the foot of a scarp.
  float bays(Vec2 place, float depth) const {
    return depth * rough(place, 38, 2, 1) + std::min(depth, 1.6F) * rough(place, 8, 2, 2);
  }

  // An unbroken face of uneven height, with knuckles of rock over it.
  float crags(Vec2 place, float into, float share) const {
    const float face = share * (0.8F + 0.4F * std::clamp(rough(place, 26, 2, 6), -0.5F, 1.0F));
    return scarp(into, face) +
           scarp(into - 9 + 12 * rough(place, 17, 2, 11), 0.45F * share) * ease(0, 3, into);
  }

  // Here and there, rock breaks through the turf.
  float outcrops(Vec2 place) const {
    constexpr float kHighest = 5;
    const float into = 17 * (rough(place, 21, 3, 13, 0.35F) - 0.66F);
    return std::min(kHighest / height_, 0.15F) * ease(0, 1.8F, into) *
           (0.75F + 0.3F * rough(place, 4, 1, 14) + 0.12F * into);
  }

  Relief hills(Vec2 place) const {
    const float size = std::clamp(side_ * 0.3F, 40.0F, 90.0F);
    const Vec2 bent =
        place + 0.2F * size * Vec2{rough(place, size, 1, 3), rough(place, size, 1, 4)};
    Relief relief{.soft = 0.25F + 0.3F * rough(bent, size, 3, 5, 0.33F)};
    relief.rock = outcrops(place);
    if (!form_.closed) return relief;
    const float into = rimWidth() - fromEdge(place) + bays(place, rimWidth() * 0.45F);
    const float beyond = ease(0, rimWidth(), into);
    relief.soft += 0.07F * ease(-2 * rimWidth(), 0, into) + 0.5F * beyond * ridges(place, 40);
    relief.rock += crags(place, into, 0.26F);
    return relief;
  }

  // From the line that winds along the longer side.
  float offCourse(Vec2 place, float swing, float bend) const {
    const int along = longAxis();
    const auto middle = [&](float at) {
      return size_[1 - along] / 2 +
             swing * std::clamp(rough({at, 0}, bend, 2, 7, 0.3F), -1.0F, 1.0F);
    };
    const float lean = middle(place[along] + 0.5F) - middle(place[along] - 0.5F);
    return std::abs(place[1 - along] - middle(place[along])) / std::sqrt(1 + lean * lean);
  }

  Relief valley(Vec2 place) const {
    const float off = offCourse(place, side_ * 0.1F, side_ * 0.5F);
    const float half = side_ * 0.25F;
    float into = off - half;
    if (form_.closed) into = std::max(into, rimWidth() * 0.8F - fromEdge(place));
    into += bays(place, side_ * 0.045F);
    const float upstream = 1 - place[longAxis()] / size_[longAxis()];
    const float floor = 0.13F * ease(0, 1, upstream) + 0.2F * ease(0, 1.5F * half, off) +
                        0.06F * ease(-half, half, off) * rough(place, 40, 2, 8, 0.35F);
    const float peaks = ease(0, side_ * 0.2F, into) * (0.2F + 0.5F * ridges(place, side_ * 0.3F));
    return {floor + peaks,
            crags(place, into, 0.16F) + outcrops(place) * ease(0.3F * half, 0.6F * half, off)};
  }

  Relief canyon(Vec2 place) const {
    const float half = std::max(side_ * 0.075F, 8.0F) * (1 + 0.3F * rough(place, 70, 1, 9));
    float into = offCourse(place, side_ * 0.2F, side_ * 0.5F) - half;
    if (form_.closed) into = std::max(into, rimWidth() * 0.6F + 2 - fromEdge(place));
    const float bench = 0.3F * height_ + 2;
    const float lower = into + bays(place, half * 0.25F);
    const float upper = into - bench + bays(place + 500.0F, bench * 0.55F);
    const float upstream = 1 - place[longAxis()] / size_[longAxis()];
    return {
        0.08F * upstream + 0.05F * rough(place, 46, 2, 8, 0.35F) + 0.06F * ease(-half, 2, lower),
        scarp(lower, 0.42F) + scarp(std::min(upper, lower), 0.36F) +
            scarp(std::min(upper - 8, 30 * rough(place, 44, 3, 12) - 8), 0.2F)};
  }

  Relief island(Vec2 place) const {
    const float out = glm::length((place - size_ / 2.0F) / (size_ / 2.0F));
    const float inland =
        0.88F - out + 0.2F * rough(place, side_ * 0.3F, 3, 10) * ease(1, 0.7F, out);
    const float crag = (inland - 0.58F) * side_ / 2 + bays(place, side_ * 0.04F);
    const float land = 0.2F * ease(-0.1F, 0.3F, inland) +
                       ease(0.15F, 0.7F, inland) * (0.12F + 0.07F * rough(place, 50, 2, 8, 0.35F));
    return {land + 0.42F * ease(0, side_ * 0.09F, crag) * ridges(place, side_ * 0.2F),
            crags(place, crag, 0.22F) + outcrops(place) * ease(0, 0.1F, inland)};
  }

  Landform form_;
  Vec2 size_;
  float side_;
  float height_;
};

// Rain runs down the steepest way, and cuts deeper the more of it has gathered.
void wearDown(Field& heights) {
  constexpr float kWear = 0.035F;
  constexpr float kMostWear = 0.45F;
  std::vector<Cell> order;
  forEachIn(heights.all(), [&](Cell point) { order.push_back(point); });
  std::ranges::stable_sort(order, [&](Cell a, Cell b) { return heights[a] > heights[b]; });
  Field rain{heights.size(), 1};
  for (const Cell point : order) {
    Cell lowest = point;
    float steepest = 0;
    float strongest = 0;
    for (const Cell step : kAllSteps) {
      const float slope =
          (heights[point] - heights.nearest(point + step)) / glm::length(Vec2{step});
      // By chance as well, or every gully would follow the lattice.
      const float pull = slope * (0.15F + hashedFraction(point.x, point.y, step.x + 3 * step.y));
      if (pull <= strongest || !heights.holds(point + step)) continue;
      strongest = pull;
      steepest = slope;
      lowest = point + step;
    }
    rain[lowest] += rain[point];
    heights[point] -= steepest * std::min(kWear * std::sqrt(rain[point]), kMostWear);
  }
}

Field eroded(Field heights) {
  constexpr int kRounds = 16;
  constexpr float kCreep = 0.12F;
  for (int round = 0; round < kRounds; ++round) {
    wearDown(heights);
    const Field even = blurred(heights, 1);
    forEachIn(heights.all(),
              [&](Cell at) { heights[at] = glm::mix(heights[at], even[at], kCreep); });
  }
  return heights;
}

void stretchTo(Field& heights, float height) {
  const Span span = spanOf(heights, heights.all());
  for (float& value : heights.values())
    value = span.length() > 0 ? (value - span.low) / span.length() * height : 0;
}

}  // namespace

float usualHeight(Shape shape, Cell cells) {
  const auto side = static_cast<float>(std::min(cells.x, cells.y));
  const float share =
      std::array{0.08F, 0.12F, 0.22F, 0.11F, 0.12F}[static_cast<std::size_t>(shape)];
  return std::round(std::min(side * share + std::min(side / 16, 3.0F), 64.0F));
}

Source landformSource(Cell cells, const Landform& landform) {
  Source source = flatSource(cells);
  source.seed = landform.seed;
  source.closed = landform.closed;
  if (landform.shape == Shape::Flat) return source;

  const float height = landform.height.value_or(usualHeight(landform.shape, cells));
  if (height <= 0) return source;
  const Shaper shaper{cells, landform, height};
  Field soft{Cell{Vec2{cells} / kErosionCell} + 2};
  forEachIn(soft.all(),
            [&](Cell at) { soft[at] = height * shaper.at(Vec2{at} * kErosionCell).soft; });
  soft = eroded(std::move(soft));
  Field& heights = source.heights;
  forEachIn(heights.all(),
            [&](Cell at) { heights[at] = blendedAt(soft, Vec2{at} / kErosionCell); });
  heights = blurred(std::move(heights), 1);
  forEachIn(heights.all(), [&](Cell at) { heights[at] += height * shaper.at(Vec2{at}).rock; });
  stretchTo(heights, height);

  constexpr float kLeastSnowyHeight = 36;
  source.scenery = shaper.scenery();
  if (landform.shape == Shape::Canyon) source.climate = Climate::Desert;
  if (landform.shape == Shape::Island) source.sea = kSeaShare * height;
  if (landform.shape == Shape::Valley && height >= kLeastSnowyHeight)
    source.snowLine = 0.72F * height;
  return source;
}

Source imageSource(Cell cells, const Field& greys, float height) {
  Source source = flatSource(cells);
  const Vec2 scale = Vec2{greys.size() - 1} / Vec2{cells};
  forEachIn(source.heights.all(),
            [&](Cell at) { source.heights[at] = height * blendedAt(greys, Vec2{at} * scale); });
  return source;
}

Source extendedSource(const Source& old, Cell place, Source wider) {
  constexpr float kLeastBlend = 16;
  constexpr float kRunPerRise = 5;
  constexpr float kEvenFrom = 12;
  const Field even = blurred(old.heights, 40);
  Source source = old;
  source.heights = std::move(wider.heights);
  source.layers = std::move(wider.layers);
  forEachIn(source.heights.all(), [&](Cell at) {
    const Cell inOld = at - place;
    const float away = glm::length(Vec2{inOld - glm::clamp(inOld, Cell{0}, old.cells())});
    // The old edge's bumps would be drawn out into furrows.
    const float edge =
        glm::mix(old.heights.nearest(inOld), even.nearest(inOld), ease(0, kEvenFrom, away));
    float& height = source.heights[at];
    const float blend = kLeastBlend + kRunPerRise * std::abs(even.nearest(inOld) - height);
    height = glm::mix(edge, height, ease(0, blend, away));
    if (away > 0) return;
    for (std::size_t layer = 0; layer < old.layers.size(); ++layer)
      source.layers[layer][at] = old.layers[layer][inOld];
  });
  for (Curve& curve : source.curves) {
    for (CurvePoint& point : curve.points) point.at += Vec2{place};
  }
  for (Lake& lake : source.lakes) lake.at += Vec2{place};
  return source;
}

}  // namespace oz::terrain
