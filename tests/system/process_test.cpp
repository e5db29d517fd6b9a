#include "system/process.hpp"

#include <thread>

#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz {
namespace {

TEST_CASE("a program that does not exist is an error that names it") {
  const Command command{{"no-such-program-here"}};
  REQUIRE_FALSE(runProcess(command).has_value());
  CHECK(runProcess(command).error().message.find("no-such-program-here") != std::string::npos);
  CHECK_FALSE(startDetached(command).has_value());
}

TEST_CASE("a Windows command line keeps quotes and backslashes inside their argument") {
  CHECK(windowsCommandLine({"a b", "", R"(say "hi")", R"(C:\dir\)"}) ==
        R"("a b" "" "say \"hi\"" "C:\dir\\")");
}

#ifndef _WIN32
TEST_CASE("arguments reach a program as they are, and its output and exit code come back") {
  const auto printed = runProcess({{"printf", "%s", "$HOME; `x` *"}});
  CHECK(printed->output == "$HOME; `x` *");
  const auto failed = runProcess({{"sh", "-c", "echo oh >&2; exit 3"}});
  CHECK(failed->exitCode == 3);
  CHECK(failed->errors == "oh\n");
}

TEST_CASE("a detached program runs in its folder") {
  const test::TempFolder folder;
  REQUIRE(startDetached({{"touch", "started"}, folder.path()}).has_value());
  for (int tries = 0; tries < 3000 && !std::filesystem::exists(folder.path() / "started");
       ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  CHECK(std::filesystem::exists(folder.path() / "started"));
}
#endif

}  // namespace
}  // namespace oz
