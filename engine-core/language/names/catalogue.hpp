#pragma once

#include <string>
#include <vector>

#include "world/world.hpp"

// What a field can be set to: the files, worlds and scripts that lie round a world.
namespace oz {

struct CatalogueEntry {
  std::string written;  // as a line names it
  Path file;
  bool inWorldFolder = false;
};

// The world's own first. No file is opened. Remembered with the assets.
const std::vector<CatalogueEntry>& textureCatalogue(const Assets& assets);
// The same, without the models that the editor generates.
const std::vector<CatalogueEntry>& modelCatalogue(const Assets& assets);

// The values to offer for a word or a key that refers to this. `owner` is the statement's kind.
std::vector<std::string> choicesFor(const World& world, Refers refers, Kind owner);

}  // namespace oz
