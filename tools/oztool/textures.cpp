#include <fmt/core.h>

#include "base/text.hpp"
#include "commands.hpp"
#include "painters/generated.hpp"

namespace oz::tool {

Result<void> writeTextures(const std::string& folder) {
  if (folder.empty()) return Error{"the folder's name is empty"};
  for (const GeneratedTexture& texture : generatedTextures()) {
    const Path file = pathFromText(folder) / pathFromText(texture.path);
    std::error_code fault;
    std::filesystem::create_directories(file.parent_path(), fault);
    if (fault) return fileError(file.parent_path(), fault.message());
    if (auto saved = writeFileAtomically(file, encodePng(texture.paint())); !saved) return saved;
    fmt::print(stderr, "Wrote {}\n", printable(pathText(file)));
  }
  return {};
}

}  // namespace oz::tool
