#include "check/passes/ledger.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace oz::check {
namespace {

class Marks {
 public:
  void add(std::uint32_t index) {
    if (index >= marks_.size()) marks_.resize(index + 1);
    marks_[index] = true;
  }
  bool has(std::uint32_t index) const { return index < marks_.size() && marks_[index]; }

 private:
  std::vector<bool> marks_;
};

// An allow comment reaches down to the next statement, so an edit may matter to all up to there.
void markWithLinesBelow(Marks& marks, const Document& document,
                        std::span<const Delta::Placed> edited) {
  std::size_t marked = 0;
  for (const Delta::Placed& each : edited) {
    marks.add(indexOf(each.line->id));
    if (each.index + 1 < marked) continue;
    for (marked = each.index + 1; marked < document.size();) {
      const Line& line = document[marked++];
      marks.add(indexOf(line.id));
      if (line.statement) break;
    }
  }
}

void addToCounts(Counts& counts, Severity severity) {
  if (severity == Severity::Error) ++counts.errors;
  if (severity == Severity::Warning) ++counts.warnings;
  if (severity == Severity::Info) ++counts.infos;
}

}  // namespace

void Ledger::set(Source source, FindingList findings) {
  given_[source] = std::move(findings);
}

void Ledger::setStandIns(std::unordered_map<FindingPtr, FindingPtr> standIns) {
  standIns_ = std::move(standIns);
  for (Entry& entry : entries_) takeStandIn(entry);
}

void Ledger::takeStandIn(Entry& entry) const {
  const auto found = standIns_.find(entry.given);
  entry.standIn = found == standIns_.end() ? nullptr : found->second;
  entry.severity = (entry.standIn ? entry.standIn : entry.given)->severity;
}

// The new entries, and those whose place in the list or whose allow comment may have changed.
std::vector<Ledger::Entry> Ledger::takeUnsettled(const Document& document) {
  Marks stirred;
  stirred.add(indexOf(ItemId::None));
  if (!entries_.empty()) {
    const Delta delta = document.since(document_);
    markWithLinesBelow(stirred, document_, delta.removed);
    markWithLinesBelow(stirred, document, delta.added);
  }
  Marks renewed;
  std::vector<Entry> unsettled;
  for (auto& [source, findings] : given_) {
    if (source < kWholeRules) renewed.add(source);
    std::uint32_t nth = 0;
    for (FindingPtr& finding : findings) {
      Entry entry{.at = finding->at, .item = finding->place.item, .source = source, .nth = nth++};
      entry.isInOtherFile = !finding->place.file.empty();
      entry.given = std::move(finding);
      takeStandIn(entry);
      unsettled.push_back(std::move(entry));
    }
  }
  std::erase_if(entries_, [&](Entry& entry) {
    const bool isGlobal = entry.source >= kWholeRules;
    if (isGlobal ? given_.contains(entry.source) : renewed.has(entry.source)) return true;
    if (!stirred.has(indexOf(entry.item))) return false;
    if (!isGlobal || document.find(entry.item) == document_.find(entry.item))
      unsettled.push_back(entry);
    return true;
  });
  given_ = {};
  return unsettled;
}

void Ledger::settle(std::vector<Entry> entries, const World& world) {
  const Document& document = world.document();
  std::map<std::string_view, bool> allowedAnywhere;
  for (Entry& entry : entries) {
    const Finding& finding = *entry.given;
    if (entry.item != ItemId::None) {
      entry.isAllowed = isAllowed(document, entry.item, finding.rule);
      continue;
    }
    const auto [known, isNew] = allowedAnywhere.try_emplace(finding.rule);
    if (isNew) known->second = isAllowed(document, ItemId::None, finding.rule);
    entry.isAllowed = known->second || isAllowedInScript(world, finding);
  }
  const auto rankOf = [&](const Entry& entry) {
    const bool comesLast = entry.item == ItemId::None && entry.isInOtherFile;
    return std::tuple{comesLast, document.lineNumber(entry.item), entry.source, entry.nth};
  };
  std::ranges::sort(entries, {}, rankOf);
  // From the back, so that each entry moves once.
  const std::ptrdiff_t settled = std::ssize(entries_);
  entries_.resize(entries_.size() + entries.size());
  auto settledEnd = entries_.begin() + settled;
  auto filled = entries_.end();
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    const auto later =
        std::ranges::upper_bound(entries_.begin(), settledEnd, rankOf(*entry), {}, rankOf);
    filled = std::move_backward(later, settledEnd, filled);
    *--filled = std::move(*entry);
    settledEnd = later;
  }
}

Report Ledger::report(const World& world) {
  settle(takeUnsettled(world.document()), world);
  document_ = world.document();
  Report made{world};
  made.findings.reserve(entries_.size());
  made.spots.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    if (entry.isAllowed) continue;
    made.findings.push_back(entry.standIn ? entry.standIn : entry.given);
    if (entry.at) made.spots.push_back({*entry.at, made.findings.back().get()});
    addToCounts(made.counts, entry.severity);
  }
  return made;
}

Counts countFindings(std::span<const FindingPtr> findings) {
  Counts counts;
  for (const FindingPtr& finding : findings) addToCounts(counts, finding->severity);
  return counts;
}

std::vector<const Finding*> findingsNear(const Report& report, Vec3 point, std::size_t most,
                                         const std::function<bool(const Finding&)>& isWanted) {
  std::vector<std::pair<float, std::size_t>> nearest;  // a heap, with the farthest on top
  for (std::size_t index = 0; index < report.spots.size() && most > 0; ++index) {
    const Report::Spot& spot = report.spots[index];
    const float squared = glm::dot(spot.at - point, spot.at - point);
    if ((nearest.size() == most && squared >= nearest.front().first) || !isWanted(*spot.finding))
      continue;
    nearest.emplace_back(squared, index);
    std::push_heap(nearest.begin(), nearest.end());
    if (nearest.size() <= most) continue;
    std::pop_heap(nearest.begin(), nearest.end());
    nearest.pop_back();
  }
  std::ranges::sort(nearest, {}, [](const auto& each) { return each.second; });
  std::vector<const Finding*> findings;
  findings.reserve(nearest.size());
  for (const auto& each : nearest) findings.push_back(report.spots[each.second].finding);
  return findings;
}

}  // namespace oz::check
