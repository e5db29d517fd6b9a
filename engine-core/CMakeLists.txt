# The layers, lowest first. Each links only those above it in this file.

oz_library(oz_base base glm::glm fmt::fmt Threads::Threads)
target_include_directories(oz_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(oz_base PUBLIC OZ_VERSION="${PROJECT_VERSION}")

oz_library(oz_format format oz_base nlohmann_json::nlohmann_json ZLIB::ZLIB)

oz_library(oz_assets assets oz_format)
target_link_libraries(oz_assets PRIVATE stb_headers qoi_headers gltf_headers nlohmann_json::nlohmann_json)
# Parsing is a small part of loading a model, and this file is slow to optimise.
set_source_files_properties(assets/gltf.cpp PROPERTIES COMPILE_OPTIONS -O1)

oz_library(oz_world world oz_assets)

oz_library(oz_geometry geometry oz_world)

oz_library(oz_collision collision oz_world)

oz_library(oz_play play oz_collision)

oz_library(oz_nav nav oz_play)

oz_library(oz_check check oz_geometry oz_nav)

oz_library(oz_edit edit oz_check)

if(OZ_GRAPHICS)
  oz_library(oz_render render oz_geometry oz_nav glad)
  target_link_libraries(oz_render PRIVATE stb_headers)

  # A context for shots and tests. It stands apart, so that the renderer knows no window system.
  oz_library(oz_headless headless oz_render SDL2::SDL2)
endif()
