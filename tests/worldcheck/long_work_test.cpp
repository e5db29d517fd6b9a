#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "support/places.hpp"
#include "system/interrupt.hpp"
#include "system/progress_line.hpp"
#include "system/writing.hpp"

namespace oz::test {
namespace {

TEST_CASE("Ctrl+C waits for the files that are being written, and for nothing else") {
  const TempFolder folder;
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGINT, SIG_DFL);
    endAtInterrupt();
    {
      const Uninterrupted both;
      (void)writeFileAtomically(folder.path() / "first", "1");
      std::raise(SIGINT);
      (void)writeFileAtomically(folder.path() / "second", "2");
    }
    (void)writeFileAtomically(folder.path() / "third", "3");
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
  CHECK(readFile(folder.path() / "second").value_or("") == "2");
  CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 2);
}

TEST_CASE("writing that is cancelled half way leaves every file as it was") {
  const TempFolder folder;
  const Path old = folder.write("old", "mine");
  const auto bytes = std::make_shared<const std::string>("exported");
  Job<void> job;
  Result<void> written;
  std::atomic<bool> isOver = false;
  job.add(
      [&](JobControl& control) {
        written = writeTogether({{folder.path() / "new" / "file", bytes}, {old, bytes}}, control);
        isOver = true;
        isOver.notify_all();
        return written;
      },
      [&] { job.cancel(); });
  isOver.wait(false);
  job.stop();
  CHECK_FALSE(written.has_value());
  CHECK(readFile(old).value_or("") == "mine");
  CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
}

TEST_CASE("slow work shows its progress on a terminal, and wipes it; quick work shows nothing") {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0));
  const int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
  const int errors = dup(STDERR_FILENO);
  std::string shown;
  const auto readUpTo = [&](std::string_view end) {
    for (char next = 0; !shown.ends_with(end) && read(screen, &next, 1) == 1;) shown += next;
  };
  dup2(terminal, STDERR_FILENO);
  withProgress("Quick", [] {});
  {
    ProgressLine line{"Checking {50%}\x1b"};
    line.control().setProgress(0.25F);
    readUpTo(" s");
  }
  dup2(errors, STDERR_FILENO);
  readUpTo("  \r");
  for (const int handle : {screen, terminal, errors}) close(handle);
  CHECK(shown.starts_with("\rChecking {50%}"));
  CHECK(shown.find(": 25%, ") != std::string::npos);
  CHECK(shown.find('\x1b') == std::string::npos);
  CHECK(shown.ends_with("  \r"));
}

}  // namespace
}  // namespace oz::test
