# Installs the build, moves it, and from a third folder has the editor open, play and save a copy
# of a shipped map. No path is ASCII. Takes BUILD; for Windows also RUNNER, SUFFIX, and the name of
# the ZIP that is unpacked instead of installing.

set(scratch ${BUILD}/install-test)
set(prefix "${scratch}/Programme für 海")
set(work "${scratch}/Карты")
file(REMOVE_RECURSE ${scratch})

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

file(MAKE_DIRECTORY ${work})
if(ZIP)
  file(ARCHIVE_EXTRACT INPUT ${BUILD}/${ZIP}.zip DESTINATION ${scratch})
  file(RENAME ${scratch}/${ZIP} ${prefix})
else()
  run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/first)
  file(RENAME ${scratch}/first ${prefix})
endif()
file(GLOB_RECURSE files LIST_DIRECTORIES true ${prefix}/*)
foreach(file IN LISTS files)
  if(IS_SYMLINK ${file})
    message(FATAL_ERROR "${file} is a link, and may lead back to the checkout")
  endif()
endforeach()

file(RELATIVE_PATH shipped ${work} ${prefix}/share/ozedit/GameData/Worlds/ThreeChecks)
set(copy "GameData/Worlds/Höhle 洞/World.ozone")
file(WRITE "${work}/première.txt" "play\nwait 3\nstop\nsave-as ${copy}\n")
file(WRITE "${work}/again.txt" "select-all\nmove 1 0 0\nsave\n")
file(MAKE_DIRECTORY "${work}/GameData/Worlds/Höhle 洞")
set(ENV{XDG_STATE_HOME} ${scratch}/state)
set(bin ${prefix}/bin)

run(${RUNNER} ${bin}/ozedit${SUFFIX} ${shipped} --script première.txt)
run(${CMAKE_COMMAND} -E compare_files ${shipped}/World.ozone ${copy})

run(${RUNNER} ${bin}/oztool${SUFFIX} dump statements ${copy})
set(before "${output}")
run(${RUNNER} ${bin}/ozedit${SUFFIX} ${copy} --script again.txt)
run(${RUNNER} ${bin}/oztool${SUFFIX} dump statements ${copy})
if(output STREQUAL before)
  message(FATAL_ERROR "The move was not saved")
endif()

# These paths begin with a slash, which Windows programs are apt to read as an option.
set(bundle "${scratch}/Bündel")
run(${RUNNER} ${bin}/oztool${SUFFIX} export --bundle ${prefix}/share/ozedit/GameData/Worlds/Sektor_01_SilentPines ${bundle})
# A file left out would be an error. The portal to the next world, which no bundle holds, is a warning.
run(${RUNNER} ${bin}/worldcheck${SUFFIX} --root ${bundle} ${bundle}/GameData/Worlds/Sektor_01_SilentPines)
run(${RUNNER} ${bin}/oztool${SUFFIX} shot ${bundle}/GameData/Worlds/Sektor_01_SilentPines Вид.png --res 64x36)
if(NOT EXISTS ${work}/Вид.png)
  message(FATAL_ERROR "oztool wrote no picture")
endif()

execute_process(COMMAND ${RUNNER} ${bin}/worldcheck${SUFFIX} ${copy} WORKING_DIRECTORY ${work}
  OUTPUT_FILE ${scratch}/report.txt)
file(READ ${scratch}/report.txt report)
file(READ ${scratch}/report.txt bytes HEX)
if(NOT report MATCHES "${copy}.*primitives" OR bytes MATCHES "0d0a$")
  message(FATAL_ERROR "worldcheck's report lacks the world's name, or has CRLF:\n${report}")
endif()
file(REMOVE_RECURSE ${scratch})
