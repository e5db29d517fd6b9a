#include "assets/models/obj.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "assets/models/builder.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::array<std::string_view, 5> kOtherMaps{"bump", "decal", "disp", "norm", "refl"};

// Calls visit(keyword, the rest) for each line. tinyobjloader keeps only the files that it would
// draw with, and splits a name at its spaces.
template <typename Visit>
void forEachObjLine(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const auto length = static_cast<std::size_t>(end - text.begin());
    const std::string_view line = trim(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
    const std::size_t space = line.find_first_of(" \t");
    if (space != line.npos) visit(line.substr(0, space), trim(line.substr(space)));
  }
}

// A line may name several files, or one with spaces in its name.
std::vector<NamedFile> materialFiles(const Assets& assets, const Path& folder,
                                     std::string_view text) {
  std::vector<NamedFile> files;
  std::set<Path> seen;
  const auto isMtl = [](std::string_view word) { return lowerCase(word).ends_with(".mtl"); };
  forEachObjLine(text, [&](std::string_view keyword, std::string_view rest) {
    if (keyword != "mtllib") return;
    std::vector<std::string_view> names = splitAtSpaces(rest);
    if (!std::ranges::all_of(names, isMtl) || assets.stamp(folder / pathFromText(rest))) {
      names = {unquoted(rest)};
    }
    for (const std::string_view name : names) {
      NamedFile named = namedIn(folder, std::string{name});
      if (seen.insert(named.file).second) files.push_back(std::move(named));
    }
  });
  return files;
}

// Exporters disagree on whether a map lies beside the OBJ or beside the MTL.
NamedFile mapFile(const Assets& assets, const Path& model, const NamedFile& library,
                  std::string_view written) {
  const std::string name{unquoted(trim(written))};
  NamedFile byModel = namedIn(model.parent_path(), name);
  NamedFile byLibrary = namedIn(library.file.parent_path(), name);
  return !assets.stamp(byModel.file) && assets.stamp(byLibrary.file) ? byLibrary : byModel;
}

std::string materialText(const Assets& assets, const NamedFile& library) {
  return asUtf8(assets.read(library.file).value_or(""));
}

// An index counts from 1, or back from the end. 0 stands for none.
template <typename T>
const T* objElement(const std::vector<T>& list, std::int64_t index) {
  const auto size = static_cast<std::int64_t>(list.size());
  if (index == 0 || std::abs(index) > size) return nullptr;
  return &list[index > 0 ? index - 1 : size + index];
}

class ObjReader {
 public:
  ObjReader(const Assets& assets, const Path& file, const std::vector<NamedFile>& libraries)
      : builder_{assets, file, libraries} {
    for (const NamedFile& library : libraries) {
      std::istringstream text{materialText(assets, library)};
      std::map<std::string, int> places;
      std::vector<tinyobj::material_t> materials;
      std::string complaints;
      tinyobj::LoadMtl(&places, &materials, &text, &complaints, &complaints);
      for (const tinyobj::material_t& read : materials) {
        if (read.name.empty()) continue;
        Material material{{read.diffuse[0], read.diffuse[1], read.diffuse[2], 1}};
        if (!read.diffuse_texname.empty()) {
          material = {Vec4{1}, mapFile(assets, file, library, read.diffuse_texname)};
        }
        materials_.emplace(trim(read.name), std::move(material));
      }
    }
  }

  Result<Model> read(const std::string& text) {
    // OBJ is Y-up, as the engine is, and its images begin at the bottom.
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, float x, float y, float z, float /*weight*/) {
      of(self).positions_.emplace_back(x, z, y);
    };
    callbacks.normal_cb = [](void* self, float x, float y, float z) {
      of(self).normals_.emplace_back(x, z, y);
    };
    callbacks.texcoord_cb = [](void* self, float u, float v, float /*depth*/) {
      of(self).uvs_.emplace_back(u, 1 - v);
    };
    callbacks.usemtl_cb = [](void* self, const char* name, int /*place*/) {
      of(self).material_ = trim(name);
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      ObjReader& reader = of(self);
      if (reader.outcome_) reader.outcome_ = reader.addFace({corners, corners + count});
    };
    std::istringstream stream{text};
    std::string complaints;
    tinyobj::LoadObjWithCallback(stream, callbacks, this, nullptr, &complaints, &complaints);
    if (!outcome_) return outcome_.error();
    return builder_.finish();
  }

 private:
  struct Material {
    Vec4 colour{1};
    std::optional<NamedFile> image;
    std::optional<std::size_t> part;
  };

  static ObjReader& of(void* self) { return *static_cast<ObjReader*>(self); }

  ModelPart& currentPart() {
    const auto found = materials_.find(material_);
    Material& material = found == materials_.end() ? plain_ : found->second;
    std::vector<ModelPart>& parts = builder_.model().parts;
    if (!material.part) {
      material.part = parts.size();
      ++builder_.model().drawCalls;
      parts.push_back(
          {{}, material.colour, material.image ? builder_.texture(*material.image) : nullptr});
    }
    return parts[*material.part];
  }

  Result<void> addFace(std::span<const tinyobj::index_t> indices) {
    if (indices.size() < 3) return {};
    if (auto room = builder_.makeRoom(indices.size() - 2); !room) return room;
    std::vector<Vertex> corners;
    for (const tinyobj::index_t& index : indices) {
      const Vec3* position = objElement(positions_, index.vertex_index);
      if (position == nullptr) return Error{"a face names a vertex that the model does not have"};
      const Vec3* normal = objElement(normals_, index.normal_index);
      const Vec2* uv = objElement(uvs_, index.texcoord_index);
      corners.push_back({*position, normal ? *normal : Vec3{0}, uv ? *uv : Vec2{0}});
    }
    ModelPart& part = currentPart();
    // Backwards, because exchanging two axes mirrors the model.
    for (std::size_t last = 2; last < corners.size(); ++last) {
      auto added = builder_.addTriangle({corners[last], corners[last - 1], corners[0]}, part);
      if (!added) return added;
    }
    return {};
  }

  ModelBuilder builder_;
  std::map<std::string, Material> materials_;
  Material plain_{Vec4{1}};
  std::string material_;
  std::vector<Vec3> positions_;
  std::vector<Vec3> normals_;
  std::vector<Vec2> uvs_;
  Result<void> outcome_;
};

}  // namespace

Result<Model> readObj(const Assets& assets, const Path& file, std::string_view bytes) {
  const std::string text = asUtf8(bytes);
  return ObjReader{assets, file, materialFiles(assets, file.parent_path(), text)}.read(text);
}

std::vector<NamedFile> filesOfObj(const Assets& assets, const Path& file, std::string_view bytes) {
  std::vector<NamedFile> files;
  for (const NamedFile& library : materialFiles(assets, file.parent_path(), asUtf8(bytes))) {
    files.push_back(library);
    const auto takeMap = [&](std::string_view word, std::string_view rest) {
      const std::string keyword = lowerCase(word);
      const bool isMap = keyword.starts_with("map_") && keyword != "map_aat";
      if (!isMap && !isAmong(kOtherMaps, keyword)) return;
      std::string name;
      tinyobj::texture_option_t options{};
      if (tinyobj::ParseTextureNameAndOption(&name, &options, std::string{rest}.c_str())) {
        files.push_back(mapFile(assets, file, library, name));
      }
    };
    forEachObjLine(materialText(assets, library), takeMap);
  }
  return files;
}

}  // namespace oz
