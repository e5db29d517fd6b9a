#include "assets/images/image.hpp"
#include "base/text.hpp"
#include "checking.hpp"
#include "format/package/package.hpp"
#include "support/models.hpp"

namespace oz::test {
namespace {

using ModelFiles = std::map<std::string, std::string>;

const std::string kLfsPointer =
    "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, '0') + "\nsize 9\n";

std::string texturedGltf(const std::string& uri) {
  return replaceAll(triangleGltf(), R"("baseColorFactor": [1, 0, 0, 1]}}],)",
                    R"("baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
                       "images": [{"uri": ")" +
                        uri + R"("}],)");
}

// What is said of the line `Mesh.Static GameData/NAME`, as "rule: message".
std::string saidOf(const std::string& name, const std::string& bytes, ModelFiles files = {},
                   const std::string& keys = "") {
  if (!bytes.empty()) files["GameData/" + name] = bytes;
  files.emplace("GameData/triangle.bin", triangleBuffer());
  files.emplace("GameData/Tex/a.png", encodePng(blankImage(2, 2)));
  std::vector<std::string> said;
  const World world = worldOf(kYard + "Mesh.Static GameData/" + name + " 0 0 0 0 " + keys, files);
  for (const check::FindingPtr& finding : findingsOf(world)) {
    if (finding->rule.starts_with("model-") || finding->rule == "lfs-pointer") {
      said.push_back(fmt::format("{}: {}", finding->rule, finding->message));
    }
  }
  return join(said, "\n");
}

TEST_CASE("a model's image that the game will not show is named, unless the line replaces it") {
  const auto [uri, cause] = GENERATE(table<std::string, std::string>({
      {"gone.png", "gone.png: it does not exist"},
      {"tex/a.png", "on disk it is Tex/a.png"},
      {R"(Tex\\a.png)", "is no separator"},
      {"C:/art/a.png", "one machine only"},
      {"a.jpg", "cannot read JPEG"},
      {"data:image/jpeg;base64,/9j/4AAQ", "embedded image 0: it holds a JPEG"},
  }));
  const ModelFiles files{{"GameData/a.jpg", "\xFF\xD8\xFF"}};
  CHECK_THAT(saidOf("m.gltf", texturedGltf(uri), files),
             Catch::StartsWith("model-file: GameData/m.gltf will be") && Catch::Contains(cause));
  CHECK(saidOf("m.gltf", texturedGltf(uri), files, "tex=GameData/Tex/a.png").empty());
}

TEST_CASE("a missing buffer is named as the model names it") {
  CHECK(saidOf("m.gltf", replaceAll(triangleGltf(), "triangle", "gone")) ==
        "model-undecodable: GameData/m.gltf cannot be read: its buffer gone.bin does not exist");
}

TEST_CASE("a sound model gets no finding") {
  CHECK(saidOf("m.gltf", texturedGltf("Tex/%61.png")).empty());
  CHECK(saidOf("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").empty());
  CHECK(saidOf("m.iqm", "INTERQUAKEMODEL").empty());
}

TEST_CASE("an OBJ is checked with its materials, and a format that the game lacks is named") {
  const std::string obj = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n";
  CHECK_THAT(saidOf("m.obj", obj), Catch::Contains("without m.mtl: it does not exist"));
  CHECK_THAT(saidOf("m.obj", obj, {{"GameData/m.mtl", "newmtl a\nmap_Kd Tex/A.png\n"}}),
             Catch::Contains("on disk it is Tex/a.png"));
  CHECK_THAT(saidOf("m.obj", "f 1 2 3\n"), Catch::StartsWith("model-undecodable"));
  CHECK_THAT(saidOf("m.fbx", "Kaydara"), Catch::StartsWith("model-undecodable"));
}

TEST_CASE("a part may have 65,535 indexed vertices, and no more") {
  const auto withVertices = [](std::size_t count) {
    std::string text = replaceAll(triangleGltf(), "36", std::to_string(12 * count));
    text = replaceAll(text, R"("count": 3, "type": "VEC3"})",
                      fmt::format(R"("count": {}, "type": "VEC3"}}, {{"bufferView": 0,
                                     "componentType": 5125, "count": 3, "type": "SCALAR"}})",
                                  count));
    return saidOf("m.gltf", replaceAll(text, R"("material": 0)", R"("indices": 1)"),
                  {{"GameData/triangle.bin", std::string(12 * count, '\0')}});
  };
  CHECK(withVertices(65'535).empty());
  CHECK_THAT(withVertices(65'536), Catch::StartsWith("model-vertices"));
}

TEST_CASE("what the game leaves out of a model is named") {
  CHECK_THAT(
      saidOf("m.gltf", replaceAll(triangleGltf(), R"("POSITION")", R"("COLOR_0": 0, "POSITION")")),
      Catch::Contains("vertex colours"));
  const auto scaledBy = [](const std::string& scale) {
    return saidOf(
        "m.gltf",
        replaceAll(texturedGltf("Tex/a.png"), R"({"index": 0})",
                   R"({"index": 0, "extensions": {"KHR_texture_transform": {"scale": [1, )" +
                       scale + "]}}}"));
  };
  CHECK(scaledBy("1.0").empty());
  CHECK_THAT(scaledBy("4"), Catch::Contains("KHR_texture_transform"));
}

TEST_CASE("a model in a package must hold all its files") {
  const Result<std::string> package = writePackage({{"m.gltf", triangleGltf()}});
  CHECK_THAT(saidOf("m.gltf", "", {{"System/Data/props.ozone", package.value()}}),
             Catch::Contains("without triangle.bin: the game unpacks a model alone"));
}

TEST_CASE("a Git LFS pointer is called that, whatever it stands for") {
  const auto isNamed = Catch::StartsWith("lfs-pointer");
  CHECK_THAT(saidOf("m.glb", kLfsPointer), isNamed);
  CHECK_THAT(saidOf("m.gltf", triangleGltf(), {{"GameData/triangle.bin", kLfsPointer}}), isNamed);
  CHECK_THAT(saidOf("m.gltf", texturedGltf("b.png"), {{"GameData/b.png", kLfsPointer}}), isNamed);
  CHECK(complaintsOf(worldOf(kYard + "add box 0 0 1 2 2 2 0 texPath=GameData/b.png",
                             {{"GameData/b.png", kLfsPointer}})) == "3 lfs-pointer");
  CHECK(complaintsOf(worldOf(kYard, {{"GameData/Worlds/Case/sky.ozls", kLfsPointer}})) ==
        "0 lfs-pointer");
  CHECK_THAT(checkWorldText(kLfsPointer, "World.ozone").error().message,
             Catch::Contains("git lfs pull"));
}

}  // namespace
}  // namespace oz::test
