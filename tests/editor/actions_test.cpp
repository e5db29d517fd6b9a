#include <algorithm>
#include <random>

#include "actions/keys.hpp"
#include "actions/script.hpp"
#include "editor/desk.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"

namespace oz::editor {
namespace {

std::vector<check::FindingPtr> findingsOf(Editor& editor, std::string_view rule) {
  std::vector<check::FindingPtr> findings = currentReport(editor)->findings;
  std::erase_if(findings, [&](const check::FindingPtr& finding) { return finding->rule != rule; });
  return findings;
}

TEST_CASE(
    "any command in the middle of any drag cancels it or waits, and undo restores the bytes") {
  const std::string before = onFloor("add box 0 0 2 8 4 8 0\nplayerstart 9 9 0 0\n");
  const char* tool = GENERATE("tool move", "tool rotate", "tool resize", "tool box", "tool cut",
                              "tool split", "tool ruler", "place npc");
  Desk desk{before};
  const Camera camera = desk.editor.views.camera();
  for (const Command& command : commands()) {
    // These leave the world, and have tests of their own.
    if (command.entry->menu.ends_with("File") || command.line.starts_with("show-way")) continue;
    INFO(tool << ", then " << command.line);
    desk.editor.views.camera() = camera;
    desk.editor.views.atEyeHeight = false;
    desk.editor.settings = {};
    for (const char* action : {"show-all", "unlock-all", "select-line 2", tool}) desk.run(action);
    desk.drag({0, 0, 4}, {2, 3, 4}, false);
    trigger(desk.editor, command.words);
    movePointer(desk.editor, desk.editor.tools.pointer.value());
    releasePointer(desk.editor);
    stopPlay(desk.editor);
    desk.editor.dialog = {};
    while (desk.editor.workspace.undo()) {
    }
    REQUIRE(desk.text() == before);
  }
}

TEST_CASE("10,000 random edits, undos and redos match a stack of snapshots") {
  Desk desk{
      "# world\r\nadd box 0 0 1 4 2 4 0\r\nunknown line\r\ntrigger T 0 0 0 1 1 1\r\nlevelinfo 0 8 "
      "5 0 10 50 0\r\nadd cyl 3 3 2 1 1 2 8 0"};
  constexpr std::array kEdits{
      "move 0.1 0 -0.3",   "rotate 33", "duplicate", "delete",   "insert box 1 2 3",
      "move-face top 0.5", "mirror x",  "section S", "tiling 2", "drop"};
  desk.editor.followers->journal = std::make_unique<Journal>();
  const Workspace& workspace = desk.editor.workspace;
  std::vector<std::string> snapshots{desk.text()};
  std::mt19937 random{11};
  for (int round = 0; round < 10'000; ++round) {
    const std::size_t steps = workspace.history().stepsDone();
    const std::span<const ItemId> ids = workspace.world().ids();
    const auto kind = random() % 10;
    if (kind < 5 && !ids.empty()) desk.editor.workspace.select({ids[random() % ids.size()]});
    const Result<void> done = performLine(
        desk.editor, kind < 5 ? kEdits[random() % kEdits.size()] : (kind < 9 ? "undo" : "redo"));
    if (done && kind < 5 && workspace.history().stepsDone() > steps) {
      snapshots.resize(steps + 1);
      snapshots.push_back(desk.text());
    }
    REQUIRE(desk.text() == snapshots.at(workspace.history().stepsDone()));
    REQUIRE(std::all_of(desk.editor.selected().begin(), desk.editor.selected().end(),
                        [&](ItemId id) { return workspace.world().find(id); }));
  }
  for (const std::string& text : snapshots) {
    for (const char* dust : {"e-", "e+", "nan", " inf", "-0 ", "0000"})
      REQUIRE(text.find(dust) == text.npos);
  }
}

TEST_CASE("a fix removes its finding in one undo step, and one for a deleted item is refused") {
  const std::string before =
      onFloor("add box 4 0 0.55 4 1.1 4 0\nadd box -9 0 0.55 4 1.1 4 0\nplayerstart 0 9 0 0\n");
  Desk desk{before};
  const std::vector<check::FindingPtr> rises = findingsOf(desk.editor, "step-rise");
  REQUIRE(rises.size() == 2);
  REQUIRE(desk.fix(rises[0]).has_value());
  CHECK(findingsOf(desk.editor, "step-rise").size() == 1);
  desk.run("undo");
  CHECK(desk.text() == before);

  desk.run("fix-all step-rise");
  CHECK(findingsOf(desk.editor, "step-rise").empty());
  desk.run("undo");
  REQUIRE(allowFinding(desk.editor, *rises[1]).has_value());
  CHECK(desk.line(3) == "# worldcheck: allow step-rise");
  desk.run("select-line 2");
  desk.run("delete");
  CHECK(desk.fix(rises[0]).error().message ==
        "That fix is out of date. A line that it was measured from has been deleted since");
}

TEST_CASE("a fix that lowers a step across h = 1 keeps its tiling") {
  Desk desk{onFloor("add box 0 0 0.55 8 1.1 8 0\nplayerstart 0 9 0 0\n")};
  for (const char* action : {"select-line 2", "tiling 4", "fix-all step-rise"}) desk.run(action);
  CHECK(desk.line(2) == "add box 0 0 0.45 8 0.9 8 0 texScaleU=0.25 texScaleV=0.25");
}

TEST_CASE("findings are called current only when they are of the world as it is") {
  Desk desk{onFloor("add box 0 0 1 2 2 2 0\n")};
  desk.run("select-line 2");
  for (int edit = 0; edit < 200; ++edit) {
    desk.run("move 0.1 0 0");
    const check::Worker::Status status = desk.editor.followers->checks->status();
    REQUIRE((!status.localDone || status.report->world.document().text() == desk.text()));
  }
}

TEST_CASE("commands go by letter on AZERTY, QWERTZ and Russian keyboards") {
  const Desk desk{"box 0 0 0\n"};
  const auto commandOf = [&](const KeyPress& press, bool inField = false) {
    const Command* command = commandForKey(desk.editor, press, inField);
    return command ? command->line : "";
  };
  CHECK(commandOf({"Z", "W", true}) == "undo");
  CHECK(commandOf({"Z", "Y", true}) == "undo");
  CHECK(commandOf({"Я", "Z", true}) == "undo");
  CHECK(commandOf({"^", "["}) == "grid finer");
  CHECK(commandOf({"+", "]"}) == "grid coarser");
  CHECK(commandOf({"Х", "["}) == "grid finer");
  CHECK(commandOf({"&", "1"}) == "view work");
  CHECK(commandOf({"Delete", "Delete"}, true).empty());
  CHECK(commandOf({"W", "W"}, true).empty());
  CHECK(commandOf({"S", "S", true}, true) == "save");
}

TEST_CASE("no default keys clash, and a rebound one that does is shown") {
  Settings settings;
  for (const Command& command : commands()) {
    INFO(command.line);
    CHECK(conflictsOf(settings, command).empty());
    CHECK((command.action->run != nullptr) != (command.action->edit != nullptr));
  }
  rebind(settings, *findCommand("hide"), "W");
  CHECK(conflictsOf(settings, *findCommand("tool move")) == std::vector{findCommand("hide")});
}

TEST_CASE("the manual lists the keys and actions of the table") {
  CHECK(readFile(test::sourceFolder() / "docs/keys.md")->find(keyListing()) != std::string::npos);
  CHECK(readFile(test::sourceFolder() / "docs/scripts.md")->find(actionListing()) !=
        std::string::npos);
}

TEST_CASE("a script's failure names the file, the line and the cause") {
  Desk desk{"# a comment\nbox 0 0 0\n"};
  const auto failureOf = [&](std::string_view text) {
    ActionScript script{"a.txt", text};
    while (!script.isDone()) {
      if (const Result<void> done = script.runNext(desk.editor); !done) return done.error().message;
    }
    return std::string{};
  };
  CHECK(failureOf("move 1 0 0") == "a.txt:1: move 1 0 0: Nothing is selected");
  CHECK(failureOf("\xEF\xBB\xBF# note\r\n\r\nselect-line 1\r\n") ==
        "a.txt:3: select-line 1: Line 1 holds no statement");
  CHECK(failureOf("select-line 2\nmove 1 0") == "a.txt:2: move 1 0: it is written: move DX DY DZ");
  CHECK(failureOf("move 1,5 0 nan") == "a.txt:1: move 1,5 0 nan: DX must be a number, not \"1,5\"");
  CHECK(failureOf("view pretty") ==
        "a.txt:1: view pretty: \"pretty\" is none of work, game, moire, collision, reach");
  CHECK(desk.text() == "# a comment\nbox 0 0 0\n");
}

TEST_CASE("play pauses for an edit, goes on from the same spot, and writes no file") {
  const std::string before = onFloor("add box 0 -6 1 8 2 8 0\nplayerstart 0 0 0 0\n");
  Desk desk{before};
  const Camera camera = desk.editor.views.camera();
  const auto walkOn = [&] {
    for (int tick = 0; tick < 30; ++tick)
      advancePlay(desk.editor, 1.0 / 60, {.input = {.keys = {.forward = true}}}, Vec2{0});
    return desk.editor.play->session.game().player.feet();
  };
  desk.run("play");
  CHECK(walkOn().y > -1.5F);
  for (const char* action : {"pause", "select-line 2", "move-face top -1.1", "play"})
    desk.run(action);
  CHECK(walkOn().z == Approx(0.9).margin(0.1));
  desk.run("stop");
  CHECK(desk.editor.views.camera() == camera);
  CHECK(desk.editor.lastRun->trail.points.size() > 2);
  CHECK(desk.onDisk() == before);
}

TEST_CASE("a ghost shows the way to an item, and can be taken over") {
  Desk desk{onFloor("pickup Key 10 10 0.7\nplayerstart 0 0 0 0\n")};
  desk.editor.host.asksQuestions = false;
  desk.run("select-line 2");
  desk.run("show-way selection");
  for (int tick = 0; tick < 60; ++tick) advancePlay(desk.editor, 1.0 / 60, {}, Vec2{0});
  CHECK(desk.editor.play->session.game().player.feet().x > 2);
  desk.run("take-over");
  CHECK_FALSE(desk.editor.play->session.isGhost());
}

TEST_CASE(
    "the new world is quiet, and every sample world opens, is walked in and saves unchanged") {
  Desk desk{"box\n"};
  desk.run("new yard");
  CHECK(currentReport(desk.editor)->counts.errors + currentReport(desk.editor)->counts.warnings ==
        0);
  for (const Path& sample : test::sampleWorlds()) {
    INFO(pathText(sample));
    const std::string bytes = *readFile(sample);
    const Path copy = desk.folder.write("copy/World.ozone", bytes);
    REQUIRE(openWorld(desk.editor, copy).has_value());
    desk.run("play");
    const Vec2 start = desk.editor.play->session.game().player.position;
    for (int tick = 0; tick < 20; ++tick)
      advancePlay(desk.editor, 1.0 / 60, {.input = {.keys = {.forward = true}}}, Vec2{0});
    CHECK(glm::distance(desk.editor.play->session.game().player.position, start) > 1);
    desk.run("stop");
    desk.run("save");
    CHECK(*readFile(copy) == bytes);
  }
}

}  // namespace
}  // namespace oz::editor
