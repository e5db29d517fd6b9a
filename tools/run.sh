#!/usr/bin/env bash
# Installs what is missing, builds, and opens the editor.
# Usage: tools/run.sh [WORLD] [ozedit's options]
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

"$OZ_ROOT/tools/build.sh"
use_private_packages
exec "$OZ_ROOT/build/bin/ozedit" "$@"
