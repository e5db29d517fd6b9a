// tinygltf's writer uses file streams even when its file access is turned off.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "assets/models/gltf_file.hpp"
#undef TINYGLTF_IMPLEMENTATION

#include <charconv>
#include <deque>

#include "assets/models/builder.hpp"
#include "assets/models/gltf.hpp"
#include "base/bytes.hpp"
#include "base/lfs.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr int kDeepestJson = 64;
constexpr std::size_t kGlbHeaderBytes = 20;
constexpr std::size_t kGlbJsonLengthAt = 12;
constexpr std::array<std::string_view, 3> kCompressions{
    "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"};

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

bool isGlb(std::string_view bytes) {
  return bytes.starts_with("glTF") && bytes.size() > kGlbHeaderBytes;
}

std::string_view jsonOf(std::string_view bytes) {
  if (!isGlb(bytes)) return bytes;
  return bytes.substr(kGlbHeaderBytes, littleEndianAt(bytes, kGlbJsonLengthAt, 4));
}

// A `%` that begins no escape stands for itself.
std::string withoutEscapes(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    std::uint8_t byte = 0;
    const char* digits = uri.data() + at + 1;
    const bool isEscape = uri[at] == '%' && at + 2 < uri.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                          byte != 0;
    name += isEscape ? static_cast<char>(byte) : uri[at];
    if (isEscape) at += 2;
  }
  return name;
}

bool isDataUri(std::string_view uri) {
  return equalsIgnoringCase(uri.substr(0, 5), "data:");
}

struct GltfUri {
  std::string uri;
  std::size_t byteLength = 0;
};

// What a model says of its surroundings. tinygltf tells none of it when it fails.
struct GltfOutline {
  std::deque<GltfUri> buffers;
  std::deque<GltfUri> images;
  std::string compression;
};

GltfOutline outlineOf(std::string_view bytes) {
  const auto json = nlohmann::json::parse(jsonOf(bytes), nullptr, /*allow_exceptions=*/false);
  GltfOutline outline;
  for (const auto& [key, uris] :
       {std::pair{"buffers", &outline.buffers}, std::pair{"images", &outline.images}}) {
    if (!json.contains(key)) continue;
    for (const nlohmann::json& entry : json[key]) {
      if (!entry.contains("uri") || !entry["uri"].is_string() ||
          entry["uri"].get<std::string>().empty())
        continue;
      const bool hasLength =
          entry.contains("byteLength") && entry["byteLength"].is_number_unsigned();
      uris->push_back({entry["uri"], hasLength ? entry["byteLength"].get<std::size_t>() : 0});
    }
  }
  if (json.contains("extensionsRequired")) {
    for (const nlohmann::json& name : json["extensionsRequired"]) {
      if (name.is_string() && isAmong(kCompressions, name.get<std::string>())) {
        outline.compression = name;
      }
    }
  }
  return outline;
}

// tinygltf reads a `+` in a URI as a space, knows few media types and refuses a buffer's spare
// bytes. So it is handed the buffers in turn, whatever name it asks for.
struct GltfReading {
  const Assets& assets;
  const Path& model;
  std::deque<GltfUri> waiting;
  std::vector<NamedFile> buffers;
  std::size_t bytesRead = 0;
  std::string fault;

  Result<std::string> nextBuffer() {
    if (waiting.empty()) return Error{"a buffer has no URI"};
    const GltfUri buffer = std::move(waiting.front());
    waiting.pop_front();
    Result<std::string> bytes = bytesOf(buffer.uri);
    if (!bytes) return bytes;
    if (isLfsPointer(*bytes)) return Error{std::string{kUnfetchedLfs}};
    bytesRead += bytes->size();
    if (bytesRead > 2 * limits::kFileBytes)
      return Error{"its buffers are over the limit of 128 MiB"};
    if (bytes->size() < buffer.byteLength) return Error{"a buffer is cut short"};
    bytes->resize(buffer.byteLength);
    return bytes;
  }

  Result<std::string> bytesOf(std::string_view uri) {
    if (std::optional<std::string> bytes = embeddedBytes(uri)) return *std::move(bytes);
    const NamedFile& named = buffers.emplace_back(fileOfUri(assets, model, uri));
    Result<std::string> bytes = assets.read(named.file);
    if (bytes) return bytes;
    const std::string_view cause =
        assets.stamp(named.file) ? bytes.error().cause() : "does not exist";
    return Error{"its buffer " + printable(named.name) + " " + std::string{cause}};
  }
};

bool readGltfBuffer(std::vector<unsigned char>* out, std::string* /*error*/,
                    const std::string& /*name*/, void* context) {
  auto& reading = *static_cast<GltfReading*>(context);
  const Result<std::string> bytes = reading.nextBuffer();
  if (!bytes) {
    reading.fault = bytes.error().message;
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

std::optional<std::string> embeddedBytes(std::string_view uri) {
  if (!isDataUri(uri)) return std::nullopt;
  const std::size_t comma = std::min(uri.find(','), uri.size() - 1);
  const std::string data = withoutEscapes(uri.substr(comma + 1));
  return uri.substr(0, comma).ends_with(";base64") ? tinygltf::base64_decode(data) : data;
}

NamedFile fileOfUri(const Assets& assets, const Path& model, std::string_view uri) {
  NamedFile meant = namedIn(model.parent_path(), withoutEscapes(uri));
  // Some exporters write a file's name as it is.
  NamedFile literal = namedIn(model.parent_path(), std::string{uri});
  return !assets.stamp(meant.file) && assets.stamp(literal.file) ? literal : meant;
}

std::vector<NamedFile> filesOfGltf(const Assets& assets, const Path& file, std::string_view bytes) {
  const GltfOutline outline = outlineOf(bytes);
  std::vector<NamedFile> files;
  for (const std::deque<GltfUri>* uris : {&outline.buffers, &outline.images}) {
    for (const GltfUri& entry : *uris) {
      if (!isDataUri(entry.uri)) files.push_back(fileOfUri(assets, file, entry.uri));
    }
  }
  return files;
}

Result<GltfFile> parseGltf(const Assets& assets, const Path& file, std::string_view bytes) {
  if (nestsTooDeeply(jsonOf(bytes))) return Error{"the model's JSON is nested too deeply"};
  GltfOutline outline = outlineOf(bytes);
  if (!outline.compression.empty()) {
    return Error{"it needs " + outline.compression + ". Export it without compression"};
  }
  std::erase_if(outline.buffers,
                [](const GltfUri& buffer) { return tinygltf::IsDataURI(buffer.uri); });
  GltfReading reading{assets, file, std::move(outline.buffers)};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(gltfCallbacks<tinygltf::FsCallbacks>(reading));
  loader.SetImageLoader(keepImageBytes, nullptr);
  GltfFile parsed;
  std::string error;
  std::string warning;
  bool ok = false;
  const auto size = static_cast<unsigned>(bytes.size());
  try {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    ok = isGlb(bytes)
             ? loader.LoadBinaryFromMemory(&parsed.model, &error, &warning, data, size)
             : loader.LoadASCIIFromString(&parsed.model, &error, &warning, bytes.data(), size, "");
  } catch (const std::exception& exception) {
    error = exception.what();
  }
  if (!reading.fault.empty()) return Error{reading.fault};
  if (!ok) {
    const std::string_view cause = trim(split(error, '\n').front()).substr(0, 200);
    return Error{"it is not a readable glTF model: " + printable(cause)};
  }
  parsed.buffers = std::move(reading.buffers);
  return parsed;
}

}  // namespace oz
