#include <fmt/core.h>

#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "commands.hpp"
#include "export/export.hpp"

namespace oz::tool {
namespace {

void printFindings(const World& world) {
  const check::ReportPtr report = check::checkWorld(world);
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
  fmt::print(stderr, "{}, {}\n", counted(report->counts.errors, "error"),
             counted(report->counts.warnings, "warning"));
}

}  // namespace

Result<void> exportWorld(const WorldArgument& argument, const ExportArguments& how) {
  using edit::ExportKind;
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  printFindings(*world);
  const ExportKind kind =
      how.bundle ? ExportKind::Bundle : (how.package ? ExportKind::Package : ExportKind::Plain);
  const Result<edit::ExportPlan> plan = edit::planExport(*world, kind, pathFromText(how.out));
  if (!plan) return plan.error();
  for (const std::string& name : plan->missing)
    fmt::print(stderr, "Not found, so left out: {}\n", printable(name));
  for (const Path& file : plan->replaced)
    fmt::print(stderr, "{} {}\n", how.dryRun ? "Would overwrite" : "Overwriting",
               printable(pathText(file)));
  if (Result<void> written = how.dryRun ? Result<void>{} : edit::writeExport(*plan); !written)
    return written;
  fmt::print(stderr, "{} {}{}\n", how.dryRun ? "Would write" : "Wrote", printable(how.out),
             kind == ExportKind::Plain ? "" : ", with " + counted(plan->contents.size(), "file"));
  return {};
}

}  // namespace oz::tool
