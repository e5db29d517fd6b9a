#include "tools/terrain/terrain_marks.hpp"

#include <cmath>
#include <numbers>

#include "tools/terrain/ground_drag.hpp"

namespace oz::editor {
namespace {

using render::Colour;
using render::Depth;
using render::faded;
using render::Overlay;
using terrain::Cell;
using terrain::Footing;
using terrain::Placed;

// In the order of Footing.
constexpr std::array kFootings{render::LegendEntry{render::rgb(0x6FC3FF), "Walked"},
                               render::LegendEntry{render::rgb(0xFFE14D), "Jumped: a ledge"},
                               render::LegendEntry{render::rgb(0xF0452B), "Wall, also from above"}};
constexpr Colour kBrushColour = render::rgb(0xFFFFFF);

Vec3 markPoint(const Placed& placed, Vec2 place) {
  constexpr double kLift = 0.06;
  DVec3 point = placed.onGround(place);
  point.z = std::max(point.z, placed.site.origin.z +
                                  placed.land->ground.water.nearest(terrain::cellAt(place))) +
            kLift;
  return point;
}

Vec3 latticePoint(const Placed& placed, Cell point) {
  constexpr float kLift = 0.06F;
  return Vec3{placed.site.origin} + Vec3{Vec2{point}, placed.land->ground.heights[point] + kLift};
}

void addRing(Overlay& overlay, const Placed& placed, Vec2 middle, float radius, float opacity) {
  const int count = std::clamp(static_cast<int>(radius * 6), 24, 240);
  const auto pointAt = [&](int index) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(index) / static_cast<float>(count);
    return markPoint(placed, middle + radius * Vec2{std::cos(angle), std::sin(angle)});
  };
  for (int index = 0; index < count; ++index)
    overlay.lines.push_back(
        {pointAt(index), pointAt(index + 1), faded(kBrushColour, opacity), 2, Depth::SeeThrough});
}

// Where the walked ground ends, all over the terrain.
void addFootingEdges(Overlay& overlay, const Placed& placed) {
  const terrain::Grid<Footing>& footing = placed.land->ground.footing;
  for (int y = 0; y + 1 < footing.size().y; ++y) {
    const Footing* row = &footing[{0, y}];
    const Footing* next = row + footing.size().x;
    const auto addEdge = [&](Footing a, Footing b, Cell from, Cell to) {
      if (std::max(a, b) == Footing::Hole) return;
      overlay.lines.push_back(
          {latticePoint(placed, from), latticePoint(placed, to),
           faded(kFootings[static_cast<std::size_t>(std::max(a, b))].colour, 0.8F)});
    };
    for (int x = 0; x + 1 < footing.size().x; ++x) {
      if (row[x] != row[x + 1]) addEdge(row[x], row[x + 1], {x + 1, y}, {x + 1, y + 1});
      if (row[x] != next[x]) addEdge(row[x], next[x], {x, y + 1}, {x + 1, y + 1});
    }
  }
}

// Each cell's colour, round the brush.
void addFootingTint(Overlay& overlay, const Placed& placed, Vec2 middle, float radius) {
  constexpr float kWidestTint = 20;
  const terrain::Ground& ground = placed.land->ground;
  const float reach = std::min(radius + 3, kWidestTint);
  terrain::forEachIn(
      terrain::windowRound(middle, reach).within(ground.footing.all()), [&](Cell cell) {
        const Footing footing = ground.footing[cell];
        const float fade = std::min((reach - glm::distance(Vec2{cell} + 0.5F, middle)) / 3, 1.0F);
        if (footing == Footing::Hole || fade <= 0) return;
        const Colour colour = faded(kFootings[static_cast<std::size_t>(footing)].colour,
                                    fade * (footing == Footing::Walked ? 0.16F : 0.45F));
        const auto corner = [&](int which) {
          return latticePoint(placed, cell + terrain::kCorners[which]);
        };
        const bool forward = terrain::isSplitForward(ground.heights, cell);
        overlay.triangles.push_back({corner(0), corner(1), corner(forward ? 3 : 2), colour});
        overlay.triangles.push_back({corner(forward ? 0 : 1), corner(3), corner(2), colour});
      });
}

void addCurveLines(Overlay& overlay, const Placed& placed, const terrain::Curve& curve,
                   bool isTouched) {
  constexpr std::size_t kStride = 2;
  const terrain::Course course = terrain::courseOf(curve);
  const Colour colour = isTouched ? render::colour::kSelection : kBrushColour;
  for (std::size_t at = 0; at + 1 < course.size(); at += kStride) {
    for (const float side : {-0.5F, 0.0F, 0.5F}) {
      if (side != 0 && !isTouched) continue;
      const auto pointOf = [&](const terrain::CourseStep& step) {
        return markPoint(placed, step.at + terrain::rightOf(step.way) * step.width * side);
      };
      overlay.lines.push_back(
          {pointOf(course[at]), pointOf(course[std::min(at + kStride, course.size() - 1)]),
           faded(colour, side == 0 ? 0.9F : 0.5F), side == 0 ? 2.0F : 1.0F, Depth::SeeThrough});
    }
  }
}

std::vector<Placed> shownTerrains(const Editor& editor) {
  std::vector<Placed> all;
  if (editor.tools.tool != Tool::Terrain) return all;
  for (const Group* group : terrain::terrainsIn(editor.world())) {
    if (Result<Placed> placed = terrain::openTerrain(editor.world(), *group))
      all.push_back(*std::move(placed));
  }
  return all;
}

void addPointerMarks(Overlay& overlay, const Editor& editor, const Placed& placed, Vec2 at) {
  const TerrainTool& settings = editor.tools.terrain;
  if (isGroundBrush(settings.tool)) {
    addRing(overlay, placed, at, settings.radius, 1);
    if (settings.tool < GroundTool::Hole && settings.tool != GroundTool::Ramp)
      addRing(overlay, placed, at, std::max(settings.radius * (1 - settings.falloff), 0.2F), 0.5F);
    if (settings.showsFooting && settings.tool != GroundTool::Paint)
      addFootingTint(overlay, placed, at, settings.radius);
  }
  if (!curveKindOf(settings.tool) || editor.tools.drag) return;
  addRing(overlay, placed, at, settings.width / 2, 0.8F);
  // The leg that a click would add.
  std::optional<terrain::Curve> next = settings.extendsCurve ? touchedCurve(editor) : std::nullopt;
  if (settings.firstPoint)
    next = {.points = {{placed.local(*settings.firstPoint), settings.width}}};
  if (!next) return;
  next->points = {next->points.back(), {at, settings.width}};
  addCurveLines(overlay, placed, *next, false);
}

}  // namespace

void addTerrainMarks(Overlay& overlay, const Editor& editor) {
  if (editor.tools.tool != Tool::Terrain) return;
  const TerrainTool& settings = editor.tools.terrain;
  const std::optional<GroundHit> hit =
      editor.tools.pointer ? groundUnder(editor.workspace.settledWorld(), *editor.tools.pointer)
                           : std::nullopt;
  for (const Placed& placed : shownTerrains(editor)) {
    if (settings.showsFooting) addFootingEdges(overlay, placed);
    const std::vector<terrain::Curve>& curves = placed.land->source.curves;
    for (std::size_t index = 0; index < curves.size(); ++index) {
      if (curves[index].kind == curveKindOf(settings.tool))
        addCurveLines(overlay, placed, curves[index],
                      settings.curve == CurveId{placed.heading, index});
    }
    if (hit && hit->placed.heading == placed.heading)
      addPointerMarks(overlay, editor, placed, hit->at);
  }
}

std::span<const render::LegendEntry> terrainLegend(const Editor& editor) {
  const bool shows = editor.tools.terrain.showsFooting && !shownTerrains(editor).empty();
  return std::span{kFootings}.first(shows ? kFootings.size() : 0);
}

std::vector<PathDot> pathDots(const Editor& editor, const Pointer* pointer) {
  const TerrainTool& settings = editor.tools.terrain;
  std::vector<PathDot> dots;
  if (editor.tools.tool != Tool::Terrain || !curveKindOf(settings.tool)) return dots;
  const std::optional<PathHandle> hovered =
      pointer && !editor.tools.drag ? pathHandleAt(editor, *pointer) : std::nullopt;
  for (const Placed& placed : shownTerrains(editor)) {
    for (const PathHandle& handle : pathHandlesOf(placed)) {
      if (isOffered(settings, placed, handle))
        dots.push_back({handle.at, handle.inserts, hovered && hovered->at == handle.at});
    }
    if (settings.firstPoint && placed.holds(*settings.firstPoint))
      dots.push_back({markPoint(placed, placed.local(*settings.firstPoint))});
  }
  return dots;
}

}  // namespace oz::editor
