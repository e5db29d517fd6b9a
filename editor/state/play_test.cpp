#include "state/play_test.hpp"

#include <cmath>
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "state/followers.hpp"
#include "state/view/cameras.hpp"

namespace oz::editor {
namespace {

void takeEvents(Editor& editor) {
  using EventKind = play::Event::Kind;
  for (play::Event& event : editor.play->session.takeEvents()) {
    // The Play pane lists these.
    if (event.kind == EventKind::Message || event.kind == EventKind::Action ||
        event.kind == EventKind::Sound)
      continue;
    const bool warns = event.kind == EventKind::Warning || event.kind == EventKind::Mark;
    const LogLevel level =
        warns ? LogLevel::Warning
              : (event.kind == EventKind::Script ? LogLevel::Script : LogLevel::Note);
    log(editor, level, std::move(event.text), event.item);
  }
}

play::Aids withSettings(play::Aids aids, const Settings& settings) {
  aids.exactMovement = settings.exactMovement;
  aids.ignoreNpcs = settings.ignoreNpcs;
  aids.returnAfterFall = settings.returnAfterFall;
  return aids;
}

}  // namespace

bool isPlaying(const Editor& editor) {
  return editor.play && !editor.play->paused;
}

void startPlay(Editor& editor, const std::optional<PlayerStart>& from) {
  stopPlay(editor);
  play::Session session{currentSolids(editor), from, withSettings({}, editor.settings)};
  editor.play = std::make_unique<PlayTest>(PlayTest{
      std::move(session), editor.views.camera(), editor.views.mode, editor.workspace.revision()});
  // A world without its textures and sky is black and fogged in the game's picture.
  if (editor.workspace.place().root) editor.views.mode = render::ViewMode::Game;
  editor.wantedTab = Tab::Play;
  editor.lastRun.reset();
  editor.notice = {};
}

void stopPlay(Editor& editor) {
  if (!editor.play) return;
  const std::unique_ptr<PlayTest> play = std::move(editor.play);
  if (editor.wantedTab == Tab::Play) editor.wantedTab.reset();
  editor.views.camera() = play->editorCamera;
  editor.views.mode = play->editorMode;
  editor.lastRun =
      std::make_shared<LastRun>(LastRun{play->session.trail(), play->session.recording()});
}

void setPaused(Editor& editor, bool paused) {
  PlayTest& play = *editor.play;
  if (std::exchange(play.paused, paused) != paused && paused && play.session.isAtHome())
    editor.views.camera() = playerCamera(play);
}

void advancePlay(Editor& editor, double seconds, play::Controls controls, Vec2 mouse) {
  if (!isPlaying(editor)) return;
  PlayTest& play = *editor.play;
  if (std::exchange(play.revision, editor.workspace.revision()) != editor.workspace.revision())
    play.session.setWorld(currentSolids(editor));
  play.session.aids() = withSettings(play.session.aids(), editor.settings);
  if (play.heldTicks > 0) {
    --play.heldTicks;
    controls.input.keys = play.heldKeys;
  }
  Camera camera = playerCamera(play);
  look(camera, mouse);
  controls.input.yaw = camera.yaw;
  controls.input.pitch = camera.pitch;
  play.session.advance(seconds, controls);
  takeEvents(editor);
}

Camera playerCamera(const PlayTest& play) {
  const play::View view = play.session.view();
  return {view.eye, view.yaw, view.pitch};
}

std::vector<render::Actor> actorsOf(const play::Game& game) {
  constexpr float kBobHeight = 0.15F;
  const Vec3 bob{0, 0,
                 kBobHeight * std::sin(2 * play::kTickSeconds * static_cast<float>(game.ticks))};
  std::vector<render::Actor> actors;
  for (const play::NpcState& npc : game.visit.npcs) {
    if (npc.mode == play::NpcMode::Dead) continue;
    actors.push_back({Kind::Npc, npc.name, npc.type->floats ? npc.feet + bob : npc.feet, npc.yaw,
                      npc.hurtTicks > 0});
  }
  for (const play::PickupState& pickup : game.visit.pickups) {
    if (pickup.present) actors.push_back({Kind::Pickup, pickup.type, pickup.position + bob});
  }
  return actors;
}

WorldFlags watchedFlags(const play::Game& game) {
  WorldFlags flags = game.worldFlags;
  for (const ScriptFile& file : game.level->scripts->files()) {
    if (!file.inWorldFolder) continue;
    for (const Program& program : file.programs) {
      for (const Instruction& line : program.instructions) {
        const bool namesFlag = line.verb == Verb::SetWorldFlag || line.verb == Verb::GetWorldFlag;
        if (namesFlag && line.op == Instruction::Op::Command) flags.emplace(line.text, 0);
      }
    }
  }
  return flags;
}

std::vector<std::pair<std::string, std::string>> watchedValues(const ScriptMemory& memory) {
  std::vector<std::pair<std::string, std::string>> values;
  for (const auto& [name, variable] : memory.variables)
    values.emplace_back(printable(name), formatRounded(variable.value));
  for (std::size_t index = 0; index < memory.flags.size(); ++index) {
    if (memory.flags[index] != 0)
      values.emplace_back("flag" + std::to_string(index), std::to_string(memory.flags[index]));
  }
  return values;
}

}  // namespace oz::editor
