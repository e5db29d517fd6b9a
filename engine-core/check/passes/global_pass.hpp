#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "check/passes/report.hpp"

namespace oz::check {

using FindingList = std::vector<FindingPtr>;
// By the id of the item that gave them. Most have none.
using LocalFindings = SharedVector<std::shared_ptr<const FindingList>>;

FindingList shareFindings(std::vector<Finding> findings);

// The rules about the whole of one world. It holds snapshots alone, so it may go to any thread.
struct GlobalPass {
  struct Routed {
    FindingList findings;
    std::unordered_map<FindingPtr, FindingPtr> demoted;  // what stands for a local finding
    std::shared_ptr<const nav::Reach> reach;
  };

  std::shared_ptr<const Solids> solids;
  LocalFindings local;
  FindingList whole;
  std::optional<Routed> routed;
};

// The first step: the rules that need no route. It fills in `whole`.
void runWholeRules(GlobalPass& pass);
// The second. It fills in `routed`, unless it is cancelled.
void runRouteRules(GlobalPass& pass, const std::atomic<bool>& cancelled);

}  // namespace oz::check
