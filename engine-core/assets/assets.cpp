#include "assets/assets.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_map>

#include "assets/sources/packaged_files.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz {
namespace {

constexpr int kDeepestFolder = 24;

bool holdsFolder(const FileSource& files, const Path& folder, std::string_view name) {
  return std::ranges::any_of(files.list(folder), [&](const FolderEntry& entry) {
    return entry.isFolder && entry.name == name;
  });
}

bool isFolder(const FileSource& files, const Path& path) {
  if (files.isFile(path)) return false;
  return !files.list(path).empty() ||
         holdsFolder(files, path.parent_path(), pathText(path.filename()));
}

bool isRooted(std::string_view path) {
  return path.starts_with("GameData/") || path.starts_with("GameData\\") || path.starts_with('/') ||
         path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

std::vector<Path> placesToSeek(const WorldPlace& place, std::string_view written, PathUse use) {
  const Path path = pathFromText(written);
  std::vector<Path> places;
  if (path.is_absolute() || place.root) {
    places.push_back((place.root.value_or("") / path).lexically_normal());
  }
  if (use != PathUse::Sky && !isRooted(written) && !place.folder.empty()) {
    places.insert(use == PathUse::Prop ? places.begin() : places.end(),
                  (place.folder / path).lexically_normal());
  }
  return places;
}

}  // namespace

WorldPlace locateWorld(const FileSource& files, const Path& world,
                       const std::optional<Path>& root) {
  Path file = absolutePath(world);
  if (isFolder(files, file)) file /= kWorldFileName;
  WorldPlace place{file, file.parent_path()};
  if (root) place.root = absolutePath(*root);
  for (Path folder = place.folder; !place.root; folder = folder.parent_path()) {
    if (holdsFolder(files, folder, kDataFolderName)) place.root = folder;
    if (folder == folder.parent_path()) break;
  }
  return place;
}

struct Assets::Memory {
  struct Slot {
    std::mutex making;
    std::shared_ptr<const void> value;
  };

  std::mutex mutex;
  std::unordered_map<std::string, Slot> slots;
  std::map<Path, std::optional<std::string>> stamps;
  std::map<Path, std::vector<FolderEntry>> listings;
};

Assets::Assets(FileSourcePtr source, WorldPlace place)
    : source_{std::move(source)}, place_{std::move(place)}, memory_{std::make_unique<Memory>()} {}

Assets::~Assets() = default;

Result<std::string> Assets::read(const Path& file) const {
  if (!stamp(file)) {
    if (const auto packaged = findPackaged(*this, file)) return readPackaged(*this, *packaged);
  }
  return source_->read(file);
}

const std::vector<FolderEntry>& Assets::list(const Path& folder) const {
  const std::scoped_lock lock{memory_->mutex};
  const auto [entry, isNew] = memory_->listings.try_emplace(folder);
  if (isNew) entry->second = source_->list(folder);
  return entry->second;
}

std::optional<std::string> Assets::stamp(const Path& file) const {
  const std::scoped_lock lock{memory_->mutex};
  const auto [entry, isNew] = memory_->stamps.try_emplace(file);
  if (isNew) entry->second = source_->stamp(file);
  return entry->second;
}

std::optional<Path> Assets::resolve(std::string_view written, PathUse use) const {
  written = unquoted(written);
  if (written.empty()) return std::nullopt;
  const std::string name =
      "resolve:" + std::to_string(static_cast<int>(use)) + std::string{written};
  return remember<std::optional<Path>>(name, [&]() -> std::optional<Path> {
    const std::vector<Path> candidates = placesToSeek(place_, written, use);
    for (const Path& candidate : candidates) {
      if (stamp(candidate)) return candidate;
    }
    for (const Path& candidate : candidates) {
      if (use != PathUse::Heights && findPackaged(*this, candidate)) return candidate;
    }
    return std::nullopt;
  });
}

const void* Assets::rememberErased(const std::string& name,
                                   const std::function<std::shared_ptr<const void>()>& make) const {
  std::unique_lock lock{memory_->mutex};
  Memory::Slot& slot = memory_->slots[name];
  lock.unlock();
  // Only those who want this value wait for it, and make() may ask for others.
  const std::scoped_lock making{slot.making};
  if (!slot.value) slot.value = make();
  return slot.value.get();
}

bool Assets::isOutdated() const {
  std::unique_lock lock{memory_->mutex};
  const auto stamps = memory_->stamps;
  const auto listings = memory_->listings;
  lock.unlock();
  for (const auto& [file, stamp] : stamps) {
    // The world's own text is the document's concern, and changes at every save.
    if (file != place_.file && source_->stamp(file) != stamp) return true;
  }
  return std::any_of(listings.begin(), listings.end(), [&](const auto& listing) {
    return source_->list(listing.first) != listing.second;
  });
}

std::vector<Path> filesUnder(const Assets& assets, const Path& top,
                             std::initializer_list<std::string_view> extensions,
                             std::size_t mostFolders) {
  std::vector<Path> files;
  std::deque<std::pair<Path, int>> waiting{{top, 0}};
  for (std::size_t visited = 0; !waiting.empty() && visited < mostFolders; ++visited) {
    const auto [folder, depth] = waiting.front();
    waiting.pop_front();
    for (const FolderEntry& entry : assets.list(folder)) {
      if (entry.isFolder) {
        if (depth < kDeepestFolder) {
          waiting.emplace_back(folder / pathFromText(entry.name), depth + 1);
        }
        continue;
      }
      const std::string name = lowerCase(entry.name);
      for (const std::string_view extension : extensions) {
        if (name.ends_with(extension)) files.push_back(folder / pathFromText(entry.name));
      }
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

AssetsPtr noAssets() {
  return std::make_shared<Assets>(memoryFiles({}), WorldPlace{});
}

}  // namespace oz
