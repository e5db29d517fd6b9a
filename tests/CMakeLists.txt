find_package(Catch2 CONFIG REQUIRED)

oz_library(oz_test_support support oz_world Catch2::Catch2WithMain)
target_include_directories(oz_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Only this file knows where the checkout is, so that the others can come from a compiler cache.
set_source_files_properties(support/places.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "OZ_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";OZ_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# oz_tests(FOLDER [LINKS...]): the program build/tests/FOLDER_tests.
function(oz_tests folder)
  add_executable(${folder}_tests)
  oz_add_sources(${folder}_tests ${folder})
  # Test code runs once, so optimising it costs more time than it saves.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE oz_test_support ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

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

find_package(rapidcheck CONFIG REQUIRED)
oz_tests(check oz_check rapidcheck)

oz_tests(worldcheck)
add_dependencies(worldcheck_tests worldcheck)

oz_tests(edit oz_edit)

if(OZ_GRAPHICS)
  oz_tests(editor oz_editor_actions)

  oz_tests(window oz_editor_app)
  add_dependencies(window_tests ozedit)
endif()

# build/bin/ozbench. It is not part of the default build: tools/bench.sh makes and runs it.
find_package(benchmark CONFIG)
if(benchmark_FOUND AND OZ_GRAPHICS)
  oz_program(ozbench bench oz_editor_app oz_headless oz_test_support benchmark::benchmark)
  set_target_properties(ozbench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
