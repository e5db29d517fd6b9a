#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/moire.hpp"
#include "geometry/surfaces.hpp"
#include "language/names/catalogue.hpp"
#include "scene/legend.hpp"
#include "ui/inspector/inspector.hpp"

namespace oz::editor {
namespace {

const Surface& surfaceIn(const Item& item, std::optional<Face> face) {
  return face ? item.as<Brush>()->surfaceOf(*face) : item.as<Brush>()->surface;
}

// What a brush without a path shows.
std::string slotHint(const Form& form, std::optional<Face> face) {
  const TextureRequest request = textureRequest(*form.first().as<Brush>(), face.value_or(Face::Py));
  const std::vector<Path>& files = tilesetFiles(form.world().assets());
  for (const int slot : {face ? request.faceSlot : 0, request.brushSlot, request.positionalSlot,
                         request.automaticSlot}) {
    if (slot <= 0) continue;
    const bool exists = slot <= std::ssize(files);
    return fmt::format("slot {}{}", slot,
                       exists ? ": " + printable(pathText(files[slot - 1].stem())) : "");
  }
  return "none";
}

void drawFaceChoice(const Form& form) {
  std::optional<Face>& face = form.ui.editor.tools.face;
  Words names{"whole brush"};
  for (const Face each : kFaces) {
    const bool hasOwn =
        &form.first().statement().fieldsOf(each) != &form.first().statement().fields;
    names.push_back(fmt::format("{}{}", faceLabel(each), hasOwn ? "  •" : ""));
  }
  const std::vector<std::string_view> views{names.begin(), names.end()};
  formRow("Face",
          "Shift+click a face in a view to choose it. A dot marks faces with keys of their own.");
  if (const auto chosen = choiceField(
          form.ui, "##face", names[face ? static_cast<std::size_t>(*face) + 1 : 0], views)) {
    face = *chosen == 0 ? std::nullopt : std::optional{kFaces[*chosen - 1]};
  }
  if (!face || &form.first().statement().fieldsOf(face) == &form.first().statement().fields) return;
  formRow("");
  if (ImGui::Button("Make it as the brush", {-1, 0})) {
    form.setter<Face>("Reset a face", [](const Item& item, const Profile&, Face which) {
      return withoutFace(item.text(), which);
    })(*face);
  }
  tooltip("Removes this face's own keys");
}

void drawTiling(const Form& form, std::optional<Face> face) {
  const Profile& profile = form.world().profile();
  const auto length = form.shared(
      [&](const Item& item) { return edit::repeatLengthOf(item, profile, face).value_or(0); });
  const auto change = [face](const Item& item, const Profile& own,
                             const std::string& text) -> Result<std::string> {
    const double units = exactNumber(replaceAll(trim(text), ",", ".")).value_or(0);
    if (units < edit::kLeastSize)
      return Error{fmt::format("\"{}\" is no length for a repeat", printable(text))};
    return edit::withRepeatLength(item, units, own, face);
  };
  formRow("Repeat", "One repeat every so many units. It is kept when the brush is resized.");
  textField(form.ui, "##repeat",
            length ? std::optional{*length > 0 ? formatNumber(*length) : ""} : std::nullopt,
            form.setter<const std::string&>("Set tiling", change), "every so many units");

  const float width =
      formRow("Tiling", "Multiplies the game's 16 repeats across a box's face; 8 when h is under 1",
              2, "texScaleU, texScaleV");
  for (int axis = 0; axis < 2; ++axis) {
    const Key key = axis == 0 ? Key::TexScaleU : Key::TexScaleV;
    const auto scale =
        form.shared([&](const Item& item) { return decimal(surfaceIn(item, face).scale[axis]); });
    const auto set = [key, face](const Item& item, const Profile&, double value) {
      return withKey(item.text(), key, value, face);
    };
    if (axis > 0) ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width);
    numberField(form.ui, form.spec().findKey(key)->name, scale,
                form.setter<double>("Set texScale", set), axis == 0 ? "U" : "V");
  }
}

// By the size of a repeat alone: reading the texture's contrast could stall the frame.
void drawTilingSum(const Form& form, std::optional<Face> face) {
  std::vector<FaceMoire> faces;
  for (const Face each : kFaces) {
    const std::optional<FaceMoire> measured =
        measureFace(*form.first().as<Brush>(), each, form.world().profile(), nullptr);
    if (measured && (!face || face == each)) faces.push_back(*measured);
  }
  const FaceMoire* judged = judgedFace(faces);
  if (!judged || form.ids().size() > 1) return;
  const Vec2 size = judged->repeatSize();
  const std::string sum =
      fmt::format("{}: {}, each {} × {}", faceLabel(judged->face), repeatsText(*judged),
                  formatRounded(size.x, 2), formatRounded(size.y, 2));
  wrappedLabel(sum, judged->grade == MoireGrade::Fine ? theme::kDim : theme::kWarning);
}

void drawPresets(const Form& form, std::optional<Face> face) {
  std::vector<std::string_view> names;
  std::string_view current = "choose…";
  for (const edit::SurfacePreset& preset : edit::surfacePresets()) {
    names.push_back(preset.name);
    if (surfaceIn(form.first(), face).flags == preset.look.flags &&
        edit::textureOf(form.first(), face) == preset.texture)
      current = preset.name;
  }
  formRow("Preset", "Texture, flags, alpha and pan for a kind of water");
  const auto change = [face](const Item& item, const Profile& profile, std::size_t index) {
    const edit::SurfacePreset& preset = edit::surfacePresets()[index];
    return edit::painted(item, {.texture = std::string{preset.texture}, .look = preset.look},
                         profile, face);
  };
  if (const auto chosen = choiceField(form.ui, "##preset", current, names))
    form.setter<std::size_t>(fmt::format("{} preset", names[*chosen]), change)(*chosen);
}

void drawFlags(const Form& form, std::optional<Face> face) {
  const float second = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x / 2;
  bool inSecond = false;
  for (const flag::Spec& spec : flag::kAll) {
    if (face && spec.brushOnly) continue;
    if (std::exchange(inSecond, !inSecond)) ImGui::SameLine(second);
    const auto change = [bit = spec.bit, face](const Item& item, const Profile&, bool on) {
      const std::uint32_t flags = surfaceIn(item, face).flags;
      return withKey(item.text(), Key::Flags, on ? flags | bit : flags & ~bit, face);
    };
    const auto isOn =
        form.shared([&](const Item& item) { return surfaceIn(item, face).has(spec.bit); });
    if (const auto on = switchField(form.ui, std::string{spec.label}.c_str(), isOn))
      form.setter<bool>(fmt::format("Set {}", spec.name), change)(*on);
    tooltip(spec.name, {}, spec.help);
  }
}

}  // namespace

void drawSurface(const Form& form) {
  const std::optional<Face> face = form.ui.editor.tools.face;
  const auto drawKeysOf = [&](std::initializer_list<Key> keys) {
    for (const Key key : keys) drawKey(form, *form.spec().findKey(key), face);
  };
  ImGui::PushID(face ? static_cast<int>(*face) : -1);
  if (formSection(form.ui, "Surface")) {
    drawFaceChoice(form);
    const auto change = [face](const Item& item, const Profile&, const std::string& path) {
      return edit::withTexture(item, trim(path), face);
    };
    formRow("Texture", "A path from the game root. The Textures panel shows them as pictures.");
    offeringField(
        form.ui, "##texture",
        form.shared([&](const Item& item) { return edit::textureOf(item, face); }),
        form.setter<const std::string&>("Texture", change),
        [&] { return choicesFor(form.world(), Refers::Texture, Kind::Box); },
        slotHint(form, face).c_str());
    drawTiling(form, face);
    drawTilingSum(form, face);
    drawPresets(form, face);
  }
  if (formSection(form.ui, "Flags")) drawFlags(form, face);
  if (formSection(form.ui, "Blending, pan and slots", false)) {
    drawKeysOf({Key::Alpha, Key::Cutoff, Key::PanU, Key::PanV, Key::TexOffsetU, Key::TexOffsetV,
                Key::Glow, Key::GlowScale, Key::Material, Key::TexSlot});
    const std::optional<std::size_t> slot = form.spec().findNumber("slot");
    const bool oneShape = std::all_of(form.ids().begin(), form.ids().end(), [&](ItemId id) {
      return form.world().find(id)->kind() == form.spec().kind;
    });
    if (slot && oneShape && !face) drawNumbers(form, *slot, *slot + 1);
  }
  ImGui::PopID();
}

}  // namespace oz::editor
