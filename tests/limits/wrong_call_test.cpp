#include "worldcheck/running.hpp"

namespace oz::test {
namespace {

TEST_CASE("oztool names a command or flag that it does not know") {
  const TempFolder folder;
  const std::string oztool = pathText(program("oztool"));
  const std::vector<std::string> calls[] = {
      {oztool, "rout"}, {oztool, "--bogus"}, {oztool, "dump", "solid"}, {oztool, "route", "-x"}};
  for (const std::vector<std::string>& call : calls) {
    const ProcessResult run = runIn(folder.path(), call);
    CHECK(run.exitCode == 2);
    CHECK(run.output.empty());
    CHECK(holds(run.errors, "unknown command or argument: " + call.back() + "\n"));
  }
}

TEST_CASE("oztool says so when the game would read nothing in a world") {
  const TempFolder folder;
  folder.write("mac.ozone", "# yard\radd box 0 0 0 2 2 2 0\r");
  const ProcessResult run =
      runIn(folder.path(), {pathText(program("oztool")), "dump", "solids", "mac.ozone"});
  CHECK(holds(run.errors, "mac.ozone: the game reads no statement"));
}

}  // namespace
}  // namespace oz::test
