#include "desk.hpp"
#include "state/followers.hpp"

namespace oz::editor {
namespace {

const std::string kOneStep = onFloor("add box 4 0 0.55 4 1.1 4 0\nplayerstart 0 9 0 0\n");

TEST_CASE("a fix whose floor has since moved is refused, with no panel to refresh it") {
  Desk desk{kOneStep};
  desk.editor.problemFilter = "step-rise";
  currentReport(desk.editor);
  for (const char* action : {"problem next", "select-line 1", "move 0 0 0.5"}) desk.run(action);
  const std::string moved = desk.text();
  const Result<void> done = performLine(desk.editor, "fix");
  REQUIRE_FALSE(done.has_value());
  CHECK_THAT(done.error().message, Catch::Matchers::Contains("out of date"));
  CHECK(desk.text() == moved);
}

TEST_CASE(
    "fix all leaves the editor free, and neither cancelling nor an edit meanwhile loses work") {
  Desk desk{kOneStep};
  REQUIRE(performLine(desk.editor, "fix-all step-rise").has_value());
  CHECK(desk.text() == kOneStep);
  CHECK_FALSE(performLine(desk.editor, "fix-all moire").has_value());
  REQUIRE(longWork(desk.editor).has_value());
  CHECK(longWork(desk.editor)->label == "Fix every step-rise");
  longWork(desk.editor)->cancel();
  CHECK_FALSE(longWork(desk.editor).has_value());
  CHECK(followFixing(desk.editor, true).has_value());
  CHECK(desk.text() == kOneStep);

  for (const char* action : {"fix-all step-rise", "select-line 3", "move 1 0 0"})
    REQUIRE(performLine(desk.editor, action).has_value());
  CHECK(followFixing(desk.editor, true).error().message ==
        "The world was edited meanwhile, so nothing was fixed");
  CHECK(desk.line(3) == "playerstart 1 9 0 0");

  desk.editor.host.asksQuestions = false;
  REQUIRE(performLine(desk.editor, "fix-all step-rise").has_value());
  CHECK(desk.line(2) == "add box 4 0 0.45 4 0.9 4 0");
}

}  // namespace
}  // namespace oz::editor
