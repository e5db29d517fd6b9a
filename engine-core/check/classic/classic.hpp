#pragma once

#include <span>
#include <vector>

#include "check/classic/audits.hpp"
#include "check/rules/files/asset_paths.hpp"

// The game's own validator, verdict for verdict, blind spots included.
namespace oz::check {

// The boxes that its headroom scan takes, in file order.
std::vector<Aabb> classicHeadroomBoxes(const Document& document);

struct ClassicTrap {
  Vec3 floor{0};
  float gap = 0;

  bool operator==(const ClassicTrap&) const = default;
};

struct ClassicScan {
  std::vector<ClassicTrap> traps;
  bool complete = true;  // false where the validator would run for hours or for ever
};

ClassicScan scanClassicHeadroom(std::span<const Aabb> boxes);

struct ClassicOptions {
  std::vector<SearchPlace> places;  // the working directory, then the world's folder
  ModelSizes modelSizes;
  bool allTraps = false;
};

struct ClassicVerdict {
  std::vector<Finding> findings;  // in the validator's order, the listed traps among them
  std::size_t traps = 0;
};

// The document must hold a statement.
ClassicVerdict checkClassic(const Document& document, const Assets& assets,
                            const ClassicOptions& options);

}  // namespace oz::check
