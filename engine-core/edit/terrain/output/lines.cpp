#include "edit/terrain/output/lines.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "edit/kits/builder.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::terrain {
namespace {

constexpr double kExactStep = 0.02;
constexpr std::uint32_t kOpaqueWater = flag::kUnlit | flag::kTwoSided | flag::kNoBspCuts;
// Under the surface, which is the mesh's: the ripples, and then the water.
constexpr Span kSlabDepths{0.06F, 0.14F};

double onStep(float height) {
  return std::round(height / kExactStep) * kExactStep;
}

Extents extentsAt(const Site& site, const Window& cells, double bottom, double top) {
  return {site.origin + DVec3{DVec2{cells.begin}, bottom},
          site.origin + DVec3{DVec2{cells.end}, top}};
}

std::string boxStart(const Extents& box) {
  return fmt::format("add box {} {} {} {} 0", edit::pointText(box.centre()),
                     formatRounded(box.size().x), formatRounded(box.size().z),
                     formatRounded(box.size().y));
}

struct Slab {
  Window cells;
  Vec2 flow{0};
};

// Few rectangles that hold all the water of one level. The rest of each must lie in the ground.
class SlabCover {
 public:
  SlabCover(const Ground& ground, float level) : ground_{ground}, level_{level} {}

  void cover(const Window& within, std::vector<Slab>& slabs) const {
    constexpr float kOneWay = 0.72F;
    constexpr int kShortestBend = 40;
    const Window cells = boundsIn(within);
    if (cells.size().x == 0) return;
    Vec2 flow{0};
    float flowing = 0;
    float wet = 0;
    int showing = 0;
    forEachIn(cells, [&](Cell cell) {
      showing += shows(cell) ? 1 : 0;
      if (!isOwn(cell)) return;
      flow += ground_.flow[cell];
      flowing += glm::length(ground_.flow[cell]);
      ++wet;
    });
    const int longer = cells.size().x >= cells.size().y ? 0 : 1;
    const bool bends =
        glm::length(flow) < kOneWay * flowing && cells.size()[longer] > kShortestBend;
    if (showing == 0 && !bends) return slabs.push_back({cells, flow / wet});
    const auto [axis, at] =
        showing > 0 ? bestCut(cells) : std::pair{longer, (cells.begin + cells.size() / 2)[longer]};
    for (const Window& half : halves(cells, axis, at)) cover(half, slabs);
  }

 private:
  bool isOwn(Cell cell) const { return ground_.water[cell] == level_; }
  bool shows(Cell cell) const {
    return ground_.water[cell] < level_ &&
           (ground_.footing[cell] == Footing::Hole ||
            spanOfCell(ground_.heights, cell).low < level_ - kSlabDepths.low);
  }

  static std::array<Window, 2> halves(const Window& cells, int axis, int at) {
    std::array<Window, 2> parts{cells, cells};
    parts[0].end[axis] = parts[1].begin[axis] = at;
    return parts;
  }

  static Window joined(const Window& a, const Window& b) {
    if (a.size().x == 0 || b.size().x == 0) return a.size().x == 0 ? b : a;
    return {glm::min(a.begin, b.begin), glm::max(a.end, b.end)};
  }

  Window boundsIn(const Window& within) const {
    Window bounds;
    forEachIn(within, [&](Cell cell) {
      if (isOwn(cell)) bounds = joined(bounds, {cell, cell + 1});
    });
    return bounds;
  }

  // The cut whose halves, each shrunk to its water, show least.
  std::pair<int, int> bestCut(const Window& cells) const {
    Grid<int> sums{cells.size() + 1};
    forEachIn({Cell{0}, cells.size()}, [&](Cell at) {
      sums[at + 1] = sums[{at.x, at.y + 1}] + sums[{at.x + 1, at.y}] - sums[at] +
                     (shows(cells.begin + at) ? 1 : 0);
    });
    const auto showing = [&](const Window& part) {
      const Cell low = part.begin - cells.begin;
      const Cell high = part.end - cells.begin;
      return sums[high] - sums[{low.x, high.y}] - sums[{high.x, low.y}] + sums[low];
    };
    std::optional<std::tuple<int, int, int, int>> best;
    for (int axis = 0; axis < 2; ++axis) {
      const int count = cells.size()[axis];
      std::vector<Window> before(count);
      for (int at = 0; at < count; ++at) {
        Window strip = cells;
        strip.begin[axis] += at;
        strip.end[axis] = strip.begin[axis] + 1;
        before[at] = boundsIn(strip);
      }
      std::vector<Window> after = before;
      for (int at = 1; at < count; ++at) {
        before[at] = joined(before[at], before[at - 1]);
        after[count - 1 - at] = joined(after[count - 1 - at], after[count - at]);
      }
      for (int at = 1; at < count; ++at) {
        const std::tuple cut{showing(before[at - 1]) + showing(after[at]),
                             std::abs(2 * at - count) - count, axis, cells.begin[axis] + at};
        best = std::min(best.value_or(cut), cut);
      }
    }
    return {std::get<2>(*best), std::get<3>(*best)};
  }

  const Ground& ground_;
  float level_;
};

// One box is two layers: its top has ripples with gaps between them, and its underside the water.
std::string slabLine(const Site& site, const Extents& box, Vec2 flow, const Profile& profile) {
  constexpr double kRepeat = 8;
  constexpr double kMostRepeats = 56;  // more would be moire
  constexpr DVec2 kDrift{0.11, 0.07};
  constexpr double kCurrent = 1.5;
  const DVec2 size{box.size()};
  const double repeat = std::max(kRepeat, std::ceil(std::max(size.x, size.y) / kMostRepeats));
  const DVec2 scale = size / repeat / static_cast<double>(profile.thinBoxUvFactor);
  // Measured from the terrain's corner, so that neighbours' patterns meet.
  const auto offset = [&](double place) { return formatRounded(glm::fract(place / repeat), 4); };
  const DVec3 low = box.min - site.origin;
  const DVec3 high = box.max - site.origin;
  // With its flag, a pan of 0 would be a fault.
  const auto pan = [&](double speed) {
    return formatRounded(std::copysign(std::max(std::abs(speed) / repeat, 0.002), speed), 3);
  };
  const DVec2 fast = DVec2{flow} * kCurrent + kDrift;
  const DVec2 slow = DVec2{flow} * kCurrent * 0.55 - kDrift;
  const std::uint32_t flags = kOpaqueWater | flag::kPanU | flag::kPanV;
  return fmt::format(
      "{0} flags={1} texPath={2}{3} texScaleU={4} texScaleV={5} texOffsetU={6} texOffsetV={7} "
      "panU={8} panV={9} facepy_flags={10} facepy_tex={2}{11} facepy_cutoff=0.5 "
      "facepy_uvOffsetU={12} facepy_panU={13} facepy_panV={14} facepx_flags={15} facenx_flags={15} "
      "facepz_flags={15} facenz_flags={15}",
      boxStart(box), flags, site.stem, kWaterImages[0], formatRounded(scale.x, 5),
      formatRounded(scale.y, 5), offset(-high.x), offset(-high.y), pan(slow.x), pan(slow.y),
      flags | flag::kMasked, kWaterImages[1], offset(low.x), pan(-fast.x), pan(fast.y),
      flag::kInvisible);
}

// The sea goes on beyond the ground.
Window outToSea(Window cells, Cell end) {
  constexpr int kOffing = 200;
  for (int axis = 0; axis < 2; ++axis) {
    if (cells.begin[axis] == 0) cells.begin[axis] -= kOffing;
    if (cells.end[axis] == end[axis]) cells.end[axis] += kOffing;
  }
  return cells;
}

void addFall(const Site& site, const Ground& ground, const Fall& fall, const Profile& profile,
             std::vector<std::string>& lines) {
  constexpr DVec2 kRepeat{6, 9};
  constexpr double kPan = 0.75;
  const int across = 1 - fall.axis;
  Cell lastUpper = fall.lip;
  lastUpper[fall.axis] -= fall.way > 0 ? 1 : 0;
  const auto pours = [&](int at) {
    Cell cell = lastUpper;
    cell[across] = at;
    Cell brim = fall.lip;
    brim[across] = at;
    Vec2 middle{brim};
    middle[across] += 0.5F;
    return ground.water.holds(cell) && ground.water[cell] == fall.levels.high &&
           blendedAt(ground.heights, middle) < fall.levels.high;
  };
  Window cells{lastUpper, lastUpper};
  while (pours(cells.begin[across] - 1)) --cells.begin[across];
  while (pours(cells.end[across])) ++cells.end[across];
  cells.begin[fall.axis] += fall.way;
  cells.end[fall.axis] = cells.begin[fall.axis] + 1;
  const double width = cells.size()[across];
  if (width == 0) return;

  const Extents box =
      extentsAt(site, cells, onStep(fall.levels.low - 0.1F), onStep(fall.levels.high));
  // A tall fall has longer streaks, and so no rows of them.
  const DVec2 size{width, box.size().z};
  const DVec2 repeat = glm::max(kRepeat, DVec2{std::min(size.x, size.y / 2), size.y * 0.8});
  const DVec2 scale = size / repeat / static_cast<double>(profile.boxUvFactor);
  lines.push_back(
      fmt::format("{} flags={} texPath={}{} texScaleU={} texScaleV={} cutoff=0.5 panV={} "
                  "facepy_texScaleV={}",
                  boxStart(box), kOpaqueWater | flag::kMasked | flag::kPanV, site.stem,
                  kWaterImages[2], formatRounded(scale.x, 5), formatRounded(scale.y, 5),
                  formatNumber(profile.boxWallV == WallV::Down ? -kPan : kPan),
                  formatRounded(scale.y / box.size().z, 5)));
  DVec3 foot{DVec2{box.centre()}, box.min.z + 0.4};
  foot[fall.axis] += fall.way;
  lines.push_back(fmt::format(
      "ParticleEmitter spray {} {} 1.2 2 55 0.22 0.05 225 238 245 170 195 210 0 {} 0 0 1 0",
      edit::pointText(foot), formatNumber(std::min(8 * width, 80.0)), formatRounded(width * 0.4)));
}

}  // namespace

std::string meshName(const Site& site, Cell chunk) {
  return fmt::format("{}_{}_{}.glb", site.stem, chunk.x, chunk.y);
}

std::string meshLine(const Site& site, Cell chunk, const Window& cells) {
  return fmt::format("Mesh.Static {} {} 0", meshName(site, chunk),
                     edit::pointText(extentsAt(site, cells, 0, 0).min));
}

std::string columnLine(const Site& site, const Column& column) {
  return boxStart(
             extentsAt(site, column.cells, column.bottom * kExactStep, column.top * kExactStep)) +
         " flags=16";
}

std::vector<std::string> waterLines(const Site& site, const Ground& ground,
                                    std::optional<float> sea, const Profile& profile) {
  std::map<float, Window, std::greater<>> levels;
  forEachIn(ground.water.all(), [&](Cell cell) {
    if (!ground.isWet(cell)) return;
    Window& bounds = levels.try_emplace(ground.water[cell], Window{cell, cell}).first->second;
    bounds = {glm::min(bounds.begin, cell), glm::max(bounds.end, cell + 1)};
  });
  const std::string_view name = std::string_view{site.stem}.substr(site.stem.rfind('/') + 1);
  std::vector<std::string> lines;
  int zones = 0;
  for (const auto& [level, bounds] : levels) {
    std::vector<Slab> slabs;
    SlabCover{ground, level}.cover(bounds, slabs);
    for (const Slab& slab : slabs) {
      const Window cells = level == sea ? outToSea(slab.cells, ground.cells()) : slab.cells;
      const double top = onStep(level);
      lines.push_back(slabLine(
          site,
          extentsAt(site, cells, top - decimal(kSlabDepths.high), top - decimal(kSlabDepths.low)),
          slab.flow, profile));
      const float bed = spanOf(ground.heights, {slab.cells.begin, slab.cells.end + 1}).low;
      const Extents zone = extentsAt(site, slab.cells, std::floor(bed - kMostMiss), top);
      lines.push_back(fmt::format("zone water {} {} 1 name={}_water_{}", edit::pointText(zone.min),
                                  edit::pointText(zone.max), name, ++zones));
    }
  }
  for (const Fall& fall : ground.falls) addFall(site, ground, fall, profile, lines);
  return lines;
}

}  // namespace oz::terrain
