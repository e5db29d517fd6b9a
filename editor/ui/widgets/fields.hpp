#pragma once

#include "ui/widgets/widgets.hpp"

// The controls that forms are made of.
namespace oz::editor {

// A heading that folds.
bool formSection(Ui& ui, const char* title, bool openAtFirst = true);
// Sets the next controls' width to share the rest of the row, and returns that width.
// `key` is what the file calls it, for the tooltip.
float formRow(std::string_view name, std::string_view help = {}, int controls = 1,
              std::string_view key = {});
// The same, with the key's own title.
float keyRow(std::string_view key, std::string_view help = {}, int controls = 1);

// `commit` gets what was typed, once, when the field is left. No value shows as "mixed".
using TextCommit = std::function<void(const std::string&)>;
void textField(Ui& ui, const char* id, const std::optional<std::string>& value, TextCommit commit,
               const char* hint = "");
// `prefix` is a short name inside the field. A sum such as 2+0.9 may be typed.
void numberField(Ui& ui, std::string_view name, std::optional<double> value,
                 std::function<void(double)> commit, std::string_view prefix = {},
                 ImU32 prefixColour = theme::kDim);
// Returns the place of a newly chosen one.
std::optional<std::size_t> choiceField(Ui& ui, const char* id, std::string_view current,
                                       std::span<const std::string_view> choices);
// These return the new value on a frame that changes it.
std::optional<bool> switchField(Ui& ui, const char* text, std::optional<bool> value);
std::optional<Vec3> colourField(Ui& ui, const char* id, Vec3 colour);

}  // namespace oz::editor
