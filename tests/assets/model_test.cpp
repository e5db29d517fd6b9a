#include "assets/models/model.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/models.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

Result<Model> modelFrom(const std::string& bytes, const std::string& name = "GameData/m.gltf") {
  const World world =
      test::worldOf("", {{name, bytes}, {"GameData/triangle.bin", test::triangleBuffer()}});
  return readModel(world.assets(), *world.assets().resolve(name, PathUse::Prop));
}

std::string triangleWith(std::string_view from, std::string_view to) {
  return replaceAll(test::triangleGltf(), from, to);
}

std::string triangleGlb() {
  const auto word = [](std::size_t value) {
    return std::string{static_cast<char>(value), static_cast<char>(value >> 8U), 0, 0};
  };
  std::string json = triangleWith(R"("uri": "triangle.bin",)", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string chunks = word(json.size()) + "JSON" + json + word(36) +
                             std::string{"BIN\0", 4} + test::triangleBuffer();
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

TEST_CASE("a model comes in the file's axes, placed by its nodes, still facing outward") {
  for (const Result<Model>& model :
       {modelFrom(test::triangleGltf()), modelFrom(triangleGlb(), "GameData/m.glb")}) {
    REQUIRE(model.has_value());
    CHECK(model->bounds == Aabb{{0, 0, 1}, {2, 0, 3}});
    CHECK(model->parts.at(0).colour == Vec4{1, 0, 0, 1});
    CHECK(model->parts.at(0).vertices.at(0).normal == Vec3{0, 1, 0});
  }
}

TEST_CASE("a broken model is refused with a cause") {
  const std::string bytes =
      GENERATE(std::string{}, std::string{"glTF and then nothing of any use"},
               std::string(100'000, '['), triangleWith("\"count\": 3", "\"count\": 3000000000"),
               triangleWith("\"bufferView\": 0", "\"bufferView\": 7"),
               triangleWith("\"buffer\": 0,", "\"buffer\": 0, \"byteOffset\": 30,"),
               triangleWith("triangle.bin", "gone.bin"), triangleWith("[0, 1, 0]", "[0, 1e30, 0]"),
               triangleWith("{\"mesh\": 0}", "{\"mesh\": 0, \"children\": [0]}"),
               triangleWith("\"material\": 0", "\"indices\": 0"));
  const Result<Model> model = modelFrom(bytes);
  REQUIRE(!model.has_value());
  CHECK(model.error().message.size() > 10);
}

TEST_CASE("a model's texture is read from its own file, and a missing one leaves it plain") {
  const std::string text =
      triangleWith(R"("baseColorFactor": [1, 0, 0, 1]}}],)",
                   R"("baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
                      "images": [{"uri": "old%20bark.png"}],)");
  const World world = test::worldOf("", {{"GameData/m.gltf", text},
                                         {"GameData/old bark.png", encodePng(blankImage(5, 3))},
                                         {"GameData/triangle.bin", test::triangleBuffer()}});
  const Result<Model> model =
      readModel(world.assets(), *world.assets().resolve("GameData/m.gltf", PathUse::Prop));
  REQUIRE(model.has_value());
  REQUIRE(model->parts.at(0).texture != nullptr);
  CHECK(model->parts[0].texture->width == 5);
  CHECK(modelFrom(text)->parts.at(0).texture == nullptr);
}

TEST_CASE("any number of a model may be wrong, and it gives a message or whole triangles") {
  const std::string whole = test::triangleGltf();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    if (!isDigit(whole[at])) continue;
    for (const char* wrong : {"-1", "7", "2147483647", "18446744073709551615", "null"}) {
      const Result<Model> model = modelFrom(std::string{whole}.replace(at, 1, wrong));
      CHECK((model ? model->parts.at(0).vertices.size() % 3 == 0 : !model.error().message.empty()));
    }
  }
}

TEST_CASE("a GLB that is cut short anywhere is refused") {
  const std::string whole = triangleGlb();
  for (std::size_t size = 0; size < whole.size(); size += 3) {
    CHECK(!modelFrom(whole.substr(0, size), "GameData/m.glb").has_value());
  }
}

// The model GameData/NAME among these files of GameData.
struct Shelf {
  Shelf(const std::string& name, const std::map<std::string, std::string>& files)
      : world{test::worldOf("", inData(files))},
        file{*world.assets().resolve("GameData/" + name, PathUse::Prop)} {}

  static std::map<std::string, std::string> inData(
      const std::map<std::string, std::string>& files) {
    std::map<std::string, std::string> moved;
    for (const auto& [name, bytes] : files) moved["GameData/" + name] = bytes;
    return moved;
  }

  Result<Model> model() const { return readModel(world.assets(), file); }

  std::string named() const {
    std::vector<std::string> names;
    for (const Path& other : modelFiles(world.assets(), file)) {
      names.push_back(pathText(other.lexically_relative(file.parent_path())));
    }
    return join(names, "|");
  }

  World world;
  Path file;
};

template <typename T>
Aabb boundsOfQuantized(int componentType, bool normalized, T low, T high) {
  std::string bytes(36, '\0');
  const T corners[] = {low, 0, 0, high, 0, 0, 0, high, 0};
  std::memcpy(bytes.data(), corners, sizeof corners);
  const std::string text =
      triangleWith("5126", fmt::format("{}, \"normalized\": {}", componentType, normalized));
  return Shelf{"m.gltf", {{"m.gltf", text}, {"triangle.bin", bytes}}}.model().value().bounds;
}

TEST_CASE("quantized positions are whole numbers, or fractions when they are normalized") {
  CHECK(boundsOfQuantized<std::int8_t>(5120, false, -3, 2) == Aabb{{-3, 0, 1}, {2, 0, 3}});
  CHECK(boundsOfQuantized<std::uint8_t>(5121, false, 0, 200) == Aabb{{0, 0, 1}, {200, 0, 201}});
  CHECK(boundsOfQuantized<std::int16_t>(5122, false, -300, 2) == Aabb{{-300, 0, 1}, {2, 0, 3}});
  CHECK(boundsOfQuantized<std::int16_t>(5122, true, -32768, 32767) == Aabb{{-1, 0, 1}, {1, 0, 2}});
  CHECK(boundsOfQuantized<std::uint16_t>(5123, true, 0, 65535) == Aabb{{0, 0, 1}, {1, 0, 2}});
}

TEST_CASE("a URI finds its file, however it is escaped") {
  const auto [uri, name] = GENERATE(table<std::string, std::string>({
      {"a%20b", "a b"},
      {"a b", "a b"},
      {"a+b", "a+b"},
      {"100%25", "100%"},
      {"100% rock", "100% rock"},
      {"a%20b", "a%20b"},
      {"m%C3%BCll", "m\u00FCll"},
      {"./sub/../sub/a", "sub/a"},
  }));
  const std::string text =
      replaceAll(triangleWith(R"("baseColorFactor": [1, 0, 0, 1]}}],)",
                              R"("baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
                      "images": [{"uri": "triangle.png"}],)"),
                 "triangle", uri);
  const Shelf shelf{"m.gltf",
                    {{"m.gltf", text},
                     {name + ".bin", test::triangleBuffer() + "spare bytes"},
                     {name + ".png", encodePng(blankImage(2, 2))}}};
  CHECK(shelf.model().value().parts.at(0).texture != nullptr);
  CHECK(shelf.named() == name + ".bin|" + name + ".png");
}

TEST_CASE("a buffer may be embedded under any media type") {
  const std::string type = GENERATE("application/octet-stream", "", "model/gltf-binary;v=2");
  const std::string text = triangleWith(
      "triangle.bin", "data:" + type + ";base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAA");
  const Shelf shelf{"m.gltf", {{"m.gltf", text}}};
  CHECK(shelf.model().value().bounds == Aabb{{0, 0, 1}, {2, 0, 3}});
  CHECK(shelf.named().empty());
}

TEST_CASE("a model that cannot be drawn still names all its files") {
  const Shelf shelf{"m.gltf", {{"m.gltf", R"({"extensionsRequired": ["KHR_draco_mesh_compression"],
      "buffers": [{"uri": "gone.bin"}, 7, {"uri": 7}],
      "images": [{"uri": "normal.png"}, {"uri": "../glow.jpg"}, {"uri": "normal.png"}]})"}}};
  CHECK_THAT(shelf.model().error().message, Catch::Contains("without compression"));
  CHECK(shelf.named() == "gone.bin|normal.png|../glow.jpg");
}

TEST_CASE("an OBJ comes like the same glTF, with a part for each material") {
  const Shelf shelf{
      "m.OBJ",
      {{"m.OBJ",
        "\xEF\xBB\xBFmtllib old rock.mtl\r\nv 0 1 0\r\nv 2 1 0\r\nv 2 3 0\r\nv 0 3 0\r\nvt 0 "
        "0.25\r\n"
        "usemtl red\r\nf 1 2 4\r\nusemtl bark\r\nf -4/1 -3/1 -2/1 -1/1\r\n"},
       {"old rock.mtl", "newmtl red\r\nKd 1 0 0\r\nnewmtl bark\r\nmap_Kd -s 1 1 1 a bark.png \r\n"},
       {"a bark.png", encodePng(blankImage(5, 3))}}};
  const Model model = shelf.model().value();
  CHECK(model.bounds == Aabb{{0, 0, 1}, {2, 0, 3}});
  REQUIRE(model.parts.size() == 2);
  CHECK(model.parts[0].colour == Vec4{1, 0, 0, 1});
  CHECK(model.parts[0].vertices.at(0).normal == Vec3{0, 1, 0});
  CHECK(model.parts[1].vertices.size() == 6);
  CHECK(model.parts[1].vertices.at(0).uv == Vec2{0, 0.75});
  REQUIRE(model.parts[1].texture != nullptr);
  CHECK(model.parts[1].texture->width == 5);
}

TEST_CASE("an OBJ names its MTL files, and they every kind of map") {
  const Shelf shelf{
      "m.obj",
      {{"m.obj", "mtllib a.mtl sub/b.mtl\nmtllib gone.mtl\nf 1 2 3\n"},
       {"a.mtl", "newmtl a\nmap_Kd Rock 1.png\nbump -bm 2 b.png\nmap_Bump t\\c.png\n"},
       {"sub/b.mtl", "newmtl b\n  decal d.png\nmap_aat on\n"},
       {"sub/d.png", ""}}};
  CHECK(shelf.named() == "Rock 1.png|a.mtl|b.png|gone.mtl|sub/b.mtl|sub/d.png|t/c.png");
  CHECK_THAT(shelf.model().error().message, Catch::Contains("names a vertex"));
}

}  // namespace
}  // namespace oz
