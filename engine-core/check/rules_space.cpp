// The rule table's rows about what the player meets and sees.

#include "check/rule_rows.hpp"

namespace oz::check {
namespace {

constexpr auto kMovementRules = std::to_array<Rule>({
    {"step-rise", kWarning, "A step is too high to walk up",
     "The game's step height is exactly 1.0, and head bob or rounding stops the player from about "
     "0.93. This fires for a rise over 0.9 and up to 1.1, onto a top at least 0.75 deep and 1.5 "
     "wide with room to stand. Higher ledges are taken for cover. Lower the step, add a half step, "
     "or re-space the flight."},
    {"tread-short", kWarning, "A tread is too short",
     "The body meets a riser 0.75 before its centre does, so with shorter treads the player faces "
     "two rises at once and stops. Make each tread at least 0.75 deep."},
    {"headroom-trap", kWarning, "The player can stand but not jump",
     "The gap over a floor is from 2.8 to under 5.05, or what the zone's gravity and jump need. It "
     "is measured exactly, on the solids after cuts, and one finding covers a connected place. It "
     "is an info where no player fits under. Water and ladder zones, where nobody jumps, are "
     "passed over. Raise the ceiling."},
    {"gap-too-low", kInfo, "A gap looks passable and is not",
     "The body is 2.8 tall even when crouched, so a gap from 1.8 to 2.8 is a wall that looks like "
     "a way through. Raise it or close it."},
    {"jump-too-weak", kWarning, "A zone's jump does nothing",
     "The first tick of a jump must rise over 0.1, so jump must be over 6 + gravity / 60. Raise "
     "it, or write jump=0 to forbid jumping."},
    {"ladder-short", kWarning, "A ladder ends below its top",
     "Forward both climbs and walks, so a zone d deep lifts the player about 0.8 x (d + 1.5), or "
     "0.8 x d against a wall. Make the zone deeper, or raise ladder_speed."},
    {"zone-overridden", kWarning, "A small zone switches a larger one off",
     "Only the smallest zone that touches the player counts, and keys that it omits take their "
     "defaults. Repeat the outer zone's type and keys on it, or move it clear."},
});

constexpr auto kCollisionRules = std::to_array<Rule>({
    {"cut-is-drawn", kWarning, "A cut makes no visible hole",
     "sub and deresc change collision only. The wall is drawn whole, and so is the cutter unless "
     "it is INVISIBLE, which makes this an info. Build a doorway from added boxes."},
    {"cut-order", kWarning, "A cut has nothing to cut",
     "A sub cuts only the solids of earlier lines. Move it after its solid."},
    {"cut-disabled", kWarning, "A flag switches a cut off",
     "A sub with NO_BSP_CUTS or QUANTUM cuts nothing. Remove the flag."},
    {"cut-floor", kWarning, "A cut also pierces the floor",
     "A sub cuts every earlier brush that it meets. End it at the floor's top, or write the floor "
     "after it."},
    {"cut-capped", kWarning, "The game gives up on a cut",
     "Once a sub has made over 4090 pieces, the game leaves the remaining solids whole. Use fewer "
     "cuts in one solid."},
    {"intersect-deletes", kWarning, "intersect deletes the world so far",
     "It trims every earlier solid to its box and deletes the rest, though all are still drawn. "
     "Use sub, or move it and its solids to the top of the file."},
    {"collides-as-box", kWarning, "A brush collides as the box round it",
     "A tilted pln is a block, since the game has no ramps. A long turned box, an info, has unseen "
     "corners. Give it NO_BSP_CUTS and add small upright COLLISION_PROXY boxes."},
    {"beyond-collision", kWarning, "A brush is too far out to collide",
     "The game's collision ends at about 5000 in x and y. Move the world nearer to the origin."},
    {"phantom-cube", kWarning, "A trigger or door leaves a cube",
     "The game builds a drawn, solid unit cube at the first three numbers of every trigger and "
     "door line. This fires where the cube shows. Put that point inside the floor."},
    {"terrain-offset", kInfo, "A heightmap is not felt where it is drawn",
     "Its relief is felt half its size away in +x and +y, though that is unconfirmed for the "
     "newest build. The top of its box is an unseen floor. Keep the relief gentle, and build "
     "heights from boxes."},
    {"terrain-cut", kWarning, "A cut turns terrain into walls",
     "A later sub or intersect splits the terrain's box, and the pieces block like any solid. "
     "Write the heightmap after the cuts."},
});

constexpr auto kPlacementRules = std::to_array<Rule>({
    {"spawn-none", kError, "The world has no spawn",
     "Without a playerstart, the player drops in at the origin. Add playerstart x y z yaw, with z "
     "at the feet."},
    {"spawn-args", kError, "A spawn lacks numbers",
     "The game discards a playerstart with fewer than three numbers. Write x y z yaw."},
    {"spawn-buried", kError, "The spawn is inside a solid",
     "It is an error when the feet are more than 1.0 under the solid's top, or the body is stuck "
     "in a wall or a ceiling. From a shallower shelf the game lifts the player out, which is an "
     "info."},
    {"spawn-void", kWarning, "Nothing is under the spawn",
     "The game has no kill plane, so the player falls for ever. Move the spawn over a floor."},
    {"spawn-multiple", kWarning, "A second spawn is never used",
     "The game uses the first playerstart only. Remove the others."},
    {"entity-buried", kWarning, "An entity is inside a solid",
     "It is a warning for a pickup that is hidden and for an NPC too deep to step out, and "
     "otherwise an info. Lift it to the surface."},
    {"entity-floating", kInfo, "An entity is high above the floor",
     "A pickup is out of a jump's reach, or an NPC starts with a long fall. Drop it to the floor."},
    {"light-buried", kWarning, "A light is inside a solid",
     "It cannot light the faces of the brush round it. Move it into the open."},
    {"top-anchor", kWarning, "A cylinder or pyramid hangs under the floor",
     "The z of a cyl or pyr is its top. Add its height to z."},
    {"mesh-outside", kWarning, "A mesh is outside the zones",
     "It lies more than 1 outside the box round all zones, which is usually a mistyped coordinate. "
     "Move it, or widen the sky zone."},
});

constexpr auto kLookRules = std::to_array<Rule>({
    {"moire", kWarning, "A texture repeats into moire",
     "A box multiplies texScale by 16, or by 8 when under 1 high, and the game has no mipmaps. "
     "This fires when a repeat on the brush's largest face is under 6 pixels on screen and the "
     "texture has contrast. Use the suggested texScale."},
    {"uv-busy", kInfo, "A texture repeats densely",
     "As moire, for a repeat under 10 pixels. Use the suggested texScale."},
    {"uv-stretched", kInfo, "A texture is stretched",
     "A face has the same number of repeats whatever its size. This fires when the texture on the "
     "brush's largest face is stretched more than 8 to 1, and repeats both ways. Use the suggested "
     "texScale."},
    {"uv-partial", kInfo, "A cylinder shows part of its texture",
     "Only a box multiplies texScale by 16, so a box's value under 1 gives a cylinder less than "
     "one repeat each way. Use the suggested texScale."},
    {"z-fight", kWarning, "Two faces flicker",
     "Visible faces of two brushes overlap in one plane, and have different textures or flags. A "
     "small patch, or a difference in tiling alone, is an info. Move one face by 0.02, or trim the "
     "overlap. There is a fix where one face lies wholly inside the other."},
    {"thin-box", kInfo, "A box is just under 1 high",
     "Below a height of 1 a box has half the repeats and another default texture. Make it 1 high "
     "if it should match its neighbours."},
    {"clear-texels", kWarning, "Clear texels show as solid colour",
     "A brush with any surface key is opaque unless a flag says otherwise. Add MASKED with a "
     "cutoff, or TRANSLUCENT."},
    {"alpha-doubled", kInfo, "A pane is denser than its alpha",
     "A thin, blended box with TWO_SIDED draws its back face too. Remove the flag. Water is passed "
     "over."},
    {"tint-leak", kInfo, "A default tint colours a texture",
     "A pyramid is always gold. A cylinder is blue, and a plane dark grey, when the tileset lacks "
     "its default slot. Put three images in oztex/tileset."},
    {"sphere-surface", kInfo, "A sphere with surface keys vanishes",
     "The game probably draws nothing for it, though it still collides. Remove the keys, or use a "
     "mesh."},
    {"occluder-plane", kInfo, "An occluder hides half the world",
     "OCCLUDER hides every brush whose centre is beyond its endless plane. Use it only on a wall "
     "that divides the whole map."},
    {"fake-lit", kInfo, "FAKE_LIT is nearly black",
     "Such a face gets a tenth of the ambient light and no other. For full brightness, use UNLIT."},
    {"backdrop-unseen", kWarning, "A backdrop is never drawn",
     "FAKEBACKDROP faces are drawn only while the camera is in a sky zone. Add one round the "
     "world."},
    {"sky-zone-missing", kInfo, "Start-up fog hides the distance",
     "Without a sky zone and its script, fog is total at 100 units and the ambient light is 0.1. "
     "Add a sky zone whose script sets both."},
    {"sky-seam", kInfo, "The sky has seams",
     "A sky is seamless when one image serves as cap and sides, repeats sideways, and is the same "
     "upside down."},
    {"water-lit", kWarning, "Lit water turns grey",
     "A see-through pool or sheet goes grey in dim light. Add UNLIT."},
    {"pool-solid", kInfo, "The player walks on this water",
     "A slab is solid whatever it looks like. For water to swim in, add NO_BSP_CUTS."},
    {"sheet-solid", kWarning, "A waterfall is a solid wall",
     "Add NO_BSP_CUTS, so that the player passes through the sheet."},
    {"sheet-unbacked", kWarning, "A waterfall has nothing behind it",
     "Against the sky it reads as a blue panel. Hang it 0.1 in front of a rock face."},
    {"sheet-opaque", kWarning, "A waterfall's texture has no holes",
     "Without clear texels it reads as a pale panel. Use a streak texture with holes."},
    {"sheet-rising", kInfo, "A waterfall flows up",
     "Negative panV flows down a box's wall, by the profile's box_wall_v. Reverse the sign."},
});

}  // namespace

std::vector<RuleFamily> spaceRuleFamilies() {
  return {{"Movement", kMovementRules},
          {"Collision", kCollisionRules},
          {"Placement", kPlacementRules},
          {"Looks", kLookRules}};
}

}  // namespace oz::check
