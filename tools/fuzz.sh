#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under ASan and UBSan. It stops at the first fault, and leaves
# the input in build-fuzz/faults/. The corpus grows from run to run.
# Usage: tools/fuzz.sh [SECONDS [world|script|package|dds]...]    (600 seconds each, all four)
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(world script package dds)
folder=$OZ_ROOT/build-fuzz

need_packages "${BUILD_PACKAGES[@]}" clang libclang-rt-dev
configure "$folder" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DOZ_FUZZ=ON -DOZ_GRAPHICS=OFF \
  -DOZ_SANITIZE=address,undefined,fuzzer-no-link -DOZ_OPTIMISE=-O1
build_targets "$folder" "${targets[@]/#/fuzz_}"

mkdir -p "$folder/faults"
for target in "${targets[@]}"; do
  corpus=$folder/corpus/$target
  python3 "$OZ_ROOT/tests/fuzz/seeds.py" "$target" "$corpus"
  say "fuzzing $target for $seconds seconds"
  time "$folder/tests/fuzz/fuzz_$target" "$corpus" -dict="$corpus.dict" -max_total_time="$seconds" \
    -max_len=1024 -timeout=25 -malloc_limit_mb=512 -print_final_stats=1 \
    -artifact_prefix="$folder/faults/$target-"
done
