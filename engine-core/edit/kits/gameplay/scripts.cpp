#include "edit/kits/gameplay/scripts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/scripts.hpp"
#include "assets/shipped.hpp"
#include "base/text.hpp"
#include "edit/groups/generated.hpp"
#include "edit/kits/gameplay/recipes.hpp"
#include "edit/kits/ground.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/operations/script_text.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "format/ozls/kit_script.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr std::array kScriptedKinds{Kind::Trigger, Kind::Pickup};
using ScriptsByRole = std::map<std::string, const ScriptFile*, std::less<>>;

std::optional<KitScriptName> scriptNamedBy(const Line& line) {
  if (!line.statement || std::ranges::count(kScriptedKinds, line.statement->kind()) == 0)
    return std::nullopt;
  return kitScriptName(line.statement->word(0));
}

bool writesScripts(const Group* group) {
  const bool isKit = group && group->comment.kind == GroupKind::Kit;
  const KitSpec* spec = isKit ? findKit(group->comment.name) : nullptr;
  return spec && spec->hasScripts;
}

std::string stemOf(const World& world, const Group& kit) {
  for (const ItemId id : kit.items) {
    if (const auto name = scriptNamedBy(*world.find(id)->line)) return std::string{name->stem};
  }
  return {};
}

// The objectives of its own that a kit's script advances.
std::vector<const ScriptFile*> objectivesOf(const Scripts& scripts, const ScriptFile& file) {
  std::vector<const ScriptFile*> objectives;
  for (const ScriptAction& action : file.script.actions) {
    for (const ScriptCommand& command : action.commands) {
      const std::vector<std::string>& words = command.words;
      if (words[0] != "objective" || words.size() < 2 || !kitScriptName(words[1])) continue;
      if (const ScriptFile* aim = scripts.find(words[1], "objective")) objectives.push_back(aim);
    }
  }
  return objectives;
}

ScriptsByRole scriptsNamedIn(const World& world, const Group& kit) {
  const Scripts& scripts = scriptsOf(world.assets());
  ScriptsByRole found;
  for (const ItemId id : kit.items) {
    const Line& line = *world.find(id)->line;
    const std::optional<KitScriptName> name = scriptNamedBy(line);
    const ScriptFile* file = name ? scripts.find(line.statement->word(0)) : nullptr;
    if (!file || isSoundLoop(*world.find(id))) continue;
    found.emplace(name->role, file);
    for (const ScriptFile* objective : objectivesOf(scripts, *file))
      found.emplace("aim", objective);
  }
  return found;
}

// Every world sees every trigger's script, so one that another world has is taken.
bool isUsedElsewhere(const World& world, std::string_view stem) {
  return std::ranges::any_of(scriptsOf(world.assets()).files(), [&](const ScriptFile& file) {
    return !file.inWorldFolder && file.script.name.starts_with(stem);
  });
}

bool isUsedByOthers(const World& world, const Group& kit, std::string_view stem) {
  return std::ranges::any_of(kScriptedKinds, [&](Kind kind) {
    return std::ranges::any_of(world.ids(kind), [&](ItemId id) {
      const std::optional<KitScriptName> name = scriptNamedBy(*world.find(id)->line);
      return name && name->stem == stem && world.groupOf(id) != &kit;
    });
  });
}

// From the world's name and the kit's place, so that two people's new kits differ.
std::string freshStem(const World& now, const Group& kit) {
  const std::string seed = now.assets().place().name() + now.document().find(kit.heading)->text;
  for (int number = 1;; ++number) {
    std::string stem = kitScriptStem(kit.comment.name, fmt::format("{} {}", seed, number));
    if (!isUsedByOthers(now, kit, stem) && !isUsedElsewhere(now, stem)) return stem;
  }
}

class ScriptWriter {
 public:
  ScriptWriter(Change& draft, const World& before) : draft_{draft}, before_{before} {}

  Result<void> write(ItemId heading, HandEdits edits) {
    now_ = now_.updated(draft_.document);
    const Group& kit = *now_.groupOf(heading);
    const Result<PlacedKit> placed = openKit(now_, heading);
    if (!placed) return {};
    if (before_.assets().place().folder.empty())
      return Error{"Save the world first: this kit's scripts are files in its folder"};
    const Kit unposed = reposed(placed->kit, placed->pose, {});
    const auto isSound = [&](const KitOption& option) {
      return checkKitValue(option, unposed.valueOf(option)).has_value();
    };
    if (!std::ranges::all_of(findKit(unposed.name)->options, isSound)) return {};
    KitBuilder builder{unposed, Surroundings{now_, placed->pose, &kit}};
    if (!findKit(unposed.name)->build(builder) || builder.scripts.empty()) return {};

    // The copies of a prefab are handed each other's lines, and keep their own names.
    const Group* was = before_.groupHeadedBy(heading);
    const bool isOld = writesScripts(was) && !stemOf(before_, *was).empty();
    const std::string oldStem = isOld ? stemOf(before_, *was) : stemOf(now_, kit);
    const ScriptsByRole olds = isOld ? scriptsNamedIn(before_, *was) : scriptsNamedIn(now_, kit);
    const bool keepsStem =
        !oldStem.empty() && oldStem != builder.scriptStem() && !isUsedElsewhere(now_, oldStem) &&
        (isOld ? !isUsedByOthers(before_, *was, oldStem) : !isUsedByOthers(now_, kit, oldStem));
    const std::string stem = keepsStem ? oldStem : freshStem(now_, kit);
    for (const ItemId id : kit.items)
      draft_.document.replace(id, withScriptStem(now_.find(id)->text(), stem));

    for (const KitScript& script : builder.scripts) {
      const std::string name = fmt::format("{}_{}", stem, script.role);
      std::string bytes =
          stampedKitScript(fmt::format("entity \"{}\" : {} {{\n{}}}\n", name, script.type,
                                       replaceAll(script.body, builder.scriptStem(), stem)));
      const auto old = olds.find(script.role);
      if (old != olds.end() && edits == HandEdits::Keep && isEdited(old->second->path))
        bytes = renamedScript(*old->second, olds, oldStem, stem, name);
      put(name, bytes, edits);
      if (script.type == "objective") objectives_.push_back(name);
      if (script.body.find(kKeyImage) != std::string::npos) bringImage(kKeyImage);
    }
    return {};
  }

  Result<void> listObjectives() {
    for (const std::string& name : objectives_) {
      const World after = worldAfter(draft_, before_);
      const std::vector<Objective> listed =
          missionOf(after.assets()).value_or(Mission{}).objectives;
      if (std::ranges::count(listed, name, &Objective::name) > 0) continue;
      if (Result<void> added = addObjective(draft_, after, name); !added) return added;
    }
    return {};
  }

 private:
  static std::string renamedScript(const ScriptFile& old, const ScriptsByRole& olds,
                                   std::string_view oldStem, std::string_view stem,
                                   std::string_view name) {
    std::string bytes = old.bytes;
    // Save as may have given the objective a name of another form.
    if (const auto aim = olds.find("aim"); aim != olds.end())
      bytes =
          withObjectivesRenamed(bytes, {{aim->second->script.name, fmt::format("{}_aim", stem)}});
    return withScriptName(replaceAll(bytes, oldStem, stem), name);
  }

  bool isEdited(const Path& file) const {
    const FileBytes bytes = fileIn(draft_, before_, file);
    return bytes && !isAsKitWroteIt(*bytes);
  }

  void put(const std::string& name, const std::string& bytes, HandEdits edits) {
    const ScriptFile* known = scriptsOf(before_.assets()).find(name);
    const Path file = known && known->inWorldFolder
                          ? known->path
                          : before_.assets().place().folder / pathFromText(name + ".ozls");
    // An edit may have left it so that it does not load.
    if (edits == HandEdits::Keep && isEdited(file)) return;
    const FileBytes present = fileIn(draft_, before_, file);
    if (!present || splitAtSpaces(*present) != splitAtSpaces(bytes))
      setFile(draft_, before_, file, sharedBytes(bytes));
  }

  void bringImage(std::string_view written) {
    const Assets& assets = before_.assets();
    if (!assets.place().root || assets.resolve(written, PathUse::Sky)) return;
    if (FileBytes bytes = shippedTexture(written))
      setFile(draft_, before_, *assets.place().root / pathFromText(written), std::move(bytes));
  }

  Change& draft_;
  const World& before_;
  World now_ = before_;
  std::vector<std::string> objectives_;
};

Result<void> removeUnusedScripts(Change& draft, const World& before) {
  std::set<std::string, std::less<>> unused;
  for (const auto& [index, line] : draft.document.since(before.document()).removed) {
    if (scriptNamedBy(*line)) unused.emplace(line->statement->word(0));
  }
  if (unused.empty()) return {};
  const World now = before.updated(draft.document);
  for (const Kind kind : kScriptedKinds) {
    for (const ItemId id : now.ids(kind))
      unused.erase(std::string{now.find(id)->statement().word(0)});
  }
  const Scripts& scripts = scriptsOf(before.assets());
  const auto remove = [&](const ScriptFile& file) {
    // One that has just been written again has a user.
    if (file.inWorldFolder && isAsKitWroteIt(file.bytes) && !draft.files.contains(file.path))
      setFile(draft, before, file.path, nullptr);
  };
  for (const std::string& name : unused) {
    const ScriptFile* file = scripts.find(name);
    if (!file || !file->inWorldFolder || isUsedBeside(before.assets(), name)) continue;
    remove(*file);
    for (const ScriptFile* objective : objectivesOf(scripts, *file)) {
      remove(*objective);
      const World after = worldAfter(draft, before);
      if (!missionOf(after.assets())) continue;
      if (Result<void> gone = removeObjective(draft, after, objective->script.name); !gone)
        return gone;
    }
  }
  return {};
}

// The top of what would hide a cube here, at most a storey under `bottom`.
std::optional<double> coverAt(const World& world, DVec2 centre, double bottom, const Group* own) {
  constexpr double kDeepest = 4;
  constexpr double kCubeHalf = 0.49;
  double lowest = kEndless;
  for (const DVec2 corner : {DVec2{-1, -1}, DVec2{-1, 1}, DVec2{1, -1}, DVec2{1, 1}}) {
    const DVec2 at = centre + corner * kCubeHalf;
    double top = -kEndless;
    for (const Item* solid :
         solidsIn(world, {{at - 0.01, bottom - kDeepest}, {at + 0.01, bottom}})) {
      if (!own || world.groupOf(solid->id()) != own) top = std::max(top, exactBounds(*solid).max.z);
    }
    if (top == -kEndless) return std::nullopt;
    const std::optional<terrain::GroundSpot> drawn = terrain::drawnGroundAt(world, at);
    lowest = std::min({lowest, top, drawn && drawn->height > top - 1 ? drawn->height : top});
  }
  return lowest;
}

}  // namespace

Result<void> settleKitScripts(Change& draft, const World& before) {
  const Delta delta = draft.document.since(before.document());
  const auto concerns = [](const Delta::Placed& placed) {
    return placed.line->statement ? scriptNamedBy(*placed.line).has_value()
                                  : groupOpenedBy(placed.line->text) == GroupKind::Kit;
  };
  Ids headings;
  std::optional<World> now;
  for (const Delta::Placed& placed : delta.added) {
    if (!concerns(placed)) continue;
    if (!now) now = before.updated(draft.document);
    const Group* kit = now->groupOf(placed.line->id);
    if (writesScripts(kit) && (headings.empty() || headings.back() != kit->heading))
      headings.push_back(kit->heading);
  }
  ScriptWriter writer{draft, before};
  for (const ItemId heading : headings) {
    if (Result<void> done = writer.write(heading, HandEdits::Keep); !done) return done;
  }
  if (Result<void> listed = writer.listObjectives(); !listed) return listed;
  return removeUnusedScripts(draft, before);
}

std::vector<Path> editedScriptsOf(const World& world, const Group& kit) {
  std::vector<Path> files;
  if (!writesScripts(&kit)) return files;
  for (const auto& [role, file] : scriptsNamedIn(world, kit)) {
    if (!isAsKitWroteIt(file->bytes)) files.push_back(file->path);
  }
  return files;
}

Result<void> writeKitScripts(Change& draft, const World& world, ItemId heading, HandEdits edits) {
  if (!writesScripts(world.groupOf(heading))) return {};
  ScriptWriter writer{draft, world};
  if (Result<void> done = writer.write(heading, edits); !done) return done;
  return writer.listObjectives();
}

std::string withCubeBuried(const World& world, const Item& trigger, const Group* own) {
  constexpr double kUnderTheSurface = 0.6;
  constexpr std::size_t kOtherCorner = 3;
  const Extents box = *extentsOf(trigger);
  // At a wall or an edge, the corner may have to give a little to find cover.
  constexpr std::array kGives{0.0, kUnderTheSurface, -kUnderTheSurface};
  DVec3 first = box.min - DVec3{0, 0, kUnderTheSurface};
  DVec3 second = box.max;
  std::optional<double> best;
  for (std::size_t give = 0; give < kGives.size() * kGives.size() && !best; ++give) {
    for (const DVec2 side : {DVec2{-1, -1}, DVec2{1, -1}, DVec2{-1, 1}, DVec2{1, 1}}) {
      const DVec2 reach = side * DVec2{box.size()} / 2.0;
      const DVec2 corner = DVec2{box.centre()} + reach +
                           side * DVec2{kGives[give % kGives.size()], kGives[give / kGives.size()]};
      std::optional<double> cover = coverAt(world, corner, box.min.z, own);
      if (cover) cover = roundedTo(std::min(*cover, box.min.z), 2);
      if (!cover || (best && *cover <= *best)) continue;
      best = cover;
      first = {corner, *cover - kUnderTheSurface};
      second = {DVec2{box.centre()} - reach, box.max.z};
    }
  }
  return withPoint(withPoint(trigger.text(), 0, rounded(first, kTurnedDecimals)), kOtherCorner,
                   rounded(second, kTurnedDecimals));
}

std::string withScriptStem(const std::string& line, std::string_view stem) {
  if (line.find("kit_") == std::string::npos) return line;
  const Line read{.text = line, .statement = readStatement(line)};
  const std::optional<KitScriptName> name = scriptNamedBy(read);
  return name ? withWord(line, 0, fmt::format("{}_{}", stem, name->role)).value_or(line) : line;
}

}  // namespace oz::edit
