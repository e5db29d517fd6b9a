#include "state/findings/problems.hpp"
#include "state/followers.hpp"
#include "state/text/scripts.hpp"
#include "window/user.hpp"

namespace oz::editor {
namespace {

const std::string kTriggerYard =
    "add box 0 0 -0.5 40 1 40 0\nplayerstart 15 15 0 0\ntrigger gate -2 -2 -0.6 2 2 4\n";

TEST_CASE("a selected trigger's script is written, completed and mended in its pane") {
  User user{kTriggerYard};
  user.click("item 3");
  user.click("script");
  user.tap(SDL_SCANCODE_RETURN);
  user.type("hea");
  user.click("offer heal");
  user.type("1,5");
  CHECK(user.editor().world().document().text() == kTriggerYard);
  currentReport(user.editor());
  user.frames();
  user.tap(SDL_SCANCODE_PERIOD, KMOD_LCTRL);
  user.click("fix script-arguments");
  REQUIRE(followFixing(user.editor(), true).has_value());
  user.tap(SDL_SCANCODE_S, KMOD_LCTRL);
  CHECK(user.folder.read("GameData/Worlds/Case/gate.ozls").find("heal 1.5\n") != std::string::npos);

  user.click("tab Problems");
  user.click("item 1");
  CHECK_FALSE(user.sees("script 1"));
  user.click("item 3");
  CHECK(user.sees("script 1"));
  user.click("item 1");
  CHECK_FALSE(user.sees("script 1"));
}

TEST_CASE("the mouse selects over lines of the source, and a search finds as it is typed") {
  User user{kTriggerYard};
  user.click("tab Source");
  user.pointAt(user.placeOf("source 1").centre());
  user.button(true);
  user.frames();
  user.pointAt(user.placeOf("source 2").centre());
  user.frames();
  user.button(false);
  user.tap(SDL_SCANCODE_DELETE);
  CHECK(user.line(2) == "trigger gate -2 -2 -0.6 2 2 4");
  user.tap(SDL_SCANCODE_F, KMOD_LCTRL);
  user.type("gat");
  user.tap(SDL_SCANCODE_ESCAPE);
  user.type("hug");
  CHECK(user.line(2) == "trigger huge -2 -2 -0.6 2 2 4");
}

}  // namespace
}  // namespace oz::editor
