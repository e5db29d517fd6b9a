// Gabow's path-based search for strongly connected parts, over moves that are found as it goes.

#include "nav/regions.hpp"

#include <algorithm>

namespace oz::nav {
namespace {

// A part's own tree of candidates pays once this many have been listed in vain, for each in it.
constexpr std::size_t kWastePerCandidate = 2;

Wires unionOf(const Wires& a, std::span<const WireId> b) {
  Wires both = a;
  both.insert(both.end(), b.begin(), b.end());
  std::sort(both.begin(), both.end());
  both.erase(std::unique(both.begin(), both.end()), both.end());
  return both;
}

Trick trickOf(const Leap& leap) {
  if (leap.effort == Effort::Glitch) return Trick::PoolCrouch;
  return leap.crouchTick > 0 ? Trick::CrouchJump : Trick::None;
}

}  // namespace

Regions::Regions(const FloorMap& map, std::vector<Goal> goals, Budget& budget)
    : map_{map},
      goals_{std::move(goals)},
      budget_{budget},
      leaper_{map, budget},
      floorCount_{static_cast<Node>(map.floors().size())},
      goalOfWire_(map.wires().size()),
      isFound_(goals_.size()),
      partOf_(floorCount_, kNoRegion) {
  std::vector<KeyedBox> keyed;
  for (Node node = floorCount_; node < floorCount_ + goals_.size(); ++node) {
    const Goal& goal = goals_[node - floorCount_];
    keyed.push_back({node, goal.feet});
    if (goal.wire) goalOfWire_[*goal.wire] = node;
  }
  goalTree_ = BoxTree{std::move(keyed)};
}

RegionId Regions::regionOf(FloorId floor) {
  if (partOf_[floor] == kNoRegion || parts_[partOf_[floor]]->stage == Part::Stage::Waiting) {
    explore(partOf(floor));
  }
  return partOf_[floor];
}

RegionId Regions::spotAt(Vec3 feet) {
  const auto spot = static_cast<RegionId>(parts_.size());
  parts_.push_back(std::make_unique<Part>(Part{Part::Stage::Done, map_.wiresAt(feet)}));
  const play::Volume& zone = map_.course().volumeAt(play::bodyAt(map_.profile(), feet));
  leapFrom(spot, {.area = {feet, feet}, .height = feet.z, .zone = &zone}, std::nullopt,
           Effort::Drop);
  return spot;
}

std::optional<std::size_t> Regions::goalOf(const Link& link) const {
  return link.to < floorCount_ ? std::nullopt : std::optional<std::size_t>{link.to - floorCount_};
}

Target Regions::targetOf(Node node) const {
  return node < floorCount_ ? nav::targetOf(map_, map_.floors()[node])
                            : Target{goals_[node - floorCount_].feet};
}

// A part begins as the floors that are walked both ways.
RegionId Regions::partOf(FloorId floor) {
  if (partOf_[floor] != kNoRegion) return partOf_[floor];
  const auto id = static_cast<RegionId>(parts_.size());
  Part& part = *parts_.emplace_back(std::make_unique<Part>());
  part.wires = map_.wiresOf(map_.floors()[floor]);
  part.floors = {floor};
  partOf_[floor] = id;
  for (std::size_t next = 0; next < part.floors.size(); ++next) {
    const Floor& here = map_.floors()[part.floors[next]];
    for (const Passage& passage : map_.passages(part.floors[next])) {
      if (partOf_[passage.to] != kNoRegion || !passage.canGo || !passage.canCome) continue;
      const Floor& there = map_.floors()[passage.to];
      if (there.wiring != here.wiring) continue;
      if (needsLadderTrick(map_, here, there) || needsLadderTrick(map_, there, here)) continue;
      partOf_[passage.to] = id;
      part.floors.push_back(passage.to);
    }
  }
  budget_.spend(part.floors.size() * 10);
  return id;
}

// The cheapest moves come first, so that most pairs of floors are never tested.
void Regions::explore(RegionId first) {
  parts_[first]->stage = Part::Stage::Growing;
  growing_ = {first};
  while (!growing_.empty()) {
    const RegionId id = growing_.back();
    Part& part = *parts_[id];
    if (part.linksFollowed < part.links.size()) {
      follow(part.links[part.linksFollowed++]);
      continue;
    }
    const auto effort = static_cast<std::size_t>(
        std::ranges::find_if(part.tried, [&](auto tried) { return tried < part.floors.size(); }) -
        part.tried.begin());
    if (effort == kEfforts || budget_.isSpent()) {
      std::erase_if(part.links, [&](const Link& link) { return isWithin(link, id); });
      part.links.shrink_to_fit();
      part.stage = Part::Stage::Done;
      growing_.pop_back();
      continue;
    }
    const FloorId floor = part.floors[part.tried[effort]];
    if (effort == 0) walkFrom(id, floor);
    if (effort == 0 || leapFrom(id, map_.floors()[floor], floor, static_cast<Effort>(effort)))
      ++part.tried[effort];
  }
}

bool Regions::isWithin(const Link& link, RegionId part) const {
  return link.to < floorCount_ && partOf_[link.to] == part;
}

void Regions::follow(const Link& link) {
  if (link.to >= floorCount_ || link.trick != Trick::None || !link.crossed.empty()) return;
  Part& from = *parts_[growing_.back()];
  const RegionId id = partOf_[link.to];
  Part& to = *parts_[id];
  if (to.wires != from.wires) {
    if (to.stage == Part::Stage::Done && std::ranges::includes(from.wires, to.wires))
      from.outside = id;
    return;
  }
  if (to.stage == Part::Stage::Waiting) {
    to.stage = Part::Stage::Growing;
    growing_.push_back(id);
  } else if (to.stage == Part::Stage::Growing) {
    mergeDownTo(id);
  } else if (to.candidates && (!from.candidates ||
                               to.candidates->boxes().size() < from.candidates->boxes().size())) {
    // Whatever that region leads to, this one leads to through it.
    from.candidates = to.candidates;
  }
}

// The largest takes in the floors of the others, and tries their moves again.
void Regions::mergeDownTo(RegionId lowest) {
  const auto first = std::find(growing_.rbegin(), growing_.rend(), lowest).base() - 1;
  const RegionId largest = *std::max_element(first, growing_.end(), [&](RegionId a, RegionId b) {
    return parts_[a]->floors.size() < parts_[b]->floors.size();
  });
  for (auto each = first; each != growing_.end(); ++each) {
    if (*each == largest) continue;
    const std::unique_ptr<Part> small = std::move(parts_[*each]);
    for (const FloorId floor : small->floors) {
      partOf_[floor] = largest;
      parts_[largest]->floors.push_back(floor);
    }
    for (const Link& link : small->links) {
      if (const auto goal = goalOf(link)) isFound_[*goal] = false;
    }
  }
  growing_.erase(first, growing_.end());
  growing_.push_back(largest);
}

// A floor stands for its part. None has a key while it is in no part.
std::uint64_t Regions::keyOf(Node node, Trick trick, std::span<const WireId> crossed) const {
  constexpr std::uint64_t kMix = 0x9E3779B97F4A7C15;
  const std::uint64_t place = node < floorCount_ ? partOf_[node] : std::uint64_t{1} << 32U | node;
  std::uint64_t key = place << 2U | static_cast<std::uint64_t>(trick);
  for (const WireId wire : crossed) key = key * kMix + wire + 1;
  return key;
}

bool Regions::isNews(RegionId part, Node node) const {
  if (node < floorCount_) {
    if (partOf_[node] == kNoRegion || partOf_[node] == part) return partOf_[node] != part;
  } else {
    const Goal& goal = goals_[node - floorCount_];
    if (isFound_[node - floorCount_]) return false;
    if (goal.wire && std::ranges::binary_search(parts_[part]->wires, *goal.wire)) return false;
  }
  const Part& own = *parts_[part];
  const std::uint64_t key = keyOf(node, Trick::None, {});
  if (own.linkByKey.contains(key)) return false;
  // A jump from one tripwire to another does no more than the way over the ground between.
  const bool staysInside =
      node < floorCount_ &&
      std::ranges::find_first_of(own.wires, parts_[partOf_[node]]->wires) != own.wires.end();
  return own.outside == kNoRegion || staysInside || !parts_[own.outside]->linkByKey.contains(key);
}

void Regions::addLink(RegionId part, Link link) {
  if (link.to < floorCount_) partOf(link.to);
  if (const auto goal = goalOf(link)) isFound_[*goal] = goals_[*goal].isSoughtOnce;
  std::vector<Link>& links = parts_[part]->links;
  const auto [entry, isNew] =
      parts_[part]->linkByKey.try_emplace(keyOf(link.to, link.trick, link.crossed), links.size());
  if (isNew) {
    links.push_back(std::move(link));
  } else if (links[entry->second].to < floorCount_) {
    links[entry->second].doors.push_back(link.doors.front());
  }
}

void Regions::walkFrom(RegionId part, FloorId floor) {
  const Floor& here = map_.floors()[floor];
  for (const Passage& passage : map_.passages(floor)) {
    if (!passage.canGo || partOf_[passage.to] == part) continue;
    const Floor& there = map_.floors()[passage.to];
    const Rect door = common(here.area, there.area);
    const Trick trick = needsLadderTrick(map_, here, there) ? Trick::LadderTurns : Trick::None;
    addLink(part, {floor, passage.to, {}, {}, trick, {{glm::min(door.min, door.max), door.max}}});
    // What is walked into and out of need not be jumped through.
    for (const WireId wire : map_.wiresOf(there)) {
      if (!passage.canCome || !goalOfWire_[wire] || trick != Trick::None) continue;
      parts_[part]->linkByKey.try_emplace(keyOf(*goalOfWire_[wire], Trick::None, {}), 0);
    }
  }
  goalTree_.forEachTouching(grown(map_.landing(here), {0, 0, map_.profile().stepHeight}),
                            [&](const KeyedBox& goal) {
                              budget_.spend(1);
                              if (goals_[goal.key - floorCount_].wire || !isNews(part, goal.key))
                                return;
                              if (const auto place = standingPart(map_, here, goal.box))
                                addLink(part, {.from = floor, .to = goal.key, .doors = {*place}});
                            });
}

// Gives the part a tree of its own, or a smaller one, where that pays.
void Regions::narrowCandidates(RegionId part) {
  Part& own = *parts_[part];
  const std::size_t count =
      own.candidates ? own.candidates->boxes().size() : floorCount_ + goals_.size();
  // Most worlds are one large part.
  const bool isMost = !own.candidates && 2 * own.floors.size() > floorCount_;
  if (!isMost && own.wasted <= kWastePerCandidate * count) return;
  std::vector<KeyedBox> news;
  for (Node place = 0; place < count; ++place) {
    const Node node = own.candidates ? own.candidates->boxes()[place].key : place;
    if (isNews(part, node)) news.push_back({node, targetOf(node).feet});
  }
  budget_.spend(count);
  own.candidates = std::make_shared<const BoxTree>(std::move(news));
  own.wasted = 0;
}

// The nodes within range that a link to would be news, nearest first.
void Regions::listNeighbours(RegionId part, const Floor& floor, Effort effort) {
  neighbours_.clear();
  const std::optional<Launch> launch = leaper_.launch(floor, effort);
  if (!launch) return;
  narrowCandidates(part);
  Part& own = *parts_[part];
  const Aabb here = floor.box();
  float squaredGap = 0;
  const auto reaches = [&](const Aabb& feet) {
    return isInRange(*launch, effort, here, feet, squaredGap);
  };
  const auto list = [&](const KeyedBox& entry) {
    budget_.spend(2);
    if (isNews(part, entry.key)) {
      neighbours_.emplace_back(squaredGap, entry.key);
    } else {
      ++own.wasted;
    }
  };
  if (own.candidates) {
    own.candidates->search(reaches, list);
  } else {
    goalTree_.search(reaches, list);
    // No landing begins more than a step under its floor.
    map_.floorTree().search(
        [&](const Aabb& tops) {
          return reaches(grown(tops, {0, 0, map_.profile().stepHeight}));
        },
        [&](const KeyedBox& entry) {
          if (reaches(map_.landing(map_.floors()[entry.key]))) list(entry);
        });
  }
  std::sort(neighbours_.begin(), neighbours_.end());
}

// Clear of other tripwires if it can be, else through the fewest.
std::optional<Link> Regions::leapTo(RegionId part, const Floor& floor, Node node, Effort effort) {
  const Part& own = *parts_[part];
  const bool isFloor = node < floorCount_;
  const auto isLinked = [&](Trick trick, std::span<const WireId> crossed) {
    return (!isFloor || partOf_[node] != kNoRegion) &&
           own.linkByKey.contains(keyOf(node, trick, crossed));
  };
  if (effort == Effort::Glitch && isLinked(Trick::PoolCrouch, {})) return std::nullopt;
  Wires ends = own.wires;
  if (isFloor) {
    ends = unionOf(ends, map_.wiresOf(map_.floors()[node]));
  } else if (const auto wire = goals_[node - floorCount_].wire) {
    ends = unionOf(ends, {&*wire, 1});
  }
  const Target target = targetOf(node);
  const auto attempt = [&](const Wires& crossed) -> std::optional<Link> {
    if (isLinked(Trick::None, crossed) && !crossed.empty()) return std::nullopt;
    const Leave leave{unionOf(ends, crossed), !isLinked(Trick::CrouchJump, crossed)};
    const std::optional<Leap> leap = leaper_.find(floor, target, effort, leave);
    if (!leap) return std::nullopt;
    const Vec2 end = leap->from + leap->direction * leap->aim;
    return Link{{}, node, leap, crossed, trickOf(*leap), {{leap->from, leap->from}, {end, end}}};
  };
  if (auto link = attempt({})) return link;
  const Wires met = unionOf({}, leaper_.wiresMet());
  for (const WireId wire : met) {
    if (auto link = attempt({wire})) return link;
  }
  return met.size() > 1 ? attempt(met) : std::nullopt;
}

// False if it broke off, since the part is about to merge with an earlier one.
bool Regions::leapFrom(RegionId part, const Floor& floor, std::optional<FloorId> id,
                       Effort effort) {
  listNeighbours(part, floor, effort);
  for (const auto& [squaredGap, node] : neighbours_) {
    if (!isNews(part, node) || budget_.isSpent()) continue;
    if (node < floorCount_ && isFarTerrainWater(map_, map_.floors()[node], squaredGap)) continue;
    if (id && isNeedless(map_, *id, targetOf(node).feet)) continue;
    std::optional<Link> link = leapTo(part, floor, node, effort);
    if (!link) continue;
    link->from = id;
    const bool isPlain = node < floorCount_ && link->trick == Trick::None && link->crossed.empty();
    addLink(part, *std::move(link));
    if (!isPlain) continue;
    const Part& to = *parts_[partOf_[node]];
    if (id && to.stage == Part::Stage::Growing && to.wires == parts_[part]->wires) return false;
  }
  return true;
}

}  // namespace oz::nav
