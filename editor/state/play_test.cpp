#include "state/play_test.hpp"

#include "state/followers.hpp"
#include "state/view/cameras.hpp"

namespace oz::editor {
namespace {

void takeEvents(Editor& editor) {
  using EventKind = play::Event::Kind;
  for (play::Event& event : editor.play->session.takeEvents()) {
    if (event.kind == EventKind::Sound) {
      if (editor.host.playSound) editor.host.playSound(event.file);
      continue;
    }
    if (event.kind == EventKind::Message || event.kind == EventKind::Action) continue;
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
  editor.lastRun.reset();
  editor.notice = {};
}

void stopPlay(Editor& editor) {
  if (!editor.play) return;
  const std::unique_ptr<PlayTest> play = std::move(editor.play);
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

}  // namespace oz::editor
