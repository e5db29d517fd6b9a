#include "desk.hpp"
#include "state/play_test.hpp"

namespace oz::editor {
namespace {

// What a player at the spawn of the saved world hears first.
std::vector<std::string> soundsAtSpawnOf(const Path& file) {
  const Result<World> world = loadWorld(file);
  REQUIRE(world.has_value());
  const play::GameRun run = play::replayGame(Solids{*world}, {.segments = {{.ticks = 2}}});
  CHECK(run.warnings.empty());
  return run.sounds;
}

TEST_CASE("a waterfall's sound goes along with Save as and with an export") {
  Desk desk{"add box 0 0 -1 120 2 120 0\nplayerstart 0 20 0 0\n"};
  desk.run("kit waterfall 0 -10 12 0 0 0");
  const std::vector<std::string> heard{"GameData/Worlds/Copy/Sounds/fall1v1.wav"};
  const Path copy = desk.folder.path() / "GameData/Worlds/Copy/World.ozone";
  if (GENERATE(false, true)) desk.run("save");
  desk.run("save-as " + pathText(copy));
  CHECK(soundsAtSpawnOf(copy) == heard);

  const test::TempFolder game;
  desk.run("export bundle " + pathText(game.path()));
  CHECK(soundsAtSpawnOf(game.path() / "GameData/Worlds/Copy/World.ozone") == heard);

  desk.run("select-all");
  desk.run("delete");
  desk.run("save");
  CHECK_FALSE(diskFiles()->isFile(desk.folder.path() / heard[0]));
}

TEST_CASE("the Play pane lists the flags that the world's scripts name, and one can be set") {
  Desk desk{onFloor("trigger gate 9 9 -0.6 12 12 5\n")};
  desk.folder.write("GameData/Worlds/Case/gate.ozls",
                    "entity gate : trigger { actions { on_enter { get_worldflag seal } } }");
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  desk.run("play");
  CHECK(watchedFlags(desk.editor.play->session.game()) == WorldFlags{{"seal", 0}});
  desk.run("set-flag seal 2");
  CHECK(watchedFlags(desk.editor.play->session.game()) == WorldFlags{{"seal", 2}});
}

}  // namespace
}  // namespace oz::editor
