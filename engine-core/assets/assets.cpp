#include "assets/assets.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::string_view kWorldFileName = "World.ozone";

bool holdsGameData(const FileSource& files, const Path& folder) {
  const std::vector<FolderEntry> entries = files.list(folder);
  return std::find(entries.begin(), entries.end(), FolderEntry{"GameData", true}) != entries.end();
}

bool isRooted(std::string_view path) {
  return path.starts_with("GameData/") || path.starts_with("GameData\\") || path.starts_with('/') ||
         path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

}  // namespace

WorldPlace locateWorld(const FileSource& files, const Path& world,
                       const std::optional<Path>& root) {
  Path file = absolutePath(world);
  if (!files.isFile(file) && !files.list(file).empty()) file /= kWorldFileName;
  WorldPlace place{file, file.parent_path()};
  if (root) place.root = absolutePath(*root);
  for (Path folder = place.folder; !place.root; folder = folder.parent_path()) {
    if (holdsGameData(files, folder)) place.root = folder;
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
  stamp(file);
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
    const Path path = pathFromText(written);
    std::vector<Path> candidates;
    if (path.is_absolute() || place_.root) candidates.push_back(place_.root.value_or("") / path);
    if (use != PathUse::Sky && !isRooted(written) && !place_.folder.empty()) {
      candidates.insert(use == PathUse::Prop ? candidates.begin() : candidates.end(),
                        place_.folder / path);
    }
    for (const Path& candidate : candidates) {
      if (stamp(candidate.lexically_normal())) return candidate.lexically_normal();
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

AssetsPtr noAssets() {
  return std::make_shared<Assets>(memoryFiles({}), WorldPlace{});
}

}  // namespace oz
