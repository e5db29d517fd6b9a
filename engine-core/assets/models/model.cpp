#include "assets/models/model.hpp"

#include <cmath>
#include <cstring>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "assets/models/gltf.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr int kLongestModelTexture = 1024;
constexpr std::size_t kMostModelTextures = 64;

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
  float real(std::size_t index, std::size_t component) const {
    if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return raw<float>(index, component);
    const float most = tinygltf::GetComponentSizeInBytes(type) == 1 ? 255 : 65535;
    return static_cast<float>(whole(index, component)) / most;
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
  return {bytes.data() + accessor->byteOffset, accessor->count, stride, accessor->componentType};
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

class ModelBuilder {
 public:
  ModelBuilder(const Assets& assets, const Path& file, const GltfFile& parsed)
      : assets_{assets}, gltf_{parsed.model} {
    model_.files = parsed.buffers;
    model_.files.insert(model_.files.begin(), file);
  }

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
    if (triangles_ == 0) return Error{"the model has no triangles"};
    return std::move(model_);
  }

 private:
  Result<void> addMesh(int index, const glm::mat4& transform) {
    const tinygltf::Mesh* mesh = gltfElement(gltf_.meshes, index);
    if (mesh == nullptr) return {};
    for (const tinygltf::Primitive& primitive : mesh->primitives) {
      if (++primitives_ > kMostModelTriangles) return Error{"the model has too many parts"};
      if (primitive.mode != TINYGLTF_MODE_TRIANGLES) continue;
      if (auto added = addTriangles(primitive, transform); !added) return added;
    }
    return {};
  }

  GltfArray attribute(const tinygltf::Primitive& primitive, const char* name, int size) const {
    const auto found = primitive.attributes.find(name);
    return gltfArray(gltf_, found == primitive.attributes.end() ? -1 : found->second, size);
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
    if (triangles_ + count > kMostModelTriangles) {
      return Error{"the model is over the limit of 1,000,000 triangles"};
    }
    const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3{transform}));
    const bool mirrors = glm::determinant(glm::mat3{transform}) < 0;
    std::vector<Vertex>& vertices = partFor(primitive.material).vertices;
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
      if (auto added = addTriangle(corners, vertices); !added) return added;
    }
    return {};
  }

  Result<void> addTriangle(const std::array<Vertex, 3>& corners, std::vector<Vertex>& vertices) {
    const Vec3 flat = glm::cross(corners[1].position - corners[0].position,
                                 corners[2].position - corners[0].position);
    if (triangles_++ == 0) model_.bounds = {corners[0].position, corners[0].position};
    for (Vertex vertex : corners) {
      if (!(glm::length(vertex.position) <= limits::kCoordinate)) {
        return Error{"a vertex is not finite, or lies beyond 1,000,000"};
      }
      if (!std::isnormal(glm::length(vertex.normal))) vertex.normal = flat;
      const float length = glm::length(vertex.normal);
      vertex.normal = std::isnormal(length) ? vertex.normal / length : Vec3{0, 0, 1};
      model_.bounds = merged(model_.bounds, {vertex.position, vertex.position});
      vertices.push_back(vertex);
    }
    return {};
  }

  ModelPart& partFor(int index) {
    const auto [entry, isNew] = partByMaterial_.try_emplace(index, model_.parts.size());
    if (!isNew) return model_.parts[entry->second];
    ModelPart& part = model_.parts.emplace_back();
    const tinygltf::Material* material = gltfElement(gltf_.materials, index);
    if (material == nullptr) return part;
    const auto& pbr = material->pbrMetallicRoughness;
    if (const auto& c = pbr.baseColorFactor; c.size() == 4) part.colour = {c[0], c[1], c[2], c[3]};
    if (const auto* texture = gltfElement(gltf_.textures, pbr.baseColorTexture.index)) {
      if (!images_.contains(texture->source) && images_.size() < kMostModelTextures) {
        images_[texture->source] = decoded(texture->source);
      }
      if (images_.contains(texture->source)) part.texture = images_[texture->source];
    }
    return part;
  }

  std::shared_ptr<const Image> decoded(int index) {
    const tinygltf::Image* source = gltfElement(gltf_.images, index);
    if (source == nullptr) return nullptr;
    std::string_view bytes{reinterpret_cast<const char*>(source->image.data()),
                           source->image.size()};
    if (source->bufferView >= 0) bytes = viewBytes(gltf_, source->bufferView);
    Result<Image> image = decodeImage(bytes, ".png");
    if (bytes.empty() && !source->uri.empty()) {
      const Path name = pathFromText(replaceAll(source->uri, "%20", " "));
      model_.files.push_back((model_.files.front().parent_path() / name).lexically_normal());
      image = readImage(assets_, model_.files.back());
    }
    if (!image) return nullptr;
    return std::make_shared<Image>(shrunk(*std::move(image), kLongestModelTexture));
  }

  const Assets& assets_;
  const tinygltf::Model& gltf_;
  Model model_;
  std::map<int, std::size_t> partByMaterial_;
  std::map<int, std::shared_ptr<const Image>> images_;
  std::size_t triangles_ = 0;
  std::size_t primitives_ = 0;
};

}  // namespace

Result<Model> readModel(const Assets& assets, const Path& file) {
  const std::string type = lowerCase(pathText(file.extension()));
  if (type != ".glb" && type != ".gltf") return Error{"OzEdit shows only .glb and .gltf models"};
  const Result<GltfFile> parsed = parseGltf(assets, file);
  if (!parsed) return parsed.error();
  return ModelBuilder{assets, file, *parsed}.build();
}

const Result<Model>& loadModel(const Assets& assets, const Path& file) {
  return assets.remember<Result<Model>>("model:" + pathText(file),
                                        [&] { return readModel(assets, file); });
}

}  // namespace oz
