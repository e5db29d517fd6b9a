#include "export/world_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/definitions.hpp"
#include "assets/images/textures.hpp"
#include "assets/models/model.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/groups/prefab_files.hpp"
#include "edit/groups/prefabs.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"
#include "format/ozls/commands.hpp"

namespace oz {
namespace {

constexpr std::string_view kMusicFile = "Music/Main.mp3";

// What has a folder and an extension is taken for a path.
bool looksLikeAssetPath(std::string_view word) {
  const std::size_t slash = word.find_last_of("/\\");
  return slash != word.npos && word.find('.', slash) != word.npos;
}

// The `key = value` lines of a material or an NPC type.
std::multimap<std::string, std::string> settingsIn(const Assets& assets, const Path& file) {
  std::multimap<std::string, std::string> settings;
  const std::string bytes = assets.read(file).value_or("");
  for (const std::string_view line : split(bytes, '\n')) {
    const std::size_t equals = line.find('=');
    if (equals == line.npos || trim(line).starts_with('#') || trim(line).starts_with(';')) continue;
    settings.emplace(trim(line.substr(0, equals)), unquoted(trim(line.substr(equals + 1))));
  }
  return settings;
}

class FileCollector {
 public:
  explicit FileCollector(const World& world)
      : world_{world},
        assets_{world.assets()},
        place_{assets_.place()},
        scripts_{scriptsOf(assets_)} {}

  WorldFiles run() && {
    for (const ItemId id : world_.ids()) takeStatement(*world_.find(id));
    for (const Group& group : world_.groups()) takeSource(group);
    for (const auto& [name, file] : edit::prefabsAround(assets_)) {
      const bool isOwn = isUnder(file, place_.folder);
      const bool isShared = place_.root && isUnder(file, *place_.root);
      if ((isOwn || isShared) && !edit::copiesOf(world_, name).empty())
        take({.file = file, .fromFolder = isOwn, .isSource = true});
    }
    // The game loads these by their place alone.
    for (const Path& file : tilesetFiles(assets_))
      take({.file = file, .fromFolder = true, .mustBeLoose = true});
    takeIfThere({place_.folder / kMusicFile, true});
    const Item* level = world_.levelInfo();
    if (!level || level->statement().word(0).empty())
      takeIfThere({place_.folder / "Models" / "Skybox.png", true});

    for (const ScriptFile& script : scripts_.files()) {
      if (script.inWorldFolder) takeScript(&script);
    }
    takeScript(scripts_.find(place_.name()));
    if (const std::optional<Mission> mission = missionOf(assets_)) {
      takeScript(mission->file);
      for (const Objective& objective : mission->objectives) takeScript(objective.file);
    }
    return std::move(found_);
  }

 private:
  // False for a file that was taken before, or cannot be.
  bool take(NeededFile needed, std::string_view written = {}) {
    needed.file = needed.file.lexically_normal();
    needed.fromRoot = !needed.fromFolder;
    const Path name = needed.fromFolder ? pathFromText(worldFolderInRoot(place_)) /
                                              needed.file.lexically_relative(place_.folder)
                                        : needed.file.lexically_relative(place_.root.value_or(""));
    if (name.empty() || *name.lexically_normal().begin() == "..") {
      found_.outside.emplace(written.empty() ? pathText(needed.file) : written);
      return false;
    }
    if (needed.file == place_.file) return false;
    if (needed.fromRoot && isUnder(needed.file, place_.folder) && !written.empty())
      found_.ownFromRoot.emplace(written);
    const auto [entry, isNew] = found_.files.emplace(pathText(name.lexically_normal()), needed);
    NeededFile& known = entry->second;
    const bool isNewWay = needed.fromFolder ? !known.fromFolder : !known.fromRoot;
    known.fromFolder = known.fromFolder || needed.fromFolder;
    known.fromRoot = known.fromRoot || needed.fromRoot;
    known.mustBeLoose = known.mustBeLoose || needed.mustBeLoose;
    known.isSource = known.isSource && needed.isSource;
    return isNew || isNewWay;
  }

  bool takeIfThere(const NeededFile& needed) { return assets_.stamp(needed.file) && take(needed); }

  void takeReference(std::string_view quoted, PathUse use, bool mustExist = true) {
    const std::string_view written = unquoted(quoted);
    const std::string path = replaceAll(written, "\\", "/");
    if (path.empty() || exactNumber(path)) return;
    const std::optional<Path> file = assets_.resolve(path, use);
    const Path inRoot = pathFromText(worldFolderInRoot(place_) + path).lexically_normal();
    if (isAbsoluteAssetPath(path) || *inRoot.begin() == "..") {
      if (file || mustExist) found_.outside.insert(path);
      return;
    }
    if (!file) {
      if (mustExist) found_.missing.insert(path);
      return;
    }
    const bool fromFolder = *file == (place_.folder / pathFromText(path)).lexically_normal();
    takeWithParts({.file = *file, .fromFolder = fromFolder, .mustBeLoose = use == PathUse::Heights},
                  written);
  }

  // The game unpacks a model alone, so one with other files cannot come from a package.
  void takeWithParts(NeededFile needed, std::string_view written) {
    if (!take(needed, written)) return;
    const std::vector<Path> parts = modelFiles(assets_, needed.file);
    needed.mustBeLoose = true;
    if (!parts.empty()) take(needed);
    for (const Path& part : parts) {
      needed.file = part;
      if (assets_.stamp(part) || assets_.read(part)) {
        take(needed);
      } else {
        found_.missing.insert(
            pathText(part.lexically_relative(place_.root.value_or(place_.folder))));
      }
    }
  }

  // A value that may be a path: from the folder of the file that holds it, or as a line's is.
  void takeValue(std::string_view quoted, const NeededFile& holder) {
    const std::string_view word = unquoted(quoted);
    if (word.find('.') == word.npos || exactNumber(word)) return;
    const Path beside = holder.file.parent_path() / pathFromText(word);
    if (!isAbsoluteAssetPath(word) && assets_.stamp(beside))
      return takeWithParts({beside, holder.fromFolder}, {});
    takeReference(word, PathUse::Surface, looksLikeAssetPath(word));
  }

  void takeSettings(const Path& file) {
    if (!take({file})) return;
    for (const auto& [key, value] : settingsIn(assets_, file)) takeValue(value, {file});
  }

  void takeMaterial(std::string_view name) {
    if (name.empty()) return;
    if (const std::optional<Path> file = assets_.resolve(materialPath(name), PathUse::Sky))
      return takeSettings(*file);
    found_.missing.insert(materialPath(name));
  }

  // A type is the `name=` in its file.
  void takeNpcType(const std::string& type) {
    if (!place_.root || !npcTypes_.insert(type).second) return;
    takeScript(scripts_.find(type));
    for (const Path& file : filesUnder(assets_, npcTypesFolderOf(*place_.root), {".cfg"})) {
      const auto settings = settingsIn(assets_, file);
      const auto name = settings.find("name");
      if (name == settings.end() || !equalsIgnoringCase(name->second, type)) continue;
      for (const char* extension : {".png", ".wav", ".mp3"})
        takeIfThere(
            {dataFolderOf(*place_.root) / "Pawn" / "Pawns" / pathFromText(type + extension)});
      return takeSettings(file);
    }
  }

  // The value is a folder, from the game root.
  void takeMusic(const std::string& folder) {
    const std::string path = folder + std::string{kMusicFile};
    const std::optional<Path> file = assets_.resolve(path, PathUse::Sky);
    if (file && !isAbsoluteAssetPath(path)) {
      take({*file}, folder);
    } else if (folder.ends_with('/')) {
      (isAbsoluteAssetPath(path) ? found_.outside : found_.missing).insert(path);
    }
  }

  void takeCommand(const ScriptCommand& command, const NeededFile& script) {
    const Verb verb = specOf(command).verb;
    const ScriptReference reference = referenceIn(command);
    const bool isAtRoot = assets_.resolve(reference.text, PathUse::Sky).has_value();
    // A world outside the game names its own sounds as they will lie in it.
    if (const auto own = reference.names == Names::Sound && !isAtRoot
                             ? fileFromRoot(assets_, reference.text)
                             : std::nullopt) {
      take({.file = *own, .fromFolder = true});
    } else if (reference.names == Names::Sound || reference.names == Names::Image) {
      takeValue(reference.text, script);
    }
    if (command.words.size() < 2) return;
    if (verb == Verb::SpawnPawn) takeNpcType(command.words[1]);
    if (verb == Verb::SpawnPickup || verb == Verb::GrantItem)
      takeScript(scripts_.find(command.words[1]));
  }

  void takeScript(const ScriptFile* file) {
    if (!file) return;
    const NeededFile script{file->path, file->inWorldFolder};
    if (!take(script)) return;
    for (const ScriptValue& value : file->script.fields) {
      if (value.key == "music") takeMusic(value.text);
      takeValue(value.text, script);
    }
    for (const ScriptValue& value : file->script.stats) takeValue(value.text, script);
    for (const ScriptAction& action : file->script.actions) {
      for (const ScriptCommand& command : action.commands) takeCommand(command, script);
    }
  }

  void takeSource(const Group& group) {
    const auto source = group.comment.values.find("source");
    if (source == group.comment.values.end() || isAbsoluteAssetPath(source->second)) return;
    takeIfThere({.file = place_.folder / pathFromText(source->second),
                 .fromFolder = true,
                 .isSource = true});
  }

  void takeStatement(const Item& item) {
    const Statement& statement = item.statement();
    const Kind kind = item.kind();
    PathUse use = isMesh(kind) || kind == Kind::Door ? PathUse::Prop : PathUse::Surface;
    if (kind == Kind::Heightmap) use = PathUse::Heights;
    for (const Token& token : statement.tokens) {
      Refers refers = Refers::Nothing;
      if (token.role == Role::Word) refers = statement.spec->words[token.index].refers;
      if (token.role == Role::Key) refers = statement.spec->findKey(*token.key)->refers;
      const std::string_view value = unquoted(token.valueIn(item.text()));
      if (refers == Refers::Texture || refers == Refers::Model || token.key == Key::AnimFile)
        takeReference(value, use);
      if (refers == Refers::SkyTexture) takeReference(value, PathUse::Sky);
      if (refers == Refers::Material) takeMaterial(value);
      if (refers == Refers::Script) takeScript(scripts_.find(value));
    }
    if (kind == Kind::Npc) takeNpcType(std::string{statement.word(0)});
    if (kind == Kind::Pickup) takeScript(scripts_.find(statement.word(0)));
    if (kind == Kind::Zone) takeScript(scripts_.find(world_.zoneName(item)));
  }

  const World& world_;
  const Assets& assets_;
  const WorldPlace& place_;
  const Scripts& scripts_;
  std::set<std::string> npcTypes_;
  WorldFiles found_;
};

}  // namespace

std::string worldFolderInRoot(const WorldPlace& place) {
  return fmt::format("GameData/Worlds/{}/", place.name().empty() ? "Untitled" : place.name());
}

WorldFiles filesOf(const World& world) {
  return FileCollector{world}.run();
}

std::vector<Path> straysAround(const Document& document, const WorldPlace& place,
                               const LaidFiles& files, const std::set<std::string>& missing) {
  const World there{document, std::make_shared<const Assets>(laidOver(files, diskFiles()), place)};
  std::set<Path> strays;
  // What the other place supplies of the missing files is welcome, and so are the game's NPC types.
  for (const auto& [name, needed] : filesOf(there).files) {
    const auto isIt = [&name = name](const std::string& path) { return name.ends_with(path); };
    if (files.contains(needed.file) || std::ranges::any_of(missing, isIt)) continue;
    const bool hidesOurs = files.contains(place.folder / pathFromText(name));
    if (needed.fromFolder || hidesOurs || needed.file.extension() == ".ozls")
      strays.insert(needed.file);
  }
  const Scripts& scripts = scriptsOf(there.assets());
  for (const ScriptFile& ours : scripts.files()) {
    if (!files.contains(ours.path)) continue;
    for (const ScriptFile* other : scripts.ofType(ours.script.type)) {
      if (other->script.name == ours.script.name && other->bytes != ours.bytes &&
          !files.contains(other->path))
        strays.insert(other->path);
    }
  }
  return {strays.begin(), strays.end()};
}

}  // namespace oz
