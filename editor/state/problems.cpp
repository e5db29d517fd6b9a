#include "state/problems.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "check/rules.hpp"
#include "state/background.hpp"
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

// A fix that resizes a brush keeps its tiling, as a drag does.
void keepRepeatLengths(Document& document, const World& before) {
  for (const Delta::Placed& changed : document.since(before.document()).added) {
    const Item* old = before.find(changed.line->id);
    const std::optional<double> length =
        old ? edit::repeatLengthOf(*old, before.profile()) : std::nullopt;
    if (!length || !changed.line->statement) continue;
    const Item fixed = makeItem(changed.line, before.profile());
    const std::optional<Extents> extents = extentsOf(fixed);
    if (extents && extents != extentsOf(*old))
      document.replace(fixed.id(), edit::withRepeatLength(fixed, *length, before.profile()));
  }
}

}  // namespace

std::vector<check::FindingPtr> shownFindings(const Editor& editor, const check::Report& report) {
  std::vector<check::FindingPtr> shown;
  const std::string_view filter = trim(editor.problemFilter);
  for (const check::FindingPtr& finding : report.findings) {
    if (finding->severity == check::Severity::Info && !editor.settings.showInfos && filter.empty())
      continue;
    if (containsIgnoringCase(finding->rule, filter) ||
        containsIgnoringCase(finding->message, filter))
      shown.push_back(finding);
  }
  return shown;
}

bool isSameFinding(const check::Finding& a, const check::Finding& b) {
  return a.place.item == b.place.item && a.other == b.other && a.rule == b.rule && a.at == b.at &&
         a.message == b.message && a.place.file == b.place.file;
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
  focusFinding(editor, findings[(from + direction + count) % count]);
  editor.wantedTab = Tab::Problems;
  return {};
}

Result<void> applyFix(Editor& editor, const check::Fix& fix) {
  return editor.workspace.edit(
      fix.description, [&](Change& draft, const World& world) -> Result<void> {
        if (fix.rewrite) {
          const Result<std::string> present = world.assets().read(fix.rewrite->file);
          if (!present || *present != fix.rewrite->before)
            return Error{"That fix is out of date: its script has changed since"};
          edit::setFile(draft, world, fix.rewrite->file, sharedBytes(fix.rewrite->after));
        }
        const Result<void> patched = applyPatch(draft.document, fix.patch);
        keepRepeatLengths(draft.document, world);
        return patched ? patched : Error{"That fix is out of date. " + patched.error().message};
      });
}

Result<void> fixAllOf(Editor& editor, std::string_view rule) {
  const check::Rule* known = check::findRule(rule);
  if (!known) return Error{fmt::format("There is no rule called {}", printable(rule))};
  std::size_t fixed = 0;
  Result<void> done = editor.workspace.edit(
      fmt::format("Fix every {}", rule), [&](Change& draft, const World& world) -> Result<void> {
        check::FixResult result = check::fixRules(world, std::array{known->id});
        if (result.fixed == 0) return Error{fmt::format("No {} finding has a fix", rule)};
        fixed = result.fixed;
        draft.document = std::move(result.document);
        keepRepeatLengths(draft.document, world);
        for (const check::FileRewrite& rewrite : result.rewrites)
          edit::setFile(draft, world, rewrite.file, sharedBytes(rewrite.after));
        return {};
      });
  if (done) say(editor, Level::Note, "Fixed " + counted(fixed, "finding"));
  return done;
}

Result<void> allowFinding(Editor& editor, const check::Finding& finding) {
  if (finding.place.item != ItemId::None && !editor.world().document().find(finding.place.item))
    return Error{"That finding's line has been deleted"};
  return editor.workspace.edit(
      fmt::format("Allow {}", finding.rule), [&](Change& draft, const World&) {
        return applyPatch(draft.document, check::allowPatch(draft.document, finding));
      });
}

}  // namespace oz::editor
