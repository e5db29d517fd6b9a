#include "base/text.hpp"
#include "repository.hpp"

namespace oz::test {
namespace {

TEST_CASE("the hook refuses moire, with the line and the value to use") {
  const Repository repository;
  REQUIRE(worldcheck(repository.folder, {"--install-hook"}).exitCode == 0);
  REQUIRE(repository.commit().exitCode == 0);
  repository.stage(kCaseWorld, kWalledYard + kMoireSlab);
  const ProcessResult refused = repository.commit();
  CHECK(refused.exitCode != 0);
  CHECK(holds(refused.errors, kCaseWorld + ":7: warning: 16 x 12 = 192 repeats"));
  CHECK(holds(refused.errors, "Use texScaleU=1 texScaleV=1 [moire]"));

  worldcheck(repository.folder, {"--fix", "moire", kCaseWorld});
  CHECK(repository.commit().exitCode != 0);
  CHECK(repository.git({"commit", "--quiet", "--all", "-m", "Fixed"}).exitCode == 0);
}

TEST_CASE("--staged reads the index, not the work tree") {
  const Repository repository;
  repository.folder.write(kCaseWorld, kWalledYard + kMoireSlab);
  CHECK(repository.check().exitCode == 0);
  repository.folder.write("GameData/Worlds/Case/new.png", stripes(200));
  repository.stage(kCaseWorld, kWalledYard + "add box 0 0 1 2 2 2 0 texPath=new.png\n");
  CHECK(holds(repository.check().output, "[asset-missing]"));
}

TEST_CASE("--staged passes what HEAD has, wherever it has moved, and no more") {
  const Repository repository;
  repository.stage(kCaseWorld, kWalledYard + kMoireSlab);
  REQUIRE(repository.commit().exitCode == 0);
  const auto exitFor = [&](const std::string& text) {
    repository.stage(kCaseWorld, text);
    return repository.check().exitCode;
  };
  CHECK(exitFor("# moved\n" + kMoireSlab + kWalledYard) == 0);
  CHECK(exitFor(kWalledYard + replaceAll(kMoireSlab, "0 0 20", "0 0 30")) == 0);
  CHECK(exitFor(kWalledYard + replaceAll(kMoireSlab, "=12", "=14")) == 1);
  CHECK(exitFor(kWalledYard + kMoireSlab + kMoireSlab) == 1);
  CHECK(exitFor(kWalledYard + replaceAll(kMoireSlab, "0 0 20 60 2 60", "90 7 40 50 3 70")) == 1);
  CHECK(exitFor(kWalledYard + kMoireSlab) == 0);
  REQUIRE(
      repository.git({"mv", "GameData/Worlds/Case", "GameData/Worlds/Caf\xC3\xA9 2"}).exitCode ==
      0);
  CHECK(repository.check().exitCode == 0);
  CHECK(runIn(repository.folder.path() / "GameData", {pathText(program("worldcheck")), "--staged"})
            .exitCode == 0);
}

TEST_CASE("--staged sees a world that another file's change breaks") {
  const Repository repository;
  repository.stage("GameData/Worlds/Case/oztex/tileset/b.png", stripes(200));
  repository.stage(
      kCaseWorld,
      kWalledYard + "add box 0 0 1 2 2 2 0 texPath=stone.png\nadd box 5 0 1 2 2 2 0 1\n");
  REQUIRE(repository.commit().exitCode == 0);
  repository.stage("GameData/Worlds/Case/oztex/tileset/a.png", stripes(90));
  CHECK(holds(repository.check().output,
              ":8: warning: This commit turns slot 1 from b.png into a.png"));
  repository.git({"rm", "--quiet", "GameData/Worlds/Case/stone.png"});
  CHECK(holds(repository.check().output, ":7: error: stone.png does not exist"));
}

TEST_CASE("a file that is on disk and not in git is called that") {
  const Repository repository;
  repository.folder.write("GameData/Worlds/Case/new.png", stripes(200));
  repository.folder.write("GameData/Worlds/Case/other.png", stripes(200));
  repository.stage(kCaseWorld, kWalledYard + "add box 0 0 1 2 2 2 0 texPath=new.png\n" +
                                   "add box 5 0 1 2 2 2 0 texPath=other.png\n" +
                                   "add box 9 0 1 2 2 2 0 texPath=gone.png\n");
  repository.folder.write(".gitignore", "other.png\n");
  const std::string report = repository.check().output;
  CHECK(holds(report, ":7: error: GameData/Worlds/Case/new.png is on disk, but not added to git"));
  CHECK(holds(report, ":8: error: GameData/Worlds/Case/other.png is on disk, but ignored by git"));
  CHECK(holds(report, ":9: error: gone.png does not exist"));
}

TEST_CASE("the hook sees through Git LFS, on both sides") {
  const Repository repository;
  REQUIRE(repository.git({"lfs", "install", "--local"}).exitCode == 0);
  repository.stage(".gitattributes", "*.png filter=lfs -text\n*.ozone filter=lfs -text\n");
  repository.stage("GameData/Worlds/Case/stone.png", stripes(40));
  repository.record(kCaseWorld, kWalledYard + kMoireSlab);
  REQUIRE(holds(repository.git({"show", "HEAD:" + kCaseWorld}).output, "git-lfs"));
  repository.installHooks();

  repository.stage("GameData/Worlds/Case/stone.png", stripes(220));
  CHECK(holds(repository.commit().errors, "[moire]"));
  repository.record("GameData/Worlds/Case/stone.png", stripes(220));
  repository.stage(kCaseWorld, kWalledYard + kMoireSlab + replaceAll(kMoireSlab, " 20 ", " 40 "));
  repository.folder.write(kCaseWorld, kWalledYard);
  const std::string report = repository.commit().errors;
  CHECK(holds(report, ":8: warning"));
  CHECK(holds(report, "1 finding left out"));

  std::filesystem::remove_all(repository.folder.path() / ".git/lfs/objects");
  repository.stage(kCaseWorld, kWalledYard + kMoireSlab + "# again\n");
  CHECK(holds(repository.check().output, "Git LFS files of HEAD were not fetched"));
}

TEST_CASE("a merge is blamed for what it adds, and not for what either side had") {
  const Repository repository;
  const bool conflicts = GENERATE(false, true);
  const std::string spaced = "# a\n# b\n" + kWalledYard;
  repository.record(kCaseWorld, spaced);
  repository.git({"branch", "side"});
  repository.record(kCaseWorld, spaced + kMoireSlab);
  if (conflicts) repository.record("notes", "main");
  repository.git({"checkout", "--quiet", "side"});
  repository.record(kCaseWorld, replaceAll(kMoireSlab, " 20 ", " 40 ") + spaced);
  repository.record("notes", "side");
  repository.installHooks();
  CHECK((repository.git({"merge", "--no-edit", "main"}).exitCode != 0) == conflicts);
  if (conflicts) {
    repository.stage("notes", "both");
    CHECK(repository.commit().exitCode == 0);
  }

  // Each side is sound alone.
  repository.record("GameData/Worlds/Case/a.png", stripes(200));
  repository.git({"checkout", "--quiet", "-b", "removal"});
  repository.git({"rm", "--quiet", "GameData/Worlds/Case/a.png"});
  repository.record("notes", "removed");
  repository.git({"checkout", "--quiet", "side"});
  repository.record(kCaseWorld, kWalledYard + "add box 0 0 1 2 2 2 0 texPath=a.png\n");
  const ProcessResult refused = repository.git({"merge", "--no-edit", "removal"});
  CHECK(refused.exitCode != 0);
  CHECK(holds(refused.errors, "a.png does not exist"));
}

#ifndef _WIN32
TEST_CASE("a world is checked through a link to it, or to its folder") {
  const Repository repository;
  const auto [link, target, file] = GENERATE(table<std::string, std::string, std::string>({
      {"GameData/Worlds/Linked/World.ozone", "../../../maps/v2.txt", "maps/v2.txt"},
      {"GameData/Worlds/Linked", "../../maps", "maps/World.ozone"},
  }));
  const std::string slab = replaceAll(kMoireSlab, "stone", "GameData/Worlds/Case/stone");
  std::filesystem::create_directories((repository.folder.path() / link).parent_path());
  std::filesystem::create_symlink(target, repository.folder.path() / link);
  std::filesystem::create_symlink("loop.ozone", repository.folder.path() / "loop.ozone");
  repository.git({"add", "--all"});
  repository.record(file, kWalledYard);
  repository.stage(file, kWalledYard + slab);
  repository.folder.write(file, kWalledYard);
  CHECK(holds(repository.check().output, "GameData/Worlds/Linked/World.ozone:7: warning"));
  repository.record(file, kWalledYard + slab);
  repository.stage(file, "# old\n" + kWalledYard + slab);
  CHECK(repository.check().exitCode == 0);
}
#endif

TEST_CASE("--install-hook never overwrites someone's hook") {
  const Repository repository;
  CHECK(worldcheck(repository.folder, {"--install-hook"}).exitCode == 0);
  CHECK(worldcheck(repository.folder, {"--install-hook"}).exitCode == 0);
  for (const std::string& theirs : {repository.folder.read(".git/hooks/pre-commit") + "make lint\n",
                                    std::string{"#!/bin/sh\n"}}) {
    repository.folder.write(".git/hooks/pre-commit", theirs);
    const ProcessResult run = worldcheck(repository.folder, {"--install-hook"});
    CHECK(run.exitCode == 1);
    CHECK(holds(run.errors, "worldcheck --staged"));
    CHECK(repository.folder.read(".git/hooks/pre-commit") == theirs);
  }
}

}  // namespace
}  // namespace oz::test
