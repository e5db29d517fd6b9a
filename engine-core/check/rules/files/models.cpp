// Models: whether the game draws them as their maker saw them.

#include "check/rules/files/models.hpp"

#include <array>

#include "assets/models/model.hpp"
#include "base/lfs.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"
#include "check/rules/files/asset_paths.hpp"

namespace oz::check {

const Rules kModelRules{
    {"model-undecodable", kWarning, "A model cannot be read",
     "The game reads GLB, glTF, OBJ, IQM, VOX and M3D, and draws nothing for a file that is "
     "damaged, compressed or lacks a part. Export it again."},
    {"model-file", kWarning, "A model's image or material will not load",
     "The game draws that part untextured when the file is missing, is a JPEG, or is named in a "
     "way "
     "that works on one system only. A model in a package must hold all its files. Export one GLB "
     "with PNG images."},
    {"model-vertices", kWarning, "A part of a model has too many vertices",
     "The game's indices have 16 bits, so a glTF primitive of over 65,535 vertices comes out "
     "garbled. Split the mesh."},
    {"model-feature", kInfo, "A model uses what the game leaves out",
     "The game draws plain triangles, with one base-colour image on their first set of UVs. It "
     "ignores vertex colours and cuts out no texel. Bake the rest in."},
};

namespace {

constexpr std::size_t kMostVertices = 65'535;
constexpr std::array<std::string_view, 3> kFormatsOfTheGameAlone{".iqm", ".m3d", ".vox"};

struct ModelFlaw {
  std::string_view rule;
  std::string text;          // follows the model's name
  bool isOfTexture = false;  // `tex=` and `material=` make it harmless
};

// Why the game will not find the file on every system. Empty if it will.
std::string whyNotFound(const Assets& assets, const Path& model, const NamedFile& named) {
  if (isAbsoluteAssetPath(named.name)) return "an absolute path loads on one machine only";
  const std::array places{SearchPlace{model.parent_path()}};
  const PathMatch match =
      matchPath(assets, pathText(named.file.lexically_relative(model.parent_path())), places);
  if (match.status == PathMatch::Status::Missing) return "it does not exist";
  if (match.status == PathMatch::Status::WrongCase) {
    return "letter case counts on Linux, and on disk it is " + excerpt(match.spelling);
  }
  return named.name.find('\\') == std::string::npos ? "" : "\\ is no separator on Linux";
}

ModelFlaw flawOf(ModelFeature feature) {
  constexpr std::string_view kRule = "model-feature";
  switch (feature) {
    case ModelFeature::OtherPrimitives:
      return {kRule, "holds points, lines, strips or fans, which are left out. Export triangles"};
    case ModelFeature::SparseData:
      return {kRule, "has sparse accessors, whose changes are left out"};
    case ModelFeature::VertexColours:
      return {kRule, "has vertex colours, which the game ignores. Bake them into an image", true};
    case ModelFeature::CutOut:
      return {
          kRule,
          "has a cut-out material, but in the game a clear texel still hides what lies behind it",
          true};
    case ModelFeature::TextureTransform:
      return {kRule,
              "shifts or scales its image with KHR_texture_transform. Bake that into the UVs"};
    case ModelFeature::SecondUvs:
      return {kRule, "maps its image by a second set of UVs, and the game takes the first"};
  }
  return {};
}

std::vector<ModelFlaw> flawsOf(const Assets& assets, const Path& file, const Model& model) {
  std::vector<ModelFlaw> flaws;
  const bool isPackaged = !assets.stamp(file);
  const auto checkFile = [&](const NamedFile& named, const std::string& fault, bool isImage) {
    std::string cause;
    if (!named.file.empty()) {
      cause = isPackaged ? "the game unpacks a model alone. Make it one GLB"
                         : whyNotFound(assets, file, named);
    }
    if (cause.empty()) cause = fault;
    if (cause.empty()) return;
    flaws.push_back({ruleForUnreadable(cause, "model-file"),
                     fmt::format("will be drawn without {}: {}", excerpt(named.name), cause),
                     isImage});
  };
  for (const NamedFile& named : model.dataFiles) checkFile(named, "", false);
  for (const ModelImage& image : model.images) checkFile(image.source, image.fault, true);
  if (model.mostIndexedVertices > kMostVertices) {
    flaws.push_back(
        {"model-vertices",
         fmt::format("has a part of {} vertices, and the game garbles one of over 65,535. Split it",
                     model.mostIndexedVertices)});
  }
  for (const ModelFeature feature : model.leftOut) flaws.push_back(flawOf(feature));
  return flaws;
}

std::vector<ModelFlaw> flawsOf(const Assets& assets, const Path& file) {
  if (isAmong(kFormatsOfTheGameAlone, lowerCase(pathText(file.extension())))) return {};
  if (!isReadableModel(file)) {
    return {{"model-undecodable", "is of a format that the game does not read. Export it as GLB"}};
  }
  const Result<Model>& model = loadModel(assets, file);
  if (model) return flawsOf(assets, file, *model);
  const std::string& cause = model.error().message;
  return {{ruleForUnreadable(cause, "model-undecodable"), "cannot be read: " + cause}};
}

}  // namespace

bool namesLimit(std::string_view cause) {
  return cause.find("over the limit") != std::string_view::npos;
}

std::string_view ruleForUnreadable(std::string_view cause, std::string_view otherwise) {
  if (cause == kUnfetchedLfs) return "lfs-pointer";
  return namesLimit(cause) ? "asset-huge" : otherwise;
}

void checkModel(LineFindings& notes, std::string_view written, const Path& file) {
  const Assets& assets = notes.assets();
  const auto& flaws = assets.remember<std::vector<ModelFlaw>>(
      "check:model:" + pathText(file), [&] { return flawsOf(assets, file); });
  const Fields& fields = notes.statement().fields;
  const bool isRetextured = fields.has(Key::Tex) || fields.has(Key::Material);
  for (const ModelFlaw& flaw : flaws) {
    if (flaw.isOfTexture && isRetextured) continue;
    notes.add(flaw.rule, findRule(flaw.rule)->severity,
              fmt::format("{} {}", excerpt(written), flaw.text));
  }
}

}  // namespace oz::check
