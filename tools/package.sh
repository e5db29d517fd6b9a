#!/usr/bin/env bash
# Builds the programs, and packs them as a .deb and a .tar.gz in build/.
# Usage: tools/package.sh
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

"$OZ_ROOT/tools/build.sh"
need_packages dpkg-dev file
cd "$OZ_ROOT/build"
exec cpack
