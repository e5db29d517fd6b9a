#include "outcome.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/classic/classic.hpp"
#include "check/passes/checker.hpp"
#include "format/layout.hpp"

namespace oz::worldcheck {
namespace {

using check::Finding;

void addFindings(Outcome& outcome, std::vector<Finding> findings) {
  for (Finding& finding : findings)
    outcome.findings.push_back(std::make_shared<const Finding>(std::move(finding)));
}

std::vector<Finding> auditPerf(Outcome& outcome) {
  outcome.perf = check::measurePerf(outcome.document);
  for (std::string& line : check::perfSummary(*outcome.perf))
    outcome.remarks.push_back(std::move(line));
  return check::perfFindings(*outcome.perf);
}

std::vector<Finding> auditRefs(Outcome& outcome, const Assets& assets,
                               const std::optional<Path>& dataRoot, const Path& workingFolder) {
  check::RefsAudit audit = check::auditAssetRefs(assets, dataRoot, workingFolder);
  outcome.remarks.push_back(std::move(audit.summary));
  return std::move(audit.findings);
}

Outcome emptyOutcome(const std::string& path) {
  return {.path = path, .clearance = jumpHeadroom(Profile{}, ZonePhysics{})};
}

}  // namespace

std::string Outcome::fileOf(const Finding& finding) const {
  return finding.place.file.empty() ? path : shownPath(pathFromText(finding.place.file));
}

int Outcome::lineOf(const Finding& finding) const {
  return finding.place.line > 0 ? finding.place.line : document.lineNumber(finding.place.item);
}

std::string shownPath(const Path& path) {
  const Path relative = path.lexically_relative(std::filesystem::current_path());
  return pathText(relative.empty() || *relative.begin() == ".." ? path : relative);
}

std::string worldFileName(const std::string& given, const FileSource& files) {
  const Path path = pathFromText(given);
  const Path file = locateWorld(files, path).file;
  return file == absolutePath(path) ? given : pathText(path / file.filename());
}

Outcome unreadable(const std::string& path, const Error& error) {
  Finding finding{.rule = "world-empty",
                  .severity = check::Severity::Error,
                  .place = {.line = error.place.line},
                  .message = std::string{error.cause()}};
  Outcome outcome = emptyOutcome(path);
  addFindings(outcome, {std::move(finding)});
  return outcome;
}

Outcome checkLoaded(const std::string& path, const World& world, const Job& job) {
  return outcomeOfReport(path, *check::checkWorld(world), job);
}

Outcome outcomeOfReport(const std::string& path, const check::Report& report, const Job& job) {
  const World& world = report.world;
  Outcome outcome{.path = path,
                  .document = world.document(),
                  .primitives = world.ids().size(),
                  .clearance = jumpHeadroom(world.profile(), world.profile().physics),
                  .findings = report.findings,
                  .ruling = report.ruling};
  outcome.headroomTraps = std::count_if(
      outcome.findings.begin(), outcome.findings.end(), [](const check::FindingPtr& finding) {
        return finding->rule == "headroom-trap" && finding->severity == check::Severity::Warning;
      });
  if (world.ids().empty()) return outcome;

  std::vector<Finding> extras = job.options.perf ? auditPerf(outcome) : std::vector<Finding>{};
  for (const Kind kind : {Kind::MeshStatic, Kind::MeshSkeletal}) {
    for (const ItemId id : world.ids(kind)) {
      if (auto finding = check::meshSizeFinding(*world.find(id)->line, job.modelSizes))
        extras.push_back(std::move(*finding));
    }
  }
  std::erase_if(extras, [&](const Finding& finding) {
    return check::isAllowed(world.document(), finding.place.item, finding.rule);
  });
  addFindings(outcome, std::move(extras));
  if (job.options.assetRefs) {
    const WorldPlace& place = world.assets().place();
    const Path working = place.root.value_or(std::filesystem::current_path());
    const auto dataRoot = place.root
                              ? dataFolderOf(*place.root)
                              : check::validatorDataRoot(world.assets(), place.file, working);
    addFindings(outcome, auditRefs(outcome, world.assets(), dataRoot, working));
  }
  return outcome;
}

Outcome outcomeOf(const std::string& path, const Result<World>& world, const Job& job) {
  return world ? checkLoaded(path, *world, job) : unreadable(path, world.error());
}

Outcome checkAsValidator(const std::string& path, const Job& job) {
  const Path file = absolutePath(pathFromText(path));
  const Result<std::string> bytes = readFile(file);
  if (!bytes) return unreadable(path, bytes.error());
  Result<Document> document = readDocument(*bytes, path);
  if (!document) return unreadable(path, document.error());
  Outcome outcome = emptyOutcome(path);
  outcome.document = *std::move(document);
  for (std::size_t place = 0; place < outcome.document.size(); ++place) {
    if (outcome.document[place].statement) ++outcome.primitives;
  }
  if (outcome.primitives == 0) return unreadable(path, {"The file holds no statement"});

  const Assets assets{diskFiles(), {}};
  const Path working =
      job.options.root ? absolutePath(*job.options.root) : std::filesystem::current_path();
  if (job.options.perf) addFindings(outcome, auditPerf(outcome));
  check::ClassicVerdict verdict =
      check::checkClassic(outcome.document, assets,
                          {{{working}, {file.parent_path(), pathFromText(path).is_absolute()}},
                           job.modelSizes,
                           job.options.headroomAll});
  outcome.headroomTraps = verdict.traps;
  addFindings(outcome, std::move(verdict.findings));
  if (job.options.assetRefs) {
    addFindings(outcome, auditRefs(outcome, assets, check::validatorDataRoot(assets, file, working),
                                   working));
  }
  return outcome;
}

}  // namespace oz::worldcheck
