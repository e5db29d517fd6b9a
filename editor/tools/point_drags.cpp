// Drags that act at points: the ruler, painting, placing an entity and linking path nodes.

#include <algorithm>

#include "base/text.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/operations.hpp"
#include "scene/legend.hpp"
#include "tools/aim.hpp"
#include "tools/drags.hpp"

namespace oz::editor {
namespace {

class RulerDrag final : public Drag {
 public:
  explicit RulerDrag(DVec3 from) : from_{from} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    DVec3 to = gridSpotUnder(editor, pointer).point;
    const Camera& camera = pointer.view.camera;
    const int depth = dominantAxis(forwardOf(camera));
    if (camera.isOrthographic()) to[depth] = from_[depth];
    editor.tools.ruler = Measure{from_, to};
    return nullptr;
  }

  void finish(Editor& editor) override {
    if (editor.tools.ruler && editor.tools.ruler->to == from_) editor.tools.ruler.reset();
  }

 private:
  DVec3 from_;
};

std::optional<Hit> surfaceUnder(const Editor& editor, const Pointer& pointer) {
  for (const Hit& hit : pickableUnder(editor, pointer)) {
    if (hit.face) return hit;
  }
  return std::nullopt;
}

// Paints every brush that the pointer crosses; with Shift, only the faces.
class PaintDrag final : public Drag {
 public:
  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const std::optional<Hit> hit = surfaceUnder(editor, pointer);
    if (!hit) return nullptr;
    const Stroke stroke{hit->item, pointer.shift ? hit->face : std::nullopt};
    if (std::find(strokes_.begin(), strokes_.end(), stroke) != strokes_.end()) return nullptr;
    strokes_.push_back(stroke);
    previewDrag(editor, guides, "Paint", [&](Change& draft, const World& world) -> Result<void> {
      for (const Stroke& each : strokes_) {
        const Item item = itemFromText(draft.document.find(each.item)->text, world.profile());
        const Result<std::string> line =
            edit::painted(item, editor.tools.paint, world.profile(), each.face);
        if (!line) return line.error();
        draft.document.replace(each.item, *line);
      }
      return {};
    });
    return nullptr;
  }

 private:
  struct Stroke {
    ItemId item = ItemId::None;
    std::optional<Face> face;

    bool operator==(const Stroke&) const = default;
  };

  std::vector<Stroke> strokes_;
};

class EntityDrag final : public Drag {
 public:
  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    Spot spot = gridSpotUnder(editor, pointer);
    // Clear of a wall or a ceiling, by the half width of the player's body.
    if (spot.item != ItemId::None && (spot.axis != 2 || spot.side < 0))
      spot.point[spot.axis] += spot.side;
    if (std::exchange(shown_, spot.point) == spot.point) return nullptr;
    const StatementSpec& spec = *editor.tools.entity;
    previewDrag(editor, guides, "Add " + lowerCase(spec.label),
                [&](Change& draft, const World& world) {
                  return edit::addEntity(draft, world, spec, spot.point);
                });
    return nullptr;
  }

  void finish(Editor& editor) override { editor.settings.showEntities = true; }

 private:
  std::optional<DVec3> shown_;
};

std::optional<ItemId> pathNodeUnder(const Editor& editor, const Pointer& pointer) {
  for (const Hit& hit : pickableUnder(editor, pointer)) {
    if (editor.world().find(hit.item)->as<PathNode>()) return hit.item;
  }
  return std::nullopt;
}

}  // namespace

DragPtr beginRuler(Editor& editor, const Pointer& pointer) {
  return std::make_unique<RulerDrag>(gridSpotUnder(editor, pointer).point);
}

DragPtr beginPaint(Editor& editor, const Pointer& pointer) {
  edit::Paint& paint = editor.tools.paint;
  const bool holdsPaint = !paint.texture.empty() || paint.look;
  if (holdsPaint && !pointer.alt && !pointer.ctrl) return std::make_unique<PaintDrag>();
  if (const std::optional<Hit> hit = surfaceUnder(editor, pointer)) {
    paint = edit::paintOf(*editor.world().find(hit->item), *hit->face, editor.world().profile());
    say(editor, LogLevel::Note,
        "Picked up " + (paint.texture.empty() ? "that face's look" : printable(paint.texture)));
  }
  return nullptr;
}

DragPtr beginEntity(Editor& editor, const Pointer& /*pointer*/) {
  return editor.tools.entity ? std::make_unique<EntityDrag>() : nullptr;
}

DragPtr beginLink(Editor& editor, const Pointer& pointer) {
  const std::optional<ItemId> clicked = pathNodeUnder(editor, pointer);
  const Item* from = editor.workspace.single();
  if (!clicked || !from || !from->as<PathNode>() || from->id() == *clicked) {
    editor.workspace.select(clicked ? Ids{*clicked} : Ids{});
    return nullptr;
  }
  succeeded(editor,
            editor.workspace.edit("Link path nodes",
                                  [&, source = from->id()](Change& draft, const World& world) {
                                    draft.selection = {*clicked};
                                    return edit::togglePathLink(draft, world, source, *clicked);
                                  }));
  return nullptr;
}

}  // namespace oz::editor
