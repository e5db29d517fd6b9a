#include "base/limits.hpp"

#include <fmt/core.h>

#include "assets/images/image.hpp"
#include "base/text.hpp"
#include "worldcheck/running.hpp"

namespace oz::test {
namespace {

struct Caps {
  int seconds = 5;
  std::size_t bytes = std::size_t{512} << 20U;
};
// For worlds near the limit on statements, where a plain city needs as much.
constexpr Caps kWideCaps{15, std::size_t{768} << 20U};

// prlimit calls setrlimit. Past a cap, the program dies of a signal or fails to allocate.
ProcessResult runCapped(const TempFolder& folder, std::vector<std::string> arguments,
                        Caps caps = {}) {
  arguments.front() = pathText(program(arguments.front()));
  arguments.insert(arguments.begin(), {"prlimit", fmt::format("--cpu={}", caps.seconds),
                                       fmt::format("--data={}", caps.bytes), "--core=0"});
  ProcessResult run = runIn(folder.path(), arguments);
  run.output += run.errors;
  INFO(join(arguments, " ") << "\n" << run.output.substr(0, 1000));
  CHECK(run.exitCode <= 1);
  CHECK(run.output.find("bad_alloc") == std::string::npos);
  return run;
}

void checkRefused(const TempFolder& folder, std::string_view cause, int line = 0) {
  const std::vector<std::string> calls[] = {{"worldcheck", kCaseWorld},
                                            {"worldcheck", "--classic", kCaseWorld},
                                            {"oztool", "dump", "statements", kCaseWorld},
                                            {"oztool", "dump", "solids", kCaseWorld},
                                            {"oztool", "route", kCaseWorld}};
  for (const std::vector<std::string>& call : calls) {
    const ProcessResult run = runCapped(folder, call);
    INFO(join(call, " "));
    CHECK(run.exitCode == 1);
    CHECK(holds(run.output, cause));
    CHECK(holds(run.output, line > 0 ? fmt::format("World.ozone:{}: ", line) : "World.ozone"));
  }
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

// What worldcheck says of a world that oztool also gets through.
std::string findingsUnderCaps(const TempFolder& folder, const std::string& text) {
  folder.write(kCaseWorld, text);
  CHECK(runCapped(folder, {"oztool", "dump", "solids", kCaseWorld}).exitCode == 0);
  runCapped(folder, {"oztool", "route", kCaseWorld});
  runCapped(folder, {"worldcheck", "--classic", kCaseWorld});
  return runCapped(folder, {"worldcheck", "--verbose", kCaseWorld}).output;
}

std::string wordBytes(std::uint32_t value, bool bigEndian) {
  std::string bytes;
  for (int index = 0; index < 4; ++index) {
    bytes += static_cast<char>(value >> 8 * (bigEndian ? 3 - index : index));
  }
  return bytes;
}

// A few bytes that claim to be a square image with this side.
std::string imageClaiming(std::string_view type, std::uint32_t side) {
  const std::string big = repeated(wordBytes(side, true), 2);
  const std::string little = repeated(wordBytes(side, false), 2);
  if (type == "png") return encodePng(blankImage(1, 1)).replace(16, 8, big);
  std::string bytes(256, '\0');
  if (type == "qoi") return bytes.replace(0, 13, "qoif" + big + "\4");
  return bytes.replace(0, 4, "DDS ")
      .replace(12, 8, little)
      .replace(80, 1, "\4")
      .replace(84, 4, "DXT1");
}

}  // namespace

TEST_CASE("a file over 64 MiB is refused without being read") {
  const TempFolder folder;
  const Path file = folder.write(kCaseWorld, "");
  for (const std::size_t size : {limits::kFileBytes + 1, 8 * Caps{}.bytes}) {
    std::filesystem::resize_file(file, size);
    checkRefused(folder, "limit of 64 MiB a file");
  }
}

TEST_CASE("too many statements or lines are refused at the first that is over") {
  const TempFolder folder;
  folder.write(kCaseWorld, repeated("add box 0 0 0 1 1 1 0\n", limits::kStatements + 1));
  checkRefused(folder, "over the limit of 250,000 statements", 250001);
  folder.write(kCaseWorld, std::string(limits::kFileBytes, '\n'));
  checkRefused(folder, "over the limit of 1,000,000 lines", 1000001);
}

TEST_CASE("a line may have 64 KiB and no more") {
  const TempFolder folder;
  const std::string longest = kWalledYard + std::string(limits::kLineBytes, '#');
  folder.write(kCaseWorld, longest);
  CHECK(runCapped(folder, {"worldcheck", kCaseWorld}).exitCode == 0);
  folder.write(kCaseWorld, longest + "#");
  checkRefused(folder, "over the limit of 64 KiB a line", 7);
}

TEST_CASE("a binary file is refused as one") {
  const TempFolder folder;
  folder.write(kCaseWorld, encodePng(blankImage(4, 4)));
  checkRefused(folder, "binary file");
}

TEST_CASE("an image over 16,384 pixels a side is refused before it is decoded") {
  const TempFolder folder;
  for (const std::string type : {"png", "qoi", "dds"}) {
    INFO(type);
    const std::string name = "GameData/Tex/huge." + type;
    const std::string text = fmt::format("{}add box 0 0 2 4 4 4 0 tex={}\n", kWalledYard, name);
    folder.write(name, imageClaiming(type, limits::kImageSide + 1));
    CHECK(holds(findingsUnderCaps(folder, text), "16,384"));
    folder.write(name, imageClaiming(type, limits::kImageSide));
    CHECK(holds(findingsUnderCaps(folder, text), name));
  }
}

TEST_CASE("a statement that is not finite, too far out or too finely sliced is reported") {
  const TempFolder folder;
  const std::pair<std::string, std::string> cases[] = {
      {"add box 0 0 0 nan 1 1 0", "finite"},
      {"add box 0 0 0 1 inf 1 0", "finite"},
      {"add box 1000001 0 0 1 1 1 0", "1,000,000"},
      {"add box 0 0 0 1e30 1 1e30 0", "1,000,000"},
      {"add cyl 0 0 4 2 2 4 2000000000 0", "limit of 1024 slices"},
      {"add sph 0 0 4 2 2000000000", "limit of 1024 slices"}};
  for (const auto& [line, cause] : cases) {
    INFO(line);
    const std::string findings = findingsUnderCaps(folder, kWalledYard + line);
    CHECK(holds(findings, "World.ozone:7: "));
    CHECK(holds(findings, cause));
  }
}

TEST_CASE("worlds that are within the limits but made to be slow are checked under the caps") {
  const TempFolder folder;
  const std::string widest =
      "add box 0 0 -0.5 1999998 1 1999998 0\n"
      "add box 0 0 4 1999998 1 1999998 0\n"
      "playerstart 0 0 0 0\n";
  const std::string texts[] = {
      widest, kWalledYard + repeated("add box 0 0 0.5 4 1 4 0\n", 5000),
      kWalledYard + repeated("sub box 0 0 0 4 4 4 0\n", 5000),
      kWalledYard + repeated("add sph 0 0 4 2 1024\n", 200),
      kWalledYard + repeated("add box 0 0 9 1 1 1 0" + repeated(" x", 30'000) + "\n", 20)};
  for (const std::string& text : texts) {
    INFO(text.substr(text.size() - 60));
    CHECK(holds(findingsUnderCaps(folder, text), "primitives"));
  }
}

TEST_CASE("a heap of 249,000 boxes says what was not checked, and still gets its routes") {
  const TempFolder folder;
  folder.write(kCaseWorld, kWalledYard + std::string{"pickup Key 0 0 40\n"} +
                               repeated("add box 5 5 0.5 4 1 4 0\n", 249'000));
  const std::string findings = runCapped(folder, {"worldcheck", kCaseWorld}, kWideCaps).output;
  CHECK(holds(findings, "Too many brushes overlap"));
  CHECK(holds(findings, "stopped at 150,000 findings"));
  CHECK(holds(findings, "[unreachable]"));
}

TEST_CASE("a lattice of 2,000 beams says that it has too many floors for routes") {
  const TempFolder folder;
  std::string text = "add box 0 0 -0.5 4100 1 4100 0\nplayerstart 2 2 0 0\n";
  for (int at = -2000; at < 2000; at += 4)
    text += fmt::format("add box 0 {0} 1 4000 0.5 1 0\nadd box {0} 0 1.2 1 0.5 4000 0\n", at);
  folder.write(kCaseWorld, text);
  CHECK(holds(runCapped(folder, {"worldcheck", kCaseWorld}).output,
              "too many floors to work out routes"));
}

TEST_CASE("cuts that would take too long are left out from a line that is named") {
  const TempFolder folder;
  folder.write(kCaseWorld, kWalledYard + repeated("add box 5 5 0.5 4 1 4 0\n", 10'000) +
                               repeated("sub box 5 5 0.5 1 1 1 0\n", 10'000));
  CHECK(holds(runCapped(folder, {"worldcheck", kCaseWorld}, kWideCaps).output,
              "From this line on, the checks and the play-test leave them out"));
}

}  // namespace oz::test
