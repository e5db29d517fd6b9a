#include "ui/inspector/terrain_inspector.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "tools/terrain/terrain_tools.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

template <typename Edit>
void changeGroundTool(Ui& ui, Edit change) {
  ui.later([&editor = ui.editor, change] { change(editor.tools.terrain); });
}

std::optional<bool> switchRow(Ui& ui, std::string_view name, std::string_view help, const char* id,
                              bool value) {
  formRow(name, help);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
  const std::optional<bool> changed = switchField(ui, id, value);
  tooltip(help);
  return changed;
}

void drawGroundPalette(Ui& ui) {
  constexpr float kLeastButton = 84;
  constexpr float kGap = 3;
  const float room = ImGui::GetContentRegionAvail().x;
  const int columns = std::clamp(static_cast<int>(room / kLeastButton), 1, 4);
  const float width = (room + kGap) / static_cast<float>(columns) - kGap;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGap, kGap});
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  int index = 0;
  for (const GroundToolSpec& spec : groundToolTable()) {
    if (index++ % columns != 0) ImGui::SameLine();
    const bool isOn = &spec == &specOf(ui.editor.tools.terrain.tool);
    if (flatButton(fmt::format("{}  {}", spec.icon, spec.label).c_str(), isOn, width))
      ui.request({"terrain-tool", std::string{spec.name}});
    ui.mark(fmt::format("terrain-tool {}", spec.name));
    tooltip(spec.label, {}, spec.hint);
  }
  ImGui::PopStyleVar(2);
}

void drawGroundSlider(Ui& ui, const char* name, std::string_view help, float TerrainTool::*member,
                      terrain::Span limits) {
  float value = ui.editor.tools.terrain.*member;
  formRow(name, help);
  const bool isShare = limits.high == 1;
  if (ImGui::SliderFloat(
          fmt::format("##{}", name).c_str(), &value, limits.low, limits.high,
          isShare ? "%.2f" : "%.1f",
          ImGuiSliderFlags_AlwaysClamp | (isShare ? 0 : ImGuiSliderFlags_Logarithmic))) {
    changeGroundTool(ui, [=](TerrainTool& tool) { tool.*member = value; });
  }
  ui.mark(fmt::format("terrain {}", name));
}

void drawLandform(Ui& ui) {
  const TerrainTool& settings = ui.editor.tools.terrain;
  const terrain::Landform& form = settings.landform;
  formRow("Shape");
  if (const auto shape = choiceField(
          ui, "##shape", terrain::nameOf(terrain::kShapeNames, form.shape), terrain::kShapeNames))
    changeGroundTool(
        ui, [=](TerrainTool& tool) { tool.landform.shape = static_cast<terrain::Shape>(*shape); });
  formRow("Seed", "Each number gives another landform");
  numberField(ui, "terrain seed", form.seed, [&ui](double seed) {
    changeGroundTool(ui, [=](TerrainTool& tool) {
      tool.landform.seed = static_cast<std::uint32_t>(std::clamp(seed, 0.0, 1e6));
    });
  });
  formRow("Height", "From the lowest point to the highest");
  textField(
      ui, "##terrain height", form.height ? formatRounded(*form.height) : "",
      [&ui](const std::string& text) {
        changeGroundTool(ui, [height = exactNumber(text)](TerrainTool& tool) {
          tool.landform.height.reset();
          if (height)
            tool.landform.height =
                static_cast<float>(std::clamp<double>(*height, 0, terrain::kMostHeight));
        });
      },
      "to suit the size");
  formRow(
      "Image",
      "A grey image of 8 or 16 bits, in place of the shape. Black is z 0, and white the height");
  textField(
      ui, "##terrain image", settings.image,
      [&ui](const std::string& text) {
        changeGroundTool(ui, [text](TerrainTool& tool) { tool.image = unquoted(trim(text)); });
      },
      "none");
  if (const auto closed =
          switchRow(ui, "Closed", "An unseen wall round the edge keeps the player in", "##new edge",
                    form.closed))
    changeGroundTool(ui, [=](TerrainTool& tool) { tool.landform.closed = *closed; });
}

void drawGroundBrush(Ui& ui) {
  constexpr terrain::Span kShares{0.05F, 1};
  const TerrainTool& settings = ui.editor.tools.terrain;
  if (settings.tool == GroundTool::Paint) {
    formRow("Material");
    if (const auto material =
            choiceField(ui, "##material", terrain::nameOf(terrain::kLayerNames, settings.material),
                        std::span{terrain::kLayerNames}.first(terrain::kMaterialCount)))
      changeGroundTool(
          ui, [=](TerrainTool& tool) { tool.material = static_cast<terrain::Layer>(*material); });
  }
  drawGroundSlider(ui, "Radius", "Keys , and . or Ctrl+wheel", &TerrainTool::radius,
                   terrain::kRadii);
  if (settings.tool >= GroundTool::Hole) return;
  if (settings.tool != GroundTool::Ramp)
    drawGroundSlider(ui, "Strength", "Keys - and =", &TerrainTool::strength, kShares);
  if (settings.tool != GroundTool::Crags)
    drawGroundSlider(ui, "Falloff", "Keys 9 and 0", &TerrainTool::falloff, kShares);
  if (settings.tool == GroundTool::Terrace)
    drawGroundSlider(ui, "Step", "The height of one terrace", &TerrainTool::terraceStep, {1, 30});
}

void drawPathOptions(Ui& ui, terrain::CurveKind kind) {
  const char* sizeName = kind == terrain::CurveKind::River ? "Depth" : "Height";
  const bool hasSize = kind != terrain::CurveKind::Trail;
  drawGroundSlider(ui, "Width", "Of the next path", &TerrainTool::width, terrain::kCurveWidths);
  if (hasSize)
    drawGroundSlider(ui, sizeName, "Of the next path", &TerrainTool::size, terrain::kCurveSizes);
  const std::optional<terrain::Curve> curve = touchedCurve(ui.editor);
  if (!curve || !formSection(ui, "This path")) return;
  const auto change =
      [&ui, id = *ui.editor.tools.terrain.curve](std::function<void(terrain::Curve&)> edit) {
        ui.later([&editor = ui.editor, id, edit = std::move(edit)] {
          succeeded(editor, changeCurve(editor, id, edit));
        });
      };
  const auto fitting = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1e3)); };
  const float width = curve->points.front().width;
  const bool isEven =
      std::ranges::all_of(curve->points, [&](const auto& point) { return point.width == width; });
  formRow("Width", "At every point. Shift+drag a point to set its own");
  numberField(ui, "path width", isEven ? std::optional{decimal(width)} : std::nullopt,
              [=](double value) {
                change([=](terrain::Curve& changed) {
                  for (terrain::CurvePoint& point : changed.points) point.width = fitting(value);
                });
              });
  if (hasSize) {
    formRow(sizeName);
    numberField(ui, "path size", decimal(curve->size), [=](double value) {
      change([=](terrain::Curve& changed) { changed.size = fitting(value); });
    });
  }
  if (ImGui::Button("Go on from its end"))
    changeGroundTool(ui, [](TerrainTool& tool) { tool.extendsCurve = true; });
  ImGui::SameLine(0, 4);
  if (ImGui::Button("Reverse"))
    change([](terrain::Curve& changed) { std::ranges::reverse(changed.points); });
  tooltip("A cliff faces to its right. A river on level ground flows from its first point");
  ImGui::SameLine(0, 4);
  if (ImGui::Button("Remove")) change([](terrain::Curve& changed) { changed.points.clear(); });
  ui.mark("path remove");
}

void drawTerrainSettings(Ui& ui, const terrain::Placed& placed) {
  const terrain::Source& source = placed.land->source;
  const auto set = [&ui](std::string_view key, std::string_view value) {
    ui.request({"terrain-set", fmt::format("{}={}", key, value)});
  };
  formRow("Climate", "The colours of all that is not painted");
  if (const auto climate =
          choiceField(ui, "##climate", terrain::nameOf(terrain::kClimateNames, source.climate),
                      terrain::kClimateNames))
    set("climate", terrain::kClimateNames[*climate]);
  const auto drawLevel = [&](const char* name, const char* key, std::string_view help,
                             std::optional<float> level) {
    formRow(name, help);
    textField(
        ui, fmt::format("##{}", key).c_str(),
        level ? formatRounded(placed.site.origin.z + *level, 2) : "",
        [=](const std::string& text) { set(key, trim(text).empty() ? "none" : trim(text)); },
        "none");
  };
  drawLevel("Snow line", "snow", "The z above which snow lies", source.snowLine);
  drawLevel("Sea level", "sea", "The z up to which water comes in from the edge", source.sea);
  if (const auto closed =
          switchRow(ui, "Closed", "An unseen wall round the edge keeps the player in", "##edge",
                    source.closed))
    set("edge", *closed ? "closed" : "open");
  if (const auto sounds =
          switchRow(ui, "Sound", "Rivers and their falls are heard, louder as the player nears",
                    "##sound", source.sounds))
    set("sound", *sounds ? "yes" : "no");
}

void drawTerrainState(Ui& ui, const Group& group) {
  const World& world = ui.editor.workspace.settledWorld();
  const Result<terrain::Placed> placed = terrain::openTerrain(world, group);
  if (placed) {
    const terrain::Cell cells = placed->land->ground.cells();
    label(fmt::format("{} × {}, in {}", cells.x, cells.y, counted(group.items.size(), "line")),
          theme::kDim);
  }
  Result<void> editable = placed ? Result<void>{} : placed.error();
  // It reads every line, and a stroke has done so at its press.
  if (placed && !ui.editor.tools.drag) editable = terrain::checkUnedited(world, *placed);
  if (editable) drawTerrainSettings(ui, *placed);
  if (!editable) wrappedLabel(editable.error().message, theme::kWarning);
  if (placed && glm::distance(placed->land->source.sun, terrain::sunOf(world)) > 0.02F)
    wrappedLabel("The sun has moved since the shadows were baked. Rebuild bakes them again.",
                 theme::kWarning);
  if (placed) {
    commandButton(ui, "terrain-rebuild", "Rebuild", false);
    ImGui::SameLine(0, 4);
  }
  commandButton(ui, "terrain-detach", "Detach", false);
}

}  // namespace

bool drawTerrainInspector(Ui& ui) {
  const Editor& editor = ui.editor;
  const World& world = editor.workspace.settledWorld();
  const Result<const Group*> chosen = terrain::chosenTerrain(world, editor.selected());
  if (editor.tools.tool != Tool::Terrain) {
    const auto isPart = [&](ItemId id) { return world.groupOf(id) == *chosen; };
    if (!chosen || editor.selected().empty() || !std::ranges::all_of(editor.selected(), isPart))
      return false;
    labelIn(ui.fonts.bold, editor.selected().size() == 1 ? "Part of a terrain" : "Terrain");
    commandButton(ui, "terrain-tools", "Sculpt", false);
    drawTerrainState(ui, **chosen);
    return editor.selected().size() > 1;
  }
  const TerrainTool& settings = editor.tools.terrain;
  drawGroundPalette(ui);
  ImGui::Separator();
  if (settings.tool == GroundTool::Ground) drawLandform(ui);
  if (isGroundBrush(settings.tool)) drawGroundBrush(ui);
  if (const auto shows =
          switchRow(ui, "Footing", "Marks what is walked, what is jumped and what is wall",
                    "##footing", settings.showsFooting))
    changeGroundTool(ui, [=](TerrainTool& tool) { tool.showsFooting = *shows; });
  if (const auto kind = curveKindOf(settings.tool)) drawPathOptions(ui, *kind);
  if (chosen && formSection(ui, "This terrain")) drawTerrainState(ui, **chosen);
  return true;
}

}  // namespace oz::editor
