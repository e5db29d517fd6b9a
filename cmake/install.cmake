# The programs find share/ozedit from their own folder, so the installed tree may be moved.

set(docs share/doc/ozedit)
install(TARGETS worldcheck DESTINATION bin)
install(FILES LICENSE DESTINATION ${docs} RENAME copyright)
install(FILES README.md CHANGELOG.md DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})
if(NOT OZ_GRAPHICS)
  return()
endif()

install(TARGETS ozedit oztool DESTINATION bin)
install(DIRECTORY shaders starts GameData ${PROJECT_BINARY_DIR}/share/ozedit/fonts DESTINATION share/ozedit)
install(FILES packaging/ozedit.png DESTINATION share/ozedit)

# The notices of the fonts, and of the libraries that are compiled into the programs.
set(shipped fonts-inter fonts-fork-awesome fonts-dejavu-core libimgui-dev python3-glad libglm-dev
  libfmt-dev libcli11-dev nlohmann-json3-dev libstb-dev libqoi-dev libtinygltf-dev libexpected-dev
  libutfcpp-dev)
if(WIN32)
  list(APPEND shipped libsdl2-dev libsdl2-mixer-dev libtinyobjloader-dev libsquish-dev libz-mingw-w64-dev
    mingw-w64-common)
endif()
foreach(package IN LISTS shipped)
  find_file(OZ_LICENCE_${package} share/doc/${package}/copyright PATHS /usr)
  if(OZ_LICENCE_${package})
    file(REAL_PATH ${OZ_LICENCE_${package}} notice)
    install(FILES ${notice} DESTINATION ${docs}/licences RENAME ${package}.txt)
  else()
    install(CODE "message(WARNING \"The licence of ${package} was not found: add it before you pass this on\")")
  endif()
endforeach()

set(CPACK_PACKAGE_NAME ozedit)
set(CPACK_PACKAGE_VENDOR "The OzEdit project")
set(CPACK_STRIP_FILES ON)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(OZ_WINDOWS_NAME ozedit-${PROJECT_VERSION}-windows)
  set(CPACK_PACKAGE_FILE_NAME ${OZ_WINDOWS_NAME})
else()
  install(FILES packaging/ozedit.desktop DESTINATION share/applications)
  install(FILES packaging/ozedit.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(FILES packaging/ozedit-mime.xml DESTINATION share/mime/packages RENAME ozedit.xml)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_FILE_NAME ozedit-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER ${CPACK_PACKAGE_VENDOR})
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Edits, checks and play-tests the worlds of the game Angels-95.\nIt holds the editor ozedit, and the commands worldcheck and oztool.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # SDL loads OpenGL as it runs, so dpkg-shlibdeps cannot see these.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
endif()
include(CPack)
