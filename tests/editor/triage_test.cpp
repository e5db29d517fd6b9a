#include "state/findings/triage.hpp"

#include <fmt/core.h>

#include "assets/sources/git_files.hpp"
#include "desk.hpp"
#include "state/followers.hpp"

namespace oz::editor {
namespace {

std::string worldWithoutArt() {
  std::string text = onFloor("playerstart 9 9 0 0\n");
  for (int index = 0; index < 5; ++index)
    text += fmt::format("Mesh.Static GameData/Models/gone{}.glb {} -9 0 0\n", index, index * 3);
  return text + "add box 0 0 0.55 4 1.1 4 0\n";
}

std::vector<std::string> listedRules(Editor& editor) {
  std::vector<std::string> rules;
  const check::ReportPtr report = currentReport(editor);
  for (const check::Row& row : foldedRows(shownFindings(editor, *report)))
    rules.emplace_back(row.first().rule);
  return rules;
}

TEST_CASE("what stops a player is listed first, and missing art is one row at the end") {
  Desk desk{worldWithoutArt()};
  CHECK(listedRules(desk.editor) == Words{"world-leak", "step-rise", "asset-missing"});
  desk.run("show-warnings");
  const check::ReportPtr report = currentReport(desk.editor);
  const std::vector<check::Row> rows = foldedRows(shownFindings(desk.editor, *report));
  REQUIRE(rows.size() == 1);
  CHECK(summaryOf(rows[0]).starts_with("5 files"));
  desk.run("mute step-rise");
  CHECK(desk.editor.triage.muted.contains("step-rise"));
  CHECK(!performLine(desk.editor, "mute nothing").has_value());
}

TEST_CASE("only what is new since HEAD is listed, wherever the old lines have gone") {
  Desk desk{worldWithoutArt()};
  desk.editor.host.asksQuestions = false;
  CHECK(performLine(desk.editor, "show-new").error().message.find("git") != std::string::npos);
  CHECK(!desk.editor.triage.onlyNew);
  for (const Words& words :
       {Words{"init"}, Words{"add", "GameData"},
        Words{"-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c",
              "commit.gpgSign=false", "commit", "--no-verify", "-m", "First"}})
    REQUIRE(runGit(desk.folder.path(), words).has_value());
  desk.run("insert add box -9 9 4.5 4 1 4 0");
  desk.run("show-new");
  CHECK(listedRules(desk.editor) == Words{"headroom-trap"});
}

}  // namespace
}  // namespace oz::editor
