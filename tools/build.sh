#!/usr/bin/env bash
# Installs what is missing and builds optimised programs into build/bin/.
# Usage: tools/build.sh [TARGET...]    (the three programs, unless targets are named)
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

need_packages "${BUILD_PACKAGES[@]}"
(($# > 0)) || set -- ozedit oztool worldcheck
options=()
[[ -z ${OZ_WERROR:-} ]] || options+=("-DOZ_WERROR=$OZ_WERROR")
if [[ ! -e $OZ_ROOT/build/cmake_install.cmake || ${#options[@]} -gt 0 ]]; then
  configure "$OZ_ROOT/build" "${options[@]}"
fi
build_targets "$OZ_ROOT/build" "$@"
