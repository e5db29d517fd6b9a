// tinygltf's writer uses file streams even when its file access is turned off.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "assets/models/gltf.hpp"
#undef TINYGLTF_IMPLEMENTATION

#include "base/limits.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr int kDeepestJson = 64;
constexpr std::size_t kGlbHeaderBytes = 20;

// tinygltf copies `extras` by recursion, so deep nesting would overflow the stack.
bool nestsTooDeeply(std::string_view json) {
  int depth = 0;
  bool inString = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (inString && c == '\\') ++at;
    if (c == '"') inString = !inString;
    if (inString) continue;
    if ((c == '[' || c == '{') && ++depth > kDeepestJson) return true;
    if ((c == ']' || c == '}') && --depth <= 0) return false;
  }
  return false;
}

struct GltfReading {
  const Assets& assets;
  Path folder;
  std::vector<Path> buffers;
  std::size_t bytesRead = 0;
};

bool readGltfBuffer(std::vector<unsigned char>* out, std::string* error, const std::string& name,
                    void* context) {
  auto& reading = *static_cast<GltfReading*>(context);
  reading.buffers.push_back((reading.folder / pathFromText(name)).lexically_normal());
  const Result<std::string> bytes = reading.assets.read(reading.buffers.back());
  reading.bytesRead += bytes ? bytes->size() : 0;
  if (!bytes || reading.bytesRead > 2 * limits::kFileBytes) {
    if (error != nullptr) *error = bytes ? "its buffers are over 128 MiB" : bytes.error().message;
    return false;
  }
  out->assign(bytes->begin(), bytes->end());
  return true;
}

// A template, because only newer versions of tinygltf have the last callback.
template <typename Callbacks>
Callbacks gltfCallbacks(GltfReading& reading) {
  Callbacks callbacks{};
  callbacks.user_data = &reading;
  callbacks.FileExists = [](const std::string&, void*) { return true; };
  callbacks.ExpandFilePath = [](const std::string& name, void*) { return name; };
  callbacks.ReadWholeFile = readGltfBuffer;
  callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                                void*) { return false; };
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 0;
      return true;
    };
  }
  return callbacks;
}

bool keepImageBytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                    std::string* /*warning*/, int /*width*/, int /*height*/,
                    const unsigned char* bytes, int size, void* /*context*/) {
  // The range of an image in a buffer is not checked yet, so it is read later.
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

}  // namespace

Result<GltfFile> parseGltf(const Assets& assets, const Path& file) {
  const Result<std::string> bytes = assets.read(file);
  if (!bytes) return bytes.error();
  const bool binary = bytes->starts_with("glTF") && bytes->size() > kGlbHeaderBytes;
  if (nestsTooDeeply(std::string_view{*bytes}.substr(binary ? kGlbHeaderBytes : 0))) {
    return Error{"the model's JSON is nested too deeply"};
  }
  GltfReading reading{assets, file.parent_path(), {}};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(gltfCallbacks<tinygltf::FsCallbacks>(reading));
  loader.SetImageLoader(keepImageBytes, nullptr);
  GltfFile parsed;
  std::string error;
  std::string warning;
  bool ok = false;
  const auto size = static_cast<unsigned>(bytes->size());
  try {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes->data());
    ok = binary
             ? loader.LoadBinaryFromMemory(&parsed.model, &error, &warning, data, size)
             : loader.LoadASCIIFromString(&parsed.model, &error, &warning, bytes->data(), size, "");
  } catch (const std::exception& exception) {
    error = exception.what();
  }
  if (!ok) {
    const std::string_view cause = trim(split(error, '\n').front()).substr(0, 200);
    return Error{"it is not a readable glTF model: " + printable(cause)};
  }
  parsed.buffers = std::move(reading.buffers);
  return parsed;
}

}  // namespace oz
