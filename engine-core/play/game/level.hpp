#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "play/game/rules.hpp"

namespace oz::play {

// One world, made ready for play.
struct Level {
  Course course;
  std::optional<Mission> mission;  // the first that names this world
  std::vector<ItemId> exits;
  std::vector<const PathNode*> nodes;
  std::vector<std::size_t> nodeAfter;
  // What every tick looks at, in file order.
  std::vector<const Item*> skyZones;
  std::vector<const Item*> zonesWithAir;  // their lines set fog or ambient light
  std::vector<const Item*> triggers;
  std::vector<const Item*> portals;
  const Scripts* scripts = nullptr;
  const Definitions* definitions = nullptr;
  float abyss = 0;     // below this height, the player has fallen out of the world
  bool isHome = true;  // the world being edited, and not one that a portal loaded
};
using LevelPtr = std::shared_ptr<const Level>;

LevelPtr makeLevel(Solids solids, bool isHome);

// The worlds that a game can come to, each loaded once. The home world stands for its saved file.
class Levels {
 public:
  explicit Levels(Solids home) : home_{makeLevel(std::move(home), true)} {}

  const LevelPtr& home() const { return home_; }
  void setHome(Solids solids);
  Result<LevelPtr> named(const std::string& name);

 private:
  LevelPtr home_;
  std::map<std::string, LevelPtr> others_;
};

}  // namespace oz::play
