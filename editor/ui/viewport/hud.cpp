#include "ui/viewport/hud.hpp"

#include <fmt/core.h>

#include "actions/icons.hpp"
#include "actions/keys.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "state/play_test.hpp"
#include "ui/viewport/view_marks.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kHudMargin = 10;

std::string keyOf(const Editor& editor, std::string_view line) {
  return keyText(editor.settings, *findCommand(line));
}

std::string objectiveLines(std::span<const play::Progress> objectives) {
  Words lines;
  for (const play::Progress& progress : objectives) {
    lines.push_back(fmt::format(
        "{} {}  {} / {}", progress.isComplete() ? icon::kDone : icon::kEntities,
        printable(progress.label), std::min(progress.done, progress.count), progress.count));
  }
  return join(lines, "\n");
}

std::string printableLines(std::string_view text) {
  Words lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
  return join(lines, "\n");
}

void drawCrosshair(Vec2 centre) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddCircleFilled(toIm(centre), 3, hexColour(0x000000, 150));
  draw.AddCircleFilled(toIm(centre), 1.8F, IM_COL32_WHITE);
}

void drawGear(const play::Game& game, const ScreenRect& rect, float bottom) {
  constexpr float kLowHealth = 30;
  drawPlate({rect.min.x + kHudMargin, bottom}, {0, 1},
            fmt::format("{} {}", icon::kHealth, formatRounded(game.health, 0)),
            game.health < kLowHealth ? theme::kError : theme::kText, rect);
  float right = rect.max.x - kHudMargin;
  for (int index = play::kHotbarSlots - 1; index >= 0; --index) {
    const play::HotbarSlot& slot = game.gear.hotbar[index];
    if (slot.name.empty()) continue;
    const bool inHand = index == game.gear.selected;
    std::string text = fmt::format("{}  {}", index + 1, printable(slot.name));
    if (inHand && slot.weapon && slot.weapon->magazine > 0)
      text += game.gear.reloadTicks > 0
                  ? "  reloading"
                  : fmt::format("  {} / {}", slot.rounds, slot.weapon->magazine);
    right =
        drawPlate({right, bottom}, {1, 1}, text, inHand ? theme::kText : theme::kDim, rect).min.x -
        4;
  }
}

void drawAids(const Editor& editor, const ScreenRect& rect) {
  const play::Aids& aids = editor.play->session.aids();
  Vec2 at{rect.min + kHudMargin};
  const auto show = [&](std::string_view text, std::string_view line) {
    at.y = drawPlate(at, {0, 0}, fmt::format("{}  ({})", text, keyOf(editor, line)), theme::kInfo,
                     rect)
               .max.y +
           3;
  };
  show(aids.exactMovement ? "Exact movement" : "Wall sliding, unlike the game", "exact-movement");
  if (aids.noClip) show("No-clip", "no-clip");
  if (aids.ignoreNpcs) show("NPCs ignore you", "ignore-npcs");
}

void drawBanner(Ui& ui, const ScreenRect& rect) {
  const play::Session& session = ui.editor.play->session;
  const std::optional<play::Completion>& completion = session.game().completion;
  Vec2 at{rect.centre().x, glm::mix(rect.min.y, rect.max.y, 0.26F)};
  if (completion && completion->ticksLeft > 0) {
    ImGui::PushFont(ui.fonts.title);
    at.y = drawPlate(at, {0.5F, 0}, completion->isCounted ? "Mission complete" : "Reached the exit",
                     theme::kGood, rect)
               .max.y +
           3;
    ImGui::PopFont();
    const std::string summary =
        fmt::format("{}, in {} s\n{}", printable(completion->mission),
                    formatRounded(completion->seconds, 0), objectiveLines(completion->objectives));
    drawPlate(at, {0.5F, 0}, trim(summary), theme::kText, rect);
  } else if (session.isStuck()) {
    drawPlate(at, {0.5F, 0},
              fmt::format("Stuck, as the game's player would be. {} frees you.",
                          keyOf(ui.editor, "free-player")),
              theme::kWarning, rect);
  }
}

}  // namespace

void drawHud(Ui& ui, const ScreenRect& rect) {
  const Editor& editor = ui.editor;
  const play::Session& session = editor.play->session;
  const play::Game& game = session.game();
  if (game.flashTicks > 0)
    ImGui::GetWindowDrawList()->AddRectFilled(toIm(rect.min), toIm(rect.max),
                                              hexColour(0xC02020, 60));
  drawCrosshair(rect.centre());
  drawAids(editor, rect);
  if (!game.objectives().empty())
    drawPlate({rect.max.x - kHudMargin, rect.min.y + kHudMargin}, {1, 0},
              objectiveLines(game.objectives()), theme::kText, rect);
  drawBanner(ui, rect);

  const float wrap = rect.max.x - rect.min.x - 4 * kHudMargin;
  const std::string keys =
      session.isGhost()
          ? fmt::format("A ghost shows the way.   {} takes over   {} stops",
                        keyOf(editor, "take-over"), keyOf(editor, "stop"))
          : fmt::format("{} stop    {} pause and edit    {} rewind    {} no-clip    {} ignore NPCs",
                        keyOf(editor, "stop"), keyOf(editor, "pause"), keyOf(editor, "rewind"),
                        keyOf(editor, "no-clip"), keyOf(editor, "ignore-npcs"));
  float bottom = drawPlate({rect.centre().x, rect.max.y - kHudMargin}, {0.5F, 1}, keys,
                           session.isGhost() ? theme::kGood : hexColour(0xB4BAC6), rect, wrap)
                     .min.y -
                 4;
  drawGear(game, rect, bottom);
  bottom -= 2 * ImGui::GetFrameHeight();
  for (auto message = game.messages.rbegin(); message != game.messages.rend(); ++message) {
    bottom = drawPlate({rect.centre().x, bottom}, {0.5F, 1}, printableLines(message->text),
                       message->isOurs ? theme::kInfo : theme::kText, rect, wrap)
                 .min.y -
             3;
  }
}

}  // namespace oz::editor
