#pragma once

#include <limits>
#include <unordered_map>

#include "check/passes/global_pass.hpp"

namespace oz::check {

// All findings of a world, kept in the order of a report while some come and go.
class Ledger {
 public:
  // What has given a list of findings: an item, by indexOf(id), or else one of these.
  using Source = std::uint32_t;
  static constexpr Source kWholeRules = std::numeric_limits<Source>::max() - 1;
  static constexpr Source kRouteRules = kWholeRules + 1;

  // Takes the place of all that the source has given before.
  void set(Source source, FindingList findings);
  // Those that are listed in the place of others, until the next call.
  void setStandIns(std::unordered_map<FindingPtr, FindingPtr> standIns);

  // Takes in the calls above. Findings of the global pass go when their own line has changed since
  // the last report.
  Report report(const World& world);

 private:
  // All that a report needs, so that making one reads no finding that has stayed.
  struct Entry {
    FindingPtr given;
    FindingPtr standIn;  // may be none
    std::optional<Vec3> at;
    ItemId item = ItemId::None;
    Source source = 0;
    std::uint32_t nth = 0;  // of its source
    Severity severity = Severity::Info;
    bool isInOtherFile = false;
    bool isAllowed = false;
  };

  void takeStandIn(Entry& entry) const;
  std::vector<Entry> takeUnsettled(const Document& document);
  void settle(std::vector<Entry> entries, const World& world);

  Document document_;
  std::vector<Entry> entries_;
  std::unordered_map<Source, FindingList> given_;  // since the last report
  std::unordered_map<FindingPtr, FindingPtr> standIns_;
};

}  // namespace oz::check
