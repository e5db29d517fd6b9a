#pragma once

#include <SDL.h>

#include "base/math.hpp"

// SDL's input, handed to Dear ImGui. Its own SDL backend polls the pointer instead of reading
// events, and so loses quick clicks. This is the one place that knows its versions apart.
namespace oz::editor::imgui_input {

void connect();
void setPointer(Vec2 point);
void hidePointer();
void setButton(Uint8 sdlButton, bool down);
void addWheel(Vec2 notches);
void setKey(const SDL_Keysym& key, bool down);
void setModifiers(Uint16 sdlModifiers);
void releaseAll();
SDL_SystemCursor wantedCursor();

}  // namespace oz::editor::imgui_input
