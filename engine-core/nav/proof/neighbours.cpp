#include "nav/proof/neighbours.hpp"

#include <algorithm>

#include "format/layout.hpp"
#include "format/numbers.hpp"
#include "play/game/rules.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::nav {
namespace {

class FilesThrough final : public FileSource {
 public:
  explicit FilesThrough(const Assets& assets) : assets_{assets} {}

  Result<std::string> read(const Path& file) const override { return assets_.read(file); }
  std::vector<FolderEntry> list(const Path& folder) const override { return assets_.list(folder); }
  std::optional<std::string> stamp(const Path& file) const override { return assets_.stamp(file); }

 private:
  const Assets& assets_;
};

std::optional<World> loadNeighbour(const Assets& assets, std::string_view name,
                                   const FileSourcePtr& files) {
  const std::optional<Path> file = play::portalTargetFile(assets, name);
  if (!file || !assets.stamp(*file)) return std::nullopt;
  Result<World> world = loadWorld(*file, assets.place().root, files);
  return world ? std::optional{*std::move(world)} : std::nullopt;
}

// With a mission, the ways to its next world end this one. Without, a way does that cannot be
// taken back, or that has no other beside it.
void markOnward(const World& world, std::vector<Passageway>& ways) {
  const std::optional<Mission> mission = missionOf(world.assets());
  const std::string next = mission ? nextWorldOf(*mission) : "";
  const bool leadsOn = std::ranges::find(ways, next, &Passageway::to) != ways.end();
  for (Passageway& way : ways) {
    way.entry.isOnward = leadsOn ? way.to == next : !way.entry.isTwoWay || ways.size() == 1;
    // Whoever comes from a side world is on a mission already.
    const std::optional<Mission> there = missionOfWorld(world.assets(), way.to);
    if (there && !mission && ways.size() == 1) way.entry.isOnward = false;
    if (way.to == way.entry.from) way.entry.isOnward = false;
  }
}

}  // namespace

std::vector<Passageway> waysOutOf(const World& world) {
  const std::string name = world.assets().place().name();
  std::vector<Passageway> ways;
  world.forEach<Portal>(Kind::Portal, [&](const Item& item, const Portal& portal) {
    ways.push_back({portal.world, {play::arrivalEye(portal), name, portal.twoWay}, item.id()});
  });
  std::set<const ScriptFile*> seen{nullptr};
  const auto addScripted = [&](const ScriptFile* file, ItemId item) {
    if (!seen.insert(file).second) return;
    forEachCommand(*file, [&](const Program&, const Instruction& each) {
      if (each.verb == Verb::ChangeWorld) ways.push_back({each.text, {.from = name}, item, false});
    });
  };
  if (!scriptsOf(world.assets()).files().empty()) {
    for (const Kind kind : {Kind::Trigger, Kind::Zone, Kind::Pickup, Kind::Npc}) {
      for (const ItemId id : world.ids(kind)) addScripted(handlerOf(world, *world.find(id)), id);
    }
  }
  if (const std::optional<Mission> mission = missionOf(world.assets())) {
    for (const Objective& objective : mission->objectives)
      addScripted(objective.file, ItemId::None);
  }
  markOnward(world, ways);
  return ways;
}

std::string nextWorldOf(const Mission& mission) {
  return mission.nextWorld.empty() ? mission.next : mission.nextWorld;
}

std::vector<std::string> worldsOfRoot(const Assets& assets) {
  std::vector<std::string> names;
  if (!assets.place().root) return names;
  const Path folder = worldsFolderOf(*assets.place().root);
  for (const FolderEntry& entry : assets.list(folder)) {
    if (entry.isFolder && assets.stamp(folder / pathFromText(entry.name) / kWorldFileName))
      names.push_back(entry.name);
  }
  return names;
}

std::optional<World> visitNeighbour(const Assets& assets, std::string_view name) {
  return loadNeighbour(assets, name, std::make_shared<FilesThrough>(assets));
}

const Solids* neighbourNamed(const Solids& solids, const std::string& name) {
  const Assets& assets = solids.world().assets();
  if (name == assets.place().name()) return &solids;
  const auto& found = assets.remember<std::optional<Solids>>("neighbour " + name, [&] {
    std::optional<World> world = loadNeighbour(assets, name, assets.source());
    return world ? std::optional{Solids{*std::move(world)}} : std::nullopt;
  });
  return found ? &*found : nullptr;
}

const std::vector<Entry>& arrivalsInto(const Assets& assets) {
  return assets.remember<std::vector<Entry>>("arrivals", [&] {
    const std::string own = assets.place().name();
    std::vector<Entry> entries;
    for (const std::string& name : worldsOfRoot(assets)) {
      if (name == own) continue;
      // Most worlds do not name this one, and need not be read as worlds.
      const Result<std::string> text = assets.read(*play::portalTargetFile(assets, name));
      if (!text || text->find(own) == std::string::npos) continue;
      const std::optional<World> world = visitNeighbour(assets, name);
      for (const Passageway& way : world ? waysOutOf(*world) : std::vector<Passageway>{}) {
        const bool isKnown = std::ranges::find(entries, way.entry) != entries.end();
        if (way.to == own && way.isPortal && !isKnown) entries.push_back(way.entry);
      }
    }
    return entries;
  });
}

void addFlagsSetBy(const ScriptFile& file, WorldFlags& flags) {
  forEachCommand(file, [&](const Program&, const Instruction& each) {
    if (each.verb == Verb::SetWorldFlag && each.numbers[0] != 0)
      flags[each.text] = truncated(each.numbers[0]);
  });
}

const WorldFlags& flagsOfRoot(const Assets& assets) {
  return assets.remember<WorldFlags>("flags of the root", [&] {
    WorldFlags flags;
    if (!assets.place().root) return flags;
    for (const Path& path : filesUnder(assets, dataFolderOf(*assets.place().root), {".ozls"})) {
      // This world's own scripts set a flag only if something here runs them.
      if (isUnder(path, assets.place().folder)) continue;
      if (Result<std::string> bytes = assets.read(path))
        addFlagsSetBy(makeScriptFile(path, *std::move(bytes)), flags);
    }
    return flags;
  });
}

}  // namespace oz::nav
