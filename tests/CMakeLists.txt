oz_library(oz_test_support support oz_world Catch2::Catch2WithMain)
target_include_directories(oz_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Only this file knows where the checkout is, so that the others can come from a compiler cache.
set_source_files_properties(support/places.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "OZ_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";OZ_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# The Windows build has no RapidCheck.
function(oz_leave_out_properties target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include .(rapidcheck.h|support/properties.hpp)")
    if(includes)
      set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
  endforeach()
endfunction()

# oz_tests(FOLDER [LINKS...]): the program build/tests/FOLDER_tests.
function(oz_tests folder)
  add_executable(${folder}_tests)
  oz_add_sources(${folder}_tests ${folder})
  # Test code runs once, so optimising it costs more time than it saves.
  target_compile_options(${folder}_tests PRIVATE -O0)
  if(NOT TARGET rapidcheck)
    list(REMOVE_ITEM ARGN rapidcheck)
    oz_leave_out_properties(${folder}_tests)
  endif()
  target_link_libraries(${folder}_tests PRIVATE oz_test_support ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests)
  # These also run under the sanitizers and under Wine.
  if(folder MATCHES "^(base|format|assets|world|geometry|collision|play|nav|check)$")
    set_tests_properties(${folder} PROPERTIES LABELS core)
    add_dependencies(core_tests ${folder}_tests)
  endif()
endfunction()

add_custom_target(core_tests)

oz_tests(base)

oz_tests(format)

oz_tests(assets)

oz_tests(world)

oz_tests(geometry oz_geometry)

oz_tests(collision oz_collision)

oz_tests(play oz_play)

oz_tests(nav oz_nav)

if(OZ_GRAPHICS)
  oz_tests(render oz_headless)
  add_dependencies(render_tests oztool)
endif()

add_subdirectory(fuzz)

oz_tests(check oz_check rapidcheck)

oz_tests(properties oz_edit oz_fuzz_targets rapidcheck)

oz_tests(worldcheck)
add_dependencies(worldcheck_tests worldcheck)

oz_tests(edit oz_edit)

oz_tests(kits oz_edit rapidcheck)

oz_tests(export oz_edit)

if(OZ_GRAPHICS)
  oz_tests(maps oz_play)
  add_dependencies(maps_tests worldcheck oztool)
endif()

if(OZ_GRAPHICS)
  oz_tests(editor oz_editor_actions)

  oz_tests(window oz_editor_app)
  add_dependencies(window_tests ozedit)
endif()

# A sanitizer's own memory would break the caps.
if(OZ_GRAPHICS AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT OZ_SANITIZE)
  oz_tests(limits)
  add_dependencies(limits_tests worldcheck oztool)
endif()

if(OZ_GRAPHICS)
  add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR}
    -DRUNNER=${CMAKE_CROSSCOMPILING_EMULATOR} -DSUFFIX=${CMAKE_EXECUTABLE_SUFFIX}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/install/installed.cmake)
  set_tests_properties(install PROPERTIES LABELS install)
endif()

# build/bin/ozbench. It is not part of the default build: tools/bench.sh makes and runs it.
if(benchmark_FOUND AND OZ_GRAPHICS)
  oz_program(ozbench bench oz_editor_app oz_headless oz_test_support benchmark::benchmark)
  set_target_properties(ozbench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
