#include "assets/sources/packaged_files.hpp"

#include <array>
#include <map>

#include "format/layout.hpp"
#include "format/package/package.hpp"

namespace oz {
namespace {

using PackageByEntry = std::map<std::string, Path>;

// A package is known by its first bytes, whatever its name. A damaged one holds nothing.
PackageByEntry indexPackages(const Assets& assets) {
  PackageByEntry index;
  for (const Path& file : filesUnder(assets, packagesFolderOf(*assets.place().root), {""})) {
    if (!assets.stamp(file)) continue;
    const Result<std::string> bytes = assets.read(file);
    const auto names = bytes ? listPackage(*bytes) : bytes.error();
    if (!names) continue;
    for (const std::string& name : *names) index.emplace(name, file);
  }
  return index;
}

const PackageByEntry& packageIndex(const Assets& assets) {
  return assets.remember<PackageByEntry>("packages", [&] { return indexPackages(assets); });
}

std::string withoutFirstFolder(const std::string& path) {
  return path.substr(path.find('/') + 1);
}

}  // namespace

std::optional<PackagedFile> findPackaged(const Assets& assets, const Path& file) {
  const std::optional<Path>& root = assets.place().root;
  if (!root || !isUnder(file, *root)) return std::nullopt;
  const PackageByEntry& index = packageIndex(assets);

  const std::string path = pathText(
      file.lexically_relative(isUnder(file, dataFolderOf(*root)) ? dataFolderOf(*root) : *root));
  for (const std::string& name :
       std::array{path, pathText(file.filename()), withoutFirstFolder(path)}) {
    if (const auto found = index.find(name); found != index.end()) {
      return PackagedFile{found->second, name};
    }
  }
  return std::nullopt;
}

std::vector<Path> packagedFiles(const Assets& assets, std::string_view extension) {
  std::vector<Path> files;
  const std::optional<Path>& root = assets.place().root;
  if (!root) return files;
  for (const auto& [name, package] : packageIndex(assets)) {
    if (name.ends_with(extension)) files.push_back(dataFolderOf(*root) / pathFromText(name));
  }
  return files;
}

Result<std::string> readPackaged(const Assets& assets, const PackagedFile& file) {
  Result<std::string> bytes = assets.read(file.package);
  if (!bytes) return bytes;
  Result<std::string> entry = readPackageEntry(*bytes, file.entry);
  if (!entry) return fileError(file.package, entry.error().message);
  return entry;
}

}  // namespace oz
