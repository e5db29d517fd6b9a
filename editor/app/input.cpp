#include "app/input.hpp"

#include <array>

#include <imgui_internal.h>

#include "actions/text/text_keys.hpp"
#include "app/imgui_input.hpp"
#include "base/text.hpp"
#include "state/play_test.hpp"
#include "tools/pointer_input.hpp"

namespace oz::editor {
namespace {

// SDL's names, as a chord spells them.
std::string chordName(std::string_view name) {
  if (name == "Escape") return "Esc";
  if (name == "Return" || name == "Keypad Enter") return "Enter";
  if (name.starts_with("Keypad ")) name.remove_prefix(std::string_view{"Keypad "}.size());
  return replaceAll(name, " ", "");
}

KeyPress keyPressOf(const SDL_Keysym& key) {
  return {chordName(SDL_GetKeyName(key.sym)), chordName(SDL_GetScancodeName(key.scancode)),
          (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0, (key.mod & KMOD_SHIFT) != 0,
          (key.mod & KMOD_ALT) != 0};
}

// SDL names a key of the keypad by its digit, whatever NumLock says.
SDL_Keysym withoutNumLock(SDL_Keysym key) {
  constexpr std::array<std::pair<SDL_Scancode, SDL_Scancode>, 11> kSecondMeanings{{
      {SDL_SCANCODE_KP_0, SDL_SCANCODE_INSERT},
      {SDL_SCANCODE_KP_1, SDL_SCANCODE_END},
      {SDL_SCANCODE_KP_2, SDL_SCANCODE_DOWN},
      {SDL_SCANCODE_KP_3, SDL_SCANCODE_PAGEDOWN},
      {SDL_SCANCODE_KP_4, SDL_SCANCODE_LEFT},
      {SDL_SCANCODE_KP_5, SDL_SCANCODE_CLEAR},
      {SDL_SCANCODE_KP_6, SDL_SCANCODE_RIGHT},
      {SDL_SCANCODE_KP_7, SDL_SCANCODE_HOME},
      {SDL_SCANCODE_KP_8, SDL_SCANCODE_UP},
      {SDL_SCANCODE_KP_9, SDL_SCANCODE_PAGEUP},
      {SDL_SCANCODE_KP_PERIOD, SDL_SCANCODE_DELETE},
  }};
  for (const auto& [keypad, meaning] : kSecondMeanings) {
    if (key.scancode == keypad) return {meaning, SDL_GetKeyFromScancode(meaning), key.mod};
  }
  return key;
}

// The text pane that keys go to, if any.
TextPane* paneWithKeyboard(const Ui& ui) {
  const bool isCovered = ImGui::GetCurrentContext()->OpenPopupStack.Size > 0 || ui.isTyping();
  return isCovered ? nullptr : ui.editor.texts->focused;
}

// A text pane's undo is the world's. A field in which nothing was typed has nothing of its own to
// undo: Tab has only just led to it.
bool passesField(const Ui& ui, const KeyPress& press) {
  const bool isUntouched = ui.field && ui.field->text == ui.field->original;
  if (!press.ctrl || !(isUntouched || paneWithKeyboard(ui))) return false;
  const Command* command = commandForKey(ui.editor, press, false);
  return command && (command->line == "undo" || command->line == "redo");
}

bool isModifier(SDL_Scancode key) {
  return key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI;
}

bool isFlyingKey(SDL_Scancode key) {
  return key == SDL_SCANCODE_W || key == SDL_SCANCODE_A || key == SDL_SCANCODE_S ||
         key == SDL_SCANCODE_D || key == SDL_SCANCODE_Q || key == SDL_SCANCODE_E;
}

// Holding one of these goes on and on; any other command runs once a press.
bool repeatsWhileHeld(const Command* command) {
  if (!command) return false;
  const std::string_view name = command->action->name;
  return name == "nudge" || name == "undo" || name == "redo" || name == "problem";
}

bool isInGame(const Editor& editor) {
  return isPlaying(editor) && std::holds_alternative<dialog::None>(editor.dialog);
}

}  // namespace

void Input::push(const SDL_Event& event) {
  Event kept{event};
  if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
    kept.droppedFile = event.drop.file;
    SDL_free(event.drop.file);
  }
  const bool isKey = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
  if (isKey && (event.key.keysym.mod & KMOD_NUM) == 0)
    kept.sdl.key.keysym = withoutNumLock(event.key.keysym);
  events_.push_back(std::move(kept));
}

void Input::takeCommandKey(Ui& ui, Screen& screen, const SDL_KeyboardEvent& event) {
  Editor& editor = ui.editor;
  const KeyPress press = keyPressOf(event.keysym);
  if (ImGui::GetCurrentContext()->OpenPopupStack.Size > 0 &&
      std::holds_alternative<dialog::None>(editor.dialog)) {
    if (press.name == "Esc") ImGui::ClosePopupToLevel(0, true);
    return;
  }
  const bool flies = screen.viewport().isLooking() || isPlaying(editor);
  if (flies && isFlyingKey(event.keysym.scancode)) return;
  TextPane* pane = paneWithKeyboard(ui);
  if (pane && pressTextKey(editor, *pane, press)) return;
  const bool inField = (pane || ui.isTyping()) && !passesField(ui, press);
  const Command* command = commandForKey(editor, press, inField);
  if ((inField && !command) || (event.repeat != 0 && !repeatsWhileHeld(command))) return;
  if (command && !editor.tools.drag) ui.leaveField();
  pressKey(editor, press);
}

void Input::takeKey(Ui& ui, Screen& screen, const SDL_KeyboardEvent& event) {
  const bool down = event.type == SDL_KEYDOWN;
  const SDL_Scancode position = event.keysym.scancode;
  held_[position] = down;
  if (down && event.repeat == 0) tapped_[position] = true;
  imgui_input::setModifiers(event.keysym.mod);
  if (!down) return imgui_input::setKey(event.keysym, false);
  if (isModifier(position)) return;

  if (!std::holds_alternative<dialog::None>(ui.editor.dialog)) {
    if (!screen.dialogs().takeKey(ui, keyPressOf(event.keysym)))
      imgui_input::setKey(event.keysym, true);
    return;
  }
  takeCommandKey(ui, screen, event);
  if (ui.isTyping()) imgui_input::setKey(event.keysym, true);
}

void Input::takeButton(const Editor& editor, const SDL_MouseButtonEvent& event) {
  const bool down = event.type == SDL_MOUSEBUTTONDOWN;
  if (event.button == SDL_BUTTON_LEFT) {
    firing_ = down && isInGame(editor);
    fired_ = fired_ || firing_;
  }
  imgui_input::setButton(event.button, down && !isInGame(editor));
}

void Input::takeWindowEvent(Editor& editor, const SDL_WindowEvent& event) {
  if (event.event == SDL_WINDOWEVENT_LEAVE) pointerInside_ = ImGui::IsAnyMouseDown();
  if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) focused_ = true;
  if (event.event != SDL_WINDOWEVENT_FOCUS_LOST) return;
  // What is released in another window is never reported to this one.
  focused_ = firing_ = false;
  held_.reset();
  tapped_.reset();
  cancelDrag(editor);
  finishTyping(editor);
  imgui_input::releaseAll();
}

void Input::takeOther(Ui& ui, const Event& event) {
  Editor& editor = ui.editor;
  const SDL_Event& sdl = event.sdl;
  if (sdl.type == SDL_TEXTINPUT && editor.tools.drag) {
    typeInDrag(editor, sdl.text.text);
  } else if (sdl.type == SDL_TEXTINPUT && ui.isTyping()) {
    ImGui::GetIO().AddInputCharactersUTF8(sdl.text.text);
  } else if (TextPane* pane = paneWithKeyboard(ui); pane && sdl.type == SDL_TEXTINPUT) {
    // X11 sends a character with some of Ctrl's chords. AltGr arrives as Ctrl and Alt on Windows.
    if (!ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt) typeText(editor, *pane, sdl.text.text);
  } else if (sdl.type == SDL_MOUSEWHEEL && !isInGame(editor)) {
    imgui_input::addWheel({-sdl.wheel.preciseX, sdl.wheel.preciseY});
  } else if (sdl.type == SDL_WINDOWEVENT) {
    takeWindowEvent(editor, sdl.window);
  } else if (sdl.type == SDL_QUIT || sdl.type == SDL_DROPFILE) {
    ui.leaveField();
    closeDialog(ui);
    ui.request(sdl.type == SDL_QUIT ? Words{"quit"} : Words{"open", event.droppedFile});
  }
}

void Input::feed(Ui& ui, Screen& screen, float pointsPerUnit) {
  const bool captured = isInGame(ui.editor) || screen.viewport().isLooking();
  const auto pointAt = [&](int x, int y) {
    if (!captured) pointer_ = Vec2{x, y} * pointsPerUnit;
    pointerInside_ = true;
  };
  bool moved = false;
  while (!events_.empty()) {
    const SDL_Event sdl = events_.front().sdl;
    const bool isButton = sdl.type == SDL_MOUSEBUTTONDOWN || sdl.type == SDL_MOUSEBUTTONUP;
    const bool isKey = sdl.type == SDL_KEYDOWN || sdl.type == SDL_KEYUP;
    // What a press or a key means depends on what the pointer was found over, a frame before.
    if ((isButton || isKey) && moved) break;
    const Event event = std::move(events_.front());
    events_.pop_front();
    if (sdl.type == SDL_MOUSEMOTION) {
      pointAt(sdl.motion.x, sdl.motion.y);
      if (captured) movement_ += Vec2{sdl.motion.xrel, sdl.motion.yrel};
      moved = true;
      continue;
    }
    if (isButton) {
      pointAt(sdl.button.x, sdl.button.y);
      takeButton(ui.editor, sdl.button);
    }
    isKey ? takeKey(ui, screen, sdl.key) : takeOther(ui, event);
    if (isButton || isKey || sdl.type == SDL_TEXTINPUT) break;
  }
  pointerInside_ && !isInGame(ui.editor) ? imgui_input::setPointer(pointer_)
                                         : imgui_input::hidePointer();
}

Steering Input::takeSteering(double seconds) {
  const auto axis = [&](SDL_Scancode more, SDL_Scancode less) {
    return static_cast<float>(held_[more]) - static_cast<float>(held_[less]);
  };
  const Vec3 fly{axis(SDL_SCANCODE_D, SDL_SCANCODE_A), axis(SDL_SCANCODE_W, SDL_SCANCODE_S),
                 axis(SDL_SCANCODE_E, SDL_SCANCODE_Q)};
  return {std::exchange(movement_, Vec2{0}), fly, seconds};
}

play::Controls Input::takeControls() {
  const auto down = held_ | std::exchange(tapped_, {});
  play::Controls controls{.fire = std::exchange(fired_, false) || firing_,
                          .reload = down[SDL_SCANCODE_R],
                          .use = down[SDL_SCANCODE_E]};
  controls.input.keys = {down[SDL_SCANCODE_W],     down[SDL_SCANCODE_S],
                         down[SDL_SCANCODE_A],     down[SDL_SCANCODE_D],
                         down[SDL_SCANCODE_SPACE], down[SDL_SCANCODE_LSHIFT],
                         down[SDL_SCANCODE_LCTRL]};
  for (int slot = 0; slot < play::kHotbarSlots; ++slot) {
    if (down[SDL_SCANCODE_1 + slot]) controls.slot = slot;
  }
  return controls;
}

}  // namespace oz::editor
