# The command-line programs.

if(OZ_GRAPHICS)
  oz_program(oztool oztool oz_play oz_headless CLI11::CLI11)
endif()
