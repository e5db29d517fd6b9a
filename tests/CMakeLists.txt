# Test code runs once, so optimising it costs more time than it saves.
oz_pace(test -O0 ${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp)
target_link_libraries(oz_pace_test PRIVATE Catch2::Catch2WithMain)

oz_library(oz_test_support support test oz_world Catch2::Catch2WithMain)
target_include_directories(oz_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Only this file knows where the checkout is, so that the others can come from a compiler cache.
set_source_files_properties(support/places.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS "OZ_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";OZ_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
if(WIN32)
  # For support/city.cpp.
  execute_process(COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/make-city.py 1000
    OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/city-1000.ozone COMMAND_ERROR_IS_FATAL ANY)
endif()

add_subdirectory(fuzz)

# oz_tests(FOLDER [LINKS...]): the program build/tests/FOLDER_tests.
function(oz_tests folder)
  add_executable(${folder}_tests)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  oz_compile(${folder}_tests test ${sources})
  target_link_libraries(${folder}_tests PRIVATE oz_test_support ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

# Tests that need neither OpenGL nor our programs. They also run under the sanitizers and Wine.
add_custom_target(windowless_tests)
function(oz_windowless_tests folder)
  oz_tests(${folder} ${ARGN})
  set_tests_properties(${folder} PROPERTIES LABELS windowless)
  add_dependencies(windowless_tests ${folder}_tests)
endfunction()

oz_windowless_tests(base)
oz_windowless_tests(system)
oz_windowless_tests(format)
oz_windowless_tests(assets oz_painters)
oz_windowless_tests(world oz_geometry)
oz_windowless_tests(geometry oz_geometry)
oz_windowless_tests(collision oz_collision)
oz_windowless_tests(play oz_play)
oz_windowless_tests(nav oz_nav)
oz_windowless_tests(check oz_check rapidcheck)
oz_windowless_tests(language oz_lsp)
oz_windowless_tests(edit oz_check)
oz_windowless_tests(kits oz_check rapidcheck)
oz_windowless_tests(terrain oz_check rapidcheck)
oz_windowless_tests(export oz_export)
oz_windowless_tests(properties oz_check oz_fuzz_targets rapidcheck)
# The slowest start first, so that no core is left with one of them at the end.
set_tests_properties(nav kits PROPERTIES COST 100)

oz_tests(worldcheck)
add_dependencies(worldcheck_tests worldcheck)

if(NOT OZ_GRAPHICS)
  return()
endif()

oz_windowless_tests(editor oz_editor_actions)

oz_tests(render oz_render oz_painters)
add_dependencies(render_tests oztool)

oz_tests(maps oz_play oz_export)
add_dependencies(maps_tests worldcheck oztool ozedit)

oz_tests(team oz_editor_actions)
add_dependencies(team_tests oztool)

oz_tests(window oz_editor_app)
add_dependencies(window_tests ozedit worldcheck)
# The OpenGL driver never frees some of its memory.
set_tests_properties(window PROPERTIES LABELS panels COST 100 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

# A sanitizer's own memory would break the caps.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT OZ_SANITIZE)
  oz_tests(limits)
  add_dependencies(limits_tests worldcheck oztool)
endif()

if(WIN32)
  set(windows_only -DRUNNER=${CMAKE_CROSSCOMPILING_EMULATOR} -DSUFFIX=.exe -DZIP=${OZ_WINDOWS_NAME})
endif()
add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} ${windows_only}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/install/installed.cmake)
set_tests_properties(install PROPERTIES LABELS install)

# build/bin/ozbench. It is not part of the default build: tools/bench.sh makes and runs it.
if(benchmark_FOUND)
  oz_program(ozbench bench/*.cpp oz_editor_app oz_lsp oz_test_support benchmark::benchmark)
  set_target_properties(ozbench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
