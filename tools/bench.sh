#!/usr/bin/env bash
# Builds and runs the benchmarks. Set OZ_SAMPLE_WORLDS to add the game's own worlds.
# Usage: tools/bench.sh [--benchmark_filter=REGEX]
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

"$OZ_ROOT/tools/build.sh" ozbench ozedit worldcheck
use_private_packages
exec "$OZ_ROOT/build/bin/ozbench" "$@"
