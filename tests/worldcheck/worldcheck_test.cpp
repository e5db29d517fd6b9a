#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "running.hpp"

namespace oz::test {
namespace {

using Json = nlohmann::json;

Json worldIn(const ProcessResult& run) {
  return Json::parse(run.output).at("worlds").at(0);
}

// Without the keys that the validator's verdicts lack, and with the refs- findings in one order.
Json verdictsOf(Json findings) {
  for (Json& finding : findings) {
    for (const char* key : {"message", "at", "fix"}) finding.erase(key);
  }
  const auto refs = std::find_if(findings.begin(), findings.end(), [](const Json& finding) {
    return finding.at("check").get<std::string>().starts_with("refs-");
  });
  std::sort(refs, findings.end());
  return findings;
}

TEST_CASE("--classic gives the verdicts of every conformance case") {
  const Json all = Json::parse(dataFile("worldcheck/cases.json"));
  const Json& cases = all.is_array() ? all : all.at("cases");
  REQUIRE(cases.size() == 39);
  for (const Json& example : cases) {
    INFO(example.at("name"));
    const TempFolder folder;
    const std::string world = example.value("world", kCaseWorld);
    folder.write(world, example.at("text").get<std::string>());
    const Json files = example.value("files", Json::object());
    for (const auto& file : files.items())
      folder.write(file.key(), file.value().get<std::string>());
    std::vector<std::string> arguments{world, "--classic", "--format", "json"};
    for (const Json& flag : example.at("flags")) arguments.push_back(flag);

    const ProcessResult run = worldcheck(folder, arguments);
    const Json got = worldIn(run);
    const Json& expected = example.at("expect");
    CHECK(run.exitCode == expected.at("exit").get<int>());
    for (const char* key :
         {"errors", "warnings", "primitives", "headroom_traps", "traps", "perf"}) {
      INFO(key);
      if (expected.contains(key)) CHECK(got.at(key) == expected.at(key));
    }
    CHECK(verdictsOf(got.at("findings")).dump() == verdictsOf(expected.at("findings")).dump());
  }
}

TEST_CASE("--classic matches the validator on the sample worlds") {
  const TempFolder folder;
  for (const Path& world : sampleWorlds()) {
    INFO(pathText(world));
    const Json expected = Json::parse(*readFile(Path{world}.replace_extension(".worldcheck.json")));
    const Json got = worldIn(worldcheck(
        folder, {"--classic", "--headroom-all", "--perf", "--format=json", pathText(world)}));
    Json findings = Json::array();
    for (const Json& finding : got.at("findings")) {
      if (finding.at("check") != "asset-missing" && finding.at("check") != "asset-case")
        findings.push_back(finding);
    }
    CHECK(got.at("primitives") == expected.at("primitives"));
    CHECK(got.at("headroom_traps") == expected.at("headroom_traps"));
    CHECK(verdictsOf(findings).dump() == verdictsOf(expected.at("findings")).dump());
    for (std::size_t at = 0; at < expected.at("traps").size(); ++at)
      CHECK(got.at("traps").at(at) == expected.at("traps").at(at));
  }
}

TEST_CASE("the text keeps the validator's summary lines, and folds repeats") {
  const TempFolder folder;
  folder.write(kCaseWorld,
               kWalledYard + "add box 0 0 0.5 2 1 2 0\nadd box 6 0 0.5 2 1 2 0\n// note\n");
  const ProcessResult run = worldcheck(folder, {"GameData/Worlds/Case"});
  CHECK(run.exitCode == 0);
  CHECK(run.output.starts_with("=== worldcheck: " + kCaseWorld + " ===\n  parsed 8 primitives\n" +
                               kCaseWorld + ":7: warning: This step rises 1,"));
  CHECK(holds(run.output, "[step-rise]\n"));
  CHECK(holds(run.output, "and 1 more like it, on line 8\n"));
  CHECK(holds(run.output, "  headroom traps: 0 (places with under 5.05u"));
  CHECK(run.output.ends_with("=== 0 error(s), 2 warning(s) ===\n"));
  CHECK_FALSE(holds(run.output, "false-comment"));
  CHECK(holds(worldcheck(folder, {"--verbose", kCaseWorld}).output, ":9: info: "));
  CHECK(worldcheck(folder, {"--strict", kCaseWorld}).exitCode == 1);
}

TEST_CASE("a wrong call exits 2, and a world that does not load exits 1") {
  const TempFolder folder;
  folder.write(kCaseWorld, kWalledYard);
  folder.write("bounds.json", "[{\"path\": 3}]");
  folder.write("binary.ozone", std::string{"\x89PNG\0\0\0\0\1", 9});
  CHECK(worldcheck(folder, {}).exitCode == 2);
  CHECK(worldcheck(folder, {kCaseWorld, "--no-such-flag"}).exitCode == 2);
  CHECK(holds(worldcheck(folder, {kCaseWorld, "--fix", "moir"}).errors, "Did you mean moire?"));
  CHECK(holds(worldcheck(folder, {kCaseWorld, "--glb-bounds", "bounds.json"}).errors,
              "bounds.json: entry 1"));
  CHECK(worldcheck(folder, {"--classic", "--no-such-flag", kCaseWorld, "--glb-bounds", "none.json"})
            .exitCode == 0);
  CHECK(worldcheck(folder, {"--explain", "tiling"}).output.starts_with("moire (warning)"));
  for (const char* name : {"none.ozone", "binary.ozone"}) {
    const ProcessResult run = worldcheck(folder, {name, kCaseWorld});
    CHECK(run.exitCode == 1);
    CHECK(holds(run.output, "[world-empty]\n1 error(s), 0 warning(s)\n=== worldcheck: GameData"));
  }
}

TEST_CASE("a world that does not load is reported at its file and line, once") {
  const TempFolder folder;
  std::filesystem::create_directory(folder.path() / "Empty");
  CHECK(holds(worldcheck(folder, {"Empty"}).output, "Empty/World.ozone: error: no such file"));
  folder.write("zero.ozone", std::string{"# a\n\0", 5});
  CHECK(
      holds(worldcheck(folder, {"zero.ozone"}).output, "\nzero.ozone:2: error: holds a zero byte"));
}

TEST_CASE("worlds on which the game's validator never ends are checked") {
  const TempFolder folder;
  folder.write("far.ozone", kWalledYard +
                                "add box 100000000 0 0 32 1 32 0\nadd box 100000000 0 5 32 1 32 "
                                "0\nadd box 0 0 90 inf 1 4 0\n");
  CHECK(holds(worldcheck(folder, {"--classic", "far.ozone"}).output, "[check-incomplete]"));
  CHECK(holds(worldcheck(folder, {"far.ozone"}).output, "[out-of-range]"));
}

TEST_CASE("--diff prints what --fix writes, and line ends stay") {
  const TempFolder folder;
  const std::string before =
      replaceAll(kWalledYard + "add box 0 0 0.5 2 1 2 0\nzone water 8 8 0 9 9 1\n", "\n", "\r\n");
  folder.write(kCaseWorld, before);
  const ProcessResult diff = worldcheck(folder, {"--diff", "--fix", "step-rise", kCaseWorld});
  CHECK(diff.output.starts_with("--- a/" + kCaseWorld + "\n+++ b/" + kCaseWorld +
                                "\n@@ -4,5 +4,5 @@\n"));
  CHECK(holds(diff.output, "\n-add box 0 0 0.5 2 1 2 0\r\n+add box 0 0 0.45 2 0.9 2 0\r\n"));
  CHECK(folder.read(kCaseWorld) == before);

  CHECK(worldcheck(folder, {"--fix", "step-rise", kCaseWorld}).exitCode == 1);
  CHECK(folder.read(kCaseWorld) == replaceAll(before, "0 0 0.5 2 1 2", "0 0 0.45 2 0.9 2"));
  CHECK(worldcheck(folder, {"--fix", "moire,unnamed-zone", kCaseWorld}).exitCode == 0);
}

TEST_CASE("a world's own text stays inside its field in every format") {
  const TempFolder folder;
  const std::string name = "a, b%.ozone";
  folder.write(name, kWalledYard + "[x]{0}%0A::error::\x1B\xFF 1\n");
  const std::string github = worldcheck(folder, {"--format", "github", name}).output;
  CHECK(github.starts_with("::warning file=a%2C b%25.ozone,line=7,title=unknown-keyword::"));
  CHECK(holds(github, "%250A::error::\\x1B\\xFF"));
  CHECK(std::count(github.begin(), github.end(), '\n') == 1);
  CHECK_FALSE(holds(worldcheck(folder, {name}).output, "\x1B"));

  const Json sarif = Json::parse(worldcheck(folder, {"--format", "sarif", name}).output);
  const Json& results = sarif.at("runs").at(0).at("results");
  const Json& result = *std::find_if(results.begin(), results.end(), [](const Json& each) {
    return each.at("ruleId") == "unknown-keyword";
  });
  const Json& location = result.at("locations").at(0).at("physicalLocation");
  CHECK(location.at("artifactLocation").at("uri") == "a%2C%20b%25.ozone");
  CHECK(location.at("region").at("startLine") == 7);
  CHECK(holds(result.at("message").at("text").get<std::string>(), "\\[x\\]{{0}}"));
  CHECK(worldIn(worldcheck(folder, {"--format", "json", name})).at("warnings") == 1);
}

}  // namespace
}  // namespace oz::test
