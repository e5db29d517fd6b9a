#include "app/imgui_input.hpp"

#include <imgui.h>

#include <array>
#include <cfloat>
#include <string>

namespace oz::editor::imgui_input {
namespace {

struct EditingKey {
  SDL_Keycode sdl;
  ImGuiKey imgui;
};

constexpr std::array<EditingKey, 22> kEditingKeys{{
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow},
    {SDLK_DOWN, ImGuiKey_DownArrow},
    {SDLK_PAGEUP, ImGuiKey_PageUp},
    {SDLK_PAGEDOWN, ImGuiKey_PageDown},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_INSERT, ImGuiKey_Insert},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_SPACE, ImGuiKey_Space},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
}};

#if IMGUI_VERSION_NUM < 18700
// Each key is its own index, so that panels can ask for it as newer versions do.
void mapKeys() {
  for (const EditingKey& key : kEditingKeys) ImGui::GetIO().KeyMap[key.imgui] = key.imgui;
}

void sendKey(ImGuiKey key, bool down) {
  ImGui::GetIO().KeysDown[key] = down;
}

void sendButton(int button, bool down) {
  ImGui::GetIO().MouseDown[button] = down;
}

void sendPointer(Vec2 point) {
  ImGui::GetIO().MousePos = {point.x, point.y};
}

void sendWheel(Vec2 notches) {
  ImGui::GetIO().MouseWheelH += notches.x;
  ImGui::GetIO().MouseWheel += notches.y;
}

void sendModifiers(bool ctrl, bool shift, bool alt) {
  ImGui::GetIO().KeyCtrl = ctrl;
  ImGui::GetIO().KeyShift = shift;
  ImGui::GetIO().KeyAlt = alt;
}
#else
// We hand over one event a frame ourselves.
void mapKeys() {
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void sendKey(ImGuiKey key, bool down) {
  ImGui::GetIO().AddKeyEvent(key, down);
}

void sendButton(int button, bool down) {
  ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void sendPointer(Vec2 point) {
  ImGui::GetIO().AddMousePosEvent(point.x, point.y);
}

void sendWheel(Vec2 notches) {
  ImGui::GetIO().AddMouseWheelEvent(notches.x, notches.y);
}

void sendModifiers(bool ctrl, bool shift, bool alt) {
  sendKey(ImGuiMod_Ctrl, ctrl);
  sendKey(ImGuiMod_Shift, shift);
  sendKey(ImGuiMod_Alt, alt);
}
#endif

const char* readClipboardText(void* /*user*/) {
  // Dear ImGui borrows the text until it asks again.
  static std::string text;
  char* owned = SDL_GetClipboardText();
  text = owned;
  SDL_free(owned);
  return text.c_str();
}

}  // namespace

void connect() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.GetClipboardTextFn = readClipboardText;
  io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
  mapKeys();
}

void setPointer(Vec2 point) {
  sendPointer(point);
}

void hidePointer() {
  sendPointer(Vec2{-FLT_MAX});
}

void setButton(Uint8 sdlButton, bool down) {
  if (sdlButton == SDL_BUTTON_LEFT) sendButton(ImGuiMouseButton_Left, down);
  if (sdlButton == SDL_BUTTON_RIGHT) sendButton(ImGuiMouseButton_Right, down);
  if (sdlButton == SDL_BUTTON_MIDDLE) sendButton(ImGuiMouseButton_Middle, down);
}

void addWheel(Vec2 notches) {
  sendWheel(notches);
}

void setKey(const SDL_Keysym& key, bool down) {
  constexpr SDL_Keycode kLastAscii = 127;
  const bool isOtherScript =
      key.sym > kLastAscii && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const SDL_Keycode code = isOtherScript ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
  for (const EditingKey& known : kEditingKeys) {
    if (known.sdl == code) sendKey(known.imgui, down);
  }
}

void setModifiers(Uint16 sdlModifiers) {
  sendModifiers((sdlModifiers & (KMOD_CTRL | KMOD_GUI)) != 0, (sdlModifiers & KMOD_SHIFT) != 0,
                (sdlModifiers & KMOD_ALT) != 0);
}

void releaseAll() {
  for (const EditingKey& key : kEditingKeys) sendKey(key.imgui, false);
  for (const int button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle})
    sendButton(button, false);
  sendModifiers(false, false, false);
}

SDL_SystemCursor wantedCursor() {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
      return SDL_SYSTEM_CURSOR_IBEAM;
    case ImGuiMouseCursor_ResizeEW:
      return SDL_SYSTEM_CURSOR_SIZEWE;
    case ImGuiMouseCursor_ResizeNS:
      return SDL_SYSTEM_CURSOR_SIZENS;
    case ImGuiMouseCursor_ResizeAll:
      return SDL_SYSTEM_CURSOR_SIZEALL;
    case ImGuiMouseCursor_Hand:
      return SDL_SYSTEM_CURSOR_HAND;
    default:
      return SDL_SYSTEM_CURSOR_ARROW;
  }
}

}  // namespace oz::editor::imgui_input
