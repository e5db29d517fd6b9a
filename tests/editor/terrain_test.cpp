#include "assets/scripts.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/terrain/output/encoding.hpp"
#include "editor/desk.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "tools/terrain/terrain_marks.hpp"
#include "tools/terrain/terrain_tools.hpp"

namespace oz::editor {
namespace {

struct Meadow : Desk {
  Meadow() : Desk{"playerstart 0 25 0 0\n"} {
    run("terrain -32 -32 32 32");
    editor.views.camera() = {{0, 60, 70}, 0, -50};
  }

  double heightAt(DVec2 place) const {
    return terrain::drawnGroundAt(editor.world(), place).value().height;
  }
  terrain::Source source() const {
    return terrain::openTerrain(editor.world(), editor.world().groups()[0]).value().land->source;
  }
  std::size_t steps() const { return editor.workspace.history().stepsDone(); }
};

TEST_CASE("a stroke on terrain is one undo step, and Esc cancels it") {
  Meadow desk;
  const std::string flat = desk.text();
  desk.run("terrain-tool raise");
  desk.drag({-10, 0, 0}, {10, 0, 0}, false);
  desk.run("cancel");
  CHECK(desk.text() == flat);
  CHECK(desk.heightAt({0, 0}) == 0);

  desk.drag({-10, 0, 0}, {10, 0, 0});
  CHECK(desk.steps() == 2);
  CHECK(desk.heightAt({0, 0}) > 1);
  CHECK(desk.heightAt({0, 12}) == 0);
  desk.run("undo");
  CHECK(desk.text() == flat);
  CHECK(desk.heightAt({0, 0}) == 0);

  desk.shift = true;
  desk.drag({-10, 0, 0}, {10, 0, 0});
  CHECK(desk.heightAt({0, 0}) < -1);
}

TEST_CASE("a terrain is saved with its files, and sculpted on after it is opened again") {
  Meadow desk;
  desk.run("sculpt raise 0 0 12 3");
  desk.run("save");
  desk.run("sculpt raise 0 0 12 1");
  desk.run("save-as " + pathText(desk.folder.path() / "GameData/Worlds/Copy/World.ozone"));
  desk.run("open " + pathText(desk.file));
  CHECK(desk.heightAt({0, 0}) == 3);
  desk.run("open " + pathText(desk.folder.path() / "GameData/Worlds/Copy"));
  desk.run("sculpt flatten 0 0 6 1");
  CHECK(desk.heightAt({0, 0}) == 4);
  CHECK(diskFiles()->isFile(desk.folder.path() / "GameData/Worlds/Copy/terrain/ground_1_1.glb"));
}

TEST_CASE("a script flattens to a given height, with a given falloff") {
  Meadow desk;
  desk.run("sculpt flatten 0 0 10 1 z=8 falloff=0.2");
  CHECK(desk.heightAt({0, 0}) == 8);
  CHECK(desk.heightAt({7, 0}) == 8);
  CHECK(desk.heightAt({11, 0}) == 0);
  for (const char* wrong : {"raise 0 0 9 1 z=2", "flatten 0 0 9 1 falloff=2", "flatten 0 0 9 1 4"})
    CHECK_FALSE(performLine(desk.editor, std::string{"sculpt "} + wrong).has_value());
}

TEST_CASE("a script's stroke is as strong all along its points, also where it turns") {
  Meadow desk;
  desk.run("sculpt raise -40 0 8 2 0 0 0 20");
  for (const DVec2 place : {DVec2{-20, 0}, DVec2{-9, 0}, DVec2{0, 0}, DVec2{0, 13}})
    CHECK(desk.heightAt(place) == 2);
  CHECK(desk.heightAt({-10, 10}) == 0);
  CHECK_THAT(performLine(desk.editor, "sculpt raise 0 0 8 2 5").error().message,
             Catch::Contains("each an X and a Y"));
}

TEST_CASE("the crags brush raises rock that stops the player, within its radius") {
  Meadow desk;
  desk.run("sculpt crags 0 -8 20 24");
  CHECK(desk.heightAt({0, -8}) > 12);
  CHECK(desk.heightAt({0, 13}) == 0);
  const terrain::Placed placed =
      *terrain::openTerrain(desk.editor.world(), desk.editor.world().groups()[0]);
  CHECK_FALSE(
      terrain::isWalkBetween(placed.land->ground, placed.local({0, 25}), placed.local({0, -8})));
}

TEST_CASE("a script's ~ is the height of the ground") {
  Meadow desk;
  desk.run("sculpt raise 5 6 20 3");
  desk.run("insert pickup Ammo 5 6 ~0.5 30");
  CHECK_THAT(desk.text(), Catch::Contains("pickup Ammo 5 6 3.5 30"));
  CHECK_THAT(performLine(desk.editor, "insert pickup Ammo 99 6 ~ 30").error().message,
             Catch::Contains("none at 99 6"));
  desk.run("describe From 5 6 ~2 on");
  desk.run("describe Between 5 6 ~2 and 100%");
  CHECK(desk.text().starts_with("# Between 5 6 ~2 and 100%\n\nplayerstart"));
}

TEST_CASE("a rebuild bakes the shadows of trees and buildings, and drops those that have gone") {
  Meadow desk;
  const auto shadeAt = [&](int x, int y) {
    return desk.source().layer(terrain::Layer::Shade)[{x + 32, y + 32}];
  };
  desk.run("insert light directional 50 0 50 255 255 255 1");
  desk.run("kit pine 0 -15 0 0 -15 0 height=12");
  desk.run("insert add box 0 10 4 4 8 4 0");
  desk.run("terrain-rebuild");
  CHECK(shadeAt(-5, -15) == 1);
  CHECK(shadeAt(5, -15) == 0);
  CHECK(shadeAt(-9, 10) == 1);
  CHECK(shadeAt(-12, 10) == 0);
  desk.run(
      "select-line " +
      std::to_string(1 + std::ranges::count(
                             desk.text().substr(0, desk.text().find("add box 0 10 4 4 8")), '\n')));
  desk.run("delete");
  desk.run("terrain-rebuild");
  CHECK(shadeAt(-9, 10) == 0);
}

TEST_CASE("a script sets the air, the mission, and an exit to the next world's spawn") {
  Meadow desk;
  desk.folder.write("GameData/Worlds/Next/World.ozone", "playerstart 3 4 5 90\n");
  desk.run("fog 0.5 0.6 0.7 0.002");
  desk.run("ambient 0.1 0.2 0.3");
  const World& world = desk.editor.world();
  const edit::ZoneAir air = edit::zoneAir(world, *world.find(world.ids(Kind::Zone)[0]));
  CHECK(air ==
        edit::ZoneAir{edit::ScriptedFog{{0.5F, 0.6F, 0.7F}, 0.002F}, Vec3{0.1F, 0.2F, 0.3F}});
  CHECK_FALSE(performLine(desk.editor, "ambient 0 0 255").has_value());

  desk.run("objective Gather kill Brute 1");
  desk.run("objective Gather collect Ammo 3");
  desk.run("next-mission Next");
  const Mission mission = missionOf(desk.editor.world().assets()).value_or(Mission{});
  CHECK(mission.next == "Next");
  REQUIRE(mission.objectives.size() == 1);
  CHECK(mission.objectives[0].type == "collect");
  CHECK(mission.objectives[0].target == "Ammo");
  CHECK(mission.objectives[0].count == 3);

  desk.run("kit exit 0 0 0 0 9 0 world=Next");
  CHECK_THAT(desk.text(), Catch::Contains("portal Next -2.5 -0.5 0 2.5 0.5 7 3 4 7 90"));
  CHECK_THAT(performLine(desk.editor, "kit exit 9 0 0 9 9 0 world=Gone").error().message,
             Catch::Contains("no world \"Gone\""));
}

TEST_CASE("the moire rule judges a mesh's parts, and passes a terrain's") {
  Meadow desk;
  const auto moires = [&] {
    return std::ranges::count_if(currentReport(desk.editor)->findings,
                                 [](const auto& finding) { return finding->rule == "moire"; });
  };
  CHECK(moires() == 0);
  std::vector<std::uint8_t> stripes(256);
  for (std::size_t at = 0; at < stripes.size(); at += 2) stripes[at] = 1;
  const terrain::Shell dense{
      .positions = {{0, 0, 0}, {20, 0, 0}, {0, 20, 0}},
      .normals = std::vector<Vec3>(3, Vec3{0, 0, 1}),
      .indices = {0, 1, 2},
      .coats = {
          {.uvs = {{0, 0}, {200, 0}, {0, 200}},
           .png = terrain::palettePng(16, stripes, std::array{Texel{}, Texel{255, 255, 255}})}}};
  desk.folder.write("GameData/Worlds/Case/dense.glb", terrain::glbOf(std::array{dense}, 0));
  desk.run("insert Mesh.Static dense.glb 0 0 5 0");
  CHECK(moires() == 1);
}

TEST_CASE("a dragged rectangle makes ground, which takes the place of a new world's yard") {
  Desk desk{""};
  desk.run("new yard");
  desk.editor.views.camera() = {{0, 60, 120}, 0, -65};
  desk.run("terrain-tool ground");
  desk.drag({-20, -20, 0}, {44, 28, 0});
  REQUIRE(desk.editor.world().groups().size() == 1);
  CHECK(desk.text().find("Boundary") == std::string::npos);
  CHECK(terrain::openTerrain(desk.editor.world(), desk.editor.world().groups()[0])
            ->land->ground.cells() == terrain::Cell{64, 48});
  CHECK(desk.editor.tools.terrain.tool == GroundTool::Raise);
}

TEST_CASE("a path is drawn by clicks or by a drag, and its points stay draggable") {
  Meadow desk;
  desk.run("terrain-tool trail");
  for (const DVec3 point : {DVec3{-20, 0, 0}, {0, 10, 0}, {20, 0, 0}}) desk.click(point);
  desk.run("cancel");
  REQUIRE(desk.source().curves.size() == 1);
  CHECK(desk.source().curves[0].points.size() == 3);
  CHECK(pathDots(desk.editor, nullptr).size() == 5);

  desk.drag({0, 10, 0}, {0, -10, 0});
  CHECK(glm::distance(desk.source().curves[0].points[1].at, Vec2{32, 22}) < 0.1F);
  desk.shift = true;
  desk.drag({0, -10, 0}, {4, -10, 0});
  CHECK(desk.source().curves[0].points[1].width == 8);
  desk.shift = false;
  desk.ctrl = true;
  desk.click({20, 0, 0});
  CHECK(desk.source().curves[0].points.size() == 2);

  desk.ctrl = false;
  desk.run("terrain-tool river");
  desk.drag({-25, 15, 0}, {25, 15, 0});
  CHECK(desk.source().curves.at(1).points.size() == 3);
  CHECK(desk.heightAt({0, 15}) < -1);
}

TEST_CASE("the lake tool fills a hollow up to the pointer") {
  Meadow desk;
  desk.run("sculpt lower 0 0 20 5");
  desk.run("terrain-tool lake");
  desk.drag({0, 0, -5}, {10, 0, -2.5});
  CHECK(desk.source().lakes.at(0).level == -2.5F);
  desk.ctrl = true;
  desk.click({0, 0, -5});
  CHECK(desk.source().lakes.empty());
}

TEST_CASE("a click on terrain selects all of it, and the player starts beside its walls") {
  Meadow desk;
  desk.run("sculpt raise 0 0 8 20");
  desk.click({20, 20, 0});
  CHECK(desk.editor.selected() == desk.editor.world().groups()[0].items);
  desk.editor.views.camera().eye = {4, 0, 80};
  desk.run("play-here");
  CHECK(desk.editor.play->session.game().player.feet().z < 0.5F);
}

}  // namespace
}  // namespace oz::editor
