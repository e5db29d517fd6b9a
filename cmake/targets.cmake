# One folder is one target, made of the sources in it.

# Shaders and GameData are linked, not copied, so that a change shows in the running editor.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ozedit)
foreach(folder shaders GameData)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/ozedit/${folder} SYMBOLIC)
endforeach()

function(oz_add_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE ${OZ_WARNINGS})
endfunction()

# oz_library(TARGET FOLDER [LINKS...]): a layer. Its links are all that it may use.
function(oz_library target folder)
  add_library(${target} STATIC)
  oz_add_sources(${target} ${folder})
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# oz_program(TARGET FOLDER [LINKS...]): a program in build/bin.
function(oz_program target folder)
  add_executable(${target})
  oz_add_sources(${target} ${folder})
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
