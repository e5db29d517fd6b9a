#pragma once

#include <optional>

#include "check/campaign/campaign.hpp"
#include "check/passes/fixing.hpp"
#include "check/passes/worker.hpp"
#include "collision/solids.hpp"
#include "files/disk_watch.hpp"
#include "files/journal.hpp"
#include "play/player/inputs.hpp"
#include "state/editor.hpp"
#include "state/findings/cost_meter.hpp"
#include "state/review/review.hpp"
#include "system/job.hpp"

// What follows the workspace by itself: the checks, the cost, the journal and the watch on the
// disk.
namespace oz::editor {

// Fixes on their way into the world.
struct Fixing {
  Job<check::FixResult> job;
  std::string label;
};

// Fixes are tried before they are asked for, so that a harmful one is not shown.
struct FixOffers {
  Job<check::TriedFixes> job;
  std::weak_ptr<const check::Report> report;
  check::TriedFixes tried;
};

// The findings of one report that git's HEAD does not have.
struct NewFindings {
  check::ReportPtr report;
  std::vector<check::FindingPtr> findings;
  std::string commit;
  check::ReportPtr ofCommit;  // null where it lacks the world
};

// The campaign of the open world's game root, checked while somebody looks at it.
struct CampaignCheck {
  Job<check::Campaign> job;
  std::optional<Result<check::Campaign>> latest;
  std::uint64_t revision = 0;
};

// What an export has to tell when it is done.
struct Exported {
  std::string target;
  std::vector<Path> replaced;
  std::vector<std::string> remarks;
};

struct Followers {
  explicit Followers(const Host& host);

  std::unique_ptr<check::Worker> checks;  // one for each world: ids mean nothing in the next
  CostMeter cost;
  DiskWatch watch;
  std::unique_ptr<Journal> journal;
  std::vector<Recovery> recoveries;  // still to be offered
  std::optional<Solids> solids;
  Job<play::Inputs> way;
  Job<Exported> exporting;
  Fixing fixing;
  FixOffers offers;
  Job<NewFindings> comparing;
  NewFindings sinceHead;
  CampaignCheck campaign;
  Review review;

  std::uint64_t checkedRevision = 0;
  std::uint64_t journalledRevision = 0;
  std::uint64_t solidsRevision = 0;
  std::uint64_t wayRevision = 0;
  bool journalFails = false;
  bool holdsRecoveredWork = false;  // until it is saved
};

// Hands the workspace's changes on. It never waits for a check.
void handOnChanges(Editor& editor);
// The same, and takes in changes on disk unless the user is in the middle of something.
void followDiskAndEdits(Editor& editor);

// Tells of an export that is done.
Result<void> followExport(Editor& editor, bool wait);

// Work that the user has asked for, and waits for.
struct LongWork {
  std::string label;
  float progress = 0;  // 0 while it cannot be told
  std::function<void()> cancel;
};
std::optional<LongWork> longWork(Editor& editor);

// The newest findings of the open world. They may be of an earlier state of it.
check::ReportPtr latestReport(const Editor& editor);
// Waits for all checks of the world as it is: for scripts, tests and what acts on every finding.
check::ReportPtr currentReport(Editor& editor);
// Waits for that, and for the cost of the world and of the view.
const std::optional<CostReading>& currentCost(Editor& editor);
const Solids& currentSolids(Editor& editor);

}  // namespace oz::editor
