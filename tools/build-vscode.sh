#!/usr/bin/env bash
# Builds the VS Code extension as build/ozone.vsix. It needs Node.js 18 or later, and fetches from npm.
# Usage: tools/build-vscode.sh
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

command -v npm >/dev/null || need_packages npm
mkdir -p "$OZ_ROOT/build/vscode"
cd "$OZ_ROOT/build/vscode"
cp "$OZ_ROOT"/packaging/vscode/* "$OZ_ROOT/LICENSE" .
npm install --ignore-scripts --no-audit --no-fund
npx vsce package --allow-missing-repository --out ../ozone.vsix
