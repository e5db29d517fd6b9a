#include "assets/images/image.hpp"
#include "base/text.hpp"
#include "running.hpp"

namespace oz::test {
namespace {

const std::string kMoireSlab =
    "add box 0 0 20 60 2 60 0 texPath=stone.png texScaleU=12 texScaleV=12\n";

std::string stripes(std::uint8_t light) {
  Image image = blankImage(16, 16, {40, 40, 40});
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; x += 2) image.at(x, y) = {light, light, light};
  }
  return encodePng(image);
}

// A real repository with one clean world, staged and not yet committed.
class Repository {
 public:
  Repository() {
    git({"init", "--quiet"});
    // The machine's own settings must have no say.
    git({"config", "core.hooksPath", ".git/hooks"});
    git({"config", "core.autocrlf", "false"});
    git({"config", "commit.gpgSign", "false"});
    git({"config", "user.name", "Test"});
    git({"config", "user.email", "test@example.invalid"});
    stage("GameData/Worlds/Case/stone.png", stripes(220));
    stage(kCaseWorld, kWalledYard);
  }

  ProcessResult git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "git");
    return runIn(folder.path(), std::move(arguments));
  }

  void stage(const std::string& name, const std::string& bytes) const {
    folder.write(name, bytes);
    REQUIRE(git({"add", "--", name}).exitCode == 0);
  }

  ProcessResult commit() const { return git({"commit", "--quiet", "-m", "Change"}); }
  ProcessResult check() const { return worldcheck(folder, {"--staged"}); }

  TempFolder folder;
};

bool hasGit() {
  const bool found = runProcess({{"git", "--version"}}).has_value();
  if (!found) WARN("git is not installed, so --staged is not tested");
  return found;
}

TEST_CASE("the hook refuses moire, with the line and the value to use") {
  if (!hasGit()) return;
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
  if (!hasGit()) return;
  const Repository repository;
  repository.folder.write(kCaseWorld, kWalledYard + kMoireSlab);
  CHECK(repository.check().exitCode == 0);
  repository.folder.write("GameData/Worlds/Case/new.png", stripes(200));
  repository.stage(kCaseWorld, kWalledYard + "add box 0 0 1 2 2 2 0 texPath=new.png\n");
  CHECK(holds(repository.check().output, "[asset-missing]"));
}

TEST_CASE("--staged passes what HEAD has, wherever it has moved, and no more") {
  if (!hasGit()) return;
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
  CHECK(exitFor(kWalledYard + kMoireSlab) == 0);
  REQUIRE(
      repository.git({"mv", "GameData/Worlds/Case", "GameData/Worlds/Caf\xC3\xA9 2"}).exitCode ==
      0);
  CHECK(repository.check().exitCode == 0);
  CHECK(runIn(repository.folder.path() / "GameData", {pathText(program("worldcheck")), "--staged"})
            .exitCode == 0);
}

TEST_CASE("--staged sees a world that another file's change breaks") {
  if (!hasGit()) return;
  const Repository repository;
  repository.stage("GameData/Worlds/Case/oztex/tileset/b.png", stripes(200));
  repository.stage(
      kCaseWorld,
      kWalledYard + "add box 0 0 1 2 2 2 0 texPath=stone.png\nadd box 5 0 1 2 2 2 0 1\n");
  REQUIRE(repository.commit().exitCode == 0);
  repository.stage("GameData/Worlds/Case/oztex/tileset/a.png", stripes(90));
  CHECK(holds(repository.check().output,
              ":8: warning: This commit turns slot 1 from b.png into a.png"));
  repository.git({"rm", "--quiet", "--cached", "GameData/Worlds/Case/stone.png"});
  CHECK(holds(repository.check().output, ":7: error: stone.png does not exist"));
}

TEST_CASE("--install-hook never overwrites someone's hook") {
  if (!hasGit()) return;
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
