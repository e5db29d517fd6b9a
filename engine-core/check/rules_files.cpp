// The rule table's rows about other files, and the opt-in audits.

#include "check/rule_rows.hpp"

namespace oz::check {
namespace {

constexpr auto kFileRules = std::to_array<Rule>({
    {"asset-missing", kError, "A file does not exist",
     "The game shows a default in its place. A backslash, which fails only on Linux, is a warning. "
     "A world with no game root gets one info instead."},
    {"asset-packaged", kInfo, "A file comes from a package",
     "It is not on disk, and the game finds it under System/Data, perhaps by its base name alone. "
     "The game's validator reports it as missing."},
    {"asset-case", kError, "A path has the wrong letter case",
     "It loads on Windows and not on Linux. Spell it as on disk."},
    {"asset-absolute", kError, "A path is absolute",
     "It loads on one machine only. Begin it at GameData/ or in the world's folder."},
    {"sky-path", kWarning, "A sky's path begins in the world's folder",
     "The game seeks levelinfo skies from its root only. Begin the path at GameData/."},
    {"image-undecodable", kWarning, "The game cannot decode an image",
     "It reads PNG, BMP, GIF, QOI and DDS, but not JPEG or TGA, and shows a default instead. Save "
     "it as PNG."},
    {"model-undecodable", kWarning, "A model cannot be read",
     "The glTF file is damaged or lacks a part. Export it again."},
    {"asset-huge", kWarning, "An image or model is too large",
     "It is over a limit that the message names. Scale it down."},
    {"dangling-name", kWarning, "A name matches nothing",
     "A script, world, node, objective or mission of that name does not exist. Scripts go by the "
     "name inside the file. It is an info for a zone or light that needs no script, or when the "
     "game's scripts are not at hand."},
    {"script-lost", kWarning, "The game loses a script",
     "A script must be UTF-8 with no byte-order mark, and hold one entity of a known type."},
    {"script-key", kWarning, "The game ignores a script's key",
     "Mission and objective keys belong in stats, and reverb on the zone's line."},
    {"script-value", kWarning, "A value in stats is misread",
     "Quotes stay in it, a space ends it, and on Linux a CR stays too. Write bare values and LF "
     "line ends."},
    {"sound-zone-script", kWarning, "A sound zone runs no script",
     "Make it a reverb zone, which runs on_enter and on_exit."},
    {"next-mismatch", kWarning, "No portal leads to the next mission",
     "A mission completes when the player takes a portal to the world of its next mission. Add "
     "one, or change next."},
    {"profile-invalid", kWarning, "ozedit.json cannot be read",
     "The checks and the play-test fall back on the game's usual constants. Mend what the message "
     "names."},
    {"check-incomplete", kWarning, "A part of the world was not checked",
     "It would take too long: thousands of brushes overlap, or the file is no world. Remove the "
     "repeated lines."},
});

constexpr auto kAuditRules = std::to_array<Rule>({
    {"perf-draw-calls", kWarning, "Too many draw calls",
     "A plain brush is one, and a brush with flags or face keys is six. The budget is 500. Needs "
     "--perf."},
    {"perf-per-face", kWarning, "Too many brushes drawn face by face",
     "The budget is 100. Needs --perf."},
    {"perf-lights", kWarning, "Too many lights", "The budget is 24. Needs --perf."},
    {"perf-particles", kWarning, "Too many particles",
     "Rate times life, over all emitters, has a budget of 20,000. Needs --perf."},
    {"perf-meshes", kWarning, "Too many meshes", "The budget is 100. Needs --perf."},
    {"refs-missing", kError, "A reference in the game data dangles",
     "Add the file, or list its name in tools/assetrefs-allow.txt. Needs --asset-refs."},
    {"refs-case", kError, "A reference has the wrong letter case",
     "Spell it as on disk. Needs --asset-refs."},
    {"refs-absolute", kError, "A reference is absolute",
     "Begin it at GameData/. Needs --asset-refs."},
    {"refs-code-case", kError, "A path in C++ source has the wrong case",
     "Spell it as on disk. Needs --asset-refs."},
    {"refs-total", kError, "The sum of broken references",
     "The game's validator counts this one too. Needs --asset-refs."},
    {"refs-no-root", kWarning, "There is no game data to audit",
     "Run --asset-refs on a world in GameData/Worlds."},
});

}  // namespace

std::vector<RuleFamily> fileRuleFamilies() {
  return {{"Files and scripts", kFileRules}, {"Opt-in audits", kAuditRules}};
}

}  // namespace oz::check
