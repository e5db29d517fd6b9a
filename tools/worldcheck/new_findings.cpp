#include "new_findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/images/textures.hpp"
#include "base/lfs.hpp"
#include "base/text.hpp"
#include "check/passes/new_findings.hpp"
#include "geometry/surfaces.hpp"
#include "system/progress_line.hpp"
#include "untracked.hpp"

namespace oz::worldcheck {
namespace {

using check::Finding;
using check::FindingPtr;

// A commit that adds, removes or renames a tileset image changes brushes that it does not touch.
std::optional<Finding> slotShift(const World& earlier, const World& later) {
  const std::vector<Path>& before = tilesetFiles(earlier.assets());
  const std::vector<Path>& after = tilesetFiles(later.assets());
  if (before == after || earlier.document().text() != later.document().text()) return std::nullopt;
  for (const ItemId id : later.ids()) {
    const Brush* brush = later.find(id)->as<Brush>();
    if (!brush || !texturePathOf(*brush).empty()) continue;
    const int slot = brush->surface.texSlot > 0 ? brush->surface.texSlot : brush->slot;
    if (slot < 1 || slot > std::min(std::ssize(before), std::ssize(after))) continue;
    const Path& was = before[slot - 1];
    const Path& is = after[slot - 1];
    if (was.filename() == is.filename() ||
        earlier.assets().read(was).value_or("") == later.assets().read(is).value_or("") ||
        check::isAllowed(later.document(), id, "slot-shift")) {
      continue;
    }
    return Finding{
        .rule = "slot-shift",
        .place = {id},
        .message = fmt::format(
            "This commit turns slot {} from {} into {}. Name new images so that they sort last",
            slot, pathText(was.filename()), pathText(is.filename()))};
  }
  return std::nullopt;
}

std::size_t complaintsIn(const Outcome& outcome) {
  return outcome.counts().errors + outcome.counts().warnings;
}

void leaveOutOld(Outcome& outcome, const Outcome& earlier, const std::string& label) {
  const std::size_t all = complaintsIn(outcome);
  outcome.findings = check::findingsNotIn({earlier.document, earlier.findings},
                                          {outcome.document, outcome.findings});
  if (const std::size_t old = all - complaintsIn(outcome); old > 0) {
    outcome.remarks.push_back(
        fmt::format("{} left out: already in {}", counted(old, "finding"), label));
  }
  const bool lacksFiles = std::ranges::any_of(earlier.findings, [](const FindingPtr& finding) {
    return finding->rule == "lfs-pointer" || finding->message == kUnfetchedLfs;
  });
  if (lacksFiles && complaintsIn(outcome) > 0) {
    outcome.remarks.push_back(
        fmt::format("Git LFS files of {} were not fetched, so old findings may count as new. Run "
                    "git lfs fetch for it",
                    label));
  }
}

Outcome checkChangedWorld(const Comparison& comparison, const Path& file, const Job& job) {
  const std::string name = shownPath(file);
  const ProgressLine line{"Checking " + name};
  const Result<World> world = loadWorld(file, job.options.root, comparison.tree.files);
  Outcome outcome = outcomeOf(name, world, job);
  std::vector<Finding> shifts;
  for (const Baseline& baseline : comparison.baselines) {
    const auto renamed = baseline.formerNames.find(file);
    const Path former = renamed == baseline.formerNames.end() ? file : renamed->second;
    if (!baseline.files->isFile(former)) continue;
    const Result<World> earlier = loadWorld(former, job.options.root, baseline.files);
    if (!outcome.findings.empty())
      leaveOutOld(outcome, outcomeOf(name, earlier, job), baseline.label);
    if (auto shift = world && earlier ? slotShift(*earlier, *world) : std::nullopt) {
      shifts.push_back(*std::move(shift));
    }
  }
  if (comparison.isIndex && complaintsIn(outcome) > 0)
    nameUntrackedFiles(outcome, comparison, file, job);
  // A shift against only one side of a merge is the other side's doing.
  if (!shifts.empty() && shifts.size() == comparison.baselines.size()) {
    outcome.findings.push_back(std::make_shared<const Finding>(std::move(shifts.front())));
  }
  return outcome;
}

}  // namespace

std::vector<Outcome> checkChanges(const Comparison& comparison, const Job& job) {
  std::vector<Outcome> outcomes;
  for (const Path& file : affectedWorlds(comparison, job.options)) {
    Outcome outcome = checkChangedWorld(comparison, file, job);
    if (comparison.changed.contains(file) || !outcome.findings.empty()) {
      outcomes.push_back(std::move(outcome));
    }
  }
  return outcomes;
}

}  // namespace oz::worldcheck
