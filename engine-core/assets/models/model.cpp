#include "assets/models/model.hpp"

#include <algorithm>

#include "assets/models/gltf.hpp"
#include "assets/models/obj.hpp"
#include "base/lfs.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

bool isGltf(const Path& file) {
  const std::string type = lowerCase(pathText(file.extension()));
  return type == ".glb" || type == ".gltf";
}

bool isObj(const Path& file) {
  return equalsIgnoringCase(pathText(file.extension()), ".obj");
}

}  // namespace

bool isReadableModel(const Path& file) {
  return isGltf(file) || isObj(file);
}

Result<Model> readModel(const Assets& assets, const Path& file) {
  if (!isReadableModel(file)) return Error{"OzEdit shows only .glb, .gltf and .obj models"};
  const Result<std::string> bytes = assets.read(file);
  if (!bytes) return bytes.error();
  if (isLfsPointer(*bytes)) return Error{std::string{kUnfetchedLfs}};
  return isObj(file) ? readObj(assets, file, *bytes) : readGltf(assets, file, *bytes);
}

const Result<Model>& loadModel(const Assets& assets, const Path& file) {
  return assets.remember<Result<Model>>("model:" + pathText(file),
                                        [&] { return readModel(assets, file); });
}

std::vector<Path> modelFiles(const Assets& assets, const Path& model) {
  if (!isReadableModel(model)) return {};
  const Result<std::string> bytes = assets.read(model);
  if (!bytes) return {};
  std::set<Path> files;
  for (const NamedFile& named :
       isObj(model) ? filesOfObj(assets, model, *bytes) : filesOfGltf(assets, model, *bytes)) {
    files.insert(named.file);
  }
  files.erase(model.lexically_normal());
  return {files.begin(), files.end()};
}

}  // namespace oz
