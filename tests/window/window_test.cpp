#include <algorithm>

#include "edit/operations/script_edits.hpp"
#include "edit/sound/clips.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "window/user.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kYard =
    "# --- Yard ---\r\n"
    "add box 0 0 -0.5 40 1 40 0\r\n"
    "add  box 0 -6 0.25 8 0.5 8 0 # the step\r\n"
    "add box 10 -6 1 2 2 2 0\r\n"
    "playerstart 0 2 0 0\r\n";

void settleChecks(User& user) {
  REQUIRE(followFixing(user.editor(), true).has_value());
  currentReport(user.editor());
  user.frames();
}

Vec3 feetOf(User& user) {
  return user.editor().play->session.game().player.feet();
}

void walkForward(User& user) {
  user.key(SDL_SCANCODE_W, true);
  user.frames(50);
  user.key(SDL_SCANCODE_W, false);
  user.frames();
}

TEST_CASE("a mapper drags a box, sees a warning, plays, walks up the step and saves one line") {
  User user{kYard};
  user.click(user.onScreen({2, -5, 0.5F}));
  user.tap(SDL_SCANCODE_R);
  user.click("grid");
  user.click("grid 0.1");
  settleChecks(user);
  REQUIRE_FALSE(user.sees("problem step-rise"));

  user.pointAt(user.onScreen({0, -6, 0.5F}));
  user.button(true);
  user.pointAt(user.onScreen({0, -6, 1.1F}));
  user.frames();
  settleChecks(user);
  CHECK(user.sees("problem step-rise"));  // with the button still down
  user.button(false);
  user.frames();
  const Camera camera = user.editor().views.camera();
  user.click("play");
  walkForward(user);
  CHECK(feetOf(user).z < 0.1F);
  user.tap(SDL_SCANCODE_ESCAPE);

  user.click("fix step-rise");
  settleChecks(user);
  CHECK_FALSE(user.sees("problem step-rise"));
  user.tap(SDL_SCANCODE_F5);
  walkForward(user);
  CHECK(feetOf(user).z == Approx(0.9).margin(0.08));
  user.tap(SDL_SCANCODE_ESCAPE);
  CHECK(user.editor().views.camera() == camera);
  CHECK(user.editor().world().lineNumber(user.editor().selected().at(0)) == 3);
  CHECK(*readFile(user.file) == kYard);

  user.tap(SDL_SCANCODE_S, KMOD_LCTRL);
  std::string expected{kYard};
  CHECK(*readFile(user.file) == expected.replace(expected.find("0.25 8 0.5"), 10, "0.45 8 0.9"));
}

TEST_CASE("a typed value reaches its own brush once, however the field is left") {
  User user{kYard};
  const int way = GENERATE(0, 1, 2, 3, 4);
  user.click("item 3");
  user.click("field top");
  user.type("0.9");
  if (way == 0) user.tap(SDL_SCANCODE_TAB);
  if (way == 1) user.tap(SDL_SCANCODE_TAB, KMOD_LSHIFT);
  if (way == 2) user.click(user.onScreen({10, -6, 2}));
  if (way == 3) user.click("item 4");
  if (way == 4) user.tap(SDL_SCANCODE_S, KMOD_LCTRL);
  CHECK(user.line(3) == "add  box 0 -6 0.45 8 0.9 8 0 # the step");
  CHECK(user.line(4) == "add box 10 -6 1 2 2 2 0");
  CHECK(user.editor().workspace.history().steps().size() == 1);
  CHECK(user.editor().workspace.isDirty() == (way != 4));
}

TEST_CASE("keys in a field touch no brush, and Esc drops what was typed") {
  User user{kYard};
  user.click("item 3");
  user.tap(SDL_SCANCODE_R);
  user.click(user.placeOf("field w").min + 6.0F);  // on its name
  user.tap(SDL_SCANCODE_DELETE);
  user.type("w7");
  user.tap(SDL_SCANCODE_ESCAPE);
  CHECK(user.editor().world().document().text() == kYard);
  CHECK(user.editor().tools.tool == Tool::Resize);
  CHECK(user.editor().selected().size() == 1);
}

TEST_CASE("the inspector edits many items at once") {
  User user{kYard};
  user.click("heading Yard");
  user.click("section Surface");
  user.click("switch Unlit");
  CHECK(user.line(2).ends_with(" flags=2048"));
  CHECK(user.line(4).ends_with(" flags=2048"));
  CHECK(user.editor().workspace.history().steps().size() == 1);
}

TEST_CASE("at any display scale, a small brush in each corner of the view is picked") {
  const double scale = GENERATE(1.0, 1.5, 2.0);
  User user{"playerstart 0 0 0 0\n", scale};
  const ScreenRect rect = user.placeOf("view 0");
  const View view = user.editor().views[ViewKind::Perspective];
  for (const Vec2 share : {Vec2{0.02F}, Vec2{0.98F, 0.02F}, Vec2{0.02F, 0.98F}, Vec2{0.98F}}) {
    const Vec3 point = rayThrough(view.camera, view.size, view.size * share).at(20);
    REQUIRE(
        performLine(user.editor(), "insert " + boxLine({DVec3{point} - 0.1, DVec3{point} + 0.1}))
            .has_value());
    const Ids added = user.editor().selected();
    user.tap(SDL_SCANCODE_ESCAPE);
    user.click(rect.min + view.size * share);
    CHECK(user.editor().selected() == added);
  }
  CHECK(user.app->finishedPicture().width == static_cast<int>(1280 * scale));
}

TEST_CASE(
    "looking turns by relative motion once, flying goes by position, and lost focus stops it") {
  User user{kYard};
  const Camera& camera = user.editor().views.camera();
  const Vec2 middle = user.placeOf("view 0").centre();
  user.pointAt(middle);
  user.button(true, SDL_BUTTON_RIGHT);
  user.frames();
  user.pointAt(middle, {100, 0});
  user.frames(10);
  CHECK(camera.yaw == Approx(17.2));

  const Vec3 start = camera.eye;
  user.key(SDL_SCANCODE_W, true, SDLK_z);  // on AZERTY
  user.frames(10);
  CHECK(glm::dot(camera.eye - start, forwardOf(camera)) > 3);
  user.windowEvent(SDL_WINDOWEVENT_FOCUS_LOST);
  user.windowEvent(SDL_WINDOWEVENT_FOCUS_GAINED);
  const Camera still = camera;
  user.button(true, SDL_BUTTON_RIGHT);
  user.frames(10);
  CHECK(camera == still);
}

TEST_CASE("in the play-test no widget reacts, and a key let go elsewhere does not stay down") {
  User user{kYard};
  user.click("item 4");
  const Settings settings = user.editor().settings;
  user.tap(SDL_SCANCODE_F5);
  for (int click = 0; click < 1000; ++click) {
    user.pointAt({click * 37 % 1280, click * 11 % 720});
    user.button(true);
    user.button(false);
    if (click % 100 == 0) user.frames(1);
  }
  user.key(SDL_SCANCODE_S, true);
  user.frames(10);
  user.windowEvent(SDL_WINDOWEVENT_FOCUS_LOST);
  const Vec3 feet = feetOf(user);
  user.frames(10);
  CHECK(feetOf(user) == feet);
  CHECK(isPlaying(user.editor()));
  CHECK(user.editor().settings == settings);
  CHECK(user.editor().world().document().text() == kYard);
  user.tap(SDL_SCANCODE_ESCAPE);
  user.click("item 3");
  CHECK(user.editor().world().lineNumber(user.editor().selected().at(0)) == 3);
}

TEST_CASE("typing in the source pane changes the world at once, and is one step a line") {
  User user{kYard};
  user.click("tab Source");
  user.click("source 4");
  CHECK(user.editor().workspace.single() ==
        user.editor().world().find(user.editor().world().ids()[2]));
  user.tap(SDL_SCANCODE_BACKSPACE);
  user.type("45");
  CHECK(user.editor().workspace.single()->as<Brush>()->yaw == 45);
  CHECK(user.editor().workspace.history().steps().empty());
  user.tap(SDL_SCANCODE_RETURN);
  user.type("npc Walker 1 2 0");
  user.tap(SDL_SCANCODE_UP);
  CHECK(user.line(5) == "npc Walker 1 2 0");

  SDL_SetClipboardText("\nbox 1 1 1\r\nbox 2 2 2");
  user.tap(SDL_SCANCODE_END);
  user.tap(SDL_SCANCODE_V, KMOD_LCTRL);
  user.tap(SDL_SCANCODE_HOME);
  user.tap(SDL_SCANCODE_BACKSPACE);
  CHECK(user.line(4) == "add box 10 -6 1 2 2 2 45");
  CHECK(user.line(5) == "box 1 1 1box 2 2 2");
  user.click(user.placeOf("view 0").min + 4.0F);
  while (user.editor().workspace.history().stepsDone() > 0) user.tap(SDL_SCANCODE_Z, KMOD_LCTRL);
  CHECK(user.editor().world().document().text() == kYard);
}

TEST_CASE("the palette runs a command, whose values are previewed and can be cancelled") {
  User user{kYard};
  user.click("item 4");
  user.tap(SDL_SCANCODE_P, KMOD_LCTRL | KMOD_LSHIFT);
  user.type("array in a l");
  user.tap(SDL_SCANCODE_RETURN);
  user.frames();
  user.type("6");
  CHECK(user.editor().world().ids().size() == 9);
  const bool cancels = GENERATE(false, true);
  user.tap(cancels ? SDL_SCANCODE_ESCAPE : SDL_SCANCODE_RETURN);
  CHECK(user.editor().world().ids().size() == (cancels ? 4 : 9));
  CHECK(user.editor().workspace.history().steps().size() == (cancels ? 0 : 1));
}

TEST_CASE("a key is rebound in its dialog") {
  User user{kYard};
  user.click("menu Help");
  user.click("menu keys");
  user.frames();
  user.click("key new");
  user.tap(SDL_SCANCODE_F9);
  user.click("button Close");
  user.tap(SDL_SCANCODE_F9);
  user.click("start yard");
  CHECK(user.editor().workspace.isUntitled());
}

TEST_CASE("a dropped file asks about unsaved work, and an untitled world is saved on the way") {
  User user{kYard};
  user.tap(SDL_SCANCODE_N, KMOD_LCTRL);
  user.click("start yard");
  user.click("item 4");
  user.tap(SDL_SCANCODE_PAGEUP);
  SDL_Event drop{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(pathText(user.file).c_str())}};
  SDL_PushEvent(&drop);
  user.frames(5);
  user.click("button Save");
  user.frames();
  user.type(pathText(user.folder.path() / "mine/world"));
  user.tap(SDL_SCANCODE_RETURN);
  CHECK(user.folder.read("mine/world.ozone").find("add box 0 0 0 64 2 64") != std::string::npos);
  CHECK(user.editor().workspace.place().file == user.file);
}

TEST_CASE("fog is dragged with a live preview, and is one step") {
  User user{kYard};
  user.tap(SDL_SCANCODE_N, KMOD_LCTRL);
  user.click("start yard");
  user.click("tab Level");
  const auto density = [&] {
    const World& world = user.editor().world();
    return edit::zoneAir(world, *world.find(world.ids(Kind::Zone).front())).fog->density;
  };
  const Vec2 slider = user.placeOf("density").centre();
  user.pointAt(slider);
  user.button(true);
  user.frames();
  const float first = density();
  user.pointAt(slider + Vec2{40, 0});
  user.frames();
  CHECK(density() > first);
  user.button(false);
  user.frames();
  CHECK(user.editor().workspace.history().steps().size() == 1);
  user.tap(SDL_SCANCODE_Z, KMOD_LCTRL);
  CHECK(density() == 0.003F);
}

TEST_CASE("a texture is dragged from its panel onto a brush") {
  User user{kYard};
  user.folder.write("GameData/Tex/moss.png", encodePng(blankImage(4, 4)));
  user.editor().workspace.reloadAssets();
  user.click("tab Textures");
  user.app->finishedPicture();
  user.pointAt(user.placeOf("texture moss").centre());
  user.button(true);
  for (const float offset : {60.0F, 0.0F}) {
    user.pointAt(user.onScreen({10, -6, 2}) + offset);
    user.frames();
  }
  user.button(false);
  user.frames();
  CHECK(user.line(4) == "add box 10 -6 1 2 2 2 0 texPath=GameData/Tex/moss.png");
}

TEST_CASE("every panel and every kind of item can be shown, in a tiny window too") {
  std::string text = "light dir 0 0 1\nzone\nbox nan 0 0\n# 100% ##odd \xFF\n";
  for (const StatementSpec& spec : statementTable()) text.append(spec.example).append("\n");
  User user{text};
  user.editor().settings.fourViews = user.editor().settings.showSpawnView = true;
  for (const ItemId id :
       Ids{user.editor().world().ids().begin(), user.editor().world().ids().end()}) {
    user.editor().workspace.select({id});
    user.frames(1);
  }
  user.editor().settings.uiScale = 4;
  for (const char* action :
       {"select-all", "panel source", "panel history", "panel log", "panel level", "panel create",
        "view collision", "view reach", "help"}) {
    REQUIRE(performLine(user.editor(), action).has_value());
    user.app->frame();
  }
  CHECK(user.editor().world().document().text() == text);
}

// Frames of silence: MPEG-1 layer 3, mono, 128 kbit/s.
std::string silentMp3() {
  std::string frame{"\xFF\xFB\x90\xC0"};
  frame.resize(417);
  std::string file;
  for (int count = 0; count < 200; ++count) file += frame;
  return file;
}

TEST_CASE(
    "sounds and music follow the game, a broken file is named once, and a missing device is "
    "harmless") {
  const test::TempFolder folder;
  const Path wav = folder.write("a.wav", edit::wavOf({}));
  const Path mp3 = folder.write("b.mp3", silentMp3());
  const bool hasDevice = GENERATE(true, false);
  SDL_setenv("SDL_AUDIODRIVER", hasDevice ? "dummy" : "none-such", 1);
  Audio audio;
  const Assets assets{diskFiles(), {}};
  play::Visit visit{.voices = {{wav, 1}, {mp3, 1}}, .music = play::Voice{mp3, 0}};
  CHECK(audio.follow(assets, visit, true).empty());
  CHECK(audio.soundsPlaying() == (hasDevice ? 3 : 0));
  visit.voices = {{wav, 9}, {folder.write("c.wav", "no sound at all"), 9}};
  const std::vector<Error> errors = audio.follow(assets, visit, true);
  CHECK(audio.soundsPlaying() == (hasDevice ? 2 : 0));
  REQUIRE(errors.size() == (hasDevice ? 1 : 0));
  for (const Error& error : errors)
    CHECK_THAT(error.message, Catch::Contains("c.wav: cannot be played"));
  CHECK(audio.follow(assets, {}, false).empty());
  CHECK(audio.soundsPlaying() == 0);
}

}  // namespace
}  // namespace oz::editor
