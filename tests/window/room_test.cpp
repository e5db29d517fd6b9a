#include "state/followers.hpp"
#include "state/save_place.hpp"
#include "window/user.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kCamp =
    "# --- Camp ---\nadd box 0 0 -0.5 40 1 40 0\nadd box 10 -6 1 2 2 2 0\nplayerstart 0 2 0 0\n";

TEST_CASE("room: the status bar leads to the cost of each group, and a row to its lines") {
  User user{std::string{kCamp} + "# --- Rain ---\nParticleEmitter rain 0 0 9 rate=9000 life=3\n"};
  currentCost(user.editor());
  user.frames();
  user.click("status cost");
  user.frames();
  user.click("cost Camp");
  CHECK(user.editor().selected().size() == 3);
  user.tap(SDL_SCANCODE_E, KMOD_LCTRL);
  CHECK(user.sees("over budget"));
}

TEST_CASE("room: the gaps between the views resize them, and Tab hides the panes") {
  User user{kCamp};
  user.tap(SDL_SCANCODE_V);
  const ScreenRect before = user.placeOf("view 0");
  user.pointAt(before.max + 2.0F);
  user.frames();
  user.button(true);
  user.pointAt(before.max + 2.0F + Vec2{100, -60});
  user.frames();
  user.button(false);
  user.frames();
  CHECK(user.placeOf("view 0").max == before.max + Vec2{100, -60});

  user.pointAt(user.placeOf("view 3").centre());
  user.tap(SDL_SCANCODE_TAB);
  CHECK_FALSE(user.sees("view 0"));
  CHECK_FALSE(user.sees("tab Outliner"));
  CHECK(user.placeOf("view 3").min.x == 0);
  user.click("depth Side");
  user.click("field Side to");
  user.type("5");
  user.tap(SDL_SCANCODE_RETURN);
  CHECK(user.editor().views[ViewKind::Side].depthRange == DepthRange{0, -20, 5});
  CHECK(user.editor().selected().empty());
  user.tap(SDL_SCANCODE_TAB);
  CHECK(user.sees("tab Outliner"));
}

TEST_CASE("room: the keypad has its arrows with NumLock off, and its digits with it on") {
  User user{kCamp};
  user.click("item 3");
  user.tap(SDL_SCANCODE_KP_9);
  CHECK(user.line(3) == "add box 10 -6 2 2 2 2 0");
  user.tap(SDL_SCANCODE_KP_3, KMOD_NUM);
  CHECK(user.line(3) == "add box 10 -6 2 2 2 2 0");
  CHECK(user.editor().views.mode == render::ViewMode::Moire);
}

TEST_CASE("room: Ctrl+Z undoes a value straight after Tab has left its field") {
  User user{kCamp};
  user.click("item 3");
  user.click("field top");
  user.type("5");
  user.tap(SDL_SCANCODE_TAB);
  REQUIRE(user.line(3) == "add box 10 -6 2.5 2 5 2 0");
  user.tap(SDL_SCANCODE_Z, KMOD_LCTRL);
  CHECK(user.editor().world().document().text() == kCamp);
}

TEST_CASE("room: a name typed into Save as is taken from the folder that the dialog shows") {
  User user{kCamp};
  const Path worlds = offeredWorldsFolder(user.editor());
  std::filesystem::create_directories(worlds);
  trigger(user.editor(), {"save-as"});
  user.frames();
  user.type("Valley");
  user.tap(SDL_SCANCODE_RETURN);
  CHECK(readFile(worlds / "Valley/World.ozone").value_or("") == kCamp);
}

TEST_CASE("room: a texture is replaced with two clicks and a search") {
  User user{"add box 0 0 -0.5 40 1 40 0 texPath=old.png\nplayerstart 0 2 0 0\n"};
  trigger(user.editor(), {"replace-texture"});
  user.frames();
  user.click("used old.png");
  user.click("field NEW");
  user.type("limest");
  user.click("offer GameData/Tex/Outdoor/limestone.png");
  user.click("button OK");
  CHECK(user.line(1).ends_with(" texPath=GameData/Tex/Outdoor/limestone.png"));
}

}  // namespace
}  // namespace oz::editor
