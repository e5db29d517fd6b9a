// What stands between the player and the end of the map, as the proof has found it.

#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "nav/proof/explorer.hpp"

namespace oz::check {

const Rules kProgressRules{
    {"exit-blocked", kError, "No way leads out",
     "No portal or change_world takes a player from the spawn on to the next world. Add an exit, "
     "or "
     "open the way to it."},
    {"lethal-way", kError, "The only way ends the game",
     "A player has 100 health and one more life, and the least harm on the way takes both. on_tick "
     "runs 60 times a second. Lower the damage, shorten the way, or add another."},
    {"teleport-target", kError, "A teleport holds the player fast",
     "It ends in a solid, over nothing, or in a teleport that leads back. Write teleport x height "
     "y, "
     "with the floor's height plus 2."},
    {"arrival-trapped", kError, "Another world's portal leads nowhere",
     "A player who comes from that world is stuck, or cannot reach this one's exit. Open the way, "
     "or "
     "move that portal's arrival point."},
    {"softlock", kWarning, "A step after which there is no way on",
     "Once this has run, the player can no longer reach an exit, and nothing undoes it. Let the "
     "trigger run again, or leave another way."},
    {"objective-short", kWarning, "An objective cannot be completed",
     "It counts only NPCs or pickups whose type is exactly its target, and what scripts add. Too "
     "few "
     "lie on a way that ends at the exit. Add some, or lower the count."},
    {"objective-conflict", kWarning, "Objectives exclude each other",
     "Each can be completed, but no one game completes both. Add a way back from one to the "
     "other."},
    {"needs-trick", kWarning, "The way needs a trick",
     "The exit or an objective takes a crouch in mid-jump, turning round and round on a ladder, or "
     "a "
     "glitch. A plain running jump takes a ledge of 3.15."},
    {"not-proved", kWarning, "Something cannot be followed",
     "A timer, a script that reads health or XP, sideways gravity or a missing heightmap. Whatever "
     "it might do counts as possible, and a map that depends on it is not proved."},
};

namespace {

using SnagKind = nav::Snag::Kind;

std::string_view ruleOf(SnagKind kind) {
  switch (kind) {
    case SnagKind::NoExit:
      return "exit-blocked";
    case SnagKind::Lethal:
      return "lethal-way";
    case SnagKind::HeldFast:
      return "teleport-target";
    case SnagKind::DeadArrival:
      return "arrival-trapped";
    case SnagKind::Softlock:
      return "softlock";
    case SnagKind::Objective:
      return "objective-short";
    case SnagKind::Conflict:
      return "objective-conflict";
    case SnagKind::Trick:
      return "needs-trick";
    case SnagKind::Doubt:
      break;
  }
  return "not-proved";
}

// The usual slip is the world's own order, x y height; the next is the feet for the eye.
void offerTeleportFixes(LineFindings& notes, const nav::Reach& reach, const ScriptFile& file) {
  constexpr std::size_t kTeleportWords = 4;
  const Vec3 toFeet{0, 0, reach.map.profile().eyeHeight};
  const auto landsWell = [&](Vec3 eye) {
    return nav::landingAt(reach.map, eye - toFeet).floor.has_value();
  };
  nav::forEachCommand(file, [&](const Program& program, const Instruction& each) {
    if (each.verb != Verb::Teleport || landsWell(each.point())) return;
    const ScriptCommand& command =
        file.script.actions[&program - file.programs.data()].commands[each.command];
    if (command.words.size() != kTeleportWords) return;
    const Vec3 eye = each.point();
    for (const Vec3 meant :
         {Vec3{eye.x, eye.z, eye.y}, eye + toFeet, Vec3{eye.x, eye.z, eye.y} + toFeet}) {
      if (!landsWell(meant)) continue;
      const std::string line =
          fmt::format("teleport {} {} {}", measure(meant.x), measure(meant.z), measure(meant.y));
      std::string bytes = file.bytes;
      bytes.replace(command.range.begin, command.range.end - command.range.begin, line);
      notes.offer({"Write " + line,
                   {{edit::RewriteFile{
                       file.path, {sharedBytes(file.bytes), sharedBytes(std::move(bytes))}}}}});
      return;
    }
  });
}

}  // namespace

void checkProgress(const nav::Reach& reach, std::vector<Finding>& findings) {
  const World& world = reach.map.course().world();
  for (const nav::Snag& snag : reach.snags) {
    ItemId item = snag.sensor ? snag.sensor->item : ItemId::None;
    if (!snag.sensor && snag.kind == SnagKind::Doubt && world.heightmap())
      item = world.heightmap()->id();
    std::string message = nav::asSentence(snag.text);
    if (snag.kind == SnagKind::Objective) message = "The mission falls short: " + snag.text;
    const std::string_view rule = ruleOf(snag.kind);
    LineFindings notes{world, item, findings};
    Finding& finding = notes.add(rule, findRule(rule)->severity, std::move(message));
    finding.label = snag.label;
    if (snag.at) {
      finding.at = snag.at;
      finding.shapes = {boxAround(*snag.at, {reach.map.clearance(), reach.map.clearance(), 0})};
    }
    if (snag.kind == SnagKind::HeldFast && snag.sensor->script)
      offerTeleportFixes(notes, reach, *snag.sensor->script);
  }
}

}  // namespace oz::check
