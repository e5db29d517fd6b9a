// Names that must match a script, a world or a node.

#include <algorithm>
#include <map>
#include <set>

#include "assets/scripts.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "format/ozone/writer.hpp"
#include "world/terrain_parts.hpp"

namespace oz::check {

const Rules kReferenceRules{
    {"dangling-name", kWarning, "A name matches nothing",
     "A script, world, node, objective or mission of that name does not exist. Scripts go by the "
     "name inside the file. It is an info for a zone or light that needs no script, or when the "
     "game's scripts are not at hand."},
    {"sound-zone-script", kWarning, "A sound zone runs no script",
     "Make it a reverb zone, which runs on_enter and on_exit."},
    {"objective-stuck", kWarning, "An objective never completes",
     "The game counts only the types kill and collect, and never completes a count of 0. A script "
     "advances any other type with `objective Name += 1`."},
    {"next-mismatch", kWarning, "No portal leads to the next mission",
     "A mission completes when the player takes a portal to the world of its next mission. Add "
     "one, or change next."},
};

namespace {

constexpr std::size_t kLongestObjectiveName = 31;
// Seeking a near miss costs as much as there are names.
constexpr std::size_t kMostNamesCompared = 500'000;

// What the author meant by a script that the game loses, perhaps for its encoding or line ends.
Script asMeant(const ScriptFile& file) {
  return readScript(replaceAll(asUtf8(file.bytes), "\r", "\n"));
}

class ReferenceSurvey {
 public:
  ReferenceSurvey(const World& world, std::vector<Finding>& findings)
      : world_{world},
        scripts_{scriptsOf(world.assets())},
        root_{world.assets().place().root},
        findings_{findings} {}

  void run() {
    for (const ScriptFile& file : scripts_.files()) {
      if (file.script.loads) {
        survey(file, file.script);
      } else {
        survey(file, asMeant(file));
      }
    }
    world_.forEach<Zone>(Kind::Zone,
                         [&](const Item& item, const Zone& zone) { checkZoneScript(item, zone); });
    world_.forEach<Light>(Kind::Light, [&](const Item& item, const Light& light) {
      if (!light.name.empty())
        needScript(item, light.name, "light", false, "so the name does nothing");
    });
    world_.forEach<Trigger>(Kind::Trigger, [&](const Item& item, const Trigger& trigger) {
      needScript(item, trigger.script, "trigger", true, "so the trigger does nothing");
    });
    world_.forEach<Portal>(
        Kind::Portal, [&](const Item& item, const Portal& portal) { checkTarget(item, portal); });
    checkPathNodes();
    if (const auto mission = missionOf(world_.assets())) checkMission(*mission);
    useTypeScripts();
    checkScripts(world_, std::vector<const ScriptFile*>{used_.begin(), used_.end()}, findings_);
    if (compared_ <= kMostNamesCompared) return;
    LineFindings{world_, ItemId::None, findings_}.info(
        "check-incomplete",
        "So many names match nothing that the later ones were not searched for slips");
  }

 private:
  void survey(const ScriptFile& file, const Script& meant) {
    const std::string world = world_.assets().place().name();
    const bool isOurMission =
        meant.type == "mission" && !world.empty() && unquoted(meant.statText("world")) == world;
    if (file.inWorldFolder || isOurMission || meant.name == world) used_.insert(&file);
    const ScriptValue* named = meant.type == "mission" ? file.script.stat("world") : nullptr;
    if (named && named->text != world && equalsIgnoringCase(named->text, world)) {
      ScriptFindings{world_, file, findings_}.warnOfSlip(
          named->valueRange, "dangling-name",
          "A world's name counts in its letter case, so this mission has none", world);
    }
    if (!file.script.loads) lost_.emplace(meant.name, &file);
    for (const ScriptLoss& loss : meant.losses) {
      if (loss.reason == ScriptLoss::Reason::SecondEntity) lost_.emplace(loss.subject, &file);
    }
  }

  // The game's own pickups and NPCs are not the mapper's to mend, unless the map's logic is in
  // them.
  void useTypeScripts() {
    const auto isLogic = [](const ScriptLine& line) {
      return line.instruction.verb == Verb::SetWorldFlag ||
             line.instruction.verb == Verb::Objective;
    };
    for (const Kind kind : {Kind::Pickup, Kind::Npc}) {
      std::set<std::string> types;
      for (const ItemId id : world_.ids(kind))
        types.insert(lowerCase(world_.find(id)->statement().word(0)));
      for (const ScriptFile& file : scripts_.files()) {
        if (!types.contains(lowerCase(file.script.name))) continue;
        const bool isTheGames = isAmong(specOf(kind).words[0].choices, file.script.name);
        if (!isTheGames || std::ranges::any_of(linesOf(file), isLogic)) used_.insert(&file);
      }
    }
  }

  std::optional<std::string_view> suggest(std::string_view name,
                                          std::span<const std::string_view> names) {
    compared_ += names.size();
    return compared_ > kMostNamesCompared ? std::nullopt : nearestName(name, names);
  }

  // A script of this name that the game loses has a finding of its own.
  bool isLostScript(std::string_view name) {
    const auto lost = lost_.find(name);
    if (lost == lost_.end()) return false;
    used_.insert(lost->second);
    return true;
  }

  void needScript(const Item& item, const std::string& name, std::string_view type, bool matters,
                  std::string_view effect) {
    if (const ScriptFile* file = scripts_.find(name)) {
      used_.insert(file);
      return;
    }
    if (name.starts_with('"') || isLostScript(name)) return;
    std::vector<std::string_view> spare;
    for (const ScriptFile* file : scripts_.ofType(type)) {
      if (!zoneNames().contains(file->script.name)) spare.push_back(file->script.name);
    }
    const auto meant = suggest(name, spare);
    // Without a game root, the script may well exist in the game.
    const bool certain =
        root_.has_value() || (item.kind() == Kind::Zone && !scripts_.ofType(type).empty());
    LineFindings notes{world_, item.id(), findings_};
    notes
        .add("dangling-name", warningIf(meant || (matters && certain)),
             fmt::format("No {} script {} named {}, {}{}", type, certain ? "is" : "at hand is",
                         excerpt(name), effect,
                         meant ? fmt::format(". There is one named {}", *meant) : ""))
        .cause = meant || matters ? name : std::string{type};
    notes.pointAt(name);
    if (!meant) return;
    notes.fix(fmt::format("Write {}", *meant), item.kind() == Kind::Trigger
                                                   ? withWord(item.text(), 0, *meant)
                                                   : withText(item.text(), Key::Name, *meant));
  }

  const std::set<std::string>& zoneNames() {
    if (!zoneNames_) {
      zoneNames_.emplace();
      world_.forEach<Zone>(Kind::Zone,
                           [&](const Item&, const Zone& zone) { zoneNames_->insert(zone.name); });
    }
    return *zoneNames_;
  }

  void checkZoneScript(const Item& item, const Zone& zone) {
    if (zone.name.empty()) return;
    if (isTerrainPart(world_, item.id()) && !scripts_.find(zone.name, "skyzone")) return;
    if (zone.type != ZoneType::Sound) {
      const bool needsFog = zone.type == ZoneType::Sky && !zone.fog;
      return needScript(item, zone.name, "skyzone", needsFog,
                        needsFog ? "so the start-up fog stays and hides everything beyond 100 units"
                                 : "so nothing runs on entering the zone");
    }
    const ScriptFile* file = scripts_.find(zone.name, "skyzone");
    if (!file || file->script.actions.empty()) return;
    LineFindings notes{world_, item.id(), findings_};
    notes.warn(
        "sound-zone-script",
        fmt::format("A sound zone runs no actions, so those of {} never run. Make it a reverb zone",
                    excerpt(zone.name)));
    notes.fix("Make it a reverb zone", withWord(item.text(), 0, "reverb"));
  }

  void checkTarget(const Item& item, const Portal& portal) {
    if (!root_ || portal.world.starts_with('"') || worldExists(world_.assets(), portal.world))
      return;
    const auto meant = suggest(portal.world, worldNames(world_.assets()));
    LineFindings notes{world_, item.id(), findings_};
    notes.warn(
        "dangling-name",
        fmt::format("There is no GameData/Worlds/{}/World.ozone, so this portal's load fails",
                    excerpt(portal.world)));
    notes.pointAt(portal.world);
    if (meant && worldExists(world_.assets(), *meant))
      notes.fix(fmt::format("Write {}", *meant), withWord(item.text(), 0, *meant));
  }

  void checkPathNodes() {
    std::vector<std::string_view> names;
    world_.forEach<PathNode>(
        Kind::PathNode, [&](const Item&, const PathNode& node) { names.push_back(node.name); });
    std::sort(names.begin(), names.end());
    world_.forEach<PathNode>(Kind::PathNode, [&](const Item& item, const PathNode& node) {
      const auto missing =
          std::find_if(node.next.begin(), node.next.end(), [&](const std::string& name) {
            return !name.empty() && !std::binary_search(names.begin(), names.end(), name);
          });
      if (missing == node.next.end()) return;
      LineFindings notes{world_, item.id(), findings_};
      notes.warn(
          "dangling-name",
          fmt::format("No PathNode is named {}, so NPCs go on to another node", excerpt(*missing)));
      const auto meant = suggest(*missing, names);
      if (!meant || meant == node.name) return;
      std::vector<std::string> next = node.next;
      next[missing - node.next.begin()] = *meant;
      notes.fix(fmt::format("Write {}", *meant), withText(item.text(), Key::Next, join(next, ",")));
    });
  }

  void checkCounting(const Objective& objective) {
    constexpr std::array<std::string_view, 2> kCounted{"kill", "collect"};
    ScriptFindings notes{world_, *objective.file, findings_};
    const Script& script = objective.file->script;
    // What the reader loses has a finding of its own.
    if (!script.losses.empty()) return;
    if (const ScriptValue* count = script.stat("count"); count && objective.count <= 0) {
      notes.warn(count->valueRange, "objective-stuck",
                 "An objective with a count of 0 never completes");
    } else if (!isAmong(kCounted, objective.type) &&
               !scriptFacts(world_.assets()).objectivesAdvanced.contains(objective.name)) {
      const ScriptValue* type = script.stat("type");
      notes.warnOfSlip(
          type ? type->valueRange : script.nameRange, "objective-stuck",
          fmt::format("In single player the game counts nothing for {}, and no script advances "
                      "this objective",
                      type ? "the type " + excerpt(type->text) : "an objective without a type"),
          type ? nearestName(type->text, kCounted) : std::nullopt);
    }
  }

  void checkObjective(ScriptFindings& notes, const Objective& objective, ByteRange range) {
    if (objective.name.size() > kLongestObjectiveName) {
      notes.warn(range, "script-value",
                 fmt::format("The objective's name {} is over 31 bytes, and the game cuts it short",
                             excerpt(objective.name)));
    }
    if (objective.file) {
      used_.insert(objective.file);
      return checkCounting(objective);
    }
    if (objective.name.find('"') != std::string::npos || isLostScript(objective.name)) return;
    const auto meant = suggest(objective.name, namesOfType("objective"));
    notes.warnOfSlip(
        range, "dangling-name",
        fmt::format("No objective script is named {}, so the game takes it for \"kill 1\"",
                    excerpt(objective.name)),
        meant, warningIf(root_ || meant));
  }

  std::vector<std::string_view> namesOfType(std::string_view type) const {
    std::vector<std::string_view> names;
    for (const ScriptFile* file : scripts_.ofType(type)) names.push_back(file->script.name);
    return names;
  }

  void checkMission(const Mission& mission) {
    ScriptFindings notes{world_, *mission.file, findings_};
    const Script& script = mission.file->script;
    std::size_t at = mission.objectives.empty() ? 0 : script.stat("objectives")->valueRange.begin;
    for (const Objective& objective : mission.objectives) {
      const std::size_t begin = mission.file->bytes.find(objective.name, at);
      at = begin + objective.name.size();
      checkObjective(notes, objective, {begin, at});
    }
    if (mission.next.empty() || mission.next.starts_with('"')) return;
    const ByteRange range = script.stat("next")->valueRange;
    // Missions are named after their worlds by custom, so the name will do where the script is not
    // at hand.
    const std::string& next = mission.nextWorld.empty() ? mission.next : mission.nextWorld;
    if (root_ && !scripts_.find(mission.next, "mission") && !isLostScript(mission.next)) {
      const auto meant = suggest(mission.next, namesOfType("mission"));
      return notes.warnOfSlip(
          range, "dangling-name",
          fmt::format("next names a mission, and none is named {}, so this mission never completes",
                      excerpt(mission.next)),
          meant == script.name ? std::nullopt : meant);
    }
    bool leadsThere = false;
    world_.forEach<Portal>(Kind::Portal, [&](const Item&, const Portal& portal) {
      leadsThere = leadsThere || portal.world == next;
    });
    if (leadsThere) return;
    notes.warn(range, "next-mismatch",
               fmt::format("The next mission is in {}, and no portal of this world leads there, "
                           "so this mission never completes",
                           excerpt(next)));
  }

  const World& world_;
  const Scripts& scripts_;
  std::optional<Path> root_;
  std::vector<Finding>& findings_;
  std::set<const ScriptFile*> used_;  // they lie in one vector, so this is file order
  std::map<std::string, const ScriptFile*, std::less<>> lost_;  // by the name that was meant
  std::optional<std::set<std::string>> zoneNames_;
  std::size_t compared_ = 0;
};

}  // namespace

void checkReferences(const World& world, std::vector<Finding>& findings) {
  ReferenceSurvey{world, findings}.run();
}

}  // namespace oz::check
