#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assets/images/textures.hpp"
#include "world/item.hpp"

// The game samples brush textures nearest, without mipmaps. Two numbers tell moire from the usual
// sparkle: P, how small one repeat is on screen, and E, how strong the noise is.
namespace oz {

enum class MoireGrade : std::uint8_t { Fine, Busy, Moire };

// Pairs are along U and V.
struct FaceMoire {
  Face face = Face::Px;
  Vec2 span{0};
  float factor = 1;
  Vec2 scale{1};
  float pixelsPerRepeat = 0;   // P, at 720 rows, from where the face fills 40% of the screen
  std::optional<float> error;  // E, in levels of 255; none when the texture is not at hand
  MoireGrade grade = MoireGrade::Fine;
  Vec2 suggestedScale{1};

  Vec2 repeats() const { return factor * glm::abs(scale); }
  Vec2 repeatSize() const { return span / repeats(); }
  float area() const { return span.x * span.y; }
};

// The metric alone. Without a texture it grades by P. `opacity` scales E on a blended face.
FaceMoire measureTiling(Vec2 span, float factor, Vec2 scale, const TextureStats* texture,
                        float opacity = 1);

// As the brush's face is drawn. None for a face that the brush lacks, that is not drawn, or that
// shows the sky. Reads no file: the caller knows that the face is textured.
std::optional<FaceMoire> measureFace(const Brush& brush, Face face, const Profile& profile,
                                     const TextureStats* texture);

// Every face that has a grade: those above, less the ones known to be untextured.
std::vector<FaceMoire> measureMoire(const Brush& brush, const Assets& assets,
                                    const Profile& profile);

// Large enough for a finding: an area of 4 or more, and no span under 1.
bool isJudged(const FaceMoire& face);

// The face that a finding is judged on: the largest, and of equals the worst, if it is judged.
const FaceMoire* judgedFace(std::span<const FaceMoire> faces);

// The brush's line with the suggested scale of its largest face, and a scale of its own for each
// face that is still flagged then.
std::string withMoireFreeTiling(const Item& brush, const Assets& assets, const Profile& profile);

std::string_view gradeName(MoireGrade grade);  // "fine", "busy", "moire"

// "16 x 12 = 192 repeats"; when U and V differ, "16 x 12 by 2 = 192 by 32 repeats".
std::string repeatsText(const FaceMoire& face);

// Lines for a tooltip: the grade, the sum, the size of a repeat and the suggested value.
std::string describeMoire(const FaceMoire& face);

}  // namespace oz
