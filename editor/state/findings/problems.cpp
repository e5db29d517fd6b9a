#include "state/findings/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "check/rules.hpp"
#include "state/findings/triage.hpp"
#include "state/followers.hpp"
#include "state/text/scripts.hpp"
#include "state/view/framing.hpp"

namespace oz::editor {
namespace {

std::optional<Aabb> regionOf(const World& world, const check::Finding& finding) {
  constexpr float kContext = 3;
  constexpr float kLongest = 20;  // of a long edge, the part round the place is enough
  std::optional<Aabb> region;
  for (const Aabb& shape : finding.shapes) region = merged(region.value_or(shape), shape);
  const Item* item = world.find(finding.place.item);
  if (!region && item) region = item->bounds;
  if (!finding.at) return region;
  const Aabb around = boxAround(*finding.at, Vec3{kContext});
  if (!region) return around;
  const Aabb limit = boxAround(*finding.at, Vec3{kLongest});
  const Aabb both = merged(*region, around);
  return Aabb{glm::max(both.min, limit.min), glm::min(both.max, limit.max)};
}

Result<void> startFixing(Editor& editor, std::string label, Job<check::FixResult>::Work work) {
  Fixing& fixing = editor.followers->fixing;
  fixing.label = std::move(label);
  fixing.job.add(std::move(work), editor.host.wake);
  return editor.host.asksQuestions ? Result<void>{} : followFixing(editor, true);
}

// A repair with no steps changes nothing, and is refused just when the fix is out of date.
Result<void> checkFixIsFresh(const World& world, const check::Fix& fix) {
  edit::Repair lines{.measuredFrom = fix.repair.measuredFrom};
  for (const edit::RepairStep& step : fix.repair.steps)
    lines.measuredFrom.push_back(edit::lineOf(step));
  Change draft{world.document()};
  return edit::repair(draft, world, lines);
}

// The world to fix.
Result<World> readyToFix(Editor& editor) {
  if (editor.followers->fixing.job.isBusy())
    return Error{"Another fix is being made: wait for it, or cancel it in the status bar"};
  editor.workspace.commitPreview();
  return editor.world();
}

}  // namespace

bool isSameFinding(const check::Finding& a, const check::Finding& b) {
  return a.place.item == b.place.item && a.other == b.other && a.rule == b.rule && a.at == b.at &&
         a.message == b.message && a.place.file == b.place.file && a.place.line == b.place.line;
}

std::string placeText(const World& world, const check::Finding& finding) {
  if (!finding.place.file.empty())
    return fmt::format("{}:{}", printable(pathText(pathFromText(finding.place.file).filename())),
                       finding.place.line);
  const int line = world.lineNumber(finding.place.item);
  return line > 0 ? fmt::format("line {}", line) : "";
}

void focusFinding(Editor& editor, const check::FindingPtr& finding) {
  editor.focusedFinding = finding;
  editor.workspace.select({finding->place.item});
  showFindingInScript(editor, *finding);
  editor.views.atEyeHeight = false;
  if (const std::optional<Aabb> region = regionOf(editor.world(), *finding))
    frameInSight(editor, *region, finding->at.value_or(region->centre()));
}

Result<void> focusNextFinding(Editor& editor, int direction) {
  const check::ReportPtr latest = latestReport(editor);
  const check::ReportPtr report =
      latest && editor.host.asksQuestions ? latest : currentReport(editor);
  const std::vector<check::FindingPtr> findings = shownFindings(editor, *report);
  if (findings.empty()) return Error{"There are no problems to go to"};
  const auto focused =
      std::find_if(findings.begin(), findings.end(), [&](const check::FindingPtr& finding) {
        return editor.focusedFinding && isSameFinding(*finding, *editor.focusedFinding);
      });
  const std::ptrdiff_t count = std::ssize(findings);
  const std::ptrdiff_t from =
      focused == findings.end() && direction > 0 ? -1 : focused - findings.begin();
  editor.wantedTab = Tab::Problems;
  focusFinding(editor, findings[(from + direction + count) % count]);
  return {};
}

void tryFixesAhead(Editor& editor, const check::ReportPtr& report) {
  FixOffers& offers = editor.followers->offers;
  if (auto tried = offers.job.takeIfDone(); tried && *tried) offers.tried = **std::move(tried);
  if (!report || offers.report.lock() == report) return;
  offers.job.cancel();
  if (report->stage != check::Stage::Global || editor.workspace.isPreviewing()) return;
  offers.report = report;
  const auto hasFix = [](const check::FindingPtr& finding) { return !finding->fixes.empty(); };
  if (std::ranges::none_of(report->findings, hasFix)) return;
  offers.job.add(
      [world = report->world](JobControl& control) {
        return check::tryFixes(world, {.routes = check::Routes::Follow, .everyChoice = true},
                               control);
      },
      editor.host.wake);
}

std::vector<std::size_t> offeredFixes(const Editor& editor, const check::Finding& finding) {
  return editor.followers->offers.tried.offered(finding);
}

Result<void> applyFix(Editor& editor, const check::FindingPtr& finding,
                      std::optional<std::size_t> choice) {
  const Result<World> world = readyToFix(editor);
  if (!world) return world.error();
  if (Result<void> fresh = checkFixIsFresh(*world, finding->fixes.at(choice.value_or(0))); !fresh)
    return fresh;
  std::vector<std::size_t> choices(choice ? 1 : finding->fixes.size());
  std::iota(choices.begin(), choices.end(), choice.value_or(0));
  return startFixing(editor, "Fix " + std::string{finding->rule},
                     [world, finding, choices](JobControl& control) {
                       return check::fixOne(*world, finding, choices, control);
                     });
}

Result<void> fixAllOf(Editor& editor, std::string_view rule) {
  const check::Rule* known = check::findRule(rule);
  if (!known) return Error{fmt::format("There is no rule called {}", printable(rule))};
  const Result<World> world = readyToFix(editor);
  if (!world) return world.error();
  if (editor.host.asksQuestions) editor.wantedTab = Tab::Problems;
  return startFixing(editor, fmt::format("Fix every {}", rule),
                     [world, known](JobControl& control) -> Result<check::FixResult> {
                       check::FixResult result =
                           check::fixRules(*world, std::array{known->id}, control);
                       if (result.fixed + result.left == 0)
                         return Error{fmt::format("No {} finding has a fix", known->id)};
                       return result;
                     });
}

Result<void> followFixing(Editor& editor, bool wait) {
  Fixing& fixing = editor.followers->fixing;
  const auto done = wait ? fixing.job.waitFor() : fixing.job.takeIfDone();
  if (!done) return {};
  if (!*done) return done->error();
  const check::FixResult& result = **done;
  if (result.fixed == 0) return Error{"Nothing was fixed. " + result.whyLeft};
  Result<void> made = editor.workspace.edit(
      result.description.empty() ? fixing.label : result.description, result.operation);
  if (made && result.description.empty())
    say(editor, LogLevel::Note,
        counted(result.fixed, "fix", "fixes") + " made" + check::leftText(result));
  return made;
}

void dropFixing(Editor& editor) {
  Followers& followers = *editor.followers;
  followers.fixing.job.cancel();
  followers.offers.job.cancel();
  followers.offers.tried = {};
}

Result<void> allowFinding(Editor& editor, const check::Finding& finding) {
  if (finding.place.item != ItemId::None && !editor.world().document().find(finding.place.item))
    return Error{"That finding's line has been deleted"};
  return editor.workspace.edit(
      fmt::format("Allow {}", finding.rule), [&](Change& draft, const World& world) {
        return edit::repair(draft, world, check::allowRepair(world, finding));
      });
}

}  // namespace oz::editor
