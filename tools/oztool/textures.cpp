#include <fmt/core.h>

#include "base/text.hpp"
#include "commands.hpp"
#include "export/export.hpp"
#include "painters/generated.hpp"
#include "system/writing.hpp"

namespace oz::tool {

Result<void> writeTextures(const std::string& folder, bool force) {
  if (folder.empty()) return Error{"the folder's name is empty"};
  LaidFiles files;
  std::vector<Path> foreign;
  for (const GeneratedTexture& texture : generatedTextures()) {
    const Path file = pathFromText(folder) / pathFromText(texture.path);
    const std::string& bytes = *(files[file] = sharedBytes(encodePng(texture.paint())));
    if (readFile(file).value_or(bytes) != bytes) foreign.push_back(file);
  }
  if (!force && !foreign.empty()) return refusalToReplace(foreign);
  if (Result<void> written = writeTogether(files); !written) return written;
  for (const auto& [file, bytes] : files)
    fmt::print(stderr, "Wrote {}\n", printable(pathText(file)));
  return {};
}

}  // namespace oz::tool
