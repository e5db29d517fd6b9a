#include "state/text/scripts.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "edit/kits/build.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/operations/script_text.hpp"
#include "format/numbers.hpp"
#include "language/links.hpp"

namespace oz::editor {
namespace {

const Item* scriptOwnerAmong(const World& world, const Ids& selection) {
  const Item* item = selection.size() == 1 ? world.find(selection.front()) : nullptr;
  return item && (item->as<Zone>() || item->as<Trigger>()) ? item : nullptr;
}

// A kit is selected as a whole, and a large selection is not about any one script.
const Item* scriptedItemOf(const Editor& editor) {
  constexpr std::size_t kMostItems = 32;
  if (editor.selected().size() > kMostItems) return nullptr;
  const Item* found = nullptr;
  for (const ItemId id : editor.selected()) {
    const Item& item = *editor.world().find(id);
    if (language::scriptOf(editor.world(), item)) found = &item;
  }
  return found;
}

// As a script writes them: x, the eye's height, y.
std::string teleportNumbers(const World& world, DVec3 feet) {
  return fmt::format("{} {} {}", formatRounded(feet.x),
                     formatRounded(feet.z + decimal(world.profile().eyeHeight)),
                     formatRounded(feet.y));
}

}  // namespace

const Item* selectedScriptOwner(const Editor& editor) {
  return scriptOwnerAmong(editor.world(), editor.selected());
}

const ScriptFile* selectedScript(const Editor& editor) {
  const Item* item = scriptedItemOf(editor);
  return item ? language::scriptOf(editor.world(), *item) : nullptr;
}

bool showsAScript(const Editor& editor) {
  const Path& file = editor.texts->script.script;
  return !file.empty() && editor.world().assets().stamp(file);
}

bool followSelectedScript(Editor& editor) {
  TextPanes& texts = *editor.texts;
  const Item* item = scriptedItemOf(editor);
  const std::pair now{item ? item->id() : ItemId::None,
                      item ? selectedScript(editor)->path : Path{}};
  if (std::exchange(texts.followedByScript, now) == now || !item || texts.focused == &texts.script)
    return false;
  if (texts.script.script != now.second)
    texts.script = {.script = now.second, .revealsCaret = true};
  return true;
}

void showFindingInScript(Editor& editor, const check::Finding& finding) {
  const Place& place = finding.place;
  if (!lowerCase(place.file).ends_with(".ozls")) return;
  const auto line = static_cast<std::size_t>(std::max(place.line - 1, 0));
  succeeded(editor, showText(editor,
                             {pathFromText(place.file),
                              language::onLine(line, place.columns.begin, place.columns.end)},
                             false));
}

Result<void> openScript(Editor& editor, std::string_view name) {
  const ScriptFile* file = scriptsOf(editor.world().assets()).find(name);
  if (!file) return Error{"No script is named " + printable(name)};
  const std::vector<ScriptAction>& actions = file->script.actions;
  std::size_t offset = file->script.body.begin;
  if (!actions.empty())
    offset =
        actions[0].commands.empty() ? actions[0].body.begin : actions[0].commands.back().range.end;
  const Point caret = Text{editor.world(), file->path}.pointAt(offset);
  return showText(editor, {file->path, {caret, caret}}, true);
}

Result<void> addScript(Change& draft, const World& world, std::string_view name,
                       std::string_view type) {
  if (world.assets().place().folder.empty())
    return Error{"Save the world first: a script lies in its folder"};
  if (Result<void> fits = edit::checkScriptName(name); !fits) return fits;
  if (scriptsOf(world.assets()).find(name))
    return Error{fmt::format("A script is named {} already", printable(name))};
  edit::provideScript(draft, world, name, edit::starterScript(name, type));
  return {};
}

Result<std::string> provideOwnScript(Change& draft, const World& world, const Item& owner) {
  std::string name = owner.as<Zone>() ? world.zoneName(owner) : owner.as<Trigger>()->script;
  if (language::scriptOf(world, owner)) return name;
  if (Result<void> added = addScript(draft, world, name, owner.as<Zone>() ? "skyzone" : "trigger");
      !added)
    return added.error();
  return name;
}

std::vector<TeleportTarget> selectedTargets(const World& world, const Ids& selection) {
  if (selection.empty()) return {};
  if (const Group* group = world.groupOf(selection.front())) {
    if (group->comment.name != "teleporter" || edit::kitHolding(world, selection) != group->heading)
      return {};
    const Result<edit::PlacedKit> placed = edit::openKit(world, group->heading);
    if (!placed) return {};
    return {{.feet = placed->kit.to, .kit = group->heading}};
  }
  const Item* owner = scriptOwnerAmong(world, selection);
  const ScriptFile* file = owner ? language::scriptOf(world, *owner) : nullptr;
  if (!file) return {};
  std::vector<TeleportTarget> targets;
  for (const auto& [eye, numbers] : language::teleportsIn(*file))
    targets.push_back(
        {{decimal(eye.x), decimal(eye.y), decimal(eye.z) - decimal(world.profile().eyeHeight)},
         targets.size()});
  return targets;
}

Result<void> moveTarget(Change& draft, const World& world, const TeleportTarget& target) {
  if (target.kit != ItemId::None) {
    return edit::changeKits(draft, world, {target.kit}, [&](edit::Kit& kit) {
      kit.to = target.feet;
      return Result<void>{};
    });
  }
  const ScriptFile& file = *language::scriptOf(world, *scriptOwnerAmong(world, draft.selection));
  const ByteRange range = language::teleportsIn(file).at(target.index).numbers;
  edit::setFile(draft, world, file.path,
                sharedBytes(std::string{file.bytes}.replace(range.begin, range.end - range.begin,
                                                            teleportNumbers(world, target.feet))));
  return {};
}

Result<void> teleportSelectionTo(Change& draft, const World& world, DVec3 feet) {
  if (std::vector<TeleportTarget> targets = selectedTargets(world, draft.selection);
      !targets.empty()) {
    targets.front().feet = feet;
    return moveTarget(draft, world, targets.front());
  }
  const Item* owner = scriptOwnerAmong(world, draft.selection);
  if (!owner || world.groupOf(owner->id()))
    return Error{"Select one trigger or zone, or a teleporter"};
  const Result<std::string> name = provideOwnScript(draft, world, *owner);
  if (!name) return name.error();
  const World after = edit::worldAfter(draft, world);
  const ScriptFile& file = *scriptsOf(after.assets()).find(*name);
  const std::vector<ScriptCall> calls =
      callsOf(&file, owner->as<Zone>() ? ScriptEvent::ZoneEnter : ScriptEvent::TriggerEnter);
  const std::string action = calls.empty() ? "on_enter" : calls.front().program->action;
  edit::setFile(draft, world, file.path,
                sharedBytes(edit::withScriptCommand(file.bytes, action, "teleport",
                                                    "teleport " + teleportNumbers(world, feet))));
  return {};
}

}  // namespace oz::editor
