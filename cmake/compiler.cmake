set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A layer then compiles without waiting for those that it links, so that no core is idle.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# No NDEBUG: a broken invariant must stop the program before it damages a map.
set(CMAKE_CXX_FLAGS_RELEASE ${OZ_OPTIMISE})
set(CMAKE_C_FLAGS_RELEASE ${OZ_OPTIMISE})

find_program(OZ_CCACHE ccache)
if(OZ_CCACHE)
  # Without these, it caches nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${OZ_CCACHE})
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>)
  set(CMAKE_C_COMPILER_LAUNCHER ${OZ_CCACHE})
endif()

# The player's tick and the generated textures must round alike on every processor.
add_compile_options(-ffp-contract=off)

if(OZ_SANITIZE)
  add_compile_options(-fsanitize=${OZ_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # An index past a vector's end may still lie in its spare room, where ASan sees nothing.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${OZ_SANITIZE})
endif()

set(OZ_WARNINGS
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
  -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
  # Designated initialisers leave fields at their defaults on purpose.
  -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises these inside std::string, std::optional and std::variant (GCC bugs 105329, 80635).
  list(APPEND OZ_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It takes a source file that is included for a header.
  list(APPEND OZ_WARNINGS -Wno-subobject-linkage)
endif()
if(MINGW)
  # It judges the visibility of types, which means nothing on Windows.
  list(APPEND OZ_WARNINGS -Wno-attributes)
endif()
if(OZ_WERROR)
  list(APPEND OZ_WARNINGS -Werror)
endif()
