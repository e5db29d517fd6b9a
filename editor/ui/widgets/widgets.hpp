#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "check/finding.hpp"
#include "ui/ui.hpp"

// Small controls in the editor's look. Text from a world is never used as a format or a widget's
// id, so % and ## in it stay text.
namespace oz::editor {

void label(std::string_view text, ImU32 colour = theme::kText);
void wrappedLabel(std::string_view text, ImU32 colour = theme::kText);
void labelIn(ImFont* font, std::string_view text, ImU32 colour = theme::kText);
// Drawn at a place, and cut with an ellipsis where it would pass `right`. Returns where it ends.
float drawText(Vec2 at, std::string_view text, ImU32 colour, float right = 1e9F);
float textWidth(std::string_view text);
// For a widget that takes its id from its text, where ## would hide the rest.
std::string asLabel(std::string_view text);
std::string utf8Of(char32_t code);
ImTextureID textureId(unsigned name);

// For the last widget.
void tooltip(std::string_view text, std::string_view keys = {}, std::string_view more = {});

// A button without a frame until it is hovered or on.
bool flatButton(const char* text, bool on = false, float width = 0);
bool strongButton(const char* text, ImU32 colour = theme::kChosen, float width = 0);
// The button of a command, with its state, and its key in the tooltip. It shows the command's
// icon unless `text` is given.
void commandButton(Ui& ui, std::string_view line, const char* text = nullptr, bool flat = true);
// A menu's item for it.
void commandItem(Ui& ui, std::string_view line);

struct TabSpec {
  Tab tab;
  std::string title;
};
// Leaves the cursor at the start of the next row.
void tabStrip(Ui& ui, std::span<const TabSpec> tabs, Tab& current);

// A row of a list that takes the whole width. The caller draws on it from `start`.
struct ListRow {
  bool clicked = false;
  bool hovered = false;
  Vec2 start{0};
  float right = 0;
};
inline constexpr float kRowHeight = 22;
ListRow listRow(bool selected);
// Calls draw(index) for the visible rows alone, each under its own id.
void clippedRows(std::size_t count, const std::function<void(std::size_t)>& draw,
                 std::optional<std::size_t> scrollTo = {}, float height = kRowHeight);
// What an empty panel says.
void emptyNote(std::string_view text, std::string_view more = {});

void searchField(Ui& ui, const char* id, const char* hint, std::string& text, float width = -1);

ImU32 colourOf(check::Severity severity);
const char* iconOf(check::Severity severity);

}  // namespace oz::editor
