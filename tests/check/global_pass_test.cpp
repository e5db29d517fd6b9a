#include <algorithm>

#include "checking.hpp"

namespace oz::test {
namespace {

std::size_t countOfRule(const check::Report& report, std::string_view rule) {
  return std::ranges::count_if(report.findings,
                               [&](const check::FindingPtr& each) { return each->rule == rule; });
}

TEST_CASE("a global pass that comes back after an edit is not current, and skips the edited line") {
  const World world = worldOf(kYard + "pickup Key 0 0 30\npickup Key 5 0 30\n");
  check::Checker checker;
  checker.checkLocal(world);
  check::GlobalPass pass = checker.globalPass();
  Document document = world.document();
  document.replace(document[2].id, "pickup Key 0 0 1");
  checker.checkLocal(world.updated(document));

  check::runWholeRules(pass);
  check::runRouteRules(pass, std::atomic<bool>{false});
  const check::ReportPtr late = checker.take(pass);
  CHECK(late->stage == check::Stage::Local);
  CHECK(late->world.document().text() == document.text());
  CHECK(countOfRule(*late, "unreachable") == 1);
  CHECK(checker.checkGlobal(check::Routes::Follow)->stage == check::Stage::Global);
}

TEST_CASE("a cancelled global pass has no routes") {
  check::Checker checker;
  checker.checkLocal(worldOf(kYard));
  check::GlobalPass pass = checker.globalPass();
  check::runRouteRules(pass, std::atomic<bool>{true});
  CHECK_FALSE(pass.routed);
}

TEST_CASE("a flood of findings is cut short and says so, and all come back once it is deleted") {
  constexpr std::size_t kFloodLines = 160'000;
  std::string text = kYard;
  for (std::size_t count = 0; count < kFloodLines; ++count) text += "npc Walker 0\n";
  const World world = worldOf(text + "add box 0 0 0.5 4 1 4 0\n");
  check::Checker checker;
  const check::ReportPtr flooded = checker.checkLocal(world);
  CHECK(countOfRule(*flooded, "check-incomplete") == 1);
  CHECK(countOfRule(*flooded, "step-rise") == 0);

  Document document = world.document();
  document.remove(world.ids(Kind::Npc));
  const check::ReportPtr mended = checker.checkLocal(world.updated(document));
  CHECK(countOfRule(*mended, "check-incomplete") == 0);
  CHECK(countOfRule(*mended, "step-rise") == 1);
}

}  // namespace
}  // namespace oz::test
