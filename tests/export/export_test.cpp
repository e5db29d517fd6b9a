#include "export/export.hpp"

#include "base/text.hpp"
#include "check/classic/audits.hpp"
#include "check/passes/checker.hpp"
#include "export/run.hpp"
#include "format/package/package.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "world/packaged.hpp"

namespace oz::edit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kGorge =
    "# odd  spacing stays\r\n"
    "add box 0 0 -1 20 2 20 0 texPath=GameData/Tex/rock.png facepy_tex=oztex/moss.png\r\n"
    "playerstart 0 0 0 0\n"
    "zone sky -50 -50 -9 50 50 50 1 name=air";

struct Shelf {
  explicit Shelf(std::string_view text = kGorge) {
    const std::string image = *readFile(test::sourceFolder() / "GameData/Tex/Outdoor/rock.png");
    for (const char* name : {"Tex/rock.png", "Tex/unused.png", "Worlds/Gorge/oztex/moss.png",
                             "Worlds/Gorge/oztex/unused.png", "Worlds/Gorge/oztex/tileset/a.png"})
      folder.write(std::string{"game/GameData/"} + name, image);
    folder.write("game/GameData/Sounds/wind.wav", "wind");
    folder.write("game/GameData/Worlds/Gorge/air.ozls",
                 "entity \"air\" : skyzone {\n actions {\n on_enter {\n"
                 " play_sound \"GameData/Sounds/wind.wav\"\n msg \"/a/b.c\"\n }\n }\n}\n");
    folder.write("game/GameData/Game/gorge.ozls",
                 "entity \"M\" : mission {\n stats {\n world = Gorge\n }\n}\n");
    folder.write("game/GameData/Game/other.ozls",
                 "entity \"O\" : mission {\n stats {\n world = Other\n }\n}\n");
    world = *loadWorld(folder.write("game/GameData/Worlds/Gorge/World.ozone", text));
  }

  Path at(std::string_view name) const { return folder.path() / name; }

  Result<void> write(ExportKind kind, std::string_view target) const {
    const Result<ExportPlan> plan = planExport(world, kind, at(target));
    return plan ? writeExport(*plan) : plan.error();
  }

  std::string filesIn(std::string_view name) const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{at(name)}) {
      if (!entry.is_directory())
        names.push_back(pathText(entry.path().lexically_relative(at(name))));
    }
    std::sort(names.begin(), names.end());
    return join(names, " ");
  }

  test::TempFolder folder;
  World world;
};

constexpr std::string_view kBundleFiles =
    "GameData/Game/gorge.ozls GameData/Sounds/wind.wav GameData/Tex/rock.png "
    "GameData/Worlds/Gorge/World.ozone GameData/Worlds/Gorge/air.ozls "
    "GameData/Worlds/Gorge/oztex/moss.png GameData/Worlds/Gorge/oztex/tileset/a.png";

bool mentions(const Error& error, std::string_view part) {
  return error.message.find(part) != std::string::npos;
}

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
  const Result<ExportPlan> plan = planExport(shelf.world, ExportKind::Bundle, shelf.at("out"));
  CHECK(plan->replaced == std::vector{old});
  CHECK(plan->missing == std::set<std::string>{"gone.png"});
  CHECK(*readFile(old) == "old");
}

TEST_CASE("an export that fails half way leaves every file as it was") {
  const Shelf shelf;
  shelf.folder.write("out/GameData/Tex/rock.png", "old");
  const Result<ExportPlan> plan = planExport(shelf.world, ExportKind::Bundle, shelf.at("out"));
  // A file where a folder must go stops the writing, and the reverse stops the renaming.
  const std::string obstacle =
      GENERATE("GameData/Worlds", "GameData/Worlds/Gorge/oztex/tileset/a.png/x");
  shelf.folder.write("out/" + obstacle, "");
  CHECK_FALSE(writeExport(*plan).has_value());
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
      shelf.write(ExportKind::Package, "game/GameData/Worlds/Gorge/World.ozone").has_value());
  CHECK(shelf.folder.read("game/GameData/Worlds/Gorge/World.ozone") == kGorge);
}

TEST_CASE("a package opens as the world that it was made of") {
  Shelf shelf;
  REQUIRE(shelf.write(ExportKind::Package, "out/world_Gorge.ozone").has_value());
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

TEST_CASE("the game is run in its own folder, on a fresh copy") {
  const Shelf shelf;
  const Path program = shelf.folder.write("my game/System/angels; x", "");
  shelf.folder.write("my game/GameData/Tex/rock.png", "");
  shelf.folder.write("run/stale", "");
  const Result<GameRun> run = prepareGameRun(shelf.world, program, shelf.at("run"));
  REQUIRE(run.has_value());
  CHECK(run->command.arguments ==
        std::vector<std::string>{pathText(program), "--world",
                                 pathText(shelf.at("run/GameData/Worlds/Gorge/World.ozone"))});
  CHECK(run->command.folder == shelf.at("my game"));
  CHECK(join(run->lacking, " ") == "GameData/Game/gorge.ozls GameData/Sounds/wind.wav");
  CHECK(shelf.filesIn("run") == kBundleFiles);
}

}  // namespace
}  // namespace oz::edit
