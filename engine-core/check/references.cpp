// Names that must match a script, a world or a node, and the scripts themselves.

#include <algorithm>
#include <set>
#include <utility>

#include "assets/scripts.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/asset_paths.hpp"
#include "check/families.hpp"
#include "format/layout.hpp"
#include "format/writer.hpp"

namespace oz::check {
namespace {

using Loss = ScriptLoss::Reason;

constexpr std::size_t kLongestObjectiveName = 31;
// Seeking a near miss costs as much as there are names.
constexpr std::size_t kMostSuggestions = 200;

std::string spliced(const std::string& bytes, ByteRange range, std::string_view text) {
  return std::string{bytes}.replace(range.begin, range.end - range.begin, text);
}

bool isMissionType(std::string_view type) {
  return type == "mission" || type == "objective" || type == "trigger";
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
      const bool isOurs =
          file.inWorldFolder ||
          (file.script.type == "mission" && !world_.assets().place().name().empty() &&
           unquoted(file.script.statText("world")) == world_.assets().place().name());
      if (isOurs) used_.insert(&file);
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
    for (const ScriptFile* file : used_) {
      checkLosses(*file);
      if (root_) checkScriptPaths(*file);
    }
  }

 private:
  std::optional<std::string_view> suggest(std::string_view name,
                                          std::span<const std::string_view> names) {
    return ++suggestions_ > kMostSuggestions ? std::nullopt : nearestName(name, names);
  }

  // A script of this name that the game loses has a finding of its own.
  bool isLostScript(std::string_view name) {
    for (const ScriptFile& file : scripts_.files()) {
      const auto& losses = file.script.losses;
      const bool isSecond = std::any_of(losses.begin(), losses.end(), [&](const ScriptLoss& loss) {
        return loss.reason == Loss::SecondEntity && loss.subject == name;
      });
      if (!isSecond && (file.script.loads || file.script.name != name)) continue;
      used_.insert(&file);
      return true;
    }
    return false;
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
    Notes notes{world_, item.id(), findings_};
    notes
        .add("dangling-name", warningIf(meant || (matters && certain)),
             fmt::format("No {} script {} named {}, {}{}", type, certain ? "is" : "at hand is",
                         excerpt(name), effect,
                         meant ? fmt::format(". There is one named {}", *meant) : ""))
        .cause = meant || matters ? name : std::string{type};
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
    if (zone.type != ZoneType::Sound) {
      const bool needsFog = zone.type == ZoneType::Sky && !zone.fog;
      return needScript(item, zone.name, "skyzone", needsFog,
                        needsFog ? "so the start-up fog stays and hides everything beyond 100 units"
                                 : "so nothing runs on entering the zone");
    }
    const ScriptFile* file = scripts_.find(zone.name, "skyzone");
    if (!file || file->script.actions.empty()) return;
    Notes notes{world_, item.id(), findings_};
    notes.warn(
        "sound-zone-script",
        fmt::format("A sound zone runs no actions, so those of {} never run. Make it a reverb zone",
                    excerpt(zone.name)));
    notes.fix("Make it a reverb zone", withWord(item.text(), 0, "reverb"));
  }

  std::vector<std::string_view> worldNames() const {
    std::vector<std::string_view> names;
    for (const FolderEntry& entry : world_.assets().list(worldsFolderOf(*root_))) {
      if (entry.isFolder) names.push_back(entry.name);
    }
    return names;
  }

  bool worldExists(std::string_view name) const {
    const std::vector<std::string_view> names = worldNames();
    const bool listed = std::find(names.begin(), names.end(), name) != names.end();
    return (listed &&
            world_.assets().stamp(worldsFolderOf(*root_) / pathFromText(name) / kWorldFileName)) ||
           world_.assets().stamp(packedWorldFile(*root_, name));
  }

  void checkTarget(const Item& item, const Portal& portal) {
    if (!root_ || portal.world.starts_with('"') || worldExists(portal.world)) return;
    const auto meant = suggest(portal.world, worldNames());
    Notes notes{world_, item.id(), findings_};
    notes.warn(
        "dangling-name",
        fmt::format("There is no GameData/Worlds/{}/World.ozone, so this portal's load fails",
                    excerpt(portal.world)));
    if (meant && worldExists(*meant))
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
      Notes notes{world_, item.id(), findings_};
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

  Finding& noteIn(const ScriptFile& file, int line, std::string_view rule, Severity severity,
                  const std::string& message) {
    findings_.push_back({.rule = rule,
                         .severity = severity,
                         .message = message,
                         .cause = message,
                         .file = pathText(file.path),
                         .fileLine = line});
    return findings_.back();
  }

  void offerRewrite(const ScriptFile& file, std::string description, std::string after) {
    findings_.back().fixes.push_back({std::move(description),
                                      {},
                                      std::make_shared<const FileRewrite>(
                                          FileRewrite{file.path, file.bytes, std::move(after)})});
  }

  void checkObjective(const Mission& mission, const Objective& objective) {
    const int line = mission.file->script.stat("objectives")->line;
    if (objective.name.size() > kLongestObjectiveName) {
      noteIn(*mission.file, line, "script-value", Severity::Warning,
             fmt::format("The objective's name {} is over 31 bytes, and the game cuts it short",
                         excerpt(objective.name)));
    }
    if (!objective.file) {
      if (objective.name.find('"') != std::string::npos || isLostScript(objective.name)) return;
      noteIn(*mission.file, line, "dangling-name", warningIf(root_.has_value()),
             fmt::format("No objective script is named {}, so the game takes it for \"kill 1\"",
                         excerpt(objective.name)));
      return;
    }
    used_.insert(objective.file);
  }

  void checkMission(const Mission& mission) {
    for (const Objective& objective : mission.objectives) checkObjective(mission, objective);
    if (mission.next.empty() || mission.next.starts_with('"')) return;
    const int line = mission.file->script.stat("next")->line;
    // Missions are named after their worlds by custom, so the name will do where the script is not
    // at hand.
    const std::string& next = mission.nextWorld.empty() ? mission.next : mission.nextWorld;
    if (root_ && !scripts_.find(mission.next, "mission") && !isLostScript(mission.next)) {
      noteIn(
          *mission.file, line, "dangling-name", Severity::Warning,
          fmt::format("next names a mission, and none is named {}, so this mission never completes",
                      excerpt(mission.next)));
      return;
    }
    bool leadsThere = false;
    world_.forEach<Portal>(Kind::Portal, [&](const Item&, const Portal& portal) {
      leadsThere = leadsThere || portal.world == next;
    });
    if (leadsThere) return;
    noteIn(*mission.file, line, "next-mismatch", Severity::Warning,
           fmt::format("The next mission is in {}, and no portal of this world leads there, so "
                       "this mission never completes",
                       excerpt(next)));
  }

  void checkScriptPath(const ScriptFile& file, int line, std::string_view path) {
    const std::array places{SearchPlace{*root_}, SearchPlace{file.path.parent_path()}};
    const PathMatch match = matchPath(world_.assets(), path, places);
    if (path.empty() || match.status == PathMatch::Status::Exact) return;
    // Warnings, since the game's validator fails a world for these only with --asset-refs.
    if (match.status == PathMatch::Status::WrongCase) {
      noteIn(file, line, "asset-case", Severity::Warning,
             fmt::format("{} will not load on Linux. On disk it is {}", excerpt(path),
                         excerpt(match.spelling)));
    } else if (match.status == PathMatch::Status::Absolute) {
      noteIn(file, line, "asset-absolute", Severity::Warning,
             fmt::format("{} is absolute, and loads on one machine only", excerpt(path)));
    } else {
      noteIn(file, line, "asset-missing", Severity::Warning,
             fmt::format("{} does not exist under the game root", excerpt(path)));
    }
  }

  void checkScriptPaths(const ScriptFile& file) {
    for (const ScriptValue& field : file.script.fields) {
      if (field.key == "skybox" || field.key == "music")
        checkScriptPath(file, field.line, field.text);
    }
    for (const ScriptAction& action : file.script.actions) {
      for (const ScriptCommand& command : action.commands) {
        // By its quotes, so that the call form, play_sound("x.wav"), is seen too.
        const auto parts = split(command.range.in(file.bytes), '"');
        if (parts.size() < 3) continue;
        const std::string_view verb = trim(parts[0].substr(0, parts[0].find('(')));
        if (verb == "play_sound" || verb == "set_skybox")
          checkScriptPath(file, command.line, parts[1]);
        if (verb != "change_world" || worldExists(parts[1])) continue;
        noteIn(file, command.line, "dangling-name", Severity::Warning,
               fmt::format("There is no GameData/Worlds/{}/World.ozone, so change_world fails",
                           excerpt(parts[1])));
      }
    }
  }

  void noteLostScript(const ScriptFile& file, const ScriptLoss& loss) {
    const auto lose = [&](const std::string& message) {
      noteIn(file, loss.line, "script-lost", Severity::Warning, message);
    };
    if (loss.reason == Loss::ByteOrderMark) {
      lose("A byte-order mark makes the game lose this script. Save it as UTF-8 without one");
      offerRewrite(file, "Remove the mark", spliced(file.bytes, loss.range, ""));
    } else if (loss.reason == Loss::Utf16) {
      lose("This script is UTF-16, so the game loses it. Save it as UTF-8");
      offerRewrite(file, "Convert it to UTF-8", asUtf8(file.bytes));
    } else if (loss.reason == Loss::UnknownType) {
      const std::optional<std::string_view> meant =
          loss.subject == "zone" ? "skyzone" : nearestName(loss.subject, scriptTypes());
      lose(fmt::format("{} is no script type, so the game loses this script{}",
                       excerpt(loss.subject), meant ? fmt::format(". Write {}", *meant) : ""));
      if (meant)
        offerRewrite(file, fmt::format("Write {}", *meant),
                     spliced(file.bytes, loss.range, *meant));
    } else if (file.bytes.find('\r') != std::string::npos &&
               file.bytes.find('\n') == std::string::npos) {
      lose("This script's lines end in CR alone, so a comment swallows the rest. Save it with LF");
      offerRewrite(file, "Convert the line ends to LF", replaceAll(file.bytes, "\r", "\n"));
    } else if (loss.reason == Loss::SecondEntity) {
      lose(fmt::format(
          "A file holds one entity, so the game never reads {}. Give it a file of its own",
          excerpt(loss.subject)));
    } else {
      lose(loss.reason == Loss::Unclosed
               ? "This brace is never closed; braces in strings and comments count too"
               : "The game loses this script: it must begin entity \"name\" : type {");
    }
  }

  void checkLosses(const ScriptFile& file) {
    bool saidCr = false;
    for (const ScriptLoss& loss : file.script.losses) {
      const std::string key = excerpt(loss.subject);
      const std::string_view text = loss.range.in(file.bytes);
      if (loss.reason == Loss::UnknownKey) {
        const bool belongsInStats = isMissionType(file.script.type);
        noteIn(
            file, loss.line, "script-key", Severity::Warning,
            fmt::format("The game ignores {} here{}", key,
                        belongsInStats ? ". Put it in stats { }"
                                       : (key.starts_with("reverb")
                                              ? ". Reverb is set by the numbers of the zone's line"
                                              : "")));
      } else if (loss.reason == Loss::QuotedStat) {
        noteIn(file, loss.line, "script-value", Severity::Warning,
               fmt::format("In stats the game keeps the quotes of {}, so {} matches nothing",
                           excerpt(text), key));
        if (unquoted(text) != text)
          offerRewrite(file, "Remove the quotes", spliced(file.bytes, loss.range, unquoted(text)));
      } else if (loss.reason == Loss::CutStat) {
        if (text.starts_with('"')) continue;
        noteIn(file, loss.line, "script-value", Severity::Warning,
               fmt::format(
                   "A space ends a value in stats, so the game reads only the start of {} = {}",
                   key, excerpt(text)));
        if (text.find(',') != std::string_view::npos)
          offerRewrite(file, "Remove the spaces",
                       spliced(file.bytes, loss.range, replaceAll(text, " ", "")));
      } else if (loss.reason != Loss::CarriageReturn) {
        noteLostScript(file, loss);
      } else if (!std::exchange(saidCr, true)) {
        noteIn(file, loss.line, "script-value", Severity::Warning,
               "On Linux the CR of each line end stays in a stats value, so names miss and numbers "
               "are text. Save the script with LF");
        offerRewrite(file, "Convert the line ends to LF", replaceAll(file.bytes, "\r\n", "\n"));
      }
    }
  }

  const World& world_;
  const Scripts& scripts_;
  std::optional<Path> root_;
  std::vector<Finding>& findings_;
  std::set<const ScriptFile*> used_;  // they lie in one vector, so this is file order
  std::optional<std::set<std::string>> zoneNames_;
  std::size_t suggestions_ = 0;
};

}  // namespace

void checkReferences(const World& world, std::vector<Finding>& findings) {
  ReferenceSurvey{world, findings}.run();
}

}  // namespace oz::check
