#include "world/packaged.hpp"

#include "format/layout.hpp"
#include "format/package/package.hpp"

namespace oz {
namespace {

// world_Gorge.ozone holds the world Gorge.
Path packagedWorldName(const Path& file) {
  std::string name = pathText(file.stem());
  if (name == "World") name = pathText(file.parent_path().filename());
  if (name.starts_with(kPackedWorldPrefix)) name.erase(0, kPackedWorldPrefix.size());
  return pathFromText(checkEntryName(name) ? name : "World");
}

}  // namespace

Result<UnpackedWorld> unpackWorld(std::string_view bytes, WorldPlace place,
                                  const FileSourcePtr& files) {
  Result<PackageFiles> entries = readPackage(bytes);
  if (!entries) return entries.error();
  const std::optional<std::string> world = worldEntry(*entries);
  if (!world) return Error{"the package holds no World.ozone"};
  std::string text = entries->at(*world);

  if (!place.root) place.root = place.file.parent_path();
  const Path data = dataFolderOf(*place.root);
  place.folder = worldsFolderOf(*place.root) / packagedWorldName(place.file);
  std::map<Path, std::string> laid;
  for (auto& [name, content] : *entries) {
    // An entry is named from the world's folder or from GameData. A script must be seen only once.
    const bool isSharedScript = name.starts_with("Game/");
    const Path shared = (data / pathFromText(name)).lexically_normal();
    const bool isOwn = name == *world || (name.ends_with(".ozls") && !isSharedScript);
    if (!isOwn && !files->isFile(shared)) laid[shared] = content;
    if (!isSharedScript)
      laid[(place.folder / pathFromText(name)).lexically_normal()] = std::move(content);
  }
  laid.erase(place.file);
  return UnpackedWorld{std::move(text), std::make_shared<const Assets>(
                                            memoryFiles(std::move(laid), files), std::move(place))};
}

bool isPackaged(const Assets& assets) {
  return assets.remember<bool>("packaged", [&] {
    if (assets.place().file.empty()) return false;
    const Result<std::string> bytes = assets.source()->read(assets.place().file);
    return bytes && isPackage(*bytes);
  });
}

}  // namespace oz
