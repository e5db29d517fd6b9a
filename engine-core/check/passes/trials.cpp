#include "check/passes/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "check/rules.hpp"
#include "collision/solids.hpp"

namespace oz::check {
namespace {

// A small world is quick to check, so it may be checked more often.
constexpr std::size_t kLeastChecks = 64;
constexpr std::size_t kMostChecks = 2000;
constexpr std::size_t kItemChecks = 2'000'000;
// About as far as a rule looks from an item.
constexpr Vec3 kReachOfAFix{2, 2, 6};

// The fixes that can go in together: none touches a line that another touches or measured from.
class Batch {
 public:
  void offer(const Attempt& attempt) {
    const edit::Repair& repair = attempt.fix().repair;
    if (!attempts.empty() && !fits(attempt)) return;
    for (const edit::RepairStep& step : repair.steps) {
      if (const LinePtr line = edit::lineOf(step)) touched_.insert(line->id);
      if (const auto* rewrite = std::get_if<edit::RewriteFile>(&step)) files_.insert(rewrite->file);
      isFull_ = isFull_ || goesAlone(step);
    }
    for (const LinePtr& line : repair.measuredFrom) measured_.insert(line->id);
    attempts.push_back(attempt);
  }

  std::vector<Attempt> attempts;

 private:
  // A kit is built to fit what stands round it.
  static bool goesAlone(const edit::RepairStep& step) {
    const auto* lineEdit = std::get_if<LineEdit>(&step);
    return lineEdit ? lineEdit->action == LineEdit::Action::Rewrite
                    : std::holds_alternative<edit::AddKit>(step);
  }

  bool fits(const Attempt& attempt) const {
    const auto clashes = [&](const edit::RepairStep& step) {
      const LinePtr line = edit::lineOf(step);
      const auto* rewrite = std::get_if<edit::RewriteFile>(&step);
      return goesAlone(step) || (rewrite && files_.contains(rewrite->file)) ||
             (line && (touched_.contains(line->id) || measured_.contains(line->id)));
    };
    const auto isTouched = [&](const LinePtr& line) { return touched_.contains(line->id); };
    const edit::Repair& repair = attempt.fix().repair;
    return !isFull_ &&
           isMisreading(attempt.finding->rule) == isMisreading(attempts.front().finding->rule) &&
           std::ranges::none_of(repair.steps, clashes) &&
           std::ranges::none_of(repair.measuredFrom, isTouched);
  }

  std::unordered_set<ItemId> touched_;
  std::unordered_set<ItemId> measured_;
  std::set<Path> files_;
  bool isFull_ = false;
};

Result<edit::Change> changeOf(const World& world, std::span<const Attempt> attempts) {
  edit::Repair all;
  for (const Attempt& attempt : attempts) {
    const edit::Repair& own = attempt.fix().repair;
    all.steps.insert(all.steps.end(), own.steps.begin(), own.steps.end());
    all.measuredFrom.insert(all.measuredFrom.end(), own.measuredFrom.begin(),
                            own.measuredFrom.end());
  }
  return edit::apply(
      world, [&](edit::Change& draft, const World& now) { return edit::repair(draft, now, all); });
}

bool isOfSameLine(const Finding& a, const Finding& b) {
  return a.rule == b.rule && a.place.item == b.place.item && a.place.file == b.place.file;
}

bool isVerySame(const Finding& a, const Finding& b) {
  return isOfSameLine(a, b) && a.message == b.message && a.at == b.at;
}

bool differsInTilingAlone(const Finding& finding) {
  return finding.rule == "z-fight" && finding.cause == "tiling";
}

bool isNoWorse(const Finding& now, const Finding& before) {
  return now.rule == before.rule && now.severity >= before.severity &&
         (!differsInTilingAlone(before) || differsInTilingAlone(now));
}

// These are about a place, and name whichever of its lines is the largest.
bool hasChangedItsLine(const Finding& now, const Finding& before) {
  const bool isOfAPlace = now.rule == "headroom-trap" || now.rule == "world-leak" ||
                          now.rule == "no-way-back" || now.rule == "floor-slot";
  return isOfAPlace && isNoWorse(now, before) &&
         std::ranges::any_of(now.shapes, [&](const Aabb& a) {
           return std::ranges::any_of(before.shapes, [&](const Aabb& b) { return touches(a, b); });
         });
}

// The findings from before some fixes. Each accounts for one from after them.
class EarlierFindings {
 public:
  explicit EarlierFindings(const FindingList& findings) {
    left_.reserve(findings.size());
    for (const FindingPtr& finding : findings) left_.emplace(finding->place.item, finding.get());
  }

  template <typename Matches>
  bool takeOnItsLine(const Finding& finding, const Matches& matches) {
    const auto [first, last] = left_.equal_range(finding.place.item);
    return take(first, last, finding, matches);
  }

  bool takeOfItsPlace(const Finding& finding) {
    return take(left_.begin(), left_.end(), finding, hasChangedItsLine);
  }

 private:
  using ByItem = std::unordered_multimap<ItemId, const Finding*>;

  template <typename Matches>
  bool take(ByItem::iterator first, ByItem::iterator last, const Finding& finding,
            const Matches& matches) {
    const auto found = std::find_if(
        first, last, [&](const auto& entry) { return matches(finding, *entry.second); });
    if (found == last) return false;
    left_.erase(found);
    return true;
  }

  ByItem left_;
};

// What is there after the fixes and should not be: new findings, and those that were to go.
FindingList unwantedAfter(std::span<const Attempt> attempts, const FindingList& before,
                          FindingList after) {
  EarlierFindings earlier{before};
  FindingList fixed;
  for (const Attempt& attempt : attempts) {
    fixed.push_back(attempt.finding);
    if (!earlier.takeOnItsLine(*attempt.finding, isVerySame))
      earlier.takeOnItsLine(*attempt.finding, isOfSameLine);
  }
  std::erase_if(after,
                [&](const FindingPtr& now) { return earlier.takeOnItsLine(*now, isVerySame); });
  EarlierFindings toGo{fixed};
  std::erase_if(after, [&](const FindingPtr& now) {
    if (isMisreading(attempts.front().finding->rule)) return !toGo.takeOnItsLine(*now, isVerySame);
    // Such as that some assets are not at hand.
    const bool isRemark = now->severity == Severity::Info && now->place == Place{};
    return isRemark || earlier.takeOnItsLine(*now, [](const Finding& a, const Finding& b) {
      return isOfSameLine(a, b) && isNoWorse(a, b);
    });
  });
  std::erase_if(after, [&](const FindingPtr& now) {
    return !now->shapes.empty() && earlier.takeOfItsPlace(*now);
  });
  return after;
}

std::optional<Aabb> regionOfFinding(const Finding& finding) {
  std::optional<Aabb> region;
  if (finding.at) region = Aabb{*finding.at, *finding.at};
  for (const Aabb& shape : finding.shapes) region = merged(region.value_or(shape), shape);
  return region;
}

// Which of the fixes may have caused a finding.
class Suspects {
 public:
  Suspects(const World& before, std::span<const Attempt> attempts) : before_{before} {
    std::vector<KeyedBox> regions;
    std::vector<KeyedBox> items;
    for (std::uint32_t at = 0; at < attempts.size(); ++at) {
      byLine_.emplace(attempts[at].finding->place.item, at);
      for (const edit::RepairStep& step : attempts[at].fix().repair.steps) {
        const LinePtr line = edit::lineOf(step);
        if (!line) continue;
        byLine_.emplace(line->id, at);
        if (const auto bounds = boundsOf(line->id))
          items.push_back({at, grown(*bounds, kReachOfAFix)});
      }
      if (const auto region = regionOfFinding(*attempts[at].finding))
        regions.push_back({at, grown(*region, kReachOfAFix)});
    }
    byRegion_ = BoxTree{std::move(regions)};
    byItem_ = BoxTree{std::move(items)};
  }

  // Those that changed its lines; else those beside it; else those beside its item.
  std::set<std::size_t> of(const Finding& harm) const {
    std::set<std::size_t> found;
    bool isOnNewLine = false;
    for (const ItemId id : {harm.place.item, harm.other}) {
      if (id == ItemId::None) continue;
      isOnNewLine = isOnNewLine || !before_.document().find(id);
      const auto [first, last] = byLine_.equal_range(id);
      for (auto entry = first; entry != last; ++entry) found.insert(entry->second);
    }
    const std::optional<Aabb> region = regionOfFinding(harm);
    const auto add = [&](const KeyedBox& entry) { found.insert(entry.key); };
    if (region && (found.empty() || isOnNewLine)) byRegion_.forEachTouching(*region, add);
    if (region && found.empty()) byItem_.forEachTouching(*region, add);
    const std::optional<Aabb> bounds = boundsOf(harm.place.item);
    if (bounds && found.empty()) byItem_.forEachTouching(*bounds, add);
    return found;
  }

 private:
  std::optional<Aabb> boundsOf(ItemId id) const {
    const Item* item = before_.find(id);
    return item ? item->bounds : std::nullopt;
  }

  const World& before_;
  std::unordered_multimap<ItemId, std::size_t> byLine_;
  BoxTree byRegion_;  // round their findings
  BoxTree byItem_;    // round the items that they change
};

std::string reasonAgainst(const Attempt& attempt, const Finding& harm) {
  if (harm.rule.empty()) return harm.message;
  if (isOfSameLine(harm, *attempt.finding)) return "A fix would not remove its finding";
  return fmt::format("A fix would add a finding of {}", harm.rule);
}

// The places of the fixes that are nearest to a finding.
std::vector<std::size_t> nearestTo(const Finding& harm, std::span<const Attempt> attempts,
                                   std::size_t count) {
  std::vector<std::pair<float, std::size_t>> byDistance;
  for (std::size_t at = 0; at < attempts.size(); ++at) {
    const Vec3 apart = harm.at.value_or(Vec3{0}) - attempts[at].finding->at.value_or(Vec3{0});
    byDistance.emplace_back(glm::length(apart), at);
  }
  std::nth_element(byDistance.begin(), byDistance.begin() + static_cast<std::ptrdiff_t>(count),
                   byDistance.end());
  std::vector<std::size_t> nearest;
  for (const auto& entry : std::span{byDistance}.first(count)) nearest.push_back(entry.second);
  return nearest;
}

// A lone suspect is guilty. Of several, all but the first wait for another run; of none, the
// `guesses` nearest fixes do. One fix at least stays or is found guilty.
std::vector<Attempt> withoutSuspects(const World& world, std::span<const Attempt> attempts,
                                     const FindingList& harms, std::size_t guesses,
                                     Verdicts& verdicts) {
  const Suspects suspects{world, attempts};
  std::vector<bool> isOut(attempts.size());
  std::size_t staying = attempts.size();
  const auto putOff = [&](std::size_t at) {
    if (isOut[at] || staying == 1) return;
    isOut[at] = true;
    --staying;
  };
  for (const FindingPtr& harm : harms) {
    const std::set<std::size_t> found =
        attempts.size() == 1 ? std::set<std::size_t>{0} : suspects.of(*harm);
    if (std::ranges::any_of(found, [&](std::size_t at) { return isOut[at]; })) continue;
    if (found.empty()) {
      std::ranges::for_each(nearestTo(*harm, attempts, std::min(guesses, attempts.size() / 2)),
                            putOff);
    } else if (found.size() > 1) {
      std::for_each(std::next(found.begin()), found.end(), putOff);
    } else {
      const Attempt& guilty = attempts[*found.begin()];
      verdicts.harmful.push_back({guilty, reasonAgainst(guilty, *harm)});
      isOut[*found.begin()] = true;
      --staying;
    }
  }
  std::vector<Attempt> rest;
  for (std::size_t at = 0; at < attempts.size(); ++at) {
    if (!isOut[at]) rest.push_back(attempts[at]);
  }
  return rest;
}

// Faces of different sizes never tile alike, but the rule sees that only once their scales differ.
bool fightsAsBefore(const Finding& finding, const World& before, const World& after) {
  const auto staysPut = [&](ItemId id) {
    return before.find(id) && before.find(id)->bounds == after.find(id)->bounds;
  };
  return differsInTilingAlone(finding) && staysPut(finding.place.item) && staysPut(finding.other);
}

bool changesOnlyLooks(const Report& before, const Report& after) {
  const auto isBrushInBoth = [&](ItemId id) {
    return std::ranges::all_of(std::array{before.world.find(id), after.world.find(id)},
                               [](const Item* item) { return item && item->as<Brush>(); });
  };
  return std::ranges::all_of(after.world.changedSince(before.world), isBrushInBoth) &&
         after.solids->changedSince(*before.solids).empty();
}

}  // namespace

Trials::Trials(const World& world, Routes routes, const JobControl& control)
    : routes_{routes},
      control_{control},
      checksLeft_{std::clamp(kItemChecks / (world.ids().size() + 1), kLeastChecks, kMostChecks)},
      base_{stateOf(world)},
      kept_{world.document()} {}

Trials::State Trials::stateOf(World world) {
  checker_.checkLocal(std::move(world));
  GlobalPass pass = checker_.globalPass();
  runWholeRules(pass);
  return {checker_.take(pass), pass};
}

const FindingList& Trials::routedOf(State& state) const {
  if (state.routed) return *state.routed;
  GlobalPass pass = state.pass;
  runRouteRules(pass, control_.cancelled());
  FindingList found = pass.routed ? std::move(pass.routed->findings) : FindingList{};
  std::erase_if(found, [&](const FindingPtr& finding) {
    return isAllowed(state.report->world.document(), finding->place.item, finding->rule);
  });
  return state.routed.emplace(std::move(found));
}

FindingList Trials::findings(Routes routes) {
  FindingList all = base_.report->findings;
  if (routes == Routes::Skip) return all;
  const FindingList& routed = routedOf(base_);
  all.insert(all.end(), routed.begin(), routed.end());
  return all;
}

FindingList Trials::harmsOf(std::span<const Attempt> attempts) {
  const World& world = base_.report->world;
  Result<edit::Change> change = changeOf(world, attempts);
  if (!change) return shareFindings({{.message = change.error().message}});
  triedChange_ = *std::move(change);
  tried_ = stateOf(edit::worldAfter(triedChange_, world));
  FindingList harms = unwantedAfter(attempts, base_.report->findings, tried_.report->findings);
  const bool partsFaces = std::ranges::any_of(
      attempts, [](const Attempt& each) { return each.finding->rule == "z-fight"; });
  std::erase_if(harms, [&](const FindingPtr& harm) {
    return !partsFaces && fightsAsBefore(*harm, world, tried_.report->world);
  });
  // Routes take the longest, so they come last, and only where they can have changed.
  if (!harms.empty() || routes_ == Routes::Skip || isMisreading(attempts.front().finding->rule) ||
      changesOnlyLooks(*base_.report, *tried_.report))
    return harms;
  const FindingList& before = routedOf(base_);
  return unwantedAfter(attempts, before, routedOf(tried_));
}

Verdicts Trials::run(std::span<const Attempt> attempts) {
  Batch batch;
  for (const Attempt& attempt : attempts) batch.offer(attempt);
  Verdicts verdicts;
  for (std::size_t guesses = 1; !batch.attempts.empty() && !isOver();) {
    guesses = std::min(4 * guesses, batch.attempts.size());
    --checksLeft_;
    const FindingList harms = harmsOf(batch.attempts);
    if (control_.cancelled()) return {};
    if (harms.empty()) {
      verdicts.sound = std::move(batch.attempts);
      break;
    }
    batch.attempts = withoutSuspects(base_.report->world, batch.attempts, harms, guesses, verdicts);
  }
  return verdicts;
}

void Trials::keep() {
  base_ = std::move(tried_);
  kept_.document = std::move(triedChange_.document);
  for (const auto& [path, file] : triedChange_.files)
    kept_.files.try_emplace(path, file).first->second.after = file.after;
}

}  // namespace oz::check
