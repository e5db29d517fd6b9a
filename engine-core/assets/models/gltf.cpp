#include "assets/models/gltf.hpp"

#include <fmt/core.h>

#include <cstring>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "assets/models/builder.hpp"
#include "assets/models/gltf_file.hpp"

namespace oz {
namespace {

template <typename T>
const T* gltfElement(const std::vector<T>& list, int index) {
  return index >= 0 && static_cast<std::size_t>(index) < list.size() ? &list[index] : nullptr;
}

// Empty when the view does not lie inside its buffer.
std::string_view viewBytes(const tinygltf::Model& gltf, int index) {
  const auto* view = gltfElement(gltf.bufferViews, index);
  const auto* buffer = view != nullptr ? gltfElement(gltf.buffers, view->buffer) : nullptr;
  if (buffer == nullptr || view->byteOffset > buffer->data.size() ||
      view->byteLength > buffer->data.size() - view->byteOffset) {
    return {};
  }
  return {reinterpret_cast<const char*>(buffer->data.data()) + view->byteOffset, view->byteLength};
}

// An accessor whose every element is known to lie inside its buffer.
struct GltfArray {
  const char* data = nullptr;
  std::size_t count = 0;
  std::size_t stride = 0;
  int type = 0;
  bool normalized = false;

  template <typename T>
  T raw(std::size_t index, std::size_t component) const {
    T value{};
    std::memcpy(&value, data + index * stride + component * sizeof(T), sizeof(T));
    return value;
  }
  std::size_t whole(std::size_t index, std::size_t component = 0) const {
    const int bytes = tinygltf::GetComponentSizeInBytes(type);
    if (bytes == 1) return raw<std::uint8_t>(index, component);
    return bytes == 2 ? raw<std::uint16_t>(index, component) : raw<std::uint32_t>(index, component);
  }
  template <typename T>
  float scaled(std::size_t index, std::size_t component) const {
    const auto value = static_cast<float>(raw<T>(index, component));
    const auto most = static_cast<float>(std::numeric_limits<T>::max());
    return normalized ? std::max(value / most, -1.0F) : value;
  }
  float real(std::size_t index, std::size_t component) const {
    switch (type) {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return scaled<std::int8_t>(index, component);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return scaled<std::uint8_t>(index, component);
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return scaled<std::int16_t>(index, component);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return scaled<std::uint16_t>(index, component);
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return raw<float>(index, component);
      default:
        return scaled<std::uint32_t>(index, component);
    }
  }
  Vec3 triple(std::size_t index) const { return {real(index, 0), real(index, 1), real(index, 2)}; }
};

GltfArray gltfArray(const tinygltf::Model& gltf, int index, int components) {
  const auto* accessor = gltfElement(gltf.accessors, index);
  if (accessor == nullptr || accessor->count == 0) return {};
  const std::string_view bytes = viewBytes(gltf, accessor->bufferView);
  const int componentBytes = tinygltf::GetComponentSizeInBytes(accessor->componentType);
  if (componentBytes <= 0 || tinygltf::GetNumComponentsInType(accessor->type) != components ||
      accessor->byteOffset >= bytes.size()) {
    return {};
  }
  const std::size_t size = static_cast<std::size_t>(componentBytes) * components;
  const std::size_t stride = std::max(size, gltf.bufferViews[accessor->bufferView].byteStride);
  const std::size_t room = bytes.size() - accessor->byteOffset;
  if (room < size || accessor->count - 1 > (room - size) / stride) return {};
  return {bytes.data() + accessor->byteOffset, accessor->count, stride, accessor->componentType,
          accessor->normalized};
}

glm::mat4 nodeTransform(const tinygltf::Node& node) {
  glm::dmat4 matrix{1};
  if (node.matrix.size() == 16) {
    for (int index = 0; index < 16; ++index) matrix[index / 4][index % 4] = node.matrix[index];
    return matrix;
  }
  if (const auto& q = node.rotation; q.size() == 4) {
    matrix = glm::mat4_cast(glm::dquat{q[3], q[0], q[1], q[2]});
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (node.scale.size() == 3) matrix[axis] *= node.scale[axis];
    if (node.translation.size() == 3) matrix[3][axis] = node.translation[axis];
  }
  return matrix;
}

// Exporters also write transforms that change nothing.
bool transformsTexture(const tinygltf::TextureInfo& texture) {
  const auto found = texture.extensions.find("KHR_texture_transform");
  if (found == texture.extensions.end() || !found->second.IsObject()) return false;
  const auto differs = [](const tinygltf::Value& value, double usual) {
    bool isOther = value.IsNumber() && value.GetNumberAsDouble() != usual;
    for (int index = 0; index < static_cast<int>(value.ArrayLen()); ++index) {
      isOther = isOther || value.Get(index).GetNumberAsDouble() != usual;
    }
    return isOther;
  };
  const tinygltf::Value& transform = found->second;
  return differs(transform.Get("offset"), 0) || differs(transform.Get("rotation"), 0) ||
         differs(transform.Get("scale"), 1);
}

class GltfReader {
 public:
  GltfReader(const Assets& assets, const Path& file, const GltfFile& parsed)
      : assets_{assets}, file_{file}, gltf_{parsed.model}, builder_{assets, file, parsed.buffers} {}

  Result<Model> build() {
    std::vector<bool> isChild(gltf_.nodes.size());
    for (const tinygltf::Node& node : gltf_.nodes) {
      for (const int child : node.children) {
        if (gltfElement(gltf_.nodes, child) != nullptr) isChild[child] = true;
      }
    }
    // glTF is Y-up, as the engine is.
    const glm::mat4 toFile{1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1};
    std::vector<std::pair<int, glm::mat4>> open;
    for (std::size_t index = 0; index < isChild.size(); ++index) {
      if (!isChild[index]) open.emplace_back(index, toFile);
    }
    std::vector<bool> seen(gltf_.nodes.size());
    while (!open.empty()) {
      const auto [index, parent] = open.back();
      open.pop_back();
      const tinygltf::Node* node = gltfElement(gltf_.nodes, index);
      if (node == nullptr || seen[index]) continue;
      seen[index] = true;
      const glm::mat4 transform = parent * nodeTransform(*node);
      for (const int child : node->children) open.emplace_back(child, transform);
      if (auto added = addMesh(node->mesh, transform); !added) return added.error();
    }
    return builder_.finish();
  }

 private:
  Result<void> addMesh(int index, const glm::mat4& transform) {
    const tinygltf::Mesh* mesh = gltfElement(gltf_.meshes, index);
    if (mesh == nullptr) return {};
    for (const tinygltf::Primitive& primitive : mesh->primitives) {
      if (++primitives_ > kMostModelTriangles) return Error{"the model has too many parts"};
      if (primitive.mode != TINYGLTF_MODE_TRIANGLES) {
        leaveOut(ModelFeature::OtherPrimitives);
        continue;
      }
      if (auto added = addTriangles(primitive, transform); !added) return added;
    }
    return {};
  }

  GltfArray attribute(const tinygltf::Primitive& primitive, const char* name, int size) const {
    const auto found = primitive.attributes.find(name);
    return gltfArray(gltf_, found == primitive.attributes.end() ? -1 : found->second, size);
  }

  void leaveOut(ModelFeature feature) { builder_.model().leftOut.insert(feature); }

  void noteFeatures(const tinygltf::Primitive& primitive) {
    for (const auto& [name, index] : primitive.attributes) {
      const tinygltf::Accessor* accessor = gltfElement(gltf_.accessors, index);
      if (accessor != nullptr && accessor->sparse.isSparse) leaveOut(ModelFeature::SparseData);
    }
    const tinygltf::Material* material = gltfElement(gltf_.materials, primitive.material);
    if (material == nullptr || material->pbrMetallicRoughness.baseColorTexture.index < 0) {
      if (primitive.attributes.contains("COLOR_0")) leaveOut(ModelFeature::VertexColours);
      return;
    }
    const tinygltf::TextureInfo& texture = material->pbrMetallicRoughness.baseColorTexture;
    if (material->alphaMode == "MASK") leaveOut(ModelFeature::CutOut);
    if (texture.texCoord != 0) leaveOut(ModelFeature::SecondUvs);
    if (transformsTexture(texture)) leaveOut(ModelFeature::TextureTransform);
  }

  Result<void> addTriangles(const tinygltf::Primitive& primitive, const glm::mat4& transform) {
    const GltfArray positions = attribute(primitive, "POSITION", 3);
    const GltfArray normals = attribute(primitive, "NORMAL", 3);
    const GltfArray uvs = attribute(primitive, "TEXCOORD_0", 2);
    const GltfArray indices = gltfArray(gltf_, primitive.indices, 1);
    const bool indexed = primitive.indices >= 0;
    if (positions.count == 0 || (indexed && indices.count == 0)) {
      return Error{"a mesh's data is missing, compressed or outside its buffer"};
    }
    const std::size_t count = (indexed ? indices.count : positions.count) / 3;
    if (auto room = builder_.makeRoom(count); !room) return room;
    noteFeatures(primitive);
    ++builder_.model().drawCalls;
    std::size_t& most = builder_.model().mostIndexedVertices;
    if (indexed) most = std::max(most, positions.count);
    const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3{transform}));
    const bool mirrors = glm::determinant(glm::mat3{transform}) < 0;
    ModelPart& part = partFor(primitive.material);
    for (std::size_t triangle = 0; triangle < count; ++triangle) {
      std::array<Vertex, 3> corners;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t place = 3 * triangle + (mirrors ? 2 - corner : corner);
        const std::size_t at = indexed ? indices.whole(place) : place;
        if (at >= positions.count) return Error{"a mesh names a vertex that it does not have"};
        corners[corner] = {transform * Vec4{positions.triple(at), 1},
                           at < normals.count ? forNormals * normals.triple(at) : Vec3{0},
                           at < uvs.count ? Vec2{uvs.real(at, 0), uvs.real(at, 1)} : Vec2{0}};
      }
      if (auto added = builder_.addTriangle(corners, part); !added) return added;
    }
    return {};
  }

  ModelPart& partFor(int index) {
    std::vector<ModelPart>& parts = builder_.model().parts;
    const auto [entry, isNew] = partByMaterial_.try_emplace(index, parts.size());
    if (!isNew) return parts[entry->second];
    ModelPart& part = parts.emplace_back();
    const tinygltf::Material* material = gltfElement(gltf_.materials, index);
    if (material == nullptr) return part;
    const auto& pbr = material->pbrMetallicRoughness;
    if (const auto& c = pbr.baseColorFactor; c.size() == 4) part.colour = {c[0], c[1], c[2], c[3]};
    if (const auto* texture = gltfElement(gltf_.textures, pbr.baseColorTexture.index)) {
      part.texture = imageOf(*texture);
    }
    return part;
  }

  std::shared_ptr<const Image> imageOf(const tinygltf::Texture& texture) {
    const tinygltf::Image* image = gltfElement(gltf_.images, texture.source);
    // WebP and KTX2 images hang on an extension, and not on `source`.
    if (image == nullptr) return builder_.texture({"its WebP or KTX2 image"});
    const NamedFile embedded{fmt::format("embedded image {}", texture.source)};
    if (image->bufferView >= 0) {
      return builder_.texture(embedded, viewBytes(gltf_, image->bufferView));
    }
    if (image->uri.empty()) {
      const auto* bytes = reinterpret_cast<const char*>(image->image.data());
      return builder_.texture(embedded, {bytes, image->image.size()});
    }
    if (const auto bytes = embeddedBytes(image->uri)) return builder_.texture(embedded, *bytes);
    return builder_.texture(fileOfUri(assets_, file_, image->uri));
  }

  const Assets& assets_;
  const Path& file_;
  const tinygltf::Model& gltf_;
  ModelBuilder builder_;
  std::map<int, std::size_t> partByMaterial_;
  std::size_t primitives_ = 0;
};

}  // namespace

Result<Model> readGltf(const Assets& assets, const Path& file, std::string_view bytes) {
  const Result<GltfFile> parsed = parseGltf(assets, file, bytes);
  if (!parsed) return parsed.error();
  return GltfReader{assets, file, *parsed}.build();
}

}  // namespace oz
