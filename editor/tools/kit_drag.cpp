#include "tools/kit_drag.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "edit/kits/build.hpp"
#include "format/numbers.hpp"
#include "tools/aim.hpp"
#include "tools/snapping.hpp"

namespace oz::editor {
namespace {

// Stairs and bridges join floors, so for them a wall stands for the floor on top of it.
DVec3 kitPointUnder(const Editor& editor, const Pointer& pointer, const edit::KitSpec& spec) {
  Spot spot = gridSpotUnder(editor, pointer);
  const Item* item = editor.workspace.settledWorld().find(spot.item);
  if (!spec.climbs || spot.axis == 2 || !item || !item->as<Brush>()) return spot.point;
  constexpr double kNearTheTop = 1.5;
  const double top = exactBounds(*item).max.z;
  if (spec.name != "waterfall" || top - spot.point.z < kNearTheTop) spot.point.z = top;
  return spot.point;
}

class KitDrag final : public Drag {
 public:
  KitDrag(const Editor& editor, const Pointer& pointer)
      : kit_{chosenKit(editor)}, spec_{*edit::findKit(kit_.name)}, snapper_{editor, {}} {
    kit_.from = kit_.to = kitPointUnder(editor, pointer, spec_);
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    guides = {.error = std::move(guides.error)};
    pull(editor, pointer);
    const DVec3 reach = glm::abs(kit_.to - kit_.from);
    guides.reading = fmt::format("{} × {}", formatRounded(reach.x), formatRounded(reach.y));
    if (reach.z > 0) guides.reading += fmt::format(", {} high", formatRounded(reach.z));
    if (spec_.gesture == edit::KitGesture::Click) guides.reading.clear();
    if (std::exchange(shown_, kit_.to) == kit_.to) return nullptr;
    if (kit_.to == kit_.from && spec_.gesture == edit::KitGesture::Drag) {
      guides.error = spec_.points;
      editor.workspace.cancelPreview();
      return nullptr;
    }
    previewDrag(
        editor, guides, "Add " + lowerCase(spec_.label),
        [&](Change& draft, const World& world) { return edit::placeKit(draft, world, kit_); });
    if (!guides.error.empty()) editor.workspace.cancelPreview();
    return nullptr;
  }

 private:
  // Typed numbers are the distances along x and y; one alone is along the longer.
  void pull(const Editor& editor, const Pointer& pointer) {
    if (spec_.gesture == edit::KitGesture::Click) {
      kit_.from = kit_.to = kitPointUnder(editor, pointer, spec_);
      return;
    }
    if (spec_.climbs) {
      kit_.to = kitPointUnder(editor, pointer, spec_);
    } else if (const std::optional<DVec3> point = onPlane(pointer, kit_.from, unitAlong(2))) {
      for (int axis = 0; axis < 2; ++axis) {
        const Snap snap = snapper_.point(axis, *point, pointer);
        kit_.to[axis] = snap.value;
        snapper_.show(snap, guides);
      }
    }
    const std::vector<double> numbers = typedNumbers(typed);
    const DVec3 reach = kit_.to - kit_.from;
    const int longer = std::abs(reach.x) >= std::abs(reach.y) ? 0 : 1;
    for (int index = 0; index < std::min(static_cast<int>(numbers.size()), 2); ++index) {
      const int axis = numbers.size() == 1 ? longer : index;
      kit_.to[axis] = kit_.from[axis] + std::copysign(numbers[index], reach[axis]);
    }
  }

  edit::Kit kit_;
  const edit::KitSpec& spec_;
  Snapper snapper_;
  std::optional<DVec3> shown_;
};

}  // namespace

edit::Kit chosenKit(const Editor& editor) {
  const std::string_view text = editor.tools.kit;
  edit::Kit kit{.name = std::string{text.substr(0, text.find(' '))}};
  if (edit::setKitValues(kit, text.substr(kit.name.size()))) return kit;
  return {.name = std::string{edit::kitTable().front().name}};
}

void chooseKit(Editor& editor, const edit::Kit& kit) {
  editor.tools.kit = kit.name + " " + edit::kitValuesText(kit);
}

DragPtr beginKit(Editor& editor, const Pointer& pointer) {
  return std::make_unique<KitDrag>(editor, pointer);
}

}  // namespace oz::editor
