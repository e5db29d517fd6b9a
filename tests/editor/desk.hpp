#pragma once

#include <string>

#include "actions/action.hpp"
#include "state/documents.hpp"
#include "state/findings/problems.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "support/worlds.hpp"
#include "tools/gizmo.hpp"
#include "tools/pointer_input.hpp"

namespace oz::editor {

// An editor with no window, on a world in a folder of its own. It is given plain input values.
struct Desk {
  explicit Desk(std::string_view text)
      : file{folder.write("GameData/Worlds/Case/World.ozone", text)} {
    REQUIRE(openWorld(editor, file).has_value());
    editor.views.camera() = {{14, 26, 16}, -28, -26};
  }

  Host host() const { return {.stateFolder = folder.path() / "state"}; }
  std::string text() const { return editor.world().document().text(); }
  std::string line(int number) const { return editor.world().document()[number - 1].text; }
  std::string onDisk() const { return *readFile(file); }

  void run(std::string_view action) {
    Result<void> done = performLine(editor, action);
    if (done) done = followFixing(editor, true);
    INFO(action << (done ? "" : ": " + done.error().message));
    REQUIRE(done.has_value());
  }

  Result<void> fix(const check::FindingPtr& finding, std::optional<std::size_t> choice = {}) {
    const Result<void> begun = applyFix(editor, finding, choice);
    return begun ? followFixing(editor, true) : begun;
  }

  // The pointer over a point of the world, with the present modifiers.
  Pointer at(DVec3 point) const {
    const View& shown = editor.views[view];
    return {shown, project(shown.camera, shown.size, Vec3{point}).value(), shift, ctrl};
  }

  void drag(DVec3 from, DVec3 to, bool releases = true) {
    pressPointer(editor, at(from));
    movePointer(editor, at((from + to) / 2.0));
    movePointer(editor, at(to));
    if (releases) releasePointer(editor);
  }

  void click(DVec3 point) { drag(point, point); }

  // A point of the world that lies on a handle.
  DVec3 gripOf(Handle::Kind kind, DVec3 direction) const {
    const View& shown = editor.views[view];
    for (const Handle& handle : handlesOf(editor, shown)) {
      if (handle.kind != kind || glm::distance(handle.direction, direction) > 1e-6) continue;
      const double point = unitsPerPixel(shown.camera, shown.size, Vec3{handle.origin});
      if (kind == Handle::Kind::Axis) return handle.origin + direction * 70.0 * point;
      return handle.origin +
             (kind == Handle::Kind::Plane ? (1.0 - direction) * 32.0 * point : DVec3{0});
    }
    FAIL("there is no such handle");
    return {};
  }

  void pull(Handle::Kind kind, DVec3 direction, DVec3 offset, bool releases = true) {
    const DVec3 grip = gripOf(kind, direction);
    drag(grip, grip + offset, releases);
  }

  test::TempFolder folder;
  Path file;
  Editor editor{host()};
  ViewKind view = ViewKind::Perspective;
  bool shift = false;
  bool ctrl = false;
};

inline constexpr DVec3 kAlongX{1, 0, 0};
inline constexpr DVec3 kAlongY{0, 1, 0};
inline constexpr DVec3 kUpward{0, 0, 1};

inline std::string onFloor(std::string_view lines) {
  return std::string{test::kFloor}.append(lines);
}

}  // namespace oz::editor
