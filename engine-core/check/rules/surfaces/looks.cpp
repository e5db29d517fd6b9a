// Brushes that are read as meant, and still look wrong: water, clear texels, tints and odd flags.

#include <algorithm>

#include "assets/images/textures.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/surfaces.hpp"

namespace oz::check {

const Rules kLookRules{
    {"thin-box", kInfo, "A box is just under 1 high",
     "Below a height of 1 a box has half the repeats and another default texture. Make it 1 high "
     "if it should match its neighbours."},
    {"clear-texels", kWarning, "Clear texels show as solid colour",
     "A brush with flags, face keys or a material is opaque unless a flag says otherwise. Add "
     "MASKED with a "
     "cutoff, or TRANSLUCENT."},
    {"alpha-doubled", kInfo, "A pane is denser than its alpha",
     "A thin, blended box with TWO_SIDED draws its back face too. Remove the flag. Water is passed "
     "over."},
    {"tint-leak", kInfo, "A default tint colours a texture",
     "A pyramid is always gold. A cylinder is blue, and a plane dark grey, when the tileset lacks "
     "its default slot. Put three images in oztex/tileset."},
    {"occluder-plane", kInfo, "An occluder hides half the world",
     "OCCLUDER hides every brush whose centre is beyond its endless plane. Use it only on a wall "
     "that divides the whole map."},
    {"glow-clips", kWarning, "A glow clips to white",
     "The game adds glow times glowScale before gamma and again after it, so a channel of 0.35 is "
     "full even on a black face. Keep the weakest under 0.25."},
    {"fake-lit", kInfo, "FAKE_LIT is nearly black",
     "Such a face gets a tenth of the ambient light and no other. For full brightness, use UNLIT."},
    {"water-lit", kWarning, "Lit water turns grey",
     "A see-through pool or sheet goes grey in dim light. Add UNLIT."},
    {"pool-solid", kInfo, "The player walks on this water",
     "A slab is solid whatever it looks like. For water to swim in, add NO_BSP_CUTS."},
    {"sheet-solid", kWarning, "A waterfall is a solid wall",
     "Add NO_BSP_CUTS, so that the player passes through the sheet."},
    {"sheet-opaque", kWarning, "A waterfall's texture has no holes",
     "Without clear texels it reads as a pale panel. Use a streak texture with holes."},
    {"sheet-rising", kInfo, "A waterfall flows up",
     "Negative panV flows down a box's wall, by the profile's box_wall_v. Reverse the sign."},
};

namespace {

constexpr float kThickestSheet = 0.5F;
constexpr float kThickestPool = 1;

bool hasWaterTexture(const Brush& brush) {
  const std::string& path = texturePathOf(brush);
  const std::string_view name = std::string_view{path}.substr(path.find_last_of("/\\") + 1);
  return containsIgnoringCase(name, "water") || containsIgnoringCase(name, "foam");
}

bool isPool(const Brush& brush) {
  const Vec3 size = glm::abs(brush.size);
  return brush.shape == Kind::Box && !brush.cuts() && size.z <= kThickestPool &&
         size.z < std::max(size.x, size.y) && brush.surface.has(flag::kBlends) &&
         (brush.surface.has(flag::kPanU | flag::kPanV) || hasWaterTexture(brush));
}

const TextureStats* statsOf(const LineFindings& notes, const Brush& brush, Face face) {
  const ResolvedTexture texture = resolveTexture(brush, face, notes.assets());
  if (!texture.file || !texture.missing.empty()) return nullptr;
  const Result<TextureStats>& stats = textureStats(notes.assets(), *texture.file);
  return stats ? &*stats : nullptr;
}

void offerFlag(LineFindings& notes, const Brush& brush, std::uint32_t bit) {
  notes.fix("Add " + flagNames(bit), withKey(notes.text(), Key::Flags, brush.surface.flags | bit));
}

void checkSheet(LineFindings& notes, const Brush& brush) {
  const Surface& surface = brush.surface;
  if (!surface.has(flag::kNoBspCuts)) {
    notes.warn(
        "sheet-solid",
        "This sheet of water is a solid wall to the player. Add NO_BSP_CUTS, 268435456, to flags=");
    offerFlag(notes, brush, flag::kNoBspCuts);
  }
  const TextureStats* stats =
      statsOf(notes, brush, std::abs(brush.size.x) < std::abs(brush.size.y) ? Face::Px : Face::Pz);
  if (stats && stats->clearShare == 0) {
    notes.warn("sheet-opaque",
               "This sheet's texture has no clear texels, so it reads as a pale panel. Use streaks "
               "with holes, such as waterfall_streaks.png");
  }
  const float downward = notes.profile().boxWallV == WallV::Down ? -1 : 1;
  if (surface.has(flag::kPanV) && surface.pan.y * surface.scale.y * downward < 0) {
    notes.info("sheet-rising",
               "With this sign of panV the water flows up, if the profile's box_wall_v is right");
    notes.fix("Reverse the flow", withKey(notes.text(), Key::PanV, -decimal(surface.pan.y)));
  }
}

void checkWater(LineFindings& notes, const Brush& brush) {
  const bool sheet = isWaterSheet(brush);
  if (!sheet && !isPool(brush)) return;
  if (!brush.surface.has(flag::kUnlit)) {
    notes.add("water-lit", warningIf(sheet || hasWaterTexture(brush)),
              "Lit water turns grey in dim light. Add UNLIT, 2048, to flags=");
    offerFlag(notes, brush, flag::kUnlit);
  }
  if (sheet) {
    checkSheet(notes, brush);
  } else if (!brush.surface.has(flag::kNoBspCuts)) {
    notes.info(
        "pool-solid",
        "The player walks on this water. To swim in it, add NO_BSP_CUTS, 268435456, to flags=");
    offerFlag(notes, brush, flag::kNoBspCuts);
  }
}

void checkTexels(LineFindings& notes, const Brush& brush) {
  // A stray clear texel at an edge is not worth a word.
  constexpr float kNoticeableShare = 0.02F;
  if (isPlain(brush)) return;
  for (const Face face : kFaces) {
    const Surface& surface = brush.surfaceOf(face);
    if (surface.has(flag::kBlends | flag::kMasked | flag::kPortal) || !isDrawn(brush, face))
      continue;
    const TextureStats* stats = statsOf(notes, brush, face);
    if (stats && stats->clearShare >= kNoticeableShare) {
      notes.warn("clear-texels",
                 "The texture has clear texels, which the game shows as solid colour on a brush "
                 "that it draws face by face. Add MASKED and a cutoff, or TRANSLUCENT");
      const std::optional<Face> own =
          &surface == &brush.surface ? std::nullopt : std::optional{face};
      notes.fix("Mask them",
                withKey(withKey(notes.text(), Key::Flags, surface.flags | flag::kMasked, own),
                        Key::Cutoff, 0.5, own));
      return;
    }
    if (brush.faces.empty()) return;
  }
}

void checkTint(LineFindings& notes, const Brush& brush) {
  if (brush.shape != Kind::Cyl && brush.shape != Kind::Pyr && brush.shape != Kind::Pln) return;
  if (brush.texPath.empty() && brush.surface == Surface{} && brush.faces.empty()) return;
  const ResolvedTexture texture = resolveTexture(brush, Face::Px, notes.assets());
  if (!texture.file || texture.tint == Vec3{1}) return;
  notes.info("tint-leak",
             brush.shape == Kind::Pyr ? "The game tints every pyramid gold, texture or not"
             : brush.shape == Kind::Cyl
                 ? "With fewer than three images in oztex/tileset, the game tints this cylinder's "
                   "texture sky blue"
                 : "With no image in oztex/tileset, the game tints this plane's texture dark grey");
}

// The recipes for water count on both layers.
void checkTwoLayers(LineFindings& notes, const Brush& brush) {
  const Surface& surface = brush.surface;
  const Vec3 size = glm::abs(brush.size);
  const bool isPane = brush.shape == Kind::Box && brush.faces.empty() &&
                      std::min({size.x, size.y, size.z}) <= kThickestSheet &&
                      isDrawn(brush, Face::Px);
  if (!isPane || !surface.has(flag::kTwoSided) || !surface.has(flag::kBlends)) return;
  if (!(surface.alpha > 0 && surface.alpha < 1) || isWaterSheet(brush) || isPool(brush)) return;
  const float clear = 1 - surface.alpha;
  notes.info("alpha-doubled",
             fmt::format("With TWO_SIDED both faces of this pane are drawn, so alpha={} looks like "
                         "{}. A box is seen from both sides without that flag",
                         formatNumber(surface.alpha), measure(1 - clear * clear)));
  notes.fix("Remove TWO_SIDED",
            withKey(notes.text(), Key::Flags, surface.flags & ~flag::kTwoSided));
}

void checkOddFlags(LineFindings& notes, const Brush& brush) {
  if (brush.surface.has(flag::kOccluder)) {
    notes.info(
        "occluder-plane",
        "OCCLUDER hides every brush beyond this one's endless plane, not only those behind it");
  }
  if (brush.surface.has(flag::kFakeLit) && !brush.surface.has(flag::kUnlit)) {
    notes.info("fake-lit",
               "FAKE_LIT gets a tenth of the ambient light and no other, so it is nearly black");
  }
  constexpr float kNearlyThick = 0.05F;
  const float shortfall = notes.profile().thinBoxHeight - brush.size.z;
  if (brush.shape == Kind::Box && shortfall > 0 && shortfall <= kNearlyThick + kLengthTolerance) {
    notes.info("thin-box",
               "This box is just under 1 high, so it has half the repeats and another default "
               "texture than a box of 1");
  }
}

void checkGlow(LineFindings& notes, const Brush& brush) {
  constexpr float kGreyShare = 0.9F;
  constexpr float kFullChannel = 0.35F;
  constexpr float kSafeChannel = 0.25F;
  for (const Face face : kFaces) {
    const Surface& surface = brush.surfaceOf(face);
    const Vec3 added = surface.glow * surface.glowScale;
    const float least = std::min({added.r, added.g, added.b});
    const float most = std::max({added.r, added.g, added.b});
    const bool isMeantWhite = least >= kGreyShare * most && most <= 1;
    if (!surface.has(flag::kGlow) || least < kFullChannel || isMeantWhite) continue;
    notes.warn("glow-clips",
               fmt::format("This glow comes to {} {} {} and is added twice, so it shows as white",
                           measure(added.r), measure(added.g), measure(added.b)));
    const double scale = std::floor(surface.glowScale * kSafeChannel / least * 1000) / 1000;
    const bool isOwn = &surface != &brush.surface && surface.glowScale != brush.surface.glowScale;
    notes.fix(
        "Set glowScale to " + formatNumber(scale),
        withKey(notes.text(), Key::GlowScale, scale, isOwn ? std::optional{face} : std::nullopt));
    return;
  }
}

}  // namespace

bool isWaterSheet(const Brush& brush) {
  const Vec3 size = glm::abs(brush.size);
  return brush.shape == Kind::Box && !brush.cuts() && std::min(size.x, size.y) <= kThickestSheet &&
         size.z > kThickestPool && brush.surface.has(flag::kBlends) &&
         (brush.surface.has(flag::kPanV) || hasWaterTexture(brush));
}

void checkLooks(LineFindings& notes) {
  if (const Prop* prop = notes.item().as<Prop>()) checkMeshTiling(notes, *prop);
  const Brush* brush = notes.item().as<Brush>();
  if (!brush) return;
  checkTiling(notes, *brush);
  checkWater(notes, *brush);
  checkTexels(notes, *brush);
  checkTint(notes, *brush);
  checkTwoLayers(notes, *brush);
  checkOddFlags(notes, *brush);
  checkGlow(notes, *brush);
}

}  // namespace oz::check
