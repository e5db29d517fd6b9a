// Two mappers in one real repository: the editor makes their commits, and git merges them.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "../editor/desk.hpp"
#include "assets/images/image.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/kits/build.hpp"
#include "edit/team/world_merge.hpp"
#include "edit/terrain/placed.hpp"
#include "format/ozone/writer.hpp"
#include "state/followers.hpp"
#include "system/process.hpp"

namespace oz::editor {
namespace {

using Actions = std::vector<std::string>;

constexpr std::string_view kWorldPath = "GameData/Worlds/Case/World.ozone";
constexpr std::string_view kCourt =
    "add box 0 0 -2 120 4 120 0 texPath=GameData/Tex/Outdoor/grass.png\n"
    "playerstart 50 50 0 0\n"
    "\n# --- Watchtower ---\n"
    "add box 10 10 4 4 8 4 0\n"
    "add box 10 10 9 6 2 6 0\n"
    "\n# --- Yard ---\n"
    "add box -10 0 1 2 2 2 0\n"
    "add box -20 0 1.5 2 3 2 0\n"
    "npc Walker -30 0 0\n";

struct Team {
  explicit Team(std::string_view text, const Actions& first = {}) : desk{text} {
    must({"git", "init", "--quiet", "--initial-branch=main"});
    for (const char* setting :
         {"core.hooksPath=no-hooks", "core.autocrlf=false", "commit.gpgSign=false",
          "user.name=Test", "user.email=test@example.invalid"}) {
      const std::vector<std::string_view> parts = split(setting, '=');
      must({"git", "config", std::string{parts[0]}, std::string{parts[1]}});
    }
    REQUIRE(oztool({"git-setup"}).exitCode == 0);
    std::filesystem::remove_all(desk.folder.path() / "no-hooks");
    desk.folder.write(".gitignore", "state/\n");
    work(first);
  }

  ProcessResult run(Words words) const {
    return *runProcess({std::move(words), desk.folder.path()});
  }
  std::string must(const Words& words) const {
    const ProcessResult result = run(words);
    INFO(join(words, " ") << "\n" << result.output << result.errors);
    REQUIRE(result.exitCode == 0);
    return result.output;
  }
  ProcessResult oztool(Words words) const {
    words.insert(words.begin(), pathText(test::program("oztool")));
    return run(std::move(words));
  }

  void open() { REQUIRE(openWorld(desk.editor, desk.file).has_value()); }
  void commit() const {
    must({"git", "add", "-A"});
    must({"git", "commit", "--quiet", "--allow-empty", "-m", "Work"});
  }

  // `pick kit` selects the last kit, and `pick group` the first group.
  void edit(const Actions& actions) {
    for (const std::string& action : actions) {
      const World& world = desk.editor.world();
      if (action == "pick kit") {
        desk.editor.workspace.select(world.groups().back().items);
      } else if (action == "pick group") {
        desk.editor.workspace.select(world.containers().front().items);
      } else {
        desk.run(action);
      }
    }
  }

  void work(const Actions& actions) {
    open();
    edit(actions);
    desk.run("save");
    commit();
  }

  // It ends on my branch, with theirs as main.
  void diverge(const Actions& mine, const Actions& theirs) {
    must({"git", "branch", "mine"});
    work(theirs);
    must({"git", "checkout", "--quiet", "mine"});
    work(mine);
  }

  ProcessResult take(const std::string& how) const {
    return how == "merge" ? run({"git", "merge", "--no-edit", "main"}) : run({"git", how, "main"});
  }

  // What is committed needs nothing made again.
  void takeCleanly(const std::string& how) {
    const ProcessResult result = take(how);
    INFO(how << "\n" << result.output << result.errors << desk.onDisk());
    REQUIRE(result.exitCode == 0);
    CHECK(must({"git", "status", "--porcelain"}).empty());
    CHECK(oztool({"regenerate", std::string{kWorldPath}}).output == "All is up to date\n");
    open();
  }

  edit::PlacedKit kit() const {
    return *edit::openKit(desk.editor.world(), desk.editor.world().groups().back().heading);
  }
  double groundAt(DVec2 place) const {
    return terrain::drawnGroundAt(desk.editor.world(), place).value().height;
  }
  std::ptrdiff_t conflictFindings() {
    return std::ranges::count_if(
        currentReport(desk.editor)->findings, [](const check::FindingPtr& each) {
          return each->rule == "merge-conflict" && each->severity == check::Severity::Error;
        });
  }
  Words changes() {
    desk.run("compare");
    REQUIRE(followReview(desk.editor, true).has_value());
    Words texts;
    for (const edit::Difference& each : desk.editor.followers->review.comparison->differences)
      texts.push_back(each.text);
    return texts;
  }

  Desk desk;
};

std::string anyWay() {
  return GENERATE("merge", "rebase");
}

TEST_CASE("git merges and rebases edits of one item and of its neighbour in every real world") {
  const std::string how = anyWay();
  std::vector<Path> worlds = shippedWorlds();
  std::ranges::copy(test::sampleWorlds(), std::back_inserter(worlds));
  for (const Path& path : worlds) {
    INFO(pathText(path));
    const Document base = Document::parse(*readFile(path));
    std::vector<ItemId> boxes;
    const World world{base};
    std::ranges::copy_if(world.ids(Kind::Box), std::back_inserter(boxes),
                         [&](ItemId id) { return world.holdersOf(id).empty(); });
    if (boxes.size() < 2) continue;
    const auto moved = [](Document document, ItemId id) {
      document.replace(id, movedBy(itemFromText(document.find(id)->text), {3, 0, 0}));
      return document;
    };
    const auto retextured = [&](Document document) {
      document.replace(boxes[0], *withText(document.find(boxes[0])->text, Key::Tex, "new.png"));
      return moved(document, boxes[1]);
    };
    Team team{base.text()};
    team.must({"git", "branch", "mine"});
    team.desk.folder.write(kWorldPath, retextured(base).text());
    team.commit();
    team.must({"git", "checkout", "--quiet", "mine"});
    team.desk.folder.write(kWorldPath, moved(base, boxes[0]).text());
    team.commit();
    const ProcessResult result = team.take(how);
    INFO(result.errors << team.must({"git", "diff", "--no-ext-diff"}));
    REQUIRE(result.exitCode == 0);
    CHECK(team.desk.onDisk() == retextured(moved(base, boxes[0])).text());
  }
}

TEST_CASE("a true clash is marked round its item alone, and is settled in the editor") {
  const std::string how = anyWay();
  Team team{kCourt};
  team.diverge(
      {"select-line 9", "move 1 0 0", "select-line 10", "move 0 0 1", "select-line 11", "delete"},
      {"select-line 9", "move 2 5 0", "select-line 10", "move 0 7 0", "select-line 11",
       "move 0 1 0"});
  const ProcessResult result = team.take(how);
  REQUIRE(result.exitCode != 0);
  CHECK(result.errors.find("2 conflicts") != std::string::npos);
  if (how == "merge") {
    CHECK(team.desk.onDisk().ends_with(
        "<<<<<<< ours\nadd box -9 5 1 2 2 2 0\n=======\nadd box -8 5 1 2 2 2 0\n>>>>>>> theirs\n"
        "add box -20 7 2.5 2 3 2 0\n"
        "<<<<<<< ours\n=======\nnpc Walker -30 1 0\n>>>>>>> theirs\n"));
  }
  team.open();
  CHECK(team.conflictFindings() == 6);
  REQUIRE(followReview(team.desk.editor, true).has_value());
  CHECK(team.desk.editor.wantedTab == Tab::Changes);
  CHECK(team.desk.editor.followers->review.conflicts.at(0).mine.text == "x -9");
  CHECK_FALSE(performLine(team.desk.editor, "resolve 2 both").has_value());
  team.edit({"resolve 1 both", "undo", "resolve 1 mine", "resolve 1 theirs", "save"});
  CHECK(team.desk.onDisk().ends_with(
      "# --- Yard ---\nadd box -9 5 1 2 2 2 0\nadd box -20 7 2.5 2 3 2 0\nnpc Walker -30 1 0\n"));
}

TEST_CASE("a kit merges by its options and its place, and is built again with its script") {
  Team team{kCourt, {"kit teleporter 0 -20 0 20 -20 0"}};
  team.diverge({"pick kit", "move 0 -10 0"}, {"pick kit", "kit-set text=Whoosh to=30,-20,0"});
  team.takeCleanly(anyWay());
  CHECK_FALSE(team.kit().editedByHand);
  CHECK(team.kit().kit.to == DVec3{30, -30, 0});
  const auto& scripts = scriptsOf(team.desk.editor.world().assets()).files();
  CHECK(scripts.size() == 2);
  CHECK(scripts.back().bytes.find("teleport 27 2.05 -30\n            msg \"Whoosh\"") !=
        std::string::npos);
}

TEST_CASE("one option set in two ways is a clash of the whole kit") {
  Team team{kCourt, {"kit stairs 0 -20 0 10 -20 4"}};
  team.diverge({"pick kit", "kit-set width=6 rise=0.5"}, {"pick kit", "kit-set width=8"});
  REQUIRE(team.take("merge").exitCode != 0);
  team.open();
  REQUIRE(followReview(team.desk.editor, true).has_value());
  REQUIRE(team.desk.editor.followers->review.conflicts.size() == 1);
  CHECK(team.desk.editor.followers->review.conflicts[0].theirs.text == "width=8");
  team.edit({"resolve-all theirs"});
  CHECK(team.kit().kit.values.at("rise") == "0.5");
  CHECK(edit::isUpToDate(team.desk.editor.world(), team.kit()));
}

TEST_CASE("two pools that are dug in one ground are both there") {
  Team team{kCourt};
  team.diverge({"kit pool 20 -40 0 34 -30 0"}, {"kit pool -40 -40 0 -26 -30 0"});
  team.takeCleanly("merge");
  REQUIRE(team.desk.editor.world().groups().size() == 2);
  team.edit({"pick kit", "delete", "pick kit", "delete"});
  const World& world = team.desk.editor.world();
  CHECK(world.ids().size() == World{Document::parse(kCourt)}.ids().size());
  CHECK(world.find(world.ids().front())->text().starts_with("add box 0 0 -2 120 4 120 0 "));
}

TEST_CASE("two new places to reach are both in the mission") {
  const Actions first = GENERATE(Actions{}, Actions{"kit goal 0 30 0 0 30 0"});
  Team team{kCourt, first};
  team.diverge({"kit goal 0 -20 0 0 -20 0"}, {"kit goal 20 -20 0 20 -20 0"});
  team.takeCleanly("merge");
  CHECK(missionOf(team.desk.editor.world().assets())->objectives.size() == 2 + first.size());
}

TEST_CASE("copies of a prefab that I move or place follow their edit of it") {
  Team team{kCourt, {"select-line 5", "select-also 6", "prefab-save Tower"}};
  team.diverge({"pick group", "move 8 0 0", "rotate 90", "prefab-place Tower -30 -30 0"},
               {"select-line 7", "move 1 0 0"});
  team.takeCleanly(anyWay());
  const World& world = team.desk.editor.world();
  REQUIRE(world.containers().size() == 2);
  for (const Group& copy : world.containers()) {
    const DVec3 top = copy.pose.inverse().point(anchorOf(*world.find(copy.items.back())));
    CHECK(rounded(top, 3) == DVec3{1, 0, 9});
  }
}

const Actions kSmallGround{"terrain 0 0 48 24 shape=flat"};

TEST_CASE("strokes in different parts of one chunk merge, with nothing more to do") {
  const std::string how = GENERATE("merge", "rebase", "cherry-pick");
  Team team{"playerstart 40 12 0 0\n", kSmallGround};
  const double flat = team.groundAt({8, 12});
  team.diverge({"sculpt raise 8 12 4 2"}, {"sculpt lower 22 12 4 2", "path trail 36 4 40 20"});
  team.takeCleanly(how);
  CHECK(team.groundAt({8, 12}) == Approx(flat + 2).margin(0.1));
  CHECK(team.groundAt({22, 12}) == Approx(flat - 2).margin(0.1));
  const World& world = team.desk.editor.world();
  CHECK(terrain::openForEditing(world, world.groups().front()).value().land->source.curves.size() ==
        1);
}

TEST_CASE("their river keeps its sound in a merge with my hill") {
  Team team{"playerstart 20 20 0 0\n", kSmallGround};
  // As someone would set it up by hand, without the file's path.
  team.must({"git", "config", "merge.ozone.driver",
             fmt::format("'{}' merge %O %A %B", pathText(test::program("oztool")))});
  team.diverge({"sculpt raise 8 12 4 2"}, {"path river 40 2 40 22 width=4"});
  team.takeCleanly("merge");
  const World& world = team.desk.editor.world();
  REQUIRE_FALSE(world.ids(Kind::Trigger).empty());
  for (const ItemId id : world.ids(Kind::Trigger))
    CHECK(scriptsOf(world.assets()).find(world.find(id)->statement().word(0)) != nullptr);
}

TEST_CASE("strokes in one place are a conflict, and the rest of both is kept") {
  Team team{"playerstart 40 12 0 0\n", kSmallGround};
  const double flat = team.groundAt({8, 12});
  team.diverge({"sculpt raise 8 12 4 2", "sculpt raise 22 12 3 1"}, {"sculpt lower 8 12 4 2"});
  REQUIRE(team.take(anyWay()).exitCode != 0);
  team.open();
  CHECK(team.conflictFindings() == 1);
  team.edit({"resolve 1 theirs", "save"});
  CHECK(team.groundAt({8, 12}) == Approx(flat - 2).margin(0.1));
  CHECK(team.groundAt({22, 12}) == Approx(flat + 1).margin(0.1));
  CHECK(team.oztool({"regenerate", std::string{kWorldPath}}).output == "All is up to date\n");
}

TEST_CASE("a forest that both have planted stops the merge until its new model is made") {
  Team team{kCourt, {"scenery 40 20 0 6"}};
  const auto trunks = [&] { return team.desk.editor.world().containers().front().items.size(); };
  const std::size_t planted = trunks();
  team.diverge({"scenery 20 40 0 6"}, {"scenery 40 40 0 6"});
  const std::size_t mine = trunks();
  const ProcessResult result = team.take("merge");
  REQUIRE(result.exitCode != 0);
  CHECK(result.errors.find("oztool regenerate") != std::string::npos);
  REQUIRE(team.oztool({"regenerate", std::string{kWorldPath}}).exitCode == 0);
  team.commit();
  team.open();
  CHECK(mine > planted);
  CHECK(trunks() > mine);
  const std::vector<FolderEntry> models =
      diskFiles()->list(team.desk.file.parent_path() / "Models/ozedit");
  REQUIRE(models.size() == 1);
  CHECK(team.desk.text().find(models[0].name) != std::string::npos);
}

TEST_CASE("changes are told of things, and each can be taken back") {
  Team team{kCourt, {"kit pool 20 -40 0 34 -30 0"}};
  const std::string before = team.desk.text();
  const auto line = [&](std::string_view start) {
    return std::to_string(
        std::ranges::count(team.desk.text().substr(0, team.desk.text().find(start)), '\n') + 1);
  };
  team.edit({"select-line " + line("add box 10 10 4"), "select-also " + line("add box 10 10 9"),
             "move 4 0 0", "select-line " + line("add box -10"),
             "select-also " + line("add box -20 0 1.5"), "texture new.png",
             "select-line " + line("npc"), "delete", "insert pickup Coin 1 2 3", "pick kit",
             "kit-set depth=2.7"});
  CHECK_THAT(team.changes(), Catch::Matchers::UnorderedEquals(Words{
                                 "Pool changed (depth 1.8 to 2.7)", "Watchtower moved 4 along x",
                                 "2 brushes retextured, in Yard", "Pickup Coin added, in Yard",
                                 "NPC Walker removed, in Yard"}));
  for (std::size_t left = team.changes().size(); left > 0; --left) team.desk.run("revert 1");
  CHECK(team.changes().empty());
  CHECK(team.desk.text() == before);
}

TEST_CASE("work on the ground is told by its place, and one stroke can be taken back") {
  Team team{"playerstart 40 12 0 0\n", kSmallGround};
  team.edit({"sculpt raise 8 12 4 2", "sculpt lower 26 12 4 1"});
  CHECK(team.changes() == Words{"ground raised near 8 12", "ground lowered near 26 12"});
  team.edit({"revert 1", "save"});
  CHECK(team.changes() == Words{"ground lowered near 26 12"});
  CHECK(team.must({"git", "diff", "--", std::string{kWorldPath}})
            .find("~ ground lowered near 26 12") != std::string::npos);
}

TEST_CASE("oztool diff gives text, JSON and a picture, with the findings that came and went") {
  Team team{kCourt};
  team.work({"select-line 11", "move 20 0 0", "insert add box 0 -20 0.525 8 1.05 8 0"});
  const std::string world{kWorldPath};
  const std::string text = team.oztool({"diff", "HEAD~1", world, "--image", "both.png"}).output;
  CHECK(text.find("> NPC Walker moved 20 along x, in Yard\n") != std::string::npos);
  CHECK(text.find("New findings:\n  warning") != std::string::npos);
  CHECK(decodeImage(team.desk.folder.read("both.png"), "both.png").value().width == 1800);
  const auto json = nlohmann::json::parse(
      team.oztool({"diff", world, "HEAD~1:" + world, "--format", "json"}).output);
  CHECK(json["changes"].size() == 2);
  CHECK(json["findings_came"].empty());
  CHECK_FALSE(json["findings_went"].empty());
  CHECK(team.oztool({"diff", "nowhere", world}).exitCode == 1);
}

TEST_CASE("git-setup keeps what is there, and can be run twice") {
  Team team{kCourt};
  team.desk.folder.write(".git/info/attributes", "*.txt text");
  team.desk.folder.write("no-hooks/pre-commit", "#!/bin/sh\n");
  REQUIRE(team.oztool({"git-setup"}).exitCode == 0);
  const std::string once =
      team.desk.folder.read(".git/info/attributes") + team.desk.folder.read(".git/config");
  CHECK(team.oztool({"git-setup"}).output.find("exists already") != std::string::npos);
  CHECK(team.desk.folder.read(".git/info/attributes") + team.desk.folder.read(".git/config") ==
        once);
  CHECK(once.starts_with("*.txt text\n*.ozone merge=ozone"));
  CHECK(team.desk.folder.read("no-hooks/pre-commit") == "#!/bin/sh\n");
  CHECK(diskFiles()->isFile(team.desk.folder.path() / "no-hooks/pre-merge-commit"));
}

}  // namespace
}  // namespace oz::editor
