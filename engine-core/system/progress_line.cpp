#include "system/progress_line.hpp"

#include <fmt/core.h>

#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::chrono::milliseconds kQuietStart{500};
constexpr std::chrono::milliseconds kBetweenTicks{200};

// A line that wraps cannot be written over. A path's end tells more than its start.
std::string fittedToLine(std::string text) {
  constexpr std::size_t kLongest = 60;
  constexpr std::size_t kKeptStart = 16;
  if (text.size() <= kLongest) return text;
  const auto characterAt = [&](std::size_t place) {
    while (place > 0 && (static_cast<unsigned char>(text[place]) & 0xC0U) == 0x80U) --place;
    return place;
  };
  const std::size_t first = characterAt(kKeptStart);
  return text.replace(first, characterAt(text.size() - (kLongest - kKeptStart)) - first, "...");
}

void showUntilCancelled(const std::string& doing, const JobControl& work, JobControl& ticker) {
  const JobControl::Clock::time_point began = JobControl::Clock::now();
  std::size_t width = 0;
  for (auto due = began + kQuietStart; ticker.restUntil(due);) {
    const JobControl::Clock::time_point now = JobControl::Clock::now();
    const float share = work.progress();
    const std::string line =
        fmt::format("{}: {}{} s", doing, share > 0 ? fmt::format("{:.0f}%, ", 100 * share) : "",
                    std::chrono::round<std::chrono::seconds>(now - began).count());
    width = std::max(width, line.size());
    fmt::print(stderr, "\r{}", line);
    due = now + kBetweenTicks;
  }
  if (width > 0) fmt::print(stderr, "\r{}\r", std::string(width, ' '));
}

}  // namespace

ProgressLine::ProgressLine(std::string doing) {
  if (isatty(fileno(stderr)) == 0) return;
  ticker_.add([this, doing = std::move(doing)](JobControl& ticker) {
    showUntilCancelled(fittedToLine(printable(doing)), work_, ticker);
    return Result<void>{};
  });
}

}  // namespace oz
