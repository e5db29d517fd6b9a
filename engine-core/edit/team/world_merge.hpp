#pragma once

#include "edit/change.hpp"
#include "format/compare/markers.hpp"

// Merging two people's work on a world. What is generated is never merged: what it is made from is,
// and it is then made again.
namespace oz::edit {

// A world's text, with the files that lay round it at the time.
struct WorldVersion {
  std::string_view text;
  FileSourcePtr files;
};

struct MergedWorld {
  std::string text;  // with markers, where it has conflicts
  bool hasConflicts = false;
  // The generated files that differ from the one that a side changed, or else from mine.
  Change::Files files;
};

MergedWorld mergeWorlds(const WorldPlace& place, const WorldVersion& base, const WorldVersion& mine,
                        const WorldVersion& theirs, const MarkerStyle& style = {});

// Makes the terrains, models and kit scripts agree with the world's lines and sources, and removes
// the models that no line draws. What was edited by hand stays.
Result<void> regenerate(Change& draft, const World& world);

}  // namespace oz::edit
