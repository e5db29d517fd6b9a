#include <random>

#include "editor/desk.hpp"
#include "state/view/cameras.hpp"
#include "tools/aim.hpp"
#include "tools/typed_sum.hpp"

namespace oz::editor {
namespace {

using Grip = Handle::Kind;

TEST_CASE("snapping one axis leaves the others' tokens untouched") {
  Desk desk{onFloor("add box 0.30 0.3 0.450 2 0.9 2 0\n")};
  desk.run("select-line 2");
  desk.pull(Grip::Axis, kAlongX, {3.8, 0, 0});
  CHECK(desk.line(2) == "add box 4 0.3 0.450 2 0.9 2 0");
  desk.pull(Grip::Plane, kUpward, {-2, 4.6, 0});
  CHECK(desk.line(2) == "add box 2 5 0.450 2 0.9 2 0");
  CHECK(desk.editor.workspace.history().stepsDone() == 2);
}

TEST_CASE("200 resizes keep a face on the grid, and never move the opposite one") {
  Desk desk{GENERATE("add box 0 0 1.45 3 2.3 2 0\n", "add cyl 0 0 2.6 1 1 2.3 16 0\n")};
  desk.run("select-line 1");
  desk.run("tool resize");
  desk.run("grid 0.25");
  std::mt19937 random{3};
  for (int round = 0; round < 200; ++round) {
    const double goal = 1 + static_cast<double>(random() % 28) * 0.25;
    const double top = extentsOf(*desk.editor.workspace.single())->max.z;
    desk.pull(Grip::Face, kUpward, {0, 0, goal + 0.04 - top});
    const Extents extents = *extentsOf(*desk.editor.workspace.single());
    REQUIRE(extents.max.z == goal);
    REQUIRE(extents.min.z == 0.3);
  }
}

TEST_CASE("a cylinder's side sets its radius, and a turned box's face keeps the opposite one") {
  Desk desk{"add cyl 0 0 2 1 1 2 16 0\nadd box 8 0 1 4 2 2 90\n"};
  desk.run("tool resize");
  desk.run("select-line 1");
  desk.pull(Grip::Face, kAlongX, {2, 0, 0});
  CHECK(desk.line(1) == "add cyl 0 0 2 3 3 2 16 0");
  desk.run("select-line 2");
  desk.pull(Grip::Face, kAlongY, {0, 2, 0});
  CHECK(desk.line(2) == "add box 8 1 1 6 2 2 90");
}

TEST_CASE("faces snap to a step above the floor, to headroom and to other faces, and say so") {
  Desk desk{onFloor("add box 0 0 1 4 2 4 0\nadd box 6.3 0 8 2 1 2 0\n")};
  desk.run("tool resize");
  desk.run("select-line 2");
  desk.pull(Grip::Face, kUpward, {0, 0, -1.15}, false);
  CHECK(desk.editor.tools.drag->guides.snap == "0.9 step up from line 1");
  releasePointer(desk.editor);
  CHECK(desk.line(2) == "add box 0 0 0.45 4 0.9 4 0");

  desk.run("select-line 3");
  desk.pull(Grip::Face, -kUpward, {0, 0, -2.4}, false);
  CHECK(desk.editor.tools.drag->guides.snap == "5.05 of headroom over line 1");
  releasePointer(desk.editor);

  desk.run("select-line 2");
  desk.pull(Grip::Face, kAlongX, {3.25, 0, 0});
  CHECK(extentsOf(*desk.editor.workspace.single())->max.x == 5.3);
}

TEST_CASE("a value typed during a drag beats the pointer") {
  Desk desk{"add box 0 0 1 2 2 2 0\n"};
  desk.run("select-line 1");
  desk.pull(Grip::Axis, kAlongX, {2, 0, 0}, false);
  typeInDrag(desk.editor, "-3,255");
  eraseInDrag(desk.editor);
  releasePointer(desk.editor);
  CHECK(desk.line(1) == "add box -3.25 0 1 2 2 2 0");
  CHECK(typedSum("2 + 0,9*3") == Approx(4.7));
  CHECK_FALSE(typedSum("2m"));
  CHECK_FALSE(typedSum("1/0"));
}

TEST_CASE("yaw is exact at each step through 720 degrees, and touches no other token") {
  Desk desk{"add box 1.50 0 1 4.0 2 2 0\n"};
  desk.run("select-line 1");
  desk.run("tool rotate");
  const DVec3 centre{1.5, 0, 1};
  const View& view = desk.editor.views[desk.view];
  const DVec3 arm =
      kAlongX * 76.0 * static_cast<double>(unitsPerPixel(view.camera, view.size, Vec3{centre}));
  pressPointer(desk.editor, desk.at(centre + arm));
  for (int degrees = 15; degrees <= 720; degrees += 15) {
    movePointer(desk.editor, desk.at(centre + turned(arm, degrees + 2.0)));
    REQUIRE(desk.line(1) == "add box 1.50 0 1 4.0 2 2 " + std::to_string(degrees % 360));
  }
}

TEST_CASE("far from the origin a handle stays under the cursor, and none can fling its box") {
  Desk desk{"add box 5000 5000 1 2 2 2 0\n"};
  desk.editor.views.camera().eye += Vec3{5000, 5000, 0};
  desk.run("select-line 1");
  desk.run("grid 0.05");
  for (const double distance : {0.35, 2.4, -6.15}) {
    const DVec3 before = anchorOf(*desk.editor.workspace.single());
    desk.pull(Grip::Axis, kAlongX, {distance, 0, 0});
    CHECK(glm::distance(desk.at(anchorOf(*desk.editor.workspace.single())).pixel,
                        desk.at(before + kAlongX * distance).pixel) < 1);
  }
  const Vec3 centre{anchorOf(*desk.editor.workspace.single())};
  desk.editor.views.camera() = {centre + Vec3{-20, 0.01F, 0.01F}, 90, 0};
  for (const Handle& handle : handlesOf(desk.editor, desk.editor.views[desk.view]))
    CHECK_FALSE((handle.kind == Grip::Axis && handle.axis == 0));
  Pointer pointer = desk.at(DVec3{centre} + kUpward * 0.3);
  CHECK_FALSE(alongLine(pointer, DVec3{centre}, kAlongX));
  CHECK_FALSE(onPlane(pointer, DVec3{centre}, kUpward));
}

TEST_CASE("dragging one member of a selection moves all three; with Ctrl, copies") {
  Desk desk{"box 0 0 1\nbox 6 0 1\nbox 12 0 1\n"};
  desk.click({0, 0, 2});
  desk.ctrl = true;
  desk.click({6, 0.5, 2});
  desk.click({12, 0, 2});
  desk.ctrl = false;
  desk.drag({0, 0, 2}, {0, 4, 2});
  CHECK(desk.text() == "box 0 4 1\nbox 6 4 1\nbox 12 4 1\n");
  desk.ctrl = true;
  desk.drag({0, 4, 2}, {0, -4, 2});
  CHECK(desk.text() == "box 0 4 1\nbox 6 4 1\nbox 12 4 1\nbox 0 -4 1\nbox 6 -4 1\nbox 12 -4 1\n");
}

TEST_CASE("a dragged pickup goes onto the floor under the pointer") {
  Desk desk{onFloor("add box -8 0 2 8 4 8 0\npickup Key 4 4 0.7\n")};
  desk.editor.views.camera().eye *= 3;
  desk.click({4.8, 4, 0.7});  // beside the pickup, and on its badge
  desk.drag({4, 4, 0.7}, {-8, 1, 4});
  CHECK(desk.line(3) == "pickup Key -8 1 4.7");
}

TEST_CASE("a rectangle selects what lies inside, and the wheel picks what is behind") {
  Desk desk{onFloor("box 0 0 1\nbox 4 0 1\nbox 14 0 1\n")};
  desk.view = ViewKind::Top;
  desk.drag({-3, -3, 0}, {7, 3, 0});
  CHECK(desk.editor.selected().size() == 2);
  desk.run("lock");
  desk.click({0, 0, 2});
  CHECK(desk.editor.world().lineNumber(desk.editor.selected().at(0)) == 1);
  desk.run("unlock-all");
  desk.run("select-line 4");
  desk.ctrl = true;
  turnWheel(desk.editor, desk.view, desk.at({14, 0, 2}), 1);
  CHECK(desk.editor.world().lineNumber(desk.editor.selected().at(0)) == 1);
}

TEST_CASE("boxes and cylinders are drawn on floors and walls, with that surface's texture") {
  Desk desk{"add box 0 0 -0.5 40 1 40 0 texPath=grass.png\n"};
  desk.run("tool box");
  desk.drag({-4.1, -2, 0}, {4, 2.1, 0});
  CHECK(desk.line(2).starts_with(
      "add box 0 0 1 8 2 4 0 texPath=grass.png texScaleU=0.125 texScaleV=0.0625"));
  desk.drag({-3, 2, 0.1}, {-1, 2, 1.9});
  CHECK(extentsOf(*desk.editor.workspace.single()) == Extents{{-3, 2, 0}, {-1, 4, 2}});
  desk.run("tool cylinder");
  desk.drag({10, 8, 0}, {12, 8, 0});
  CHECK(desk.editor.workspace.single()->text().starts_with("add cyl 10 8 2 2 2 2 16 0 "));
  const std::string before = desk.text();
  desk.click({-10, 10, 0});
  CHECK(desk.text() == before);
}

TEST_CASE("Shift+drag moves one face, and the cut tool opens a doorway right through") {
  Desk desk{"add box 0 0 4 16 8 2 0\n"};
  desk.shift = true;
  desk.drag({3, 0, 8}, {3, 0, 10});
  CHECK(desk.line(1) == "add box 0 0 5 16 10 2 0");
  desk.shift = false;
  desk.run("tool cut");
  desk.drag({-2, 1, 6}, {2, 1, 0});
  REQUIRE(desk.editor.selected().size() == 3);
  CHECK(extentsOf(*desk.editor.world().find(desk.editor.selected().back())) ==
        Extents{{-2, -1, 6}, {2, 1, 10}});
}

TEST_CASE("a face's look is picked up and painted on a brush or a face") {
  Desk desk{"box 0 0 1 texPath=a.png flags=8\nbox 6 0 1\nbox -6 0 1\n"};
  desk.run("tool paint");
  desk.click({0, 0, 2});
  desk.click({6, 0, 2});
  desk.shift = true;
  desk.click({-6, 0, 2});
  CHECK(desk.line(2) == "box 6 0 1 texPath=a.png flags=8");
  CHECK(desk.line(3) == "box -6 0 1 facepy_tex=a.png facepy_flags=8");
}

TEST_CASE("entities are placed, linked, and given a radius with the pointer") {
  Desk desk{onFloor("")};
  desk.run("place PathNode");
  desk.click({0, 0, 0});
  desk.click({8, 0, 0});
  desk.run("tool link");
  desk.click({0, 0, 0.5});
  CHECK(desk.line(3) == "PathNode node_2 8 0 0.5 radius=2 next=node");
  desk.run("place light point");
  desk.click({0, 4, 0});
  const DVec3 left{-rightOf(desk.editor.views.camera())};
  desk.pull(Grip::Radius, left, left * -6.0);
  CHECK(desk.line(4) == "light point 0 4 3 255 214 170 1 8");
}

TEST_CASE("in each view, the point under the cursor stays there through pan and zoom") {
  Desk desk{onFloor("")};
  for (const ViewKind kind : kViewKinds) {
    desk.view = kind;
    const Pointer pointer = desk.at({5, 3, 0});
    const Vec3 grabbed = pivotUnder(desk.editor, pointer);
    turnWheel(desk.editor, kind, pointer, 2);
    CHECK(desk.editor.views[kind].camera != pointer.view.camera);
    CHECK(glm::distance(desk.at(DVec3{grabbed}).pixel, pointer.pixel) < 0.1F);
    pan(desk.editor.views[kind], grabbed, {30, -20});
    CHECK(glm::distance(desk.at(DVec3{grabbed}).pixel, pointer.pixel + Vec2{30, -20}) < 0.1F);
  }
}

TEST_CASE("a brush that was moved 500 units can be framed and picked") {
  Desk desk{"box 0 0 1\n"};
  for (const char* action : {"select-line 1", "move 500 0 0", "frame", "cancel"}) desk.run(action);
  desk.click({500, 0, 1});
  CHECK(desk.editor.selected().size() == 1);
}

}  // namespace
}  // namespace oz::editor
