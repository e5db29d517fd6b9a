# The libraries as the system has them.

find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)

oz_header_package(squish squish.h)
find_library(OZ_SQUISH_LIBRARY squish REQUIRED)
target_link_libraries(squish INTERFACE ${OZ_SQUISH_LIBRARY})

if(OZ_GRAPHICS)
  find_package(SDL2 CONFIG REQUIRED)
  find_package(SDL2_mixer CONFIG REQUIRED)

  oz_header_package(imgui imgui.h imgui)
  find_library(OZ_IMGUI_LIBRARY NAMES libimgui.a imgui REQUIRED)
  find_library(OZ_STB_LIBRARY NAMES libstb.a stb REQUIRED)
  target_include_directories(imgui SYSTEM INTERFACE ${imgui_INCLUDE}/backends)
  target_link_libraries(imgui INTERFACE ${OZ_IMGUI_LIBRARY} ${OZ_STB_LIBRARY} SDL2::SDL2 ${CMAKE_DL_LIBS})
endif()

if(OZ_TESTS)
  find_package(Catch2 CONFIG REQUIRED)
  find_package(rapidcheck CONFIG REQUIRED)
  find_package(benchmark CONFIG)
endif()
