// What the frame loop owes the machine and the keyboard, counted in frames and files.

#include <fmt/core.h>
#include <glad/gl.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <bit>
#include <set>
#include <thread>

#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "support/worlds.hpp"
#include "window/user.hpp"

namespace oz::editor {
namespace {

const std::string kCrate =
    std::string{test::kFloor} + "add box 0 -6 1 2 2 2 0\nplayerstart 0 2 0 0\n";

void askToQuit() {
  SDL_Event quit{.type = SDL_QUIT};
  SDL_PushEvent(&quit);
}

TEST_CASE("an idle editor draws nothing, nor does a minimised one in its play-test") {
  User user{kCrate, AppOptions{.presents = false}};
  user.app->finishedPicture();
  if (GENERATE(false, true)) {
    user.tap(SDL_SCANCODE_F5);
    SDL_HideWindow(SDL_GL_GetCurrentWindow());
  }
  const int before = ImGui::GetFrameCount();
  const std::jthread clock{[] {
    std::this_thread::sleep_for(std::chrono::seconds{2});
    askToQuit();
  }};
  user.app->run();
  // A few settle the layout, and a few take the request to quit. A loop that spins draws 300.
  CHECK(ImGui::GetFrameCount() - before < 20);
}

TEST_CASE("ten nudges of 0.1 write 1, and quitting with Shift held keeps the step") {
  const test::TempFolder settings;
  const Path file = settings.path() / "settings.json";
  User user{kCrate, AppOptions{.settingsFile = file, .unattended = true}};
  user.click("item 2");
  user.click("grid");
  user.click("grid 0.1");
  for (int nudge = 0; nudge < 10; ++nudge) user.tap(SDL_SCANCODE_PAGEUP);
  CHECK(user.line(2) == "add box 0 -6 2 2 2 2 0");
  user.tap(SDL_SCANCODE_S, KMOD_LCTRL);
  user.modifiers = KMOD_LSHIFT;
  user.key(SDL_SCANCODE_LSHIFT, true);
  askToQuit();
  user.app->run();
  CHECK(loadSettings(file).settings.grid == 0.1);
}

TEST_CASE("a modifier that is let go in another window changes neither speed nor gesture") {
  User user{kCrate};
  const auto flownIn10Frames = [&] {
    const Vec3 start = user.editor().views.camera().eye;
    user.pointAt(user.placeOf("view 0").centre());
    user.button(true, SDL_BUTTON_RIGHT);
    user.frames();
    user.key(SDL_SCANCODE_S, true);
    user.frames(10);
    user.key(SDL_SCANCODE_S, false);
    user.button(false, SDL_BUTTON_RIGHT);
    user.frames();
    return glm::distance(start, user.editor().views.camera().eye);
  };
  const float usual = flownIn10Frames();
  REQUIRE(usual > 1);
  user.modifiers = KMOD_LALT | KMOD_LSHIFT;
  for (const SDL_Scancode key : {SDL_SCANCODE_LALT, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_S})
    user.key(key, true);
  user.windowEvent(SDL_WINDOWEVENT_FOCUS_LOST);
  user.modifiers = KMOD_NONE;
  user.windowEvent(SDL_WINDOWEVENT_FOCUS_GAINED);
  CHECK(flownIn10Frames() == Approx(usual));
}

TEST_CASE("SDL's events from AZERTY, QWERTZ and Russian keyboards undo and set the grid") {
  struct Layout {
    SDL_Scancode placeOfZ;
    SDL_Keycode z;
    SDL_Keycode rightOfP;
  };
  const Layout layout =
      GENERATE(Layout{SDL_SCANCODE_W, SDLK_z, SDLK_CARET}, Layout{SDL_SCANCODE_Y, SDLK_z, U'ü'},
               Layout{SDL_SCANCODE_Z, U'я', U'х'});
  User user{kCrate};
  user.click("item 2");
  user.tap(SDL_SCANCODE_DELETE);
  REQUIRE(user.editor().workspace.isDirty());
  user.key(SDL_SCANCODE_LEFTBRACKET, true, layout.rightOfP);
  user.modifiers = KMOD_LCTRL;
  user.key(layout.placeOfZ, true, layout.z);
  user.frames();
  CHECK(user.editor().world().document().text() == kCrate);
  CHECK(user.editor().settings.grid < 1);
}

TEST_CASE("a field that has the keyboard does not write its old value over an undo") {
  User user{kCrate};
  user.click("item 2");
  user.tap(SDL_SCANCODE_PAGEUP);
  user.click("field top");
  user.click("menu Edit");
  user.click("menu undo");
  user.tap(SDL_SCANCODE_RETURN);
  user.click("item 1");
  CHECK(user.editor().world().document().text() == kCrate);
}

TEST_CASE("undo while a slider is held leaves steps that undo to the same bytes") {
  User user{kCrate};
  user.tap(SDL_SCANCODE_N, KMOD_LCTRL);
  user.click("start yard");
  user.click("tab Level");
  const std::string before = user.editor().world().document().text();
  const Vec2 slider = user.placeOf("density").centre();
  user.pointAt(slider);
  user.button(true);
  user.frames();
  user.tap(SDL_SCANCODE_Z, KMOD_LCTRL);
  user.pointAt(slider + Vec2{40, 0});
  user.button(false);
  user.frames();
  while (user.editor().workspace.history().stepsDone() > 0) user.tap(SDL_SCANCODE_Z, KMOD_LCTRL);
  CHECK(user.editor().world().document().text() == before);
  CHECK_FALSE(user.editor().workspace.isDirty());
}

TEST_CASE("the panels outlive the line of their selection and finding, 100 times") {
  const std::string without = std::string{test::kFloor} + "playerstart 9 9 0 0\n";
  User user{without};
  Editor& editor = user.editor();
  editor.problemFilter = "step-rise";
  for (int round = 0; round < 100; ++round) {
    user.folder.write(pathText(user.file), without + "add box 0 0 0.55 4 1.1 4 0\n");
    REQUIRE(openWorld(editor, user.file).has_value());
    currentReport(editor);
    REQUIRE(performLine(editor, "problem next").has_value());
    user.frames(2);
    REQUIRE(user.sees("fix step-rise"));
    REQUIRE(user.sees("field top"));
    user.folder.write(pathText(user.file), without);
    REQUIRE((round % 2 == 0 ? openWorld(editor, user.file) : takeDiskChanges(editor)).has_value());
    user.app->frame(round % 25 == 0);
    REQUIRE(editor.selected().empty());
  }
}

TEST_CASE("a view is drawn at its size in pixels, not in points") {
  const float scale = GENERATE(1.5F, 2.0F);
  User user{kCrate, scale};
  user.app->finishedPicture();
  std::set<std::pair<GLint, GLint>> sizes;
  const ImDrawData& drawn = *ImGui::GetDrawData();
  for (int list = 0; list < drawn.CmdListsCount; ++list) {
    for (const ImDrawCmd& command : drawn.CmdLists[list]->CmdBuffer) {
      glBindTexture(GL_TEXTURE_2D,
                    static_cast<GLuint>(std::bit_cast<std::uintptr_t>(command.GetTexID())));
      std::pair<GLint, GLint> size;
      glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.first);
      glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.second);
      sizes.insert(size);
    }
  }
  const ScreenRect view = user.placeOf("view 0");
  const glm::ivec2 pixels{glm::round((view.max - view.min) * scale)};
  CHECK(sizes.contains({pixels.x, pixels.y}));
}

// The names of the files that are opened in a folder while it lives.
class OpenedFiles {
 public:
  explicit OpenedFiles(const Path& folder) { inotify_add_watch(watch_, folder.c_str(), IN_OPEN); }
  ~OpenedFiles() { close(watch_); }

  const std::set<std::string>& names() {
    alignas(inotify_event) std::array<char, 4096> events{};
    for (ssize_t size = 0; (size = read(watch_, events.data(), events.size())) > 0;) {
      for (const char* at = events.data(); at < events.data() + size;) {
        const auto* event = reinterpret_cast<const inotify_event*>(at);
        if (event->len > 0) names_.insert(event->name);
        at += sizeof(inotify_event) + event->len;
      }
    }
    return names_;
  }

 private:
  int watch_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  std::set<std::string> names_;
};

TEST_CASE("of 5,000 textures, only those in use or in sight in their panel are read") {
  User user{kCrate};
  const std::string image = encodePng(blankImage(4, 4));
  for (int number = 0; number < 5000; ++number)
    user.folder.write(fmt::format("GameData/Tex/{}.png", number), image);
  std::string text;
  for (int number = 0; number < 5; ++number)
    text += fmt::format("add box {0} 0 1 1 2 2 0 texPath=GameData/Tex/{0}.png\n", number);
  OpenedFiles opened{user.folder.path() / "GameData/Tex"};
  REQUIRE(openWorld(user.editor(), user.folder.write(pathText(user.file), text)).has_value());
  user.app->finishedPicture();
  CHECK(opened.names() == std::set<std::string>{"0.png", "1.png", "2.png", "3.png", "4.png"});
  user.click("tab Textures");
  user.app->finishedPicture();
  CHECK(opened.names().size() > 5);
  CHECK(opened.names().size() < 50);
}

}  // namespace
}  // namespace oz::editor
