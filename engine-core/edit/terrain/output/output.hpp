#pragma once

#include <functional>
#include <map>

#include "edit/terrain/output/lines.hpp"
#include "edit/terrain/output/mesh.hpp"

// All that the game gets of a terrain.
namespace oz::terrain {

// A source, and the ground that it makes.
struct Land {
  explicit Land(Source given) : source{rounded(std::move(given))}, ground{groundOf(source)} {}

  Source source;
  Ground ground;
};

struct Chunk {
  Cell index{0};
  Window cells;
};

// Small ground has smaller chunks. One that is all hole is left out.
std::vector<Chunk> chunksOf(const Ground& ground);
int chunkSide(Cell cells);

std::vector<std::string> linesOf(const Site& site, const Land& land, std::span<const Deck> decks,
                                 const Profile& profile);

// The GLBs of those chunks whose file has another stamp, by name. It uses all processors, and may
// call `stampOf` from any.
using StampOf = std::function<std::optional<std::uint64_t>(const std::string& name)>;
std::map<std::string, std::string> changedMeshes(const Site& site, const Land& land, Finish finish,
                                                 const StampOf& stampOf);

}  // namespace oz::terrain
