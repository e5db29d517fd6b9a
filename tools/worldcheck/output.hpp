#pragma once

#include <span>
#include <string>

#include "check/campaign/campaign.hpp"
#include "outcome.hpp"

// The formats. None lets a world's own text out of the field that it belongs in.
namespace oz::worldcheck {

std::string asText(const Outcome& outcome, const Options& options);
std::string asGithubCommands(const Outcome& outcome, const Options& options);
// `own` holds the campaign's own findings.
std::string asText(const check::Campaign& campaign, const Outcome& own, const Options& options);
std::string asJson(std::span<const Outcome> outcomes, const Options& options);
// The last outcome holds the campaign's own findings.
std::string asJson(const check::Campaign& campaign, std::span<const Outcome> outcomes);
std::string asSarif(std::span<const Outcome> outcomes);

// A patch that `git apply` and `patch -p1` take at the top of the file's work tree, wherever we
// run. Empty when the two are equal.
std::string unifiedDiff(const Path& file, std::string_view before, std::string_view after);

}  // namespace oz::worldcheck
