#pragma once

#include "edit/terrain/source/source.hpp"
#include "format/compare/merge.hpp"

namespace oz::terrain {

// Joins two people's work on one terrain, point by point and path by path. Where the fringe of one
// stroke meets another, both count. What truly clashes is the winner's, so the two sides clash
// exactly when the two winners give different sources.
Source mergeSources(const Source& base, const Source& mine, const Source& theirs, Side winner);

}  // namespace oz::terrain
