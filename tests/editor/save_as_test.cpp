#include <fmt/core.h>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "desk.hpp"
#include "edit/operations/script_edits.hpp"
#include "state/followers.hpp"
#include "tools/kit_drag.hpp"

namespace oz::editor {
namespace {

std::string missionScript(std::string_view world) {
  return replaceAll("entity \"@\" : mission {\n stats {\n world = @\n objectives = Hunt\n }\n}\n",
                    "@", world);
}

constexpr std::string_view kHunt =
    "entity \"Hunt\" : objective {\n stats {\n type = kill\n count = 2\n }\n}\n";

// A world with a mission, a model, a sky that it names from the root, and music.
struct Campaign : Desk {
  Campaign()
      : Desk{onFloor("Mesh.Static Models/a.obj 0 0 0 0\ntrigger gate 0 0 -1 2 2 4\n"
                     "levelinfo 0 8 5 0 10 50 0 GameData/Worlds/Case/Models/Sky.png\n")} {
    for (const char* name : {"Models/a.obj", "Models/Sky.png", "Music/Main.mp3"})
      folder.write(std::string{"GameData/Worlds/Case/"} + name, name);
    folder.write(
        "GameData/Worlds/Case/gate.ozls",
        "entity \"gate\" : trigger {\n actions {\n on_enter {\n objective Hunt += 1\n }\n }\n}\n");
    folder.write("GameData/Game/Case.ozls", missionScript("Case"));
    folder.write("GameData/Game/Hunt.ozls", kHunt);
    REQUIRE(openWorld(editor, file).has_value());
  }

  Result<void> setCount(std::string_view objective, edit::Sharing sharing = edit::Sharing::Refuse) {
    return editor.workspace.edit("Count", [&](Change& draft, const World& world) {
      return edit::setObjectiveStat(draft, world, objective, "count", "7", sharing);
    });
  }

  Objective objective() const { return missionOf(editor.world().assets())->objectives.at(0); }
};

TEST_CASE("a copy has its own files, mission and objectives, and leaves the original's alone") {
  Campaign desk;
  const std::string original = desk.text();
  REQUIRE(desk.setCount("Hunt").has_value());
  const test::TempFolder elsewhere;
  const bool staysInRoot = GENERATE(true, false);
  const test::TempFolder& root = staysInRoot ? desk.folder : elsewhere;
  desk.run("save-as " + pathText(root.path() / "GameData/Worlds/Copy/World.ozone"));

  for (const char* name : {"Models/a.obj", "Models/Sky.png", "Music/Main.mp3"})
    CHECK(root.read(std::string{"GameData/Worlds/Copy/"} + name) == name);
  const std::string gate = staysInRoot ? "gate_Copy" : "gate";
  CHECK(desk.text() == replaceAll(replaceAll(original, "/Case/", "/Copy/"), "gate", gate));
  CHECK(scriptsOf(desk.editor.world().assets()).find(gate)->inWorldFolder);
  CHECK_FALSE(desk.editor.workspace.isDirty());
  const std::string name = staysInRoot ? "Hunt_Copy" : "Hunt";
  CHECK(desk.objective().name == name);
  CHECK(desk.objective().count == 7);
  CHECK(root.read("GameData/Worlds/Copy/gate.ozls").find(name + " +=") != std::string::npos);

  // Undo works on the copy's own objective.
  for (const char* action : {"undo", "undo", "save"}) desk.run(action);
  CHECK(desk.objective().name == name);
  CHECK(desk.objective().count == 2);
  CHECK(desk.onDisk() == original);
  CHECK(desk.folder.read("GameData/Game/Case.ozls") == missionScript("Case"));
  CHECK(desk.folder.read("GameData/Game/Hunt.ozls") == kHunt);
}

TEST_CASE("a copy outside any game keeps its mission in its own folder") {
  Campaign desk;
  const test::TempFolder elsewhere;
  desk.run("save-as " + pathText(elsewhere.path() / "Draft/World.ozone"));
  CHECK(isUnder(desk.objective().file->path, elsewhere.path()));
  CHECK(diskFiles()->list(desk.folder.path() / "GameData/Game").size() == 2);
}

TEST_CASE("Save as replaces another world only after a question that lists its files") {
  Campaign desk;
  const Path other = desk.folder.write("GameData/Worlds/Other/World.ozone", "box\n");
  const Path music = desk.folder.write("GameData/Worlds/Other/Music/Main.mp3", "theirs");
  trigger(desk.editor, {"save-as", pathText(other)});
  const dialog::Replace question = std::get<dialog::Replace>(desk.editor.dialog);
  CHECK(question.files == std::vector{other, music});
  CHECK(diskFiles()->list(other.parent_path()).size() == 2);
  CHECK(*readFile(other) == "box\n");
  saveThen(desk.editor, question.action, {"close"});
  CHECK(*readFile(music) == "Music/Main.mp3");
  CHECK_FALSE(desk.editor.hasWorld);
}

TEST_CASE("an objective that another map shares is copied, or changed for all on purpose") {
  Campaign desk;
  desk.folder.write("GameData/Game/Dale.ozls", missionScript("Dale"));
  desk.editor.workspace.reloadAssets();
  const Result<void> refused = desk.setCount("Hunt");
  REQUIRE_FALSE(refused.has_value());
  CHECK(refused.error().message.starts_with("Hunt is also used by Dale."));
  SECTION("copied") {
    const auto copy = [](Change& draft, const World& world) {
      return edit::copyObjective(draft, world, "Hunt");
    };
    REQUIRE(desk.editor.workspace.edit("Copy", copy).has_value());
    REQUIRE(desk.setCount("Hunt_Case").has_value());
    desk.run("save");
    CHECK(desk.folder.read("GameData/Game/Hunt.ozls") == kHunt);
    CHECK(desk.folder.read("GameData/Worlds/Case/gate.ozls").find("Hunt_Case") !=
          std::string::npos);
  }
  SECTION("for all") {
    REQUIRE(desk.setCount("Hunt", edit::Sharing::ChangeForAll).has_value());
  }
  CHECK(desk.objective().count == 7);
}

TEST_CASE("a zone's script that another map uses is not changed by the way") {
  const std::string zone = "zone sky 0 0 0 4 4 4 1 name=dusk\n";
  Desk desk{zone};
  desk.folder.write("GameData/Worlds/Dale/World.ozone", zone);
  desk.folder.write("GameData/Zones/dusk.ozls", "entity \"dusk\" : skyzone {\n}\n");
  Workspace& workspace = desk.editor.workspace;
  workspace.reloadAssets();
  const ItemId id = desk.editor.world().ids().front();
  const auto setAir = [&](Change& draft, const World& world) {
    return edit::setZoneAir(draft, world, id, {.ambient = Vec3{1}});
  };
  CHECK_FALSE(workspace.edit("Air", setAir).has_value());
  const auto copy = [&](Change& draft, const World& world) {
    return edit::copyZoneScript(draft, world, id);
  };
  REQUIRE(workspace.edit("Copy", copy).has_value());
  REQUIRE(workspace.edit("Air", setAir).has_value());
  CHECK(workspace.history().pendingFiles().begin()->first ==
        desk.file.parent_path() / "dusk_2.ozls");
}

TEST_CASE("every kit is whole in a game root that has none of our textures") {
  Desk desk{"add box 0 0 -2 640 4 640 0\nplayerstart 140 140 0 0\n"};
  int y = -140;
  for (const edit::KitSpec& spec : edit::kitTable()) {
    desk.run(fmt::format("kit {} {} {} 0 {} {} 0", spec.name, y, y, y + 16, y + 12));
    y += 21;
  }
  for (const char* action : {"save", "close"}) desk.run(action);
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  const check::ReportPtr report = currentReport(desk.editor);
  for (const check::FindingPtr& finding : report->findings) CHECK(finding->rule != "asset-missing");
  CHECK(diskFiles()->isFile(desk.folder.path() / "GameData/Tex/Outdoor/masonry.png"));
}

TEST_CASE("a texture that was chosen in one game root is not used in another") {
  Desk desk{onFloor("")};
  desk.folder.write("GameData/Tex/own.png", "");
  desk.editor.tools.paint = {"GameData/Tex/own.png"};
  desk.editor.tools.kit = "stairs width=7 texture=GameData/Tex/own.png";
  const test::TempFolder elsewhere;
  desk.run("open " + pathText(elsewhere.write("GameData/Worlds/B/World.ozone", "box\n")));
  CHECK(desk.editor.tools.paint.texture.empty());
  CHECK(chosenKit(desk.editor).values.at("texture") == "GameData/Tex/Outdoor/masonry.png");
  CHECK(chosenKit(desk.editor).values.at("width") == "7");
}

}  // namespace
}  // namespace oz::editor
