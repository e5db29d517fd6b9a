# The layers, lowest first. Each links only those above it in this file.

oz_library(oz_base base glm::glm fmt::fmt Threads::Threads)
target_include_directories(oz_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(oz_base PUBLIC OZ_VERSION="${PROJECT_VERSION}")

oz_library(oz_format format oz_base nlohmann_json::nlohmann_json ZLIB::ZLIB)

oz_library(oz_assets assets oz_format)

oz_library(oz_world world oz_assets)

oz_library(oz_geometry geometry oz_world)

oz_library(oz_collision collision oz_world)
