#include "check/rules/files/asset_paths.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz::check {
namespace {

const FolderEntry* entryCalled(const std::vector<FolderEntry>& listing, std::string_view name) {
  const auto exact = std::lower_bound(
      listing.begin(), listing.end(), name,
      [](const FolderEntry& entry, std::string_view sought) { return entry.name < sought; });
  if (exact != listing.end() && exact->name == name) return &*exact;
  const auto alike = std::find_if(listing.begin(), listing.end(), [&](const FolderEntry& entry) {
    return equalsIgnoringCase(entry.name, name);
  });
  return alike == listing.end() ? nullptr : &*alike;
}

// The path as the listings spell it.
std::optional<std::string> spellingUnder(const Assets& assets, Path folder, std::string_view path) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(path, '/')) {
    if (part.empty() || part == "." || part == "..") {
      if (part == "..") folder = folder.parent_path();
      parts.emplace_back(part);
      continue;
    }
    const FolderEntry* entry = entryCalled(assets.list(folder), part);
    if (!entry) return std::nullopt;
    folder /= pathFromText(entry->name);
    parts.push_back(entry->name);
  }
  if (!assets.stamp(folder)) return std::nullopt;
  return join(parts, "/");
}

}  // namespace

std::vector<std::string_view> worldNames(const Assets& assets) {
  std::vector<std::string_view> names;
  for (const FolderEntry& entry : assets.list(worldsFolderOf(*assets.place().root))) {
    if (entry.isFolder) names.push_back(entry.name);
  }
  return names;
}

bool worldExists(const Assets& assets, std::string_view name) {
  const Path& root = *assets.place().root;
  const bool hasFolder = isAmong(worldNames(assets), name);
  // By name the game loads only the loose file, never a package.
  return hasFolder && assets.stamp(worldsFolderOf(root) / pathFromText(name) / kWorldFileName);
}

PathMatch matchPath(const Assets& assets, std::string_view path,
                    std::span<const SearchPlace> places) {
  if (isAbsoluteAssetPath(path)) return {PathMatch::Status::Absolute};
  const std::string slashed = replaceAll(path, "\\", "/");
  PathMatch match;
  for (const SearchPlace& place : places) {
    const auto spelling = spellingUnder(assets, place.folder, slashed);
    if (spelling == slashed) return {PathMatch::Status::Exact, slashed};
    if (!spelling) continue;
    if (!place.byOpening) {
      match = {PathMatch::Status::WrongCase, *spelling};
    } else if (assets.stamp(place.folder / pathFromText(slashed))) {
      return {PathMatch::Status::Exact, slashed};
    }
  }
  return match;
}

}  // namespace oz::check
