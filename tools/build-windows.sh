#!/usr/bin/env bash
# Cross-builds the three programs with MinGW into build-windows/ozedit-VERSION-windows.zip.
# With --test, it also runs the windowless tests, and the programs from the zip, under Wine.
# Usage: tools/build-windows.sh [--test] [CMAKE_ARGUMENT...]
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

folder=$OZ_ROOT/build-windows
sources=$OZ_ROOT/.deps/sources

# Debian has no MinGW build of these libraries, so they are built from its source packages.
fetch_sources() {
  local names=(libsdl2 libsdl2-mixer imgui fmtlib libsquish)
  [[ $tests == OFF ]] || names+=(rapidcheck)
  [[ $(cat "$sources/complete" 2>/dev/null) != "${names[*]}" ]] || return 0
  local name state=$sources/apt
  local apt=(apt-get -qq -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache"
    -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=/dev/null
    -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
  rm -rf "$sources"
  mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
  # shellcheck disable=SC2016  # apt fills these in
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' "Release: $(release_name)" | sort -u >"$state/sources.list"
  "${apt[@]}" update >&2
  for name in "${names[@]}"; do
    (cd "$state" && "${apt[@]}" source --download-only "$name" >&2)
    dpkg-source -q --no-copy --extract "$state/$name"_*.dsc "$sources/$name" >&2
  done
  rm -r "$state"
  echo "${names[*]}" >"$sources/complete"
}

release_name() {
  sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

test_under_wine() {
  export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
  # The tests run side by side, so Wine's folder is made before them.
  xvfb-run -a wineboot --init
  wineserver --wait
  xvfb-run -a -s "-screen 0 1600x1000x24" \
    ctest --test-dir "$folder" --output-on-failure --parallel "$(cores)" --label-regex 'windowless|install'
}

tests=OFF
if [[ ${1:-} == --test ]]; then
  tests=ON
  shift
  need_packages wine wine64 xvfb xauth
fi
need_packages "${BUILD_PACKAGES[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev lld dpkg-dev
fetch_sources
configure "$folder" --toolchain "$OZ_ROOT/cmake/mingw-toolchain.cmake" "-DOZ_LIBRARY_SOURCES=$sources" \
  "-DOZ_TESTS=$tests" "$@"
build_targets "$folder" ozedit oztool worldcheck
(cd "$folder" && cpack >&2)
if [[ $tests == ON ]]; then
  build_targets "$folder" windowless_tests
  test_under_wine
fi
