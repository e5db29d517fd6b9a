#include "edit/operations/script_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/script_text.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"
#include "format/ozls/commands.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kGameFolder = "GameData/Game/Angels95";
constexpr std::size_t kLongestObjectiveName = 31;

// A script's name stands in quotes, and in lists with commas.
Result<void> checkScriptWord(std::string_view word, std::string_view forbidden) {
  const auto isBad = [&](char c) {
    return static_cast<unsigned char>(c) <= ' ' || forbidden.find(c) != forbidden.npos;
  };
  if (std::none_of(word.begin(), word.end(), isBad) && !word.starts_with("//")) return {};
  return Error{fmt::format("\"{}\" cannot stand in a script: it may hold no space and none of {}",
                           printable(word), forbidden)};
}

struct OpenScript {
  Path file;
  std::string bytes;
};

// The draft's version of the script with this name: a new one in `folder` if there is none.
OpenScript openScript(const Change& draft, const World& world, std::string_view name,
                      std::string_view type, const Path& folder) {
  for (const auto& [path, file] : draft.files) {
    if (path.extension() == ".ozls" && file.after && readScript(*file.after).name == name)
      return {path, *file.after};
  }
  if (const ScriptFile* file = scriptsOf(world.assets()).find(name, type))
    return {file->path, file->bytes};
  const auto isTaken = [&](const Path& file) { return fileIn(draft, world, file) != nullptr; };
  return {freeScriptPath(folder, name, isTaken), emptyScript(name, type)};
}

OpenScript openZoneScript(const Change& draft, const World& world, std::string_view name) {
  return openScript(draft, world, name, "skyzone", world.assets().place().folder);
}

void keepScript(Change& draft, const World& world, OpenScript script) {
  setFile(draft, world, script.file, sharedBytes(std::move(script.bytes)));
}

Result<Path> missionFolder(const World& world, std::string_view kind) {
  const WorldPlace& place = world.assets().place();
  if (place.file.empty()) return Error{"Save the world first: its mission names its folder"};
  const bool isInGame = place.root && isUnder(place.folder, dataFolderOf(*place.root));
  return isInGame ? *place.root / kGameFolder / kind : place.folder / "mission";
}

std::string channels(Vec3 colour, std::string_view separator) {
  return fmt::format("{1}{0}{2}{0}{3}", separator, formatRounded(colour.r), formatRounded(colour.g),
                     formatRounded(colour.b));
}

std::optional<Vec4> commandNumbers(const Script& script, Verb verb) {
  const ScriptAction* enter = script.action("on_enter");
  if (!enter) return std::nullopt;
  std::optional<Vec4> numbers;
  for (const ScriptCommand& command : enter->commands) {
    if (specOf(command).verb != verb || command.depth > 0) continue;
    numbers = Vec4{0};
    for (int index = 0; index < 4; ++index)
      (*numbers)[index] = numberIn(command, index + 1).value_or(0);
  }
  return numbers;
}

std::string withFog(std::string bytes, const std::optional<ScriptedFog>& fog) {
  const std::string density = fog ? formatRounded(fog->density, 5) : "";
  bytes = withScriptField(bytes, "fog_color",
                          fog ? fmt::format("({})", channels(fog->colour, ", ")) : "");
  bytes = withScriptField(bytes, "fog_density", density);
  bytes = withScriptCommand(
      bytes, "on_enter", "set_fog",
      fog ? fmt::format("set_fog {} {}", channels(fog->colour, " "), density) : "");
  return withScriptCommand(bytes, "on_exit", "restore_fog", fog ? "restore_fog" : "");
}

std::string withAmbient(std::string bytes, const std::optional<Vec3>& ambient) {
  bytes = withScriptField(bytes, "ambient_light",
                          ambient ? fmt::format("({})", channels(*ambient, ", ")) : "");
  return withScriptCommand(bytes, "on_enter", "set_ambient",
                           ambient ? "set_ambient " + channels(*ambient, " ") : "");
}

Result<void> checkSharing(std::string_view name, std::span<const std::string> others,
                          Sharing sharing) {
  if (others.empty() || sharing == Sharing::ChangeForAll) return {};
  return Error{fmt::format("{} is also used by {}. Make a copy for this map, or change it for all",
                           printable(name), printable(join(others, ", ")))};
}

// Every world sees a trigger's script, in whatever folder it lies.
bool isNamedByOtherWorlds(const Assets& assets, std::string_view name) {
  const WorldPlace& place = assets.place();
  const auto namesIt = [&](const Path& file) {
    return file != place.file && isAmong(splitAtSpaces(assets.read(file).value_or("")), name);
  };
  return std::ranges::any_of(
      filesUnder(assets, place.root ? dataFolderOf(*place.root) : place.folder, {".ozone"}),
      namesIt);
}

std::vector<std::string> objectiveNames(const World& world) {
  std::vector<std::string> names;
  for (const Objective& objective : missionOf(world.assets()).value_or(Mission{}).objectives)
    names.push_back(objective.name);
  return names;
}

}  // namespace

Result<void> checkScriptName(std::string_view name) {
  if (name.empty()) return Error{"The name cannot be empty"};
  return checkScriptWord(name, "\"{}=:#,()");
}

// The name is the user's text, so only its safe characters go into the file's name.
Path freeScriptPath(const Path& folder, std::string_view name,
                    const std::function<bool(const Path&)>& isTaken) {
  constexpr std::size_t kLongestStem = 80;
  std::string stem{name.substr(0, kLongestStem)};
  for (char& c : stem) {
    const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (!isLetter && !isDigit(c) && c != '-') c = '_';
  }
  Path file = folder / (stem + ".ozls");
  for (int number = 2; isTaken(file); ++number)
    file = folder / fmt::format("{}_{}.ozls", stem, number);
  return file;
}

std::string objectiveNameFor(std::string_view name, std::string_view owner) {
  constexpr std::size_t kLongestOwner = 15;
  const std::string suffix = fmt::format("_{}", owner.substr(0, kLongestOwner));
  return std::string{name.substr(0, kLongestObjectiveName - suffix.size())} + suffix;
}

std::vector<std::string> othersUsingObjective(const Assets& assets, std::string_view name) {
  std::vector<std::string> worlds;
  for (const ScriptFile* mission : scriptsOf(assets).ofType("mission")) {
    const std::string_view world = unquoted(mission->script.statText("world"));
    if (world != assets.place().name() &&
        isAmong(split(unquoted(mission->script.statText("objectives")), ','), name))
      worlds.emplace_back(world.empty() ? mission->script.name : world);
  }
  return worlds;
}

const std::vector<std::string>& othersUsingZoneScript(const Assets& assets,
                                                      const std::string& name) {
  return assets.remember<std::vector<std::string>>("zone script's users:" + name, [&] {
    std::vector<std::string> worlds;
    const ScriptFile* script = scriptsOf(assets).find(name, "skyzone");
    if (!script || script->inWorldFolder || !assets.place().root) return worlds;
    for (const Path& file : filesUnder(assets, worldsFolderOf(*assets.place().root), {".ozone"})) {
      if (file.parent_path() == assets.place().folder) continue;
      const World other{Document::parse(assets.read(file).value_or(""))};
      const auto hasName = [&](ItemId id) { return other.zoneName(*other.find(id)) == name; };
      if (std::ranges::any_of(other.ids(Kind::Zone), hasName))
        worlds.push_back(pathText(file.parent_path().filename()));
    }
    return worlds;
  });
}

void provideScript(Change& draft, const World& world, std::string_view name,
                   std::string_view bytes) {
  if (world.assets().place().folder.empty() || !checkScriptName(name) ||
      scriptsOf(world.assets()).find(name) || !readScript(bytes).loads)
    return;
  OpenScript script = openZoneScript(draft, world, name);
  if (draft.files.contains(script.file)) return;
  script.bytes = withScriptName(bytes, name);
  keepScript(draft, world, std::move(script));
}

void provideZoneScript(Change& draft, const World& world, std::string_view name,
                       std::string_view model) {
  const ScriptFile* source = scriptsOf(world.assets()).find(model, "skyzone");
  provideScript(draft, world, name, source ? source->bytes : emptyScript("zone", "skyzone"));
}

void giveTriggerOwnScript(Change& draft, const World& world, ItemId trigger, bool copies) {
  const WorldPlace& place = world.assets().place();
  if (place.folder.empty()) return;
  const Scripts& scripts = scriptsOf(world.assets());
  const Line line = *draft.document.find(trigger);
  const ScriptFile* model = copies ? scripts.find(line.statement->word(0)) : nullptr;
  const std::string own = checkScriptName(place.name()) ? place.name() + "_trigger" : "trigger";
  Names taken;
  for (const ScriptFile& file : scripts.files()) taken.insert(file.script.name);
  for (const ItemId id : world.ids(Kind::Trigger))
    taken.emplace(world.find(id)->statement().word(0));
  const std::string name =
      takeFreeName(taken, model && model->inWorldFolder ? model->script.name : own);
  draft.document.replace(trigger, withWord(line.text, 0, name).value_or(line.text));
  provideScript(draft, world, name, model ? model->bytes : starterScript(name, "trigger"));
}

Result<void> renameTrigger(Change& draft, const World& world, ItemId trigger,
                           std::string_view name) {
  const Item& item = *world.find(trigger);
  if (Result<void> fits = checkScriptName(name); !fits) return fits;
  const Result<std::string> line = withWord(item.text(), 0, name);
  if (!line) return line.error();
  draft.document.replace(trigger, *line);

  const Scripts& scripts = scriptsOf(world.assets());
  const std::string_view old = item.statement().word(0);
  const ScriptFile* file = scripts.find(old, "trigger");
  if (!file || !file->inWorldFolder || scripts.find(name)) return {};
  provideScript(draft, world, name, file->bytes);
  const auto stillUses = [&](ItemId id) {
    return id != trigger && world.find(id)->statement().word(0) == old;
  };
  if (std::ranges::none_of(world.ids(Kind::Trigger), stillUses) &&
      !isNamedByOtherWorlds(world.assets(), old))
    setFile(draft, world, file->path, nullptr);
  return {};
}

Result<void> renameZone(Change& draft, const World& world, ItemId zone, std::string_view name) {
  const Item& item = *world.find(zone);
  if (Result<void> fits = checkScriptName(name); !fits) return fits;
  const Result<std::string> line = withText(item.text(), Key::Name, name);
  if (!line) return line.error();
  draft.document.replace(zone, *line);

  const std::string old = world.zoneName(item);
  const std::span<const ItemId> zones = world.ids(Kind::Zone);
  const bool shared = std::any_of(zones.begin(), zones.end(), [&](ItemId id) {
    return id != zone && world.zoneName(*world.find(id)) == old;
  });
  const Scripts& scripts = scriptsOf(world.assets());
  const ScriptFile* file = scripts.find(old, "skyzone");
  if (file && file->inWorldFolder && !shared && !scripts.find(name)) {
    OpenScript script = openZoneScript(draft, world, old);
    script.bytes = withScriptName(script.bytes, name);
    keepScript(draft, world, std::move(script));
  } else {
    provideZoneScript(draft, world, name, old);
  }
  return {};
}

ZoneAir zoneAir(const World& world, const Item& zone) {
  const ScriptFile* file = scriptsOf(world.assets()).find(world.zoneName(zone), "skyzone");
  if (!file) return {};
  const Script& script = file->script;
  ZoneAir air;
  if (const ScriptValue* colour = script.field("fog_color"); colour && colour->triple) {
    const ScriptValue* density = script.field("fog_density");
    air.fog = ScriptedFog{*colour->triple, density ? density->number.value_or(0) : 0};
  }
  if (const ScriptValue* ambient = script.field("ambient_light")) air.ambient = ambient->triple;
  if (const std::optional<Vec4> fog = commandNumbers(script, Verb::SetFog))
    air.fog = ScriptedFog{Vec3{*fog}, fog->w};
  if (const std::optional<Vec4> ambient = commandNumbers(script, Verb::SetAmbient))
    air.ambient = Vec3{*ambient};
  return air;
}

Result<void> copyZoneScript(Change& draft, const World& world, ItemId zone) {
  const std::string old = world.zoneName(*world.find(zone));
  std::string name = old;
  for (int number = 2; scriptsOf(world.assets()).find(name); ++number)
    name = fmt::format("{}_{}", old, number);
  return renameZone(draft, world, zone, name);
}

Result<void> setZoneAir(Change& draft, const World& world, ItemId zone, const ZoneAir& air,
                        Sharing sharing) {
  if (world.assets().place().folder.empty())
    return Error{"Save the world first: a zone's script lies in its folder"};
  const Item& item = *world.find(zone);
  const std::string name = world.zoneName(item);
  if (Result<void> fits = checkScriptName(name); !fits) return fits;
  const std::vector<std::string>& others = othersUsingZoneScript(world.assets(), name);
  if (Result<void> mine = checkSharing(name, others, sharing); !mine) return mine;
  const ZoneAir before = zoneAir(world, item);
  OpenScript script = openZoneScript(draft, world, name);
  if (air.fog != before.fog) script.bytes = withFog(script.bytes, air.fog);
  if (air.ambient != before.ambient) script.bytes = withAmbient(script.bytes, air.ambient);
  keepScript(draft, world, std::move(script));
  return {};
}

Result<void> setMissionStat(Change& draft, const World& world, std::string_view key,
                            std::string_view value) {
  const Result<Path> folder = missionFolder(world, "Missions");
  if (!folder) return folder.error();
  const std::string worldName = world.assets().place().name();
  if (Result<void> fits = checkScriptName(worldName); !fits) return fits;
  if (Result<void> fits = checkScriptWord(value, "\"{}=:#()"); !fits) return fits;
  const std::optional<Mission> mission = missionOf(world.assets());
  if (!mission && scriptsOf(world.assets()).find(worldName, "mission")) {
    return Error{fmt::format("A mission called {} belongs to another world", printable(worldName))};
  }
  OpenScript script = openScript(draft, world, mission ? mission->file->script.name : worldName,
                                 "mission", *folder);
  if (!mission)
    script.bytes =
        withScriptStat(withScriptStat(script.bytes, "world", worldName), "mode", "campaign");
  script.bytes = withScriptStat(script.bytes, key, value);
  keepScript(draft, world, std::move(script));
  return {};
}

Result<void> setObjectiveStat(Change& draft, const World& world, std::string_view objective,
                              std::string_view key, std::string_view value, Sharing sharing) {
  const std::vector<std::string> others = othersUsingObjective(world.assets(), objective);
  if (Result<void> mine = checkSharing(objective, others, sharing); !mine) return mine;
  const Result<Path> folder = missionFolder(world, "Objectives");
  if (!folder) return folder.error();
  if (Result<void> fits = checkScriptName(objective); !fits) return fits;
  if (Result<void> fits = checkScriptWord(value, "\"{}=:#,()"); !fits) return fits;
  OpenScript script = openScript(draft, world, objective, "objective", *folder);
  script.bytes = withScriptStat(script.bytes, key, value);
  keepScript(draft, world, std::move(script));
  return {};
}

Result<void> addObjective(Change& draft, const World& world, std::string_view name) {
  if (Result<void> fits = checkScriptName(name); !fits) return fits;
  if (name.size() > kLongestObjectiveName)
    return Error{"An objective's name may have 31 bytes at most"};
  std::vector<std::string> names = objectiveNames(world);
  if (std::find(names.begin(), names.end(), name) != names.end())
    return Error{"The mission has that objective already"};
  if (!scriptsOf(world.assets()).find(name, "objective")) {
    for (const auto& [key, value] :
         {std::pair{"type", "kill"}, {"target", "Walker"}, {"count", "1"}}) {
      if (Result<void> set =
              setObjectiveStat(draft, world, name, key, value, Sharing::ChangeForAll);
          !set)
        return set;
    }
  }
  names.emplace_back(name);
  return setMissionStat(draft, world, "objectives", join(names, ","));
}

Result<void> copyObjective(Change& draft, const World& world, std::string_view name) {
  const Scripts& scripts = scriptsOf(world.assets());
  const Result<Path> folder = missionFolder(world, "Objectives");
  if (!folder) return folder.error();
  const std::string own = objectiveNameFor(name, world.assets().place().name());
  std::string fresh = own;
  for (int number = 2; scripts.find(fresh); ++number)
    fresh = objectiveNameFor(own, std::to_string(number));
  OpenScript copy = openScript(draft, world, fresh, "objective", *folder);
  if (const ScriptFile* shared = scripts.find(name, "objective"))
    copy.bytes = withScriptName(shared->bytes, fresh);
  keepScript(draft, world, std::move(copy));
  for (const ScriptFile& file : scripts.files()) {
    if (file.inWorldFolder && file.script.loads)
      keepScript(draft, world,
                 {file.path, withObjectivesRenamed(file.bytes, {{std::string{name}, fresh}})});
  }
  std::vector<std::string> names = objectiveNames(world);
  std::ranges::replace(names, name, fresh);
  return setMissionStat(draft, world, "objectives", join(names, ","));
}

Result<void> removeObjective(Change& draft, const World& world, std::string_view name) {
  std::vector<std::string> names = objectiveNames(world);
  std::erase(names, name);
  return setMissionStat(draft, world, "objectives", join(names, ","));
}

}  // namespace oz::edit
