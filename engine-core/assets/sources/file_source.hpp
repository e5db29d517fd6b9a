#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace oz {

struct FolderEntry {
  std::string name;
  bool isFolder = false;

  bool operator==(const FolderEntry&) const = default;
};

// Where files come from: the disk, git's index, a commit or a package. Paths are absolute, as
// they would be on disk. Every source may be used from several threads.
class FileSource {
 public:
  virtual ~FileSource() = default;

  virtual Result<std::string> read(const Path& file) const = 0;
  // Sorted by name, byte by byte. Empty for what is not a folder.
  virtual std::vector<FolderEntry> list(const Path& folder) const = 0;
  // Text that changes when the file does. None for what is not a file.
  virtual std::optional<std::string> stamp(const Path& file) const = 0;

  bool isFile(const Path& file) const { return stamp(file).has_value(); }
};
using FileSourcePtr = std::shared_ptr<const FileSource>;

FileSourcePtr diskFiles();

// A file's contents, which are shared because they may be large. Null stands for no file.
using FileBytes = std::shared_ptr<const std::string>;
using LaidFiles = std::map<Path, FileBytes>;

FileBytes sharedBytes(std::string bytes);
bool sameBytes(const FileBytes& a, const FileBytes& b);

// These files, laid over another source if one is given. One with no bytes is hidden.
FileSourcePtr laidOver(LaidFiles files, FileSourcePtr beneath);
FileSourcePtr memoryFiles(std::map<Path, std::string> files, FileSourcePtr beneath = nullptr);

}  // namespace oz
