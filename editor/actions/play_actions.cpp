#include <fmt/core.h>

#include "actions/action.hpp"
#include "actions/icons.hpp"
#include "base/text.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "state/findings/route_ghost.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "system/writing.hpp"
#include "tools/aim.hpp"
#include "world/terrain_parts.hpp"

namespace oz::editor {
namespace {

Result<void> playFromSpawn(Editor& editor, const Call& /*call*/) {
  if (editor.play) {
    setPaused(editor, false);
  } else {
    startPlay(editor);
  }
  return {};
}

Result<void> playFromCamera(Editor& editor, const Call& /*call*/) {
  const Camera camera = editor.views.camera();
  const std::optional<Support> floor =
      currentSolids(editor).supportAt(Vec2{camera.eye}, camera.eye.z);
  // On a terrain, the nearest place to stand: the top of its walls is no ground.
  const bool isOverTerrain = !floor || isTerrainPart(editor.world(), floor->item);
  if (const auto feet = isOverTerrain ? terrain::standingPlaceAt(editor.world(), DVec2{camera.eye})
                                      : std::nullopt) {
    constexpr float kOverItsBoxes = 0.5F;
    const auto under =
        currentSolids(editor).supportAt(Vec2{*feet}, static_cast<float>(feet->z) + kOverItsBoxes);
    startPlay(editor, PlayerStart{{Vec2{*feet}, under ? under->height : feet->z}, camera.yaw});
    return {};
  }
  if (!floor) return Error{"There is no floor under the camera to start on"};
  startPlay(editor, PlayerStart{{camera.eye.x, camera.eye.y, floor->height}, camera.yaw});
  return {};
}

Result<void> showWay(Editor& editor, const Call& call) {
  WayGoal goal;
  if (call.text(0) == "selection") {
    if (editor.selected().empty()) return Error{"Select the item to go to"};
    goal = editor.selected().back();
  } else if (call.text(0) == "pointer") {
    if (!editor.tools.pointer) return Error{"Point at the place to go to"};
    goal = Vec3{spotUnder(editor, *editor.tools.pointer).point};
  } else if (call.text(0) == "finding") {
    const std::optional<WayGoal> witness =
        editor.focusedFinding ? witnessOf(*editor.focusedFinding) : std::nullopt;
    if (!witness) return Error{"Choose a leak, a trap or a softlock in Problems"};
    goal = *witness;
  }
  seekWay(editor, goal);
  return followWay(editor, !editor.host.asksQuestions);
}

Result<void> holdKeys(Editor& editor, const Call& call) {
  using play::Keys;
  const std::map<std::string_view, bool Keys::*> names{
      {"forward", &Keys::forward}, {"back", &Keys::back}, {"left", &Keys::left},
      {"right", &Keys::right},     {"jump", &Keys::jump}, {"sprint", &Keys::sprint},
      {"crouch", &Keys::crouch}};
  Keys keys;
  for (const std::string_view name : split(call.text(0), '+')) {
    const auto key = names.find(name);
    if (key == names.end())
      return Error{fmt::format("\"{}\" is none of forward, back, left, right, jump, sprint, crouch",
                               printable(name))};
    keys.*key->second = true;
  }
  editor.play->heldKeys = keys;
  editor.play->heldTicks = call.whole(1);
  editor.framesToWait = call.whole(1);
  return {};
}

Result<void> saveRun(Editor& editor, const Call& call) {
  if (!call.has(0)) {
    if (!editor.host.asksQuestions) return Error{"name the file to write"};
    const Path folder =
        editor.workspace.isUntitled() ? absolutePath(".") : editor.workspace.place().folder;
    editor.dialog = dialog::ChooseFile{"Save the run",
                                       {"save-run"},
                                       dialog::ChooseFile::Wants::New,
                                       ".json",
                                       pathText(folder / "run.json")};
    return {};
  }
  const play::Inputs& inputs =
      editor.play ? editor.play->session.recording() : editor.lastRun->recording;
  Result<void> written = writeOverItsKind(pathFromText(call.text(0)), play::toJson(inputs), "{");
  if (written)
    say(editor, LogLevel::Note, "Saved the run. `oztool play WORLD --inputs FILE` replays it.");
  return written;
}

template <void (play::Session::*Aid)()>
Result<void> useAid(Editor& editor, const Call& /*call*/) {
  (editor.play->session.*Aid)();
  return {};
}

Action inPlay(Action action) {
  action.inPlay = true;
  return action;
}

std::vector<Action> switchActions() {
  return {
      inPlay(settingSwitch<&Settings::exactMovement>(
          "exact-movement", "Switches between sliding along walls and the game's own movement",
          {"", "-Play", "Exact movement", "X"})),
      inPlay(settingSwitch<&Settings::ignoreNpcs>("ignore-npcs",
                                                  "Switches whether NPCs notice the player",
                                                  {"", "Play", "Ignore NPCs", "I"})),
      inPlay(settingSwitch<&Settings::playFullScreen>(
          "play-full-screen", "Switches whether the play-test takes the whole screen",
          {"", "Play", "Play in full screen", "F11"})),
      settingSwitch<&Settings::returnAfterFall>(
          "return-after-fall", "Switches the return to the spawn after a fall out of the world",
          {"", "Play", "Return to the spawn after a fall"}),
      inPlay(settingSwitch<&Settings::playSounds>(
          "play-sounds", "Switches the play-test's sounds and music", {"", "Play", "Sound", "M"})),
  };
}

std::vector<Action> aidActions() {
  constexpr double kRewindSeconds = 3;
  return {
      {.name = "set-flag",
       .help = "Sets a world flag in the play-test, as a script would",
       .parameters = {textParameter("NAME"), numberParameter("VALUE")},
       .needs = Needs::PlayTest,
       .run =
           [](Editor& editor, const Call& call) {
             editor.play->session.setWorldFlag(std::string{call.text(0)},
                                               truncated(static_cast<float>(call.number(1))));
             return Result<void>{};
           }},
      {.name = "no-clip",
       .help = "Switches flying through solids",
       .needs = Needs::PlayTest,
       .run =
           [](Editor& editor, const Call&) {
             bool& noClip = editor.play->session.aids().noClip;
             noClip = !noClip;
             return Result<void>{};
           },
       .isChecked = [](const Editor& editor,
                       const Call&) { return editor.play && editor.play->session.aids().noClip; },
       .inPlay = true,
       .entries = {{"", "Play", "No-clip", "N"}}},
      {.name = "rewind",
       .help = "Goes back three seconds",
       .needs = Needs::PlayTest,
       .run =
           [](Editor& editor, const Call&) {
             editor.play->session.rewind(kRewindSeconds);
             return Result<void>{};
           },
       .inPlay = true,
       .entries = {{"", "Play", "Rewind", "Backspace"}}},
      {.name = "free-player",
       .help = "Moves a stuck player to the nearest clear place",
       .needs = Needs::PlayTest,
       .run = useAid<&play::Session::freePlayer>,
       .inPlay = true,
       .entries = {{"", "Play", "Free the player", "U"}}},
      {.name = "respawn",
       .help = "Puts the player back at the spawn",
       .needs = Needs::PlayTest,
       .run = useAid<&play::Session::returnToSpawn>,
       .inPlay = true,
       .entries = {{"", "Play", "Back to the spawn", "Home"}}},
      {.name = "take-over",
       .help = "Takes the player over from the ghost",
       .needs = Needs::PlayTest,
       .run = useAid<&play::Session::takeOver>,
       .isPossible = [](const Editor& editor) { return editor.play->session.isGhost(); },
       .inPlay = true,
       .entries = {{"", "Play", "Take over from the ghost", "Enter"}}},
      {.name = "walk",
       .help = "Holds keys such as forward+jump for that many frames",
       .parameters = {textParameter("KEYS"), wholeParameter("FRAMES")},
       .needs = Needs::PlayTest,
       .run = holdKeys},
      {.name = "save-run",
       .help = "Writes the last run as an inputs file for `oztool play`",
       .parameters = {textParameter("FILE")},
       .optional = true,
       .needs = Needs::World,
       .run = saveRun,
       .isPossible = [](const Editor& editor) { return editor.play || editor.lastRun; },
       .alerts = true,
       .entries = {{"", "-Play", "Save the run…"}}},
      {.name = "clear-trail",
       .help = "Removes the last run's trail from the views",
       .run =
           [](Editor& editor, const Call&) {
             editor.lastRun.reset();
             return Result<void>{};
           },
       .isPossible = [](const Editor& editor) { return editor.lastRun != nullptr; },
       .entries = {{"", "Play", "Clear the trail"}}},
  };
}

std::vector<Action> sessionActions() {
  return {
      {.name = "play",
       .help = "Plays the world as it is, from the spawn; or resumes",
       .needs = Needs::World,
       .run = playFromSpawn,
       .entries = {{"", "Play", "Play", "F5", icon::kPlay}}},
      {.name = "play-here",
       .help = "Plays from the floor under the camera",
       .needs = Needs::World,
       .run = playFromCamera,
       .entries = {{"", "Play", "Play from here", "Shift+F5"}}},
      {.name = "pause",
       .help = "Pauses the play-test, so that the world can be edited; or resumes",
       .needs = Needs::PlayTest,
       .run =
           [](Editor& editor, const Call&) {
             setPaused(editor, !editor.play->paused);
             return Result<void>{};
           },
       .isChecked = [](const Editor& editor,
                       const Call&) { return editor.play && editor.play->paused; },
       .entries = {{"", "Play", "Pause and edit", "P", icon::kPause}}},
      {.name = "stop",
       .help = "Ends the play-test, and goes back to the camera from before",
       .needs = Needs::PlayTest,
       .run =
           [](Editor& editor, const Call&) {
             stopPlay(editor);
             return Result<void>{};
           },
       .inPlay = true,
       .entries = {{"", "Play", "Stop", "Esc F5", icon::kStop}}},
      {.name = "show-way",
       .help = "Finds a route from the spawn, and plays a ghost along it",
       .parameters = {choiceParameter("selection|pointer|mission|finding")},
       .run = showWay,
       .entries = {{"selection", "-Play", "Show the way to the selection", "F6"},
                   {"pointer", "Play", "Show the way to the pointer", "Shift+F6"},
                   {"mission", "Play", "Show the way through the mission", "Ctrl+F6"},
                   {"finding", "Play", "Show the way into the chosen problem"}}},
  };
}

}  // namespace

std::vector<Action> playActions() {
  return joinedActions({sessionActions(), switchActions(), aidActions()});
}

}  // namespace oz::editor
