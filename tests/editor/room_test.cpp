#include "actions/keys.hpp"
#include "editor/desk.hpp"
#include "language/names/key_titles.hpp"
#include "state/followers.hpp"
#include "state/save_place.hpp"
#include "state/view/cameras.hpp"
#include "state/view/layout.hpp"
#include "tools/aim.hpp"

namespace oz::editor {
namespace {

constexpr Vec2 kRoom{1000, 600};

int selectedLine(const Desk& desk) {
  return desk.editor.selected().empty() ? 0
                                        : desk.editor.world().lineNumber(desk.editor.selected()[0]);
}

TEST_CASE("room: the cost follows edits, undo and the camera") {
  Desk desk{onFloor("playerstart 0 0 0 0\nadd box 0 -300 1 2 2 2 0 flags=2048\n")};
  desk.run("camera 0 0 2 0 0");
  CHECK(currentCost(desk.editor).value().world->total.calls == 7);
  CHECK(currentCost(desk.editor).value().view.calls == 7);
  desk.run("camera 0 0 2 180 0");
  CHECK(currentCost(desk.editor).value().view.calls == 1);
  desk.run("look-from-worst");
  CHECK(currentCost(desk.editor).value().view.calls == 7);
  desk.run("select-line 3");
  desk.run("delete");
  CHECK(currentCost(desk.editor).value().world->total.calls == 1);
  CHECK(currentCost(desk.editor).value().worst.value().calls == 1);
  desk.run("undo");
  CHECK(currentCost(desk.editor).value().world->total.calls == 7);
}

TEST_CASE("room: one key gives the window to the view under the pointer, and takes it back") {
  Desk desk{onFloor("playerstart 0 0 0 0\n")};
  desk.run("four-views");
  desk.editor.views.active = ViewKind::Front;
  pressKey(desk.editor, {"Tab", "Tab"});
  const std::vector<PlacedView> placed = layOutViews(desk.editor, kRoom);
  REQUIRE(placed.size() == 1);
  CHECK(placed[0].kind == ViewKind::Front);
  CHECK(placed[0].max == kRoom);
  pressKey(desk.editor, {"Tab", "Tab"});
  CHECK(layOutViews(desk.editor, kRoom).size() == 4);
  desk.run("fill-window top");
  desk.run("panel source");
  CHECK_FALSE(desk.editor.views.filling);
}

TEST_CASE("room: no view can be dragged out of sight") {
  Desk desk{test::kFloor};
  desk.run("four-views");
  desk.editor.settings.viewSplitX = GENERATE(0.0, 0.7, 1.0);
  desk.editor.settings.viewSplitY = GENERATE(0.0, 1.0);
  for (const PlacedView& view : layOutViews(desk.editor, kRoom))
    CHECK(glm::all(glm::greaterThan(view.max - view.min, Vec2{80})));
}

TEST_CASE("room: play takes the screen only while it runs") {
  Desk desk{onFloor("playerstart 0 0 0 0\n")};
  desk.run("play");
  pressKey(desk.editor, {"F11", "F11"});
  CHECK(showsOnlyTheGame(desk.editor));
  desk.run("pause");
  CHECK_FALSE(wantsFullScreen(desk.editor));
  desk.run("stop");
  desk.run("play");
  CHECK(wantsFullScreen(desk.editor));
}

TEST_CASE("room: a depth range picks, and builds on, only what lies in it") {
  Desk desk{onFloor("add box 0 0 1 2 2 2 0\nadd box 0 0 8.5 12 1 12 0\n")};
  desk.view = ViewKind::Top;
  desk.click({0, 0, 0});
  CHECK(selectedLine(desk) == 3);
  desk.run("depth-range top 4 -1");
  desk.click({0, 0, 0});
  CHECK(selectedLine(desk) == 2);
  CHECK(spotUnder(desk.editor, desk.at({4, 4, 0})).point.z == 0);
  desk.drag({-9, -9, 0}, {9, 9, 0});
  CHECK(desk.editor.selected().size() == 1);

  Pointer wheeled = desk.at({0, 0, 0});
  wheeled.alt = true;
  turnWheel(desk.editor, ViewKind::Top, wheeled, 2);
  CHECK(desk.editor.views[ViewKind::Top].depthRange == DepthRange{2, 1, 6});
  desk.run("depth-range front 30 40");
  desk.view = ViewKind::Front;
  CHECK(spotUnder(desk.editor, desk.at({0, 0, 20})).point.y == 30);

  desk.run("select-line 3");
  desk.run("frame");
  CHECK_FALSE(desk.editor.views[ViewKind::Top].depthRange);
  desk.run("depth-fit selection");
  CHECK(desk.editor.views[ViewKind::Side].depthRange == DepthRange{0, -6, 6});
}

TEST_CASE("room: a depth range cuts a model, so what is under its crown is picked") {
  Desk desk{onFloor("Mesh.Static GameData/crown.obj 0 0 0 0\n")};
  desk.folder.write("GameData/crown.obj", "v -9 8 -9\nv 9 8 -9\nv 0 8 9\nf 1 2 3\n");
  desk.editor.workspace.reloadAssets();
  desk.view = ViewKind::Top;
  desk.click({3, -3, 0});
  CHECK(selectedLine(desk) == 2);
  desk.run("depth-range top -1 4");
  desk.click({3, -3, 0});
  CHECK(selectedLine(desk) == 1);
}

TEST_CASE("room: a tool stays on until Esc") {
  Desk desk{test::kFloor};
  desk.run(GENERATE("place npc", "kit-tool torch"));
  const Tool tool = desk.editor.tools.tool;
  desk.click({4, 4, 0});
  const std::size_t added = desk.editor.world().ids().size() - 1;
  desk.click({-4, 4, 0});
  CHECK(added > 0);
  CHECK(desk.editor.world().ids().size() == 1 + 2 * added);
  CHECK(desk.editor.tools.tool == tool);
  pressKey(desk.editor, {"Esc", "Esc"});
  CHECK(desk.editor.tools.tool == Tool::Move);
}

TEST_CASE("room: the world is framed without its clouds, solid or not") {
  const std::string flags = GENERATE("268699904", "2304", "8");
  CHECK(mapBounds(test::worldOf(onFloor("box 0 0 300 900 0.5 900 0 flags=" + flags))) ==
        Aabb{{-20, -20, -1}, {20, 20, 0}});
}

TEST_CASE("room: Save as offers a free name under GameData/Worlds") {
  Desk desk{test::kFloor};
  const Path worlds = desk.file.parent_path().parent_path();
  CHECK(offeredSaveFile(desk.editor) == worlds / "Case_2" / "World.ozone");
  desk.editor.host.root = desk.folder.path();
  desk.run("new yard");
  CHECK(offeredSaveFile(desk.editor) == worlds / "NewWorld" / "World.ozone");
  REQUIRE(openWorld(desk.editor, desk.folder.write("draft.ozone", test::kFloor)).has_value());
  CHECK(offeredSaveFile(desk.editor) == worlds / "draft" / "World.ozone");
}

TEST_CASE("room: a bare name among the worlds is a world's folder, and elsewhere a file") {
  const Path worlds = "game/GameData/Worlds";
  CHECK(fileNamed(worlds / "Valley", ".ozone") == worlds / "Valley" / "World.ozone");
  CHECK(fileNamed(worlds / "Valley" / "draft", ".ozone") == worlds / "Valley" / "draft.ozone");
  CHECK(fileNamed(worlds / "run", ".json") == worlds / "run.json");
}

TEST_CASE("room: the inspector's names are words") {
  CHECK(titleOfKey("rTop") == "Top radius");
  CHECK(titleOfKey("water_drag") == "Water drag");
  CHECK(titleOfKey("fogDensity") == "Fog density");
}

}  // namespace
}  // namespace oz::editor
