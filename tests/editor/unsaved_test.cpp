#include "desk.hpp"
#include "edit/operations/script_edits.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kSky = "entity \"sky\" : skyzone {\n    fog_density = 0.01\n}\n";

TEST_CASE("Save as never drops a script's unsaved edits where another script is in their way") {
  Desk desk{onFloor("zone sky 0 0 0 4 4 4 1 name=sky\n")};
  desk.folder.write("GameData/Worlds/Case/sky.ozls", kSky);
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  const auto rename = [](Change& draft, const World& world) {
    return edit::renameZone(draft, world, world.ids(Kind::Zone).front(), "air");
  };
  REQUIRE(desk.editor.workspace.edit("Rename", rename).has_value());
  const std::string script = "GameData/Worlds/Other/sky.ozls";
  const Path target = desk.folder.path() / "GameData/Worlds/Other/World.ozone";

  SECTION("an earlier copy takes the edit, by force") {
    desk.folder.write(script, kSky);
    REQUIRE(saveWorldAs(desk.editor, target, true).has_value());
    CHECK(desk.folder.read(script).starts_with("entity \"air\""));
  }
  SECTION("a script that clashes stays, and so does the unsaved work") {
    desk.folder.write(script, "entity \"cave\" : skyzone {\n}\n");
    CHECK_FALSE(saveWorldAs(desk.editor, target).has_value());
    CHECK(desk.folder.read(script).starts_with("entity \"cave\""));
    CHECK(desk.editor.workspace.isDirty());
  }
  CHECK(desk.folder.read("GameData/Worlds/Case/sky.ozls") == kSky);
}

TEST_CASE("the answer Save saves in any case of its letters") {
  Desk desk{onFloor("")};
  desk.run("insert add box 0 0 1 2 2 2 0");
  const std::string text = desk.text();
  desk.run("close");
  desk.run("answer SAVE");
  CHECK(desk.onDisk() == text);
}

}  // namespace
}  // namespace oz::editor
