#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "repository.hpp"

namespace oz::test {
namespace {

TEST_CASE("--since fails on what the work tree adds to a commit") {
  const Repository repository;
  const auto since = [&](const std::string& commit) {
    return worldcheck(repository.folder, {"--since", commit});
  };
  repository.record(kCaseWorld, kWalledYard);
  repository.record(kCaseWorld, kWalledYard + kMoireSlab);
  CHECK(since("HEAD~1").exitCode == 1);
  CHECK(holds(since("HEAD~1").output, kCaseWorld + ":7: warning"));
  repository.folder.write(kCaseWorld, "# not staged\n" + kWalledYard + kMoireSlab);
  CHECK(since("HEAD").exitCode == 0);
  repository.folder.write("GameData/Worlds/New/World.ozone", kWalledYard + "oops\n");
  CHECK(holds(since("HEAD").output, "New/World.ozone:7: warning"));
  for (const char* unknown : {"no-such-branch", "HEAD:GameData"}) {
    CHECK(since(unknown).exitCode == 2);
    CHECK(holds(since(unknown).errors, "knows no commit"));
  }
}

TEST_CASE("--since tells a renamed tileset image from one that takes another's slot") {
  const Repository repository;
  const std::string tileset = "GameData/Worlds/Case/oztex/tileset/";
  repository.stage(tileset + "b.png", stripes(200));
  repository.record(kCaseWorld, kWalledYard + "add box 5 0 1 2 2 2 0 1\n");
  repository.git({"mv", tileset + "b.png", tileset + "c.png"});
  CHECK(worldcheck(repository.folder, {"--since", "HEAD"}).exitCode == 0);
  repository.folder.write(tileset + "a.png", stripes(90));
  CHECK(holds(worldcheck(repository.folder, {"--since", "HEAD"}).output, "[slot-shift]"));
}

#ifndef _WIN32
TEST_CASE("the pre-commit framework refuses what is new, and with --all-files all that is wrong") {
  const Repository hooks;
  hooks.record(".pre-commit-hooks.yaml",
               readFile(sourceFolder() / ".pre-commit-hooks.yaml").value());
  const Repository repository;
  repository.record(".pre-commit-config.yaml",
                    "repos:\n- repo: " + pathText(hooks.folder.path()) + "\n  rev: " +
                        hooks.git({"rev-parse", "HEAD"}).output + "  hooks:\n  - id: worldcheck\n");
  const auto preCommit = [&](std::vector<std::string> arguments) {
    arguments.insert(
        arguments.begin(),
        {"env", "PRE_COMMIT_HOME=" + pathText(hooks.folder.path() / "cache"),
         "PATH=" + pathText(program("worldcheck").parent_path()) + ":" + std::getenv("PATH"),
         "pre-commit", "run"});
    return runIn(repository.folder.path(), std::move(arguments));
  };
  CHECK(preCommit({"--all-files"}).exitCode == 0);
  repository.stage(kCaseWorld, kWalledYard + kMoireSlab);
  CHECK(holds(preCommit({}).output, "[moire]"));
  repository.record(kCaseWorld, kWalledYard + kMoireSlab);
  const ProcessResult all = preCommit({"--all-files"});
  CHECK(all.exitCode == 1);
  CHECK(holds(all.output, "[moire]"));
  CHECK(preCommit({"--from-ref", "HEAD~1", "--to-ref", "HEAD"}).exitCode == 1);
  repository.stage(kCaseWorld, "# old\n" + kWalledYard + kMoireSlab);
  CHECK(preCommit({}).exitCode == 0);
}
#endif

TEST_CASE("--diff from any folder prints a patch that git applies") {
  const auto [from, world, appliedIn] = GENERATE(table<std::string, std::string, std::string>({
      {"GameData/Tex", "../Worlds/Case", ""},
      {"GameData/Worlds/Case", ".", ""},
      {"GameData/Worlds/Case", ".", "GameData/Worlds/Case"},
  }));
  const Repository repository;
  repository.folder.write("GameData/Tex/a.txt", "");
  repository.record(kCaseWorld, kWalledYard + kMoireSlab);
  const Path& top = repository.folder.path();
  const Path patch = repository.folder.write(
      "fix.patch",
      runIn(top / from, {pathText(program("worldcheck")), "--diff", "--fix", "moire", world})
          .output);
  CHECK(runIn(top / appliedIn, {"git", "apply", pathText(patch)}).exitCode == 0);
  CHECK(holds(repository.folder.read(kCaseWorld), "texScaleU=1 texScaleV=1\n"));
}

TEST_CASE("SARIF has what GitHub requires, also for a finding about the whole world") {
  const TempFolder folder;
  folder.write(kCaseWorld, replaceAll(kWalledYard, "playerstart", "# playerstart"));
  const auto sarif =
      nlohmann::json::parse(worldcheck(folder, {"--format", "sarif", kCaseWorld}).output);
  const nlohmann::json& run = sarif.at("runs").at(0);
  REQUIRE(!run.at("results").empty());
  for (const nlohmann::json& result : run.at("results")) {
    const nlohmann::json& region = result.at("locations").at(0).at("physicalLocation").at("region");
    for (const char* key : {"startLine", "startColumn", "endLine", "endColumn"})
      CHECK(region.at(key) >= 1);
  }
  for (const nlohmann::json& rule : run.at("tool").at("driver").at("rules")) {
    CHECK(holds(rule.at("help").at("text").get<std::string>(), "worldcheck: allow"));
  }
}

}  // namespace
}  // namespace oz::test
