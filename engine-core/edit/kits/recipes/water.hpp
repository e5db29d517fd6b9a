#pragma once

#include "edit/kits/builder.hpp"
#include "format/ozone/flags.hpp"

// What pools, rivers and waterfalls share: the water, and the basin that holds it.
namespace oz::edit {

inline constexpr double kFreeboard = 0.3;  // from the bank down to the water
inline constexpr double kFilm = 0.04;

// Water is sorted by its centre, so a large pool may be drawn over its foam. MODULATED makes foam
// write depth, and MASKED keeps its holes from doing so.
inline constexpr std::uint32_t kFloatingFoam = flag::kSwimPool | flag::kMasked | flag::kModulated;
inline constexpr double kFoamCutoff = 0.3;

struct Flow {
  std::string_view image;
  std::uint32_t flags = 0;
  DVec2 repeat{4};  // the lengths of one, across and down the face that shows
  double alpha = 0.9;
  double pan = 0;  // repeats a second
};

// A slab flows along x before its turn, and a sheet flows down.
void addWater(KitBuilder& builder, Extents box, Flow flow, double turn = 0);
double turnAlong(const KitFrame& frame);

// With None, the hollow is there already.
enum class BasinKind : std::uint8_t { Cut, Rim, Tub, None };

struct Basin {
  BasinKind kind = BasinKind::Cut;
  Extents hollow;  // from the bed to the top of the bank

  double surface() const { return hollow.max.z - kFreeboard; }
};

// `area` lies at the height of the ground.
Basin planBasin(const KitBuilder& builder, Extents area);
// Nobody can jump in water, so each of the `exits` gets steps along the whole side. The `open` side
// needs no wall.
Result<void> addBasin(KitBuilder& builder, const Basin& basin,
                      std::span<const std::string_view> exits, std::string_view open = {});
// The water, and its zone.
void fillBasin(KitBuilder& builder, const Basin& basin, std::string_view zone, double pan,
               double turn);

}  // namespace oz::edit
