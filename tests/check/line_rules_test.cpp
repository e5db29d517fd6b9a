#include "check/passes/fixing.hpp"
#include "check/rules.hpp"
#include "checking.hpp"

namespace oz::test {
namespace {

struct LineCase {
  std::string_view rule;
  std::string_view text;
  std::string_view fixed = {};  // empty where the rule has no fix
};

const std::vector<LineCase> kTextCases{
    {"bom", "\xEF\xBB\xBFnpc Walker 0 0 0", "npc Walker 0 0 0"},
    {"cr-only", "npc Walker 0 0 0\rnpc Brute 3 0 0", "npc Walker 0 0 0\nnpc Brute 3 0 0"},
    {"continuation", "box 0 0 1 2 2 2 0 \\\n  flags=2048 \\\n  texScaleU=2",
     "box 0 0 1 2 2 2 0 flags=2048 texScaleU=2"},
    {"continuation", "box 0 0 1 2 2 2 0\n  flags=2048", "box 0 0 1 2 2 2 0 flags=2048"},
    {"unknown-keyword", "add bxo 0 0 1 2 2 2 0", "add box 0 0 1 2 2 2 0"},
    {"unknown-keyword", "Add Cylinder 0 0 2 1 1 2", "add cyl 0 0 2 1 1 2"},
    {"unknown-keyword", "Box of tricks"},
    {"false-comment", "  // the gate", "# the gate"},
    {"odd-character", "box 0\u00A00 1 2 2 2", "box 0 0 1 2 2 2"},
    {"odd-character", "add\u00A0box 0 0 1 2 2 2", "add box 0 0 1 2 2 2"},
    {"comment-number", "box 0 0 1 2 2 2 0  # tower 3", "# tower 3\nbox 0 0 1 2 2 2 0"},
    {"comment-number", "box 0 0 1 2 2 2 # 2 caf\xE9s", "# 2 caf\xE9s\nbox 0 0 1 2 2 2"},
    {"extra-level", "levelinfo 0 8 5 0 10 50 0 \xE9.png\nlevelinfo 1 8 5 0 10 50 0",
     "# levelinfo 0 8 5 0 10 50 0 \xE9.png\nlevelinfo 1 8 5 0 10 50 0"},
    {"odd-character", "box 0\u00A00 1 2 2 2 tex=a\u2013b.png", "box 0 0 1 2 2 2 tex=a\u2013b.png"},
    {"number-suffix", "box 0 0 1 1.000,5 2 2"},
    {"number-suffix", "box 0 0 1 1,000.5 2 2"},
    {"number-suffix", "box 0 0 1 1,000,000 2 2"},
    {"number-suffix", "box 1.5,2.5,1 2 2 2", "box 1.5 2.5 1 2 2 2"},
    {"line-cut", "pickup Key 5 5 1 30 pickup Key 6 6 1", "pickup Key 5 5 1 30\npickup Key 6 6 1"},
    {"line-cut", "box 0 0 1 2 2 2 add box 5 0 1 2 2 2", "box 0 0 1 2 2 2\nadd box 5 0 1 2 2 2"},
    {"line-cut", "pickup Key 5 5 1 by the gate", "# by the gate\npickup Key 5 5 1"},
    {"line-cut", "pickup Key 5 5 1 gate 2"},
    {"repeated-key", "box 0 0 1 2 2 2 alpha=1 alpha=1 alpha=1", "box 0 0 1 2 2 2 alpha=1"},
    {"comment-key", "box 0 0 1 2 2 2 flags=2048 # was flags=32",
     "# was flags=32\nbox 0 0 1 2 2 2 flags=2048"},
    {"comment-sky", "levelinfo 0 8 5 0 10 50 0 # dusk", "# dusk\nlevelinfo 0 8 5 0 10 50 0"},
    {"number-suffix", "box 0 0 1,25 2 2,5 2 texScaleU=0,5", "box 0 0 1.25 2 2.5 2 texScaleU=0.5"},
    {"number-suffix", "box 1,2,1 2 2 2", "box 1 2 1 2 2 2"},
    {"number-suffix", "box 0 0 1 2m 2 2", "box 0 0 1 2 2 2"},
    {"number-skipped", "box O 0 1 2 2 2 0", "box 0 0 1 2 2 2 0"},
    {"number-skipped", "box \u22124 0 1 2 2 2 0", "box -4 0 1 2 2 2 0"},
    {"number-skipped", "box - 4 0 1 2 2 2 0", "box -4 0 1 2 2 2 0"},
    {"number-skipped", "box 0 0 1 2 2 2 1e39"},
    {"not-finite", "box 0 0 nan 2 2 2"},
    {"out-of-range", "box 1e8 0 0 2 2 2"},
    {"out-of-range", "cyl 0 0 2 1 1 2 9999", "cyl 0 0 2 1 1 2 16"},
    {"line-cut", "light point 0 0 3 255 255 255 1 9 Effect=2 flare=1",
     "light point 0 0 3 255 255 255 1 9 effect=2 flare=1"},
    {"line-cut", "npc Walker 0 0 0 angry=1", "npc Walker 0 0 0"},
    {"spaced-value", "box 0 0 1 2 2 2 0 flags = 2048", "box 0 0 1 2 2 2 0 flags=2048"},
    {"spaced-value", "box 0 0 1 2 2 2 flags=16384 glow=(1, 0.5, 0)",
     "box 0 0 1 2 2 2 flags=16384 glow=(1,0.5,0)"},
    {"spaced-value", "box 0 0 1 2 2 2 texPath=old wall 2.png",
     "box 0 0 1 2 2 2 texPath=\"old wall 2.png\""},
    {"open-quote", "box 0 0 1 2 2 2 texPath=\"a.png flags=2048",
     "box 0 0 1 2 2 2 texPath=\"a.png\" flags=2048"},
    {"quoted-space", "door \"big door.glb\" 0 0 0 0"},
    {"quotes-kept", "npc \"Walker\" 0 0 0", "npc Walker 0 0 0"},
    {"quotes-kept", "zone water 0 0 0 4 4 2 name=\"pool\"", "zone water 0 0 0 4 4 2 name=pool"},
    {"bad-value", "box 0 0 1 2 2 2 flags=UNLIT|TWO_SIDED", "box 0 0 1 2 2 2 flags=3072"},
    {"bad-value", "light point 0 0 3 255 255 255 1 9 effect=torch",
     "light point 0 0 3 255 255 255 1 9 effect=2"},
    {"bad-value", "box 0 0 1 2 2 2 alpha=half"},
    {"not-finite", "Mesh.Static m.glb 0 0 0 0 scale=nan"},
    {"not-finite", "box 0 0 1 2 2 2 texScaleV=nan"},
    {"not-finite", "zone water 0 0 0 4 4 2 name=info swim_up=inf"},
    {"repeated-key", "box 0 0 1 2 2 2 texScaleU=2 uvScaleU=3", "box 0 0 1 2 2 2 uvScaleU=3"},
    {"surplus-numbers", "npc Walker 0 0 0 90", "npc Walker 0 0 0"},
};

const std::vector<LineCase> kBrushCases{
    {"short-brush", "box 0 0 1 3", "box 0 0 1 3 2 2"},
    {"slot-as-rot", "box 0 0 1 2 2 2 3", "box 0 0 1 2 2 2 0 3"},
    {"slot-as-rot", "pyr 0 0 2 2 2 2 45", "pyr 0 0 2 2 2 2 0"},
    {"size-order", "box 40 0 -0.5 20 20 1", "box 40 0 -0.5 20 1 20"},
    {"top-anchor", "cyl 0 0 0 1 1 4", "cyl 0 0 4 1 1 4"},
    {"plane-default", "pln 0 0 9", "pln 0 0 9 0 0 1"},
    {"cut-is-drawn", "box 0 0 4 8 8 1\nsub box 0 0 3 3 6 2"},
    {"cut-order", "sub box 0 0 3 3 6 2 flags=32\nbox 0 0 4 8 8 1",
     "box 0 0 4 8 8 1\nsub box 0 0 3 3 6 2 flags=32"},
    {"cut-disabled", "box 0 0 4 8 8 1\nsub box 0 0 3 3 6 2 flags=34",
     "box 0 0 4 8 8 1\nsub box 0 0 3 3 6 2 flags=32"},
    {"cut-floor", "box 0 0 4 8 8 1\nsub box 0 0 2 3 8 2 flags=32"},
    {"intersect-deletes", "intersect box 0 0 9 4 4 4"},
    {"intersect-deletes", "box 0 0 1 2 2 2\nintersect box 0 0 1 4 4 4"},
    {"collides-as-box", "pln 0 0 5 0 1 1", "pln 0 0 5 0 1 1 flags=268435456"},
    {"beyond-collision", "box 6000 0 0 2 2 2"},
    {"op-ignored", "sub npc Walker 0 0 0", "npc Walker 0 0 0"},
    {"unknown-key", "box 0 0 1 2 2 2 texScale=2", "box 0 0 1 2 2 2 texScaleU=2 texScaleV=2"},
    {"unknown-key", "box 0 0 1 2 2 2 rot=45", "box 0 0 1 2 2 2 45"},
    {"unknown-key", "box 0 0 1 2 2 2 face_py_Flags=2048", "box 0 0 1 2 2 2 facepy_flags=2048"},
    {"new-spelling", "box 0 0 1 2 2 2 flags=128 surfAlpha=0.5",
     "box 0 0 1 2 2 2 flags=128 alpha=0.5"},
    {"flags-not-decimal", "box 0 0 1 2 2 2 flags=0x800", "box 0 0 1 2 2 2 flags=2048"},
    {"flags-too-big", "box 0 0 1 2 2 2 flags=2147485696", "box 0 0 1 2 2 2 flags=-2147481600"},
    {"face-order", "box 0 0 1 2 2 2 facepy_texScaleU=2 flags=2048",
     "box 0 0 1 2 2 2 flags=2048 facepy_texScaleU=2"},
    {"face-flags", "box 0 0 1 2 2 2 flags=2048 facepy_flags=128",
     "box 0 0 1 2 2 2 flags=2048 facepy_flags=2176"},
    {"face-axis", "box 0 0 0.2 8 0.4 8 facepz_texSlot=2", "box 0 0 0.2 8 0.4 8 facepy_texSlot=2"},
    {"face-flag-unused", "box 0 0 1 2 2 2 facepy_flags=2064", "box 0 0 1 2 2 2 facepy_flags=2048"},
    {"path-beats-slot", "box 0 0 1 2 2 2 tex=a.png facepy_texSlot=3"},
    {"slot-as-path", "box 0 0 1 2 2 2 facepy_tex=3", "box 0 0 1 2 2 2 facepy_texSlot=3"},
    {"flag-needs-value", "box 0 0 1 2 2 2 panU=0.1", "box 0 0 1 2 2 2 panU=0.1 flags=262144"},
    {"flag-needs-value", "box 0 0 1 2 2 2 flags=64", "box 0 0 1 2 2 2 flags=64 cutoff=0.5"},
    {"thin-box", "box 0 0 9 2 0.99 2"},
    {"sphere-surface", "sph 0 0 9 1 flags=2048"},
    {"occluder-plane", "box 0 0 1 2 2 2 flags=1"},
    {"fake-lit", "box 0 0 1 2 2 2 flags=4096"},
    {"backdrop-unseen", "box 0 0 1 2 2 2 flags=8"},
    {"sky-zone-missing", "box 100 0 1 2 2 2"},
    {"moire", "box 0 0 9 60 2 60 texScaleU=12 texScaleV=12",
     "box 0 0 9 60 2 60 texScaleU=1 texScaleV=1"},
    {"uv-busy", "box 0 0 9 60 2 60 texScaleU=4 texScaleV=4",
     "box 0 0 9 60 2 60 texScaleU=1 texScaleV=1"},
    {"z-fight", "box 0 0 -0.5 4 1 4 texPath=a.png", "box 0 0 -0.49 4 1.02 4 texPath=a.png"},
    {"water-lit", "box 0 0 0.2 8 0.3 8 flags=262272 panU=1",
     "box 0 0 0.2 8 0.3 8 flags=264320 panU=1"},
    {"pool-solid", "box 0 0 0.2 8 0.3 8 flags=264320 panU=1",
     "box 0 0 0.2 8 0.3 8 flags=268699776 panU=1"},
    {"sheet-solid", "box 0 0 4 0.2 8 6 flags=527488 panV=-1",
     "box 0 0 4 0.2 8 6 flags=268962944 panV=-1"},
    {"sheet-unbacked", "box 0 0 4 0.2 8 6 flags=268962944 panV=-1"},
    {"sheet-rising", "box 0 0 4 0.2 8 6 flags=268962944 panV=1",
     "box 0 0 4 0.2 8 6 flags=268962944 panV=-1"},
    {"gap-too-low", "box 0 0 3 4 1 4"},
};

const std::vector<LineCase> kEntityCases{
    {"too-few-numbers", "npc Walker 0 0"},
    {"word-missing", "pickup 1 2 3"},
    {"key-as-number", "Mesh.Static m.glb 0 0 0 scale=2", "Mesh.Static m.glb 0 0 0 0 scale=2"},
    {"phantom-cube", "trigger Gate -2 -2 0 2 2 6", "trigger Gate -2 -2 -0.6 2 2 6"},
    {"extra-level", "levelinfo 0 8 5 0 10 50 0\nlevelinfo 1 8 5 0 10 50 0",
     "# levelinfo 0 8 5 0 10 50 0\nlevelinfo 1 8 5 0 10 50 0"},
    {"extra-weather", "particles 1 9\nparticles 2 9", "# particles 1 9\nparticles 2 9"},
    {"extra-terrain", "heightmap a b 0 0 0 1 9 1\nheightmap c d 0 0 0 1 9 1",
     "# heightmap a b 0 0 0 1 9 1\nheightmap c d 0 0 0 1 9 1"},
    {"unknown-type", "zone lava 0 0 0 4 4 2 name=a"},
    {"unknown-type", "pickup healthvial 0 0 1", "pickup HealthVial 0 0 1"},
    {"unknown-type", "particles Snow 9", "particles snow 9"},
    {"unknown-type", "light dir 9 9 9 255 255 255 1", "light directional 9 9 9 255 255 255 1"},
    {"respawn-key", "pickup Key 0 0 1 respawn=20", "pickup Key 0 0 1 20"},
    {"dark-light", "light point 0 0 3 255 255 255 1", "light point 0 0 3 255 255 255 1 14"},
    {"dark-light", "light point 0 0 3 255 255 255 1 radius=12",
     "light point 0 0 3 255 255 255 1 12"},
    {"light-units", "light point 0 0 3 1 0.6 0.2 1 9", "light point 0 0 3 255 153 51 1 9"},
    {"light-units", "light spot 0 0 3 0 0 6 255 255 255 1 9 20 60",
     "light spot 0 0 3 0 0 6 255 255 255 1 9 0.94 0.5"},
    {"light-origin", "light directional 0 0 0 255 255 255 1",
     "light directional 40 30 80 255 255 255 1"},
    {"sun-position", "light directional 1 2 -9 255 255 255 1",
     "light directional -1 -2 9 255 255 255 1"},
    {"spot-reversed", "light spot 0 0 3 1 0 0 255 255 255 1 9 0.9 0.8",
     "light spot 0 0 3 -1 0 6 255 255 255 1 9 0.9 0.8"},
    {"light-buried", "light point 0 0 -0.5 255 255 255 1 9", "light point 0 0 0.5 255 255 255 1 9"},
    {"partial-environment", "zone sky 0 0 0 4 4 2 1 90 90 90 name=a",
     "zone sky 0 0 0 4 4 2 1 90 90 90 1 10 100 180 180 200 0.4 name=a"},
    {"environment-both", "zone sky 0 0 0 4 4 2 1 0 0 0 0 0 0 90 90 90 1 name=a",
     "zone sky 0 0 0 4 4 2 1 0 0 0 0 0 0 90 90 90 1 name=a applyFog=0"},
    {"zone-unnamed", "zone water 0 0 0 4 4 2", "zone water 0 0 0 4 4 2 name=zone_water_0"},
    {"zone-duplicate", "zone water 0 0 0 4 4 2 name=a\nzone water 8 8 0 12 12 2 name=a"},
    {"zone-overridden", "zone water 0 0 0 9 9 4 name=a\nzone reverb 1 1 0 3 3 2 name=b"},
    {"jump-too-weak", "zone gravity 0 0 0 4 4 2 name=a jump=5",
     "zone gravity 0 0 0 4 4 2 name=a jump=6.4"},
    {"ladder-short", "zone ladder 0 0 0 1 2 10 name=a",
     "zone ladder -0.25 0 0 1 2 10 name=a ladder_speed=28"},
    {"ladder-short", "zone ladder 0 0 0 1 2 60 name=a"},
    {"portal-no-spawn", "portal Hub 0 0 0 2 2 4"},
    {"portal-two-way", "portal Hub 0 0 0 2 2 4 0 0 2 # home",
     "portal Hub 0 0 0 2 2 4 0 0 2 bidir # home"},
    {"trigger-flags", "trigger Gate 0 0 -0.5 2 2 4 once=1", "trigger Gate 0 0 -0.5 2 2 4 once"},
    {"trigger-flags", "trigger Gate 0 0 -0.5 2 2 4 1", "trigger Gate 0 0 -0.5 2 2 4 once"},
    {"wind-off", "Mesh.Static m.glb 0 0 0 0 wind=0", "Mesh.Static m.glb 0 0 0 0"},
    {"door-keys", "door d.glb 0 0 -0.5 0 key=red", "door d.glb 0 0 -0.5 0 0 key=red"},
    {"emitter-direction", "ParticleEmitter fire 0 0 1", "ParticleEmitter fire 0 0 1 dirY=0 dirZ=1"},
    {"short-levelinfo", "levelinfo coop 8 5 0 10 50 0", "levelinfo 1 8 5 0 10 50 0"},
    {"short-levelinfo", "levelinfo 0 4 sky.png", "levelinfo 0 4 5 0 10 50 0 sky.png"},
    {"skybox-extras", "skybox s.png 0 0 0 topTex=t.png", "skybox s.png 0 0 0"},
    {"sky-seam", "levelinfo 0 8 5 0 10 50 0 a.png b.png", "levelinfo 0 8 5 0 10 50 0 b.png b.png"},
    {"mesh-args", "Mesh.Static m.glb 0 0 0", "Mesh.Static m.glb 0 0 0 0"},
    {"mesh-scale", "Mesh.Static m.glb 0 0 0 0 scale=0", "Mesh.Static m.glb 0 0 0 0 scale=1"},
    {"mesh-outside", "zone sky -20 -20 -5 20 20 30 name=sky\nMesh.Static m.glb 0 500 0 0"},
    {"spawn-args", "playerstart 1 2"},
    {"entity-buried", "box 0 0 2 4 4 4\npickup Key 0 0 1",
     "box 0 0 2 4 4 4\npickup Key -2.8 0 0.7"},
    {"entity-buried", "box 0 0 1 9 2 9\npickup Key 0 0 1", "box 0 0 1 9 2 9\npickup Key 0 0 2.7"},
    {"entity-buried", "box 0 0 4 12 8 12\npickup Key 0 0 1"},
    {"light-buried", "box 0 0 8 9 1 9\nlight point 0 0 8.3 255 255 255 1 9",
     "box 0 0 8 9 1 9\nlight point 0 0 7 255 255 255 1 9"},
    {"entity-floating", "npc Walker 0 0 9", "npc Walker 0 0 0"},
    {"dangling-name", "PathNode gate 0 0 1\nPathNode yard 3 0 1 next=gaet",
     "PathNode gate 0 0 1\nPathNode yard 3 0 1 next=gate"},
};

void checkLineCase(const LineCase& example) {
  INFO(example.rule << ": " << example.text);
  const World world = worldOf(std::string{example.text} + "\n" + kYard);
  // Cuts need their solids first, and so do faces that fight.
  const bool needsYardFirst = example.rule == "cut-floor" || example.rule == "intersect-deletes" ||
                              example.rule == "z-fight";
  const World placed = needsYardFirst ? worldOf(kYard + std::string{example.text}) : world;
  const auto findings = findingsOf(placed, example.rule);
  CHECK(findings.size() == 1);
  if (findings.empty()) return;
  CHECK(findings[0]->severity >= check::findRule(example.rule)->severity);
  CHECK(findings[0]->fixes.empty() == example.fixed.empty());
  if (findings[0]->fixes.empty()) return;

  const std::string after = textAfter(placed, findings[0]->fixes[0]);
  const std::string fixed{example.fixed};
  CHECK(after == (needsYardFirst ? kYard + fixed : fixed + "\n" + kYard));
  const auto remaining = findingsOf(worldOf(after));
  CHECK(check::countFindings(remaining).errors == 0);
  CHECK(findingsOf(worldOf(after), example.rule).empty());
}

TEST_CASE("each trap is found once, and its fix mends it and nothing else") {
  for (const auto* cases : {&kTextCases, &kBrushCases, &kEntityCases}) {
    for (const LineCase& example : *cases) checkLineCase(example);
  }
}

TEST_CASE("the example of every statement is quiet") {
  for (const StatementSpec& spec : statementTable()) {
    INFO(spec.example);
    const std::string before = spec.kind == Kind::PlayerStart ? std::string{kFloor} : kYard;
    CHECK(complaintsOf(before + std::string{spec.example}) ==
          (spec.kind == Kind::Door ? "3 door-idle" : ""));
  }
}

TEST_CASE("a harmless trailing comment, mark or line end is no finding") {
  CHECK(findingsOf(worldOf(kYard + "add box 0 0 1 2 2 2 0 0  # crate 3, by the gate\r\n")).empty());
  CHECK(findingsOf(worldOf("\xEF\xBB\xBF# title\r\n" + kYard)).empty());
  CHECK(findingsOf(worldOf(kYard + "# a path that ends so: C:\\maps\\\n")).empty());
}

TEST_CASE("one cause gives one warning, not one for each of its effects") {
  CHECK(complaintsOf(kYard + "box 0 0 1 2 2 2 0 flags=0x40000 panU=1") == "3 flags-not-decimal");
  CHECK(complaintsOf(kYard + "box O 0 5 2 2 2") == "3 number-skipped");
  CHECK(complaintsOf(kYard + "npc Walker 0 O 0") == "3 line-cut");
}

TEST_CASE("the waterfall recipe, broken over three lines, is reported and joined") {
  const std::string cliff = kYard + "add box 3 0 11 4 22 16 0\n";
  const World world = worldOf(cliff +
                              "add box 0.8 0 11 0.2 22 12 0 \\\n"
                              "    texPath=waterfall_streaks.png texScaleU=1.5 texScaleV=1 \\\n"
                              "    flags=268962944 alpha=0.9 panV=-0.35\n");
  CHECK(complaintsOf(world) == "4 continuation");
  const std::string fixed = withAllFixed(world, "continuation");
  CHECK(fixed == cliff +
                     "add box 0.8 0 11 0.2 22 12 0 texPath=waterfall_streaks.png texScaleU=1.5 "
                     "texScaleV=1 flags=268962944 alpha=0.9 panV=-0.35\n");
  CHECK(complaintsOf(fixed).empty());
}

TEST_CASE("UTF-16 of either byte order is reported and converted") {
  const std::string text = "# Caf\xC3\xA9\r\nplayerstart 0 0 0\r\n";
  for (const bool bigEndian : {false, true}) {
    std::string wide = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : std::string_view{"# Caf\xE9\r\nplayerstart 0 0 0\r\n"}) {
      wide += bigEndian ? std::string{'\0', c} : std::string{c, '\0'};
    }
    CHECK(complaintsOf(wide) == "0 world-empty, 1 utf16");
    CHECK(check::mendPastedText(wide) == text);
  }
}

TEST_CASE("pasted text is mended, and what is sound in it stays") {
  CHECK(check::mendPastedText("\xEF\xBB\xBF// gate\r\nBox \u22124 0 1,5 2 3 2 \\\r\n "
                              "flags=2048\r\nnpc  Walker 0 0 0 90") ==
        "# gate\r\nbox -4 0 1.5 2 3 2 flags=2048\r\nnpc  Walker 0 0 0 90");
  CHECK(check::mendPastedText("Box office hours") == "Box office hours");
}

TEST_CASE("an allow comment silences its rules for the next statement alone") {
  const std::string step = "add box 0 0 0.5 4 1 4 0\n";
  CHECK(complaintsOf(kYard + "# worldcheck: allow moire, step-rise it is a plinth\n# more\n" + step)
            .empty());
  CHECK(complaintsOf("# worldcheck: allow step-rise\n" + kYard + step) == "4 step-rise");

  const World world = worldOf(kYard + "# worldcheck: allow moire on purpose\n" + step);
  const auto allowed = [](const World& in, const check::Finding& finding) {
    Document document = in.document();
    REQUIRE(applyPatch(document, check::allowPatch(document, finding)).has_value());
    return document.text();
  };
  CHECK(allowed(world, *findingsOf(world, "step-rise").at(0)) ==
        kYard + "# worldcheck: allow moire,step-rise on purpose\n" + step);

  const World bare = worldOf(kFloor);
  CHECK(complaintsOf(allowed(bare, *findingsOf(bare).at(0))).empty());
}

TEST_CASE("an allow comment that does nothing is reported, and mended") {
  const std::string step = "add box 0 0 0.5 4 1 4 0";
  const auto mended = [](const std::string& lines) {
    const std::string text = withAllFixed(worldOf(kYard + lines), "allow-ignored");
    CHECK(complaintsOf(text).empty());
    return text.substr(kYard.size());
  };
  CHECK(complaintsOf(kYard + "# worldcheck: allow step-rize\n" + step) ==
        "3 allow-ignored, 4 step-rise");
  CHECK(mended("# worldcheck: allow moir,step_rise a plinth\n" + step) ==
        "# worldcheck: allow moire,step-rise a plinth\n" + step);
  CHECK(mended("# worldcheck: allow moire step-rise\n" + step) ==
        "# worldcheck: allow moire,step-rise\n" + step);
  CHECK(mended(step + " # worldcheck: allow step-rise") ==
        "# worldcheck: allow step-rise\n" + step);
  CHECK(complaintsOf(kYard + "# worldcheck: allow everything") == "3 allow-ignored");
  CHECK(complaintsOf(kYard + "# worldcheck: allow tiling,z-fight moire is the look").empty());
}

TEST_CASE("an infinite texScale is named as such in the sum") {
  const auto findings = findingsOf(worldOf(kYard + "add box 0 0 9 8 2 8 0 texScaleU=inf"), "moire");
  CHECK_THAT(findings.at(0)->message,
             Catch::Matchers::StartsWith("16 x inf by 1 = inf by 16 repeats"));
  CHECK(findings.at(0)->label == "inf repeats");
}

TEST_CASE("a two-sided pane is denser than its alpha, and water is passed over") {
  const std::string pane = kYard + "add box 0 0 2 4 4 0.1 0 alpha=0.5 flags=";
  const World world = worldOf(pane + "1152");
  const check::FindingPtr finding = findingsOf(world, "alpha-doubled").at(0);
  CHECK_THAT(finding->message, Catch::Matchers::Contains("looks like 0.75"));
  CHECK(textAfter(world, finding->fixes.at(0)) == pane + "128");
  CHECK(findingsOf(worldOf(pane + "128"), "alpha-doubled").empty());
  CHECK(findingsOf(worldOf(pane + "268962944 panV=-0.35"), "alpha-doubled").empty());
}

TEST_CASE("repeats of one cause fold into one row, and errors come first") {
  const auto findings = findingsOf(
      worldOf(kYard + "add box 0 0 0.5 2 1 2 0\nadd box 6 0 0.5 2 1 2 0\nplayerstart 1"));
  const std::vector<check::Row> rows = check::foldFindings(findings);
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].first().rule == "spawn-args");
  CHECK(rows[1].findings.size() == 2);
}

}  // namespace
}  // namespace oz::test
