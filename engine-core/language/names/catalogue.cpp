#include "language/names/catalogue.hpp"

#include <algorithm>

#include "assets/models/plants.hpp"
#include "assets/scripts.hpp"
#include "assets/shipped.hpp"
#include "format/layout.hpp"

namespace oz {
namespace {

using Extensions = std::initializer_list<std::string_view>;

// A path from the game root works for every use, the sky's too.
std::vector<CatalogueEntry> catalogueOf(const Assets& assets, Extensions extensions) {
  const WorldPlace& place = assets.place();
  const Path data = dataFolderOf(place.root.value_or(""));
  std::vector<CatalogueEntry> entries;
  if (!place.file.empty() && !(place.root && isUnder(place.file, data))) {
    for (const Path& file : filesUnder(assets, place.folder, extensions))
      entries.push_back({pathText(file.lexically_relative(place.folder)), file, true});
  }
  for (const Path& file : place.root ? filesUnder(assets, data, extensions) : std::vector<Path>{}) {
    entries.push_back(
        {pathText(file.lexically_relative(*place.root)), file, isUnder(file, place.folder)});
  }
  std::stable_partition(entries.begin(), entries.end(),
                        [](const CatalogueEntry& entry) { return entry.inWorldFolder; });
  return entries;
}

std::vector<std::string> scriptNames(const Assets& assets, std::string_view type) {
  std::vector<std::string> names;
  for (const ScriptFile* file : scriptsOf(assets).ofType(type)) names.push_back(file->script.name);
  return names;
}

std::vector<std::string> worldNames(const Assets& assets) {
  std::vector<std::string> names;
  const Path folder = assets.place().root ? worldsFolderOf(*assets.place().root)
                                          : assets.place().folder.parent_path();
  for (const FolderEntry& entry : assets.list(folder)) {
    if (entry.isFolder && assets.stamp(folder / pathFromText(entry.name) / kWorldFileName))
      names.push_back(entry.name);
  }
  return names;
}

}  // namespace

const std::vector<CatalogueEntry>& textureCatalogue(const Assets& assets) {
  return assets.remember<std::vector<CatalogueEntry>>("texture catalogue", [&] {
    std::vector<CatalogueEntry> entries =
        catalogueOf(assets, {".png", ".bmp", ".gif", ".qoi", ".dds"});
    if (!assets.place().root) return entries;
    // Ours are offered in every game root: an edit that names one brings it along.
    const Path shipped = shippedRoot();
    for (const Path& file :
         filesUnder(Assets{diskFiles(), {}}, dataFolderOf(shipped) / "Tex", {".png"})) {
      const std::string written = pathText(file.lexically_relative(shipped));
      if (!assets.resolve(written, PathUse::Surface)) entries.push_back({written, file});
    }
    return entries;
  });
}

const std::vector<CatalogueEntry>& modelCatalogue(const Assets& assets) {
  return assets.remember<std::vector<CatalogueEntry>>("model catalogue", [&] {
    std::vector<CatalogueEntry> entries = catalogueOf(assets, {".glb", ".gltf", ".obj"});
    std::erase_if(entries, [](const CatalogueEntry& entry) {
      return entry.written.find(kGeneratedFolder) != std::string::npos;
    });
    return entries;
  });
}

std::vector<std::string> choicesFor(const World& world, Refers refers, Kind owner) {
  const Assets& assets = world.assets();
  std::vector<std::string> names;
  switch (refers) {
    case Refers::Texture:
    case Refers::SkyTexture:
      for (const CatalogueEntry& entry : textureCatalogue(assets)) names.push_back(entry.written);
      break;
    case Refers::Model:
      for (const CatalogueEntry& entry : modelCatalogue(assets)) names.push_back(entry.written);
      break;
    case Refers::Material:
      for (const FolderEntry& entry :
           assets.list(dataFolderOf(assets.place().root.value_or("")) / "Materials")) {
        if (entry.name.ends_with(".ozmat"))
          names.push_back(pathText(pathFromText(entry.name).stem()));
      }
      break;
    case Refers::World:
      return worldNames(assets);
    case Refers::Script:
      return scriptNames(
          assets, owner == Kind::Zone ? "skyzone" : (owner == Kind::Light ? "light" : "trigger"));
    case Refers::PathNodes:
      world.forEach<PathNode>(
          Kind::PathNode, [&](const Item&, const PathNode& node) { names.push_back(node.name); });
      break;
    case Refers::Nothing:
      break;
  }
  return names;
}

}  // namespace oz
