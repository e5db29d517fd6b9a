#include "edit/kits/gameplay/recipes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "edit/kits/gameplay/figures.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

using Commands = std::vector<std::string>;

// A trigger tests the eye, which a jump takes this high.
constexpr double kOverAJump = 5;
constexpr int kFramesASecond = 60;

// Empty commands are left out.
std::string actionText(std::string_view name, const Commands& commands) {
  std::string text = fmt::format("        {} {{\n", name);
  for (const std::string& command : commands) {
    if (!trim(command).empty()) text += fmt::format("            {}\n", command);
  }
  return text + "        }\n";
}

std::string actionsText(std::string_view actions) {
  return fmt::format("    actions {{\n{}    }}\n", actions);
}

std::string onEnter(const Commands& commands) {
  return actionsText(actionText("on_enter", commands));
}

std::string msgCommand(const KitBuilder& builder, std::string_view option) {
  return builder.text(option).empty() ? "" : fmt::format("msg \"{}\"", builder.text(option));
}

// Scripts count x, height, y.
std::string enginePoint(const KitBuilder& builder, DVec3 own) {
  const DVec3 point = builder.around().inWorld(own);
  return pointText({point.x, point.z, point.y});
}

std::string teleportCommand(const KitBuilder& builder, DVec3 feet) {
  constexpr double kClearOfTheFloor = 0.05;
  const double eye = decimal(builder.around().profile().eyeHeight) + kClearOfTheFloor;
  return "teleport " + enginePoint(builder, feet + DVec3{0, 0, eye});
}

// The first of these places with a floor and room to stand, or else the first.
DVec3 firstWithRoom(const KitBuilder& builder, std::span<const DVec3> places) {
  for (const DVec3& place : places) {
    if (const std::optional<DVec3> feet = builder.around().standingAt(place)) return *feet;
  }
  return places.front();
}

// This far from the point, as nearly towards `way` as there is room.
DVec3 roomBeside(const KitBuilder& builder, DVec3 point, DVec2 way, double distance) {
  std::vector<DVec3> places;
  for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180})
    places.push_back(rounded(point + turned(DVec3{way * distance, 0}, turn), 2));
  return firstWithRoom(builder, places);
}

DVec2 wayBetween(DVec3 from, DVec3 to) {
  const DVec2 way{to - from};
  return way == DVec2{0} ? DVec2{1, 0} : glm::normalize(way);
}

Extents squareRound(DVec3 middle, double half) {
  return {middle - DVec3{half, half, 0}, middle + DVec3{half, half, 0}};
}

// From the lowest ground of the area to the highest.
Extents onTheGround(const KitBuilder& builder, const Extents& area) {
  constexpr int kSamples = 4;
  Extents ground = area;
  for (int row = 0; row <= kSamples; ++row) {
    for (int column = 0; column <= kSamples; ++column) {
      const DVec3 at = area.min + area.size() * DVec3{column, row, 0} / double{kSamples};
      const std::optional<Surroundings::Terrain> terrain = builder.around().terrainAt(DVec2{at});
      // Not the ground under a bridge, nor the top of a cliff beside it.
      const double reach = std::max(2.0, glm::length(DVec2{area.size()}) / 4);
      if (!terrain || std::abs(terrain->height - at.z) > reach) continue;
      ground.min.z = std::min(ground.min.z, roundedTo(terrain->height, 2));
      ground.max.z = std::max(ground.max.z, roundedTo(terrain->height, 2));
    }
  }
  return ground;
}

// Where the eye is of a player who crosses the area.
Extents airOver(const KitBuilder& builder, const Extents& area) {
  Extents air = onTheGround(builder, area);
  air.max.z += kOverAJump;
  return air;
}

// The dragged rectangle, or a square round a click.
Extents chosenArea(const KitBuilder& builder) {
  constexpr double kLeastSide = 1;
  const DVec3 from = builder.around().onGround(builder.from());
  const DVec3 to = builder.around().onGround(builder.to());
  if (DVec2{from} == DVec2{to}) return squareRound(from, builder.number("radius"));
  const Extents area{glm::min(from, to), glm::max(from, to)};
  return merged(area, squareRound(area.centre(), kLeastSide / 2));
}

// The player arrives looking back at where they left. So they land on that side of the other pad,
// and walking on takes them away from it.
void addTeleportPad(KitBuilder& builder, std::string_view role, DVec3 pad, DVec3 target,
                    bool targetHasPad) {
  constexpr double kPadRadius = 1.2;
  constexpr double kBesideAPad = 3;
  const DVec3 arrival = targetHasPad
                            ? roomBeside(builder, target, wayBetween(target, pad), kBesideAPad)
                            : firstWithRoom(builder, std::array{target});
  addPad(builder, pad, kPadRadius);
  builder.addTrigger(role, airOver(builder, squareRound(pad, 1)),
                     onEnter({teleportCommand(builder, arrival), msgCommand(builder, "text")}));
}

// Its frame points from the locked side to the other.
KitFrame gateFrame(const KitBuilder& builder, DVec3 gate) {
  const DVec2 middle{gate};
  if (builder.text("front") != "auto")
    return {middle, sideOf({}, builder.text("front")).frame.along};
  const DVec2 way = middle - DVec2{builder.from()};
  const auto hasWallsAlong = [&](DVec2 axis) {
    const double reach = builder.number("width") / 2 + 1.5;
    return std::ranges::all_of(std::array{reach, -reach}, [&](double side) {
      const DVec3 head = gate + DVec3{axis * side, 2.5};
      return !builder.around().solidsIn({head - 0.1, head + 0.1}).empty();
    });
  };
  const bool closesY = hasWallsAlong({1, 0});
  if (closesY == hasWallsAlong({0, 1})) return {middle, frameBetween({0, 0}, way).along};
  const int axis = closesY ? 1 : 0;
  KitFrame frame{middle, DVec2{0}};
  frame.along[axis] = way[axis] < 0 ? -1 : 1;
  return frame;
}

void addGateway(KitBuilder& builder, const KitFrame& frame, double floor) {
  constexpr double kPost = 1.6;
  constexpr double kLintel = 1.5;
  constexpr double kWallHalf = 0.5;
  const double half = builder.number("width") / 2;
  const double wings = builder.number("wings");
  const double reach = half + kPost + wings;
  const Extents ground = onTheGround(builder, frame.box({-3, 3}, {-reach, reach}, {floor, floor}));
  // Boxes stand in for sloping terrain, and lie a little under its picture.
  const double foot = ground.min.z - (builder.around().terrainAt(frame.origin) ? 1 : 0);
  const double top = floor + builder.number("height");
  const double wallTop = std::max(top + kLintel, ground.max.z + kLeastBarrier);
  const KitLook stone{.texture = builder.text("texture"), .fit = KitFit::Walls};
  for (const double side : {-1.0, 1.0}) {
    const auto across = [&](double near, double far) {
      return Range{std::min(side * near, side * far), std::max(side * near, side * far)};
    };
    builder.addBox(
        frame.box(centred(0, kPost), across(half, half + kPost), {foot, wallTop + kLintel}), stone);
    if (wings > 0)
      builder.addBox(
          frame.box({-kWallHalf, kWallHalf}, across(half + kPost, reach), {foot, wallTop}), stone);
  }
  builder.addBox(frame.box({-kWallHalf, kWallHalf}, {-half, half}, {top, wallTop}), stone);
  const Extents bars = frame.box({-kWallHalf, kWallHalf}, {-half, half}, {foot, top});
  builder.add(withKey(boxLine({rounded(bars.min, 3), rounded(bars.max, 3)}), Key::Flags,
                      flag::kCollisionProxy));
  addPortcullis(builder, {frame.origin, floor}, frame.along, 2 * half, top - floor);
}

void addOpener(KitBuilder& builder, const std::string& worldFlag, DVec2 forward) {
  const DVec3 foot = builder.around().onGround(builder.from());
  const Commands opening{fmt::format("set_worldflag {} 1", worldFlag),
                         msgCommand(builder, "opened")};
  if (builder.text("opener") == "lever") {
    addLever(builder, foot, forward);
    builder.addTrigger("lever", airOver(builder, squareRound(foot, 1.6)), onEnter(opening));
  } else if (builder.text("opener") == "key") {
    builder.add(fmt::format("pickup {} {} 0", builder.scriptName("key"),
                            pointText(foot + DVec3{0, 0, 0.7})));
    // The short action would run twice.
    builder.scripts.push_back({"key", "pickup",
                               fmt::format("    icon = \"{}\"\n", kKeyImage) +
                                   actionsText(actionText("on_pickup_collect", opening))});
  }
}

}  // namespace

Result<void> buildMessage(KitBuilder& builder) {
  const Extents area = chosenArea(builder);
  if (builder.isOn("sign")) addSign(builder, builder.around().onGround(area.centre()));
  builder.addTrigger("show", airOver(builder, area), onEnter({msgCommand(builder, "text")}),
                     builder.isOn("once"));
  return {};
}

Result<void> buildTeleporter(KitBuilder& builder) {
  constexpr double kLeastJourney = 6;
  if (glm::distance(builder.from(), builder.to()) < kLeastJourney)
    return Error{"A teleporter's ends must be at least 6 apart"};
  const DVec3 from = builder.around().onGround(builder.from());
  const DVec3 to = builder.around().onGround(builder.to());
  addTeleportPad(builder, "there", from, to, builder.isOn("back"));
  if (builder.isOn("back")) addTeleportPad(builder, "back", to, from, true);
  return {};
}

// Death moves nobody, so only a teleport ends a fall.
Result<void> buildPit(KitBuilder& builder) {
  constexpr double kBackFromTheEdge = 3;
  constexpr double kOverTheEye = 2.6;
  constexpr double kCatchHeight = 6;
  const double rim = builder.from().z;
  Extents area = builder.area();
  area.min.z = area.max.z = rim;
  std::vector<DVec3> banks;
  for (const std::string_view side : kKitSides) {
    if (builder.text("return") == "auto" || builder.text("return") == side)
      banks.emplace_back(sideOf(area, side).frame.at(-kBackFromTheEdge, 0), rim);
  }
  std::ranges::stable_sort(
      banks, {}, [&](DVec3 bank) { return roundedTo(glm::distance(bank, builder.from()), 2); });
  double top = rim - builder.number("depth");
  // In a shallow pit the eye never gets that far down.
  const DVec3 middle = area.centre();
  for (const Extents& bed : builder.around().solidsIn(
           {{DVec2{middle} - 0.1, top - kOverTheEye}, {DVec2{middle} + 0.1, rim}})) {
    if (bed.max.z < rim - 1) top = std::max(top, roundedTo(bed.max.z + kOverTheEye, 2));
  }
  const double damage = builder.number("damage");
  builder.addTrigger(
      "fall", {{DVec2{area.min}, top - kCatchHeight}, {DVec2{area.max}, top}},
      onEnter({teleportCommand(builder, firstWithRoom(builder, banks)),
               damage > 0 ? "damage " + formatNumber(damage) : "", msgCommand(builder, "text")}));
  return {};
}

// A trigger and no zone: under a sky zone a zone raises no exit, and the hurt would never end.
Result<void> buildHazard(KitBuilder& builder) {
  constexpr double kOverTheGround = 0.15;
  constexpr double kWadingEye = 2.6;
  const Extents ground = onTheGround(builder, chosenArea(builder));
  const double level = builder.around().onGround(builder.from()).z + kOverTheGround;
  const bool isSeen = builder.text("look") != "none";
  if (isSeen) {
    const std::string image = fmt::format("GameData/Tex/Scenery/{}.png", builder.text("look"));
    builder.addBox(
        {{DVec2{ground.min}, std::min(ground.min.z, level) - 1}, {DVec2{ground.max}, level}},
        {.texture = image, .repeat = 8, .flags = flag::kUnlit | flag::kPanU | flag::kNoBspCuts});
    builder.lines.back() = withKey(builder.lines.back(), Key::PanU, 0.02);
  }
  const int frames = std::max(1, static_cast<int>(builder.number("every") * kFramesASecond));
  const Commands hurting{"if ($flag0 == 1)",
                         "    $left -= 1",
                         "    if ($left <= 0)",
                         "        damage " + formatNumber(builder.number("damage")),
                         fmt::format("        var left = {}", frames),
                         "    endif",
                         "endif"};
  builder.addTrigger(
      "hurt", {ground.min, {DVec2{ground.max}, (isSeen ? level : ground.max.z) + kWadingEye}},
      actionsText(
          actionText("on_enter", {"wtflag 0 1", "var left = 0", msgCommand(builder, "text")}) +
          actionText("on_exit", {"wtflag 0 0"}) + actionText("on_tick", hurting)));
  return {};
}

// Nothing moves in the game, so the gate stays shut and the player is put past it. They arrive
// looking back, and walk on: the way in lies in the middle and the way back in a lane beside it,
// so that neither leads straight into the other.
Result<void> buildGate(KitBuilder& builder) {
  constexpr double kReturnPad = 0.7;
  const DVec3 gate = builder.around().onGround(builder.to());
  const KitFrame frame = gateFrame(builder, gate);
  const double lane = builder.number("width") / 2 - 0.9;
  const auto roomAt = [&](std::initializer_list<double> forwards, double across) {
    std::vector<DVec3> places;
    for (const double forward : forwards) places.emplace_back(frame.at(forward, across), gate.z);
    return firstWithRoom(builder, places);
  };
  const std::string worldFlag =
      builder.text("flag").empty() ? builder.scriptName("open") : std::string{builder.text("flag")};
  addGateway(builder, frame, gate.z);
  addOpener(builder, worldFlag, frame.along);
  const double wayIn = std::max(0.5, lane - 1.1);
  builder.addTrigger("in", airOver(builder, frame.box({-2, 0}, {-wayIn, wayIn}, {gate.z, gate.z})),
                     onEnter({"get_worldflag " + worldFlag, "if ($result == 1)",
                              "    " + teleportCommand(builder, roomAt({2.5, 1.6}, 0)), "else",
                              "    " + msgCommand(builder, "locked"), "endif"}));
  if (!builder.isOn("back")) return {};
  const DVec3 pad = roomAt({4.5, 3.5}, lane);
  addPad(builder, builder.around().onGround(pad), kReturnPad);
  builder.addTrigger("back", airOver(builder, squareRound(pad, kReturnPad)),
                     onEnter({teleportCommand(builder, roomAt({-4.5, -3}, lane))}));
  return {};
}

// A run of a script spawns one NPC, so each has a trigger of its own.
Result<void> buildAmbush(KitBuilder& builder) {
  constexpr double kNpcsApart = 2.5;
  const DVec3 lair = builder.around().onGround(builder.to());
  const Extents air = airOver(
      builder, squareRound(builder.around().onGround(builder.from()), builder.number("radius")));
  const int count = static_cast<int>(builder.number("count"));
  const DVec3 way{wayBetween(lair, builder.from()), 0};
  for (int npc = 0; npc < count; ++npc) {
    const DVec3 feet =
        npc == 0 ? firstWithRoom(builder, std::array{lair})
                 : roomBeside(builder, lair,
                              DVec2{turned(way, 90 + 360.0 * (npc - 1) / (count - 1))}, kNpcsApart);
    builder.addTrigger(std::to_string(npc + 1), air,
                       onEnter({fmt::format("spawn_pawn \"{}\" {}", builder.text("npc"),
                                            enginePoint(builder, feet)),
                                npc == 0 ? msgCommand(builder, "text") : ""}),
                       true);
  }
  return {};
}

// An objective of a type that counts nothing by itself.
Result<void> buildGoal(KitBuilder& builder) {
  const Extents area = chosenArea(builder);
  if (builder.isOn("banner")) addFlag(builder, builder.around().onGround(area.centre()));
  builder.addTrigger("reach", airOver(builder, area),
                     onEnter({fmt::format("objective {} += 1", builder.scriptName("aim"))}), true);
  builder.scripts.push_back(
      {"aim", "objective",
       "    stats {\n        type = reach\n        count = 1\n    }\n" +
           actionsText(actionText("on_complete", {msgCommand(builder, "text")}))});
  return {};
}

Result<void> buildSound(KitBuilder& builder) {
  const Extents area = chosenArea(builder);
  const auto sound =
      std::ranges::find(kLoopSoundNames, builder.text("of")) - kLoopSoundNames.begin();
  SoundSource source{airOver(builder, area), static_cast<LoopSound>(sound),
                     static_cast<int>(builder.number("seed"))};
  // Each ring adds a louder clip, and the last covers the area alone.
  const int rings = static_cast<int>(builder.number("volume"));
  for (int ring = rings - 1; ring >= 0; --ring)
    source.reaches.push_back(builder.number("fade") * ring / std::max(1, rings - 1));
  builder.sounds.push_back(std::move(source));
  // The game makes nothing of it, and the mapper has something to take hold of.
  builder.add("emitter sound " +
              pointText(builder.around().onGround(area.centre()) + DVec3{0, 0, 1}));
  return {};
}

}  // namespace oz::edit
