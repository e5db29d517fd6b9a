#include "world/item.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr float kFullChannel = 255;

std::string pathIn(std::string_view written) {
  return std::string{unquoted(written)};
}

Vec3 effectivePoint(const Statement& statement, std::size_t first) {
  return {statement.effectiveNumber(first), statement.effectiveNumber(first + 1),
          statement.effectiveNumber(first + 2)};
}

Vec3 colourAt(const Statement& statement, std::size_t first) {
  return effectivePoint(statement, first) / kFullChannel;
}

// By the table's name for it; 0 if this kind of statement has none.
float namedNumber(const Statement& statement, std::string_view name) {
  const std::optional<std::size_t> index = statement.spec->findNumber(name);
  return index ? statement.effectiveNumber(*index) : 0;
}

Aabb volumeOf(const Statement& statement) {
  return boxBetween(statement.point(0), statement.point(3));
}

Surface readSurface(const Fields& fields) {
  return {
      .flags = static_cast<std::uint32_t>(fields.integer(Key::Flags)),
      .texSlot = static_cast<int>(fields.integer(Key::TexSlot)),
      .tex = pathIn(fields.text(Key::Tex)),
      .material = std::string{fields.text(Key::Material)},
      .scale = {fields.number(Key::TexScaleU, 1), fields.number(Key::TexScaleV, 1)},
      .offset = {fields.number(Key::TexOffsetU), fields.number(Key::TexOffsetV)},
      .pan = {fields.number(Key::PanU), fields.number(Key::PanV)},
      .alpha = fields.number(Key::Alpha, 1),
      .cutoff = fields.number(Key::Cutoff),
      .glow = fields.vector(Key::Glow),
      .glowScale = fields.number(Key::GlowScale, 1),
  };
}

int slicesAt(const Statement& statement, std::size_t index) {
  return truncated(std::min(statement.number(index), static_cast<float>(limits::kSlices)));
}

Brush readBrush(const Statement& statement) {
  Brush brush{.shape = statement.kind(), .op = statement.op};
  if (statement.numbers.size() >= 3) brush.position = statement.point(0);
  const Vec3 sizes = statement.point(3);
  switch (statement.kind()) {
    case Kind::Box:
      brush.size = {sizes[0], sizes[2], sizes[1]};
      break;
    case Kind::Cyl:
      brush.radiusTop = sizes[0];
      brush.radiusBottom = sizes[1];
      brush.size.z = sizes[2];
      brush.slices = slicesAt(statement, 6);
      break;
    case Kind::Sph:
      brush.radiusTop = sizes[0];
      brush.radiusBottom = sizes[0];
      brush.slices = slicesAt(statement, 4);
      break;
    case Kind::Pyr:
      brush.size = sizes;
      break;
    default:
      constexpr float kShortestNormal = 1e-6F;
      if (glm::length(sizes) >= kShortestNormal) brush.normal = glm::normalize(sizes);
      brush.distance = statement.number(6);
  }
  if (const auto rot = statement.spec->findNumber("rot")) brush.yaw = statement.number(*rot);
  if (const auto slot = statement.spec->findNumber("slot"))
    brush.slot = truncated(statement.number(*slot));
  brush.surface = readSurface(statement.fields);
  brush.texPath = pathIn(statement.fields.text(Key::TexPath));
  for (const FaceFields& own : statement.faces)
    brush.faces.push_back({own.face, readSurface(own.fields)});
  return brush;
}

Skybox readSkybox(const Statement& statement) {
  const auto positiveAt = [&](std::size_t index) {
    return statement.number(index) > 0 ? statement.number(index)
                                       : statement.spec->numbers[index].fallback;
  };
  return {pathIn(statement.word(0)), statement.point(0), positiveAt(3) * positiveAt(4)};
}

Light readLight(const Statement& statement) {
  Light light{.name = std::string{statement.fields.text(Key::Name)},
              .position = statement.point(0)};
  if (statement.word(0) == "directional") light.type = LightType::Directional;
  if (statement.word(0) == "spot") {
    light.type = LightType::Spot;
    light.aim = statement.point(3);
  }
  light.colour = colourAt(statement, *statement.spec->findNumber("r"));
  light.intensity = namedNumber(statement, "intensity");
  light.radius = namedNumber(statement, "radius");
  light.innerCone = namedNumber(statement, "inner");
  light.outerCone = namedNumber(statement, "outer");
  light.effect = truncated(std::max(namedNumber(statement, "effect"), 0.0F));
  if (statement.fields.integer(Key::Effect, -1) >= 0)
    light.effect = truncated(statement.fields.number(Key::Effect));
  light.flare = truncated(namedNumber(statement, "flare")) != 0;
  light.corona = truncated(namedNumber(statement, "corona")) != 0;
  return light;
}

ZoneType zoneTypeOf(std::string_view word) {
  const std::string name = lowerCase(word);
  if (name == "ladder") return ZoneType::Ladder;
  if (name == "sky") return ZoneType::Sky;
  if (name == "reverb") return ZoneType::Reverb;
  if (name == "sound" || name == "gameplay_sound") return ZoneType::Sound;
  if (name == "portal") return ZoneType::Portal;
  if (name == "gravity") return ZoneType::Gravity;
  if (name == "crt") return ZoneType::Crt;
  return ZoneType::Water;
}

Zone readZone(const Statement& statement, const ZonePhysics& defaults) {
  const Fields& fields = statement.fields;
  Zone zone{.type = zoneTypeOf(statement.word(0)),
            .name = std::string{fields.text(Key::Name)},
            .box = volumeOf(statement)};
  zone.physics = {
      .gravity = fields.number(Key::Gravity, defaults.gravity),
      .jump = fields.number(Key::Jump, defaults.jump),
      .terminal = fields.number(Key::Terminal, defaults.terminal),
      .waterGravity = fields.number(Key::WaterGravity, defaults.waterGravity),
      .waterDrag = fields.number(Key::WaterDrag, defaults.waterDrag),
      .swimUp = fields.number(Key::SwimUp, defaults.swimUp),
      .ladderSpeed = fields.number(Key::LadderSpeed, defaults.ladderSpeed),
      .flyMult = fields.number(Key::FlyMult, defaults.flyMult),
  };
  const Vec3 pull = fields.vector(Key::GravityVector);
  if (pull.x != 0 || pull.y != 0) zone.gravityVector = pull;

  const std::size_t fog = *statement.spec->findNumber("fogR");
  const std::size_t ambient = *statement.spec->findNumber("ambientR");
  const bool hasBlock = statement.numbers.size() >= statement.spec->numbers[fog].needs;
  const Statement defaultBlock{.spec = statement.spec};
  const Statement& block = hasBlock ? statement : defaultBlock;
  if (fields.integer(Key::ApplyFog, hasBlock) != 0) {
    zone.fog = {colourAt(block, fog), namedNumber(block, "fogDensity"),
                namedNumber(block, "fogStart"), namedNumber(block, "fogEnd")};
  }
  if (fields.integer(Key::ApplyAmbient, hasBlock) != 0) {
    zone.ambient = colourAt(block, ambient) * namedNumber(block, "ambientIntensity");
  }
  return zone;
}

Portal readPortal(const Statement& statement) {
  Portal portal{.world = std::string{statement.word(0)},
                .box = volumeOf(statement),
                .twoWay = namedNumber(statement, "twoWay") != 0};
  const std::size_t arrival = *statement.spec->findNumber("spawnX");
  if (statement.numbers.size() >= statement.spec->numbers[arrival].needs)
    portal.arrival = statement.point(arrival);
  return portal;
}

Prop readProp(const Statement& statement) {
  return {
      .model = pathIn(statement.word(0)),
      .texture = pathIn(statement.fields.text(Key::Tex)),
      .material = pathIn(statement.fields.text(Key::Material)),
      .position = statement.point(0),
      .yaw = namedNumber(statement, "yaw"),
      .scale = namedNumber(statement, "scale"),
      .wind = statement.fields.has(Key::Wind),
  };
}

PathNode readPathNode(const Statement& statement) {
  PathNode node{.name = std::string{statement.word(0)},
                .position = statement.point(0),
                .radius = namedNumber(statement, "radius"),
                .loop = statement.fields.has(Key::Loop)};
  for (const std::string_view name : split(statement.fields.text(Key::Next), ',')) {
    if (!name.empty()) node.next.emplace_back(name);
  }
  return node;
}

ParticleEmitter readParticleEmitter(const Statement& statement) {
  const auto placeOf = [&](std::string_view name) { return *statement.spec->findNumber(name); };
  return {
      .texture = pathIn(statement.fields.text(Key::Tex)),
      .position = statement.point(0),
      .rate = namedNumber(statement, "rate"),
      .life = namedNumber(statement, "life"),
      .speed = namedNumber(statement, "speed"),
      .spread = namedNumber(statement, "spread"),
      .sizeStart = namedNumber(statement, "sizeStart"),
      .sizeEnd = namedNumber(statement, "sizeEnd"),
      .colourStart = glm::clamp(colourAt(statement, placeOf("r")), 0.0F, 1.0F),
      .colourEnd = glm::clamp(colourAt(statement, placeOf("rEnd")), 0.0F, 1.0F),
      .gravity = namedNumber(statement, "gravity"),
      .radius = namedNumber(statement, "radius"),
      .direction = effectivePoint(statement, placeOf("dirX")),
      .yaw = namedNumber(statement, "yaw"),
  };
}

LevelInfo readLevelInfo(const Statement& statement) {
  const std::span<const std::string_view> names = statement.spec->numbers[0].choices;
  int gameType = truncated(statement.number(0));
  if (gameType < 0 || gameType >= std::ssize(names)) gameType = 0;
  const std::string name = lowerCase(unquoted(statement.fields.text(Key::GameType)));
  const auto named = std::find(names.begin(), names.end(), name);
  if (named != names.end()) gameType = static_cast<int>(named - names.begin());
  return {gameType, pathIn(statement.word(0)), pathIn(statement.word(1))};
}

std::optional<Discarded::Reason> reasonToDiscard(const Statement& statement) {
  using Reason = Discarded::Reason;
  const StatementSpec& spec = *statement.spec;
  if (!spec.variant.empty() && spec.variant != statement.word(0)) return Reason::UnknownType;
  if (statement.numbers.size() < spec.leastNumbers) return Reason::TooFewNumbers;
  for (std::size_t index = 0; index < spec.numbers.size(); ++index) {
    const Unit unit = spec.numbers[index].unit;
    const float value = statement.effectiveNumber(index);
    // A slot is cut to an integer, and a count is capped, so neither can spoil the geometry.
    if (unit == Unit::Slot || unit == Unit::Count) continue;
    if (!std::isfinite(value)) return Reason::NotFinite;
    if (std::abs(value) > limits::kCoordinate) return Reason::OutOfRange;
  }
  return std::nullopt;
}

Item::Body readBody(const Statement& statement, const Profile& profile) {
  if (const auto reason = reasonToDiscard(statement)) return Discarded{*reason};
  const std::string word{statement.word(0)};
  const Vec3 position = statement.point(0);
  switch (statement.kind()) {
    case Kind::Skybox:
      return readSkybox(statement);
    case Kind::Heightmap:
      return Heightmap{pathIn(word),
                       pathIn(statement.word(1)),
                       position,
                       namedNumber(statement, "scale"),
                       {namedNumber(statement, "sizeX"), namedNumber(statement, "sizeY"),
                        namedNumber(statement, "sizeUp")}};
    case Kind::PlayerStart:
      return PlayerStart{position, statement.number(3)};
    case Kind::Pickup:
      return Pickup{
          word, position,
          statement.numbers.size() > 3 ? std::optional{statement.number(3)} : std::nullopt};
    case Kind::Npc:
      return Npc{word, position};
    case Kind::Emitter:
      return SoundEmitter{word, position};
    case Kind::Light:
      return readLight(statement);
    case Kind::Zone:
      return readZone(statement, profile.physics);
    case Kind::Portal:
      return readPortal(statement);
    case Kind::Trigger:
      return Trigger{pathIn(word), volumeOf(statement), statement.number(6) != 0};
    case Kind::MeshStatic:
    case Kind::MeshSkeletal:
      return readProp(statement);
    case Kind::Door:
      return Door{pathIn(word), position, statement.number(3)};
    case Kind::PathNode:
      return readPathNode(statement);
    case Kind::WindZone:
      return WindZone{volumeOf(statement), statement.point(6), namedNumber(statement, "strength"),
                      namedNumber(statement, "frequency")};
    case Kind::ParticleEmitter:
      return readParticleEmitter(statement);
    case Kind::LevelInfo:
      return readLevelInfo(statement);
    case Kind::Particles:
      return Weather{truncated(statement.number(0)),
                     statement.number(1),
                     statement.number(2),
                     colourAt(statement, 3),
                     {statement.number(6), statement.number(7)}};
    default:
      return readBrush(statement);
  }
}

Aabb standingAt(Vec3 feet, float width, float height) {
  return {feet - Vec3{width / 2, width / 2, 0}, feet + Vec3{width / 2, width / 2, height}};
}

std::optional<Aabb> boundsOf(const Item::Body& body, const Profile& profile) {
  using Bounds = std::optional<Aabb>;
  constexpr float kMarkerHalfSize = 0.5F;
  constexpr float kNpcWidth = 1;
  constexpr float kNpcHeight = 1.8F;
  constexpr float kPropSize = 2;
  return std::visit(
      Overloaded{
          [](const Brush& brush) -> Bounds { return drawnBounds(brush); },
          [](const Heightmap& terrain) -> Bounds {
            const Vec3 size = terrain.size * terrain.scale;
            const Vec3 half{size.x / 2, size.y / 2, 0};
            return boxBetween(terrain.position - half,
                              terrain.position + half + Vec3{0, 0, size.z});
          },
          [&](const PlayerStart& start) -> Bounds {
            return standingAt(start.feet, profile.bodyWidth, profile.bodyHeight);
          },
          [&](const Npc& npc) -> Bounds { return standingAt(npc.feet, kNpcWidth, kNpcHeight); },
          [&](const Prop& prop) -> Bounds {
            return standingAt(prop.position, kPropSize, kPropSize);
          },
          [&](const Door& door) -> Bounds {
            return standingAt(door.position, kPropSize, kPropSize);
          },
          [&](const auto& other) -> Bounds {
            if constexpr (requires { other.box; }) return other.box;
            if constexpr (requires { other.position; })
              return boxAround(other.position, Vec3{kMarkerHalfSize});
            return std::nullopt;
          },
      },
      body);
}

}  // namespace

Item makeItem(LinePtr line, const Profile& profile) {
  Item item{.line = std::move(line)};
  item.body = readBody(item.statement(), profile);
  item.bounds = boundsOf(item.body, profile);
  return item;
}

}  // namespace oz
