#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "assets/file_source.hpp"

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

// The game looks for a file in different places, by what names it.
enum class PathUse : std::uint8_t {
  Surface,  // brush and face textures, skybox, heightmap
  Prop,     // a mesh's model and texture
  Sky,      // levelinfo, and paths in scripts
};

// Everything outside a world's own text. A file is read when first asked for, and the answer then
// never changes: after a change on disk, make a new Assets. It may be used from several threads.
class Assets {
 public:
  Assets(FileSourcePtr source, WorldPlace place);
  ~Assets();
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;

  const WorldPlace& place() const { return place_; }
  const FileSourcePtr& source() const { return source_; }

  // As FileSource, but noted for isOutdated.
  Result<std::string> read(const Path& file) const;
  const std::vector<FolderEntry>& list(const Path& folder) const;
  std::optional<std::string> stamp(const Path& file) const;

  // The file that the game opens for a path as written, quotes and all.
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
  struct Memory;

  const void* rememberErased(const std::string& name,
                             const std::function<std::shared_ptr<const void>()>& make) const;

  FileSourcePtr source_;
  WorldPlace place_;
  std::unique_ptr<Memory> memory_;
};
using AssetsPtr = std::shared_ptr<const Assets>;

// For a world with no files round it.
AssetsPtr noAssets();

}  // namespace oz
