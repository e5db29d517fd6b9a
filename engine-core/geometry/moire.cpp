#include "geometry/moire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/faces.hpp"
#include "geometry/surfaces.hpp"

namespace oz {
namespace {

constexpr float kFocalPixels = 623.5F;
constexpr float kNearestView = 4;
constexpr float kFootprintFit = 1.5F;
constexpr float kMoirePixels = 6;
constexpr float kMoireError = 6;
constexpr float kBusyPixels = 10;
constexpr float kBusyError = 3;
constexpr float kLeastJudgedArea = 4;
constexpr float kLeastJudgedSpan = 1;

MoireGrade gradeOf(float pixels, std::optional<float> error) {
  if (pixels < kMoirePixels && error.value_or(kMoireError) >= kMoireError) return MoireGrade::Moire;
  if (pixels < kBusyPixels && error.value_or(kBusyError) >= kBusyError) return MoireGrade::Busy;
  return MoireGrade::Fine;
}

// Square repeats, a whole number of them along each side. A mirrored texture stays mirrored.
Vec2 suggestedScaleFor(Vec2 span, float factor, Vec2 scale) {
  const float side = std::max(2.0F, std::sqrt(span.x * span.y) / 16);
  const Vec2 size = glm::max(Vec2{1}, glm::round(span / side)) / factor;
  return {scale.x < 0 ? -size.x : size.x, scale.y < 0 ? -size.y : size.y};
}

const FaceMoire* largestFace(std::span<const FaceMoire> faces) {
  const auto lesser = [](const FaceMoire& a, const FaceMoire& b) {
    if (a.area() != b.area()) return a.area() < b.area();
    if (a.grade != b.grade) return a.grade < b.grade;
    return a.pixelsPerRepeat > b.pixelsPerRepeat;
  };
  return faces.empty() ? nullptr : &*std::ranges::max_element(faces, lesser);
}

std::string withScale(std::string_view line, Vec2 scale, std::optional<Face> face) {
  const std::string withU = withKey(line, Key::TexScaleU, decimal(scale.x), face);
  return withKey(withU, Key::TexScaleV, decimal(scale.y), face);
}

// What is written to a world is never `inf`, but what is read from one may be.
std::string amountText(float amount, int decimals) {
  return std::isfinite(amount) ? formatRounded(amount, decimals) : fmt::format("{}", amount);
}

std::string pairText(Vec2 pair, int decimals, bool both) {
  const std::string first = amountText(pair.x, decimals);
  return both ? first + " by " + amountText(pair.y, decimals) : first;
}

}  // namespace

FaceMoire measureTiling(Vec2 span, float factor, Vec2 scale, const TextureStats* texture,
                        float opacity) {
  constexpr float kFewestRepeats = 1e-6F;
  FaceMoire face{.span = span, .factor = factor, .scale = scale};
  const float distance = std::max(kNearestView, std::sqrt(face.area()));
  const Vec2 pixels = kFocalPixels * span / (glm::max(face.repeats(), kFewestRepeats) * distance);
  face.pixelsPerRepeat = std::min(std::sqrt(pixels.x * pixels.y), 2 * std::min(pixels.x, pixels.y));
  if (texture != nullptr) face.error = opacity * std::sqrt(texture->lost(kFootprintFit / pixels));
  face.grade = gradeOf(face.pixelsPerRepeat, face.error);
  face.suggestedScale = suggestedScaleFor(span, factor, scale);
  return face;
}

std::optional<FaceMoire> measureFace(const Brush& brush, Face face, const Profile& profile,
                                     const TextureStats* texture) {
  const Surface& surface = brush.surfaceOf(face);
  const std::optional<Vec2> span = faceSpan(brush, face);
  if (!span || !(span->x * span->y > 0) || !isDrawn(brush, face) || surface.has(flag::kPortal)) {
    return {};
  }
  const bool blended = surface.has(flag::kBlends);
  const float opacity = blended ? std::clamp(surface.alpha, 0.0F, 1.0F) : 1;
  FaceMoire measured =
      measureTiling(*span, uvFactor(brush, profile), surface.scale, texture, opacity);
  measured.face = face;
  return measured;
}

std::vector<FaceMoire> measureMoire(const Brush& brush, const Assets& assets,
                                    const Profile& profile) {
  std::vector<FaceMoire> faces;
  ResolvedTexture resolved;
  const TextureStats* stats = nullptr;
  for (const Face face : kFaces) {
    if (face == kFaces.front() || !brush.faces.empty()) {
      resolved = resolveTexture(brush, face, assets);
      const bool atHand = resolved.file && resolved.missing.empty();
      stats = atHand ? &*textureStats(assets, *resolved.file) : nullptr;
    }
    if (!resolved.file && resolved.missing.empty()) continue;
    if (const auto measured = measureFace(brush, face, profile, stats)) faces.push_back(*measured);
  }
  return faces;
}

bool isJudged(const FaceMoire& face) {
  return face.area() >= kLeastJudgedArea && std::min(face.span.x, face.span.y) >= kLeastJudgedSpan;
}

const FaceMoire* judgedFace(std::span<const FaceMoire> faces) {
  const FaceMoire* face = largestFace(faces);
  return face != nullptr && isJudged(*face) ? face : nullptr;
}

std::string withMoireFreeTiling(const Item& brush, const Assets& assets, const Profile& profile) {
  const auto measureLine = [&](const std::string& text) {
    const Line line{.id = brush.id(), .text = text, .statement = readStatement(text)};
    const Item item = makeItem(std::make_shared<Line>(line), profile);
    const auto* body = item.as<Brush>();
    return body != nullptr ? measureMoire(*body, assets, profile) : std::vector<FaceMoire>{};
  };
  const std::vector<FaceMoire> before = measureLine(brush.text());
  const FaceMoire* largest = largestFace(before);
  if (largest == nullptr) return brush.text();
  std::string text = withScale(brush.text(), largest->suggestedScale, {});
  for (const FaceMoire& face : measureLine(text)) {
    if (face.grade == MoireGrade::Fine || face.scale == face.suggestedScale) continue;
    text = withScale(text, face.suggestedScale, face.face);
  }
  return text;
}

std::string_view gradeName(MoireGrade grade) {
  if (grade == MoireGrade::Moire) return "moire";
  return grade == MoireGrade::Busy ? "busy" : "fine";
}

std::string repeatsText(const FaceMoire& face) {
  const Vec2 scale = glm::abs(face.scale);
  const bool both = scale.x != scale.y;
  return fmt::format("{} x {} = {} repeats", formatRounded(face.factor), pairText(scale, 4, both),
                     pairText(face.repeats(), 2, both));
}

std::string describeMoire(const FaceMoire& face) {
  const std::string noise = face.error
                                ? fmt::format("noise of {} levels", formatRounded(*face.error, 1))
                                : "texture not at hand";
  std::string text = fmt::format("The {} face is {}\n{}\n", faceLabel(face.face),
                                 gradeName(face.grade), repeatsText(face));
  if (face.scale.x != 0 && face.scale.y != 0) {
    text += fmt::format("One repeat is {} units, {} px on screen; {}\n",
                        pairText(face.repeatSize(), 3, true),
                        formatRounded(face.pixelsPerRepeat, 1), noise);
  }
  return text + "Suggested texScale: " + pairText(face.suggestedScale, 4, true);
}

}  // namespace oz
