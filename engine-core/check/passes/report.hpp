#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "check/finding.hpp"
#include "nav/verdict/ruling.hpp"
#include "world/world.hpp"

namespace oz {
class Solids;
}
namespace oz::nav {
struct Reach;
}

namespace oz::check {

struct Counts {
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t infos = 0;
};

// How far the checks of a world have come. Until a pass is done, its findings are those of an
// earlier world, less the ones whose lines have changed.
enum class Stage : std::uint8_t {
  Local,   // rules about a line or its neighbours: rises, headroom, moire
  Global,  // and those about the whole world, and routes
};

// What the checks say of one world. It never changes, and shares its findings with earlier ones.
struct Report {
  World world;
  std::shared_ptr<const Solids> solids;
  std::vector<FindingPtr> findings;  // the world's own, then by line, then other files'
  Counts counts;
  Stage stage = Stage::Local;
  std::optional<nav::Ruling> ruling;  // of the latest pass that followed routes

  // The findings that have a point, packed so that a search does not have to look at each.
  struct Spot {
    Vec3 at{0};
    const Finding* finding = nullptr;
  };
  std::vector<Spot> spots;
};
using ReportPtr = std::shared_ptr<const Report>;

Counts countFindings(std::span<const FindingPtr> findings);

// Of the wanted findings that have a point, the nearest `most`, in the report's order.
std::vector<const Finding*> findingsNear(const Report& report, Vec3 point, std::size_t most,
                                         const std::function<bool(const Finding&)>& isWanted);

}  // namespace oz::check
