#include "assets/sources/file_source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace oz {
namespace {

void sortByName(std::vector<FolderEntry>& entries) {
  std::sort(entries.begin(), entries.end(),
            [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
  entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
}

class DiskFiles final : public FileSource {
 public:
  Result<std::string> read(const Path& file) const override { return readFile(file); }

  std::vector<FolderEntry> list(const Path& folder) const override {
    std::vector<FolderEntry> entries;
    std::error_code error;
    std::filesystem::directory_iterator entry{folder, error};
    for (; !error && entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
      std::error_code ignored;
      entries.push_back({pathText(entry->path().filename()), entry->is_directory(ignored)});
    }
    sortByName(entries);
    return entries;
  }

  std::optional<std::string> stamp(const Path& file) const override {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
    const auto written = std::filesystem::last_write_time(file, error).time_since_epoch().count();
    return fmt::format("{}:{}", std::filesystem::file_size(file, error), written);
  }
};

class MemoryFiles final : public FileSource {
 public:
  MemoryFiles(LaidFiles files, FileSourcePtr beneath)
      : files_{std::move(files)}, beneath_{std::move(beneath)} {}

  Result<std::string> read(const Path& file) const override {
    const FileBytes* laid = find(file);
    if (laid && *laid) return **laid;
    if (!laid && beneath_) return beneath_->read(file);
    return fileError(file, "no such file");
  }

  std::vector<FolderEntry> list(const Path& folder) const override {
    std::vector<FolderEntry> entries;
    if (beneath_) entries = beneath_->list(folder);
    const Path parent = absolutePath(folder);
    for (auto file = files_.upper_bound(parent); file != files_.end(); ++file) {
      const Path inside = file->first.lexically_relative(parent);
      if (inside.empty() || *inside.begin() == "..") break;
      const FolderEntry entry{pathText(*inside.begin()), inside.has_parent_path()};
      if (file->second) {
        entries.push_back(entry);
      } else if (!entry.isFolder) {
        std::erase(entries, entry);
      }
    }
    sortByName(entries);
    return entries;
  }

  std::optional<std::string> stamp(const Path& file) const override {
    const FileBytes* laid = find(file);
    if (laid && *laid) return std::to_string(std::hash<std::string>{}(**laid));
    return !laid && beneath_ ? beneath_->stamp(file) : std::nullopt;
  }

 private:
  const FileBytes* find(const Path& file) const {
    const auto found = files_.find(file.lexically_normal());
    return found == files_.end() ? nullptr : &found->second;
  }

  LaidFiles files_;
  FileSourcePtr beneath_;
};

}  // namespace

FileSourcePtr diskFiles() {
  return std::make_shared<DiskFiles>();
}

FileBytes sharedBytes(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

bool sameBytes(const FileBytes& a, const FileBytes& b) {
  return a == b || (a && b && *a == *b);
}

FileSourcePtr laidOver(LaidFiles files, FileSourcePtr beneath) {
  return std::make_shared<MemoryFiles>(std::move(files), std::move(beneath));
}

FileSourcePtr memoryFiles(std::map<Path, std::string> files, FileSourcePtr beneath) {
  LaidFiles laid;
  while (!files.empty()) {
    auto file = files.extract(files.begin());
    laid[file.key()] = sharedBytes(std::move(file.mapped()));
  }
  return laidOver(std::move(laid), std::move(beneath));
}

}  // namespace oz
