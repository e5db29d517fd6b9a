#include "export/export.hpp"

#include "check/classic/audits.hpp"
#include "check/passes/checker.hpp"
#include "export/run.hpp"
#include "format/package/package.hpp"
#include "shelf.hpp"
#include "world/packaged.hpp"

namespace oz {
namespace {

TEST_CASE("a plain export is the world byte for byte") {
  const Shelf shelf;
  REQUIRE(shelf.write(ExportKind::Plain, "out/a.ozone").has_value());
  CHECK(shelf.folder.read("out/a.ozone") == kGorge);
  CHECK(shelf.filesIn("out") == "a.ozone");
}

TEST_CASE("a bundle holds exactly what the world needs, and passes from its own root") {
  const Shelf shelf;
  REQUIRE(shelf.write(ExportKind::Bundle, "out").has_value());
  CHECK(shelf.filesIn("out") == kBundleFiles);
  const World copy = *loadWorld(shelf.at("out/GameData/Worlds/Gorge"));
  CHECK(check::checkWorld(copy)->counts.errors == 0);
  CHECK(check::auditAssetRefs(copy.assets(), shelf.at("out/GameData"), shelf.at("out"))
            .findings.empty());
}

TEST_CASE("a plan names what it would overwrite and what is missing, and writes nothing") {
  const Shelf shelf{std::string{kGorge} + "\nadd box 0 0 9 1 1 1 0 tex=gone.png"};
  const Path old = shelf.folder.write("out/GameData/Tex/rock.png", "old");
  shelf.folder.write("out/GameData/Sounds/wind.wav", "wind");
  const Result<ExportPlan> plan = shelf.plan(ExportKind::Bundle, "out");
  CHECK(plan->foreign == std::vector{old});
  CHECK(plan->missing == std::set<std::string>{"gone.png"});
  CHECK(*readFile(old) == "old");
}

TEST_CASE("an export that fails half way leaves every file as it was") {
  const Shelf shelf;
  shelf.folder.write("out/GameData/Tex/rock.png", "old");
  const Result<ExportPlan> plan = shelf.plan(ExportKind::Bundle, "out");
  // A file where a folder must go stops the writing, and the reverse stops the renaming.
  const std::string obstacle =
      GENERATE("GameData/Worlds", "GameData/Worlds/Gorge/oztex/tileset/a.png/x");
  shelf.folder.write("out/" + obstacle, "");
  CHECK_FALSE(writeExport(*plan, true).has_value());
  CHECK(shelf.filesIn("out") == "GameData/Tex/rock.png " + obstacle);
  CHECK(shelf.folder.read("out/GameData/Tex/rock.png") == "old");
  CHECK_FALSE(fs::exists(shelf.at("out/GameData/Sounds")));
}

TEST_CASE("a reference that leads outside the root is refused by name") {
  const std::string path = GENERATE("../secret.png", "../../../../secret.png", "/no/secret.png");
  const Shelf shelf{"add box 0 0 0 1 1 1 0 tex=" + path};
  shelf.folder.write("secret.png", "");
  const Result<void> done = shelf.write(ExportKind::Bundle, "out");
  REQUIRE_FALSE(done.has_value());
  CHECK(mentions(done.error(), path + " leads outside"));
  CHECK_FALSE(fs::exists(shelf.at("out")));
}

TEST_CASE("an export never replaces the world's own file") {
  const Shelf shelf;
  CHECK_FALSE(
      shelf.write(ExportKind::Package, "game/GameData/Worlds/Gorge/World.ozone", true).has_value());
  CHECK(shelf.folder.read("game/GameData/Worlds/Gorge/World.ozone") == kGorge);
}

TEST_CASE("a package opens as the world that it was made of") {
  Shelf shelf;
  REQUIRE(shelf.write(ExportKind::Package, "out/world_Gorge.ozone", true).has_value());
  CHECK_FALSE(isPackaged(shelf.world.assets()));
  shelf.world = *loadWorld(shelf.at("out/world_Gorge.ozone"));
  CHECK(isPackaged(shelf.world.assets()));
  CHECK(shelf.world.document().text() == kGorge);
  CHECK(check::checkWorld(shelf.world)->counts.errors == 0);
  REQUIRE(shelf.write(ExportKind::Bundle, "again").has_value());
  CHECK(shelf.filesIn("again") == kBundleFiles);
}

TEST_CASE("a damaged package is refused by name") {
  const test::TempFolder folder;
  const std::string whole = *writePackage({{"World.ozone", std::string{kGorge}}});
  const Result<World> cut = loadWorld(folder.write("cut.ozone", whole.substr(0, whole.size() - 9)));
  REQUIRE_FALSE(cut.has_value());
  CHECK(mentions(cut.error(), "cut.ozone: "));
  CHECK_FALSE(loadWorld(folder.write("none.ozone", *writePackage({{"a.txt", "a"}}))).has_value());
}

TEST_CASE("another's files are replaced only by force, and read-only ones never") {
  const Shelf shelf;
  const auto [kind, target, name] = GENERATE(table<ExportKind, const char*, const char*>({
      {ExportKind::Plain, "out/World.ozone", "out/World.ozone"},
      {ExportKind::Bundle, "out", "out/GameData/Worlds/Gorge/World.ozone"},
      {ExportKind::Bundle, "out", "out/GameData/Tex/rock.png"},
      {ExportKind::Package, "out/System/Data/a.ozone", "out/GameData/Worlds/Gorge/World.ozone"},
  }));
  const Path theirs = shelf.folder.write(name, "theirs");
  const Result<void> refused = shelf.write(kind, target);
  REQUIRE_FALSE(refused.has_value());
  CHECK(mentions(refused.error(), pathText(theirs)));
  CHECK("out/" + shelf.filesIn("out") == name);

  fs::permissions(theirs, fs::perms::owner_read);
  CHECK(mentions(shelf.write(kind, target, true).error(), "read-only"));
  CHECK(*readFile(theirs) == "theirs");
  fs::permissions(theirs, fs::perms::owner_all);
  REQUIRE(shelf.write(kind, target, true).has_value());
  CHECK(*readFile(theirs) != "theirs");
}

TEST_CASE("a bundle of an older file into its own game leaves the world beside it") {
  Shelf shelf;
  shelf.world = *loadWorld(shelf.folder.write("game/GameData/Worlds/Gorge/Old.ozone", "box\n"));
  CHECK_FALSE(shelf.write(ExportKind::Bundle, "game").has_value());
  CHECK(shelf.folder.read("game/GameData/Worlds/Gorge/World.ozone") == kGorge);
}

TEST_CASE("a world exports over its own last export, until somebody changes that") {
  Shelf shelf;
  const auto change = [&](std::string_view text) {
    shelf.folder.write("game/GameData/Worlds/Gorge/World.ozone", text);
    shelf.reload();
    return shelf.write(ExportKind::Bundle, "out");
  };
  REQUIRE(change("box 1 1 1\n").has_value());
  REQUIRE(change("box 2 2 2\n").has_value());
  SECTION("by hand") {
    shelf.folder.write("out/GameData/Worlds/Gorge/World.ozone", "box 3 3 3\n");
    CHECK_FALSE(change("box 4 4 4\n").has_value());
  }
  SECTION("a namesake is another world") {
    shelf.world = *loadWorld(shelf.folder.write("more/GameData/Worlds/Gorge/World.ozone", "box\n"));
    CHECK_FALSE(shelf.write(ExportKind::Bundle, "out").has_value());
  }
}

TEST_CASE("what an earlier export wrote and no world needs goes, and strays are named") {
  Shelf shelf;
  REQUIRE(shelf.write(ExportKind::Bundle, "out").has_value());
  const std::string tiles = "GameData/Worlds/Gorge/oztex/tileset/";
  fs::rename(shelf.at("game/" + tiles + "a.png"), shelf.at("game/" + tiles + "b.png"));
  fs::remove(shelf.at("game/GameData/Worlds/Gorge/air.ozls"));
  shelf.folder.write("game/GameData/Worlds/Gorge/World.ozone", "box\n");
  shelf.reload();
  const Path stray = shelf.folder.write("out/" + tiles + "0.png", "theirs");
  shelf.folder.write("out/GameData/Worlds/Gorge/oztex/moss.png", "repainted");
  shelf.folder.write("out/GameData/Worlds/Dale/World.ozone", "box tex=GameData/Tex/rock.png\n");
  CHECK(shelf.plan(ExportKind::Bundle, "out")->strays == std::vector{stray});
  REQUIRE(shelf.write(ExportKind::Bundle, "out").has_value());
  CHECK(shelf.filesIn("out") ==
        "GameData/Game/gorge.ozls GameData/Tex/rock.png GameData/Worlds/Dale/World.ozone "
        "GameData/Worlds/Gorge/World.ozone GameData/Worlds/Gorge/oztex/moss.png " +
            tiles + "0.png " + tiles + "b.png");
}

TEST_CASE("a bundle holds a model's other files, a music folder, an NPC type and odd names") {
  Shelf shelf{
      "Mesh.Static Models/a.gltf 0 0 0 0\nMesh.Static Models/b.obj 0 0 0 0\n"
      "npc Troll 0 0 0\nbox tex=\"GameData/Tex/100% wet rock.png\"\n"};
  const std::map<std::string, std::string> files{
      {"Worlds/Gorge/Models/a.gltf",
       R"({"asset":{"version":"2.0"},"images":[{"uri":"glow%20map.png"}]})"},
      {"Worlds/Gorge/Models/glow map.png", "g"},
      {"Worlds/Gorge/Models/b.obj", "mtllib b.mtl\nv 0 0 0\n"},
      {"Worlds/Gorge/Models/b.mtl", "newmtl m\nmap_Kd Rock Diffuse.png\nbump bump.png\n"},
      {"Worlds/Gorge/Models/Rock Diffuse.png", "d"},
      {"Worlds/Gorge/Models/bump.png", "b"},
      {"Worlds/Gorge/fall.ozls",
       "entity \"fall\" : skyzone {\n music = \"GameData/Audio/Fall/\"\n actions {\n on_enter {\n"
       " play_sound \"GameData/Sounds/big roar.wav\"\n }\n }\n}\n"},
      {"Audio/Fall/Music/Main.mp3", "m"},
      {"Sounds/big roar.wav", "r"},
      {"Pawn/PawnDefs/big.cfg", "name=Troll\nmodel_path=GameData/Pawn/troll.glb\n"},
      {"Pawn/troll.glb", "t"},
      {"Tex/100% wet rock.png", "w"}};
  for (const auto& [name, bytes] : files) shelf.folder.write("game/GameData/" + name, bytes);
  shelf.reload();
  REQUIRE(shelf.write(ExportKind::Bundle, "out").has_value());
  for (const auto& [name, bytes] : files) {
    INFO(name);
    CHECK(readFile(shelf.at("out/GameData/" + name)).value_or("") == bytes);
  }
}

TEST_CASE("a package in a game root is playable, and one that cannot be is refused") {
  const Shelf shelf;
  const Result<void> alone = shelf.write(ExportKind::Package, "out/world_Gorge.ozone");
  REQUIRE_FALSE(alone.has_value());
  CHECK(mentions(alone.error(), "tileset/a.png only from disk"));
  REQUIRE(shelf.write(ExportKind::Package, "out/System/Data/Zones/world_Gorge.ozone").has_value());
  CHECK(shelf.filesIn("out") ==
        "GameData/Game/gorge.ozls GameData/Worlds/Gorge/World.ozone GameData/Worlds/Gorge/air.ozls "
        "GameData/Worlds/Gorge/oztex/tileset/a.png System/Data/Zones/world_Gorge.ozone");
  CHECK(check::checkWorld(*loadWorld(shelf.at("out/GameData/Worlds/Gorge")))->counts.errors == 0);
}

TEST_CASE("the game is run in a root that has the world's scripts and its own files") {
  const Shelf shelf;
  const Path program = shelf.folder.write("my game/System/angels; x", "");
  for (const char* name :
       {"Tex/rock.png", "Pawn/gun.glb", "Saves/one.sav", "Worlds/Gorge/old.ozls"})
    shelf.folder.write(std::string{"my game/GameData/"} + name, "theirs");
  shelf.folder.write("my game/GameData/Game/a.ozls",
                     "entity \"Old\" : mission {\n stats {\n world = Gorge\n }\n}\n");
  shelf.folder.write("run/stale", "");
  const std::string before = shelf.filesIn("my game");
  for (int round = 0; round < 2; ++round) {
    const Result<Command> run = prepareGameRun(shelf.world, program, shelf.at("run"));
    REQUIRE(run.has_value());
    CHECK(run->arguments ==
          std::vector<std::string>{pathText(program), "--world",
                                   pathText(shelf.at("run/GameData/Worlds/Gorge/World.ozone"))});
    CHECK(run->folder == shelf.at("run"));
  }
  CHECK(shelf.filesIn("run") ==
        replaceAll(kBundleFiles, " GameData/Sounds", " GameData/Pawn/gun.glb GameData/Sounds") +
            " System/angels; x");
  CHECK(shelf.folder.read("run/GameData/Tex/rock.png") != "theirs");
  CHECK(shelf.folder.read("my game/GameData/Tex/rock.png") == "theirs");
  CHECK(shelf.filesIn("my game") == before);
}

}  // namespace
}  // namespace oz
