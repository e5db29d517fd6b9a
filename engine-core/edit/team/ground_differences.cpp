// What was done to a terrain, from its two sources.

#include <fmt/core.h>

#include "edit/team/differences.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

using terrain::Cell;
using terrain::Placed;

class GroundComparer {
 public:
  GroundComparer(const Placed& before, const Placed& after) : before_{before}, after_{after} {}

  std::vector<Difference> run() && {
    const terrain::Source& was = before_.land->source;
    const terrain::Source& is = after_.land->source;
    if (const std::string move = moveText(after_.site.origin - before_.site.origin);
        !move.empty() && was.cells() == is.cells())
      noteWhole("Terrain " + move);
    if (was.cells() != is.cells()) {
      noteWhole(fmt::format("Terrain resized to {} by {}", is.cells().x, is.cells().y));
      return std::move(found_);
    }
    notePatches();
    noteCurves(was.curves, is.curves);
    if (was.lakes != is.lakes) noteWhole("Terrain's lakes changed");
    if (std::tie(was.sea, was.snowLine, was.climate, was.closed, was.scenery, was.seed,
                 was.sounds) !=
        std::tie(is.sea, is.snowLine, is.climate, is.closed, is.scenery, is.seed, is.sounds))
      noteWhole("Terrain's settings changed");
    if (was.sun != is.sun) noteWhole("Terrain's light baked again");
    return std::move(found_);
  }

 private:
  void noteWhole(std::string text) {
    const auto boxOf = [](const Placed& placed) {
      return Aabb{Vec3{placed.bounds().min}, Vec3{placed.bounds().max}};
    };
    found_.push_back({.text = std::move(text),
                      .oldPlaces = {boxOf(before_)},
                      .newPlaces = {boxOf(after_)},
                      .group = after_.heading,
                      .subject = Difference::Subject::Settings});
  }

  static Aabb boxOver(const Placed& placed, terrain::Window points) {
    points = points.within(placed.land->ground.heights.all());
    const terrain::Span heights = terrain::spanOf(placed.land->ground.heights, points);
    const Vec3 origin{placed.site.origin};
    return {origin + Vec3{Vec2{points.begin}, heights.low},
            origin + Vec3{Vec2{points.end - 1}, heights.high}};
  }

  void noteAt(Difference::Kind kind, std::string_view what, const terrain::Window& points) {
    const Aabb box = boxOver(after_, points);
    found_.push_back({.kind = kind,
                      .text = fmt::format("{} near {} {}", what, formatRounded(box.centre().x, 0),
                                          formatRounded(box.centre().y, 0)),
                      .oldPlaces = {boxOver(before_, points)},
                      .newPlaces = {box},
                      .group = after_.heading,
                      .subject = Difference::Subject::Strokes});
  }

  // Each patch of points that hangs together is one piece of work.
  void notePatches() {
    const terrain::Source& was = before_.land->source;
    const terrain::Source& is = after_.land->source;
    terrain::Grid<std::uint8_t> isOpen{is.heights.size()};
    forEachIn(isOpen.all(), [&](Cell point) {
      bool differs = was.heights[point] != is.heights[point];
      for (std::size_t layer = 0; layer < is.layers.size(); ++layer)
        differs = differs || was.layers[layer][point] != is.layers[layer][point];
      // Specks of one stroke belong together.
      constexpr int kGap = 2;
      if (differs)
        forEachIn(terrain::Window{point, point + 1}.grown(kGap).within(isOpen.all()),
                  [&](Cell near) { isOpen[near] = 1; });
    });
    forEachIn(isOpen.all(), [&](Cell start) {
      if (isOpen[start] == 0) return;
      terrain::Window patch{start, start + 1};
      terrain::Span rise;
      terrain::flood({start}, isOpen.all(), [&](Cell point) {
        if (std::exchange(isOpen[point], 0) == 0) return false;
        patch = {glm::min(patch.begin, point), glm::max(patch.end, point + 1)};
        const float change = is.heights[point] - was.heights[point];
        rise = {std::min(rise.low, change), std::max(rise.high, change)};
        return true;
      });
      constexpr float kClearly = 4;
      std::string_view verb = rise.length() == 0 ? "painted" : "reshaped";
      if (rise.high > -rise.low * kClearly) verb = "raised";
      if (-rise.low > rise.high * kClearly) verb = "lowered";
      noteAt(Difference::Kind::Changed, fmt::format("ground {}", verb), patch);
    });
  }

  void noteCurve(const std::optional<terrain::Curve>& was,
                 const std::optional<terrain::Curve>& is) {
    const terrain::Curve& curve = is ? *is : *was;
    Difference::Kind kind = is ? Difference::Kind::Added : Difference::Kind::Removed;
    if (was && is) kind = Difference::Kind::Changed;
    const terrain::Window all = after_.land->ground.heights.all();
    std::optional<terrain::Window> points;
    for (const terrain::CurvePoint& point : curve.points) {
      const Cell at = glm::clamp(terrain::cellAt(point.at), Cell{0}, all.end - 1);
      const terrain::Window own = terrain::windowRound(Vec2{at}, point.width / 2);
      points = {glm::min(points.value_or(own).begin, own.begin),
                glm::max(points.value_or(own).end, own.end)};
    }
    noteAt(kind, fmt::format("{} {}", nameOf(terrain::kCurveNames, curve.kind), kindName(kind)),
           *points);
    found_.back().subject = Difference::Subject::Path;
    found_.back().oldPath = was;
    found_.back().newPath = is;
  }

  void noteCurves(std::vector<terrain::Curve> gone, const std::vector<terrain::Curve>& curves) {
    std::vector<terrain::Curve> come = curves;
    std::erase_if(come, [&](const terrain::Curve& curve) { return std::erase(gone, curve) > 0; });
    for (const terrain::Curve& curve : come) {
      const auto old = std::ranges::find(gone, curve.kind, &terrain::Curve::kind);
      noteCurve(old == gone.end() ? std::nullopt : std::optional{*old}, curve);
      if (old != gone.end()) gone.erase(old);
    }
    for (const terrain::Curve& curve : gone) noteCurve(curve, std::nullopt);
  }

  const Placed& before_;
  const Placed& after_;
  std::vector<Difference> found_;
};

}  // namespace

std::vector<Difference> terrainDifferences(const World& before, const World& after,
                                           ItemId heading) {
  const Result<Placed> was = terrain::openTerrain(before, *before.groupHeadedBy(heading));
  const Result<Placed> is = terrain::openTerrain(after, *after.groupHeadedBy(heading));
  if (!was || !is) return {};
  return GroundComparer{*was, *is}.run();
}

}  // namespace oz::edit
