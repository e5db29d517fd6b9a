// What goes wrong in level editors when one thing interrupts another.

#include <algorithm>
#include <atomic>
#include <future>

#include "actions/keys.hpp"
#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "editor/desk.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"

namespace oz::editor {
namespace {

struct Gesture {
  const char* tool;
  int line;  // the selected one
  std::optional<Handle::Kind> handle;
  DVec3 from{2, 2, 4};  // without a handle
  bool shift = false;
  bool ctrl = false;
};

const std::vector<Gesture> kGestures{
    {"tool move", 2, Handle::Kind::Axis},
    {"tool move", 2, Handle::Kind::Plane},
    {"tool rotate", 2, Handle::Kind::Turn},
    {"tool resize", 2, Handle::Kind::Face},
    {"tool move", 3, Handle::Kind::Radius},
    {"tool move", 3, Handle::Kind::Aim},
    {.tool = "tool move", .line = 2, .from = {3.5, -3.5, 4}},
    {.tool = "tool move", .line = 2, .from = {3.5, -3.5, 4}, .shift = true},
    {.tool = "tool move", .line = 2, .from = {3.5, -3.5, 4}, .ctrl = true},
    {.tool = "tool move", .line = 2, .from = {10, 10, 0}},  // a rectangle
    {"tool cylinder", 3},
    {"tool paint", 3},
    {.tool = "kit-tool stairs", .line = 3, .from = {10, 0, 0}},
};

// The pointer that takes hold, which is then moved a little way.
Pointer beginGesture(Desk& desk, const Gesture& gesture) {
  desk.shift = gesture.shift;
  desk.ctrl = gesture.ctrl;
  desk.run("select-line " + std::to_string(gesture.line));
  desk.run(gesture.tool);
  desk.editor.tools.paint = {"moss.png"};
  Pointer pointer = desk.at(gesture.from);
  if (gesture.handle) {
    const std::vector<Handle> handles = handlesOf(desk.editor, pointer.view);
    const auto handle = std::find_if(handles.begin(), handles.end(), [&](const Handle& each) {
      return each.kind == *gesture.handle;
    });
    REQUIRE(handle != handles.end());
    pointer.pixel = (handle->outline.front() + handle->outline[handle->outline.size() / 2]) / 2.0F;
    if (handle->kind == Handle::Kind::Turn) pointer.pixel = handle->outline.front();
    REQUIRE(handleAt(desk.editor, pointer).value().kind == *gesture.handle);
  }
  pressPointer(desk.editor, pointer);
  pointer.pixel += Vec2{-70, -45};
  movePointer(desk.editor, pointer);
  REQUIRE(desk.editor.tools.drag);
  return pointer;
}

const std::string kDragged = onFloor(
    "add box 0 0 2 8 4 8 0\nlight spot -9 -9 6 -12 -3 0 255 255 255 1 9 0.95 0.8\n"
    "playerstart 15 15 0 0\n");

TEST_CASE("any command during a drag of any handle or tool is undone to the same bytes") {
  const std::size_t index = GENERATE(range<std::size_t>(0, kGestures.size()));
  Desk desk{kDragged};
  desk.editor.followers->journal = std::make_unique<Journal>();
  const Camera camera = desk.editor.views.camera();
  for (const Command& command : commands()) {
    if (command.entry->menu.ends_with("File") || command.line.starts_with("show-way")) continue;
    INFO("gesture " << index << ", then " << command.line);
    desk.editor.views.camera() = camera;
    desk.editor.views.atEyeHeight = false;
    desk.editor.settings = {};
    for (const char* action : {"show-all", "unlock-all"}) desk.run(action);
    const Pointer pointer = beginGesture(desk, kGestures[index]);
    trigger(desk.editor, command.words);
    movePointer(desk.editor, pointer);
    releasePointer(desk.editor);
    stopPlay(desk.editor);
    desk.editor.dialog = {};
    while (desk.editor.workspace.undo()) {
    }
    REQUIRE(desk.text() == kDragged);
  }
}

TEST_CASE("a File command during any drag never writes or keeps half of the drag") {
  for (const Gesture& gesture : kGestures) {
    Desk desk{kDragged};
    const Camera camera = desk.editor.views.camera();
    for (const Command& command : commands()) {
      if (!command.entry->menu.ends_with("File")) continue;
      INFO(gesture.tool << ", then " << command.line);
      REQUIRE(openWorld(desk.editor, desk.file).has_value());
      desk.editor.views.camera() = camera;
      const Pointer pointer = beginGesture(desk, gesture);
      trigger(desk.editor, command.words);
      movePointer(desk.editor, pointer);
      releasePointer(desk.editor);
      desk.editor.dialog = {};
      REQUIRE(desk.editor.workspace.history().steps().empty());
      REQUIRE(desk.onDisk() == kDragged);
    }
  }
}

TEST_CASE("a drag goes on while the checks are stuck, and their old result is not called current") {
  Desk desk{onFloor("add box 0 0 1 2 2 2 0\n")};
  std::promise<void> dragEnded;
  std::atomic<bool> dragWaited{false};
  desk.editor.host.wake = [&, ended = dragEnded.get_future().share()] {
    if (ended.wait_for(std::chrono::minutes{1}) == std::future_status::timeout) dragWaited = true;
  };
  // The new world's worker sticks when it announces its first report.
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  desk.editor.views.camera() = {{14, 26, 16}, -28, -26};
  handOnChanges(desk.editor);
  desk.editor.followers->checks->waitFor(check::Stage::Local);
  desk.run("select-line 2");
  const DVec3 grip = desk.gripOf(Handle::Kind::Axis, kAlongX);
  pressPointer(desk.editor, desk.at(grip));
  for (int step = 1; step <= 8; ++step) {
    movePointer(desk.editor, desk.at(grip + kAlongX * static_cast<double>(step)));
    followDiskAndEdits(desk.editor);
    CHECK_FALSE(desk.editor.followers->checks->status().localDone);
  }
  releasePointer(desk.editor);
  dragEnded.set_value();
  CHECK(desk.line(2) == "add box 8 0 1 2 2 2 0");
  CHECK(currentReport(desk.editor)->world.document().text() == desk.text());
  CHECK_FALSE(dragWaited);
}

TEST_CASE("Save asks before it overwrites a change on disk of the same size and time") {
  Desk desk{"box 0 0 0\n"};
  for (const char* action : {"select-line 1", "move 0 0 1"}) desk.run(action);
  const auto time = std::filesystem::last_write_time(desk.file);
  desk.folder.write(pathText(desk.file), "box 0 0 7\n");
  std::filesystem::last_write_time(desk.file, time);
  trigger(desk.editor, {"save"});
  CHECK(std::holds_alternative<dialog::Clash>(desk.editor.dialog));
  CHECK(desk.onDisk() == "box 0 0 7\n");
  CHECK(desk.text() == "box 0 0 1\n");
}

TEST_CASE("what an earlier crash left neither stops the journal nor is removed by it") {
  Desk desk{"box 0 0 0\n"};
  const Path folder = desk.host().stateFolder / "recovery";
  desk.folder.write("state/recovery/old.journal", test::dataFile("stored/format-1.journal"));
  desk.folder.write("state/recovery/older.journal.damaged", "ozedit");
  desk.folder.write("state/recovery/.ozedit-00000000.tmp", "half");
  const std::vector<FolderEntry> before = diskFiles()->list(folder);
  for (const char* action : {"select-line 1", "move 0 0 1", "save"}) desk.run(action);
  CHECK(diskFiles()->list(folder) == before);
  desk.run("move 0 0 1");
  desk.editor.followers->journal =
      std::make_unique<Journal>();  // lets go of it as a killed editor does
  const Leftovers leftovers = findLeftovers(folder);
  CHECK(leftovers.recoveries.size() == 2);
  CHECK(std::any_of(leftovers.recoveries.begin(), leftovers.recoveries.end(),
                    [](const Recovery& recovery) { return recovery.text == "box 0 0 2\n"; }));
}

std::vector<Path> realWorlds() {
  std::vector<Path> worlds = test::sampleWorlds();
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{test::sourceFolder() / "GameData/Worlds"}) {
    if (entry.path().extension() == ".ozone") worlds.push_back(entry.path());
  }
  return worlds;
}

TEST_CASE("a real world keeps its bytes with any line ends, and moving one box changes one line") {
  Desk desk{"box\n"};
  for (const Path& world : realWorlds()) {
    INFO(pathText(world));
    const std::string withLf = replaceAll(*readFile(world), "\r\n", "\n");
    for (const std::string& bytes :
         {withLf, replaceAll(withLf, "\n", "\r\n"), std::string{trim(withLf)}}) {
      REQUIRE(openWorld(desk.editor, desk.folder.write(pathText(desk.file), bytes)).has_value());
      desk.editor.workspace.select({desk.editor.world().ids(Kind::Box).back()});
      const std::string line{desk.editor.workspace.single()->text()};
      for (const char* action : {"move 1 0 0", "save"}) desk.run(action);
      const std::string moved{desk.editor.workspace.single()->text()};
      CHECK(moved != line);
      CHECK(desk.onDisk() == std::string{bytes}.replace(bytes.rfind(line), line.size(), moved));
      for (const char* action : {"undo", "save"}) desk.run(action);
      CHECK(desk.onDisk() == bytes);
    }
  }
}

}  // namespace
}  // namespace oz::editor
