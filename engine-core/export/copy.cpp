#include "export/copy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/kits/placed.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/operations/script_text.hpp"
#include "export/export.hpp"
#include "export/world_files.hpp"
#include "format/layout.hpp"
#include "format/ozls/commands.hpp"
#include "format/ozls/kit_script.hpp"
#include "format/ozone/writer.hpp"
#include "world/packaged.hpp"

namespace oz {
namespace {

using Renames = std::map<std::string, std::string>;

std::string renamed(const Renames& renames, std::string_view name) {
  const auto found = renames.find(std::string{name});
  return found == renames.end() ? std::string{name} : found->second;
}

// Only where it stands as a whole word or value.
std::string withPathsRenamed(std::string text, const Renames& paths) {
  const auto isBoundary = [](char c) {
    return isSpace(c) || std::string_view{"\"=()"}.find(c) != std::string_view::npos;
  };
  for (const auto& [old, fresh] : paths) {
    for (std::size_t at = text.find(old); at != text.npos; at = text.find(old, at + 1)) {
      const std::size_t end = at + old.size();
      if ((at == 0 || isBoundary(text[at - 1])) && (end == text.size() || isBoundary(text[end])))
        text.replace(at, old.size(), fresh);
    }
  }
  return text;
}

bool seesFolderFromRoot(const WorldPlace& place) {
  return place.root && isUnder(place.folder, dataFolderOf(*place.root));
}

// A world that names its own folder from the root names the new one, if a word can hold that.
Renames repointedPaths(const WorldFiles& needed, const WorldPlace& from, const WorldPlace& to) {
  if (!from.root || !seesFolderFromRoot(to)) return {};
  const std::string old = pathText(from.folder.lexically_relative(*from.root) / "");
  const std::string fresh = pathText(to.folder.lexically_relative(*to.root) / "");
  if (old == fresh || !edit::checkScriptName(fresh)) return {};
  Renames paths;
  for (const std::string& written : needed.ownFromRoot) {
    const std::string slashed = replaceAll(written, "\\", "/");
    if (slashed.starts_with(old)) paths[written] = fresh + slashed.substr(old.size());
  }
  return paths;
}

// A script outside the world's folder stays as it is, and with it the objectives that it advances.
bool isAdvancedFromOutside(const Assets& assets, const WorldFiles& needed, std::string_view name) {
  const auto advances = [&](const ScriptCommand& command) {
    return specOf(command).verb == Verb::Objective && command.words.size() > 1 &&
           command.words[1] == name;
  };
  return std::ranges::any_of(scriptsOf(assets).files(), [&](const ScriptFile& file) {
    const auto isIt = [&](const auto& entry) { return entry.second.file == file.path; };
    const auto hasIt = [&](const ScriptAction& action) {
      return std::ranges::any_of(action.commands, advances);
    };
    const bool isCopied =
        file.inWorldFolder || file.script.type == "mission" || file.script.type == "objective";
    return !isCopied && std::ranges::any_of(file.script.actions, hasIt) &&
           std::ranges::any_of(needed.files, isIt);
  });
}

class MissionCopier {
 public:
  explicit MissionCopier(Relocation& move)
      : move_{move}, there_{diskFiles(), move.to}, theirs_{missionOf(there_)} {}

  // A mission that names the new folder already is what the copy's takes the place of.
  void copyMission(const ScriptFile& file) {
    const std::string& name = file.script.name;
    if (theirs_) return note(move_.missions, file, theirs_->file->script.name, theirs_->file->path);
    const std::string world = move_.to.name();
    const bool keepsName = world == move_.from.name();
    const std::string own = name == move_.from.name() ? world : fmt::format("{}_{}", name, world);
    copy(move_.missions, file, freeName(keepsName ? name : own));
  }

  void copyObjective(const ScriptFile& file) {
    const std::string& name = file.script.name;
    const std::string own = edit::objectiveNameFor(name, move_.to.name());
    // The replaced mission's objectives are replaced with it, unless other missions have them too.
    for (const Objective& old : theirs_ ? theirs_->objectives : std::vector<Objective>{}) {
      const bool isNamesake = old.name == name || old.name == own;
      if (isNamesake && old.file && edit::othersUsingObjective(there_, old.name).empty())
        return note(move_.objectives, file, old.name, old.file->path);
    }
    copy(move_.objectives, file, freeName(scriptsOf(there_).find(name) ? own : name));
  }

 private:
  std::string freeName(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; scriptsOf(there_).find(name) || !names_.insert(name).second; ++number)
      name = edit::objectiveNameFor(wanted, std::to_string(number));
    return name;
  }

  void copy(Renames& renames, const ScriptFile& file, const std::string& name) {
    // A world outside the game keeps them in its own folder, and so writes nothing into the game.
    const bool hasItsPlace = file.inWorldFolder || seesFolderFromRoot(move_.to);
    const Path folder =
        hasItsPlace ? move_.placeOf(file.path).parent_path() : move_.to.folder / "mission";
    const std::string stem = name == file.script.name ? pathText(file.path.stem()) : name;
    note(renames, file, name, edit::freeScriptPath(folder, stem, [&](const Path& path) {
           const auto isIt = [&](const auto& entry) { return entry.second == path; };
           return diskFiles()->isFile(path) || std::ranges::any_of(move_.missionFiles, isIt);
         }));
  }

  void note(Renames& renames, const ScriptFile& file, const std::string& name, const Path& path) {
    renames[file.script.name] = name;
    move_.missionFiles[file.path] = path;
  }

  Relocation& move_;
  Assets there_;
  std::optional<Mission> theirs_;
  std::set<std::string> names_;
};

// Gives the files of a mission that cannot be copied.
Result<std::set<Path>> copyMission(CopyPlan& plan, const Assets& assets, const WorldFiles& needed) {
  const std::optional<Mission> mission = missionOf(assets);
  if (!mission) return std::set<Path>{};
  std::vector<const ScriptFile*> objectives;
  for (const Objective& objective : mission->objectives) {
    if (objective.file && !isAdvancedFromOutside(assets, needed, objective.name))
      objectives.push_back(objective.file);
  }
  if (const Result<void> fits = edit::checkScriptName(plan.relocation.to.name()); !fits) {
    std::set<Path> left{mission->file->path};
    for (const ScriptFile* file : objectives) left.insert(file->path);
    const std::string cause = "A mission cannot name that folder. " + fits.error().message;
    if (std::ranges::any_of(left,
                            [&](const Path& file) { return assets.unsaved().contains(file); }))
      return Error{cause + ". Choose another name, since the mission has unsaved edits"};
    plan.remarks.push_back(cause + ". The copy has no mission");
    return left;
  }
  MissionCopier copier{plan.relocation};
  copier.copyMission(*mission->file);
  for (const ScriptFile* file : objectives) copier.copyObjective(*file);
  return std::set<Path>{};
}

// Every world sees every trigger, so one that differs from its original needs a name of its own.
void nameChangedTriggers(Relocation& move, const Assets& assets) {
  const Assets there{diskFiles(), move.to};
  for (const ScriptFile* own : scriptsOf(assets).ofType("trigger")) {
    const ScriptFile* twin = scriptsOf(there).find(own->script.name, "trigger");
    if (!own->inWorldFolder || !twin || twin->inWorldFolder) continue;
    if (*move.bytesOf(own->path, sharedBytes(own->bytes)) == twin->bytes) continue;
    const std::string name = fmt::format("{}_{}", own->script.name, move.to.name());
    if (edit::checkScriptName(name)) move.triggers[own->script.name] = name;
  }
}

// Kits whose comment names a path that changes with their lines are not edited by that.
edit::Change repointed(const World& world, const Relocation& move) {
  edit::Change change{world.document()};
  const Renames& paths = move.paths;
  world.forEach<Trigger>(Kind::Trigger, [&](const Item& item, const Trigger& trigger) {
    const Result<std::string> line =
        withWord(item.text(), 0, renamed(move.triggers, trigger.script));
    if (line && move.triggers.contains(trigger.script)) change.document.replace(item.id(), *line);
  });
  if (paths.empty()) return change;
  for (std::size_t place = 0; place < change.document.size(); ++place) {
    const Line& line = change.document[place];
    change.document.replace(line.id, withPathsRenamed(line.text, paths));
  }
  const World after = world.updated(change.document);
  for (const Group& group : world.groups()) {
    const Result<edit::PlacedKit> was = edit::openKit(world, group.heading);
    Result<edit::PlacedKit> is = edit::openKit(after, group.heading);
    if (!was || !is || was->editedByHand == is->editedByHand) continue;
    is->editedByHand = false;
    edit::storeKit(change, after, *is);
  }
  return change;
}

// A shared file that the new root has already is the game's, and stays, unless it was edited here.
Result<void> addCopy(CopyPlan& plan, const Assets& assets, const Path& original, const Path& copy) {
  const Relocation& move = plan.relocation;
  const auto unsaved = assets.unsaved().find(original);
  const bool isEdited = unsaved != assets.unsaved().end() && diskFiles()->isFile(original);
  if (unsaved != assets.unsaved().end() && !unsaved->second) return {};
  if (!isUnder(copy, move.to.folder) && !(move.to.root && isUnder(copy, *move.to.root))) {
    plan.remarks.push_back("Lies outside the new place, so left out: " +
                           printable(pathText(original)));
    return {};
  }
  Result<std::string> read = assets.read(original);
  if (!read) return read.error();
  const FileBytes bytes = move.bytesOf(original, sharedBytes(*std::move(read)));
  const bool isOwn = isUnder(copy, move.to.folder) || move.missionFiles.contains(original);
  if (readFile(copy).value_or(*bytes) != *bytes && !(copy == original && isEdited)) {
    if (!isOwn && !isEdited) {
      plan.remarks.push_back(strayRemark(copy));
      return {};
    }
    if (!plan.files.contains(copy)) plan.foreign.push_back(copy);
  }
  plan.files[copy] = bytes;
  return {};
}

// Each file that goes along, with a place that it must have.
std::set<std::pair<Path, Path>> copiesOf(const Assets& assets, const WorldFiles& needed,
                                         const Relocation& move) {
  std::set<std::pair<Path, Path>> copies;
  const bool keepsRoot = move.from.root == move.to.root;
  for (const auto& [name, file] : needed.files) {
    const Path beside =
        (move.to.folder / file.file.lexically_relative(move.from.folder)).lexically_normal();
    if (move.missionFiles.contains(file.file)) {
      copies.emplace(file.file, move.placeOf(file.file));
      continue;
    }
    const bool isRepointed = !move.paths.empty() && isUnder(file.file, move.from.folder);
    if (file.fromFolder || isRepointed) copies.emplace(file.file, beside);
    // What a package of the same game holds need not be unpacked.
    const bool isAtHand =
        keepsRoot && (!assets.stamp(file.file) || isUnder(file.file, move.from.folder));
    if (file.fromRoot && !isRepointed && (!isAtHand || isPackaged(assets)) && move.to.root)
      copies.emplace(file.file, *move.to.root / pathFromText(name));
  }
  for (const auto& [file, bytes] : assets.unsaved()) {
    if (keepsRoot || isUnder(file, move.from.folder)) copies.emplace(file, move.placeOf(file));
  }
  return copies;
}

}  // namespace

Path Relocation::placeOf(const Path& file) const {
  if (const auto own = missionFiles.find(file); own != missionFiles.end()) return own->second;
  if (isUnder(file, from.folder)) return to.folder / file.lexically_relative(from.folder);
  if (!from.root || !to.root || !isUnder(file, *from.root)) return file;
  return *to.root / file.lexically_relative(*from.root);
}

FileBytes Relocation::bytesOf(const Path& file, const FileBytes& bytes) const {
  const bool isOwn = isUnder(file, from.folder) || missionFiles.contains(file);
  if (!bytes || !isOwn || file.extension() != ".ozls" || from.folder == to.folder) return bytes;
  const Script script = readScript(*bytes);
  if (!script.loads) return bytes;
  std::string text = edit::withObjectivesRenamed(withPathsRenamed(*bytes, paths), objectives);
  if (isAsKitWroteIt(*bytes))
    text = replaceAll(text, worldFolderInRoot(from), worldFolderInRoot(to));
  // A script that is named like the world runs when it is loaded.
  std::string name = script.name;
  if (name == from.name() && edit::checkScriptName(to.name())) name = to.name();
  if (script.type == "objective") name = renamed(objectives, script.name);
  if (script.type == "trigger") name = renamed(triggers, script.name);
  if (script.type == "mission" && missions.contains(script.name)) {
    name = missions.at(script.name);
    std::vector<std::string> names;
    for (const std::string_view old : split(unquoted(script.statText("objectives")), ','))
      names.push_back(renamed(objectives, old));
    if (join(names, ",") != unquoted(script.statText("objectives")))
      text = edit::withScriptStat(text, "objectives", join(names, ","));
    text = edit::withScriptStat(text, "world", to.name());
  }
  text = edit::withScriptName(text, name);
  return sharedBytes(isAsKitWroteIt(*bytes) && text != *bytes ? stampedKitScript(text) : text);
}

Result<CopyPlan> planCopy(const World& world, const Path& file) {
  const Assets& assets = world.assets();
  const WorldPlace& from = assets.place();
  // The new file may be what makes a GameData folder.
  const Path target = locateWorld(*diskFiles(), file).file;
  WorldPlace to = locateWorld(*memoryFiles({{target, ""}}, diskFiles()), target);
  if (!to.root) to.root = from.root;

  CopyPlan plan{{from, to}};
  const WorldFiles needed = filesOf(world);
  std::set<Path> left;
  if (to.folder != from.folder) {
    plan.relocation.paths = repointedPaths(needed, from, to);
    Result<std::set<Path>> uncopied = copyMission(plan, assets, needed);
    if (!uncopied) return uncopied.error();
    left = *std::move(uncopied);
    nameChangedTriggers(plan.relocation, assets);
  }
  plan.change = repointed(world, plan.relocation);
  const FileBytes text = sharedBytes(plan.change.document.text());
  plan.files[target] = text;
  if (diskFiles()->isFile(target) && readFile(target).value_or("") != *text)
    plan.foreign.push_back(target);
  for (const auto& [original, copy] : copiesOf(assets, needed, plan.relocation)) {
    if (left.contains(original)) continue;
    if (Result<void> added = addCopy(plan, assets, original, copy); !added) return added.error();
  }
  for (const Path& stray : straysAround(plan.change.document, to, plan.files, needed.missing)) {
    if (to.root != from.root || isUnder(stray, to.folder))
      plan.remarks.push_back(strayRemark(stray));
  }
  return plan;
}

}  // namespace oz
