// Which files a world needs.

#include <fmt/core.h>

#include <algorithm>

#include "assets/images/textures.hpp"
#include "assets/models/model.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "edit/history.hpp"
#include "export/export.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

// In a script, what has a folder and an extension and no space is taken for a path.
bool looksLikeAssetPath(std::string_view word) {
  const std::size_t slash = word.find_last_of("/\\");
  return slash != word.npos && word.find('.', slash) != word.npos && word.find(' ') == word.npos;
}

class FileCollector {
 public:
  explicit FileCollector(const World& world)
      : world_{world}, assets_{world.assets()}, place_{assets_.place()} {}

  Result<WorldFiles> run() && {
    for (const ItemId id : world_.ids()) takeStatement(*world_.find(id));
    // The game loads these by their place alone.
    for (const Path& file : tilesetFiles(assets_)) takeFile(file);
    takeIfThere(place_.folder / "Music" / "Main.mp3");
    const Item* level = world_.levelInfo();
    if (!level || level->statement().word(0).empty())
      takeIfThere(place_.folder / "Models" / "Skybox.png");
    for (const ScriptFile& script : scriptsOf(assets_).files()) {
      if (script.inWorldFolder) takeScript(&script);
    }
    if (const std::optional<Mission> mission = missionOf(assets_)) {
      takeScript(mission->file);
      for (const Objective& objective : mission->objectives) takeScript(objective.file);
    }
    if (fault_) return *fault_;
    return std::move(found_);
  }

 private:
  void refuse(std::string_view reference) {
    if (!fault_) {
      fault_ =
          Error{fmt::format("{} leads outside the game's folder, so it cannot be exported. "
                            "Put the file in GameData, and name it from there",
                            printable(reference))};
    }
  }

  // False for a file that was taken before, or cannot be.
  bool takeFile(const Path& given, std::string_view written = {}) {
    const Path file = given.lexically_normal();
    std::string name;
    if (isUnder(file, place_.folder)) {
      name = worldFolderInRoot(world_) + pathText(file.lexically_relative(place_.folder));
    } else if (place_.root && isUnder(file, *place_.root)) {
      name = pathText(file.lexically_relative(*place_.root));
    } else {
      refuse(written.empty() ? pathText(file) : written);
      return false;
    }
    return file != place_.file && found_.files.emplace(name, file).second;
  }

  bool takeIfThere(const Path& file) { return assets_.stamp(file) && takeFile(file); }

  void takeReference(std::string_view written, PathUse use, bool mustExist = true) {
    const std::string path = replaceAll(unquoted(written), "\\", "/");
    if (path.empty() || exactNumber(path)) return;
    const std::optional<Path> file = assets_.resolve(path, use);
    const Path inRoot = pathFromText(worldFolderInRoot(world_) + path).lexically_normal();
    const bool escapes = isAbsoluteAssetPath(path) || *inRoot.begin() == "..";
    if (escapes && (file || mustExist)) return refuse(path);
    if (!file) {
      if (mustExist) found_.missing.insert(path);
      return;
    }
    const std::string extension = lowerCase(pathText(file->extension()));
    if (!takeFile(*file, path)) return;
    if (extension == ".obj") takeNamedBeside(*file, "mtllib");
    if (extension != ".gltf" && extension != ".glb") return;
    if (const Result<Model>& model = loadModel(assets_, *file)) {
      for (const Path& part : model->files) takeIfThere(part);
    }
  }

  // An OBJ names its materials, and those their images, as the last word of a line.
  void takeNamedBeside(const Path& file, std::string_view keyword) {
    const Result<std::string> bytes = assets_.read(file);
    if (!bytes) return;
    for (const std::string_view line : oz::split(*bytes, '\n')) {
      if (!trim(line).starts_with(keyword)) continue;
      const Path named = file.parent_path() / pathFromText(splitAtSpaces(line).back());
      if (takeIfThere(named) && keyword == "mtllib") takeNamedBeside(named, "map_");
    }
  }

  void takeMaterial(const std::string& name) {
    if (name.empty()) return;
    const std::string path = materialPath(name);
    takeReference(path, PathUse::Sky);
    if (const std::optional<std::string>& diffuse = materialDiffuse(assets_, name))
      takeReference(*diffuse, PathUse::Surface);
  }

  void takeScript(const ScriptFile* file) {
    if (!file || !takeFile(file->path)) return;
    const auto takeWord = [&](std::string_view quoted) {
      const std::string_view word = unquoted(quoted);
      if (word.find('.') == word.npos || exactNumber(word)) return;
      const Path beside = file->path.parent_path() / pathFromText(word);
      if (!isAbsoluteAssetPath(word) && assets_.stamp(beside)) {
        takeFile(beside, word);
      } else {
        takeReference(word, PathUse::Surface, looksLikeAssetPath(word));
      }
    };
    for (const ScriptValue& value : file->script.fields) takeWord(value.text);
    for (const ScriptValue& value : file->script.stats) takeWord(value.text);
    for (const ScriptAction& action : file->script.actions) {
      for (const ScriptCommand& command : action.commands) {
        const bool isProse = command.words.front() == "msg" || command.words.front() == "say";
        if (!isProse) std::for_each(command.words.begin(), command.words.end(), takeWord);
      }
    }
  }

  void takeStatement(const Item& item) {
    const Statement& statement = item.statement();
    const Kind kind = item.kind();
    const bool isProp = isMesh(kind) || kind == Kind::Door;
    const Scripts& scripts = scriptsOf(assets_);
    for (const Token& token : statement.tokens) {
      Refers refers = Refers::Nothing;
      if (token.role == Role::Word) refers = statement.spec->words[token.index].refers;
      if (token.role == Role::Key) refers = statement.spec->findKey(*token.key)->refers;
      const std::string_view value = unquoted(token.valueIn(item.text()));
      if (refers == Refers::Texture || refers == Refers::Model || token.key == Key::AnimFile)
        takeReference(value, isProp ? PathUse::Prop : PathUse::Surface);
      if (refers == Refers::SkyTexture) takeReference(value, PathUse::Sky);
      if (refers == Refers::Material) takeMaterial(std::string{value});
      if (refers == Refers::Script) takeScript(scripts.find(value));
    }
    if (kind == Kind::Pickup || kind == Kind::Npc) takeScript(scripts.find(statement.word(0)));
    if (kind == Kind::Zone) takeScript(scripts.find(world_.zoneName(item)));
  }

  const World& world_;
  const Assets& assets_;
  const WorldPlace& place_;
  WorldFiles found_;
  std::optional<Error> fault_;
};

}  // namespace

std::string worldFolderInRoot(const World& world) {
  const std::string name = world.assets().place().name();
  return fmt::format("GameData/Worlds/{}/", name.empty() ? "Untitled" : name);
}

Result<WorldFiles> filesOf(const World& world) {
  return FileCollector{world}.run();
}

}  // namespace oz::edit
