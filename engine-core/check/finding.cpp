#include "check/finding.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include "check/rules.hpp"

namespace oz::check {

std::string_view severityName(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "info";
}

std::vector<Row> foldFindings(std::span<const FindingPtr> findings) {
  std::vector<Row> rows;
  std::map<std::tuple<std::string_view, Severity, std::string_view>, std::size_t> rowOfCause;
  for (const FindingPtr& finding : findings) {
    std::size_t row = rows.size();
    if (!finding->cause.empty()) {
      const auto key =
          std::tuple{finding->rule, finding->severity, std::string_view{finding->cause}};
      row = rowOfCause.try_emplace(key, row).first->second;
    }
    if (row == rows.size()) rows.emplace_back();
    rows[row].findings.push_back(finding.get());
  }
  std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
    return std::pair{a.first().severity, !isBlocker(a.first().rule)} <
           std::pair{b.first().severity, !isBlocker(b.first().rule)};
  });
  return rows;
}

}  // namespace oz::check
