// Textures that repeat too often, too unevenly, or not even once.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "check/families.hpp"
#include "format/numbers.hpp"
#include "geometry/mesh_moire.hpp"
#include "geometry/moire.hpp"
#include "geometry/picking.hpp"
#include "geometry/surfaces.hpp"

namespace oz::check {

const Rules kTilingRules{
    {"moire", kWarning, "A texture repeats into moire",
     "A box multiplies texScale by 16, or by 8 when under 1 high, and the game has no mipmaps. "
     "This fires when a repeat on the brush's largest face is under 6 pixels on screen and the "
     "texture has contrast. Use the suggested texScale. A mesh is judged by each of its parts."},
    {"uv-busy", kInfo, "A texture repeats densely",
     "As moire, for a repeat under 10 pixels. Use the suggested texScale."},
    {"uv-stretched", kInfo, "A texture is stretched",
     "A face has the same number of repeats whatever its size. This fires when the texture on the "
     "brush's largest face is stretched more than 8 to 1, and repeats both ways. Use the suggested "
     "texScale."},
    {"uv-partial", kInfo, "A cylinder shows part of its texture",
     "Only a box multiplies texScale by 16, so a box's value under 1 gives a cylinder less than "
     "one repeat each way. Use the suggested texScale."},
};

namespace {

// Up to this, a stretch passes for grain or strata.
constexpr float kMostStretch = 8;

float elongation(Vec2 size) {
  return std::max(size.x / size.y, size.y / size.x);
}

// One repeat across is a picture, fitted on purpose.
bool isStretched(const FaceMoire& face) {
  const Vec2 repeats = face.repeats();
  return repeats.x > 1 && repeats.y > 1 && elongation(face.repeatSize()) > kMostStretch;
}

// A cap has no seam to show it, and a texScale of 0 asks for one flat colour.
bool showsOnlyPart(const Brush& brush, const FaceMoire& face) {
  const bool isSide = brush.shape == Kind::Cyl && face.face != Face::Py && face.face != Face::Ny;
  const Vec2 repeats = face.repeats();
  return isSide && std::min(repeats.x, repeats.y) > 0 && std::max(repeats.x, repeats.y) < 1;
}

// Most brushes are fine by their sizes alone, and need no texture read.
bool mayTileBadly(const Brush& brush, const Profile& profile) {
  return std::any_of(kFaces.begin(), kFaces.end(), [&](Face face) {
    const std::optional<FaceMoire> tiling = measureFace(brush, face, profile, nullptr);
    return tiling && isJudged(*tiling) &&
           (tiling->grade != MoireGrade::Fine || isStretched(*tiling) ||
            showsOnlyPart(brush, *tiling));
  });
}

std::string faceText(const Brush& brush, const FaceMoire& face) {
  return fmt::format("{} by {} {}", measure(face.span.x), measure(face.span.y),
                     brush.shape == Kind::Box ? faceLabel(face.face) : "face");
}

// All these rules have one cure, so each gives its own words and this adds the rest.
Finding& noteTiling(LineFindings& notes, const Brush& brush, const FaceMoire& face,
                    std::string_view rule, Severity severity, const std::string& fault) {
  const std::string scale =
      fmt::format("texScaleU={} texScaleV={}", formatNumber(face.suggestedScale.x),
                  formatNumber(face.suggestedScale.y));
  Finding& finding = notes.add(rule, severity, fmt::format("{}. Use {}", fault, scale));
  finding.cause = repeatsText(face);
  finding.shapes = {*notes.item().bounds};
  if (brush.shape == Kind::Box) {
    const Vec3 toFace = faceNormal(face.face) * glm::abs(brush.size) / 2.0F;
    finding.at = brush.position + turned(toFace, brush.yaw);
  }
  notes.fix("Set " + scale, withMoireFreeTiling(notes.item(), notes.assets(), notes.profile()));
  return finding;
}

void noteDense(LineFindings& notes, const Brush& brush, const FaceMoire& face) {
  const bool isMoire = face.grade == MoireGrade::Moire;
  const std::string fault =
      fmt::format("{} across the {} will {}{}", repeatsText(face), faceText(brush, face),
                  isMoire ? "show moire" : "look busy",
                  face.error ? "" : " (judged by size alone: the texture is not at hand)");
  const float most = std::max(face.repeats().x, face.repeats().y);
  noteTiling(notes, brush, face, isMoire ? "moire" : "uv-busy", warningIf(isMoire), fault).label =
      (std::isfinite(most) ? measure(most) : "inf") + " repeats";
}

// A long image is meant for a long repeat, so the texture must be at hand.
void checkStretch(LineFindings& notes, const Brush& brush, const FaceMoire& face) {
  if (!face.error || !isStretched(face) || isWaterSheet(brush)) return;
  const Path file = resolveTexture(brush, face.face, notes.assets()).file.value();
  const TextureStats& stats = *textureStats(notes.assets(), file);
  const float stretch = elongation(face.repeatSize() / Vec2{stats.width, stats.height});
  if (stretch <= kMostStretch) return;
  noteTiling(
      notes, brush, face, "uv-stretched", Severity::Info,
      fmt::format(
          "Repeats do not follow a brush's size, so on the {} the texture is stretched {} to 1",
          faceText(brush, face), formatRounded(stretch, 0)));
}

}  // namespace

void checkMeshTiling(LineFindings& notes, const Prop& prop) {
  const Assets& assets = notes.assets();
  const auto& parts = assets.remember<std::vector<PartTiling>>("check:tiling:" + prop.model, [&] {
    std::vector<PartTiling> all;
    if (const Model* model = modelOf(prop, assets))
      std::ranges::transform(model->parts, std::back_inserter(all), tilingOf);
    return all;
  });
  const std::optional<Path> file = assets.resolve(prop.texture, PathUse::Prop);
  const Result<TextureStats>* replacement = file ? &textureStats(assets, *file) : nullptr;
  std::optional<FaceMoire> worst;
  for (const PartTiling& part : parts) {
    const auto face =
        measurePart(part, prop.scale, replacement && *replacement ? &**replacement : nullptr);
    if (face && isJudged(*face) && face->grade > (worst ? worst->grade : MoireGrade::Fine))
      worst = face;
  }
  if (!worst) return;
  const bool isMoire = worst->grade == MoireGrade::Moire;
  Finding& finding = notes.add(
      isMoire ? "moire" : "uv-busy", warningIf(isMoire),
      fmt::format("{} repeats across a part of {} will {}. Scale the model's UVs down to about {}",
                  formatRounded(worst->repeats().x, 0), excerpt(prop.model),
                  isMoire ? "show moire" : "look busy", formatRounded(worst->suggestedScale.x, 0)));
  finding.cause = prop.model;
  finding.label = formatRounded(worst->repeats().x, 0) + " repeats";
}

void checkTiling(LineFindings& notes, const Brush& brush) {
  if (!mayTileBadly(brush, notes.profile())) return;
  const std::vector<FaceMoire> faces = measureMoire(brush, notes.assets(), notes.profile());
  const FaceMoire* face = judgedFace(faces);
  if (!face) return;
  if (face->grade != MoireGrade::Fine) {
    noteDense(notes, brush, *face);
  } else if (showsOnlyPart(brush, *face)) {
    noteTiling(notes, brush, *face, "uv-partial", Severity::Info,
               "Unlike a box, a cylinder does not multiply texScale by 16, so this one shows only "
               "a part of its texture");
  } else {
    checkStretch(notes, brush, *face);
  }
}

}  // namespace oz::check
