#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// The statement table: what each Ozone line may hold. It drives the reader, the writer, the
// inspector and the format checks.
namespace oz {

enum class Kind : std::uint8_t {
  Box,
  Cyl,
  Sph,
  Pyr,
  Pln,
  Skybox,
  Heightmap,
  PlayerStart,
  Pickup,
  Npc,
  Emitter,
  Light,
  Zone,
  Portal,
  Trigger,
  MeshStatic,
  MeshSkeletal,
  Door,
  PathNode,
  WindZone,
  ParticleEmitter,
  LevelInfo,
  Particles,
};
inline constexpr std::size_t kKindCount = static_cast<std::size_t>(Kind::Particles) + 1;

constexpr bool isBrush(Kind kind) {
  return kind <= Kind::Pln;
}

constexpr bool isMesh(Kind kind) {
  return kind == Kind::MeshStatic || kind == Kind::MeshSkeletal;
}

enum class Op : std::uint8_t { None, Add, Sub, Intersect, Deresc };

// Named in the game's Y-up axes: Py is the top, and Pz the file's +y side.
enum class Face : std::uint8_t { Px, Nx, Py, Ny, Pz, Nz };
inline constexpr std::array kFaces{Face::Px, Face::Nx, Face::Py, Face::Ny, Face::Pz, Face::Nz};

enum class Key : std::uint8_t {
  // Surfaces. Pan is the pair `pan=u,v`, which sets PanU and PanV.
  Flags,
  TexSlot,
  Tex,
  TexPath,
  Material,
  TexScaleU,
  TexScaleV,
  TexOffsetU,
  TexOffsetV,
  PanU,
  PanV,
  Pan,
  Alpha,
  Cutoff,
  Glow,
  GlowScale,
  // Zones.
  Gravity,
  Jump,
  Terminal,
  WaterGravity,
  WaterDrag,
  SwimUp,
  LadderSpeed,
  FlyMult,
  GravityVector,
  ApplyFog,
  ApplyAmbient,
  // Particle emitters, in the order of their numbers.
  Rate,
  Life,
  Spread,
  SizeStart,
  SizeEnd,
  Red,
  Green,
  Blue,
  RedEnd,
  GreenEnd,
  BlueEnd,
  DirX,
  DirY,
  DirZ,
  Yaw,
  // Other entities.
  Name,
  Effect,
  Flare,
  Corona,
  Scale,
  Radius,
  Speed,
  TopTex,
  Bidir,
  Once,
  Team,
  Anim,
  AnimFile,
  Wind,
  DoorKey,
  Locked,
  Next,
  Loop,
  GameType,
};

// What a number means. X, Y and Z are coordinates of a point in this world, and move with the item.
enum class Unit : std::uint8_t {
  Plain,
  X,
  Y,
  Z,
  Length,
  Degrees,
  Seconds,
  Count,
  Slot,
  Fraction,
  Cosine,
  Switch,
  Choice,
  Red,
  Green,
  Blue,  // 0 to 255
};

// What a word, or the text of a key, names.
enum class Refers : std::uint8_t {
  Nothing,
  Texture,
  SkyTexture,
  Model,
  Material,
  World,
  Script,
  PathNodes,
};

enum class ValueType : std::uint8_t {
  Number,
  Integer,
  Bits,  // an integer taken as 32 flags
  Text,
  Colour,  // r,g,b from 0 to 1
  Vector,  // (x,y,z)
  Pair,    // u,v
  Switch,  // a bare word
};

struct WordSpec {
  std::string_view name;
  Refers refers = Refers::Nothing;
  std::span<const std::string_view> choices;
  bool closed = false;  // the game knows no other value than the choices
};

struct NumberSpec {
  std::string_view name;
  Unit unit = Unit::Plain;
  float fallback = 0;
  std::string_view help;
  std::span<const std::string_view> choices;  // for Unit::Choice, by value
  std::size_t needs = 0;  // it counts only on a line with at least this many numbers
};

struct KeySpec {
  Key key = Key::Flags;
  std::string_view name;   // the spelling that we write
  std::string_view alias;  // another that the game reads
  ValueType type = ValueType::Number;
  float fallback = 0;
  std::string_view help;
  Refers refers = Refers::Nothing;
  std::span<const std::string_view> choices;
  // The value joins the statement's numbers, and is meant for this place among them.
  std::optional<std::size_t> joinsNumbers;
  bool dropsQuotes = false;
};

// How the tokens after the keyword are read, and what a token that fits nowhere does.
enum class Reading : std::uint8_t {
  Brush,     // skipped; quotes group; keys may name a face
  Entity,    // ends the line
  Settings,  // skipped if it looks like a key, else ends the line; the first of a repeated key wins
  Door,      // as Entity, but only after five numbers
  Level,     // seven tokens are numbers whatever they look like; the words come last
  Weather,   // as Entity, but the first token is a name or an integer
};

struct StatementSpec {
  Kind kind = Kind::Box;
  std::string_view keyword;
  std::string_view variant;  // the first word, where the numbers depend on it (lights)
  std::string_view label;    // for people: "Point light"
  Reading reading = Reading::Entity;
  std::vector<WordSpec> words;
  std::vector<NumberSpec> numbers;
  std::size_t leastNumbers = 0;  // with fewer, the game discards the statement
  std::vector<KeySpec> keys;
  std::string_view example;  // a good line of this kind at the origin

  const KeySpec* findKey(Key key) const;
  std::optional<std::size_t> findNumber(std::string_view name) const;
  // Of two such keys on one line, the game takes the first, and any letter case will do.
  bool isSetting(const KeySpec& key) const {
    return reading == Reading::Settings && key.type == ValueType::Number;
  }
  // The key that sets the same thing as this number, such as `scale=` or `rate=`.
  const KeySpec* keyForNumber(std::size_t index) const;
};

std::span<const StatementSpec> statementTable();

// The row for a keyword. A light of an unknown type gets the first light's row.
const StatementSpec* findSpec(std::string_view keyword, std::string_view firstWord = {});
const StatementSpec& specOf(Kind kind);

std::string_view opName(Op op);  // empty for Op::None
std::optional<Op> findOp(std::string_view word);

std::string_view faceName(Face face);   // "py"
std::string_view faceLabel(Face face);  // "top"
std::optional<Face> findFace(std::string_view name);

}  // namespace oz
