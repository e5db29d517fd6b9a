#pragma once

#include <map>
#include <tuple>

#include "render/gl/gl.hpp"

namespace oz::render {

enum class Font : std::uint8_t { Text, Icons };

// In pixels.
struct Glyph {
  Vec2 offset{0};  // from the pen on the baseline to the top left corner
  Vec2 size{0};
  Vec2 atlasPlace{0};
  float advance = 0;
};

// Draws each glyph into one texture when it is first asked for. Texel (0, 0) is solid.
class GlyphAtlas {
 public:
  static Result<std::unique_ptr<GlyphAtlas>> load(const Path& fontFolder);
  ~GlyphAtlas();

  // Call it between pictures: it empties an atlas that is full.
  void makeRoom();
  const Glyph& glyph(Font font, char32_t code, int pixels);
  GLuint texture() { return texture_.get(); }

 private:
  struct Typeface;
  GlyphAtlas() = default;

  std::vector<std::unique_ptr<Typeface>> typefaces_;
  std::map<std::tuple<Font, char32_t, int>, Glyph> glyphs_;
  GlName<GlKind::Texture> texture_;
  glm::ivec2 pen_{0};
  int rowHeight_ = 0;
  bool full_ = true;
};

}  // namespace oz::render
