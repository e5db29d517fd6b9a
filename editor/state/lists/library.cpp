#include "state/lists/library.hpp"

#include <set>

#include "edit/groups/containers.hpp"
#include "edit/groups/prefab_files.hpp"
#include "edit/groups/prefabs.hpp"
#include "edit/terrain/placed.hpp"
#include "language/names/catalogue.hpp"

namespace oz::editor {
namespace {

// NAME_X_Y.glb lies beside its source.
bool isChunkOfTerrain(const Assets& assets, const Path& file) {
  std::string stem = pathText(file.stem());
  for (int part = 0; part < 2; ++part) stem = stem.substr(0, stem.rfind('_'));
  return assets.stamp(file.parent_path() / pathFromText(stem.append(terrain::kSourceExtension)))
      .has_value();
}

}  // namespace

std::vector<LibraryEntry> libraryOf(const Assets& assets) {
  std::vector<LibraryEntry> entries;
  for (const auto& [name, file] : edit::prefabsAround(assets))
    entries.push_back({{true, name}, name, file});
  for (const CatalogueEntry& model : modelCatalogue(assets)) {
    if (!isChunkOfTerrain(assets, model.file))
      entries.push_back({{false, model.written}, pathText(model.file.stem()), model.file});
  }
  return entries;
}

std::vector<PrefabNotice> prefabNotices(const World& world) {
  std::set<std::string> names;
  for (const Group& group : world.containers()) names.emplace(group.value(edit::kPrefabKey));
  names.erase("");
  std::vector<PrefabNotice> notices;
  for (const std::string& name : names) {
    const Result<bool> isCurrent = edit::isPrefabCurrent(world, name);
    if (!isCurrent.value_or(false))
      notices.push_back({name, isCurrent ? "" : isCurrent.error().message});
  }
  return notices;
}

void chooseThing(Editor& editor, const Thing& thing) {
  editor.tools.thing = thing;
  editor.tools.tool = Tool::Thing;
}

}  // namespace oz::editor
