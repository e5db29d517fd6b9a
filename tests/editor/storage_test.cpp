#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>

#include "editor/desk.hpp"
#include "files/journal_format.hpp"
#include "files/new_world.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"

namespace oz::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kThreeBoxes = "box 0 0 0\nbox 4 0 0\nbox 8 0 0\n";

void moveLine(Desk& desk, int line) {
  desk.run("select-line " + std::to_string(line));
  desk.run("move 0 0 1");
}

// Windows has no cap on file size, and needs special rights to make a link.
#ifndef _WIN32
// While it lives, no file can grow past this size: a full disk.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : handler_{std::signal(SIGXFSZ, SIG_IGN)} {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST_CASE("a save that fails leaves the old file whole and the world dirty, and says why") {
  Desk desk{kThreeBoxes};
  moveLine(desk, 1);
  for (const rlim_t bytes : {0, 1, 15, 29}) {
    {
      const FullDisk full{bytes};
      trigger(desk.editor, {"save"});
    }
    CHECK(desk.onDisk() == kThreeBoxes);
    CHECK(desk.editor.workspace.isDirty());
    CHECK(std::get<dialog::Message>(desk.editor.dialog)
              .text.ends_with("World.ozone: cannot be written: File too large"));
    CHECK(diskFiles()->list(desk.file.parent_path()).size() == 1);
  }
}

TEST_CASE("a save keeps the file's permissions and follows a link") {
  Desk desk{kThreeBoxes};
  const Path link = desk.folder.path() / "link.ozone";
  fs::create_symlink(desk.file, link);
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(desk.file, permissions);
  REQUIRE(openWorld(desk.editor, link).has_value());
  moveLine(desk, 1);
  desk.run("save");
  CHECK(fs::is_symlink(link));
  CHECK(desk.onDisk() == desk.text());
  CHECK(fs::status(desk.file).permissions() == permissions);
}
#endif

TEST_CASE("a missing or binary file gives a message, and never costs the open world") {
  Desk desk{kThreeBoxes};
  moveLine(desk, 2);
  const std::string text = desk.text();
  for (const Path& bad : {desk.folder.path() / "none.ozone",
                          desk.folder.write("a.png", std::string(9, '\0')), desk.folder.path()}) {
    trigger(desk.editor, {"open", pathText(bad)});
    trigger(desk.editor, {"answer", "discard"});
    CHECK(std::get<dialog::Message>(desk.editor.dialog).text.starts_with(pathText(bad)));
    CHECK(desk.text() == text);
  }
}

TEST_CASE("unsaved work is dropped only after a question: cancel, save or discard") {
  Desk desk{kThreeBoxes};
  moveLine(desk, 1);
  const std::string edited = desk.text();
  const std::string answer = GENERATE("cancel", "save", "discard");
  desk.run(GENERATE("close", "quit", "new yard"));
  REQUIRE(std::holds_alternative<dialog::Unsaved>(desk.editor.dialog));
  desk.run("answer " + answer);
  CHECK((desk.text() == edited) == (answer == "cancel"));
  CHECK(desk.onDisk() == (answer == "save" ? edited : kThreeBoxes));
}

TEST_CASE("a change on disk arrives as one undo step, even with the same size and time") {
  Desk desk{kThreeBoxes};
  desk.run("select-line 3");
  const Camera camera = desk.editor.views.camera();
  const auto time = fs::last_write_time(desk.file);
  desk.folder.write(pathText(desk.file), "box 0 0 0\nbox 5 0 0\nbox 8 0 0\n");
  fs::last_write_time(desk.file, time);
  for (int look = 0; look < 3000 && desk.line(2) != "box 5 0 0"; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
    followDiskAndEdits(desk.editor);
  }
  CHECK(desk.line(2) == "box 5 0 0");
  CHECK_FALSE(desk.editor.workspace.isDirty());
  CHECK(desk.editor.workspace.single()->text() == "box 8 0 0");
  CHECK(desk.editor.views.camera() == camera);
  desk.run("undo");
  CHECK(desk.text() == kThreeBoxes);
}

TEST_CASE("two editors on one world keep each other's work, and a clash asks") {
  Desk desk{kThreeBoxes};
  Editor other{desk.host()};
  REQUIRE(openWorld(other, desk.file).has_value());
  const auto otherMoves = [&](const char* select, const char* move) {
    for (const char* action : {select, move, "save"})
      REQUIRE(performLine(other, action).has_value());
  };
  moveLine(desk, 1);
  otherMoves("select-line 2", "move 0 7 0");
  desk.run("save");
  CHECK(desk.onDisk() == "box 0 0 1\nbox 4 7 0\nbox 8 0 0\n");

  moveLine(desk, 3);
  otherMoves("select-line 3", "move 0 7 5");
  trigger(desk.editor, {"save"});
  CHECK(std::get<dialog::Clash>(desk.editor.dialog).clashes.at(0).theirs == "box 8 7 5\n");
  CHECK(desk.onDisk() == "box 0 0 1\nbox 4 7 0\nbox 8 7 5\n");
  desk.run("keep mine");
  CHECK_FALSE(desk.editor.workspace.isDirty());
  CHECK(desk.onDisk() == "box 0 0 1\nbox 4 7 0\nbox 8 7 1\n");
}

TEST_CASE("the selection follows its item on disk, and never jumps to another") {
  Desk desk{kThreeBoxes};
  desk.run("select-line 2");
  desk.folder.write(pathText(desk.file), "box 4 0 1\nbox 8 0 1\n");
  REQUIRE(takeDiskChanges(desk.editor).has_value());
  CHECK(desk.editor.workspace.single()->text() == "box 4 0 1");
  desk.folder.write(pathText(desk.file), "box 8 0 2\n");
  REQUIRE(takeDiskChanges(desk.editor).has_value());
  CHECK(desk.editor.selected().empty());
}

TEST_CASE("reopening after the selected line and its finding were deleted outside, 100 times") {
  const std::string withStep = onFloor("playerstart 9 9 0 0\nadd box 0 0 0.55 4 1.1 4 0\n");
  Desk desk{withStep};
  desk.editor.problemFilter = "step-rise";
  for (int round = 0; round < 100; ++round) {
    desk.folder.write(pathText(desk.file), withStep);
    REQUIRE(openWorld(desk.editor, desk.file).has_value());
    currentReport(desk.editor);
    desk.run("problem next");
    REQUIRE(desk.editor.selected() == Ids{desk.editor.focusedFinding->place.item});
    desk.folder.write(pathText(desk.file), onFloor("playerstart 9 9 0 0\n"));
    REQUIRE((round % 2 == 0 ? openWorld(desk.editor, desk.file) : takeDiskChanges(desk.editor))
                .has_value());
    REQUIRE(desk.editor.selected().empty());
    REQUIRE_FALSE(performLine(desk.editor, "fix").has_value());
  }
}

TEST_CASE("a zone's script is saved with the world, and follows it to a new folder") {
  Desk desk{"box\n"};
  desk.run("new yard");
  desk.run("insert zone water 0 0 0 4 4 2 1 name=pond");
  desk.run("save-as " + pathText(desk.folder.path() / "Mine/World.ozone"));
  CHECK(readScript(desk.folder.read("Mine/pond.ozls")).name == "pond");
  CHECK(readScript(desk.folder.read("Mine/sky.ozls")).name == "sky");
  CHECK_FALSE(desk.editor.workspace.isDirty());
  CHECK(currentReport(desk.editor)->counts.errors == 0);
}

TEST_CASE("a new world that is saved outside any game keeps its textures and scripts") {
  const test::TempFolder elsewhere;
  Desk desk{"box\n"};
  for (const std::string& action :
       Words{"new yard", "save-as " + pathText(elsewhere.path() / "World.ozone"), "close",
             "open " + pathText(elsewhere.path())})
    desk.run(action);
  const check::Counts counts = currentReport(desk.editor)->counts;
  CHECK(desk.editor.workspace.place().root.has_value());
  CHECK(counts.errors + counts.warnings == 0);
}

// A journal outlives an editor that ends without closing its world.
std::string abandon(const Desk& desk, std::initializer_list<const char*> actions) {
  Editor crashed{desk.host()};
  REQUIRE(openWorld(crashed, desk.file).has_value());
  for (const char* action : actions) REQUIRE(performLine(crashed, action).has_value());
  CHECK(findLeftovers(desk.host().stateFolder / "recovery").recoveries.empty());
  return crashed.world().document().text();
}

TEST_CASE("the next start offers the last finished edit, of an untitled world too") {
  Desk desk{kThreeBoxes};
  desk.folder.write("state/recovery/junk.txt", "junk");
  desk.folder.write("state/recovery/folder.journal/a", "");
  const std::string last =
      abandon(desk, {GENERATE("wait 0", "new yard"), "select-all", "duplicate", "move 1 0 0",
                     "delete", "undo", "insert zone sky 0 0 0 1 1 1 name=z"});
  offerRecovery(desk.editor);
  REQUIRE(std::holds_alternative<dialog::Recover>(desk.editor.dialog));
  desk.run("recover");
  CHECK(desk.text() == last);
  CHECK_FALSE(desk.editor.workspace.history().pendingFiles().empty());
  CHECK(desk.onDisk() == kThreeBoxes);
  desk.run("discard");
  CHECK(diskFiles()->list(desk.folder.path() / "state/recovery") ==
        std::vector<FolderEntry>{{"folder.journal", true}, {"junk.txt"}});
}

TEST_CASE("a crash in the middle of a drag keeps the edit before it, and not the drag") {
  Desk desk{kThreeBoxes};
  moveLine(desk, 2);
  const std::string finished = desk.text();
  desk.pull(Handle::Kind::Axis, kAlongY, {0, 5, 0}, false);
  handOnChanges(desk.editor);
  REQUIRE(desk.text() != finished);
  desk.editor.followers->journal =
      std::make_unique<Journal>();  // lets go of it as a killed editor does
  CHECK(findLeftovers(desk.host().stateFolder / "recovery").recoveries.at(0).text == finished);
  CHECK(desk.onDisk() == kThreeBoxes);
}

TEST_CASE("edit, undo, save and reload 50 times keep every byte of every kind of line") {
  std::string text = "unknown line\n";
  for (const StatementSpec& spec : statementTable()) text.append(spec.example).append("\n");
  Desk desk{text};
  for (int round = 0; round < 50; ++round) {
    for (const char* action : {"select-all", "move 0.1 0 1", "save", "undo", "save"})
      desk.run(action);
    REQUIRE(openWorld(desk.editor, desk.file).has_value());
    REQUIRE(desk.text() == text);
  }
}

TEST_CASE("a journal cut short anywhere gives a finished edit, and a damaged one is set aside") {
  Desk desk{kThreeBoxes};
  const std::string last = abandon(desk, {"select-line 1", "move 0 0 1", "move 0 0 1"});
  const Path folder = desk.host().stateFolder / "recovery";
  const Path journal = findLeftovers(folder).recoveries.at(0).journal;
  std::string bytes = *readFile(journal);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const ReadJournal read = readJournal(std::string_view{bytes}.substr(0, size));
    REQUIRE(read.fault == ReadJournal::Fault::None);
    REQUIRE((!read.recovery || read.recovery->text == "box 0 0 1\nbox 4 0 0\nbox 8 0 0\n"));
  }
  bytes[bytes.size() - 9] ^= 1;
  desk.folder.write(pathText(journal), bytes);
  desk.folder.write("state/recovery/later.journal", "ozedit-journal 3\n");
  const Leftovers leftovers = findLeftovers(folder);
  CHECK(leftovers.messages.size() == 2);
  CHECK(leftovers.recoveries.at(0).text == "box 0 0 1\nbox 4 0 0\nbox 8 0 0\n");
  CHECK(*readFile(Path{journal} += ".damaged") == bytes);
  CHECK(desk.folder.read("state/recovery/later.journal") == "ozedit-journal 3\n");
}

TEST_CASE("a journal and settings of format 1 open whole") {
  const ReadJournal read = readJournal(test::dataFile("stored/format-1.journal"));
  CHECK(read.recovery.value().text == "box 0 0 2\r\nbox 4 0 0");
  CHECK(*read.recovery->files.begin()->second.after == "entity");

  const LoadedSettings loaded =
      loadSettings(test::sourceFolder() / "tests/data/stored/settings-1.json");
  CHECK(loaded.message.empty());
  CHECK(loaded.settings.grid == 0.1);
  CHECK(loaded.settings.keys.at("hide") == "J");
  CHECK(loaded.settings.worlds.at("/maps/World.ozone").bookmarks.at("1").yaw == 90);
  const test::TempFolder folder;
  REQUIRE(saveSettings(loaded.settings, {}, folder.path() / "settings.json").has_value());
  CHECK(loadSettings(folder.path() / "settings.json").settings == loaded.settings);
}

TEST_CASE("two editors keep each other's settings") {
  const test::TempFolder folder;
  const Path file = folder.path() / "settings.json";
  Settings first;
  first.grid = 4;
  first.worlds["/a"].bookmarks["1"].yaw = 90;
  noteRecent(first, "/a");
  Settings second;
  second.keys["hide"] = "J";
  second.worlds["/a"].bookmarks["2"].yaw = 45;
  noteRecent(second, "/b");
  REQUIRE(saveSettings(first, {}, file).has_value());
  REQUIRE(saveSettings(second, {}, file).has_value());
  const Settings both = loadSettings(file).settings;
  CHECK(both.grid == 4);
  CHECK(both.keys.at("hide") == "J");
  CHECK(both.worlds.at("/a").bookmarks.size() == 2);
  CHECK(both.recent == Words{"/b", "/a"});
}

TEST_CASE("recovered work outlives a script that does not save it") {
  Desk desk{kThreeBoxes};
  const std::string last = abandon(desk, {"select-line 1", "move 0 0 1"});
  desk.folder.write(pathText(desk.file), "box 0 0 5\nbox 4 0 0\nbox 8 0 0\n");
  const bool fails = GENERATE(true, false);
  {
    Editor script{{.stateFolder = desk.host().stateFolder, .asksQuestions = false}};
    offerRecovery(script);
    REQUIRE(performLine(script, "recover").has_value());
    REQUIRE(performLine(script, fails ? "save" : "quit").has_value() != fails);
    endScript(script, !fails);
  }
  CHECK(findLeftovers(desk.host().stateFolder / "recovery").recoveries.at(0).text == last);
}

TEST_CASE("an untitled world is recovered with its own first files, whatever the template is") {
  Desk desk{kThreeBoxes};
  const Path root = desk.folder.path();
  const Path script = root / "GameData/Worlds/Untitled/dusk.ozls";
  {
    Editor crashed{desk.host()};
    adopt(crashed, untitledWorkspace(root, "box\n", {{script, sharedBytes("of another day")}}));
    REQUIRE(performLine(crashed, "insert box 1 1 1").has_value());
  }
  offerRecovery(desk.editor);
  desk.run("recover");
  CHECK(*desk.editor.world().assets().read(script) == "of another day");
}

TEST_CASE("a journal keeps binary files, and writes each once") {
  Desk desk{kThreeBoxes};
  const Path old = desk.folder.write("GameData/Worlds/Case/old.bin", "old");
  const Path fresh = desk.file.parent_path() / "new.bin";
  const std::string bytes(50'000, '\0');
  {
    Editor crashed{desk.host()};
    REQUIRE(openWorld(crashed, desk.file).has_value());
    const auto change = [&](Change& draft, const World& world) -> Result<void> {
      edit::setFile(draft, world, old, nullptr);
      edit::setFile(draft, world, fresh, sharedBytes(bytes));
      return {};
    };
    REQUIRE(crashed.workspace.edit("Files", change).has_value());
    for (const char* action : {"select-all", "move 1 0 0", "move 1 0 0"})
      REQUIRE(performLine(crashed, action).has_value());
  }
  offerRecovery(desk.editor);
  CHECK(fs::file_size(desk.editor.followers->recoveries.at(0).journal) < 2 * bytes.size());
  desk.run("recover");
  desk.run("save");
  CHECK(*readFile(fresh) == bytes);
  CHECK_FALSE(fs::exists(old));
}

TEST_CASE("a file that vanishes and returns unchanged is saved again") {
  Desk desk{kThreeBoxes};
  fs::remove(desk.file);
  REQUIRE(takeDiskChanges(desk.editor).has_value());
  CHECK(desk.editor.workspace.isDirty());
  desk.folder.write(pathText(desk.file), kThreeBoxes);
  REQUIRE(takeDiskChanges(desk.editor).has_value());
  CHECK_FALSE(desk.editor.workspace.isDirty());
}

TEST_CASE("the answer to a clash finishes the save, and what waited for it") {
  Desk desk{kThreeBoxes};
  moveLine(desk, 1);
  desk.run("close");
  desk.folder.write(pathText(desk.file), "box 0 0 5\nbox 4 0 0\nbox 8 0 0\n");
  trigger(desk.editor, {"answer", "save"});
  desk.run("keep mine");
  CHECK(desk.onDisk() == "box 0 0 1\nbox 4 0 0\nbox 8 0 0\n");
  CHECK_FALSE(desk.editor.hasWorld);
}

TEST_CASE("a UTF-16 world is converted before it is edited") {
  std::string wide = "\xFF\xFE";
  for (const char c : kThreeBoxes) wide += {c, '\0'};
  Desk desk{wide};
  const Result<void> refused = performLine(desk.editor, "insert box 1 2 3");
  REQUIRE_FALSE(refused.has_value());
  CHECK(refused.error().message.find("UTF-16") != std::string::npos);
  for (const char* action : {"fix-all utf16", "insert box 9 0 0", "save"}) desk.run(action);
  CHECK(desk.onDisk() == std::string{kThreeBoxes} + "box 9 0 0\n");
}

TEST_CASE("opening a world clears away what a killed save left") {
  Desk desk{kThreeBoxes};
  const Path left = desk.folder.write("GameData/Worlds/Case/.ozedit-0badf00d.tmp", "half");
  fs::last_write_time(left, fs::last_write_time(left) - std::chrono::minutes{1});
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  CHECK_FALSE(fs::exists(left));
}

TEST_CASE("damaged settings are set aside, and newer ones are left alone") {
  const test::TempFolder folder;
  const LoadedSettings damaged =
      loadSettings(folder.write("a.json", R"({"version": 1, "grid": "fine"})"));
  CHECK(damaged.settings == Settings{});
  CHECK(damaged.message.find("a.json.damaged") != std::string::npos);
  CHECK_FALSE(folder.read("a.json.damaged").empty());
  CHECK_FALSE(loadSettings(folder.write("b.json", R"({"version": 2})")).mayWrite);
}

}  // namespace
}  // namespace oz::editor
