# A target is made of the sources under its folder. Most compile time goes to library headers, so
# those are precompiled once, and the sources of each folder are joined into one unit. Names in
# unnamed namespaces must therefore be unique within a folder. clang-tidy walks the library headers
# again for each unit, so it joins a whole target, and needs them unique there.

# These are linked, not copied, so that a change shows in the running editor.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ozedit)
foreach(folder shaders starts GameData)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/ozedit/${folder} SYMBOLIC)
endforeach()

# What every target compiles with. A precompiled header serves only units that are compiled alike.
add_library(oz_common INTERFACE)
target_link_libraries(oz_common INTERFACE glm::glm fmt::fmt tl::expected Threads::Threads)
target_compile_definitions(oz_common INTERFACE OZ_VERSION="${PROJECT_VERSION}" SDL_MAIN_HANDLED)
target_compile_options(oz_common INTERFACE ${OZ_WARNINGS})

set(OZ_COMMON_HEADERS <algorithm> <array> <atomic> <cmath> <deque> <filesystem> <functional> <map>
  <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
  <fmt/core.h> <glm/common.hpp> <glm/geometric.hpp> <glm/mat4x4.hpp> <glm/trigonometric.hpp>
  <glm/vec2.hpp> <glm/vec3.hpp> <glm/vec4.hpp> <tl/expected.hpp>)

# oz_pace(NAME FLAG [HEADERS...]): a way to compile, with its precompiled header.
function(oz_pace name flag)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(oz_pace_${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(oz_pace_${name} PRIVATE oz_common)
  target_compile_options(oz_pace_${name} PRIVATE ${flag})
  target_precompile_headers(oz_pace_${name} PRIVATE ${OZ_COMMON_HEADERS} ${ARGN})
  set(OZ_PACE_${name} ${flag} CACHE INTERNAL "")
endfunction()

oz_pace(fast ${OZ_OPTIMISE})
oz_pace(light ${OZ_OPTIMISE_LIGHT})

# oz_compile(TARGET PACE SOURCES...)
function(oz_compile target pace)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(OZ_JOIN_TARGETS)
      set(group all)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE oz_common)
  target_compile_options(${target} PRIVATE ${OZ_PACE_${pace}})
  target_precompile_headers(${target} REUSE_FROM oz_pace_${pace})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# oz_library(TARGET FOLDER PACE [LINKS...]): a layer. Its links are all that it may use.
function(oz_library target folder pace)
  add_library(${target} STATIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  oz_compile(${target} ${pace} ${sources})
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# oz_program(TARGET SOURCES_GLOB [LINKS...]): a program in build/bin.
function(oz_program target pattern)
  add_executable(${target})
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  oz_compile(${target} light ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
