#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/math.hpp"
#include "format/ozone/document.hpp"
#include "world/profile.hpp"

// What each statement becomes in the game, with defaults filled in. Colours run from 0 to 1.
// Paths are as written, without their quotes.
namespace oz {

struct Surface {
  std::uint32_t flags = 0;
  int texSlot = 0;
  std::string tex;
  std::string material;
  Vec2 scale{1};
  Vec2 offset{0};
  Vec2 pan{0};
  float alpha = 1;
  float cutoff = 0;
  Vec3 glow{0};
  float glowScale = 1;

  bool has(std::uint32_t anyOfFlags) const { return (flags & anyOfFlags) != 0; }
  bool operator==(const Surface&) const = default;
};

struct FaceSurface {
  Face face;
  Surface surface;
};

struct Brush {
  Kind shape = Kind::Box;
  Op op = Op::None;
  Vec3 position{0};  // the centre; for cyl and pyr, the top
  Vec3 size{0};      // box and pyr: along x, y and z, signed as written. cyl: z alone, its height
  float radiusTop = 0;
  float radiusBottom = 0;  // both hold a sphere's radius
  int slices = 0;          // as written, up to limits::kSlices
  float yaw = 0;
  Vec3 normal{0, 0, 1};  // pln: of length 1
  float distance = 0;    // pln: along the normal
  int slot = 0;          // the positional one
  Surface surface;
  std::string texPath;
  std::vector<FaceSurface> faces;  // only those with keys of their own

  const Surface& surfaceOf(Face face) const;
  bool cuts() const { return op == Op::Sub || op == Op::Deresc; }
};

struct Skybox {
  std::string texture;
  Vec3 position{0};
  float edge = 0;
};

struct Heightmap {
  std::string image;
  std::string texture;
  Vec3 position{0};
  float scale = 1;
  Vec3 size{0};  // along x, y and z, before scale
};

struct PlayerStart {
  Vec3 feet{0};
  float yaw = 0;
};

struct Pickup {
  std::string type;
  Vec3 position{0};
  std::optional<float> respawnSeconds;
};

struct Npc {
  std::string type;
  Vec3 feet{0};
};

struct SoundEmitter {
  std::string type;
  Vec3 position{0};
};

enum class LightType : std::uint8_t { Point, Spot, Directional };

// Before its script, if it names one, has had its say.
struct Light {
  LightType type = LightType::Point;
  std::string name;
  Vec3 position{0};
  Vec3 aim{0};
  Vec3 colour{1};
  float intensity = 0;
  float radius = 0;
  float innerCone = 0;  // cosines
  float outerCone = 0;
  int effect = 0;
  bool flare = false;
  bool corona = false;
};

enum class ZoneType : std::uint8_t { Water, Ladder, Sky, Reverb, Sound, Portal, Gravity, Crt };

struct Fog {
  Vec3 colour{0.7F, 0.7F, 0.8F};
  float density = 1;
  float start = 10;
  float end = 100;

  bool operator==(const Fog&) const = default;
};

struct Zone {
  ZoneType type = ZoneType::Water;
  std::string name;  // as written; World::zoneName gives an unnamed zone's
  Aabb box;
  ZonePhysics physics;
  std::optional<Vec3> gravityVector;  // only when it is off the vertical
  std::optional<Fog> fog;
  std::optional<Vec3> ambient;  // times its intensity
};

struct Portal {
  std::string world;
  Aabb box;
  std::optional<Vec3> arrival;  // the eye, in the target world
  bool twoWay = true;
};

struct Trigger {
  std::string script;
  Aabb box;
  bool once = false;
};

// Mesh.Static and Mesh.Skeletal.
struct Prop {
  std::string model;
  std::string texture;
  std::string material;
  Vec3 position{0};
  float yaw = 0;
  float scale = 1;
  bool wind = false;
};

struct Door {
  std::string model;
  Vec3 position{0};
  float yaw = 0;
};

struct PathNode {
  std::string name;
  Vec3 position{0};
  float radius = 1;
  std::vector<std::string> next;
  bool loop = false;
};

struct WindZone {
  Aabb box;
  Vec3 direction{0};
  float strength = 0;
  float frequency = 1;
};

struct ParticleEmitter {
  std::string texture;
  Vec3 position{0};
  float rate = 0;
  float life = 0;
  float speed = 0;
  float spread = 0;
  float sizeStart = 0;
  float sizeEnd = 0;
  Vec3 colourStart{1};
  Vec3 colourEnd{1};
  float gravity = 0;
  float radius = 0;
  Vec3 direction{0};
  float yaw = 0;
};

struct LevelInfo {
  int gameType = 0;
  std::string skyCap;
  std::string skySide;
};

struct Weather {
  int type = 0;
  float density = 0;
  float speed = 0;
  Vec3 colour{0};
  Vec2 wind{0};
};

// A statement that stays in the text and has no part in the world.
struct Discarded {
  enum class Reason : std::uint8_t { TooFewNumbers, UnknownType, NotFinite, OutOfRange };
  Reason reason = Reason::TooFewNumbers;
};

struct Item {
  using Body = std::variant<Discarded, Brush, Skybox, Heightmap, PlayerStart, Pickup, Npc,
                            SoundEmitter, Light, Zone, Portal, Trigger, Prop, Door, PathNode,
                            WindZone, ParticleEmitter, LevelInfo, Weather>;

  LinePtr line;
  Body body;
  // Round what is drawn for it; for a point entity, its marker. None for what has no place.
  std::optional<Aabb> bounds;

  ItemId id() const { return line->id; }
  const std::string& text() const { return line->text; }
  const Statement& statement() const { return *line->statement; }
  Kind kind() const { return statement().kind(); }

  template <typename T>
  const T* as() const {
    return std::get_if<T>(&body);
  }
};

// The line must hold a statement.
Item makeItem(LinePtr line, const Profile& profile);

// The box round a brush's drawn shape. The game's collision box may be larger.
Aabb drawnBounds(const Brush& brush);

// A face's outward direction, before the brush is turned.
Vec3 faceNormal(Face face);
// The face that a direction, before the brush is turned, belongs to.
Face faceToward(Vec3 direction);

}  // namespace oz
