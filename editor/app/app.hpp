#pragma once

#include <memory>
#include <optional>

#include "actions/script.hpp"
#include "app/audio.hpp"
#include "app/input.hpp"
#include "app/window.hpp"
#include "render/renderer.hpp"

namespace oz::editor {

struct AppOptions {
  Settings settings;
  std::optional<Path> settingsFile;  // where changes to them go
  Path stateFolder;
  std::optional<Path> root;
  bool unattended = false;  // a script or a test: no display is needed, and a frame is 1/60 s
  bool asksQuestions = true;
  bool presents = true;  // a benchmark stops short of the driver's work on the window
};

// The editor in its window: the frame loop.
class App {
 public:
  static Result<std::unique_ptr<App>> start(AppOptions options);
  ~App();
  App(const App&) = delete;
  App& operator=(const App&) = delete;

  // Until the user quits. It sleeps while nothing changes.
  void run();
  // Until the script's end, or its first failure.
  Result<void> run(ActionScript script);

  // Takes the waiting events, and draws one frame. Without `paints`, nothing goes to the screen.
  void frame(bool paints = true);
  // Draws once the checks are done and every file has loaded.
  Image finishedPicture();

  Editor& editor() { return editor_; }
  Ui& ui() { return ui_; }

 private:
  App(AppOptions options, std::unique_ptr<Window> window);

  Result<void> followScale();
  bool layOut(double seconds, bool paints);
  void advance(double seconds);
  void paint();
  void keepSettings();
  bool isMoving();
  void sleep();

  AppOptions options_;
  std::unique_ptr<Window> window_;
  std::unique_ptr<render::Renderer> renderer_;
  Audio audio_;
  Editor editor_;
  Ui ui_{editor_};
  Input input_;
  std::optional<Screen> screen_;  // its pictures must go before the context does
  Uint64 lastFrameAt_ = 0;
  Uint32 lastInputAt_ = 0;
  int framesOwed_ = 0;
  Vec2 playMouse_{0};
};

}  // namespace oz::editor
