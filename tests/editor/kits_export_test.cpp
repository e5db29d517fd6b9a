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

TEST_CASE("a pine is placed by a click, and follows a drag on the ground behind other pines") {
  Desk desk{onFloor("")};
  desk.run("kit-tool pine");
  desk.click({2, 3, 0});
  CHECK(desk.text().find("# kit pine v=1 from=2,3,0 to=2,3,0 ") != std::string::npos);
  desk.run("kit-tool pine");
  desk.drag({-8, 0, 0}, {-6, -4, 0});
  INFO(desk.text());
  CHECK(desk.text().find("# kit pine v=1 from=-6,-4,0 to=-6,-4,0 ") != std::string::npos);
}

TEST_CASE("a click passes through an unseen wall to what is drawn behind it") {
  Desk desk{"add box 0 0 1 2 2 2 0\nadd box 0 8 10 60 40 1 0 flags=16\n"};
  desk.click({0, 1, 1});
  CHECK(desk.editor.selected() == Ids{desk.editor.world().ids()[0]});
  desk.run("cancel");
  desk.click({-6, 8.5, 12});
  CHECK(desk.editor.selected() == Ids{desk.editor.world().ids()[1]});
}

TEST_CASE("a package is read-only until it is saved as text") {
  Desk desk{onFloor("zone water 0 0 0 4 4 1 1 name=pool\n")};
  const std::string text = desk.text();
  desk.folder.write("GameData/Worlds/Case/pool.ozls", "entity \"pool\" : skyzone {\n}\n");
  desk.folder.write("GameData/Worlds/Case/Music/Main.mp3", "tune");
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  const test::TempFolder elsewhere;
  const Path package = elsewhere.path() / "world_Case.ozone";
  desk.run("export package " + pathText(package));
  const std::string bytes = *readFile(package);

  desk.run("open " + pathText(package));
  CHECK_FALSE(performLine(desk.editor, "kit stairs 0 0 0 5 0 2").has_value());
  CHECK_FALSE(saveWorld(desk.editor).has_value());
  REQUIRE(takeDiskChanges(desk.editor).has_value());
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
