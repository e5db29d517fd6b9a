#include "format/compare/matcher.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "format/compare/groups.hpp"
#include "format/compare/likeness.hpp"
#include "format/ozone/comments.hpp"

namespace oz {
namespace {

using Texts = std::span<const std::string_view>;

// So many lines of each side are weighed against one another at a time.
constexpr std::size_t kWindow = 48;
constexpr std::size_t kMostSharedChanges = 3;
// As much as the likeness of two lines that differ in one value.
constexpr double kWeightOfSharedChange = 0.25;

// A line that has no partner yet.
struct Loose {
  std::size_t place = 0;
  Portrait portrait;
};
using LooseRun = std::span<const Loose>;
using Signature = Portrait::Hash (*)(const Portrait&);

Portrait::Hash byShape(const Portrait& portrait) {
  return portrait.shape;
}

Portrait::Hash byPlan(const Portrait& portrait) {
  const std::hash<float> hash;
  if (!portrait.isStatement) return 0;
  return portrait.kind + 3 * hash(portrait.centre.x) + 5 * hash(portrait.centre.y);
}

Portrait::Hash byPoint(const Portrait& portrait) {
  return portrait.isStatement ? byPlan(portrait) + 7 * std::hash<float>{}(portrait.centre.z) : 0;
}

// The places of the hashes that stand once in each list, in the order of the first. 0 is no hash.
std::vector<LinePair> uniquePairs(const std::vector<Portrait::Hash>& before,
                                  const std::vector<Portrait::Hash>& after) {
  struct Tally {
    int oldCount = 0;
    int newCount = 0;
    std::size_t newPlace = 0;
  };
  std::unordered_map<Portrait::Hash, Tally> tallies;
  for (const Portrait::Hash hash : before) ++tallies[hash].oldCount;
  for (std::size_t place = 0; place < after.size(); ++place) {
    Tally& tally = tallies[after[place]];
    ++tally.newCount;
    tally.newPlace = place;
  }
  std::vector<LinePair> pairs;
  for (std::size_t place = 0; place < before.size(); ++place) {
    const Tally& tally = tallies[before[place]];
    if (before[place] != 0 && tally.oldCount == 1 && tally.newCount == 1) {
      pairs.push_back({place, tally.newPlace});
    }
  }
  return pairs;
}

// Indices into the two runs.
std::vector<LinePair> alikePairs(LooseRun before, LooseRun after, Signature signature) {
  const auto signatures = [&](LooseRun run) {
    std::vector<Portrait::Hash> hashes;
    for (const Loose& line : run) hashes.push_back(signature(line.portrait));
    return hashes;
  };
  std::vector<LinePair> pairs = uniquePairs(signatures(before), signatures(after));
  std::erase_if(pairs, [&](LinePair pair) {
    return likeness(before[pair.oldPlace].portrait, after[pair.newPlace].portrait) == 0;
  });
  return pairs;
}

struct Alignment {
  std::vector<LinePair> pairs;  // in order on both sides
  double weight = 0;
};

// `weights` has a row for each old line.
Alignment heaviestAlignment(const std::vector<double>& weights, std::size_t rows,
                            std::size_t columns) {
  const std::size_t width = columns + 1;
  std::vector<double> best((rows + 1) * width);  // of what is left from there on
  for (std::size_t row = rows; row-- > 0;) {
    for (std::size_t column = columns; column-- > 0;) {
      const std::size_t cell = row * width + column;
      best[cell] = std::max({best[cell + 1], best[cell + width],
                             best[cell + width + 1] + weights[row * columns + column]});
    }
  }
  Alignment alignment{.weight = best.front()};
  for (std::size_t row = 0, column = 0; row < rows && column < columns;) {
    const std::size_t cell = row * width + column;
    const double paired = weights[row * columns + column];
    if (paired > 0 && best[cell] <= best[cell + width + 1] + paired) {
      alignment.pairs.push_back({row++, column++});
    } else if (best[cell + 1] >= best[cell + width]) {
      ++column;
    } else {
      ++row;
    }
  }
  return alignment;
}

// The changes that several of the pairs share, the commonest first. None if all share one.
std::vector<Portrait::Hash> sharedChanges(LooseRun before, LooseRun after,
                                          const Alignment& alignment) {
  std::map<Portrait::Hash, int> counts;
  for (const LinePair pair : alignment.pairs) {
    ++counts[changeBetween(before[pair.oldPlace].portrait, after[pair.newPlace].portrait)];
  }
  std::vector<Portrait::Hash> changes;
  for (const auto& [change, count] : counts) {
    if (change != 0 && count > 1 && counts.size() > 1) changes.push_back(change);
  }
  std::ranges::stable_sort(changes, std::greater{},
                           [&](Portrait::Hash change) { return counts[change]; });
  changes.resize(std::min(changes.size(), kMostSharedChanges));
  return changes;
}

// In a row of like boxes that were moved together, the nearest is often the wrong one. So a change
// that several pairs share is tried as the one edit that made them all.
std::vector<LinePair> bestAlignment(LooseRun before, LooseRun after) {
  std::vector<double> likenesses;
  for (const Loose& gone : before) {
    for (const Loose& come : after) likenesses.push_back(likeness(gone.portrait, come.portrait));
  }
  Alignment best = heaviestAlignment(likenesses, before.size(), after.size());
  for (const Portrait::Hash change : sharedChanges(before, after, best)) {
    std::vector<double> weights = likenesses;
    for (std::size_t cell = 0; cell < weights.size(); ++cell) {
      const Portrait& gone = before[cell / after.size()].portrait;
      const Portrait& come = after[cell % after.size()].portrait;
      if (weights[cell] > 0 && changeBetween(gone, come) == change)
        weights[cell] += kWeightOfSharedChange;
    }
    Alignment tried = heaviestAlignment(weights, before.size(), after.size());
    if (tried.weight > best.weight) best = std::move(tried);
  }
  return best.pairs;
}

// One edit of all lines is likelier than any other story, even where that changes fewer values.
bool isOneEdit(LooseRun before, LooseRun after) {
  if (before.size() != after.size()) return false;
  std::optional<Portrait::Hash> shared;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const Portrait& gone = before[index].portrait;
    const Portrait& come = after[index].portrait;
    if (likeness(gone, come) == 0) return false;
    if (!gone.isStatement) continue;
    if (!shared) shared = changeBetween(gone, come);
    if (shared != changeBetween(gone, come)) return false;
  }
  return shared.value_or(0) != 0;
}

void pairEqualLines(Matching& matching, std::span<const Hunk> hunks) {
  LinePair next;
  for (const Hunk& hunk : hunks) {
    while (next.oldPlace < hunk.oldBegin) matching.pair(next.oldPlace++, next.newPlace++);
    next = {hunk.oldEnd, hunk.newEnd};
  }
  while (next.oldPlace < matching.newPlaces.size()) matching.pair(next.oldPlace++, next.newPlace++);
}

Matching noMatches(Texts before, Texts after) {
  return {std::vector(before.size(), kUnmatched), std::vector(after.size(), kUnmatched)};
}

class ItemMatcher {
 public:
  ItemMatcher(Texts before, Texts after)
      : before_{before}, after_{after}, matching_{noMatches(before, after)} {}

  Matching run() && {
    pairEqualLines(matching_, diffLines(before_, after_));
    pairMovedLines();
    const auto hasLoose = [](const std::vector<std::size_t>& partners) {
      return std::ranges::find(partners, kUnmatched) != partners.end();
    };
    if (hasLoose(matching_.newPlaces) && hasLoose(matching_.oldPlaces)) pairEditedLines();
    pairClosings();
    return std::move(matching_);
  }

 private:
  void pairMovedLines() {
    std::unordered_map<std::string_view, std::vector<std::size_t>> gone;
    for (std::size_t place = before_.size(); place-- > 0;) {
      const bool says = !trim(before_[place]).empty() && !groupClosedBy(before_[place]);
      if (says && matching_.newPlaces[place] == kUnmatched) gone[before_[place]].push_back(place);
    }
    for (std::size_t place = 0; place < after_.size(); ++place) {
      if (matching_.oldPlaces[place] != kUnmatched) continue;
      const auto twins = gone.find(after_[place]);
      if (twins == gone.end() || twins->second.empty()) continue;
      matching_.pair(twins->second.back(), place);
      twins->second.pop_back();
    }
  }

  void pairEditedLines() {
    gone_ = looseLines(before_, matching_.newPlaces);
    come_ = looseLines(after_, matching_.oldPlaces);
    pairByName();
    dropPaired();
    pairBetweenNeighbours();
    dropPaired();
    for (const LinePair pair : alikePairs(gone_, come_, byPoint)) take(gone_, come_, pair);
    dropPaired();
    pairLoneReworks();
    pairOpeningsByMembers();
  }

  // One line went and one came, between the same two neighbours.
  void pairLoneReworks() {
    for (const Loose& gone : gone_) {
      const std::size_t above = gone.place == 0 ? kUnmatched : matching_.newPlaces[gone.place - 1];
      const std::size_t below =
          gone.place + 1 == before_.size() ? after_.size() : matching_.newPlaces[gone.place + 1];
      if (gone.place > 0 && above == kUnmatched) continue;
      const std::size_t place = gone.place == 0 ? 0 : above + 1;
      const auto come = std::ranges::lower_bound(come_, place, {}, &Loose::place);
      if (below == place + 1 && come != come_.end() && come->place == place &&
          isReworked(gone.portrait, come->portrait))
        matching_.pair(gone.place, place);
    }
  }

  // A group that was changed and moved in the file is known by its first line that has a partner.
  void pairOpeningsByMembers() {
    const std::vector<GroupSpan> later = groupSpans(after_);
    for (const GroupSpan group : groupSpans(before_)) {
      std::size_t member = group.opening;
      while (member < group.closing && matching_.newPlaces[member] == kUnmatched) ++member;
      if (member == group.opening || member == group.closing) continue;
      const std::size_t place = matching_.newPlaces[member];
      const auto next = std::ranges::lower_bound(later, place, {}, &GroupSpan::opening);
      if (next == later.begin() || (next - 1)->closing < place) continue;
      const std::size_t opening = (next - 1)->opening;
      if (matching_.oldPlaces[opening] == kUnmatched &&
          portraitOf(before_[group.opening]).kind == portraitOf(after_[opening]).kind)
        matching_.pair(group.opening, opening);
    }
  }

  static std::vector<Loose> looseLines(Texts lines, const std::vector<std::size_t>& partners) {
    std::vector<Loose> loose;
    for (std::size_t place = 0; place < lines.size(); ++place) {
      if (partners[place] == kUnmatched) loose.push_back({place, portraitOf(lines[place])});
    }
    return loose;
  }

  void dropPaired() {
    std::erase_if(gone_,
                  [&](const Loose& line) { return matching_.newPlaces[line.place] != kUnmatched; });
    std::erase_if(come_,
                  [&](const Loose& line) { return matching_.oldPlaces[line.place] != kUnmatched; });
  }

  void take(LooseRun gone, LooseRun come, LinePair pair) {
    matching_.pair(gone[pair.oldPlace].place, come[pair.newPlace].place);
  }

  // Many zones may name one script, so a name counts only where it is the only one in its text.
  void pairByName() {
    if (std::ranges::all_of(gone_, [](const Loose& line) { return line.portrait.name == 0; }))
      return;
    const auto names = [](Texts lines) {
      std::vector<Portrait::Hash> hashes(lines.size());
      std::ranges::transform(lines, hashes.begin(), nameOf);
      return hashes;
    };
    for (const auto [oldPlace, newPlace] : uniquePairs(names(before_), names(after_))) {
      if (matching_.newPlaces[oldPlace] == kUnmatched &&
          matching_.oldPlaces[newPlace] == kUnmatched) {
        matching_.pair(oldPlace, newPlace);
      }
    }
  }

  void pairBetweenNeighbours() {
    const auto takeBefore = [](LooseRun& run, std::size_t place) {
      std::size_t count = 0;
      while (count < run.size() && run[count].place < place) ++count;
      return std::exchange(run, run.subspan(count)).first(count);
    };
    LooseRun gone = gone_;
    LooseRun come = come_;
    for (const LinePair neighbour : matching_.unmoved()) {
      // Any blank line or closing comment is like any other, so it may be the wrong one.
      const std::string_view text = before_[neighbour.oldPlace];
      if (trim(text).empty() || groupClosedBy(text)) continue;
      pairRuns(takeBefore(gone, neighbour.oldPlace), takeBefore(come, neighbour.newPlace), kCuts);
    }
    pairRuns(gone, come, kCuts);
  }

  // A long run is first cut at the lines that a move, or else a lift, has left unmistakable.
  void pairRuns(LooseRun gone, LooseRun come, std::span<const Signature> cuts) {
    if (gone.empty() || come.empty()) return;
    if (isOneEdit(gone, come)) {
      for (std::size_t index = 0; index < gone.size(); ++index) take(gone, come, {index, index});
      return;
    }
    if (cuts.empty() || std::max(gone.size(), come.size()) <= kWindow) return alignRuns(gone, come);
    LinePair from;
    for (const LinePair cut : longestOrderedRun(alikePairs(gone, come, cuts.front()))) {
      pairRuns(gone.first(cut.oldPlace).subspan(from.oldPlace),
               come.first(cut.newPlace).subspan(from.newPlace), cuts.subspan(1));
      take(gone, come, cut);
      from = {cut.oldPlace + 1, cut.newPlace + 1};
    }
    pairRuns(gone.subspan(from.oldPlace), come.subspan(from.newPlace), cuts.subspan(1));
  }

  // A short run is weighed against all of a long one, and two long ones window by window.
  void alignRuns(LooseRun gone, LooseRun come) {
    while (std::min(gone.size(), come.size()) > kWindow) {
      // The window's second half is weighed again, with what follows it.
      std::optional<LinePair> last;
      for (const LinePair pair : bestAlignment(gone.first(kWindow), come.first(kWindow))) {
        if (last && std::max(pair.oldPlace, pair.newPlace) >= kWindow / 2) break;
        take(gone, come, pair);
        last = pair;
      }
      if (last) {
        gone = gone.subspan(last->oldPlace + 1);
        come = come.subspan(last->newPlace + 1);
      } else {
        LooseRun& longer = gone.size() > come.size() ? gone : come;
        longer = longer.subspan(kWindow / 2);
      }
    }
    for (const LinePair pair : bestAlignment(gone, come)) take(gone, come, pair);
  }

  // A group's closing comment goes with its opening one.
  void pairClosings() {
    std::unordered_map<std::size_t, std::size_t> newClosings;
    const auto loosen = [](std::vector<std::size_t>& own, std::vector<std::size_t>& other,
                           std::size_t place) {
      if (own[place] != kUnmatched) other[std::exchange(own[place], kUnmatched)] = kUnmatched;
    };
    for (const GroupSpan group : groupSpans(after_)) {
      loosen(matching_.oldPlaces, matching_.newPlaces, group.closing);
      newClosings[group.opening] = group.closing;
    }
    for (const GroupSpan group : groupSpans(before_)) {
      loosen(matching_.newPlaces, matching_.oldPlaces, group.closing);
      const auto closing = newClosings.find(matching_.newPlaces[group.opening]);
      if (closing != newClosings.end()) matching_.pair(group.closing, closing->second);
    }
  }

  static constexpr std::array<Signature, 2> kCuts{byShape, byPlan};

  Texts before_;
  Texts after_;
  Matching matching_;
  std::vector<Loose> gone_;
  std::vector<Loose> come_;
};

}  // namespace

void Matching::pair(std::size_t oldPlace, std::size_t newPlace) {
  newPlaces[oldPlace] = newPlace;
  oldPlaces[newPlace] = oldPlace;
}

std::vector<LinePair> Matching::unmoved() const {
  std::vector<LinePair> pairs;
  for (std::size_t place = 0; place < newPlaces.size(); ++place) {
    if (newPlaces[place] != kUnmatched) pairs.push_back({place, newPlaces[place]});
  }
  return longestOrderedRun(pairs);
}

Matching matchItems(Texts before, Texts after) {
  return ItemMatcher{before, after}.run();
}

Matching matchLines(Texts before, Texts after) {
  Matching matching = noMatches(before, after);
  const std::vector<Hunk> hunks = diffLines(before, after);
  pairEqualLines(matching, hunks);
  for (Hunk hunk : hunks) {
    while (hunk.oldBegin < hunk.oldEnd && hunk.newBegin < hunk.newEnd) {
      matching.pair(hunk.oldBegin++, hunk.newBegin++);
    }
  }
  return matching;
}

void reassign(Document& document, std::string_view bytes) {
  std::vector<std::string_view> before(document.size());
  for (std::size_t place = 0; place < before.size(); ++place) before[place] = document[place].text;
  std::vector<std::string_view> after = linesWithEnds(bytes);
  std::ranges::transform(after, after.begin(), withoutLineEnd);
  for (std::vector<std::string_view>* lines : {&before, &after}) {
    if (!lines->empty() && lines->front().starts_with(kByteOrderMark)) {
      lines->front().remove_prefix(kByteOrderMark.size());
    }
  }
  const Matching matching = matchItems(before, after);
  std::vector<ItemId> ids(after.size(), ItemId::None);
  for (std::size_t place = 0; place < ids.size(); ++place) {
    if (matching.oldPlaces[place] != kUnmatched)
      ids[place] = document[matching.oldPlaces[place]].id;
  }
  document.assign(bytes, ids);
}

}  // namespace oz
