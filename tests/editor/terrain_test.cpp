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
