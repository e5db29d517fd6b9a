#include <fmt/core.h>

#include <algorithm>

#include "actions/action.hpp"
#include "actions/icons.hpp"
#include "edit/operations/operations.hpp"
#include "state/followers.hpp"
#include "state/view/cameras.hpp"
#include "state/view/framing.hpp"
#include "tools/aim.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kBookmarkDigits = "1|2|3|4|5";

Result<void> frameSelection(Editor& editor, const Call& call) {
  const std::optional<Extents> selection =
      call.has(0) ? std::nullopt : edit::boundsOf(editor.world(), editor.selected());
  const std::optional<Aabb> box =
      selection ? Aabb{Vec3{selection->min}, Vec3{selection->max}} : mapBounds(editor.world());
  editor.views.atEyeHeight = false;
  if (selection) {
    frameInSight(editor, *box, box->centre());
  } else if (box) {
    constexpr float kFromAbove = -45;
    editor.views.camera().pitch = std::min(editor.views.camera().pitch, kFromAbove);
    frame(editor.views, *box);
  }
  return {};
}

Result<void> setCamera(Editor& editor, const Call& call) {
  constexpr double kStraightUp = 90;
  editor.views.atEyeHeight = false;
  editor.views.camera() = {
      Vec3{call.point(0)}, static_cast<float>(call.number(3)),
      static_cast<float>(std::clamp(call.number(4), -kStraightUp, kStraightUp))};
  return {};
}

std::map<std::string, Camera>& bookmarksOf(Editor& editor) {
  return editor.settings.worlds[pathText(editor.workspace.place().file)].bookmarks;
}

Result<void> goToBookmark(Editor& editor, const Call& call) {
  const auto bookmark = bookmarksOf(editor).find(call.text(0));
  if (bookmark == bookmarksOf(editor).end())
    return Error{fmt::format("Bookmark {0} is not set: View > Bookmarks sets it", call.text(0))};
  editor.views.camera() = bookmark->second;
  return {};
}

std::optional<Vec3> floorUnderPointer(const Editor& editor) {
  const View& view = editor.views[editor.views.active];
  return Vec3{
      spotUnder(editor, editor.tools.pointer.value_or(Pointer{view, view.size / 2.0F})).point};
}

Result<void> switchEyeHeight(Editor& editor, const Call& /*call*/) {
  Views& views = editor.views;
  views.atEyeHeight = !views.atEyeHeight;
  if (!views.atEyeHeight) return {};
  Camera& camera = views.camera();
  const Solids& solids = currentSolids(editor);
  if (!solids.supportAt(Vec2{camera.eye}, camera.eye.z)) camera.eye = spawnCamera(solids).eye;
  camera.pitch = 0;
  standOnFloor(camera, solids);
  return {};
}

Result<void> lookFromWorstView(Editor& editor, const Call& /*call*/) {
  const std::optional<CostReading>& cost =
      editor.host.asksQuestions ? editor.followers->cost.reading() : currentCost(editor);
  if (!cost || !cost->worst) return Error{"The checks have not yet found where a player can go"};
  editor.views.atEyeHeight = false;
  editor.views.camera() = cost->worst->camera;
  return {};
}

Result<void> switchFourViews(Editor& editor, const Call& /*call*/) {
  editor.settings.fourViews = !editor.settings.fourViews || editor.views.filling;
  editor.views.filling.reset();
  return {};
}

std::vector<Action> modeActions() {
  return {
      {.name = "view",
       .help = "Chooses how the world is drawn",
       .parameters = {choiceParameter("work|game|moire|collision|reach")},
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call& call) {
             editor.views.mode = render::kViewModes.at(call.whole(0));
             return Result<void>{};
           },
       .isChecked =
           [](const Editor& editor, const Call& call) {
             return editor.views.mode == render::kViewModes.at(call.whole(0));
           },
       .keepsDrag = true,
       .entries = {{"work", "View", "Work view", "1"},
                   {"game", "View", "Game view", "2"},
                   {"moire", "View", "Moire view", "3"},
                   {"collision", "View", "Collision view", "4"},
                   {"reach", "View", "Reach view", "5"}}},
      {.name = "four-views",
       .help = "Switches the top, front and side views",
       .needs = Needs::Nothing,
       .run = switchFourViews,
       .isChecked = [](const Editor& editor, const Call&) { return editor.settings.fourViews; },
       .keepsDrag = true,
       .entries = {{"", "-View", "Top, front and side", "V", icon::kFourViews}}},
      settingSwitch<&Settings::showRises>("show-rises",
                                          "Switches the marks on rises that stop a player",
                                          {"", "View", "Rises", "", icon::kRise}),
      settingSwitch<&Settings::showHeadroom>("show-headroom",
                                             "Switches the marks on headroom traps",
                                             {"", "View", "Headroom", "", icon::kHeadroom}),
      settingSwitch<&Settings::showEntities>("show-entities",
                                             "Switches the icons and volumes of entities",
                                             {"", "View", "Entities", "G", icon::kEntities}),
      settingSwitch<&Settings::showSpawnView>(
          "show-spawn", "Switches the small picture of what the spawn sees",
          {"", "View", "What the spawn sees", "", icon::kCamera}),
      settingSwitch<&Settings::showInfos>("show-infos", "Switches the infos in the Problems panel",
                                          {"", "", "Infos", "", icon::kInfo}),
      {.name = "animate",
       .help = "Pauses or resumes water, lights and particles in the Game view",
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call&) {
             editor.views.animate = !editor.views.animate;
             return Result<void>{};
           },
       .isChecked = [](const Editor& editor, const Call&) { return editor.views.animate; },
       .entries = {{"", "View", "Animate the Game view", "Space"}}},
      {.name = "figure",
       .help = "Stands a player figure under the pointer for scale, or takes it away",
       .run =
           [](Editor& editor, const Call&) {
             editor.tools.figure = editor.tools.figure ? std::nullopt : floorUnderPointer(editor);
             return Result<void>{};
           },
       .isChecked = [](const Editor& editor,
                       const Call&) { return editor.tools.figure.has_value(); },
       .entries = {{"", "View", "Player figure", "J", icon::kFigure}}},
  };
}

std::vector<Action> cameraActions() {
  return {
      {.name = "frame",
       .help = "Shows the selection, or the whole world",
       .parameters = {choiceParameter("all")},
       .optional = true,
       .run = frameSelection,
       .entries = {{"", "-View", "Frame the selection", "F"},
                   {"all", "View", "Frame the world", "Shift+F"}}},
      {.name = "look-from-spawn",
       .help = "Puts the camera where the player's eye starts",
       .run =
           [](Editor& editor, const Call&) {
             editor.views.camera() = spawnCamera(currentSolids(editor));
             return Result<void>{};
           },
       .entries = {{"", "View", "Look from the spawn", "Home"}}},
      {.name = "look-from-worst",
       .help = "Puts the camera at the player's view that needs the most draw calls",
       .run = lookFromWorstView,
       .entries = {{"", "View", "Look from the dearest view"}}},
      {.name = "eye-height",
       .help = "Keeps the camera at a player's eye height over the floor, or frees it",
       .run = switchEyeHeight,
       .isChecked = [](const Editor& editor, const Call&) { return editor.views.atEyeHeight; },
       .entries = {{"", "View", "Eye-height camera", "Y", icon::kShown}}},
      {.name = "camera",
       .help = "Places the 3D camera",
       .parameters = {numberParameter("X"), numberParameter("Y"), numberParameter("Z"),
                      numberParameter("YAW"), numberParameter("PITCH")},
       .run = setCamera,
       .takesPoints = true},
      {.name = "bookmark",
       .help = "Goes to a camera bookmark of this world",
       .parameters = {choiceParameter(kBookmarkDigits)},
       .run = goToBookmark,
       .entries = {{"1", "View/Bookmarks", "Go to bookmark 1", "Shift+1"},
                   {"2", "View/Bookmarks", "Go to bookmark 2", "Shift+2"},
                   {"3", "View/Bookmarks", "Go to bookmark 3", "Shift+3"},
                   {"4", "View/Bookmarks", "Go to bookmark 4", "Shift+4"},
                   {"5", "View/Bookmarks", "Go to bookmark 5", "Shift+5"}}},
      {.name = "set-bookmark",
       .help = "Remembers the camera for this world",
       .parameters = {choiceParameter(kBookmarkDigits)},
       .run =
           [](Editor& editor, const Call& call) {
             bookmarksOf(editor)[call.text(0)] = editor.views.camera();
             say(editor, LogLevel::Note, "Set bookmark " + call.text(0));
             return Result<void>{};
           },
       .entries = {{"1", "-View/Bookmarks", "Set bookmark 1", "Ctrl+1"},
                   {"2", "View/Bookmarks", "Set bookmark 2", "Ctrl+2"},
                   {"3", "View/Bookmarks", "Set bookmark 3", "Ctrl+3"},
                   {"4", "View/Bookmarks", "Set bookmark 4", "Ctrl+4"},
                   {"5", "View/Bookmarks", "Set bookmark 5", "Ctrl+5"}}},
  };
}

double scaleOf(const Call& call) {
  return std::array{0.0, 1.0, 1.25, 1.5, 2.0}.at(call.whole(0));
}

std::vector<Action> windowActions() {
  return {
      {.name = "panel",
       .help = "Brings a panel to the front",
       .parameters = {choiceParameter("problems|source|script|textures|library|history|log|cost|"
                                      "campaign|inspector|level|outliner|create")},
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call& call) {
             editor.views.filling.reset();
             editor.wantedTab = static_cast<Tab>(call.whole(0));
             return Result<void>{};
           },
       .entries = {{"outliner", "-View/Panels", "Outliner"},
                   {"create", "View/Panels", "Kits and entities", "N"},
                   {"inspector", "View/Panels", "Inspector"},
                   {"level", "View/Panels", "Level settings"},
                   {"problems", "View/Panels", "Problems"},
                   {"source", "View/Panels", "Source", "Ctrl+U"},
                   {"script", "View/Panels", "Scripts"},
                   {"textures", "View/Panels", "Textures"},
                   {"library", "View/Panels", "Prefabs and models", "Shift+L"},
                   {"cost", "View/Panels", "Cost"},
                   {"campaign", "View/Panels", "Campaign"},
                   {"history", "View/Panels", "History"},
                   {"log", "View/Panels", "Log"}}},
      {.name = "ui-scale",
       .help = "Sets the size of text and controls",
       .parameters = {choiceParameter("auto|1|1.25|1.5|2")},
       .needs = Needs::Nothing,
       .run =
           [](Editor& editor, const Call& call) {
             editor.settings.uiScale = scaleOf(call);
             return Result<void>{};
           },
       .isChecked = [](const Editor& editor,
                       const Call& call) { return editor.settings.uiScale == scaleOf(call); },
       .entries = {{"auto", "View/Interface size", "As the display"},
                   {"1", "View/Interface size", "100%"},
                   {"1.25", "View/Interface size", "125%"},
                   {"1.5", "View/Interface size", "150%"},
                   {"2", "View/Interface size", "200%"}}},
      {.name = "wait",
       .help = "Lets that many frames pass; in a script, each is 1/60 s",
       .parameters = {wholeParameter("FRAMES")},
       .needs = Needs::Nothing,
       .run =
           [](Editor& editor, const Call& call) {
             editor.framesToWait = call.whole(0);
             return Result<void>{};
           },
       .keepsDrag = true},
      {.name = "screenshot",
       .help = "Writes a picture of the window, once the checks are done",
       .parameters = {textParameter("PNG")},
       .needs = Needs::Nothing,
       .run =
           [](Editor& editor, const Call& call) {
             editor.wantedScreenshot = pathFromText(call.text(0));
             return Result<void>{};
           },
       .keepsDrag = true},
  };
}

template <typename Dialog>
Result<void> openDialog(Editor& editor, const Call& /*call*/) {
  editor.dialog = Dialog{};
  return {};
}

}  // namespace

std::vector<Action> viewActions() {
  return joinedActions({modeActions(), roomActions(), cameraActions(), windowActions()});
}

std::vector<Action> helpActions() {
  return {
      {.name = "help",
       .help = "Shows the pointer's gestures and the main keys",
       .needs = Needs::Nothing,
       .run = openDialog<dialog::Help>,
       .entries = {{"", "Help", "Quick help", "F1"}}},
      {.name = "palette",
       .help = "Finds any command by its name",
       .needs = Needs::Nothing,
       .run = openDialog<dialog::Palette>,
       .entries = {{"", "Help", "Command palette…", "Ctrl+Shift+P", icon::kSearch}}},
      {.name = "keys",
       .help = "Shows and changes the keys",
       .needs = Needs::Nothing,
       .run = openDialog<dialog::Keys>,
       .entries = {{"", "Help", "Keys…"}}},
  };
}

}  // namespace oz::editor
