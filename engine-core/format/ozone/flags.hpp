#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The bits of `flags=` that have an effect in the game.
namespace oz::flag {

inline constexpr std::uint32_t kOccluder = 1U << 0U;
inline constexpr std::uint32_t kQuantum = 1U << 1U;
inline constexpr std::uint32_t kFakeBackdrop = 1U << 3U;
inline constexpr std::uint32_t kCollisionProxy = 1U << 4U;
inline constexpr std::uint32_t kInvisible = 1U << 5U;
inline constexpr std::uint32_t kMasked = 1U << 6U;
inline constexpr std::uint32_t kTranslucent = 1U << 7U;
inline constexpr std::uint32_t kAlphaBlend = 1U << 8U;
inline constexpr std::uint32_t kModulated = 1U << 9U;
inline constexpr std::uint32_t kTwoSided = 1U << 10U;
inline constexpr std::uint32_t kUnlit = 1U << 11U;
inline constexpr std::uint32_t kFakeLit = 1U << 12U;
inline constexpr std::uint32_t kGlow = 1U << 14U;
inline constexpr std::uint32_t kPortal = 1U << 15U;
inline constexpr std::uint32_t kPanU = 1U << 18U;
inline constexpr std::uint32_t kPanV = 1U << 19U;
inline constexpr std::uint32_t kNoFog = 1U << 26U;
inline constexpr std::uint32_t kNoBspCuts = 1U << 28U;

// With either of these, a face is seen through.
inline constexpr std::uint32_t kBlends = kTranslucent | kAlphaBlend;

struct Spec {
  std::uint32_t bit = 0;
  std::string_view name;
  std::string_view label;
  std::string_view help;
  bool brushOnly = false;  // it does nothing on a single face
};

inline constexpr std::array kAll{
    Spec{kUnlit, "UNLIT", "Unlit", "Full brightness"},
    Spec{kTranslucent, "TRANSLUCENT", "Translucent", "Blends by alpha, and is fogged"},
    Spec{kTwoSided, "TWO_SIDED", "Two-sided", "Back faces are drawn"},
    Spec{kNoBspCuts, "NO_BSP_CUTS", "No collision", "Neither solid nor cutting", true},
    Spec{kPanU, "PAN_U", "Pan U", "Scrolls by panU"},
    Spec{kPanV, "PAN_V", "Pan V", "Scrolls by panV"},
    Spec{kMasked, "MASKED", "Masked", "Drops texels whose alpha is under cutoff"},
    Spec{kAlphaBlend, "ALPHABLEND", "Alpha blend", "Blends by alpha, and is not fogged"},
    Spec{kGlow, "GLOW", "Glow", "Adds the glow colour and a halo"},
    Spec{kNoFog, "NO_FOG", "No fog", "Is not fogged"},
    Spec{kInvisible, "INVISIBLE", "Invisible", "Is not drawn, and still solid"},
    Spec{kCollisionProxy, "COLLISION_PROXY", "Proxy", "Solid, and never drawn", true},
    Spec{kFakeBackdrop, "FAKEBACKDROP", "Backdrop", "Drawn with the sky, unlit and dim"},
    Spec{kFakeLit, "FAKE_LIT", "Fake lit", "Lit by a tenth of the ambient light alone"},
    Spec{kModulated, "MODULATED", "Modulated", "Multiplies by the tint once more"},
    Spec{kPortal, "PORTAL", "Sky window", "Shows the sky"},
    Spec{kOccluder, "OCCLUDER", "Occluder", "Hides every brush beyond its endless plane", true},
    Spec{kQuantum, "QUANTUM", "Quantum", "Hidden and not solid while in view"},
};

// The recipes for water.
inline constexpr std::uint32_t kWaterfall = kUnlit | kTranslucent | kTwoSided | kPanV | kNoBspCuts;
inline constexpr std::uint32_t kSolidPool = kUnlit | kTranslucent | kPanU;
inline constexpr std::uint32_t kSwimPool = kSolidPool | kNoBspCuts;

}  // namespace oz::flag
