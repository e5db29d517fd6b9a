# Every library comes from the distribution's packages; tools/build.sh installs them.

find_package(Threads REQUIRED)

# Makes an interface target of a header that comes with no CMake package.
function(oz_header_package target header)
  find_path(${target}_INCLUDE ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${${target}_INCLUDE})
endfunction()

if(OZ_LIBRARY_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/libraries-mingw.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/libraries-system.cmake)
endif()

oz_header_package(stb_headers stb_image.h stb)
oz_header_package(qoi_headers qoi.h)
oz_header_package(gltf_headers tiny_gltf.h)
oz_header_package(utf8_headers utf8.h utf8cpp)

if(OZ_GRAPHICS)
  find_program(OZ_GLAD glad REQUIRED)
  set(glad_dir ${PROJECT_BINARY_DIR}/glad)
  if(NOT EXISTS ${glad_dir}/src/gl.c)
    execute_process(
      COMMAND ${OZ_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  add_library(glad STATIC ${glad_dir}/src/gl.c)
  target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)

  # The programs look for their fonts in ../share/ozedit, built or installed.
  find_file(OZ_FONT_TEXT share/fonts/opentype/inter/Inter-Regular.otf PATHS /usr REQUIRED)
  find_file(OZ_FONT_BOLD share/fonts/opentype/inter/Inter-SemiBold.otf PATHS /usr REQUIRED)
  find_file(OZ_FONT_MONO share/fonts/truetype/dejavu/DejaVuSansMono.ttf PATHS /usr REQUIRED)
  find_file(OZ_FONT_ICONS share/fonts/truetype/fork-awesome/forkawesome-webfont.ttf PATHS /usr REQUIRED)
  set(OZ_FONTS ${OZ_FONT_TEXT} ${OZ_FONT_BOLD} ${OZ_FONT_MONO} ${OZ_FONT_ICONS})
  file(COPY ${OZ_FONTS} DESTINATION ${PROJECT_BINARY_DIR}/share/ozedit/fonts FOLLOW_SYMLINK_CHAIN)
  file(COPY ${PROJECT_SOURCE_DIR}/packaging/ozedit.png DESTINATION ${PROJECT_BINARY_DIR}/share/ozedit)
endif()
