#include "desk.hpp"

namespace oz::editor {
namespace {

TEST_CASE("stairs are dragged from floor to floor, as one undo step") {
  const std::string before = onFloor("add box 0 -10 1.35 10 2.7 6 0\n");
  Desk desk{before};
  desk.run("kit-tool stairs");
  desk.drag({0, 0, 0}, {0, -10, 2.7}, false);
  CHECK(desk.editor.workspace.isPreviewing());
  releasePointer(desk.editor);
  CHECK(desk.text().find("# kit stairs v=1 from=0,0,0 to=0,-10,2.7 ") != std::string::npos);
  CHECK(desk.editor.selected().size() == 2);
  desk.run("kit-set rise=0.45");
  CHECK(desk.editor.selected().size() == 5);
  desk.run("undo");
  desk.run("undo");
  CHECK(desk.text() == before);
}

TEST_CASE("a package is read-only until it is saved as text") {
  Desk desk{onFloor("zone water 0 0 0 4 4 1 1 name=pool\n")};
  const std::string text = desk.text();
  desk.folder.write("GameData/Worlds/Case/pool.ozls", "entity \"pool\" : skyzone {\n}\n");
  desk.folder.write("GameData/Worlds/Case/Music/Main.mp3", "tune");
  REQUIRE(openWorld(desk.editor, desk.file).ok());
  const test::TempFolder elsewhere;
  const Path package = elsewhere.path() / "world_Case.ozone";
  desk.run("export package " + pathText(package));
  const std::string bytes = *readFile(package);

  desk.run("open " + pathText(package));
  CHECK_FALSE(performLine(desk.editor, "kit stairs 0 0 0 5 0 2").ok());
  CHECK_FALSE(saveWorld(desk.editor).ok());
  REQUIRE(takeDiskChanges(desk.editor).ok());
  CHECK(desk.text() == text);
  desk.run("save-as " + pathText(elsewhere.path() / "GameData/Worlds/Case/World.ozone"));
  CHECK(elsewhere.read("GameData/Worlds/Case/World.ozone") == text);
  CHECK(elsewhere.read("GameData/Worlds/Case/Music/Main.mp3") == "tune");
  CHECK(elsewhere.read("GameData/Worlds/Case/pool.ozls").starts_with("entity"));
  desk.run("kit stairs 0 0 0 5 0 2");
  CHECK(*readFile(package) == bytes);
}

}  // namespace
}  // namespace oz::editor
