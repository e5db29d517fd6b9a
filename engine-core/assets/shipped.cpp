#include "assets/shipped.hpp"

#include "format/layout.hpp"

namespace oz {

Path shippedRoot() {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(dataFolderOf(resourceFolder()), ignored).parent_path();
}

FileBytes shippedTexture(std::string_view written) {
  const Path path = pathFromText(written);
  if (!written.starts_with("GameData/Tex/") || path.lexically_normal() != path) return nullptr;
  Result<std::string> bytes = readFile(resourceFolder() / path);
  return bytes ? sharedBytes(*std::move(bytes)) : nullptr;
}

}  // namespace oz
