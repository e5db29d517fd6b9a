#pragma once

#include <functional>
#include <string>
#include <vector>

#include "check/passes/checker.hpp"

namespace oz::check {

struct FixResult {
  Document document;                  // a later state of the world's own
  std::vector<FileRewrite> rewrites;  // of scripts; nothing is written
  std::size_t fixed = 0;
};

// Applies the first fix of each finding that `wanted` takes, and checks again until none is left
// or a fix no longer helps. Follow routes only to fix a rule that needs them.
FixResult fixAll(const World& world, const std::function<bool(const Finding&)>& wanted,
                 Routes routes = Routes::Skip);

// The same, for these rules.
FixResult fixRules(const World& world, std::span<const std::string_view> rules);

// Refused when the file has changed since it was checked.
Result<void> writeRewrite(const FileRewrite& rewrite);

// Mends what the game would misread in text from a wiki, a chat or a word processor: the encoding,
// line ends, `\` continuations, keywords, minus signs and decimal commas. Other bytes stay.
std::string mendPastedText(std::string_view text);

}  // namespace oz::check
