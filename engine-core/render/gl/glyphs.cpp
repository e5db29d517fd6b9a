#include "render/gl/glyphs.hpp"

#include <algorithm>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

namespace oz::render {
namespace {

constexpr int kAtlasSide = 1024;
constexpr int kSolidSide = 4;

void writeCoverage(glm::ivec2 place, glm::ivec2 size, const std::vector<std::uint8_t>& coverage) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, size.x, size.y, GL_RED, GL_UNSIGNED_BYTE,
                  coverage.data());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

}  // namespace

struct GlyphAtlas::Typeface {
  std::string bytes;
  stbtt_fontinfo info{};
};

GlyphAtlas::~GlyphAtlas() = default;

Result<std::unique_ptr<GlyphAtlas>> GlyphAtlas::load(const Path& fontFolder) {
  std::unique_ptr<GlyphAtlas> atlas{new GlyphAtlas};
  for (const char* name : {"Inter-SemiBold.otf", "forkawesome-webfont.ttf"}) {
    Result<std::string> bytes = readFile(fontFolder / name);
    if (!bytes) return bytes.error();
    auto typeface = std::make_unique<Typeface>();
    typeface->bytes = *std::move(bytes);
    const auto* data = reinterpret_cast<const unsigned char*>(typeface->bytes.data());
    if (typeface->bytes.size() < 1024 || stbtt_InitFont(&typeface->info, data, 0) == 0) {
      return Error{pathText(fontFolder / name) + ": it is not a font"};
    }
    atlas->typefaces_.push_back(std::move(typeface));
  }
  return atlas;
}

void GlyphAtlas::makeRoom() {
  if (!std::exchange(full_, false)) return;
  glyphs_.clear();
  glBindTexture(GL_TEXTURE_2D, texture_.get());
  const std::vector<std::uint8_t> clear(std::size_t{kAtlasSide} * kAtlasSide);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, kAtlasSide, kAtlasSide, 0, GL_RED, GL_UNSIGNED_BYTE,
               clear.data());
  writeCoverage({0, 0}, glm::ivec2{kSolidSide},
                std::vector<std::uint8_t>(std::size_t{kSolidSide} * kSolidSide, 255));
  pen_ = {kSolidSide + 1, 0};
  rowHeight_ = kSolidSide;
}

const Glyph& GlyphAtlas::glyph(Font font, char32_t code, int pixels) {
  const auto [entry, isNew] = glyphs_.try_emplace({font, code, pixels});
  Glyph& glyph = entry->second;
  if (!isNew) return glyph;
  const stbtt_fontinfo& info = typefaces_[static_cast<std::size_t>(font)]->info;
  const float scale = stbtt_ScaleForMappingEmToPixels(&info, static_cast<float>(pixels));
  const int index = stbtt_FindGlyphIndex(&info, static_cast<int>(code));
  int advance = 0;
  glm::ivec2 low{0};
  glm::ivec2 high{0};
  stbtt_GetGlyphHMetrics(&info, index, &advance, nullptr);
  stbtt_GetGlyphBitmapBox(&info, index, scale, scale, &low.x, &low.y, &high.x, &high.y);
  glyph.advance = static_cast<float>(advance) * scale;

  const glm::ivec2 size = high - low;
  if (pen_.x + size.x > kAtlasSide) pen_ = {0, pen_.y + std::exchange(rowHeight_, 0) + 1};
  full_ = full_ || pen_.y + size.y > kAtlasSide;
  if (full_ || size.x <= 0 || size.y <= 0) return glyph;
  std::vector<std::uint8_t> coverage(static_cast<std::size_t>(size.x) * size.y);
  stbtt_MakeGlyphBitmap(&info, coverage.data(), size.x, size.y, size.x, scale, scale, index);
  glBindTexture(GL_TEXTURE_2D, texture_.get());
  writeCoverage(pen_, size, coverage);
  glyph = {low, size, pen_, glyph.advance};
  pen_.x += size.x + 1;
  rowHeight_ = std::max(rowHeight_, size.y);
  return glyph;
}

}  // namespace oz::render
