#pragma once

#include <optional>
#include <span>
#include <string>

#include "edit/change.hpp"
#include "world/reshape.hpp"
#include "world/world.hpp"

// Textures and tiling, as changes to a brush's line. No face means the whole brush.
namespace oz::edit {

// The game counts repeats across a face, whatever its size. These speak of the length of a repeat.
// The brush's scale fits its largest face. Another face gets a scale of its own only where it is
// large enough to notice and would be far off, because the game draws such a brush face by face.
std::string withRepeatLength(const Item& brush, double length, const Profile& profile,
                             std::optional<Face> face = {});
// The length that the line was tiled with: square repeats of a round length, written as keys.
std::optional<double> repeatLengthOf(const Item& brush, const Profile& profile,
                                     std::optional<Face> face = {});
// For a new brush: repeats of this length, or longer ones where those would shimmer.
std::string withCalmTiling(const Item& brush, const Profile& profile, double length = 4);

// Whether the brush's size has changed, and none of its scales.
bool isResizedAlone(const Item& before, const Item& after);
// The resized brush's line, with the repeat length that it had, if it had one.
std::string retiled(const Item& before, const Item& after, const Profile& profile);
// withExtents; a brush that has a repeat length keeps it, also across h = 1.
std::string resized(const Item& item, const Extents& extents, const Profile& profile);
// withExtents; any brush keeps the size of its texture.
std::string resizedKeepingRepeats(const Item& item, const Extents& extents, const Profile& profile);

// The path that a face shows first. Empty for one that goes by a slot.
std::string textureOf(const Item& item, std::optional<Face> face = {});
// For the whole brush it also drops what would beat the path, the faces' own textures among them.
Result<std::string> withTexture(const Item& item, std::string_view path,
                                std::optional<Face> face = {});
// In every statement that names it. Those become the selection.
Result<void> replaceTexture(Change& draft, const World& world, std::string_view from,
                            std::string_view to);
// Every path that the statement names as a texture.
std::vector<std::string> texturesOf(const Line& line);

// What the paint tool carries from one face to others.
struct Paint {
  std::string texture;
  int slot = 0;
  std::optional<double> repeatLength;
  std::optional<Surface> look;  // flags, alpha, pan and glow; none leaves the target's
};
Paint paintOf(const Item& brush, Face face, const Profile& profile);
Result<std::string> painted(const Item& brush, const Paint& paint, const Profile& profile,
                            std::optional<Face> face = {});

struct SurfacePreset {
  std::string_view name;
  std::string_view help;
  std::string_view texture;
  Surface look;
};
std::span<const SurfacePreset> surfacePresets();

}  // namespace oz::edit
