# The command-line programs.

oz_program(worldcheck worldcheck/*.cpp oz_check CLI11::CLI11)

oz_library(oz_painters oztool/painters fast oz_assets)
target_include_directories(oz_painters PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/oztool)

if(OZ_GRAPHICS)
  oz_program(oztool oztool/*.cpp oz_export oz_render oz_painters CLI11::CLI11)
endif()
