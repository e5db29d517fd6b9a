#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. It needs no display.
# Usage: tools/test.sh [ctest's options]
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

"$OZ_ROOT/tools/build.sh" all
# The hook and the language server are tested with the programs that run them.
need_packages git-lfs pre-commit neovim
if [[ -n ${OZ_SAMPLE_WORLDS:-} ]]; then
  OZ_SAMPLE_WORLDS=$(cd "$OZ_SAMPLE_WORLDS" && pwd)
else
  say "OZ_SAMPLE_WORLDS is not set, so the tests on the game's own worlds are skipped"
fi
exec ctest --test-dir "$OZ_ROOT/build" --output-on-failure --parallel "$(cores)" "$@"
