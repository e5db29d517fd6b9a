cmake_minimum_required(VERSION 3.22)
project(OzEdit VERSION 0.2.0 DESCRIPTION "A level editor for Ozone worlds" LANGUAGES C CXX)

option(OZ_JOIN_TARGETS "Compile each target as one unit, for clang-tidy" OFF)
option(OZ_WERROR "Treat compiler warnings as errors" OFF)
option(OZ_TESTS "Build the tests" ON)
option(OZ_GRAPHICS "Build the renderer, the editor and oztool" ON)
option(OZ_FUZZ "Link the fuzzers; needs clang" OFF)
set(OZ_OPTIMISE -O2 CACHE STRING "The optimisation flag of a Release build")
set(OZ_OPTIMISE_LIGHT -Og CACHE STRING "The same, for code that runs once a click or a frame")
set(OZ_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/compiler.cmake)
include(cmake/packages.cmake)
include(cmake/targets.cmake)

add_subdirectory(engine-core)
add_subdirectory(tools)
if(OZ_GRAPHICS)
  add_subdirectory(editor)
endif()

include(cmake/install.cmake)

if(OZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
