#pragma once

#include <array>
#include <vector>

#include "check/rules.hpp"

// The parts of the rule table.
namespace oz::check {

inline constexpr Severity kError = Severity::Error;
inline constexpr Severity kWarning = Severity::Warning;
inline constexpr Severity kInfo = Severity::Info;

std::vector<RuleFamily> spaceRuleFamilies();
std::vector<RuleFamily> formatRuleFamilies();
std::vector<RuleFamily> fileRuleFamilies();

}  // namespace oz::check
