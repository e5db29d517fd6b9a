# The first three know nothing of SDL, Dear ImGui or OpenGL, and are tested without a window.
oz_library(oz_editor_state state oz_edit oz_nav oz_render)
target_include_directories(oz_editor_state PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

oz_library(oz_editor_tools tools oz_editor_state)

oz_library(oz_editor_actions actions oz_editor_tools)
# The table's code runs once a click, and is slow to optimise.
target_compile_options(oz_editor_actions PRIVATE -O1)

oz_library(oz_editor_panels panels oz_editor_actions imgui)
target_compile_options(oz_editor_panels PRIVATE -O1)

oz_library(oz_editor_app app oz_editor_panels)
target_compile_definitions(oz_editor_app PUBLIC SDL_MAIN_HANDLED)

oz_program(ozedit program oz_editor_app CLI11::CLI11)
target_compile_options(ozedit PRIVATE -O1)
