// Each gameplay kit is placed as a mapper would, and then played.

#include <fmt/core.h>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "desk.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "format/ozls/kit_script.hpp"
#include "play/game/session.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kPlayground =
    "add box 0 0 -2 200 4 200 0 texPath=GameData/Tex/Outdoor/grass.png\n"
    "playerstart 90 90 0 0\n"
    "zone sky -120 -120 -30 120 120 60 1 name=sky\n";

struct Walker {
  Walker(const Desk& desk, Vec3 feet)
      : session{Solids{desk.editor.world()},
                PlayerStart{feet},
                {.ignoreNpcs = true, .exactMovement = true, .returnAfterFall = false}} {}

  Vec3 feet() const { return session.game().player.feet(); }
  float health() const { return session.game().health; }

  void tick(const play::Input& input) {
    session.advance(play::kTickSeconds, {.input = input});
    for (const play::Message& message : session.game().messages) seen.insert(message.text);
  }

  void wait(int ticks) {
    for (; ticks > 0; --ticks) tick({.yaw = session.view().yaw});
  }

  // Until it is there, is put somewhere else, or gives up. True if it was put somewhere.
  bool walkTo(Vec2 goal) {
    for (int ticks = 0; ticks < 600 && glm::distance(Vec2{feet()}, goal) > 0.3F; ++ticks) {
      const Vec3 from = feet();
      const Vec2 way = goal - Vec2{from};
      tick({{.forward = true}, glm::degrees(std::atan2(way.x, -way.y))});
      if (glm::distance(from, feet()) > 2) return true;
    }
    return false;
  }

  play::Session session;
  std::set<std::string> seen;
};

std::vector<const ScriptFile*> kitScriptsAt(const Desk& desk) {
  std::vector<const ScriptFile*> files;
  for (const ScriptFile& file : scriptsOf(desk.editor.world().assets()).files()) {
    if (file.inWorldFolder && kitScriptName(file.script.name)) files.push_back(&file);
  }
  return files;
}

// No finding about a kit's lines or scripts.
void expectQuietKits(Desk& desk) {
  const check::ReportPtr report = currentReport(desk.editor);
  for (const check::FindingPtr& finding : report->findings) {
    const bool isOurs = desk.editor.world().groupOf(finding->place.item) != nullptr ||
                        pathText(finding->place.file).find("kit_") != std::string::npos;
    INFO(finding->rule << ": " << finding->message);
    CHECK_FALSE((isOurs && finding->severity != check::Severity::Info));
  }
}

void editScript(Desk& desk, const Path& file, std::string_view from, std::string_view to) {
  const auto typing = [&](Change& draft, const World& world) -> Result<void> {
    edit::setFile(draft, world, file,
                  sharedBytes(replaceAll(*edit::fileIn(draft, world, file), from, to)));
    return {};
  };
  REQUIRE(desk.editor.workspace.edit("Type", typing).has_value());
}

TEST_CASE("a message shows on entry, and refuses what the game cannot show") {
  Desk desk{kPlayground};
  desk.run("kit message 10 0 0 10 0 0 text=Mind%20the%20gap:%20100%25%20#1 sign=yes");
  Walker walker{desk, {0, 0, 0}};
  walker.wait(5);
  CHECK(walker.seen.empty());
  walker.walkTo({10, 1});
  CHECK(walker.seen.contains("Mind the gap: 100% #1"));
  expectQuietKits(desk);
  for (const char* text : {"a*b", "a/b", "a|b", "a\"b", "a}b", "a%0Ab"})
    CHECK_FALSE(performLine(desk.editor, fmt::format("kit-set text={}", text)).has_value());
}

TEST_CASE("a teleporter leads there and back, also once it is moved and turned") {
  Desk desk{std::string{kPlayground} + "add box 40 10 3 20 6 20 0\n"};
  desk.run("kit teleporter 0 10 0 40 10 6");
  expectQuietKits(desk);
  Walker walker{desk, {-6, 10, 0}};
  REQUIRE(walker.walkTo({0, 10}));
  walker.wait(30);
  CHECK(glm::distance(walker.feet(), Vec3{37, 10, 6}) < 0.3F);
  REQUIRE(walker.walkTo({40, 10}));
  walker.wait(30);
  CHECK(glm::distance(walker.feet(), Vec3{3, 10, 0}) < 0.3F);

  const std::string name = kitScriptsAt(desk).front()->script.name;
  for (const char* action :
       {"kit-set to=40,-40,0 from=0,-40,0 back=no", "move -20 0 0", "rotate 90"})
    desk.run(action);
  REQUIRE(kitScriptsAt(desk).size() == 1);
  CHECK(kitScriptName(kitScriptsAt(desk).front()->script.name)->stem == kitScriptName(name)->stem);
  const World& world = desk.editor.world();
  const edit::Kit kit = edit::openKit(world, *edit::kitHolding(world, desk.editor.selected()))->kit;
  Walker again{desk, Vec3{kit.from} + Vec3{4, 0, 0}};
  REQUIRE(again.walkTo(Vec2{kit.from}));
  again.wait(30);
  CHECK(glm::distance(again.feet(), Vec3{kit.to}) < 0.3F);
}

TEST_CASE("a pit puts the player back, whether it is deep or shallow") {
  const std::string bed = GENERATE("", "add box 0 0 -5 10 4 20 0\n");
  Desk desk{"add box -15 0 -10 20 20 20 0\nadd box 15 0 -10 20 20 20 0\nplayerstart -20 0 0 0\n" +
            bed};
  desk.run("kit pit -5 -10 0 5 10 0");
  Walker walker{desk, {-10, 0, 0}};
  const bool wasCaught = walker.walkTo({-1, 0});
  walker.wait(wasCaught ? 30 : 120);
  CHECK(glm::distance(walker.feet(), Vec3{-8, 0, 0}) < 0.3F);
  CHECK(walker.health() == 90);
  expectQuietKits(desk);
}

TEST_CASE("a hazard hurts at its rate, and stops under a sky zone") {
  Desk desk{kPlayground};
  desk.run("kit hazard 5 -5 0 15 5 0 damage=4 every=0.5");
  Walker walker{desk, {0, 0, 0}};
  walker.walkTo({8, 0});
  const float onEntry = walker.health();
  CHECK(onEntry < 100);
  walker.wait(120);
  CHECK(walker.health() == onEntry - 16);
  walker.walkTo({0, 0});
  const float outside = walker.health();
  walker.wait(120);
  CHECK(walker.health() == outside);
  expectQuietKits(desk);
}

TEST_CASE("a gate holds until its lever or key, and lets the player come back") {
  Desk desk{kPlayground};
  desk.run(fmt::format("kit gate 0 8 0 20 0 0 wings=10 opener={}", GENERATE("lever", "key")));
  expectQuietKits(desk);
  Walker walker{desk, {10, 0, 0}};
  CHECK_FALSE(walker.walkTo({30, 0}));
  CHECK(walker.feet().x < 20);
  CHECK(walker.seen.contains("The gate is locked."));
  walker.walkTo({0, 8});
  CHECK(walker.seen.contains("The gate will let you pass now."));
  walker.walkTo({10, 0});
  REQUIRE(walker.walkTo({30, 0}));
  CHECK(walker.feet().x > 20);
  // The game has turned them round, and they still hold the key down.
  CHECK_FALSE(walker.walkTo({10, 0}));
  REQUIRE(walker.walkTo({24.5, 2.1}));
  CHECK(walker.feet().x < 20);
  CHECK_FALSE(walker.walkTo({24.5, 2.1}));
}

TEST_CASE("a copy of a gate has a lever of its own") {
  Desk desk{kPlayground};
  for (const char* action : {"kit gate 0 0 0 20 0 0", "array-line 2 0 40 0"}) desk.run(action);
  CHECK(kitScriptsAt(desk).size() == 6);
  Walker walker{desk, {-5, 0, 0}};
  for (const Vec2 place : {Vec2{0, 0}, Vec2{10, 20}, Vec2{10, 40}}) walker.walkTo(place);
  CHECK_FALSE(walker.walkTo({30, 40}));
  for (const Vec2 place : {Vec2{0, 40}, Vec2{10, 40}}) walker.walkTo(place);
  REQUIRE(walker.walkTo({30, 40}));
  CHECK(walker.feet().y == Approx(40));
}

TEST_CASE("an ambush brings each of its NPCs once") {
  Desk desk{kPlayground};
  desk.run("kit ambush 10 0 0 40 0 0 count=4");
  Walker walker{desk, {0, 0, 0}};
  CHECK(walker.session.game().visit.npcs.empty());
  for (const Vec2 place : {Vec2{10, 0}, Vec2{0, 0}, Vec2{10, 0}}) walker.walkTo(place);
  std::set<std::pair<float, float>> places;
  for (const play::NpcState& npc : walker.session.game().visit.npcs) {
    CHECK(glm::distance(npc.spawn, Vec3{40, 0, 0}) < 3);
    places.emplace(npc.spawn.x, npc.spawn.y);
  }
  CHECK(walker.session.game().visit.npcs.size() == 4);
  CHECK(places.size() == 4);
  expectQuietKits(desk);
}

TEST_CASE("a place to reach is an objective for as long as its kit stands") {
  Desk desk{kPlayground};
  const auto objectives = [&] {
    return missionOf(desk.editor.world().assets())->objectives.size();
  };
  desk.run("kit goal 10 0 0 10 0 0");
  Walker walker{desk, {0, 0, 0}};
  walker.walkTo({10, 1});
  CHECK(walker.seen.contains("You have made it."));
  expectQuietKits(desk);
  desk.run("array-line 2 0 20 0");
  CHECK(objectives() == 2);
  desk.editor.workspace.select(desk.editor.world().groups().back().items);
  desk.run("delete");
  CHECK(objectives() == 1);
  CHECK(kitScriptsAt(desk).size() == 2);
  desk.run("undo");
  CHECK(objectives() == 2);
  CHECK(kitScriptsAt(desk).size() == 4);
}

TEST_CASE("an ambient sound is heard near its place, and louder inside") {
  Desk desk{kPlayground};
  desk.run("kit sound 0 0 0 0 0 0");
  expectQuietKits(desk);
  const auto clipsAt = [&](float x) {
    Walker walker{desk, {x, 0, 0}};
    walker.wait(10);
    return std::ranges::count(walker.session.takeEvents(), play::Event::Kind::Sound,
                              &play::Event::kind);
  };
  CHECK(clipsAt(40) == 0);
  CHECK(clipsAt(16) == 1);
  CHECK(clipsAt(2) == 2);
  desk.run("delete");
  CHECK(kitScriptsAt(desk).empty());
}

TEST_CASE("a kit's script that was edited by hand stays, and is copied, until a rebuild") {
  Desk desk{kPlayground};
  desk.run("kit message 10 0 0 10 0 0 text=Ours");
  const Path file = kitScriptsAt(desk).front()->path;
  editScript(desk, file, "\n", "\r\n");
  desk.run("kit-set text=Later");
  editScript(desk, file, "Later", "Theirs");
  for (const char* action : {"kit-set text=Again", "move 1 0 0", "duplicate"}) desk.run(action);
  const auto saying = [&](std::string_view word) {
    return std::ranges::count_if(kitScriptsAt(desk), [&](const ScriptFile* script) {
      return script->bytes.find(word) != std::string::npos;
    });
  };
  CHECK(saying("Theirs") == 2);
  desk.run("kit-rebuild");
  CHECK(saying("Theirs") == 1);
  CHECK(saying("Again") == 1);
  desk.run("select-all");
  desk.run("delete");
  CHECK(kitScriptsAt(desk).size() == 1);
  CHECK(saying("Theirs") == 1);
}

TEST_CASE("each copy of a prefab has its own scripts, which follow an edit of any") {
  Desk desk{kPlayground};
  for (const char* action :
       {"kit teleporter 0 0 0 20 0 0 back=no", "prefab-save Hop", "prefab-place Hop 0 40 0"})
    desk.run(action);
  const auto names = [&] {
    std::set<std::string> all;
    for (const ScriptFile* file : kitScriptsAt(desk)) all.insert(file->script.name);
    return all;
  };
  const std::set<std::string> before = names();
  CHECK(before.size() == 2);
  desk.run("kit-set to=30,40,0");
  CHECK(names() == before);
  for (const float y : {0.0F, 40.0F}) {
    Walker walker{desk, {-5, y, 0}};
    REQUIRE(walker.walkTo({0, y}));
    CHECK(glm::distance(walker.feet(), Vec3{30, y, 0}) < 0.3F);
  }
}

TEST_CASE("after Save as, a changed kit leaves the first world's scripts alone") {
  Desk desk{kPlayground};
  for (const char* action :
       {"kit goal -20 0 0 -20 0 0", "kit teleporter 0 0 0 20 0 0 back=no", "save"})
    desk.run(action);
  desk.run("save-as " + pathText(desk.folder.path() / "GameData/Worlds/Second/World.ozone"));
  for (const Group& kit : desk.editor.world().groups())
    CHECK(edit::editedScriptsOf(desk.editor.world(), kit).empty());
  desk.editor.workspace.select({});
  for (const Group& kit :
       std::vector(desk.editor.world().groups().begin(), desk.editor.world().groups().end())) {
    desk.editor.workspace.select(kit.items);
    desk.run("move 0 30 0");
  }
  desk.run("save");
  CHECK(kitScriptsAt(desk).size() == 3);
  CHECK(missionOf(desk.editor.world().assets())->objectives.size() == 1);
  std::set<std::string> names;
  for (const ScriptFile& file : scriptsOf(desk.editor.world().assets()).files())
    CHECK(names.insert(file.script.name).second);
  REQUIRE(openWorld(desk.editor, desk.file).has_value());
  Walker walker{desk, {-5, 0, 0}};
  REQUIRE(walker.walkTo({0, 0}));
  CHECK(glm::distance(walker.feet(), Vec3{20, 0, 0}) < 0.3F);

  const test::TempFolder game;
  desk.run("export bundle " + pathText(game.path()));
  for (const ScriptFile* file : kitScriptsAt(desk))
    CHECK(game.read(pathText(file->path.lexically_relative(desk.folder.path()))) == file->bytes);
}

TEST_CASE("gameplay kits stand on terrain") {
  Desk desk{"playerstart 0 0 0 0\n"};
  desk.run("terrain -32 -32 32 32 shape=hills height=3 seed=2");
  for (const char* kit : {"teleporter -12 -12 0 12 -12 0", "gate -10 8 0 4 8 0",
                          "hazard 10 -4 0 14 0 0", "goal 14 14 0 14 14 0", "ambush 0 -4 0 -14 0 0"})
    desk.run(fmt::format("kit {}", kit));
  const check::ReportPtr report = currentReport(desk.editor);
  for (const check::FindingPtr& finding : report->findings) CHECK(finding->rule != "phantom-cube");
  Walker walker{desk, {-8, -12, 4}};
  REQUIRE(walker.walkTo({-12, -12}));
  walker.wait(30);
  CHECK_FALSE(walker.session.isStuck());
  CHECK(walker.walkTo({12, -12}));
}

}  // namespace
}  // namespace oz::editor
