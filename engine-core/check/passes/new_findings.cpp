#include "check/passes/new_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "format/compare/matcher.hpp"

namespace oz::check {

std::vector<FindingPtr> findingsNotIn(const Checked& earlier, const Checked& later) {
  // In this one, the earlier ids stand on the later lines.
  Document followed = earlier.document;
  reassign(followed, later.document.text());
  const auto keyOf = [](const Finding& finding, const Document& document, ItemId item) {
    const int line = item == ItemId::None ? -1 : document.lineNumber(item);
    return fmt::format("{} {} {} {}", finding.rule, line,
                       pathText(pathFromText(finding.place.file).filename()), finding.cause);
  };
  std::multimap<std::string, const Finding*> unused;
  for (const FindingPtr& finding : earlier.findings) {
    unused.emplace(keyOf(*finding, followed, finding->place.item), finding.get());
  }
  const auto takeTwin = [&](const Finding& finding, bool isSwapped) {
    const ItemId item = isSwapped ? finding.other : finding.place.item;
    const auto [first, last] = unused.equal_range(keyOf(finding, later.document, item));
    const auto twin = std::find_if(first, last, [&](const auto& entry) {
      const Finding& old = *entry.second;
      return old.severity <= finding.severity &&
             (!isSwapped ||
              followed.lineNumber(old.other) == later.document.lineNumber(finding.place.item));
    });
    if (twin == last) return false;
    unused.erase(twin);
    return true;
  };
  std::vector<FindingPtr> fresh = later.findings;
  std::erase_if(fresh, [&](const FindingPtr& finding) { return takeTwin(*finding, false); });
  // A finding about two items goes to the other one when their lines change places.
  std::erase_if(fresh, [&](const FindingPtr& finding) {
    return finding->other != ItemId::None && takeTwin(*finding, true);
  });
  return fresh;
}

}  // namespace oz::check
