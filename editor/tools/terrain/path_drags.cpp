// Drawing paths, and dragging their points.

#include <fmt/core.h>

#include "format/numbers.hpp"
#include "tools/terrain/ground_drag.hpp"

namespace oz::editor {
namespace {

using terrain::Curve;

constexpr float kPathGrab = 11;
constexpr float kLeastLeg = 3;

std::string pathLabel(std::string_view verb, terrain::CurveKind kind) {
  return fmt::format("{} {}", verb, terrain::nameOf(terrain::kCurveNames, kind));
}

class CurveDrag : public GroundDrag {
 protected:
  CurveDrag(const terrain::Placed& placed, std::string label, std::size_t index)
      : GroundDrag{placed, std::move(label)}, index_{index} {}

  const Curve& curve() const { return source().curves[index_]; }
  Curve& changeCurve() { return changeSource().curves[index_]; }
  CurveId id() const { return {placed().heading, index_}; }

  Result<void> check(const terrain::Land& land) const override {
    return terrain::checkCurve(land, land.source.curves[index_]);
  }

 private:
  std::size_t index_;
};

// Moves one point, which may be new. With Shift, or by the wheel, it sets the point's width.
class CurvePointDrag final : public CurveDrag {
 public:
  CurvePointDrag(const terrain::Placed& placed, const PathHandle& handle)
      : CurveDrag{placed, pathLabel("Change", placed.land->source.curves[handle.curve.index].kind),
                  handle.curve.index},
        point_{handle.point} {
    if (!handle.inserts) return;
    std::vector<terrain::CurvePoint>& points = changeCurve().points;
    const float width =
        (points[point_ - 1].width + points[std::min(point_, points.size() - 1)].width) / 2;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(point_),
                  {placed.local(DVec2{handle.at}), width});
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    constexpr float kClickSlack = 4;
    if (!pressed_) pressed_ = pointer.pixel;
    hasMoved_ = hasMoved_ || glm::distance(*pressed_, pointer.pixel) > kClickSlack;
    terrain::CurvePoint point = curve().points[point_];
    if (const std::optional<Vec3> at = hasMoved_ ? pointOn(placed(), pointer) : std::nullopt) {
      if (pointer.shift) point.width = fittingWidth(2 * glm::distance(Vec2{*at}, point.at));
      if (!pointer.shift) point.at = *at;
    }
    if (point != curve().points[point_]) changeCurve().points[point_] = point;
    guides.reading = formatRounded(point.width, 1) + " wide";
    sketch(editor);
    return nullptr;
  }

  void wheel(Editor& /*editor*/, int notches) override {
    float& width = changeCurve().points[point_].width;
    width = fittingWidth(width + static_cast<float>(notches) / 2);
  }

 private:
  static float fittingWidth(float width) {
    return std::clamp(std::round(width * 2) / 2, terrain::kCurveWidths.low,
                      terrain::kCurveWidths.high);
  }

  std::size_t point_;
  std::optional<Vec2> pressed_;
  bool hasMoved_ = false;
};

// A drag leaves a trail of points. A click leaves the first, or the second, for more clicks to add
// to.
class NewCurveDrag final : public CurveDrag {
 public:
  NewCurveDrag(const TerrainTool& settings, const GroundHit& hit)
      : CurveDrag{hit.placed, pathLabel("Add", *curveKindOf(settings.tool)),
                  hit.placed.land->source.curves.size()},
        fixed_{*curveKindOf(settings.tool), settings.size},
        isByClicks_{settings.firstPoint && hit.placed.holds(*settings.firstPoint)} {
    fixed_.points.push_back(
        {isByClicks_ ? hit.placed.local(*settings.firstPoint) : Vec2{hit.at}, settings.width});
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    constexpr float kLeastSpacing = 12;
    if (const std::optional<Vec3> at = pointOn(placed(), pointer)) {
      const terrain::CurvePoint end{Vec2{*at}, fixed_.points.back().width};
      const float leg = glm::distance(end.at, fixed_.points.back().at);
      Curve drawn = fixed_;
      if (leg >= kLeastLeg) drawn.points.push_back(end);
      if (!isByClicks_ && leg >= std::max(kLeastSpacing, 2 * end.width) &&
          drawn.points.size() < terrain::kMostCurvePoints)
        fixed_ = drawn;
      if (drawn.points.size() > 1 && (!isThere() || drawn != curve())) {
        changeSource().curves.resize(id().index + 1);
        changeCurve() = std::move(drawn);
      }
    }
    sketch(editor);
    return nullptr;
  }

  void finish(Editor& editor) override {
    TerrainTool& settings = editor.tools.terrain;
    endPath(editor);
    if (!isThere()) {
      settings.firstPoint = DVec2{placed().onGround(fixed_.points.front().at)};
      return;
    }
    settings.curve = id();
    settings.extendsCurve = isByClicks_;
    CurveDrag::finish(editor);
  }

 private:
  bool isThere() const { return id().index < source().curves.size(); }

  Curve fixed_;
  bool isByClicks_;
};

}  // namespace

std::vector<PathHandle> pathHandlesOf(const terrain::Placed& placed) {
  const terrain::Ground& ground = placed.land->ground;
  const auto shownAt = [&](Vec2 place) {
    DVec3 point = placed.onGround(place);
    point.z =
        std::max(point.z, placed.site.origin.z + ground.water.nearest(terrain::cellAt(place)));
    return Vec3{point};
  };
  std::vector<PathHandle> handles;
  for (std::size_t index = 0; index < placed.land->source.curves.size(); ++index) {
    const Curve& curve = placed.land->source.curves[index];
    for (std::size_t point = 0; point < curve.points.size(); ++point) {
      handles.push_back({{placed.heading, index}, point, false, shownAt(curve.points[point].at)});
      if (point == 0 || curve.points.size() >= terrain::kMostCurvePoints) continue;
      handles.push_back(
          {{placed.heading, index}, point, true, shownAt(terrain::middleOfLeg(curve, point - 1))});
    }
  }
  return handles;
}

std::optional<PathHandle> pathHandleAt(const Editor& editor, const Pointer& pointer) {
  const TerrainTool& settings = editor.tools.terrain;
  std::optional<PathHandle> nearest;
  float least = kPathGrab;
  for (const Group* group : terrain::terrainsIn(editor.world())) {
    const Result<terrain::Placed> placed = terrain::openTerrain(editor.world(), *group);
    for (const PathHandle& handle : placed ? pathHandlesOf(*placed) : std::vector<PathHandle>{}) {
      if (!isOffered(settings, *placed, handle)) continue;
      const std::optional<Vec2> pixel = project(pointer.view.camera, pointer.view.size, handle.at);
      // A point comes before the place for one.
      const float distance =
          pixel ? glm::distance(*pixel, pointer.pixel) + (handle.inserts ? 4.0F : 0.0F) : least;
      if (distance >= least) continue;
      least = distance;
      nearest = handle;
    }
  }
  return nearest;
}

bool isOffered(const TerrainTool& settings, const terrain::Placed& placed,
               const PathHandle& handle) {
  // A path in the making may end on another.
  if (settings.firstPoint || (settings.extendsCurve && handle.curve != settings.curve))
    return false;
  return placed.land->source.curves[handle.curve.index].kind == curveKindOf(settings.tool);
}

DragPtr beginPathHandle(Editor& editor, const terrain::Placed& placed, const PathHandle& handle,
                        const Pointer& pointer) {
  TerrainTool& settings = editor.tools.terrain;
  settings.curve = handle.curve;
  // A second click on the last point ends the path.
  if (handle.point + 1 == touchedCurve(editor)->points.size() && !handle.inserts)
    settings.extendsCurve = false;
  if (!pointer.ctrl || handle.inserts) return std::make_unique<CurvePointDrag>(placed, handle);
  succeeded(editor, changeCurve(editor, handle.curve, [&](Curve& curve) {
              curve.points.erase(curve.points.begin() + static_cast<std::ptrdiff_t>(handle.point));
            }));
  return nullptr;
}

DragPtr beginPath(Editor& editor, const GroundHit& hit) {
  const TerrainTool& settings = editor.tools.terrain;
  const std::optional<Curve> curve = settings.extendsCurve ? touchedCurve(editor) : std::nullopt;
  if (curve && settings.curve->heading == hit.placed.heading &&
      curve->points.size() < terrain::kMostCurvePoints) {
    return std::make_unique<CurvePointDrag>(
        hit.placed,
        PathHandle{*settings.curve, curve->points.size(), true, Vec3{hit.placed.onGround(hit.at)}});
  }
  if (hit.placed.land->source.curves.size() < terrain::kMostCurves)
    return std::make_unique<NewCurveDrag>(settings, hit);
  say(editor, LogLevel::Error,
      fmt::format("A terrain holds at most {} paths", terrain::kMostCurves));
  return nullptr;
}

}  // namespace oz::editor
