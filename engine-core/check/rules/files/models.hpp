#pragma once

#include "check/line_findings.hpp"

namespace oz::check {

// What the game will draw wrongly of the model that the line names.
void checkModel(LineFindings& notes, std::string_view written, const Path& file);

// `cause` is what one of our readers says, which read the formats that the game does.
bool namesLimit(std::string_view cause);
std::string_view ruleForUnreadable(std::string_view cause, std::string_view otherwise);

}  // namespace oz::check
