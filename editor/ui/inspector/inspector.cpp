#include "ui/inspector/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"
#include "scene/legend.hpp"
#include "ui/inspector/kit_inspector.hpp"
#include "ui/inspector/terrain_inspector.hpp"
#include "ui/inspector/thing_inspector.hpp"
#include "ui/text/script_panel.hpp"

namespace oz::editor {
namespace {

void drawInspectorTitle(const Form& form, bool alike) {
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos()) + Vec2{0, 2};
  const float right = start.x + ImGui::GetContentRegionAvail().x;
  const std::size_t count = form.ids().size();
  const std::string place =
      count == 1 ? fmt::format("line {}", form.world().lineNumber(form.first().id())) : "";
  const std::string kind = alike ? std::string{form.spec().label} : "Items";
  const render::ItemStyle style = render::styleOf(form.first());
  drawText(start, utf8Of(style.icon), toIm(style.colour));
  drawText({right - textWidth(place), start.y}, place, theme::kDim);
  ImGui::PushFont(form.ui.fonts.bold);
  drawText(start + Vec2{22, 0}, count == 1 ? kind : fmt::format("{} × {}", kind, count),
           theme::kText, right - textWidth(place) - 6);
  ImGui::PopFont();
  ImGui::Dummy({1, ImGui::GetFrameHeight() - 2});
  if (count == 1 && form.first().as<Discarded>())
    wrappedLabel("The game drops this line. The Problems panel says why.", theme::kWarning);
}

std::optional<double> sharedFace(const Form& form, int axis, bool upper) {
  return form.shared([&](const Item& item) {
    return (upper ? extentsOf(item)->max : extentsOf(item)->min)[axis];
  });
}

Result<std::string> withFaceAt(const Item& item, const Profile& profile, int axis, bool upper,
                               double value) {
  std::optional<Extents> extents = extentsOf(item);
  if (!extents) return item.text();
  (upper ? extents->max : extents->min)[axis] = value;
  if (extents->size()[axis] > 0) return edit::resized(item, *extents, profile);
  return Error{axis == 2 ? "The top must stay above the bottom"
                         : "\"From\" must stay below \"to\""};
}

void drawExtents(const Form& form) {
  const bool turnedBox = form.first().kind() == Kind::Box && *turnOf(form.first()) != 0;
  if (!formSection(form.ui, turnedBox ? "Extents, before the turn" : "Extents")) return;
  for (const int axis : {2, 0, 1}) {
    const float width = formRow(std::array{"Along x", "Along y", "Height"}[axis],
                                "Typing one face keeps the opposite one in place", 2);
    for (const bool upper : {false, true}) {
      const std::string_view side =
          axis == 2 ? (upper ? "top" : "bottom") : (upper ? "to" : "from");
      const std::string name =
          axis == 2 ? std::string{side} : fmt::format("{} {}", "xy"[axis], side);
      const auto change = [axis, upper](const Item& item, const Profile& profile, double value) {
        return withFaceAt(item, profile, axis, upper, value);
      };
      if (upper) ImGui::SameLine(0, 4);
      ImGui::SetNextItemWidth(width);
      numberField(form.ui, name, sharedFace(form, axis, upper),
                  form.setter<double>("Set " + name, change), side, theme::kAxes[axis]);
      tooltip("Moves this face, and keeps the opposite one in place");
    }
  }
}

// Items of several kinds have their place in common.
void drawSharedPlace(const Form& form) {
  const std::optional<Extents> bounds = edit::boundsOf(form.world(), form.ids());
  if (!bounds) return;
  const float width =
      formRow("Low corner", "Of the box round them all. Typing here moves them together.", 3);
  for (int axis = 0; axis < 3; ++axis) {
    const auto moveTo = [ui = &form.ui, ids = form.ids(), axis,
                         from = bounds->min[axis]](double value) {
      DVec3 offset{0};
      offset[axis] = value - from;
      ui->edit("Move", ids, [offset](Change& draft, const World& world) {
        return edit::moveBy(draft, world, offset);
      });
    };
    const std::string_view letter = std::string_view{"xyz"}.substr(axis, 1);
    if (axis > 0) ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width);
    numberField(form.ui, fmt::format("low {}", letter), bounds->min[axis], moveTo, letter,
                theme::kAxes[axis]);
  }
}

void drawOpRow(const Form& form) {
  constexpr std::array<std::string_view, 4> kOps{"add", "sub", "intersect", "deresc"};
  const auto op =
      form.shared([](const Item& item) { return std::max(item.statement().op, Op::Add); });
  formRow("Collision", "Whether it adds or cuts. The game draws every brush whole all the same.", 1,
          "op");
  const auto change = [](const Item& item, const Profile&, Op value) {
    return withOp(item.text(), value);
  };
  if (const auto chosen = choiceField(form.ui, "##op", op ? opName(*op) : "mixed", kOps))
    form.setter<Op>("Set op", change)(*findOp(kOps[*chosen]));
}

void drawZone(const Form& form) {
  const StatementSpec& spec = form.spec();
  const std::size_t environment = *spec.findNumber("fogR");
  drawKey(form, *spec.findKey(Key::Name));
  drawWords(form);
  drawNumbers(form, 0, environment);
  if (form.ids().size() == 1 && formSection(form.ui, "Fog and ambient, in its script"))
    drawZoneAir(form.ui, form.first());
  const auto isEnvironment = [](const KeySpec& key) {
    return key.key == Key::ApplyFog || key.key == Key::ApplyAmbient;
  };
  if (formSection(form.ui, "Physics", false)) {
    for (const KeySpec& key : spec.keys) {
      if (key.key != Key::Name && !isEnvironment(key)) drawKey(form, key);
    }
  }
  if (!formSection(form.ui, "Fog, ambient and echo, on its line", false)) return;
  for (const KeySpec& key : spec.keys) {
    if (isEnvironment(key)) drawKey(form, key);
  }
  drawNumbers(form, environment, spec.numbers.size());
}

void drawStatement(const Form& form) {
  const StatementSpec& spec = form.spec();
  if (spec.kind == Kind::Zone) return drawZone(form);
  drawWords(form);
  // A brush's slot stands with its surface.
  drawNumbers(form, 0, spec.findNumber("slot").value_or(spec.numbers.size()));
  if (!isBrush(spec.kind)) drawKeys(form);
}

}  // namespace

void drawInspector(Ui& ui) {
  const Editor& editor = ui.editor;
  if (drawThingInspector(ui)) return;
  if (editor.tools.tool != Tool::Kit && drawTerrainInspector(ui)) return;
  if (drawKitInspector(ui)) return;
  if (editor.selected().empty()) {
    emptyNote("Nothing is selected.",
              "Click an item in a view or in the outliner. Press B and drag on any surface to draw "
              "a box.");
    return;
  }
  // Another selection has other fields, so a half-typed value cannot pass to it.
  ImGui::PushID(
      fmt::format("{} {}", indexOf(editor.selected().front()), editor.selected().size()).c_str());
  const Form form{ui, editor.selected()};
  const auto specOf = [&](ItemId id) { return editor.world().find(id)->statement().spec; };
  const bool alike = std::all_of(form.ids().begin(), form.ids().end(),
                                 [&](ItemId id) { return specOf(id) == &form.spec(); });
  drawInspectorTitle(form, alike);
  if (form.ids().size() > 1) drawSharedPlace(form);
  if (form.ids().size() == 1) drawScriptRows(ui, form.first());
  if (alike) drawStatement(form);

  Ids brushes = form.ids();
  std::erase_if(brushes, [&](ItemId id) { return !editor.world().find(id)->as<Brush>(); });
  if (!brushes.empty()) drawOpRow(Form{ui, brushes});
  if (form.shared([](const Item& item) { return extentsOf(item).has_value(); }) == true)
    drawExtents(form);
  if (!brushes.empty()) drawSurface(Form{ui, brushes});
  ImGui::PopID();
}

}  // namespace oz::editor
