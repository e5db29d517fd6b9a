#include <fmt/core.h>

#include "base/text.hpp"
#include "check/cost/cost.hpp"
#include "check/passes/checker.hpp"
#include "commands.hpp"
#include "export/export.hpp"
#include "system/progress_line.hpp"
#include "system/user_folders.hpp"

namespace oz::tool {
namespace {

void printFindings(const World& world) {
  const check::ReportPtr report =
      withProgress("Checking", [&] { return check::checkWorld(world); });
  for (const check::Row& row : check::foldFindings(report->findings)) {
    const check::Finding& finding = row.first();
    if (finding.severity == check::Severity::Info) continue;
    const bool isOwn = finding.place.file.empty();
    const int line = isOwn ? world.lineNumber(finding.place.item) : finding.place.line;
    fmt::print(stderr, "{}{}: {}: {} [{}]{}\n",
               printable(isOwn ? pathText(world.assets().place().file) : finding.place.file),
               line > 0 ? fmt::format(":{}", line) : "", check::severityName(finding.severity),
               printable(finding.message), finding.rule,
               row.findings.size() > 1 ? fmt::format(" and {} more", row.findings.size() - 1) : "");
  }
  for (const std::string& over : check::exceededBudgets(check::measureCost(world).total,
                                                        check::measurePerf(world.document())))
    fmt::print(stderr, "{}\n", over);
  fmt::print(stderr, "{}, {}\n", counted(report->counts.errors, "error"),
             counted(report->counts.warnings, "warning"));
}

}  // namespace

Result<void> exportWorld(const WorldArgument& argument, const ExportArguments& how) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  printFindings(*world);
  const ExportKind kind =
      how.bundle ? ExportKind::Bundle : (how.package ? ExportKind::Package : ExportKind::Plain);
  const Result<ExportPlan> plan = withProgress("Gathering the files", [&] {
    return planExport(*world, kind, pathFromText(how.out), stateFolder());
  });
  if (!plan) return plan.error();
  if (!how.dryRun) {
    ProgressLine line{"Writing " + how.out};
    if (Result<void> written = writeExport(*plan, how.force, line.control()); !written)
      return written;
  }
  for (const std::string& remark : remarksOn(*plan)) fmt::print(stderr, "{}\n", remark);
  if (!plan->objection.empty()) fmt::print(stderr, "{}\n", plan->objection);
  for (const Path& file : plan->foreign)
    fmt::print(stderr, "{} {}\n", how.dryRun ? "Would overwrite, with --force," : "Overwrote",
               printable(pathText(file)));
  fmt::print(stderr, "{} {}{}\n", how.dryRun ? "Would write" : "Wrote", printable(how.out),
             kind == ExportKind::Plain ? "" : ", with " + counted(plan->contents.size(), "file"));
  return {};
}

}  // namespace oz::tool
