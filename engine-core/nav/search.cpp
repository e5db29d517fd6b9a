#include "nav/search.hpp"

#include <algorithm>
#include <numeric>

namespace oz::nav {
namespace {

constexpr float kLeastGoalOverlap = 0.02F;

// Neither can do what this cannot.
Launch better(const Launch& a, const Launch& b) {
  return {std::max(a.speed, b.speed), std::min(a.gravity, b.gravity),
          std::min(a.terminal, b.terminal), std::max(a.lift, b.lift), a.runSpeed};
}

}  // namespace

std::optional<Rect> standingPart(const FloorMap& map, const Floor& floor, const Aabb& goal) {
  const Rect part = common(floor.area, footprint(goal));
  const Vec2 least = glm::min(floor.area.size(), glm::min(Vec2{goal.size()}, kLeastGoalOverlap));
  if (part.size().x < least.x || part.size().y < least.y) return std::nullopt;
  const float height = map.heightAt(floor, part.centre());
  if (height < goal.min.z || height > goal.max.z) return std::nullopt;
  return part;
}

Search::Search(const FloorMap& map, std::span<const Aabb> goals, const SearchRules& rules,
               Budget& budget)
    : map_{map},
      goals_{goals},
      rules_{rules},
      budget_{budget},
      leaper_{map, budget},
      leave_{rules.wires.value_or(Wires(map.wires().size())), rules.tricks},
      floorCount_{static_cast<Node>(map.floors().size())},
      arrivals_(floorCount_ + goals.size()),
      open_(arrivals_.size(), true) {
  std::vector<KeyedBox> keyed;
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    keyed.push_back({goalNode(goal), goals[goal]});
  }
  goalTree_ = BoxTree{std::move(keyed)};
  budget.spend(arrivals_.size() * 10);
  if (!rules.wires) std::iota(leave_.wires.begin(), leave_.wires.end(), 0);
  for (Node node = 0; rules.wires && node < floorCount_; ++node) {
    open_[node] = std::ranges::includes(leave_.wires, map.wiresOf(map.floors()[node]));
  }
}

Target Search::target(Node node) const {
  return node < floorCount_ ? targetOf(map_, map_.floors()[node])
                            : Target{goals_[node - floorCount_]};
}

const Leap* Search::leapTo(Node node) const {
  const auto found = leaps_.find(node);
  return found == leaps_.end() ? nullptr : &found->second;
}

void Search::start(Node node, Vec2 point) {
  arrivals_[node] = {.point = point, .distance = 0};
  frontier_.emplace(0.0F, node);
}

void Search::offer(Node node, Node from, Vec2 point, const std::optional<Leap>& leap) {
  const Arrival& before = arrivals_[from];
  const float distance = before.distance + glm::distance(before.point, point);
  if (!open_[node] || distance >= arrivals_[node].distance) return;
  const Effort hardest = std::max(before.hardest, leap ? leap->effort : Effort::Walk);
  arrivals_[node] = {false, hardest, from, point, distance};
  // A leap is tried only when no walk is left, so no later offer beats it.
  if (leap) leaps_[node] = *leap;
  frontier_.emplace(distance, node);
}

void Search::walk() {
  while (!frontier_.empty() && !firstGoal_) {
    const Node node = frontier_.top().second;
    frontier_.pop();
    if (arrivals_[node].reached) continue;
    arrivals_[node].reached = true;
    open_[node] = false;
    order_.push_back(node);
    if (node >= floorCount_ && rules_.stopAtGoal) firstGoal_ = node - floorCount_;
    spreadFrom(node);
  }
}

void Search::spreadFrom(Node node) {
  const Vec2 point = arrivals_[node].point;
  const Aabb around = grown(target(node).feet, {0, 0, map_.profile().stepHeight});
  if (node >= floorCount_) {
    if (!rules_.backward) return;
    map_.floorTree().forEachTouching(around, [&](const KeyedBox& entry) {
      if (standingPart(map_, map_.floors()[entry.key], goals_[node - floorCount_])) {
        offer(entry.key, node, point, std::nullopt);
      }
    });
    return;
  }
  const Floor& floor = map_.floors()[node];
  for (const Passage& passage : map_.passages(node)) {
    if (!open_[passage.to] || !(rules_.backward ? passage.canCome : passage.canGo)) continue;
    if (isBanned({node, passage.to})) continue;
    if (!rules_.tricks && needsLadderTrick(map_, floor, map_.floors()[passage.to])) continue;
    const Rect door = common(floor.area, map_.floors()[passage.to].area);
    offer(passage.to, node, door.nearest(point), std::nullopt);
  }
  if (rules_.backward) return;
  goalTree_.forEachTouching(around, [&](const KeyedBox& entry) {
    budget_.spend(1);
    if (!open_[entry.key] || isBanned({node, entry.key})) return;
    if (const auto part = standingPart(map_, floor, entry.box)) {
      offer(entry.key, node, part->nearest(point), std::nullopt);
    }
  });
}

// Once half of the candidates are reached, a smaller tree pays for itself.
void Search::refreshCandidates() {
  if (reachedAtRefresh_ && 2 * (order_.size() - *reachedAtRefresh_) <= candidates_.boxes().size()) {
    return;
  }
  reachedAtRefresh_ = order_.size();
  bestLaunch_ = {};
  candidates_ = {};
  std::vector<KeyedBox> keyed;
  for (Node node = 0; node < (rules_.backward ? floorCount_ : open_.size()); ++node) {
    if (!open_[node]) continue;
    keyed.push_back({node, rules_.backward ? map_.floors()[node].box() : target(node).feet});
    for (std::size_t effort = 1; rules_.backward && effort < kEfforts; ++effort) {
      const auto launch = leaper_.launch(map_.floors()[node], static_cast<Effort>(effort));
      std::optional<Launch>& best = bestLaunch_[effort];
      if (launch) best = better(best.value_or(*launch), *launch);
    }
  }
  candidates_ = BoxTree{std::move(keyed)};
}

// The open nodes within range, nearest first.
void Search::listNeighbours(Node node, Effort effort) {
  neighbours_.clear();
  if (!rules_.backward && node >= floorCount_) return;
  const std::optional<Launch> launch = rules_.backward
                                           ? bestLaunch_[static_cast<std::size_t>(effort)]
                                           : leaper_.launch(map_.floors()[node], effort);
  if (!launch) return;
  const Aabb here = rules_.backward ? target(node).feet : map_.floors()[node].box();
  float squaredGap = 0;
  candidates_.search(
      [&](const Aabb& box) {
        return rules_.backward ? isInRange(*launch, effort, box, here, squaredGap)
                               : isInRange(*launch, effort, here, box, squaredGap);
      },
      [&](const KeyedBox& entry) {
        budget_.spend(2);
        if (open_[entry.key]) neighbours_.emplace_back(squaredGap, entry.key);
      });
  std::sort(neighbours_.begin(), neighbours_.end());
}

void Search::leapFrom(Node node, Effort effort) {
  refreshCandidates();
  listNeighbours(node, effort);
  for (const Queued& neighbour : neighbours_) {
    const Node other = neighbour.second;
    const Move move = rules_.backward ? Move{other, node, effort} : Move{node, other, effort};
    if (!open_[other] || isBanned(move) || firstGoal_ || budget_.isSpent()) continue;
    if (move.to < floorCount_ && isFarTerrainWater(map_, map_.floors()[move.to], neighbour.first))
      continue;
    const Target to = target(move.to);
    // Once a move has failed to replay, the better take-off may be the one that is banned.
    const bool isChoosy = !rules_.banned || rules_.banned->empty();
    if (isChoosy && isNeedless(map_, move.from, to.feet)) continue;
    const auto leap = leaper_.find(map_.floors()[move.from], to, effort, leave_);
    if (!leap) continue;
    offer(other, node, leap->from + leap->direction * leap->aim, leap);
    walk();
  }
}

std::optional<std::size_t> Search::run() {
  walk();
  const auto most = static_cast<std::size_t>(rules_.most);
  std::size_t effort = 1;
  while (effort <= most && !firstGoal_ && !budget_.isSpent()) {
    if (tried_[effort] == order_.size()) {
      ++effort;
      continue;
    }
    leapFrom(order_[tried_[effort]++], static_cast<Effort>(effort));
    effort = 1;
  }
  return firstGoal_;
}

}  // namespace oz::nav
