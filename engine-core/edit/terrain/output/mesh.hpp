#pragma once

#include <string>

#include "edit/terrain/output/cover.hpp"

// A chunk's GLB. Its origin is the chunk's lowest corner, at the terrain's z.
namespace oz::terrain {

// A sketch has coarser images, for while a brush is moving.
enum class Finish : std::uint8_t { Sketch, Full };

// It changes with all that the chunk's GLB is made from, but the finish.
std::uint64_t chunkStamp(const Ground& ground, const ChunkCover& cover);
std::string chunkGlb(const Ground& ground, const ChunkCover& cover, Finish finish);

}  // namespace oz::terrain
