#include "edit/operations/surfaces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/faces.hpp"

namespace oz::edit {
namespace {

constexpr int kScaleDecimals = 5;
constexpr float kLeastNoticedSpan = 1;
constexpr float kLeastNoticedArea = 4;
constexpr double kMostStretch = 2;
constexpr double kLengthStep = 0.05;
constexpr std::array kScaleKeys{Key::TexScaleU, Key::TexScaleV};

// Of equals, a wall before the top: that is what a player sees of a cube.
Face largestFace(const Brush& brush) {
  const auto area = [&](Face face) {
    const Vec2 span = faceSpan(brush, face).value_or(Vec2{0});
    return span.x * span.y;
  };
  return *std::max_element(kFaces.begin(), kFaces.end(),
                           [&](Face a, Face b) { return area(a) < area(b); });
}

DVec2 scaleFor(const Brush& brush, Face face, double length, const Profile& profile) {
  const DVec2 span{faceSpan(brush, face).value_or(Vec2{0})};
  const DVec2 scale = span / (length * uvFactor(brush, profile));
  return {roundedTo(scale.x, kScaleDecimals), roundedTo(scale.y, kScaleDecimals)};
}

bool isNoticed(const Brush& brush, Face face) {
  const Vec2 span = faceSpan(brush, face).value_or(Vec2{0});
  return std::min(span.x, span.y) >= kLeastNoticedSpan && span.x * span.y >= kLeastNoticedArea;
}

bool isFarOff(double scale, double other) {
  const double a = std::abs(scale);
  const double b = std::abs(other);
  return std::max(a, b) > kMostStretch * std::min(a, b);
}

// What gives a face of the resized brush repeats as long as they were.
DVec2 scaleKeepingRepeats(const Brush& before, const Brush& after, Face face,
                          const Profile& profile) {
  constexpr int kRoundDecimals = 3;
  constexpr double kRoundingDust = 5e-5;
  const auto repeatsAtOne = [&](const Brush& brush) {
    return DVec2{faceSpan(brush, face).value_or(Vec2{0})} / double{uvFactor(brush, profile)};
  };
  const DVec2 ratio = repeatsAtOne(after) / repeatsAtOne(before);
  DVec2 scale;
  for (int axis = 0; axis < 2; ++axis) {
    const double factor = std::isfinite(ratio[axis]) ? ratio[axis] : 1;
    const double exact = decimal(before.surfaceOf(face).scale[axis]) * factor;
    // A piece that grows whole again gets its round scale back.
    const bool isRound =
        factor > 1 && std::abs(roundedTo(exact, kRoundDecimals) - exact) < kRoundingDust;
    scale[axis] = roundedTo(exact, isRound ? kRoundDecimals : kScaleDecimals);
  }
  return scale;
}

// A negative scale flips the image, and stays negative.
std::string withScale(std::string_view line, int axis, double scale, float before,
                      std::optional<Face> face) {
  return withKey(line, kScaleKeys[axis], std::copysign(scale, before), face);
}

std::string withLook(std::string line, const Surface& look, std::optional<Face> face) {
  line = withKey(line, Key::Flags, look.flags, face);
  line = withKey(line, Key::Alpha, decimal(look.alpha), face);
  line = withKey(line, Key::Cutoff, decimal(look.cutoff), face);
  line = withKey(line, Key::PanU, decimal(look.pan.x), face);
  line = withKey(line, Key::PanV, decimal(look.pan.y), face);
  line = withKey(line, Key::GlowScale, decimal(look.glowScale), face);
  return withVector(line, Key::Glow, look.glow, face);
}

std::string withoutTextures(std::string line, std::optional<Face> face,
                            std::initializer_list<Key> keys) {
  for (const Key key : keys) line = withoutKey(line, key, face);
  return line;
}

bool namesTexture(Refers refers) {
  return refers == Refers::Texture || refers == Refers::SkyTexture;
}

bool namesTexture(const Statement& statement, const Token& token) {
  if (token.role == Role::Word) return namesTexture(statement.spec->words[token.index].refers);
  return token.role == Role::Key && namesTexture(statement.spec->findKey(*token.key)->refers);
}

// Brush-wide `tex=` reaches the faces, and `texPath=` does not: see the format's order of textures.
Key brushTextureKey(const Item& item) {
  return item.statement().fields.text(Key::Tex).empty() ? Key::TexPath : Key::Tex;
}

}  // namespace

std::string withRepeatLength(const Item& brush, double length, const Profile& profile,
                             std::optional<Face> face) {
  const Brush* body = brush.as<Brush>();
  // The game does not draw a sphere that has any surface key.
  if (!body || body->shape == Kind::Sph) return brush.text();
  const Face fitted = face.value_or(largestFace(*body));
  const DVec2 scale = scaleFor(*body, fitted, length, profile);
  std::string line = brush.text();
  // Even a scale of 1 is written: the key is what says that the length was chosen.
  if (!brush.statement().fieldsOf(face).has(Key::TexScaleU))
    line = withKey(line, Key::TexScaleU, 2, face);
  for (int axis = 0; axis < 2; ++axis)
    line = withScale(line, axis, scale[axis], body->surfaceOf(fitted).scale[axis], face);
  if (face) return line;

  for (const Face other : kFaces) {
    const DVec2 own = scaleFor(*body, other, length, profile);
    for (int axis = 0; axis < 2; ++axis) {
      line = isNoticed(*body, other) && isFarOff(own[axis], scale[axis])
                 ? withScale(line, axis, own[axis], body->surfaceOf(other).scale[axis], other)
                 : withoutKey(line, kScaleKeys[axis], other);
    }
  }
  return line;
}

std::optional<double> repeatLengthOf(const Item& brush, const Profile& profile,
                                     std::optional<Face> face) {
  const Brush* body = brush.as<Brush>();
  if (!body) return std::nullopt;
  const Face judged = face.value_or(largestFace(*body));
  const Fields& fields = brush.statement().fieldsOf(judged);
  if (!fields.has(Key::TexScaleU) && !fields.has(Key::TexScaleV)) return std::nullopt;
  const DVec2 scale{glm::abs(body->surfaceOf(judged).scale)};
  const double measured = scaleFor(*body, judged, 1, profile).x / scale.x;
  const double length = roundedTo(std::round(measured / kLengthStep) * kLengthStep, 2);
  constexpr double kShortestLength = 0.25;
  if (!std::isfinite(length) || length < kShortestLength) return std::nullopt;
  constexpr double kWrittenPrecision = 2e-5;
  const DVec2 miss = glm::abs(scaleFor(*body, judged, length, profile) - scale);
  return std::max(miss.x, miss.y) < kWrittenPrecision ? std::optional{length} : std::nullopt;
}

std::string withCalmTiling(const Item& brush, const Profile& profile, double length) {
  constexpr double kMostRepeats = 32;  // well under the 62 across a square face that grade as busy
  const Brush* body = brush.as<Brush>();
  if (!body) return brush.text();
  const DVec2 span{faceSpan(*body, largestFace(*body)).value_or(Vec2{0})};
  while (std::sqrt(span.x * span.y) / length > kMostRepeats) length *= 2;
  return withRepeatLength(brush, length, profile);
}

bool isResizedAlone(const Item& before, const Item& after) {
  const Brush* old = before.as<Brush>();
  const Brush* now = after.as<Brush>();
  if (!old || !now || old->shape != now->shape) return false;
  const auto keepsScale = [&](Face face) {
    return old->surfaceOf(face).scale == now->surfaceOf(face).scale;
  };
  const bool keepsSize = old->size == now->size && old->radiusTop == now->radiusTop &&
                         old->radiusBottom == now->radiusBottom;
  return !keepsSize && std::ranges::all_of(kFaces, keepsScale);
}

std::string retiled(const Item& before, const Item& after, const Profile& profile) {
  const std::optional<double> length = repeatLengthOf(before, profile);
  if (!length || after.text() == before.text()) return after.text();

  std::string line = withRepeatLength(after, *length, profile);
  // A face that was given another length keeps that.
  const Brush tiledAlike =
      *itemFromText(withRepeatLength(before, *length, profile), profile).as<Brush>();
  for (const FaceSurface& own : before.as<Brush>()->faces) {
    if (own.surface.scale == tiledAlike.surfaceOf(own.face).scale) continue;
    if (const std::optional<double> ownLength = repeatLengthOf(before, profile, own.face)) {
      line = withRepeatLength(itemFromText(line, profile), *ownLength, profile, own.face);
      continue;
    }
    for (int axis = 0; axis < 2; ++axis)
      line = withKey(line, kScaleKeys[axis], decimal(own.surface.scale[axis]), own.face);
  }
  return line;
}

std::string resized(const Item& item, const Extents& extents, const Profile& profile) {
  return retiled(item, itemFromText(withExtents(item, extents), profile), profile);
}

std::string resizedKeepingRepeats(const Item& item, const Extents& extents,
                                  const Profile& profile) {
  const Brush* before = item.as<Brush>();
  if (!before || repeatLengthOf(item, profile)) return resized(item, extents, profile);
  const Item changed = itemFromText(withExtents(item, extents), profile);
  const Brush* after = changed.as<Brush>();
  if (!after || changed.text() == item.text()) return changed.text();

  const auto keptScale = [&](Face face) {
    return scaleKeepingRepeats(*before, *after, face, profile);
  };
  const DVec2 common = keptScale(largestFace(*after));
  std::string line = changed.text();
  for (int axis = 0; axis < 2; ++axis) line = withKey(line, kScaleKeys[axis], common[axis]);
  for (const Face face : kFaces) {
    const DVec2 own = keptScale(face);
    const DVec2 commonRepeat = scaleFor(*after, face, 1, profile) / glm::abs(common);
    for (int axis = 0; axis < 2; ++axis) {
      const bool hadOwn = before->surfaceOf(face).scale[axis] != before->surface.scale[axis];
      // A repeat that is stretched, and still short, shows no smear.
      const bool staysFine =
          std::abs(common[axis]) < std::abs(own[axis]) && commonRepeat[axis] < kLeastNoticedSpan;
      const bool shows = isNoticed(*after, face) && isFarOff(own[axis], common[axis]) && !staysFine;
      line = own[axis] != common[axis] && (hadOwn || shows)
                 ? withKey(line, kScaleKeys[axis], own[axis], face)
                 : withoutKey(line, kScaleKeys[axis], face);
    }
  }
  return line;
}

std::string textureOf(const Item& item, std::optional<Face> face) {
  const Brush* brush = item.as<Brush>();
  if (!brush) return std::string{unquoted(item.statement().fields.text(Key::Tex))};
  const Surface& surface = face ? brush->surfaceOf(*face) : brush->surface;
  if (!surface.tex.empty()) return surface.tex;
  if (&surface != &brush->surface && surface.texSlot > 0) return {};
  return brush->surface.tex.empty() ? brush->texPath : brush->surface.tex;
}

Result<std::string> withTexture(const Item& item, std::string_view path, std::optional<Face> face) {
  const StatementSpec& spec = *item.statement().spec;
  if (!isBrush(spec.kind)) {
    if (spec.findKey(Key::Tex)) return withText(item.text(), Key::Tex, path);
    if (spec.kind == Kind::Skybox || spec.kind == Kind::Heightmap)
      return withWord(item.text(), spec.words.size() - 1, path);
    return item.text();
  }
  if (face)
    return withText(withoutTextures(item.text(), face, {Key::Material, Key::TexSlot}), Key::Tex,
                    path, face);
  std::string line = withoutTextures(item.text(), {}, {Key::Material, Key::TexSlot});
  for (const Face each : kFaces)
    line = withoutTextures(line, each, {Key::Material, Key::TexSlot, Key::Tex});
  return withText(line, brushTextureKey(item), path);
}

std::vector<std::string> texturesOf(const Line& line) {
  std::vector<std::string> paths;
  for (const Token& token : line.statement->tokens) {
    const std::string_view path = unquoted(token.valueIn(line.text));
    if (namesTexture(*line.statement, token) && !path.empty()) paths.emplace_back(path);
  }
  return paths;
}

Result<void> replaceTexture(Change& draft, const World& world, std::string_view from,
                            std::string_view to) {
  if (to.empty()) return Error{"Choose the texture to put in its place"};
  draft.selection.clear();
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    Result<std::string> line = item.text();
    for (const Token& token : item.statement().tokens) {
      if (!namesTexture(item.statement(), token) || unquoted(token.valueIn(item.text())) != from)
        continue;
      line = token.key ? withText(*line, *token.key, to, token.face)
                       : withWord(*line, token.index, to);
      if (!line) return lineError(world, id, line.error().message);
    }
    if (*line == item.text()) continue;
    draft.document.replace(id, *std::move(line));
    draft.selection.push_back(id);
  }
  if (draft.selection.empty()) return Error{fmt::format("Nothing uses {}", printable(from))};
  return {};
}

Paint paintOf(const Item& brush, Face face, const Profile& profile) {
  const Brush& body = *brush.as<Brush>();
  const Surface& surface = body.surfaceOf(face);
  std::optional<double> length = repeatLengthOf(brush, profile, face);
  if (!length) length = repeatLengthOf(brush, profile);
  return {textureOf(brush, face), surface.texSlot > 0 ? surface.texSlot : body.slot, length,
          surface};
}

Result<std::string> painted(const Item& brush, const Paint& paint, const Profile& profile,
                            std::optional<Face> face) {
  Result<std::string> line = withTexture(brush, paint.texture, face);
  if (!line || !brush.as<Brush>()) return line;
  if (paint.texture.empty()) line = withKey(*line, Key::TexSlot, paint.slot, face);
  if (paint.look) line = withLook(*line, *paint.look, face);
  if (!paint.repeatLength) return line;
  return withRepeatLength(itemFromText(*line, profile), *paint.repeatLength, profile, face);
}

std::span<const SurfacePreset> surfacePresets() {
  static const std::array<SurfacePreset, 4> presets{{
      {"Waterfall",
       "Unlit, see-through streaks that run down, with no collision",
       "GameData/Tex/Global/EFX/waterfall_streaks.png",
       {.flags = flag::kWaterfall, .pan = {0, -0.35F}, .alpha = 0.9F}},
      {"Pool",
       "Dark, drifting water with no collision; add a water zone to swim in it",
       "GameData/Tex/Global/EFX/water_pool.png",
       {.flags = flag::kSwimPool, .pan = {0.05F, 0}, .alpha = 0.8F}},
      {"Foam",
       "Drifting bubbles with no collision, to lay on a pool",
       "GameData/Tex/Global/EFX/foam.png",
       {.flags = flag::kSwimPool, .pan = {0.3F, 0}, .alpha = 0.9F}},
      {"Solid pool",
       "Dark, drifting water that the player walks on",
       "GameData/Tex/Global/EFX/water_pool.png",
       {.flags = flag::kSolidPool, .pan = {0.05F, 0}, .alpha = 0.8F}},
  }};
  return presets;
}

}  // namespace oz::edit
