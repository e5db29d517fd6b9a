#pragma once

#include <string>

#include "format/document.hpp"

namespace oz {

// What the game's parser reads from the document: {"counts": {...}, "statements": [...]}.
std::string statementsJson(const Document& document);

}  // namespace oz
