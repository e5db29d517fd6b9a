#pragma once

#include <array>
#include <limits>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>

#include "nav/leap.hpp"

namespace oz::nav {

// The floors come first, then the goals.
using Node = std::uint32_t;
inline constexpr Node kNoNode = std::numeric_limits<Node>::max();

// A move that did not replay. A passage has the effort Walk.
struct Move {
  Node from = kNoNode;
  Node to = kNoNode;
  Effort effort = Effort::Walk;

  bool operator<(const Move& other) const {
    return std::tie(from, to, effort) < std::tie(other.from, other.to, other.effort);
  }
};

struct SearchRules {
  bool backward = false;  // toward the floors from which the starts can be reached
  Effort most = Effort::Glitch;
  bool stopAtGoal = false;
  bool tricks = true;  // crouch jumps, and ladders that take turning round and round
  // The only tripwires that it may touch; without, it heeds none.
  std::optional<Wires> wires;
  const std::set<Move>* banned = nullptr;
};

// Spreads over the floors. It walks wherever it can, and only then tries the next greater effort,
// and only toward what it has not reached. So most pairs of floors are never tested.
class Search {
 public:
  struct Arrival {
    bool reached = false;
    Effort hardest = Effort::Walk;  // on the whole way here
    Node from = kNoNode;
    Vec2 point{0};
    float distance = std::numeric_limits<float>::infinity();
  };

  // A goal is a box that the feet must get into.
  Search(const FloorMap& map, std::span<const Aabb> goals, const SearchRules& rules,
         Budget& budget);

  Node goalNode(std::size_t goal) const { return floorCount_ + static_cast<Node>(goal); }
  void exclude(Node node) { open_[node] = false; }
  void start(Node node, Vec2 point = {});
  // With stopAtGoal, gives the first goal that it reaches.
  std::optional<std::size_t> run();

  const Arrival& arrival(Node node) const { return arrivals_[node]; }
  // None for a node that was walked to.
  const Leap* leapTo(Node node) const;
  const std::vector<Node>& reached() const { return order_; }
  Target target(Node node) const;

 private:
  using Queued = std::pair<float, Node>;

  bool isBanned(const Move& move) const { return rules_.banned && rules_.banned->contains(move); }
  void offer(Node node, Node from, Vec2 point, const std::optional<Leap>& leap);
  void walk();
  void spreadFrom(Node node);
  void leapFrom(Node node, Effort effort);
  void listNeighbours(Node node, Effort effort);
  void refreshCandidates();

  const FloorMap& map_;
  std::span<const Aabb> goals_;
  SearchRules rules_;
  Budget& budget_;
  Leaper leaper_;
  Leave leave_;
  Node floorCount_;
  BoxTree goalTree_;
  std::vector<Arrival> arrivals_;
  std::unordered_map<Node, Leap> leaps_;  // few floors are reached by one
  std::vector<bool> open_;                // neither reached nor excluded
  std::vector<Node> order_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> frontier_;
  std::array<std::size_t, kEfforts> tried_{};  // how many of order_ each effort has left from
  std::optional<std::size_t> firstGoal_;

  BoxTree candidates_;  // the open nodes, as they were a while ago
  std::optional<std::size_t> reachedAtRefresh_;
  std::array<std::optional<Launch>, kEfforts> bestLaunch_;  // of any candidate, going backward
  std::vector<Queued> neighbours_;
};

// Where on the floor the player stands, or hovers, inside the goal.
std::optional<Rect> standingPart(const FloorMap& map, const Floor& floor, const Aabb& goal);

}  // namespace oz::nav
