# The command-line programs.

oz_library(oz_lsp worldcheck/lsp light oz_language)
target_include_directories(oz_lsp PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/worldcheck)

oz_program(worldcheck worldcheck/*.cpp oz_lsp CLI11::CLI11)

oz_library(oz_painters oztool/painters fast oz_assets)
target_include_directories(oz_painters PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/oztool)

if(OZ_GRAPHICS)
  oz_program(oztool oztool/*.cpp oz_export oz_render oz_painters CLI11::CLI11)
endif()
