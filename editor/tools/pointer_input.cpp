#include "tools/pointer_input.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "state/text/scripts.hpp"
#include "state/view/cameras.hpp"
#include "state/view/depth.hpp"
#include "tools/aim.hpp"
#include "tools/drags.hpp"
#include "tools/kit_drag.hpp"
#include "tools/terrain/terrain_tools.hpp"

namespace oz::editor {
namespace {

DragPtr beginTool(Editor& editor, const Pointer& pointer) {
  // Shift means the face under the pointer, even where a handle covers it.
  const bool wantsFace =
      pointer.shift && editor.tools.tool != Tool::Rotate && editor.tools.tool != Tool::Scale;
  if (const std::optional<Handle> handle = wantsFace ? std::nullopt : handleAt(editor, pointer))
    return editor.tools.tool == Tool::Scale ? beginScale(editor, *handle, pointer)
                                            : beginHandle(editor, *handle, pointer);
  switch (editor.tools.tool) {
    case Tool::Box:
    case Tool::Cylinder:
    case Tool::Cut:
      return wantsFace ? beginSelect(editor, pointer) : beginRectangle(editor, pointer);
    case Tool::Split:
      return beginSplit(editor, pointer);
    case Tool::Paint:
      return beginPaint(editor, pointer);
    case Tool::Ruler:
      return beginRuler(editor, pointer);
    case Tool::Link:
      return beginLink(editor, pointer);
    case Tool::Scenery:
      return beginScenery(pointer);
    case Tool::Thing:
      return beginThing();
    case Tool::Entity:
      return beginEntity(editor, pointer);
    case Tool::Kit:
      return beginKit(editor, pointer);
    case Tool::Terrain:
      return beginTerrain(editor, pointer);
    default:
      return beginSelect(editor, pointer);
  }
}

void followAgain(Editor& editor) {
  if (editor.tools.pointer) movePointer(editor, Pointer{*editor.tools.pointer});
}

void selectBehind(Editor& editor, const Pointer& pointer, int steps) {
  const std::vector<Hit> hits = pickableUnder(editor, pointer);
  if (hits.empty()) return;
  const auto selected = std::find_if(hits.begin(), hits.end(), [&](const Hit& hit) {
    return editor.workspace.selection().contains(hit.item);
  });
  const std::ptrdiff_t place = selected == hits.end() ? 0 : selected - hits.begin() + steps;
  editor.workspace.select({hits[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(hits) - 1)].item});
}

}  // namespace

void pressPointer(Editor& editor, const Pointer& pointer) {
  cancelDrag(editor);
  editor.workspace.commitPreview();
  editor.tools.drag = beginTool(editor, pointer);
  movePointer(editor, pointer);
}

void movePointer(Editor& editor, const Pointer& pointer) {
  editor.tools.pointer = pointer;
  while (editor.tools.drag) {
    DragPtr next = editor.tools.drag->follow(editor, pointer);
    if (!next) return;
    editor.tools.drag = std::move(next);
  }
}

void releasePointer(Editor& editor) {
  const DragPtr drag = std::move(editor.tools.drag);
  if (!drag) return;
  drag->finish(editor);
  if (!drag->guides.error.empty()) say(editor, LogLevel::Error, drag->guides.error);
  editor.workspace.commitPreview();
}

void turnWheel(Editor& editor, ViewKind view, const Pointer& pointer, float notches) {
  const int steps = static_cast<int>(std::copysign(std::ceil(std::abs(notches)), notches));
  if (editor.tools.drag) {
    editor.tools.drag->wheel(editor, steps);
    movePointer(editor, pointer);
  } else if (pointer.alt && pointer.view.depthRange) {
    slideDepthRange(editor.views[view], static_cast<float>(steps));
  } else if (pointer.ctrl && editor.tools.tool == Tool::Terrain) {
    stepBrush(editor, BrushSetting::Size, steps);
  } else if (pointer.ctrl) {
    selectBehind(editor, pointer, steps);
  } else {
    zoom(editor.views[view], pivotUnder(editor, pointer), notches);
  }
}

void typeInDrag(Editor& editor, std::string_view text) {
  constexpr std::size_t kLongestTyped = 40;
  if (!editor.tools.drag) return;
  std::string& typed = editor.tools.drag->typed;
  for (const char c : text) {
    const bool fits =
        isDigit(c) || c == '.' || c == ',' || c == '-' || (c == ' ' && !typed.empty());
    if (fits && typed.size() < kLongestTyped) typed += c;
  }
  followAgain(editor);
}

void eraseInDrag(Editor& editor) {
  if (!editor.tools.drag || editor.tools.drag->typed.empty()) return;
  editor.tools.drag->typed.pop_back();
  followAgain(editor);
}

Vec3 pivotUnder(const Editor& editor, const Pointer& pointer) {
  return Vec3{pointer.view.camera.isOrthographic() ? pointer.ray().at(kOrthoReach)
                                                   : Vec3{spotUnder(editor, pointer).point}};
}

std::string_view toolHint(const Editor& editor) {
  const bool dragging = editor.tools.drag != nullptr;
  switch (editor.tools.tool) {
    case Tool::Box:
    case Tool::Cylinder:
      return dragging
                 ? "Shift or the wheel sets the height. Type sizes for exact ones. Esc cancels."
                 : "Drag on any surface to draw, then pull the handles.";
    case Tool::Cut:
      return dragging ? "Shift or the wheel sets the depth. Esc cancels."
                      : "Drag on a wall for a doorway, or on a floor for a basin.";
    case Tool::Split:
      return "Click a box to split it there, or drag along the cut.";
    case Tool::Paint:
      return "Click paints a brush, and Shift+click one face. Ctrl+click picks up a face's look.";
    case Tool::Ruler:
      return "Drag between two points to measure.";
    case Tool::Link:
      return "Click path nodes in order to link them. Linking again unlinks.";
    case Tool::Kit:
      return edit::findKit(chosenKit(editor).name)->points;
    case Tool::Terrain:
      return specOf(editor.tools.terrain.tool).hint;
    case Tool::Scale:
      return "Drag a handle to stretch the selection; with Shift, evenly. Type a factor for an "
             "exact one.";
    case Tool::Scenery:
      return "Drag over the ground to plant, and with Shift to erase. Esc ends.";
    case Tool::Thing:
      return "Click the ground to place it. While the button is down, the wheel turns it. Esc "
             "ends.";
    case Tool::Entity:
      return "Click a surface to place one.";
    default:
      break;
  }
  if (dragging) return "Type a number for an exact value, and Enter to finish. Esc cancels.";
  if (editor.workspace.openGroup())
    return "You are in a group: a click takes its parts, and new things join it. Esc comes out.";
  if (editor.selected().empty())
    return "Click to select, or drag a rectangle. Hold the right button to look, and fly with "
           "WASD.";
  if (editor.tools.tool == Tool::Move &&
      !selectedTargets(editor.world(), editor.selected()).empty())
    return "Drag the yellow dot to move where it teleports to.";
  if (editor.tools.tool == Tool::Rotate)
    return "Drag the ring to turn in steps of 15°; with Shift, of 1°.";
  return "Drag a handle or the selection. Shift+drag moves one face, and Ctrl+drag takes a copy.";
}

}  // namespace oz::editor
