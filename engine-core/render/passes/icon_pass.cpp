#include "render/passes/icon_pass.hpp"

#include <cmath>
#include <cstddef>

#include "base/encoding.hpp"

namespace oz::render {
namespace {

constexpr std::size_t kMostBadges = 500;
constexpr std::size_t kMostLabels = 60;
constexpr std::size_t kLongestLabel = 64;
constexpr float kFarthestBadge = 85;
constexpr char32_t kDiscGlyph = 0xF111;
constexpr Colour kInk = rgb(0x14171C);

struct IconVertex {
  Vec2 position;  // pixels from the top left
  Vec2 texel;
  Colour colour;
  Vec3 anchor;  // the icon's centre, and its depth from -1 to 1
};

struct PlacedIcon {
  const OverlayIcon* icon;
  Vec3 position;
  float distance;
  bool labelled = false;
};

std::vector<PlacedIcon> iconsInView(const View& view, std::span<const Overlay* const> overlays) {
  // In front of its own marker, and of the floor that it rests on.
  constexpr float kPull = 1.2F;
  const Camera& camera = view.frame.camera;
  const Vec3 forward = forwardOf(camera);
  std::vector<PlacedIcon> placed;
  for (const Overlay* overlay : overlays) {
    for (const OverlayIcon& icon : overlay->icons) {
      if (view.frame.depthRange && !view.frame.depthRange->holds(icon.position)) continue;
      const Vec4 clip = view.viewProjection * Vec4{icon.position, 1};
      if (!(std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w)) continue;
      if (!camera.isOrthographic() && clip.w < kPull / 2) continue;
      const Vec2 pixel = (Vec2{clip.x, -clip.y} / clip.w + 1.0F) * view.size / 2.0F;
      const Vec4 pulled =
          view.viewProjection * Vec4{icon.position - forward * (kPull + clip.w / 100), 1};
      const bool onTop =
          icon.depth == Depth::SeeThrough || camera.isOrthographic() || pulled.w <= 0;
      // A drawing has no distance, so its zoom stands for one.
      const float distance = camera.isOrthographic()
                                 ? camera.orthoHeight * 300 * view.frame.pixelScale / view.size.y
                                 : glm::distance(icon.position, camera.eye);
      if (distance > icon.range) continue;
      placed.push_back({&icon,
                        {glm::round(pixel), onTop ? -1 : std::max(pulled.z / pulled.w, -1.0F)},
                        distance});
    }
  }
  // What shows through walls was asked for, and has the first claim on room.
  const auto rank = [](const PlacedIcon& a) {
    return std::pair{a.icon->depth != Depth::SeeThrough, a.distance};
  };
  std::stable_sort(placed.begin(), placed.end(),
                   [&](const PlacedIcon& a, const PlacedIcon& b) { return rank(a) < rank(b); });
  return placed;
}

class IconLayout {
 public:
  IconLayout(GlyphAtlas& atlas, const View& view)
      : atlas_{atlas}, scale_{view.frame.pixelScale}, width_{view.size.x} {}

  // Drops a badge that a nearer one would all but cover, and a label that has no room.
  std::vector<PlacedIcon> declutter(std::span<const PlacedIcon> icons) {
    constexpr std::size_t kMostTried = 4 * kMostBadges;
    std::vector<PlacedIcon> kept;
    std::vector<Aabb> labels;
    for (PlacedIcon icon : icons.first(std::min(icons.size(), kMostTried))) {
      const auto covers = [&](const PlacedIcon& other) {
        const Vec2 gap = glm::abs(Vec2{other.position - icon.position});
        return std::max(gap.x, gap.y) < 6 * scale_ && other.icon->icon == icon.icon->icon;
      };
      if (kept.size() == kMostBadges || std::ranges::any_of(kept, covers)) continue;
      if (!icon.icon->label.empty() && icon.distance <= icon.icon->labelRange &&
          labels.size() < kMostLabels) {
        const Aabb box = labelBox(icon);
        icon.labelled =
            std::ranges::none_of(labels, [&](const Aabb& b) { return touches(b, box); });
        if (icon.labelled) labels.push_back(box);
      }
      kept.push_back(icon);
    }
    return kept;
  }

  void addBadge(const PlacedIcon& placed) {
    if (placed.icon->icon == 0) return;
    anchor_ = placed.position;
    const float points = badgePoints(placed);
    const bool dot = isDot(placed);
    addCentred(placed.position, kDiscGlyph, points * 1.16F,
               faded(kInk, 0.85F * placed.icon->colour.a));
    addCentred(placed.position, dot ? kDiscGlyph : placed.icon->icon, points * (dot ? 0.8F : 0.6F),
               placed.icon->colour);
  }

  void addLabel(const PlacedIcon& placed) {
    const Aabb box = labelBox(placed);
    anchor_ = placed.position;
    addQuad(box.min, box.size(), Vec2{1}, Vec2{0}, faded(kInk, 0.8F));
    Vec2 pen = Vec2{box.min} + Vec2{5, 13} * scale_;
    const Colour colour{glm::mix(Vec3{placed.icon->colour}, Vec3{1}, 0.6F), 1};
    for (const char32_t code : textOf(placed)) {
      const Glyph& glyph = textGlyph(code);
      addQuad(glm::round(pen) + glyph.offset, glyph.size, glyph.atlasPlace, glyph.size, colour);
      pen.x += glyph.advance;
    }
  }

  std::vector<IconVertex> vertices;

 private:
  int pixels(float points) const {
    return std::clamp(static_cast<int>(std::lround(points * scale_)), 1, 200);
  }
  const Glyph& textGlyph(char32_t code) { return atlas_.glyph(Font::Text, code, pixels(12)); }

  // Far away, badges would hide the level that they stand in.
  static bool isDot(const PlacedIcon& placed) {
    return placed.icon->depth == Depth::Tested &&
           placed.distance > std::max(kFarthestBadge, placed.icon->labelRange);
  }

  static float badgePoints(const PlacedIcon& placed) {
    if (isDot(placed)) return 8;
    return placed.distance < 40 ? 24 : 18;
  }

  static std::u32string textOf(const PlacedIcon& placed) {
    std::u32string text =
        codePoints(std::string_view{placed.icon->label}.substr(0, 4 * kLongestLabel));
    if (text.size() > kLongestLabel) text = text.substr(0, kLongestLabel) + U'\u2026';
    return text;
  }

  // Under the badge, and inside the picture's sides.
  Aabb labelBox(const PlacedIcon& placed) {
    Vec2 size = Vec2{10, 18} * scale_;
    for (const char32_t code : textOf(placed)) size.x += textGlyph(code).advance;
    const float drop = placed.icon->icon == 0 ? -9 : badgePoints(placed) / 2 + 2;
    Vec2 corner = Vec2{placed.position} + Vec2{-size.x / 2, drop * scale_};
    corner.x = std::max(0.0F, std::min(corner.x, width_ - size.x));
    return {{glm::round(corner), 0}, {glm::round(corner + size), 0}};
  }

  void addCentred(Vec2 centre, char32_t code, float points, Colour colour) {
    const Glyph& glyph = atlas_.glyph(Font::Icons, code, pixels(points));
    addQuad(centre - glyph.size / 2.0F, glyph.size, glyph.atlasPlace, glyph.size, colour);
  }

  void addQuad(Vec2 corner, Vec2 size, Vec2 texel, Vec2 texels, Colour colour) {
    for (const Vec2 part : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
      vertices.push_back({corner + size * part, texel + texels * part, colour, anchor_});
    }
  }

  GlyphAtlas& atlas_;
  float scale_;
  float width_;
  Vec3 anchor_{0};
};

}  // namespace

IconPass::IconPass(std::unique_ptr<GlyphAtlas> atlas)
    : atlas_{std::move(atlas)},
      buffer_{sizeof(IconVertex),
              {{2, GL_FLOAT, offsetof(IconVertex, position)},
               {2, GL_FLOAT, offsetof(IconVertex, texel)},
               {4, GL_FLOAT, offsetof(IconVertex, colour)},
               {3, GL_FLOAT, offsetof(IconVertex, anchor)}}} {}

void IconPass::draw(View& view, std::span<const Overlay* const> overlays, TargetBuffers& buffers) {
  const std::vector<PlacedIcon> inView = iconsInView(view, overlays);
  Program* program = inView.empty() ? nullptr : view.use({"icon.vert", "icon.frag", ""});
  if (program == nullptr) return;
  buffers.bindColourAlone();
  program->set("uDepth", 1);
  view.samplers.bind(1, buffers.depth.get(), Sampling::Nearest);
  view.samplers.bind(0, atlas_->texture(), Sampling::Screen);
  atlas_->makeRoom();
  IconLayout layout{*atlas_, view};
  std::vector<PlacedIcon> icons = layout.declutter(inView);
  std::ranges::reverse(icons);
  for (const PlacedIcon& icon : icons) layout.addBadge(icon);
  for (const PlacedIcon& icon : icons) {
    if (icon.labelled) layout.addLabel(icon);
  }
  buffer_.assign(layout.vertices.data(), layout.vertices.size());
  buffer_.bind();
  apply({.blend = Blend::Alpha, .writesDepth = false, .culls = false, .depthTest = GL_ALWAYS});
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(layout.vertices.size()));
}

}  // namespace oz::render
