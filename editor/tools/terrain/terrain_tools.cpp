#include "tools/terrain/terrain_tools.hpp"

#include <fmt/core.h>

#include <cmath>

#include "files/new_world.hpp"
#include "format/numbers.hpp"
#include "state/view/cameras.hpp"
#include "tools/aim.hpp"
#include "tools/terrain/ground_drag.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kPathHint =
    "Drag along the way, or click point by point and end with Esc. Drag a point to move it, with "
    "Shift to widen it; Ctrl+click removes it.";

// The icons are Fork Awesome's characters.
constexpr auto kGroundTools = std::to_array<GroundToolSpec>({
    {"ground", "Ground", "\uF0C8",
     "Drag a rectangle, or click for 160 by 160. Drag beyond a terrain's edge to extend it."},
    {"raise", "Raise", "\uF077",
     "Drag to raise. Shift lowers, and Ctrl smooths. Ctrl+wheel sets the size."},
    {"lower", "Lower", "\uF078",
     "Drag to lower. Shift raises, and Ctrl smooths. Ctrl+wheel sets the size."},
    {"smooth", "Smooth", "\uF0C2", "Drag to even the ground out."},
    {"flatten", "Flatten", "\uF068",
     "Drag to bring the ground to the height at which you pressed."},
    {"terrace", "Terrace", "\uF012", "Drag to cut a slope into level steps."},
    {"ramp", "Ramp", "\uF148", "Drag between two points for an even slope, as wide as the brush."},
    {"roughen", "Roughen", "\uF1FE", "Drag to add bumps."},
    {"crags", "Crags", "\uF201",
     "Drag to raise rock, with faces, ledges and ridges. Holding still makes a mountain."},
    {"paint", "Paint", "\uF1FC",
     "Drag to paint the material. Shift brings back what slope and height give."},
    {"hole", "Hole", "\uF10C",
     "Drag to cut away ground and collision, as for a cave's mouth. Shift mends it."},
    {"ledge", "Ledge", "\uF149",
     "Drag over steep ground to let the player jump up it and drop from it. Shift makes it wall "
     "again."},
    {"river", "River", "\uF1D8", kPathHint},
    {"trail", "Trail", "\uF277", kPathHint},
    {"cliff", "Cliff", "\uF080", kPathHint},
    {"wall", "Wall", "\uF286", kPathHint},
    {"lake", "Lake", "\uF043",
     "Press in a hollow, and drag up its side to the shore. Ctrl+click drains it."},
});

class NewGroundDrag final : public Drag {
 public:
  NewGroundDrag(const Editor& editor, const Pointer& pointer)
      : from_{glm::round(spotUnder(editor, pointer).point)} {}

  DragPtr follow(Editor& /*editor*/, const Pointer& pointer) override {
    if (const std::optional<DVec3> point = onPlane(pointer, from_, unitAlong(2)))
      to_ = glm::round(*point);
    const std::vector<double> numbers = typedNumbers(typed);
    for (int axis = 0; axis < 2 && !numbers.empty(); ++axis) {
      const double length = numbers[std::min<std::size_t>(axis, numbers.size() - 1)];
      to_[axis] = from_[axis] + std::copysign(length, to_[axis] - from_[axis]);
    }
    const DVec2 size = glm::abs(DVec2{to_ - from_});
    guides.reading = fmt::format("{} × {}", formatRounded(size.x), formatRounded(size.y));
    const render::Colour green = render::rgb(0x7FD06A);
    guides.overlay.boxes = {
        {boxBetween(from_, to_), render::faded(green, 0.25F), green, 2, render::Depth::SeeThrough}};
    return nullptr;
  }

  void finish(Editor& editor) override {
    constexpr double kUsualHalf = 80;
    const TerrainTool& settings = editor.tools.terrain;
    const double half = glm::distance(from_, to_) < 2 ? kUsualHalf : 0;
    const terrain::NewGround wanted{DVec2{from_} - half, DVec2{half > 0 ? from_ : to_} + half, 0,
                                    settings.landform, settings.image};
    const std::size_t before = terrain::terrainsIn(editor.world()).size();
    if (!succeeded(editor, makeGround(editor, wanted))) return;
    chooseGroundTool(editor, GroundTool::Raise);
    if (terrain::terrainsIn(editor.world()).size() == before) return;
    // From above, since the camera may now be in a hill.
    constexpr float kOverviewPitch = -50;
    editor.views.camera().pitch = std::min(editor.views.camera().pitch, kOverviewPitch);
    const Aabb whole = boxBetween({Vec2{wanted.from}, 0}, {Vec2{wanted.to}, 0});
    frame(editor.views, boxAround(whole.centre(), whole.size() * 0.36F));
  }

 private:
  DVec3 from_;
  DVec3 to_{from_};
};

// The lines of a new world's floor and walls, if the ground is to take their place.
Ids yardUnder(const World& world, const terrain::NewGround& wanted) {
  Ids yard;
  std::optional<Aabb> bounds;
  bool isAllThereIs = true;
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    if (!item.as<Brush>()) continue;
    isAllThereIs = isAllThereIs && isLineOfNewWorld(item.text());
    if (!isLineOfNewWorld(item.text())) continue;
    yard.push_back(id);
    bounds = merged(bounds.value_or(*item.bounds), *item.bounds);
  }
  if (!bounds) return {};
  const Aabb ground =
      boxBetween({Vec2{wanted.from}, bounds->min.z}, {Vec2{wanted.to}, bounds->max.z});
  if (!(isAllThereIs ? overlaps(ground, *bounds) : contains(ground, *bounds))) return {};
  for (const Section& section : world.sections()) {
    const auto goes = [&](ItemId id) { return std::ranges::find(yard, id) != yard.end(); };
    if (section.heading == ItemId::None || section.items.empty() ||
        !std::ranges::all_of(section.items, goes))
      continue;
    const std::size_t place = *world.document().placeOf(section.heading);
    yard.push_back(section.heading);
    if (place > 0 && world.document()[place - 1].text.empty())
      yard.push_back(world.document()[place - 1].id);
  }
  return yard;
}

Result<terrain::Placed> editableTerrain(const Editor& editor, ItemId heading) {
  const World& world = editor.workspace.settledWorld();
  const Group* group = world.groupOf(heading);
  if (!group) return Error{"That terrain is gone"};
  if (editor.workspace.locked.contains(group->items.front()))
    return Error{"That terrain is locked"};
  return terrain::openForEditing(world, *group);
}

Result<DragPtr> beginOnGround(Editor& editor, const Pointer& pointer) {
  const GroundTool tool = editor.tools.terrain.tool;
  const std::optional<PathHandle> handle = pathHandleAt(editor, pointer);
  const std::optional<GroundHit> hit = groundUnder(editor.world(), pointer);
  if (!handle && !hit) {
    for (const Group* group : terrain::terrainsIn(editor.world())) {
      if (const Result<terrain::Placed> placed = terrain::openTerrain(editor.world(), *group);
          !placed)
        return placed.error();
    }
    return Error{"This tool works on terrain. The Ground tool makes some"};
  }
  const Result<terrain::Placed> placed =
      editableTerrain(editor, handle ? handle->curve.heading : hit->placed.heading);
  if (!placed) return placed.error();
  if (handle) return beginPathHandle(editor, *placed, *handle, pointer);
  if (curveKindOf(tool)) return beginPath(editor, *hit);
  return tool == GroundTool::Lake ? beginLake(*hit, pointer) : beginStroke(editor, *hit);
}

}  // namespace

std::span<const GroundToolSpec> groundToolTable() {
  return kGroundTools;
}

const GroundToolSpec& specOf(GroundTool tool) {
  return kGroundTools[static_cast<std::size_t>(tool)];
}

void chooseGroundTool(Editor& editor, GroundTool tool) {
  TerrainTool& settings = editor.tools.terrain;
  endPath(editor);
  const std::optional<terrain::CurveKind> kind = curveKindOf(tool);
  if (kind && tool != settings.tool) {
    settings.width = terrain::usualWidth(*kind);
    settings.size = terrain::usualSize(*kind);
  }
  settings.curve.reset();
  settings.tool = tool;
  editor.tools.tool = Tool::Terrain;
  editor.wantedTab = Tab::Inspector;
  // The selection's tint would hide the ground's own colours.
  editor.workspace.select({});
}

DragPtr beginTerrain(Editor& editor, const Pointer& pointer) {
  if (editor.tools.terrain.tool == GroundTool::Ground)
    return std::make_unique<NewGroundDrag>(editor, pointer);
  Result<DragPtr> drag = beginOnGround(editor, pointer);
  if (drag) return *std::move(drag);
  say(editor, LogLevel::Error, drag.error().message);
  return nullptr;
}

bool endPath(Editor& editor) {
  TerrainTool& settings = editor.tools.terrain;
  const bool hadPoint = std::exchange(settings.firstPoint, std::nullopt).has_value();
  return std::exchange(settings.extendsCurve, false) || hadPoint;
}

void stepBrush(Editor& editor, BrushSetting setting, int steps) {
  constexpr float kSizeFactor = 1.2F;
  constexpr float kShareStep = 0.1F;
  TerrainTool& brush = editor.tools.terrain;
  const auto count = static_cast<float>(steps);
  if (setting == BrushSetting::Size) {
    const auto radius =
        static_cast<float>(roundedTo(brush.radius * std::pow(kSizeFactor, count), 1));
    brush.radius = std::clamp(radius, terrain::kRadii.low, terrain::kRadii.high);
  } else {
    float& share = setting == BrushSetting::Strength ? brush.strength : brush.falloff;
    share = std::clamp(share + kShareStep * count, kShareStep, 1.0F);
  }
  editor.notice = {LogLevel::Note,
                   fmt::format("Radius {}, strength {}, falloff {}", formatRounded(brush.radius, 1),
                               formatRounded(brush.strength, 2), formatRounded(brush.falloff, 2)),
                   1};
}

Result<void> makeGround(Editor& editor, const terrain::NewGround& wanted) {
  const Ids yard = yardUnder(editor.workspace.settledWorld(), wanted);
  Result<void> made = editor.workspace.edit("Make ground", [&](Change& draft, const World& world) {
    draft.document.remove(yard);
    return terrain::makeGround(draft, world.updated(draft.document), wanted);
  });
  if (made && !yard.empty())
    say(editor, LogLevel::Note, "The ground has taken the place of the new world's yard");
  return made;
}

std::optional<terrain::Curve> touchedCurve(const Editor& editor) {
  const std::optional<CurveId>& id = editor.tools.terrain.curve;
  const Group* group = id ? editor.world().groupOf(id->heading) : nullptr;
  if (!group) return std::nullopt;
  const Result<terrain::Placed> placed = terrain::openTerrain(editor.world(), *group);
  if (!placed || id->index >= placed->land->source.curves.size()) return std::nullopt;
  const terrain::Curve& curve = placed->land->source.curves[id->index];
  return curve.kind == curveKindOf(editor.tools.terrain.tool) ? std::optional{curve} : std::nullopt;
}

Result<void> changeCurve(Editor& editor, CurveId id,
                         const std::function<void(terrain::Curve&)>& change) {
  const Result<terrain::Placed> placed = editableTerrain(editor, id.heading);
  if (!placed) return placed.error();
  terrain::Source source = placed->land->source;
  if (id.index >= source.curves.size()) return Error{"That path is gone"};
  change(source.curves[id.index]);
  const bool goes = std::erase_if(source.curves, [](const terrain::Curve& curve) {
                      return curve.points.size() < 2;
                    }) > 0;
  if (goes) editor.tools.terrain.curve.reset();
  return editor.workspace.edit(goes ? "Remove path" : "Change path",
                               [&](Change& draft, const World& world) {
                                 return terrain::reshapeTerrain(draft, world, *placed, source);
                               });
}

}  // namespace oz::editor
