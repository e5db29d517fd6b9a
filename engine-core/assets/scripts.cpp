#include "assets/scripts.hpp"

#include <algorithm>

#include <set>
#include "assets/sources/packaged_files.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

// A world with no root may lie in a folder as large as a disk.
constexpr std::size_t kMostLooseFolders = 64;

std::vector<Path> loosePaths(const Assets& assets) {
  const WorldPlace& place = assets.place();
  const Path data = dataFolderOf(place.root.value_or(""));
  std::vector<Path> paths = place.root ? filesUnder(assets, data, {".ozls"}) : std::vector<Path>{};
  if (place.folder.empty() || (place.root && isUnder(place.folder / "", data))) return paths;
  for (Path& own : filesUnder(assets, place.folder, {".ozls"}, kMostLooseFolders)) {
    if (!place.root || !isUnder(own, data)) paths.push_back(std::move(own));
  }
  return paths;
}

// The game skips a packed script if any other has its file's name, in whatever folder.
std::vector<Path> scriptPaths(const Assets& assets) {
  std::vector<Path> paths = loosePaths(assets);
  std::set<Path> names;
  for (const Path& path : paths) names.insert(path.filename());
  for (Path& packed : packagedFiles(assets, ".ozls")) {
    if (names.insert(packed.filename()).second) paths.push_back(std::move(packed));
  }
  return paths;
}

Scripts readScripts(const Assets& assets) {
  const WorldPlace& place = assets.place();
  std::vector<ScriptFile> files;
  for (const ScriptFile* file : everyScript(assets)) {
    const bool inOtherWorld = !file->inWorldFolder && place.root &&
                              isUnder(file->path.parent_path(), worldsFolderOf(*place.root));
    const bool isPacked = !assets.stamp(file->path);
    if (!inOtherWorld || isPacked || isSharedScriptType(file->script.type)) files.push_back(*file);
  }
  std::stable_partition(files.begin(), files.end(),
                        [](const ScriptFile& file) { return file.inWorldFolder; });
  return Scripts{std::move(files)};
}

Objective objectiveNamed(const Scripts& scripts, std::string_view name) {
  Objective objective{.name = std::string{name}, .file = scripts.find(name, "objective")};
  if (!objective.file) return objective;
  const Script& script = objective.file->script;
  objective.type = script.statText("type");
  objective.target = script.statText("target");
  if (const ScriptValue* count = script.stat("count"); count && count->number) {
    objective.count = truncated(*count->number);
  }
  return objective;
}

Mission missionIn(const Scripts& scripts, const ScriptFile& file) {
  Mission mission{.file = &file, .next = std::string{file.script.statText("next")}};
  for (const std::string_view name : split(file.script.statText("objectives"), ',')) {
    if (!name.empty()) mission.objectives.push_back(objectiveNamed(scripts, name));
  }
  if (const ScriptFile* next = scripts.find(mission.next, "mission")) {
    mission.nextWorld = next->script.statText("world");
  }
  return mission;
}

}  // namespace

const Program* ScriptFile::program(std::string_view action) const {
  const ScriptAction* found = script.action(action);
  return found ? &programs.at(static_cast<std::size_t>(found - script.actions.data())) : nullptr;
}

ScriptFile makeScriptFile(Path path, std::string bytes, bool inWorldFolder) {
  Script script = readScript(bytes);
  std::vector<Program> programs = compileActions(script, bytes);
  return {std::move(path), std::move(bytes), std::move(script), inWorldFolder, std::move(programs)};
}

std::vector<ScriptCall> callsOf(const ScriptFile* file, ScriptEvent event) {
  std::vector<ScriptCall> calls;
  if (!file) return calls;
  const EventSpec& spec = specOf(event);
  const Program* brief = file->program(spec.shortName);
  if (!spec.longName.empty()) {
    const Program* full = file->program(spec.longName);
    if (full || brief) calls.push_back({full ? full : brief});
  }
  if (brief && spec.isCalledDirectly) calls.push_back({brief, kDirectLineLimit, true});
  return calls;
}

Scripts::Scripts(std::vector<ScriptFile> files) : files_{std::move(files)} {
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (files_[index].script.loads) byName_.emplace(files_[index].script.name, index);
  }
}

const ScriptFile* Scripts::find(std::string_view name, std::string_view type) const {
  const auto [first, last] = byName_.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    const ScriptFile& file = files_[entry->second];
    if (type.empty() || file.script.type == type) return &file;
  }
  return nullptr;
}

std::vector<const ScriptFile*> Scripts::ofType(std::string_view type) const {
  std::vector<const ScriptFile*> found;
  for (const ScriptFile& file : files_) {
    if (file.script.loads && file.script.type == type) found.push_back(&file);
  }
  return found;
}

const ScriptFile& scriptAt(const Assets& assets, const Path& file) {
  return assets.remember<ScriptFile>("script:" + pathText(file), [&] {
    const Path& folder = assets.place().folder;
    return makeScriptFile(file, assets.read(file).value_or(""),
                          !folder.empty() && isUnder(file, folder));
  });
}

const std::vector<const ScriptFile*>& everyScript(const Assets& assets) {
  return assets.remember<std::vector<const ScriptFile*>>("every script", [&] {
    std::vector<const ScriptFile*> files;
    for (const Path& path : scriptPaths(assets)) {
      const ScriptFile& file = scriptAt(assets, path);
      if (!file.bytes.empty() || assets.read(path)) files.push_back(&file);
    }
    return files;
  });
}

const Scripts& scriptsOf(const Assets& assets) {
  return assets.remember<Scripts>("scripts", [&] { return readScripts(assets); });
}

std::optional<Mission> missionOf(const Assets& assets) {
  return missionOfWorld(assets, assets.place().name());
}

std::optional<Mission> missionOfWorld(const Assets& assets, std::string_view world) {
  const Scripts& scripts = scriptsOf(assets);
  for (const ScriptFile* file : scripts.ofType("mission")) {
    if (!world.empty() && file->script.statText("world") == world) return missionIn(scripts, *file);
  }
  return std::nullopt;
}

std::optional<Mission> missionNamed(const Assets& assets, std::string_view name) {
  const Scripts& scripts = scriptsOf(assets);
  const ScriptFile* file = scripts.find(name, "mission");
  return file ? std::optional{missionIn(scripts, *file)} : std::nullopt;
}

}  // namespace oz
