// The built program, as a user or a script starts it.

#include <fmt/core.h>

#include <csignal>
#include <random>
#include <thread>

#include "assets/images/image.hpp"
#include "files/journal.hpp"
#include "support/catch.hpp"
#include "window/launch.hpp"

namespace oz::editor {
namespace {

using test::exitCodeOf;
using test::startEditor;

TEST_CASE("a script edits, plays, pictures and saves in the real frame loop") {
  const test::TempFolder folder;
  const Path world =
      folder.write("Wüste 1/World.ozone",
                   "add box 0 0 -0.5 40 1 40 0\nadd box 0 -6 1 2 2 2 0\nplayerstart 0 0 0 0\n");
  const std::string script = fmt::format(
      "select-line 2\nduplicate\nmove 4 0 0.1\ndelete\nundo\nundo\nredo\nview moire\nplay\nwalk "
      "forward 10\nwait 2\nstop\nscreenshot {}\nsave\n",
      pathText(folder.path() / "a b.png"));
  CHECK(exitCodeOf(startEditor(folder, world.parent_path(), script)) == 0);
  CHECK(*readFile(world) ==
        "add box 0 0 -0.5 40 1 40 0\nadd box 0 -6 1 2 2 2 0\nadd box 4 -6 1.1 2 2 2 0\nplayerstart "
        "0 0 0 0\n");
  const Image picture = *decodeImage(folder.read("a b.png"), "a.png");
  const Texel floor = picture.at(picture.width / 3, picture.height * 2 / 3);
  CHECK(floor.b > floor.r + 40);  // the heat-map's blue

  CHECK(exitCodeOf(startEditor(folder, world, "select-line 1\ndelete\nfly\nsave\n")) == 1);
  CHECK(folder.read("errors.txt").find("script.txt:3: fly: there is no such action") !=
        std::string::npos);
  CHECK(readFile(world)->starts_with("add box 0 0 -0.5"));
  CHECK(exitCodeOf(startEditor(folder, folder.path() / "none.ozone", "")) == 1);
}

// After n edits the first box stands at x = n. The rest makes a save take a while.
std::string textAfter(int edits) {
  std::string text = fmt::format("box {} 0 0\n", edits);
  for (int line = 0; line < 400; ++line)
    text += fmt::format("# line {} of a file that must never be torn\n", line);
  return text;
}

int editsIn(const std::string& text) {
  const int edits = std::stoi(text.substr(4));
  REQUIRE(text == textAfter(edits));
  return edits;
}

TEST_CASE("a kill at any moment of edits and saves loses nothing finished and tears no file") {
  constexpr int kEdits = 400;
  const char* wanted = std::getenv("OZ_KILLS");
  const int kills = wanted ? std::stoi(wanted) : 8;
  std::mt19937 random{5};
  int recovered = 0;
  for (int round = 0; round < kills; ++round) {
    const test::TempFolder folder;
    const Path world = folder.write("World.ozone", textAfter(0));
    // The script writes a file after each edit, which tells us that the edit had finished.
    const auto proofOf = [&](int edit) { return folder.path() / fmt::format("{}.json", edit); };
    std::string script = "play\nstop\nselect-line 1\n";
    for (int edit = 1; edit <= kEdits; ++edit)
      script += fmt::format("move 1 0 0\nsave-run {}\n{}", pathText(proofOf(edit)),
                            edit % 3 == 0 ? "save\n" : "");
    const pid_t child = startEditor(folder, world, script);
    const Path awaited = proofOf(1 + static_cast<int>(random() % 12));
    for (int status = 0;
         !std::filesystem::exists(awaited) && waitpid(child, &status, WNOHANG) == 0;)
      std::this_thread::sleep_for(std::chrono::microseconds{200});
    std::this_thread::sleep_for(std::chrono::microseconds{random() % 8000});
    kill(child, SIGKILL);
    exitCodeOf(child);

    int finished = 0;
    while (std::filesystem::exists(proofOf(finished + 1))) ++finished;
    const Leftovers leftovers = findLeftovers(folder.path() / "ozedit/recovery");
    const int onDisk = editsIn(*readFile(world));
    const int kept = leftovers.recoveries.empty()
                         ? onDisk
                         : editsIn(recover(leftovers.recoveries.front()).world().document().text());
    INFO("round " << round);
    REQUIRE(finished > 0);
    CHECK(leftovers.messages.empty());
    CHECK(kept >= finished);
    CHECK(kept <= finished + 1);
    if (kept > onDisk) ++recovered;
  }
  CHECK(recovered > 0);
  fmt::print("{} kills; the journal held unsaved edits after {}\n", kills, recovered);
}

}  // namespace
}  // namespace oz::editor
