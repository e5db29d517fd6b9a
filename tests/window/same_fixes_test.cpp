#include <set>

#include "editor/desk.hpp"
#include "state/followers.hpp"
#include "system/process.hpp"

namespace oz::editor {
namespace {

TEST_CASE("for every rule, worldcheck --fix and Fix all write the same bytes") {
  std::vector<std::string> worlds{
      onFloor("add box 0 0 0.55 8 1.1 8 0 texScaleU=0.125 texScaleV=0.125\r\n"
              "add box 12 0 7 4 6 6 0 texScaleU=0.09375 texScaleV=0.09375\n"
              "add box -9 0 -0.5 4 1 4 0 tex=a.png\npickup Key 0 0 0,7\nplayerstart 0 9 0 0\n")};
  for (const Path& file : test::sampleWorlds()) worlds.push_back(readFile(file).value());
  for (const std::string& text : worlds) {
    Desk desk{text};
    const check::ReportPtr report = currentReport(desk.editor);
    std::set<std::string> rules;
    for (const check::FindingPtr& finding : report->findings) {
      if (!finding->fixes.empty()) rules.emplace(finding->rule);
    }
    std::size_t changed = 0;
    for (const std::string& rule : rules) {
      INFO(rule << " in " << text.substr(0, text.find('\n')));
      REQUIRE(fixAllOf(desk.editor, rule).has_value());
      const bool fixed = followFixing(desk.editor, true).has_value();
      const test::TempFolder other;
      const Path file = other.write("GameData/Worlds/Case/World.ozone", text);
      const std::string worldcheck = pathText(test::program("worldcheck"));
      REQUIRE(
          runProcess({{worldcheck, "--format=github", "--fix", rule, pathText(file)}}).has_value());
      CHECK(readFile(file).value() == desk.text());
      if (fixed) desk.run("undo");
      changed += fixed ? 1 : 0;
    }
    CHECK(changed > 0);
  }
}

}  // namespace
}  // namespace oz::editor
