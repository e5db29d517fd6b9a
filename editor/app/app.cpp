#include "app/app.hpp"

#include <fmt/core.h>
#include <glad/gl.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

#include "app/imgui_input.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "state/view/layout.hpp"
#include "system/writing.hpp"

namespace oz::editor {
namespace {

constexpr double kScriptFrameSeconds = 1.0 / 60;
// Dear ImGui needs a few frames to settle a layout.
constexpr int kFramesAfterAChange = 3;
constexpr int kTooltipMilliseconds = 300;

void wakeLoop() {
  SDL_Event event{.type = SDL_USEREVENT};
  SDL_PushEvent(&event);
}

std::string clipboardText() {
  const char* text = ImGui::GetClipboardText();
  return text ? text : "";
}

std::string titleOf(const Editor& editor) {
  if (!editor.hasWorld) return "OzEdit";
  return fmt::format("{}{} - OzEdit", editor.workspace.isDirty() ? "* " : "",
                     editor.workspace.title());
}

}  // namespace

App::App(AppOptions options, std::unique_ptr<Window> window)
    : options_{std::move(options)},
      window_{std::move(window)},
      editor_{
          {.readClipboard = clipboardText,
           .writeClipboard = [](const std::string& text) { ImGui::SetClipboardText(text.c_str()); },
           .wake = wakeLoop,
           .stateFolder = options_.stateFolder,
           .root = options_.root,
           .asksQuestions = options_.asksQuestions},
          options_.settings},
      screen_{std::in_place} {
  ImGui::CreateContext();
  imgui_input::connect();
  applyTheme();
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

App::~App() {
  screen_.reset();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

Result<std::unique_ptr<App>> App::start(AppOptions options) {
  Result<std::unique_ptr<Window>> window = Window::open(
      {options.settings.windowWidth, options.settings.windowHeight}, options.unattended);
  if (!window) return window.error();
  auto renderer =
      render::Renderer::create({.findGlFunction = SDL_GL_GetProcAddress, .wake = wakeLoop});
  if (!renderer) return renderer.error();
  std::unique_ptr<App> app{new App{std::move(options), *std::move(window)}};
  app->renderer_ = *std::move(renderer);
  app->ui_.renderer = app->renderer_.get();
  if (const Result<void> scaled = app->followScale(); !scaled) return scaled.error();
  app->lastFrameAt_ = SDL_GetPerformanceCounter();
  return app;
}

Result<void> App::followScale() {
  const float scale = editor_.settings.uiScale >= 1 ? static_cast<float>(editor_.settings.uiScale)
                                                    : window_->displayScale();
  if (ui_.fonts.text && scale == ui_.scale) return {};
  const Result<Fonts> fonts = loadFonts(resourceFolder() / "fonts", scale);
  if (!fonts) return fonts.error();
  ui_.fonts = *fonts;
  ui_.scale = scale;
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
  ImGui::GetIO().Fonts->ClearTexData();  // the driver has its own copy
  return {};
}

// One frame of Dear ImGui. Returns whether a panel asked for a change.
bool App::layOut(double seconds, bool paints) {
  constexpr float kShortestFrame = 1e-5F;
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = toIm(window_->pixels() / ui_.scale);
  io.DisplayFramebufferScale = {ui_.scale, ui_.scale};
  io.DeltaTime = std::max(static_cast<float>(seconds), kShortestFrame);
  ui_.paints = paints;
  const Steering steering = input_.takeSteering(seconds);
  if (isPlaying(editor_)) playMouse_ += steering.mouse;
  if (seconds > 0) advance(seconds);

  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  screen_->draw(ui_, steering);
  ImGui::Render();
  return ui_.endFrame();
}

void App::advance(double seconds) {
  editor_.notice.secondsLeft -= seconds;
  if (editor_.views.animate || isPlaying(editor_)) editor_.views.seconds += seconds;
  const play::Controls controls = input_.takeControls();
  if (std::holds_alternative<dialog::None>(editor_.dialog))
    advancePlay(editor_, seconds, controls, std::exchange(playMouse_, Vec2{0}));
  if (!editor_.play || !editor_.settings.playSounds) return audio_.silence();
  const play::Game& game = editor_.play->session.game();
  for (const Error& error : audio_.follow(game.world().assets(), game.visit, editor_.play->paused))
    log(editor_, LogLevel::Warning, error.message);
}

void App::paint() {
  glViewport(0, 0, static_cast<int>(window_->pixels().x), static_cast<int>(window_->pixels().y));
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void App::frame(bool paints) {
  const Uint64 now = SDL_GetPerformanceCounter();
  const double elapsed = static_cast<double>(now - std::exchange(lastFrameAt_, now)) /
                         static_cast<double>(SDL_GetPerformanceFrequency());
  constexpr double kLongestFrame = 0.25;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type != SDL_USEREVENT) input_.push(event);
    if (event.type != SDL_USEREVENT) lastInputAt_ = SDL_GetTicks();
    framesOwed_ = std::max(framesOwed_, event.type == SDL_USEREVENT ? 1 : kFramesAfterAChange);
  }
  const bool rests = !options_.unattended && SDL_GetTicks() - lastInputAt_ >= kTooltipMilliseconds;
  if (std::exchange(ui_.pointerRests, rests) != rests) framesOwed_ = kFramesAfterAChange;
  succeeded(editor_, followScale());
  const float pointsPerUnit = window_->pixels().y / window_->units().y / ui_.scale;
  // A burst of events is taken in frames that nobody sees, so that a slow picture delays no key.
  input_.feed(ui_, *screen_, pointsPerUnit);
  while (input_.hasEvents() && !editor_.wantsQuit) {
    if (layOut(0, false)) layOut(0, false);
    layOut(0, false);
    input_.feed(ui_, *screen_, pointsPerUnit);
  }
  followDiskAndEdits(editor_);
  const bool shows = paints && !window_->isMinimised();
  framesOwed_ = std::max(framesOwed_ - 1, 0);
  const double seconds =
      options_.unattended ? kScriptFrameSeconds : std::min(elapsed, kLongestFrame);
  // The picture is drawn before the changes that this frame asks for, so one more is owed.
  if (layOut(seconds, shows)) framesOwed_ = kFramesAfterAChange;
  if (shows && options_.presents) {
    paint();
    window_->present();
  }
  handOnChanges(editor_);

  for (std::string& message : renderer_->takeMessages())
    log(editor_, LogLevel::Warning, std::move(message));
  const bool inGame = isPlaying(editor_) && std::holds_alternative<dialog::None>(editor_.dialog);
  if (!options_.unattended) succeeded(editor_, window_->setFullScreen(wantsFullScreen(editor_)));
  window_->capturePointer(inGame || screen_->viewport().isLooking());
  window_->setCursor(imgui_input::wantedCursor());
  window_->setTitle(titleOf(editor_));
}

Image App::finishedPicture() {
  constexpr Uint32 kLongestWait = 30'000;
  const Uint32 start = SDL_GetTicks();
  if (editor_.hasWorld) currentCost(editor_);
  for (int calm = 0; calm < kFramesAfterAChange && SDL_GetTicks() - start < kLongestWait;) {
    layOut(0, true);
    calm = editor_.hasWorld && screen_->isLoading(editor_) ? 0 : calm + 1;
    if (calm == 0) SDL_Delay(5);
  }
  // A dialog's veil fades in over time.
  ImGui::GetCurrentContext()->DimBgRatio = 1;
  layOut(0, true);
  paint();
  return window_->readPixels();
}

void App::keepSettings() {
  Settings& settings = editor_.settings;
  if (!window_->isMinimised() && !window_->isFullScreen()) {
    settings.windowWidth = std::round(window_->pixels().x / window_->displayScale());
    settings.windowHeight = std::round(window_->pixels().y / window_->displayScale());
  }
  if (!options_.settingsFile || settings == options_.settings) return;
  const Settings known = std::exchange(options_.settings, settings);
  const Result<void> saved = saveSettings(settings, known, *options_.settingsFile);
  if (!saved)
    log(editor_, LogLevel::Warning, "The settings cannot be kept. " + saved.error().message);
}

bool App::isMoving() {
  if (window_->isMinimised()) return false;
  const bool animates = editor_.hasWorld && editor_.views.animate &&
                        screen_->viewport().isAnimated() && input_.hasFocus();
  const bool repeatsKey = ui_.isTyping() && input_.holdsAKey();
  return framesOwed_ > 0 || isPlaying(editor_) || screen_->viewport().isLooking() || animates ||
         repeatsKey;
}

// Until an event comes, a tooltip or the end of a notice is due, or a shader has changed.
void App::sleep() {
  constexpr int kLookSeconds = 1;
  keepSettings();
  if (!ui_.pointerRests) SDL_WaitEventTimeout(nullptr, kTooltipMilliseconds);
  while (ui_.pointerRests && SDL_WaitEventTimeout(nullptr, kLookSeconds * 1000) == 0) {
    if (renderer_->reloadChangedShaders()) {
      screen_->viewport().invalidate();
      break;
    }
    double& left = editor_.notice.secondsLeft;
    if (left > 0 && (left -= kLookSeconds) <= 0) break;
  }
  // Time has passed for the user, so the next click is no double click; the world's stood still.
  ImGui::GetCurrentContext()->Time +=
      static_cast<double>(SDL_GetPerformanceCounter() - lastFrameAt_) /
      static_cast<double>(SDL_GetPerformanceFrequency());
  lastFrameAt_ = SDL_GetPerformanceCounter();
}

void App::run() {
  // Where the driver does not wait for the display, we do.
  constexpr Uint32 kShortestFrameMilliseconds = 6;
  framesOwed_ = kFramesAfterAChange;
  Uint32 shadersSeenAt = 0;
  while (!editor_.wantsQuit) {
    if (!isMoving()) sleep();
    const Uint32 start = SDL_GetTicks();
    if (start - shadersSeenAt > 1000) {
      shadersSeenAt = start;
      if (renderer_->reloadChangedShaders()) screen_->viewport().invalidate();
    }
    frame();
    const Uint32 spent = SDL_GetTicks() - start;
    if (spent < kShortestFrameMilliseconds) SDL_Delay(kShortestFrameMilliseconds - spent);
  }
  keepSettings();
}

Result<void> App::run(ActionScript script) {
  frame();
  while (!script.isDone() && !editor_.wantsQuit) {
    if (Result<void> done = script.runNext(editor_); !done) return done;
    if (const std::optional<Path> file = std::exchange(editor_.wantedScreenshot, std::nullopt)) {
      if (const Result<void> written =
              writeOverItsKind(*file, encodePng(finishedPicture()), kPngSignature);
          !written)
        return script.errorAtLast(written.error().message);
    }
    const int frames = std::max(std::exchange(editor_.framesToWait, 0), 1);
    for (int count = 0; count < frames && !editor_.wantsQuit; ++count) frame(window_->isSeen());
  }
  return {};
}

}  // namespace oz::editor
