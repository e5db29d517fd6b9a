#include "ui/play/play_panel.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "state/play_test.hpp"
#include "state/text/scripts.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

constexpr float kWatchedValueWidth = 56;
constexpr float kEventTimeWidth = 40;

void drawWatchedName(std::string_view name, ImU32 colour, float indent = 0) {
  const Vec2 at = fromIm(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x - kWatchedValueWidth;
  drawText(at + Vec2{indent, 0}, name, colour, at.x + width - 4);
  ImGui::Dummy({width, ImGui::GetTextLineHeight()});
  if (indent + textWidth(name) > width - 4) tooltip(name);
}

void drawWatchedValue(std::string_view name, std::string_view value, float indent = 0) {
  drawWatchedName(name, theme::kDim, indent);
  ImGui::SameLine(0, 0);
  label(value);
}

void drawWorldFlags(Ui& ui, const play::Game& game) {
  if (!formSection(ui, "World flags")) return;
  const WorldFlags flags = watchedFlags(game);
  if (flags.empty()) label("No script here uses one.", theme::kDim);
  for (const auto& [name, value] : flags) {
    drawWatchedName(printable(name), value == 0 ? theme::kDim : theme::kGood);
    ImGui::SameLine(0, 0);
    if (isPlaying(ui.editor)) {
      label(std::to_string(value));
      continue;
    }
    ImGui::SetNextItemWidth(kWatchedValueWidth);
    numberField(ui, "flag " + name, value, [&ui, flag = name](double typed) {
      ui.request({"set-flag", flag, formatNumber(typed)});
    });
  }
}

void drawInstance(std::string_view name, const play::Instance& instance) {
  drawWatchedName(printable(name), theme::kText);
  for (const auto& [variable, value] : watchedValues(instance.memory))
    drawWatchedValue(variable, value, 12);
}

void drawInstances(Ui& ui, const play::Game& game) {
  if (!formSection(ui, "Variables")) return;
  const float top = ImGui::GetCursorPosY();
  // A sound's timer comes last: it is seldom what is sought.
  for (const bool wantsLoops : {false, true}) {
    for (const play::RunningScript& script : game.running) {
      const std::string& name = script.file->script.name;
      if (name.starts_with("kit_sound_") == wantsLoops) drawInstance(name, script.instance);
    }
  }
  for (const play::NpcState& npc : game.visit.npcs) {
    if (npc.mode != play::NpcMode::Dead && npc.instance.memory != ScriptMemory{})
      drawInstance(npc.name, npc.instance);
  }
  for (const play::HotbarSlot& slot : game.gear.hotbar) {
    if (slot.instance.memory != ScriptMemory{}) drawInstance(slot.name, slot.instance);
  }
  if (ImGui::GetCursorPosY() == top)
    wrappedLabel("Only a script with on_tick keeps any.", theme::kDim);
}

void drawPlayerStats(Ui& ui, const play::Game& game) {
  if (!formSection(ui, "Player", false)) return;
  for (const auto& [name, value] : game.stats)
    drawWatchedValue(printable(name), formatRounded(value, 1));
  drawWatchedValue("coins", std::to_string(game.gear.coins));
  for (const auto& [name, count] : game.gear.backpack)
    drawWatchedValue(printable(name), std::to_string(count));
}

// A command stands under its action, so it need not name that again.
std::string eventText(const play::Event& event) {
  using EventKind = play::Event::Kind;
  if (event.kind == EventKind::Message)
    return "Shown: " + printable(replaceAll(event.text, "\n", " | "));
  if (event.kind == EventKind::Sound) return "Sound: " + printable(pathText(event.file.filename()));
  const std::size_t colon = event.text.find(": ");
  if (event.kind != EventKind::Script || colon == std::string::npos) return event.text;
  const bool isTick = std::string_view{event.text}.substr(0, colon).ends_with(" on_tick");
  return (isTick ? "on_tick: " : "   ") + event.text.substr(colon + 2);
}

ImU32 eventColour(const play::Event& event) {
  using EventKind = play::Event::Kind;
  if (event.kind == EventKind::Warning || event.kind == EventKind::Mark) return theme::kWarning;
  if (event.kind == EventKind::Action) return theme::kAccent;
  if (event.kind == EventKind::Message) return theme::kGood;
  return event.kind == EventKind::Script ? theme::kText : theme::kDim;
}

void showEvent(Editor& editor, const play::Event& event) {
  if (event.line > 0)
    return showFindingInScript(editor,
                               {.place = {.file = pathText(event.file), .line = event.line}});
  if (event.item != ItemId::None) editor.workspace.select({event.item});
}

void drawEvents(Ui& ui, const std::deque<play::Event>& events) {
  const auto drawRow = [&](std::size_t index) {
    const play::Event& event = events[index];
    const ListRow row = listRow(false);
    if (row.hovered)
      tooltip(printable(event.text), {},
              event.line > 0
                  ? fmt::format("{}:{}", printable(pathText(event.file.filename())), event.line)
                  : "");
    if (row.clicked) ui.later([&ui, event] { showEvent(ui.editor, event); });
    if (index == 0 || events[index - 1].tick != event.tick)
      drawText(row.start,
               fmt::format("{:.1f}", static_cast<double>(event.tick) / play::kTicksPerSecond),
               theme::kDim);
    drawText(row.start + Vec2{kEventTimeWidth, 0}, eventText(event), eventColour(event), row.right);
  };
  ImGui::BeginChild("events");
  if (events.empty()) label("Nothing has happened yet.", theme::kDim);
  const bool follows =
      isPlaying(ui.editor) || ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - kRowHeight;
  clippedRows(events.size(), drawRow);
  if (follows && ImGui::GetIO().MouseWheel <= 0) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

}  // namespace

void drawPlayPanel(Ui& ui) {
  constexpr float kStateShare = 0.42F;
  const play::Session& session = ui.editor.play->session;
  const play::Game& game = session.game();
  ImGui::BeginChild("state", {0, ImGui::GetContentRegionAvail().y * kStateShare});
  if (game.wouldHaveEnded)
    wrappedLabel("The game would have ended. " + printable(*game.wouldHaveEnded), theme::kError);
  drawWorldFlags(ui, game);
  drawInstances(ui, game);
  drawPlayerStats(ui, game);
  ImGui::EndChild();
  if (formSection(ui, "Events")) drawEvents(ui, session.journal());
}

}  // namespace oz::editor
