#pragma once

#include <cstdio>
#include <optional>

#include "system/files.hpp"

namespace oz::lsp {

// Speaks the Language Server Protocol until it is told to exit, or the input ends. Returns the exit
// code. `root` is for every file, in place of the nearest game root above it.
int serve(std::FILE* input, std::FILE* output, const std::optional<Path>& root);

}  // namespace oz::lsp
