// The brushes, the ramp and the lake.

#include <fmt/core.h>

#include <chrono>

#include "format/numbers.hpp"
#include "tools/terrain/ground_drag.hpp"

namespace oz::editor {
namespace {

using terrain::Stroke;

// Shift does the opposite, and Ctrl smooths.
terrain::Dab dabFor(const TerrainTool& settings, const Pointer& pointer, float height) {
  // What one dab at full strength lifts, for each unit of radius.
  constexpr float kLiftPerRadius = 0.09F;
  constexpr float kRockPerRadius = 0.3F;
  constexpr float kRoughness = 0.5F;
  terrain::Dab dab{.radius = settings.radius,
                   .amount = settings.strength,
                   .falloff = settings.falloff,
                   .level = height};
  const GroundTool tool =
      pointer.ctrl && settings.tool < GroundTool::Paint ? GroundTool::Smooth : settings.tool;
  switch (tool) {
    case GroundTool::Raise:
    case GroundTool::Lower:
      dab.stroke = (tool == GroundTool::Raise) != pointer.shift ? Stroke::Raise : Stroke::Lower;
      dab.amount *= kLiftPerRadius * settings.radius;
      break;
    case GroundTool::Roughen:
      dab.stroke = Stroke::Roughen;
      dab.amount *= kRoughness;
      break;
    case GroundTool::Crags:
      dab.stroke = Stroke::Crags;
      dab.amount *= kRockPerRadius * settings.radius;
      break;
    case GroundTool::Smooth:
      dab.stroke = Stroke::Smooth;
      break;
    case GroundTool::Flatten:
      dab.stroke = Stroke::Flatten;
      break;
    case GroundTool::Terrace:
      dab.stroke = Stroke::Terrace;
      dab.level = settings.terraceStep;
      break;
    default:
      dab.stroke = pointer.shift ? Stroke::Erase : Stroke::Paint;
      dab.layer = settings.material;
      if (tool != GroundTool::Paint)
        dab.layer = tool == GroundTool::Hole ? terrain::Layer::Hole : terrain::Layer::Ledge;
  }
  return dab;
}

// It aims at the ground as it was at the press, so that a rising hill does not creep toward the
// eye.
class StrokeDrag final : public GroundDrag {
 public:
  StrokeDrag(const Editor& editor, const GroundHit& hit)
      : GroundDrag{hit.placed, std::string{specOf(editor.tools.terrain.tool).label} + " ground"},
        height_{static_cast<float>(roundedTo(terrain::blendedAt(source().heights, hit.at), 1))} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    constexpr float kSpacing = 0.25F;  // of the radius
    constexpr std::chrono::duration<float> kHeldDab{0.12F};
    sketch(editor);
    const std::optional<Vec3> point = pointOn(placed(), pointer);
    if (!point) return nullptr;
    terrain::Dab dab = dabFor(editor.tools.terrain, pointer, height_);
    const Vec2 goal{*point};
    const float spacing = kSpacing * dab.radius;
    const auto now = std::chrono::steady_clock::now();
    const auto dabAt = [&](Vec2 place) {
      last_ = dab.at = place;
      lastAt_ = now;
      terrain::applyDab(changeSource(), dab);
    };
    if (!last_) dabAt(goal);
    while (glm::distance(*last_, goal) >= spacing)
      dabAt(*last_ + glm::normalize(goal - *last_) * spacing);
    // A brush that is held still goes on working, as fast as its result can be shown.
    if (lastAt_ != now && !isSketching()) {
      dab.amount *= std::min((now - lastAt_) / kHeldDab, 1.0F);
      dabAt(goal);
    }
    sketch(editor);
    if (dab.stroke == Stroke::Flatten)
      guides.reading = "to z " + formatRounded(placed().site.origin.z + height_, 2);
    return nullptr;
  }

  void wheel(Editor& editor, int notches) override {
    stepBrush(editor, BrushSetting::Size, notches);
  }

 private:
  float height_;
  std::optional<Vec2> last_;
  std::chrono::steady_clock::time_point lastAt_;
};

class RampDrag final : public GroundDrag {
 public:
  explicit RampDrag(const GroundHit& hit) : GroundDrag{hit.placed, "Add ramp"}, from_{hit.at} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const TerrainTool& settings = editor.tools.terrain;
    const Vec3 to = pointOn(placed(), pointer).value_or(Vec3{shown_});
    const Vec2 way{to - from_};
    if (glm::length(way) >= 1 &&
        std::exchange(shown_, Vec4{to, settings.radius}) != Vec4{to, settings.radius}) {
      changeSource().heights = placed().land->source.heights;
      terrain::applyRamp(changeSource(), from_, to, settings.radius, settings.falloff);
      const float grade = std::abs(to.z - from_.z) / glm::length(way);
      const bool isWalked =
          grade * (std::abs(way.x) + std::abs(way.y)) / glm::length(way) < terrain::kSteepestCell;
      guides.reading = fmt::format("{} long, {} up", formatRounded(glm::length(way), 1),
                                   formatRounded(to.z - from_.z, 1));
      guides.snap = isWalked ? "walked" : "too steep to walk";
      const Vec3 origin{placed().site.origin};
      guides.overlay.lines = {
          {origin + from_, origin + to, render::rgb(0xFFFFFF), 2, render::Depth::SeeThrough}};
    }
    sketch(editor);
    return nullptr;
  }

  void wheel(Editor& editor, int notches) override {
    stepBrush(editor, BrushSetting::Size, notches);
  }

 private:
  Vec3 from_;
  Vec4 shown_{from_, 0};
};

// The water rises to the ground under the pointer.
class LakeDrag final : public GroundDrag {
 public:
  LakeDrag(const GroundHit& hit, bool drains)
      : GroundDrag{hit.placed, drains ? "Drain lake" : "Add lake"},
        start_{hit.at},
        drains_{drains} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const auto level =
        static_cast<float>(roundedTo(pointOn(placed(), pointer).value_or(start_).z, 1));
    if (std::exchange(shown_, level) != level) {
      Result<terrain::Source> filled =
          terrain::withLake(*placed().land, start_, drains_ ? std::nullopt : std::optional{level});
      guides.reading = drains_ ? "" : "z " + formatRounded(placed().site.origin.z + level, 2);
      guides.error = filled ? "" : filled.error().message;
      if (filled) changeSource() = *std::move(filled);
    }
    sketch(editor);
    return nullptr;
  }

 private:
  Vec3 start_;
  bool drains_;
  std::optional<float> shown_;
};

}  // namespace

DragPtr beginStroke(const Editor& editor, const GroundHit& hit) {
  if (editor.tools.terrain.tool == GroundTool::Ramp) return std::make_unique<RampDrag>(hit);
  return std::make_unique<StrokeDrag>(editor, hit);
}

DragPtr beginLake(const GroundHit& hit, const Pointer& pointer) {
  return std::make_unique<LakeDrag>(hit, pointer.ctrl);
}

}  // namespace oz::editor
