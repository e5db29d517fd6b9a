#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "assets/sources/file_source.hpp"

namespace oz {

// Where a world lies. Paths are absolute.
struct WorldPlace {
  Path file;  // empty for a world that was never saved
  Path folder;
  std::optional<Path> root;  // the folder that holds GameData/

  std::string name() const { return pathText(folder.filename()); }
};

// `world` is a file or a world's folder. Without a root, the nearest one above it is taken.
WorldPlace locateWorld(const FileSource& files, const Path& world,
                       const std::optional<Path>& root = {});

// On any system: a drive letter counts too.
bool isAbsoluteAssetPath(std::string_view path);

// The game looks for a file in different places, by what names it.
enum class PathUse : std::uint8_t {
  Surface,  // brush and face textures, skybox
  Heights,  // a heightmap's image: as Surface, but never in a package
  Prop,     // a mesh's model and texture
  Sky,      // levelinfo, and paths in scripts
};

class Assets;
using AssetsPtr = std::shared_ptr<const Assets>;

// Everything outside a world's own text. A file is read when first asked for, and the answer then
// never changes: a change makes a new Assets, which keeps what was made from the other files.
// It may be used from several threads.
class Assets {
 public:
  Assets(FileSourcePtr source, WorldPlace place);
  ~Assets();
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;

  const WorldPlace& place() const { return place_; }
  // With the unsaved files. What is remembered from it is not handed on to later assets.
  const FileSourcePtr& source() const;

  // The files that edits have written or removed, and that lie over those of the source.
  const LaidFiles& unsaved() const { return unsaved_; }
  AssetsPtr withUnsaved(LaidFiles files) const;
  // Looks at every file again.
  AssetsPtr refreshed() const;

  // As FileSource, but noted for isOutdated. Only read() also looks into the game's packages.
  Result<std::string> read(const Path& file) const;
  const std::vector<FolderEntry>& list(const Path& folder) const;
  std::optional<std::string> stamp(const Path& file) const;

  // The file that the game opens for a path as written, quotes and all. For one that comes from a
  // package, it is where the file would lie.
  std::optional<Path> resolve(std::string_view written, PathUse use) const;

  // What make() returns, made once for each name. A name must always go with the same type.
  // The reference lives as long as this object.
  template <typename T, typename Make>
  const T& remember(const std::string& name, const Make& make) const {
    const auto erased = [&]() -> std::shared_ptr<const void> {
      return std::make_shared<T>(make());
    };
    return *static_cast<const T*>(rememberErased(name, erased));
  }

  // A file or folder that was asked for has changed since. It looks at the source: call it off the
  // UI thread.
  bool isOutdated() const;

 private:
  struct Made;
  struct Memory;

  const void* rememberErased(const std::string& name,
                             const std::function<std::shared_ptr<const void>()>& make) const;

  bool stillHolds(const Made& made) const;
  std::shared_ptr<Assets> successor(LaidFiles unsaved) const;

  FileSourcePtr saved_;
  LaidFiles unsaved_;
  FileSourcePtr source_;
  WorldPlace place_;
  std::unique_ptr<Memory> memory_;
};

// The files under a folder, at any depth and in order, whose names end in one of these lower-case
// extensions. Links can make a tree endless, so only so many folders are opened.
std::vector<Path> filesUnder(const Assets& assets, const Path& top,
                             std::initializer_list<std::string_view> extensions,
                             std::size_t mostFolders = 20'000);

// For a world with no files round it.
AssetsPtr noAssets();

}  // namespace oz
