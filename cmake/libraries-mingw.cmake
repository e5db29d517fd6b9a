# The libraries for the Windows cross-build: the host's header-only ones, and the others from the
# source packages that tools/build-windows.sh unpacks into OZ_LIBRARY_SOURCES.

# GNU ld takes minutes over the many sections of C++ code. Debian's MinGW ignores -fuse-ld, so lld
# stands in for collect2, which would start ld.
add_link_options(-static -B${CMAKE_CURRENT_LIST_DIR}/lld -fno-use-linker-plugin)
add_compile_definitions(NOMINMAX)
# A folder joined into one unit has more sections than a plain object file can hold.
add_compile_options(-Wa,-mbig-obj)

# Links, so that the host's C headers stay off the include path.
set(headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${headers})
foreach(name glm nlohmann CLI stb tl catch2 utf8cpp qoi.h tiny_gltf.h tiny_obj_loader.h)
  find_file(OZ_HOST_${name} include/${name} PATHS /usr REQUIRED)
  file(CREATE_LINK ${OZ_HOST_${name}} ${headers}/${name} SYMBOLIC)
endforeach()
list(PREPEND CMAKE_INCLUDE_PATH ${headers})
add_library(host_headers INTERFACE)
target_include_directories(host_headers SYSTEM INTERFACE ${headers})
foreach(name glm nlohmann_json CLI11)
  add_library(${name}::${name} ALIAS host_headers)
endforeach()
add_library(tl::expected ALIAS host_headers)

find_file(OZ_ZLIB_LIBRARY x86_64-w64-mingw32/lib/libz.a PATHS /usr REQUIRED)
add_library(ZLIB::ZLIB STATIC IMPORTED GLOBAL)
set_target_properties(ZLIB::ZLIB PROPERTIES IMPORTED_LOCATION ${OZ_ZLIB_LIBRARY})

add_library(fmt STATIC ${OZ_LIBRARY_SOURCES}/fmtlib/src/format.cc)
target_include_directories(fmt SYSTEM PUBLIC ${OZ_LIBRARY_SOURCES}/fmtlib/include)
add_library(fmt::fmt ALIAS fmt)

file(CONFIGURE OUTPUT tiny_obj_loader.cpp
  CONTENT "#define TINYOBJLOADER_IMPLEMENTATION\n#include <tiny_obj_loader.h>\n")
add_library(tinyobjloader STATIC ${PROJECT_BINARY_DIR}/tiny_obj_loader.cpp)
target_link_libraries(tinyobjloader PUBLIC host_headers)
add_library(tinyobjloader::tinyobjloader ALIAS tinyobjloader)

file(GLOB squish_sources ${OZ_LIBRARY_SOURCES}/libsquish/*.cpp)
add_library(squish STATIC ${squish_sources})
target_include_directories(squish SYSTEM PUBLIC ${OZ_LIBRARY_SOURCES}/libsquish)

function(oz_add_sdl)
  foreach(part SHARED TEST JOYSTICK HAPTIC HIDAPI SENSOR POWER RENDER RENDER_D3D VULKAN OPENGLES)
    set(SDL_${part} OFF CACHE BOOL "")
  endforeach()
  add_subdirectory(${OZ_LIBRARY_SOURCES}/libsdl2 sdl2 EXCLUDE_FROM_ALL)
  get_target_property(folders SDL2-static INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(SDL2-static PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
endfunction()

if(OZ_GRAPHICS)
  oz_add_sdl()

  # With the decoders that it brings along, and no others.
  set(mixer_dir ${OZ_LIBRARY_SOURCES}/libsdl2-mixer)
  file(GLOB mixer_sources ${mixer_dir}/src/*.c ${mixer_dir}/src/codecs/*.c)
  add_library(sdl2_mixer STATIC ${mixer_sources})
  target_compile_options(sdl2_mixer PRIVATE -w)
  target_compile_definitions(sdl2_mixer PRIVATE MUSIC_WAV MUSIC_MP3_DRMP3 MUSIC_OGG OGG_USE_STB)
  target_include_directories(sdl2_mixer PRIVATE ${mixer_dir}/src ${mixer_dir}/src/codecs)
  target_include_directories(sdl2_mixer SYSTEM PUBLIC ${mixer_dir}/include)
  target_link_libraries(sdl2_mixer PUBLIC SDL2::SDL2)
  add_library(SDL2_mixer::SDL2_mixer ALIAS sdl2_mixer)

  set(imgui_dir ${OZ_LIBRARY_SOURCES}/imgui)
  file(GLOB imgui_sources ${imgui_dir}/imgui*.cpp ${imgui_dir}/misc/cpp/*.cpp
    ${imgui_dir}/backends/imgui_impl_opengl3.cpp)
  add_library(imgui STATIC ${imgui_sources})
  target_compile_options(imgui PRIVATE -w)
  target_include_directories(imgui SYSTEM PUBLIC ${imgui_dir} ${imgui_dir}/backends ${imgui_dir}/misc/cpp)
  target_link_libraries(imgui PUBLIC SDL2::SDL2 host_headers imm32)
endif()

if(OZ_TESTS)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch_main STATIC ${PROJECT_BINARY_DIR}/catch_main.cpp)
  target_compile_options(catch_main PRIVATE -O0)
  target_link_libraries(catch_main PUBLIC host_headers)
  add_library(Catch2::Catch2WithMain ALIAS catch_main)

  file(GLOB_RECURSE rapidcheck_sources ${OZ_LIBRARY_SOURCES}/rapidcheck/src/*.cpp)
  add_library(rapidcheck STATIC ${rapidcheck_sources})
  target_compile_options(rapidcheck PRIVATE -O0 -w)
  target_include_directories(rapidcheck SYSTEM PUBLIC ${OZ_LIBRARY_SOURCES}/rapidcheck/include)
endif()
