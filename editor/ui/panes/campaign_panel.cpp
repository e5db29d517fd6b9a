#include "ui/panes/campaign_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "state/findings/campaign_check.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr Vec2 kWorldCard{168, 44};
constexpr Vec2 kWorldPitch{214, 56};
constexpr float kArrowSize = 6;

struct VerdictLook {
  std::string text;
  ImU32 colour = theme::kDim;
};

VerdictLook lookOf(const nav::Ruling& ruling, std::string_view end) {
  if (ruling.isEnd) return {std::string{end}, theme::kInfo};
  if (ruling.verdict == nav::Verdict::Finishable)
    return {fmt::format("{} Finishable", icon::kDone), theme::kGood};
  if (ruling.verdict == nav::Verdict::NotProved)
    return {fmt::format("{} Not proved", icon::kWarning), theme::kWarning};
  return {fmt::format("{} Not finishable", icon::kError), theme::kError};
}

std::string reasonOf(const nav::Ruling& ruling) {
  return nav::asSentence(printable(ruling.reason)) + ".";
}

Vec2 cornerOf(const check::CampaignWorld& world) {
  return Vec2{world.column, world.row} * kWorldPitch;
}

void drawArrowhead(Vec2 tip, float sign, ImU32 colour) {
  const Vec2 back = tip - Vec2{sign * kArrowSize * 1.5F, 0};
  ImGui::GetWindowDrawList()->AddTriangleFilled(toIm(tip), toIm(back + Vec2{0, kArrowSize * 0.7F}),
                                                toIm(back - Vec2{0, kArrowSize * 0.7F}), colour);
}

// A way forward runs above the middle of the cards, and a way back below it.
void drawWay(const check::Campaign& campaign, const check::CampaignWay& way, Vec2 origin) {
  const check::CampaignWorld& source = campaign.worlds[way.from];
  const bool isForward = !way.to || campaign.worlds[*way.to].column > source.column;
  const bool isBeside = way.to && campaign.worlds[*way.to].column == source.column;
  const float level = kWorldCard.y * (isForward ? 0.4F : 0.75F);
  const Vec2 from =
      origin + cornerOf(source) + Vec2{isForward || isBeside ? kWorldCard.x : 0, level};
  const Vec2 to = way.to ? origin + cornerOf(campaign.worlds[*way.to]) +
                               Vec2{isForward ? 0 : kWorldCard.x, level}
                         : from + Vec2{(kWorldPitch.x - kWorldCard.x) / 2, 0};
  const ImU32 colour =
      way.isBroken || !way.to ? theme::kError : (way.isOnward ? theme::kText : theme::kDim);
  const Vec2 bend{(kWorldPitch.x - kWorldCard.x) * 0.6F, 0};
  ImGui::GetWindowDrawList()->AddBezierCubic(
      toIm(from), toIm(isForward || isBeside ? from + bend : from - bend),
      toIm(isForward ? to - bend : to + bend), toIm(to), colour, way.isOnward ? 2 : 1);
  drawArrowhead(to, isForward ? 1 : -1, colour);
  if (!way.to) drawText(to + Vec2{2, -ImGui::GetFontSize() / 2}, "?", colour);
}

std::string detailsOf(const check::Campaign& campaign, std::size_t place) {
  const check::CampaignWorld& world = campaign.worlds[place];
  std::string text = reasonOf(world.ruling());
  if (!world.mission.empty()) text += "\nMission: " + printable(world.mission);
  if (!world.isLedTo) text += "\nNothing leads here from the start.";
  for (const check::CampaignWay& way : campaign.ways) {
    if (way.from != place) continue;
    text += fmt::format(
        "\n{} {}{}", way.isTwoWay ? "Two-way to" : "To", printable(way.target),
        !way.to ? ", which does not exist" : (way.isBroken ? ", where the player is stuck" : ""));
  }
  return text;
}

void drawWorldCard(Ui& ui, const check::Campaign& campaign, std::size_t place, Vec2 origin) {
  constexpr Vec2 kPadding{12, 4};
  const check::CampaignWorld& world = campaign.worlds[place];
  const bool isOpen = world.file == ui.editor.workspace.place().file;
  const VerdictLook look = lookOf(world.ruling(), "An end");
  const Vec2 corner = origin + cornerOf(world);
  ImGui::SetCursorScreenPos(toIm(corner));
  ImGui::PushID(static_cast<int>(place));
  if (ImGui::InvisibleButton("world", toIm(kWorldCard)) && !isOpen)
    ui.request({"open", pathText(world.file)});
  ImGui::PopID();
  ui.mark("world " + world.name);
  const bool isHovered = ImGui::IsItemHovered();
  if (isHovered)
    tooltip(printable(world.name), isOpen ? "open now" : "click to open",
            detailsOf(campaign, place));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(toIm(corner), toIm(corner + kWorldCard),
                     isHovered ? theme::kHover : theme::kField, 4);
  draw.AddRectFilled(toIm(corner), toIm(corner + Vec2{4, kWorldCard.y}), look.colour, 2);
  if (isOpen) draw.AddRect(toIm(corner), toIm(corner + kWorldCard), theme::kAccent, 4, 0, 1.5F);
  const float right = corner.x + kWorldCard.x - 4;
  drawText(corner + kPadding, printable(world.name), world.isLedTo ? theme::kText : theme::kDim,
           right);
  const Vec2 second = corner + kPadding + Vec2{0, ImGui::GetFontSize() + 2};
  const float end = drawText(second, look.text, look.colour, right);
  if (!world.isLedTo || world.isFirst)
    drawText({end + 8, second.y}, world.isFirst ? "start" : "orphan", theme::kDim, right);
}

}  // namespace

void drawCampaignPanel(Ui& ui) {
  const CampaignCheck& state = followCampaign(ui.editor);
  if (!state.latest)
    return emptyNote("Checking every world…", fmt::format("{:.0f}%", 100 * state.job.progress()));
  if (!*state.latest)
    return emptyNote("There is no campaign to show.", state.latest->error().message);
  const check::Campaign& campaign = **state.latest;
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos()) + Vec2{6, 2};
  const VerdictLook look = lookOf(campaign.ruling, "");
  const float width = ImGui::GetContentRegionAvail().x;
  const std::string busy = state.job.isBusy() ? fmt::format("{} Checking again", icon::kBusy) : "";
  const float right = start.x + width - textWidth(busy) - 12;
  drawText({right, start.y}, busy, theme::kDim);
  drawText({drawText(start, look.text, look.colour) + 10, start.y}, reasonOf(campaign.ruling),
           theme::kText, right);
  ImGui::Dummy({width, kRowHeight});
  tooltip(reasonOf(campaign.ruling));

  ImGui::BeginChild("graph", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
  const Vec2 origin = fromIm(ImGui::GetCursorScreenPos()) + Vec2{6, 2};
  Vec2 size{0};
  for (const check::CampaignWorld& world : campaign.worlds)
    size = glm::max(size, cornerOf(world) + kWorldPitch);
  ImGui::Dummy(toIm(size));
  for (const check::CampaignWay& way : campaign.ways) drawWay(campaign, way, origin);
  for (std::size_t place = 0; place < campaign.worlds.size(); ++place)
    drawWorldCard(ui, campaign, place, origin);
  ImGui::EndChild();
}

float drawVerdict(Ui& ui, Vec2 end) {
  constexpr float kVerdictWidth = 118;
  const check::ReportPtr report = latestReport(ui.editor);
  const Vec2 at{end.x - kVerdictWidth, end.y};
  if (!report || !report->ruling) return at.x;
  const VerdictLook look = lookOf(*report->ruling, "No exit yet");
  ImGui::SetCursorScreenPos(toIm(at));
  const bool isFinishable = report->ruling->verdict == nav::Verdict::Finishable;
  if (ImGui::InvisibleButton("verdict", {kVerdictWidth, ImGui::GetFontSize() + 2}))
    ui.request(isFinishable ? Words{"show-way", "mission"} : Words{"panel", "problems"});
  ui.mark("status verdict");
  tooltip(reasonOf(*report->ruling), {},
          isFinishable ? "Click to watch a ghost finish it" : "Click for the findings");
  drawText({at.x + (kVerdictWidth - textWidth(look.text)) / 2, at.y}, look.text, look.colour);
  return at.x;
}

}  // namespace oz::editor
