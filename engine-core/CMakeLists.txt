# The layers, lowest first. Each links only those above it in this file.

oz_library(oz_base base fast oz_common)
target_link_libraries(oz_base PRIVATE utf8_headers)
target_include_directories(oz_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

oz_library(oz_system system light oz_base)

oz_library(oz_format format fast oz_system nlohmann_json::nlohmann_json ZLIB::ZLIB)

oz_library(oz_assets assets fast oz_format)
target_link_libraries(oz_assets PRIVATE stb_headers qoi_headers gltf_headers squish tinyobjloader::tinyobjloader)
# Parsing is a small part of loading a model, and this file is slow to optimise.
set_source_files_properties(assets/models/gltf_file.cpp PROPERTIES COMPILE_OPTIONS -Og SKIP_PRECOMPILE_HEADERS ON)

oz_library(oz_world world fast oz_assets)

oz_library(oz_geometry geometry fast oz_world)

oz_library(oz_collision collision fast oz_world)

oz_library(oz_play play fast oz_collision)

oz_library(oz_nav nav fast oz_play)

oz_library(oz_edit edit fast oz_geometry oz_nav)

oz_library(oz_check check fast oz_edit)

oz_library(oz_language language light oz_check)

oz_library(oz_export export light oz_check)

if(OZ_GRAPHICS)
  oz_library(oz_scene scene fast oz_geometry oz_nav)

  oz_library(oz_render render fast oz_scene glad SDL2::SDL2)
  target_link_libraries(oz_render PRIVATE stb_headers)
endif()
