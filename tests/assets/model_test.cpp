#include "assets/models/model.hpp"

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

}  // namespace
}  // namespace oz
