#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "geometry/camera.hpp"
#include "geometry/culling.hpp"
#include "scene/overlay.hpp"
#include "world/atmosphere.hpp"

namespace oz::render {

// Collision and Reach draw the world in greys, under the overlays of view_overlays.hpp.
// An orthographic camera gives a drawing in every mode.
enum class ViewMode : std::uint8_t { Work, Game, Moire, Collision, Reach };
inline constexpr std::array kViewModes{ViewMode::Work, ViewMode::Game, ViewMode::Moire,
                                       ViewMode::Collision, ViewMode::Reach};

std::string_view viewModeName(ViewMode mode);                 // "work"
std::optional<ViewMode> findViewMode(std::string_view name);  // in any letter case

// An NPC or a pickup.
struct Actor {
  Kind kind = Kind::Npc;
  std::string_view type;
  Vec3 position{0};
  float yaw = 0;  // of an NPC; a pickup turns to the camera
  bool isHurt = false;
  ItemId item = ItemId::None;
};

// How to draw one picture. What it points at need only live through the call.
struct Frame {
  Camera camera;
  ViewMode mode = ViewMode::Work;
  double seconds = 0;  // for panning, light effects and particles; hold it still to pause
  std::span<const ItemId> hidden;
  std::span<const ItemId> selected;
  bool markers = true;   // the icons, volumes and links of entities
  float gridStep = 1;    // 0 for no grid
  float pixelScale = 1;  // pixels to a point

  // For a drawing. A brush that meets the range is drawn whole, and a mesh is cut at its ends.
  std::optional<DepthRange> depthRange;
  bool filled = false;  // with textures, and darker with depth

  // For the Game view. Without an atmosphere, it takes that at the eye.
  std::optional<Atmosphere> atmosphere;
  std::optional<std::span<const Actor>> actors;  // in a game; else they stand where their lines say
  bool afterEffects = true;                      // the colour grade and bloom
  bool seesPastScenery = false;  // as in the Work view, clouds and mountains never cover the map

  const Overlay* overlay = nullptr;  // uploaded on every frame
  // Each is uploaded once, and kept until its last owner lets go of it. Null ones are skipped.
  std::vector<std::shared_ptr<const Overlay>> staticOverlays;
};

struct FrameStats {
  bool animated = false;  // a later time would give another picture
  bool loading = false;   // a file is still on its way; the wake callback will tell
  int brushesDrawn = 0;
  int brushesUploaded = 0;
  int opaqueDrawCalls = 0;   // for brushes
  int filesUploaded = 0;     // images and models
  int overlaysUploaded = 0;  // static ones
};

}  // namespace oz::render
