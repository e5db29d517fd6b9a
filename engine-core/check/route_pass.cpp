#include "check/route_pass.hpp"

#include "check/rules.hpp"

namespace oz::check {

std::span<const Rule> routeRuleTable() {
  return {};
}

void checkRoutes(const World& /*world*/, const Solids& /*solids*/,
                 std::vector<FindingPtr>& /*findings*/, const std::atomic<bool>& /*cancelled*/) {}

}  // namespace oz::check
