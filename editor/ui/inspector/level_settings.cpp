#include <fmt/core.h>

#include "actions/icons.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/script_edits.hpp"
#include "format/numbers.hpp"
#include "ui/inspector/inspector.hpp"
#include "world/atmosphere.hpp"

namespace oz::editor {
namespace {

// Says who else uses a script, and offers a copy. Its fields open once the mapper has chosen.
std::optional<edit::Sharing> drawSharing(Ui& ui, const std::string& script,
                                         std::span<const std::string> others,
                                         const Operation& copy) {
  if (others.empty()) return edit::Sharing::Refuse;
  const bool isForAll = ui.editor.scriptsChangedForAll.contains(script);
  wrappedLabel(fmt::format("{} {}.", isForAll ? "Changes also reach" : "This is also used by",
                           printable(join(others, ", "))),
               theme::kWarning);
  if (isForAll) return edit::Sharing::ChangeForAll;
  if (ImGui::Button("Copy for this map"))
    ui.edit("Copy a shared script", ui.editor.selected(), copy);
  ui.mark("copy " + script);
  ImGui::SameLine(0, 4);
  if (ImGui::Button("Change for all")) ui.editor.scriptsChangedForAll.insert(script);
  ui.mark("share " + script);
  return std::nullopt;
}

// The Game view is where the air shows.
void changeAir(Ui& ui, ItemId zone, const edit::ZoneAir& air, edit::Sharing sharing) {
  ui.editor.views.mode = render::ViewMode::Game;
  ui.preview("Set fog and ambient", {zone}, [=](Change& draft, const World& world) {
    return edit::setZoneAir(draft, world, zone, air, sharing);
  });
}

void drawAddButton(Ui& ui, const char* text, Kind kind) {
  const auto add = [kind](Change& draft, const World& world) {
    return edit::addEntity(draft, world, specOf(kind), DVec3{0});
  };
  if (ImGui::Button(fmt::format("{} {}", icon::kAdd, text).c_str())) ui.edit(text, {}, add);
  ui.mark(text);
}

void drawSky(Ui& ui) {
  const World& world = ui.editor.world();
  const Item* info = world.levelInfo();
  if (info) {
    drawWords(Form{ui, {info->id()}});
  } else {
    drawAddButton(ui, "Add level info", Kind::LevelInfo);
  }
  const Item* start = world.playerStart();
  const Item* zone = skyZoneAt(world, start ? start->as<PlayerStart>()->feet : Vec3{0});
  if (zone) return drawZoneAir(ui, *zone);
  wrappedLabel(
      "No sky zone holds the spawn, so the game's start-up fog hides all beyond 100 units. Place a "
      "zone, and set its type to sky.",
      theme::kDim);
}

void drawWeather(Ui& ui) {
  const Item* weather = ui.editor.world().weather();
  if (!weather) return drawAddButton(ui, "Add weather", Kind::Particles);
  const Form form{ui, {weather->id()}};
  drawNumbers(form, 0, form.spec().numbers.size());
}

Words scriptNamesOf(const World& world, std::string_view type) {
  Words names;
  for (const ScriptFile* file : scriptsOf(world.assets()).ofType(type))
    names.push_back(file->script.name);
  return names;
}

// What this world holds that the objective could count.
Words targetsIn(const World& world, std::string_view type) {
  Words targets{"*"};
  for (const ItemId id : world.ids(type == "kill" ? Kind::Npc : Kind::Pickup)) {
    const std::string_view word = world.find(id)->statement().word(0);
    if (std::find(targets.begin(), targets.end(), word) == targets.end())
      targets.emplace_back(word);
  }
  return targets;
}

void drawObjective(Ui& ui, const Objective& objective) {
  constexpr std::array<std::string_view, 2> kTypes{"kill", "collect"};
  ImGui::PushID(objective.name.c_str());
  ImGui::AlignTextToFramePadding();
  label(printable(objective.name));
  tooltip(objective.file ? printable(pathText(objective.file->path))
                         : "It has no script, and counts as one kill");
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 30);
  if (flatButton(icon::kRemove)) {
    ui.edit("Remove an objective", {}, [name = objective.name](Change& draft, const World& world) {
      return edit::removeObjective(draft, world, name);
    });
  }
  tooltip("Remove it from the mission", {}, "Its script stays.");
  const std::optional<edit::Sharing> sharing = drawSharing(
      ui, objective.name, edit::othersUsingObjective(ui.editor.world().assets(), objective.name),
      [name = objective.name](Change& draft, const World& world) {
        return edit::copyObjective(draft, world, name);
      });
  const auto setter = [&](std::string key) {
    return [&ui, name = objective.name, sharing, key = std::move(key)](const std::string& value) {
      ui.edit("Set the objective's " + key, {}, [=](Change& draft, const World& world) {
        return edit::setObjectiveStat(draft, world, name, key, trim(value),
                                      sharing.value_or(edit::Sharing::Refuse));
      });
    };
  };
  ImGui::BeginDisabled(!sharing);
  keyRow("type");
  if (const auto chosen = choiceField(ui, "##objective type", objective.type, kTypes))
    setter("type")(std::string{kTypes[*chosen]});
  keyRow("target", "The type of NPC or pickup that counts; * is any");
  offeringField(ui, "##target", objective.target, setter("target"),
                [&] { return targetsIn(ui.editor.world(), objective.type); });
  keyRow("count");
  numberField(ui, "count", objective.count, [set = setter("count")](double count) {
    set(formatRounded(std::max(count, 1.0), 0));
  });
  ImGui::EndDisabled();
  ImGui::PopID();
}

void drawMission(Ui& ui) {
  const World& world = ui.editor.world();
  if (ui.editor.workspace.isUntitled())
    return wrappedLabel("Save the world first: a mission names the world's folder.", theme::kDim);
  const std::optional<Mission> mission = missionOf(world.assets());
  if (!mission)
    wrappedLabel("No mission names this world. An objective or a next map makes one.", theme::kDim);
  for (const Objective& objective : mission ? mission->objectives : std::vector<Objective>{})
    drawObjective(ui, objective);

  formRow("Add objective", "The name of an objective's script; a new name makes one");
  const auto add = [&ui](const std::string& name) {
    ui.edit("Add an objective", {}, [name](Change& draft, const World& snapshot) {
      return edit::addObjective(draft, snapshot, trim(name));
    });
  };
  offeringField(ui, "##new objective", "", add, [&] { return scriptNamesOf(world, "objective"); });
  formRow("Next mission",
          "The mission is complete when the player takes a portal to this one's world");
  const auto setNext = [&ui](const std::string& name) {
    ui.edit("Set the next mission", {}, [name](Change& draft, const World& snapshot) {
      return edit::setMissionStat(draft, snapshot, "next", trim(name));
    });
  };
  offeringField(ui, "##next", mission ? mission->next : "", setNext,
                [&] { return scriptNamesOf(world, "mission"); });
  if (!mission || mission->next.empty()) return;
  wrappedLabel(mission->nextWorld.empty() ? "No mission script of that name was found."
                                          : "The next map is " + printable(mission->nextWorld),
               theme::kDim);
}

}  // namespace

void drawZoneAir(Ui& ui, const Item& zone) {
  constexpr float kThinnestFog = 0.0005F;
  constexpr float kThickestFog = 0.2F;
  constexpr Vec3 kUsualAmbient{0.5F};
  const edit::ZoneAir before = edit::zoneAir(ui.editor.world(), zone);
  edit::ZoneAir air = before;
  const std::string script = ui.editor.world().zoneName(zone);
  const std::optional<edit::Sharing> sharing =
      drawSharing(ui, script, edit::othersUsingZoneScript(ui.editor.world().assets(), script),
                  [id = zone.id()](Change& draft, const World& world) {
                    return edit::copyZoneScript(draft, world, id);
                  });
  ImGui::BeginDisabled(!sharing);
  const auto switchRow = [&](const char* name, bool isOn, std::string_view help) {
    const float width = formRow(name, help);
    const float top = ImGui::GetCursorPosY();
    ImGui::SetCursorPosY(top + 3);
    const std::optional<bool> on = switchField(ui, fmt::format("##{} on", name).c_str(), isOn);
    if (!on.value_or(isOn)) return false;
    ImGui::SameLine();
    ImGui::SetCursorPosY(top);
    ImGui::SetNextItemWidth(width - ImGui::GetItemRectSize().x - ImGui::GetStyle().ItemSpacing.x);
    return true;
  };
  air.fog = switchRow("Fog", air.fog.has_value(), "The zone's script sets it on entry")
                ? std::optional{air.fog.value_or(edit::ScriptedFog{})}
                : std::nullopt;
  if (air.fog) {
    air.fog->colour = colourField(ui, "##script fog", air.fog->colour).value_or(air.fog->colour);
    formRow("Density", "Outdoor maps use 0.003 to 0.007. Ctrl+click to type.");
    ImGui::SliderFloat("##density", &air.fog->density, kThinnestFog, kThickestFog, "%.4f",
                       ImGuiSliderFlags_Logarithmic);
    ui.mark("density");
  }
  air.ambient = switchRow("Ambient", air.ambient.has_value(), "The zone's script sets it on entry")
                    ? std::optional{air.ambient.value_or(kUsualAmbient)}
                    : std::nullopt;
  if (air.ambient)
    air.ambient = colourField(ui, "##script ambient", *air.ambient).value_or(*air.ambient);
  ImGui::EndDisabled();
  if (sharing && air != before) changeAir(ui, zone.id(), air, *sharing);
}

void drawLevelSettings(Ui& ui) {
  if (formSection(ui, "Sky and air")) drawSky(ui);
  if (formSection(ui, "Mission")) drawMission(ui);
  if (formSection(ui, "Weather")) drawWeather(ui);
  const Item* info = ui.editor.world().levelInfo();
  if (!info || !formSection(ui, "Game")) return;
  const Form form{ui, {info->id()}};
  drawNumbers(form, 0, form.spec().numbers.size());
  drawKeys(form);
}

}  // namespace oz::editor
