#pragma once

#include <string>

#include "format/ozone/document.hpp"

namespace oz {

// What the game's parser reads from the document: {"counts": {...}, "statements": [...]}.
std::string statementsJson(const Document& document);

}  // namespace oz
