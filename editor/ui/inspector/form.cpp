#include "ui/inspector/form.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"
#include "language/names/catalogue.hpp"
#include "language/names/key_titles.hpp"

namespace oz::editor {
namespace {

constexpr float kFullChannel = 255;

std::string idOf(std::string_view name) {
  return fmt::format("##{}", name);
}

std::string stepName(std::string_view key) {
  return "Set " + lowerCase(titleOfKey(key));
}

std::function<void(double)> numberSetter(const Form& form, std::size_t index) {
  return form.setter<double>(fmt::format("Set {}", form.spec().numbers[index].name),
                             [index](const Item& item, const Profile&, double value) {
                               return withNumber(item.text(), index, value);
                             });
}

std::optional<double> sharedNumber(const Form& form, std::size_t index) {
  return form.shared(
      [index](const Item& item) { return decimal(item.statement().effectiveNumber(index)); });
}

// How many numbers from here make one row, and what it is called.
struct NumberRow {
  std::size_t count = 1;
  std::string_view title;
};

NumberRow numberRowAt(const StatementSpec& spec, std::size_t index) {
  const std::map<std::string_view, NumberRow> rows{
      {"x", {3, "Position"}},      {"x0", {3, "Corner"}},       {"x1", {3, "Opposite"}},
      {"w", {3, "Size"}},          {"aimX", {3, "Aim"}},        {"spawnX", {3, "Arrival"}},
      {"dirX", {3, "Direction"}},  {"nx", {3, "Normal"}},       {"windX", {2, "Wind"}},
      {"r", {3, "Colour"}},        {"rEnd", {3, "End colour"}}, {"fogR", {3, "Fog"}},
      {"ambientR", {3, "Ambient"}}};
  const NumberSpec& number = spec.numbers[index];
  const auto row = rows.find(number.name);
  const bool isRadius = number.name == "r" && number.unit == Unit::Length;
  return row == rows.end() || isRadius ? NumberRow{1, number.name} : row->second;
}

void drawColourRow(const Form& form, std::size_t index, std::string_view title) {
  const Statement& statement = form.first().statement();
  const Vec3 colour{statement.effectiveNumber(index), statement.effectiveNumber(index + 1),
                    statement.effectiveNumber(index + 2)};
  formRow(title, form.spec().numbers[index].help);
  const std::optional<Vec3> chosen =
      colourField(form.ui, idOf(title).c_str(), colour / kFullChannel);
  const auto change = [index](const Item& item, const Profile&, Vec3 value) {
    std::string line = item.text();
    for (int channel = 0; channel < 3; ++channel)
      line = withNumber(line, index + channel, std::round(value[channel] * kFullChannel));
    return line;
  };
  if (chosen) form.setter<Vec3>("Set the colour", change, true)(*chosen);
}

void drawSingleNumber(const Form& form, std::size_t index) {
  const NumberSpec& number = form.spec().numbers[index];
  const std::optional<double> value = sharedNumber(form, index);
  keyRow(number.name, number.help);
  if (number.unit == Unit::Switch) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
    if (const auto on = switchField(form.ui, idOf(number.name).c_str(),
                                    value ? std::optional{*value != 0} : std::nullopt))
      numberSetter(form, index)(*on ? 1 : 0);
  } else if (number.unit == Unit::Choice) {
    const bool known = value && *value >= 0 && *value < static_cast<double>(number.choices.size());
    const std::string current = known
                                    ? std::string{number.choices[static_cast<std::size_t>(*value)]}
                                    : (value ? formatNumber(*value) : "mixed");
    if (const auto chosen =
            choiceField(form.ui, idOf(number.name).c_str(), current, number.choices))
      numberSetter(form, index)(static_cast<double>(*chosen));
  } else {
    numberField(form.ui, number.name, value, numberSetter(form, index));
  }
  tooltip(titleOfKey(number.name), number.name, number.help);
}

void drawNumberGroup(const Form& form, std::size_t index, const NumberRow& row) {
  const float width = formRow(row.title, {}, static_cast<int>(row.count));
  for (std::size_t offset = 0; offset < row.count; ++offset) {
    const NumberSpec& number = form.spec().numbers[index + offset];
    const bool isSize = number.unit == Unit::Length;
    const std::size_t axis = isSize ? std::string_view{"wdh"}.find(number.name) : offset;
    if (offset > 0) ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width);
    numberField(form.ui, number.name, sharedNumber(form, index + offset),
                numberSetter(form, index + offset),
                isSize ? number.name : std::string_view{"xyz"}.substr(axis, 1), theme::kAxes[axis]);
    tooltip(row.title, number.name, number.help);
  }
}

// Renaming these reaches beyond their own line.
using Rename = Result<void> (*)(Change&, const World&, ItemId, std::string_view);
TextCommit renamer(const Form& form, Rename rename) {
  return [ui = &form.ui, ids = form.ids(), rename](const std::string& name) {
    ui->edit("Rename", ids, [ids, name, rename](Change& draft, const World& world) -> Result<void> {
      if (ids.size() > 1) return Error{"Each needs a name of its own: rename one at a time"};
      return rename(draft, world, ids.front(), trim(name));
    });
  };
}

void drawWord(const Form& form, std::size_t index) {
  const WordSpec& word = form.spec().words[index];
  const Kind kind = form.spec().kind;
  const auto value =
      form.shared([index](const Item& item) { return std::string{item.statement().word(index)}; });
  const auto change = [index](const Item& item, const Profile&,
                              const std::string& text) -> Result<std::string> {
    return item.kind() == Kind::Light ? edit::withLightType(item, text)
                                      : withWord(item.text(), index, trim(text));
  };
  TextCommit commit = form.setter<const std::string&>(stepName(word.name), change);
  if (kind == Kind::PathNode) commit = renamer(form, edit::renamePathNode);
  if (kind == Kind::Trigger && form.ids().size() == 1) commit = renamer(form, edit::renameTrigger);
  keyRow(word.name);
  if (word.closed) {
    if (const auto chosen =
            choiceField(form.ui, idOf(word.name).c_str(), value.value_or("mixed"), word.choices))
      commit(std::string{word.choices[*chosen]});
  } else if (word.choices.empty() && word.refers == Refers::Nothing) {
    textField(form.ui, idOf(word.name).c_str(), value, commit);
  } else {
    offeringField(form.ui, idOf(word.name).c_str(), value, commit, [&] {
      Words offers = choicesFor(form.world(), word.refers, kind);
      offers.insert(offers.end(), word.choices.begin(), word.choices.end());
      if (kind != Kind::Pickup) return offers;
      for (const ScriptFile* file : scriptsOf(form.world().assets()).ofType("pickup"))
        offers.push_back(file->script.name);
      return offers;
    });
  }
}

void drawTextKey(const Form& form, const KeySpec& key, std::optional<Face> face) {
  const Kind kind = form.spec().kind;
  const auto value = form.shared(
      [&](const Item& item) { return std::string{item.statement().fieldsOf(face).text(key.key)}; });
  const auto change = [which = key.key, face](const Item& item, const Profile&,
                                              const std::string& text) {
    return withText(item.text(), which, trim(text), face);
  };
  const TextCommit commit = kind == Kind::Zone
                                ? renamer(form, edit::renameZone)
                                : form.setter<const std::string&>(stepName(key.name), change);
  if (key.refers == Refers::Nothing && key.choices.empty())
    return textField(form.ui, idOf(key.name).c_str(), value, commit);
  offeringField(form.ui, idOf(key.name).c_str(), value, commit, [&] {
    Words offers = choicesFor(form.world(), key.refers, kind);
    offers.insert(offers.end(), key.choices.begin(), key.choices.end());
    return offers;
  });
}

void drawVectorKey(const Form& form, const KeySpec& key) {
  const auto vectorOf = [which = key.key](const Item& item) {
    const Statement& statement = item.statement();
    return statement.fields.has(which) ? statement.fields.vector(which)
                                       : Vec3{0, 0, -statement.keyNumber(Key::Gravity)};
  };
  const float width = keyRow(key.name, key.help, 3);
  for (int axis = 0; axis < 3; ++axis) {
    const auto change = [vectorOf, which = key.key, axis](const Item& item, const Profile&,
                                                          double value) {
      Vec3 vector = vectorOf(item);
      vector[axis] = static_cast<float>(value);
      return withVector(item.text(), which, vector);
    };
    if (axis > 0) ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width);
    numberField(form.ui, fmt::format("{} {}", key.name, "xyz"[axis]),
                form.shared([&](const Item& item) { return decimal(vectorOf(item)[axis]); }),
                form.setter<double>(stepName(key.name), change),
                std::string_view{"xyz"}.substr(axis, 1), theme::kAxes[axis]);
  }
}

}  // namespace

Form::Form(Ui& given, Ids ids) : ui{given}, ids_{std::move(ids)} {
  constexpr std::size_t kMostCompared = 256;
  for (const ItemId id : std::span{ids_}.first(std::min(ids_.size(), kMostCompared)))
    items_.push_back(world().find(id));
}

void offeringField(Ui& ui, const char* id, const std::optional<std::string>& value,
                   const TextCommit& commit, const std::function<Words()>& offers,
                   const char* hint) {
  constexpr float kButtonWidth = 24;
  constexpr Vec2 kListSize{380, 240};
  ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - kButtonWidth - 2);
  textField(ui, id, value, commit, hint);
  if (value && textWidth(*value) > ImGui::GetItemRectSize().x) tooltip(printable(*value));
  ImGui::SameLine(0, 2);
  ImGui::PushID(id);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  if (ImGui::Button(icon::kOpened, {kButtonWidth, 0})) ImGui::OpenPopup("offers");
  ImGui::PopStyleVar();
  ui.mark(fmt::format("offers {}", id + 2));
  tooltip("Choose from a list");
  if (ImGui::BeginPopup("offers")) {
    if (ImGui::IsWindowAppearing()) {
      ui.offerFilter.clear();
      ImGui::SetKeyboardFocusHere();
    }
    searchField(ui, "##offer search", "Search", ui.offerFilter, kListSize.x);
    Words names = offers();
    std::erase_if(names, [&](const std::string& name) {
      return !containsIgnoringCase(name, ui.offerFilter);
    });
    bool chosen = false;
    ImGui::BeginChild(
        "list",
        {kListSize.x,
         std::min(kListSize.y,
                  kRowHeight * static_cast<float>(std::max<std::size_t>(names.size(), 2)) + 1)});
    if (names.empty()) emptyNote("Nothing to choose from was found.");
    clippedRows(names.size(), [&](std::size_t index) {
      const ListRow row = listRow(names[index] == value);
      ui.mark("option " + names[index]);
      drawText(row.start, printable(names[index]), theme::kText, row.right);
      if (row.clicked) commit(names[index]);
      chosen = chosen || row.clicked;
    });
    ImGui::EndChild();
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopID();
}

void drawWords(const Form& form) {
  for (std::size_t index = 0; index < form.spec().words.size(); ++index) drawWord(form, index);
}

void drawNumbers(const Form& form, std::size_t first, std::size_t end) {
  for (std::size_t index = first; index < end;) {
    const NumberRow row = numberRowAt(form.spec(), index);
    if (form.spec().numbers[index].unit == Unit::Red) {
      drawColourRow(form, index, row.title);
    } else if (row.count > 1) {
      drawNumberGroup(form, index, row);
    } else {
      drawSingleNumber(form, index);
    }
    index += row.count;
  }
}

void drawKey(const Form& form, const KeySpec& key, std::optional<Face> face) {
  if (key.type == ValueType::Vector) return drawVectorKey(form, key);
  const std::string title = stepName(key.name);
  const auto value = form.shared([&](const Item& item) {
    return decimal(item.statement().fieldsOf(face).number(key.key, key.fallback));
  });
  const auto set = form.setter<double>(
      title, [which = key.key, face](const Item& item, const Profile&, double number) {
        return withKey(item.text(), which, number, face);
      });
  keyRow(key.name, key.help);
  if (key.type == ValueType::Text) {
    drawTextKey(form, key, face);
  } else if (key.type == ValueType::Colour) {
    const auto change = [which = key.key, face](const Item& item, const Profile&, Vec3 colour) {
      return withVector(item.text(), which, glm::round(colour * 100.0F) / 100.0F, face);
    };
    if (const auto chosen = colourField(form.ui, idOf(key.name).c_str(),
                                        form.first().statement().fieldsOf(face).vector(key.key)))
      form.setter<Vec3>(title, change, true)(*chosen);
  } else if (key.type == ValueType::Switch || key.key == Key::Locked) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
    if (const auto on = switchField(form.ui, idOf(key.name).c_str(),
                                    value ? std::optional{*value != 0} : std::nullopt))
      set(*on ? 1 : 0);
    tooltip(titleOfKey(key.name), key.name, key.help);
  } else if (!key.choices.empty()) {
    const auto place = static_cast<std::size_t>(std::max(value.value_or(0), 0.0));
    const std::string_view current =
        value && place < key.choices.size() ? key.choices[place] : "mixed";
    if (const auto chosen = choiceField(form.ui, idOf(key.name).c_str(), current, key.choices))
      set(static_cast<double>(*chosen));
  } else if (key.key == Key::ApplyFog || key.key == Key::ApplyAmbient) {
    const auto applies = form.shared([&](const Item& item) {
      const Zone* zone = item.as<Zone>();
      return zone && (key.key == Key::ApplyFog ? zone->fog.has_value() : zone->ambient.has_value());
    });
    if (const auto on = switchField(form.ui, idOf(key.name).c_str(), applies)) set(*on ? 1 : 0);
    tooltip(titleOfKey(key.name), key.name, key.help);
  } else {
    numberField(form.ui, key.name, value, set);
    tooltip(titleOfKey(key.name), key.name, key.help);
  }
}

void drawKeys(const Form& form) {
  const StatementSpec& spec = form.spec();
  for (const KeySpec& key : spec.keys) {
    if (!key.joinsNumbers && !spec.findNumber(key.name)) drawKey(form, key);
  }
}

}  // namespace oz::editor
