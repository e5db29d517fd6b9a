#pragma once

#include <memory>

#include "nav/search.hpp"

namespace oz::nav {

using RegionId = std::uint32_t;
inline constexpr RegionId kNoRegion = std::numeric_limits<RegionId>::max();

// A move that an ordinary player does not find.
enum class Trick : std::uint8_t { None, CrouchJump, LadderTurns, PoolCrouch };

// Something to get the feet into.
struct Goal {
  Aabb feet;
  std::optional<WireId> wire;  // if it is a tripwire
  bool isSoughtOnce = false;   // it matters only whether anybody gets there
};

// A way out of a region: to a floor of another, or to a goal.
struct Link {
  std::optional<FloorId> from;  // none from a spot in the air
  Node to = kNoNode;
  std::optional<Leap> leap;
  Wires crossed;  // in mid-air
  Trick trick = Trick::None;
  std::vector<Rect> doors;  // where the player's centre passes
};

// Sorts the floors into regions: an ordinary player gets from any floor of a region to any other
// without entering or leaving a tripwire. What the scripts do then need only follow the links.
// A region is explored when it is first asked for.
class Regions {
 public:
  Regions(const FloorMap& map, std::vector<Goal> goals, Budget& budget);

  RegionId regionOf(FloorId floor);
  // A region with no floor, from which the player falls.
  RegionId spotAt(Vec3 feet);

  // None for a floor that nothing has led to.
  RegionId knownRegionOf(FloorId floor) const { return partOf_[floor]; }
  // These two hold for as long as this object.
  std::span<const FloorId> floorsOf(RegionId region) const { return parts_[region]->floors; }
  std::span<const Link> linksOf(RegionId region) const { return parts_[region]->links; }
  const Wires& wiresOf(RegionId region) const { return parts_[region]->wires; }
  std::optional<std::size_t> goalOf(const Link& link) const;

 private:
  using Candidates = std::shared_ptr<const BoxTree>;

  // A region, or a piece that is still growing into one.
  struct Part {
    enum class Stage : std::uint8_t { Waiting, Growing, Done };
    Stage stage = Stage::Waiting;
    Wires wires;
    std::vector<FloorId> floors;
    RegionId outside = kNoRegion;  // one that it leads to, just by leaving tripwires
    std::vector<Link> links;
    std::size_t linksFollowed = 0;
    std::array<std::size_t, kEfforts> tried{};  // how many floors each effort has left from
    std::unordered_map<std::uint64_t, std::size_t> linkByKey;
    Candidates candidates;   // at least the nodes to which a link would be news; none for all
    std::size_t wasted = 0;  // candidates that were listed and were no news
  };

  RegionId partOf(FloorId floor);
  void explore(RegionId first);
  void follow(const Link& link);
  void mergeDownTo(RegionId lowest);
  bool isWithin(const Link& link, RegionId part) const;

  std::uint64_t keyOf(Node node, Trick trick, std::span<const WireId> crossed) const;
  bool isNews(RegionId part, Node node) const;
  void addLink(RegionId part, Link link);
  void walkFrom(RegionId part, FloorId floor);
  bool leapFrom(RegionId part, const Floor& floor, std::optional<FloorId> id, Effort effort);
  std::optional<Link> leapTo(RegionId part, const Floor& floor, Node node, Effort effort);
  void narrowCandidates(RegionId part);
  void listNeighbours(RegionId part, const Floor& floor, Effort effort);
  Target targetOf(Node node) const;

  const FloorMap& map_;
  std::vector<Goal> goals_;
  Budget& budget_;
  Leaper leaper_;
  Node floorCount_;
  BoxTree goalTree_;
  std::vector<std::optional<Node>> goalOfWire_;
  std::vector<bool> isFound_;     // by goal
  std::vector<RegionId> partOf_;  // by floor
  std::vector<std::unique_ptr<Part>> parts_;
  std::vector<RegionId> growing_;  // each leads to the next
  std::vector<std::pair<float, Node>> neighbours_;
};

}  // namespace oz::nav
