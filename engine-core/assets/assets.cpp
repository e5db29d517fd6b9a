#include "assets/assets.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>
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

bool isAbsoluteAssetPath(std::string_view path) {
  if (path.starts_with('/') || path.starts_with('\\')) return true;
  if (path.size() < 2 || path[1] != ':') return false;
  return (path[0] >= 'a' && path[0] <= 'z') || (path[0] >= 'A' && path[0] <= 'Z');
}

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

// A remembered value, with all that was read to make it.
struct Assets::Made {
  using Listing = std::shared_ptr<const std::vector<FolderEntry>>;

  std::shared_ptr<const void> value;
  std::map<Path, std::optional<std::string>> stamps;
  std::map<Path, Listing> listings;
  std::set<std::shared_ptr<const Made>> parts;
  bool readUnseen = false;
};

struct Assets::Memory {
  struct Slot {
    std::mutex making;
    std::shared_ptr<const Made> made;
    bool isConfirmed = false;  // else it comes from earlier assets
  };

  // While one lives, what its thread reads of these assets is noted in the value being made.
  struct Making {
    Making(const Memory& of, Made& value)
        : memory{of}, made{value}, outer{std::exchange(innermost, this)} {}
    ~Making() { innermost = outer; }
    Making(const Making&) = delete;
    Making& operator=(const Making&) = delete;

    static inline thread_local const Making* innermost = nullptr;
    const Memory& memory;
    Made& made;
    const Making* outer;
  };

  Made* inMaking() const {
    const Making* making = Making::innermost;
    return making && &making->memory == this ? &making->made : nullptr;
  }

  std::mutex mutex;
  std::unordered_map<std::string, Slot> slots;
  std::map<Path, std::optional<std::string>> stamps;
  std::map<Path, Made::Listing> listings;
};

Assets::Assets(FileSourcePtr source, WorldPlace place)
    : saved_{source},
      source_{std::move(source)},
      place_{std::move(place)},
      memory_{std::make_unique<Memory>()} {}

Assets::~Assets() = default;

const FileSourcePtr& Assets::source() const {
  if (Made* made = memory_->inMaking()) made->readUnseen = true;
  return source_;
}

std::shared_ptr<Assets> Assets::successor(LaidFiles unsaved) const {
  auto next = std::make_shared<Assets>(saved_, place_);
  if (!unsaved.empty()) next->source_ = laidOver(unsaved, saved_);
  next->unsaved_ = std::move(unsaved);
  const std::scoped_lock lock{memory_->mutex};
  for (const auto& [name, slot] : memory_->slots) {
    if (slot.made && !slot.made->readUnseen) next->memory_->slots[name].made = slot.made;
  }
  return next;
}

AssetsPtr Assets::refreshed() const {
  return successor(unsaved_);
}

AssetsPtr Assets::withUnsaved(LaidFiles files) const {
  std::vector<LaidFiles::value_type> changed;
  std::set_symmetric_difference(unsaved_.begin(), unsaved_.end(), files.begin(), files.end(),
                                std::back_inserter(changed));
  const std::shared_ptr<Assets> next = successor(std::move(files));
  Memory& kept = *next->memory_;
  const std::scoped_lock lock{memory_->mutex};
  kept.stamps = memory_->stamps;
  kept.listings = memory_->listings;
  for (const auto& [file, bytes] : changed) {
    kept.stamps.erase(file);
    for (Path above = file; above.has_relative_path();) {
      above = above.parent_path();
      kept.listings.erase(above);
    }
  }
  return next;
}

Result<std::string> Assets::read(const Path& file) const {
  if (!stamp(file)) {
    if (const auto packaged = findPackaged(*this, file)) return readPackaged(*this, *packaged);
  }
  return source_->read(file);
}

const std::vector<FolderEntry>& Assets::list(const Path& folder) const {
  const Path name = absolutePath(folder);
  const std::scoped_lock lock{memory_->mutex};
  Made::Listing& listing = memory_->listings[name];
  if (!listing) listing = std::make_shared<std::vector<FolderEntry>>(source_->list(folder));
  if (Made* made = memory_->inMaking()) made->listings.emplace(name, listing);
  return *listing;
}

std::optional<std::string> Assets::stamp(const Path& file) const {
  const Path name = file.lexically_normal();
  const std::scoped_lock lock{memory_->mutex};
  const auto [entry, isNew] = memory_->stamps.try_emplace(name);
  if (isNew) entry->second = source_->stamp(file);
  if (Made* made = memory_->inMaking()) made->stamps.insert(*entry);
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

bool Assets::stillHolds(const Made& made) const {
  const auto sameStamp = [&](const auto& file) { return stamp(file.first) == file.second; };
  const auto sameListing = [&](const auto& folder) { return list(folder.first) == *folder.second; };
  const auto partHolds = [&](const auto& part) { return stillHolds(*part); };
  return !made.readUnseen && std::ranges::all_of(made.stamps, sameStamp) &&
         std::ranges::all_of(made.listings, sameListing) &&
         std::ranges::all_of(made.parts, partHolds);
}

const void* Assets::rememberErased(const std::string& name,
                                   const std::function<std::shared_ptr<const void>()>& make) const {
  std::unique_lock lock{memory_->mutex};
  Memory::Slot& slot = memory_->slots[name];
  lock.unlock();
  // Only those who want this value wait for it, and make() may ask for others.
  const std::scoped_lock making{slot.making};
  if (!slot.isConfirmed && !(slot.made && stillHolds(*slot.made))) {
    const auto fresh = std::make_shared<Made>();
    {
      const Memory::Making noting{*memory_, *fresh};
      fresh->value = make();
    }
    const std::scoped_lock storing{memory_->mutex};
    slot.made = fresh;
  }
  slot.isConfirmed = true;
  if (Made* outer = memory_->inMaking()) outer->parts.insert(slot.made);
  return slot.made->value.get();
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
    return source_->list(listing.first) != *listing.second;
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
