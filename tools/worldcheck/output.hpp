#pragma once

#include <span>
#include <string>

#include "outcome.hpp"

// The formats. None lets a world's own text out of the field that it belongs in.
namespace oz::worldcheck {

std::string asText(const Outcome& outcome, const Options& options);
std::string asGithubCommands(const Outcome& outcome, const Options& options);
std::string asJson(std::span<const Outcome> outcomes, const Options& options);
std::string asSarif(std::span<const Outcome> outcomes);

// A patch that `git apply` and `patch -p1` take at the top of the file's work tree, wherever we
// run. Empty when the two are equal.
std::string unifiedDiff(const Path& file, std::string_view before, std::string_view after);

}  // namespace oz::worldcheck
