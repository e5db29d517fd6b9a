# The first four know nothing of SDL, Dear ImGui or OpenGL, and are tested without a window.
oz_library(oz_editor_files files fast oz_export)
target_include_directories(oz_editor_files PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

oz_library(oz_editor_state state fast oz_editor_files oz_language oz_scene)

oz_library(oz_editor_tools tools light oz_editor_state)

oz_library(oz_editor_actions actions light oz_editor_tools)

oz_library(oz_editor_ui ui light oz_editor_actions oz_render imgui)

oz_library(oz_editor_app app light oz_editor_ui SDL2_mixer::SDL2_mixer)

oz_program(ozedit app/main.cpp oz_editor_app CLI11::CLI11)
