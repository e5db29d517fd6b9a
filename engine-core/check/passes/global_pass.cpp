#include "check/passes/global_pass.hpp"

#include "check/families.hpp"
#include "check/passes/route_pass.hpp"

namespace oz::check {

FindingList shareFindings(std::vector<Finding> findings) {
  FindingList list;
  list.reserve(findings.size());
  for (Finding& finding : findings)
    list.push_back(std::make_shared<const Finding>(std::move(finding)));
  return list;
}

void runWholeRules(GlobalPass& pass) {
  const Solids& solids = *pass.solids;
  std::vector<Finding> findings;
  checkText(solids.world(), findings);
  checkWholeWorld(solids.world(), findings);
  checkZones(solids.world(), findings);
  checkAllCuts(solids, findings);
  checkSpawns(solids, findings);
  checkPatrols(solids, findings);
  checkSharedAssets(solids.world(), findings);
  checkGameplay(solids, findings);
  checkReferences(solids.world(), findings);
  checkNpcFiles(solids.world(), findings);
  pass.whole = shareFindings(std::move(findings));
}

void runRouteRules(GlobalPass& pass, const std::atomic<bool>& cancelled) {
  FindingList local;
  for (std::size_t index = 0; index < pass.local.size(); ++index) {
    if (const auto& own = pass.local[index]) local.insert(local.end(), own->begin(), own->end());
  }
  FindingList all = local;
  all.insert(all.end(), pass.whole.begin(), pass.whole.end());
  const std::ptrdiff_t known = std::ssize(all);
  GlobalPass::Routed routed;
  routed.reach = checkRoutes(pass.solids->world(), *pass.solids, all, cancelled);
  if (cancelled) return;
  for (std::size_t at = 0; at < local.size(); ++at) {
    if (all[at] != local[at]) routed.demoted[local[at]] = all[at];
  }
  routed.findings.assign(all.begin() + known, all.end());
  pass.routed = std::move(routed);
}

}  // namespace oz::check
