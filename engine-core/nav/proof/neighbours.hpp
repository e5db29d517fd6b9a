#pragma once

#include "format/ozls/interpreter.hpp"
#include "nav/proof/scope.hpp"

// The other worlds of a game root, as they are saved, and the ways between them.
namespace oz::nav {

// A portal, or a script's change_world.
struct Passageway {
  std::string to;
  Entry entry;
  ItemId item = ItemId::None;
  bool isPortal = true;
};

// In file order, the portals first.
std::vector<Passageway> waysOutOf(const World& world);

// Missions are named after their worlds by custom, so the name will do where the script is not at
// hand. Empty for the last mission.
std::string nextWorldOf(const Mission& mission);

// The folders under GameData/Worlds that hold a world. None without a game root.
std::vector<std::string> worldsOfRoot(const Assets& assets);

// A world of that name beside the one that the assets belong to. It reads its files through them,
// so whatever they remember of it is dropped when one changes. It must not outlive them.
std::optional<World> visitNeighbour(const Assets& assets, std::string_view name);

// The same, kept for as long as the assets. It may be the world itself.
const Solids* neighbourNamed(const Solids& solids, const std::string& name);

// The portals of other worlds that lead into this one.
const std::vector<Entry>& arrivalsInto(const Assets& assets);

// Each world flag that the script sets, with a value other than 0.
void addFlagsSetBy(const ScriptFile& file, WorldFlags& flags);
// The same for every script of the game root, whichever world it is of.
const WorldFlags& flagsOfRoot(const Assets& assets);

}  // namespace oz::nav
