// The rule table's rows about how the game reads a line.

#include "check/rule_rows.hpp"

namespace oz::check {
namespace {

constexpr auto kTextRules = std::to_array<Rule>({
    {"world-empty", kError, "The world does not load",
     "The file is unreadable or holds no statement."},
    {"utf16", kWarning, "The file is UTF-16",
     "The game reads bytes, and finds no statement in it. Save it as UTF-8."},
    {"bom", kWarning, "A byte-order mark loses a statement",
     "The mark sticks to the first word. Before a comment it is harmless. Save the file as UTF-8 "
     "without one."},
    {"cr-only", kWarning, "Lines end in CR alone",
     "Only LF ends a line, so the file is one line. Save it with LF or CRLF."},
    {"continuation", kWarning, "A statement is broken over lines",
     "The game has no line continuation, and skips the later lines. Write one line."},
    {"unknown-keyword", kWarning, "The game skips a line",
     "Its first word is no keyword. Keywords and ops are case-sensitive."},
    {"false-comment", kInfo, "A comment that is not one",
     "Only a # in the first column begins a comment. An indented one, or //, is skipped and logged "
     "as unknown."},
    {"allow-ignored", kWarning, "An allow comment does nothing",
     "It names no rule, parts its ids with spaces, or ends a statement's line. Write ids with "
     "commas between them, on a line of their own above the statement."},
    {"odd-character", kWarning, "A look-alike space or quote",
     "Word processors and web pages put in no-break spaces and curly quotes, which the game takes "
     "for letters. Use plain ones."},
    {"comment-number", kWarning, "A number in a trailing comment is read",
     "The game has no trailing comments, so the number fills the next free place. Put the comment "
     "on its own line."},
    {"comment-key", kWarning, "A key in a trailing comment is read",
     "The game has no trailing comments, and the later key wins. Put the comment on its own line."},
    {"comment-sky", kWarning, "A trailing comment becomes a sky",
     "On levelinfo, the # is taken for a sky's path. Put the comment on its own line."},
    {"number-suffix", kWarning, "Only the start of a number counts",
     "The game reads 3,5 as 3 and 1,2,3 as 1. Use a decimal point, and spaces between numbers. A "
     "harmless suffix, as in 2m, is an info."},
    {"number-skipped", kWarning, "A brush skips a mistyped number",
     "A letter O, a typographic minus or brackets make a token no number, and all later numbers "
     "move one place left."},
    {"not-finite", kWarning, "A number is infinite or NaN",
     "The game takes any word that begins with inf or nan for a number. Unless it is a setting's "
     "value, the line is left out of the geometry."},
    {"out-of-range", kWarning, "A number is beyond a limit",
     "A statement beyond 1,000,000 is left out of the geometry, and slices are capped at 1,024. A "
     "sphere needs 3 segments."},
    {"line-cut", kWarning, "A stray word ends an entity's line",
     "Everything after it is lost, name= included. Remove it or mend its spelling."},
    {"spaced-value", kWarning, "A space cuts a value short",
     "Write key=value and lists with no spaces. On a brush, put a path with spaces in quotes."},
    {"open-quote", kWarning, "A quote is never closed",
     "The rest of the line joins the value. Close the quote."},
    {"quoted-space", kWarning, "Quotes do not group here",
     "Only a brush's values may hold spaces. Rename the file."},
    {"quotes-kept", kWarning, "Quotes become part of a name",
     "Types, zone names, portal targets and node names keep their quotes, and then match nothing. "
     "Remove them."},
    {"bad-value", kWarning, "A key's value cannot be read",
     "The key then changes nothing. Most keys take a number, and glow and gravity_vector take "
     "three."},
    {"repeated-key", kWarning, "A key is set twice",
     "The last wins, or the first on a particle emitter. Keep one. Equal values are an info."},
    {"surplus-numbers", kWarning, "There are more numbers than places",
     "The game ignores them, such as a yaw on an npc or a slot on a sphere. One such number is an "
     "info."},
});

constexpr auto kBrushRules = std::to_array<Rule>({
    {"short-brush", kWarning, "A brush lacks sizes",
     "The game fills in defaults. Write all its numbers."},
    {"slot-as-rot", kWarning, "A slot is taken for a turn",
     "The number after a box's sizes is its turn, and the slot comes next. On a pyr it is the "
     "slot. Write both to say which is meant."},
    {"size-order", kWarning, "A box's sizes are in the wrong order",
     "They are w h d: the height is in the middle. Swap the last two."},
    {"plane-default", kWarning, "A plane with no normal is a wall",
     "It faces +y. For a floor, write pln x y z 0 0 1."},
    {"op-ignored", kWarning, "An op has no effect here",
     "Only brushes add and cut. An add before an entity is an info."},
    {"unknown-key", kWarning, "A brush has no such key",
     "The game skips it without a word. Keys are case-sensitive, and a turn is a number, not a "
     "key."},
    {"new-spelling", kInfo, "Older builds ignore this spelling",
     "surfAlpha, surfCutoff and surfGlowScale work only in the newest build. alpha, cutoff and "
     "glowScale work in all."},
    {"flags-not-decimal", kWarning, "Flags must be one decimal number",
     "The game reads 0x800 as 0, and stops at a bar or a plus. Write the sum."},
    {"flags-too-big", kWarning, "Flags are over 31 bits",
     "The game loses every bit. Write the negative number with the same bits."},
    {"face-order", kWarning, "A brush key misses a face",
     "A face copies the brush's keys as they stand at its own first key. Write brush keys first."},
    {"face-flags", kWarning, "A face's flags replace the brush's",
     "They are not merged. Add the brush's bits to the face's. A face that only drops flags is an "
     "info."},
    {"face-axis", kWarning, "facepz is not the top",
     "Faces are named with y up: the top is py, and pz is the +y side."},
    {"face-flag-unused", kWarning, "A flag does nothing on one face",
     "NO_BSP_CUTS, COLLISION_PROXY and OCCLUDER work only in the brush's flags."},
    {"path-beats-slot", kWarning, "A slot is unused",
     "A path beats a slot, also a tex= that a face has from its brush. Remove one of them."},
    {"slot-as-path", kWarning, "A slot is written as a path",
     "tex=3 names a file. Write texSlot=3."},
    {"flag-needs-value", kWarning, "A flag and its value are not both set",
     "Pans, alpha, cutoff and glow each work only with their flag. It is an info when the surface "
     "scrolls on its other axis."},
    {"slot-missing", kWarning, "A slot is beyond the tileset",
     "The game shows the shape's default. Slots count the images in oztex/tileset from 1."},
    {"slot-shift", kWarning, "Slots are not where they seem",
     "Slots go by the byte order of the tileset's names, so a new or renamed image moves every "
     "later one. With --staged it warns when a commit moves a slot in use. Paths do not shift."},
});

constexpr auto kEntityRules = std::to_array<Rule>({
    {"too-few-numbers", kWarning, "An entity is discarded",
     "It has fewer numbers than the game needs."},
    {"word-missing", kWarning, "An entity lacks its type or path",
     "The game takes the first number for it. Write the word."},
    {"key-as-number", kWarning, "A key lands in the wrong place",
     "scale= and radius= only add a number where they stand. Write all the earlier numbers first."},
    {"unknown-type", kWarning, "The game does not know this type",
     "An unknown zone is water, an unknown light is discarded, and an unknown pickup is a weapon. "
     "A new npc or pickup name is an info when the game's definitions are not at hand."},
    {"respawn-key", kWarning, "respawn= is ignored",
     "A pickup's respawn time is its fourth number."},
    {"dark-light", kWarning, "A light lacks its radius or intensity",
     "The game takes 0. Both are numbers, not keys."},
    {"light-units", kWarning, "A colour or cone is in the wrong unit",
     "Colours on a line run from 0 to 255, and a spot's cones are cosines."},
    {"light-origin", kWarning, "A directional light has no direction",
     "It shines from its position towards the origin, so it cannot be there. Put it high in the "
     "sky."},
    {"sun-position", kWarning, "The sun shines from below",
     "A directional light with z of 0 or less lights no floor."},
    {"spot-reversed", kWarning, "A spot light points up",
     "The game shines a spot away from its aim. To light the floor, put the aim above the light."},
    {"zone-unnamed", kError, "A zone has no name",
     "The game numbers unnamed zones, so their scripts change when lines are reordered. Add "
     "name=."},
    {"zone-duplicate", kWarning, "Two zones have one name",
     "Scripts and events go by name, so the two cannot be told apart. Rename one."},
    {"partial-environment", kWarning, "A zone's fog numbers are ignored",
     "They count only when the line has 17 numbers or more. Write them all."},
    {"environment-both", kWarning, "Ambient or reverb numbers turn fog on",
     "The block sets fog too. Add applyFog=0."},
    {"portal-no-spawn", kWarning, "A portal has no arrival point",
     "The player arrives at this box's coordinates in the other world. Add the eye's x y z after "
     "the box."},
    {"portal-two-way", kInfo, "A portal is two-way without bidir",
     "Only a tenth number of 0 makes it one-way."},
    {"trigger-flags", kWarning, "A trigger's flags are misread",
     "Write the bare word once, and team=N. A seventh number is taken for once, and once=1 ends "
     "the line."},
    {"wind-off", kWarning, "wind=0 turns wind on", "Any value does. Leave the key out."},
    {"door-keys", kWarning, "A door's keys are lost",
     "The game reads them only after five numbers. Add a 0 after the yaw."},
    {"emitter-direction", kWarning, "Particles fly sideways",
     "The default direction is +y. Up is 0 0 1."},
    {"short-levelinfo", kWarning, "levelinfo needs seven numbers",
     "A missing number is 0, and so is a word or a path in a number's place."},
    {"skybox-extras", kInfo, "A skybox key does nothing",
     "topTex is not drawn, and the pans probably do not scroll."},
    {"extra-level", kWarning, "There are several levelinfo lines",
     "The client uses the last and the server the first. Keep one."},
    {"extra-terrain", kWarning, "There are several heightmaps", "Only the last is used. Keep one."},
    {"extra-weather", kWarning, "There are several particles lines",
     "Only the last is used. Keep one."},
    {"mesh-args", kError, "A mesh is discarded", "It needs x y z and a yaw."},
    {"mesh-scale", kError, "A mesh's scale is not positive", "Write a scale above 0."},
    {"mesh-tiny", kError, "A mesh is under 1 long",
     "Its model is probably in other units. Raise its scale. Needs --glb-bounds."},
    {"mesh-small", kWarning, "A mesh is under 3 long",
     "It is small beside the player. Raise its scale. Needs --glb-bounds."},
});

}  // namespace

std::vector<RuleFamily> formatRuleFamilies() {
  return {{"Text", kTextRules}, {"Brushes and surfaces", kBrushRules}, {"Entities", kEntityRules}};
}

}  // namespace oz::check
