# The command-line programs.

oz_program(worldcheck worldcheck oz_check CLI11::CLI11)

if(OZ_GRAPHICS)
  oz_program(oztool oztool oz_edit oz_headless CLI11::CLI11)
endif()
