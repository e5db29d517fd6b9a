#include "format/compare/merge.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.hpp"
#include "format/compare/matcher.hpp"
#include "format/compare/merge_values.hpp"
#include "format/compare/version.hpp"
#include "format/ozone/statement.hpp"

namespace oz {
namespace {

template <typename T>
const T& changedOne(const T& base, const T& mine, const T& theirs) {
  return mine == base ? theirs : mine;
}

// What one side made of the base. A slot is the room before a line of the base, or at its end.
struct Branch {
  Branch(const Version& base, std::string_view bytes, TextKind kind)
      : text{bytes, kind},
        matching{(kind == TextKind::World ? matchItems : matchLines)(base.lines, text.lines)},
        stays(base.size()),
        slots(text.size()),
        isGrouped(text.size()),
        isOverruled(text.size()) {
    for (const LinePair pair : matching.unmoved()) {
      stays[pair.oldPlace] = true;
      keptOrigins.push_back(pair.oldPlace);
    }
    std::size_t slot = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
      const std::size_t origin = matching.oldPlaces[place];
      if (origin != kUnmatched && stays[origin]) {
        slot = origin + 1;
        continue;
      }
      // What takes the place of deleted lines comes after them.
      while (slot < base.size() && matching.newPlaces[slot] == kUnmatched) ++slot;
      slots[place] = slot;
      arrivals[slot].push_back(place);
    }
    for (const GroupSpan group : text.groups) {
      closings[group.opening] = group.closing;
      for (std::size_t place = group.opening; place <= group.closing; ++place)
        isGrouped[place] = true;
    }
  }

  bool has(std::size_t origin) const { return matching.newPlaces[origin] != kUnmatched; }
  bool hasMoved(std::size_t origin) const { return has(origin) && !stays[origin]; }
  bool isNew(std::size_t place) const { return matching.oldPlaces[place] == kUnmatched; }

  // The line on which an item of the base stands, or would.
  int lineOf(std::size_t origin) const {
    if (has(origin)) return text.entries[matching.newPlaces[origin]].line;
    const auto above = std::ranges::upper_bound(keptOrigins, origin);
    return above == keptOrigins.begin() ? 1 : lineOf(*(above - 1)) + 1;
  }

  // The entries of a group of the base. If its comments are gone, none.
  std::pair<std::size_t, std::size_t> rangeOf(GroupSpan group) const {
    const auto closing = closings.find(matching.newPlaces[group.opening]);
    if (closing == closings.end()) return {0, 0};
    return {closing->first, closing->second + 1};
  }

  Version text;
  Matching matching;
  std::vector<bool> stays;                                   // by place in the base
  std::vector<std::size_t> keptOrigins;                      // the places that stay, rising
  std::vector<std::size_t> slots;                            // of lines that came or moved
  std::map<std::size_t, std::vector<std::size_t>> arrivals;  // those lines, by slot
  std::map<std::size_t, std::size_t> closings;               // by opening
  std::vector<bool> isGrouped;
  std::vector<bool> isOverruled;  // it is not written where this side has it
};

class Merger {
 public:
  Merger(std::string_view base, std::string_view mine, std::string_view theirs, Side winner,
         TextKind kind)
      : kind_{kind},
        winner_{winner},
        base_{base, kind},
        mine_{base_, mine, kind},
        theirs_{base_, theirs, kind},
        isSettled_(base_.size()) {}

  Merged run() && {
    for (const GroupSpan group : base_.groups) settleGroup(group);
    dropTwiceAdded();
    if (kind_ == TextKind::World) settleSingles();
    if (changedOne(base_.hasMark, mine_.text.hasMark, theirs_.text.hasMark)) {
      merged_.text = kByteOrderMark;
    }
    for (std::size_t origin = 0; origin <= base_.size(); ++origin) {
      writeArrivals(origin);
      if (origin < base_.size() && !mine_.hasMoved(origin) && !theirs_.hasMoved(origin)) {
        writeItem(origin);
      }
    }
    if (!changedOne(base_.endsWithNewline, mine_.text.endsWithNewline,
                    theirs_.text.endsWithNewline)) {
      merged_.text.resize(withoutLineEnd(merged_.text).size());
    }
    std::ranges::stable_sort(merged_.clashes, {}, &Clash::line);
    return std::move(merged_);
  }

 private:
  Branch& winning() { return winner_ == Side::Mine ? mine_ : theirs_; }
  Branch& losing() { return winner_ == Side::Mine ? theirs_ : mine_; }

  struct GroupEdit {
    std::string text;
    bool isDeleted = false;
    bool isChanged = false;
    bool isRebuilt = false;  // both its comment and its lines have changed
  };

  GroupEdit editOf(const Branch& branch, GroupSpan group) const {
    const auto [begin, end] = branch.rangeOf(group);
    GroupEdit edit{branch.text.quote(begin, end)};
    if (begin == end) {
      edit.isDeleted = true;
      for (std::size_t origin = group.opening; origin <= group.closing; ++origin) {
        edit.isDeleted = edit.isDeleted && !branch.has(origin);
      }
      return edit;
    }
    const bool hasNewComment = branch.text.lines[begin] != base_.lines[group.opening];
    const bool hasNewLines =
        branch.text.quote(begin + 1, end) != base_.quote(group.opening + 1, group.closing + 1);
    edit.isChanged = hasNewComment || hasNewLines;
    edit.isRebuilt = hasNewComment && hasNewLines;
    return edit;
  }

  // A group's lines are made from its comment. Half of one build and half of another is neither,
  // so one side's group is taken whole.
  void settleGroup(GroupSpan group) {
    if (isSettled_[group.opening]) return;
    const GroupEdit own = editOf(mine_, group);
    const GroupEdit other = editOf(theirs_, group);
    const bool clashes = (own.isRebuilt && other.isRebuilt) || (own.isDeleted && other.isChanged) ||
                         (own.isChanged && other.isDeleted);
    if (!clashes) return keepTogether(group);
    if (own.text != other.text) {
      merged_.clashes.push_back({mine_.lineOf(group.opening), own.text, other.text});
    }
    for (std::size_t origin = group.opening; origin <= group.closing; ++origin)
      isSettled_[origin] = true;
    const auto [begin, end] = losing().rangeOf(group);
    for (std::size_t place = begin; place < end; ++place) {
      if (losing().isNew(place)) losing().isOverruled[place] = true;
    }
    keepTogether(group);
  }

  // What one side adds to a group goes along when the other moves the group in the file.
  void keepTogether(GroupSpan group) {
    for (const auto& [adder, mover] : {std::pair{&mine_, &theirs_}, std::pair{&theirs_, &mine_}}) {
      if (!mover->hasMoved(group.opening) || adder->hasMoved(group.opening)) continue;
      const auto [begin, end] = adder->rangeOf(group);
      std::size_t leader = group.opening;
      for (std::size_t place = begin; place < end; ++place) {
        const std::size_t origin = adder->matching.oldPlaces[place];
        if (origin != kUnmatched && mover->hasMoved(origin)) leader = origin;
        if (origin != kUnmatched || adder->isOverruled[place]) continue;
        adder->isOverruled[place] = true;
        followers_[leader].emplace_back(adder, place);
      }
    }
  }

  std::string addedAt(const Branch& branch, std::size_t slot) const {
    std::string text;
    for (const std::size_t place : arrivalsAt(branch, slot)) {
      if (branch.isNew(place)) text += branch.text.quote(place, place + 1);
    }
    return text;
  }

  // The disk may hold some of my edits already.
  void dropTwiceAdded() {
    for (const auto& [slot, places] : mine_.arrivals) {
      const std::string own = addedAt(mine_, slot);
      const std::string other = addedAt(theirs_, slot);
      if (!own.starts_with(other) && !other.starts_with(own)) continue;
      Branch& shorter = own.size() > other.size() ? theirs_ : mine_;
      for (const std::size_t place : arrivalsAt(shorter, slot)) {
        if (shorter.isNew(place)) shorter.isOverruled[place] = true;
      }
    }
    if (kind_ != TextKind::World) return;
    const auto isLoneNewStatement = [](const Branch& branch, std::size_t place) {
      return branch.isNew(place) && !branch.isOverruled[place] && !branch.isGrouped[place] &&
             !isSilentLine(branch.text.lines[place]);
    };
    std::multiset<std::string> added;
    for (std::size_t place = 0; place < theirs_.text.size(); ++place) {
      if (isLoneNewStatement(theirs_, place)) added.insert(theirs_.text.quote(place, place + 1));
    }
    for (std::size_t place = 0; place < mine_.text.size(); ++place) {
      if (!isLoneNewStatement(mine_, place)) continue;
      mine_.isOverruled[place] = !added.extract(mine_.text.quote(place, place + 1)).empty();
    }
  }

  // The game uses one line of these kinds, so two new ones are two answers to one question.
  void settleSingles() {
    const auto newSingles = [](const Branch& branch) {
      std::map<Kind, std::size_t> places;
      for (std::size_t place = 0; place < branch.text.size(); ++place) {
        const std::string_view line = branch.text.lines[place];
        if (!branch.isNew(place) || branch.isOverruled[place] || line.starts_with("add ")) continue;
        const std::optional<Statement> statement = readStatement(line);
        const Kind kind = statement ? statement->kind() : Kind::Box;
        if (kind == Kind::LevelInfo || kind == Kind::Particles || kind == Kind::Heightmap)
          places[kind] = place;
      }
      return places;
    };
    const std::map<Kind, std::size_t> others = newSingles(theirs_);
    if (others.empty()) return;
    for (const auto& [kind, own] : newSingles(mine_)) {
      if (!others.contains(kind)) continue;
      const std::size_t other = others.at(kind);
      losing().isOverruled[winner_ == Side::Mine ? other : own] = true;
      if (hasSameValues(mine_.text.lines[own], theirs_.text.lines[other])) continue;
      merged_.clashes.push_back({mine_.text.entries[own].line, mine_.text.quote(own, own + 1),
                                 theirs_.text.quote(other, other + 1)});
      // Either stands where mine does, so that one pair of markers holds both.
      mine_.isOverruled[own] = false;
      theirs_.isOverruled[other] = true;
      if (winner_ == Side::Theirs) mine_.text.lines[own] = theirs_.text.lines[other];
    }
  }

  static std::span<const std::size_t> arrivalsAt(const Branch& branch, std::size_t slot) {
    const auto found = branch.arrivals.find(slot);
    return found == branch.arrivals.end() ? std::span<const std::size_t>{} : found->second;
  }

  void writeArrivals(std::size_t slot) {
    const auto bringsComment = [&](const Branch& branch) {
      return std::ranges::any_of(arrivalsAt(branch, slot), [&](std::size_t place) {
        return !branch.isGrouped[place] && branch.text.lines[place].starts_with('#');
      });
    };
    // A new heading must not take in the other side's new lines.
    const bool mineFirst = bringsComment(theirs_) && !bringsComment(mine_);
    for (const Branch* branch :
         mineFirst ? std::array{&mine_, &theirs_} : std::array{&theirs_, &mine_}) {
      for (const std::size_t place : arrivalsAt(*branch, slot)) writeArrival(*branch, place);
    }
  }

  void writeArrival(const Branch& branch, std::size_t place) {
    if (branch.isOverruled[place]) return;
    if (branch.isNew(place)) return writeAsItIs(branch, place);
    const std::size_t origin = branch.matching.oldPlaces[place];
    if (!mine_.hasMoved(origin) || !theirs_.hasMoved(origin)) return writeItem(origin);
    const std::size_t own = mine_.matching.newPlaces[origin];
    const std::size_t other = theirs_.matching.newPlaces[origin];
    const bool agree = mine_.slots[own] == theirs_.slots[other];
    if (&branch != (agree ? &theirs_ : &winning())) return;
    writeItem(origin);
    if (agree) return;
    // Each is shown under the line that it now follows.
    merged_.clashes.push_back({mine_.lineOf(origin),
                               mine_.text.quote(std::max<std::size_t>(own, 1) - 1, own + 1),
                               theirs_.text.quote(std::max<std::size_t>(other, 1) - 1, other + 1)});
  }

  void writeItem(std::size_t origin) {
    if (isSettled_[origin]) {
      if (winning().has(origin)) writeAsItIs(winning(), winning().matching.newPlaces[origin]);
    } else if (mine_.has(origin) && theirs_.has(origin)) {
      writeJoined(origin);
    } else if (mine_.has(origin) || theirs_.has(origin)) {
      writeHalfDeleted(origin, mine_.has(origin) ? mine_ : theirs_);
    }
    if (const auto found = followers_.find(origin); found != followers_.end()) {
      for (const auto& [branch, place] : found->second) writeAsItIs(*branch, place);
    }
  }

  void writeHalfDeleted(std::size_t origin, const Branch& keeper) {
    const std::size_t place = keeper.matching.newPlaces[origin];
    const std::string_view was = base_.lines[origin];
    const std::string_view is = keeper.text.lines[place];
    if (kind_ == TextKind::World ? hasSameValues(was, is) : was == is) return;
    noteClash(origin);
    if (&keeper == &winning()) writeAsItIs(keeper, place);
  }

  void writeJoined(std::size_t origin) {
    const std::size_t own = mine_.matching.newPlaces[origin];
    const std::size_t other = theirs_.matching.newPlaces[origin];
    const Version::Entry& oldEntry = base_.entries[origin];
    const Version::Entry& ownEntry = mine_.text.entries[own];
    const Version::Entry& otherEntry = theirs_.text.entries[other];
    const bool crlf = changedOne(oldEntry.crlf, ownEntry.crlf, otherEntry.crlf);
    writeAllows(oldEntry, ownEntry, otherEntry, crlf);

    const std::string_view was = base_.lines[origin];
    const std::string_view mine = mine_.text.lines[own];
    const std::string_view theirs = theirs_.text.lines[other];
    if (mine == was || theirs == was || mine == theirs) {
      return writeLine(changedOne(was, mine, theirs), crlf);
    }
    const MergedLine line =
        kind_ == TextKind::World
            ? mergeValues(was, mine, theirs, winner_)
            : MergedLine{std::string{winner_ == Side::Mine ? mine : theirs}, true};
    if (line.clashes) noteClash(origin);
    writeLine(line.text, crlf);
  }

  // They never clash: what either side added stays, and what either removed goes.
  void writeAllows(const Version::Entry& old, const Version::Entry& own,
                   const Version::Entry& other, bool crlf) {
    if (own.allows == old.allows || other.allows == old.allows) {
      merged_.text += changedOne(old.allows, own.allows, other.allows);
      return;
    }
    const std::vector<std::string_view> were = allowLines(old);
    const std::vector<std::string_view> mine = allowLines(own);
    const std::vector<std::string_view> theirs = allowLines(other);
    for (const std::string_view line : theirs) {
      if (isAmong(mine, line) || !isAmong(were, line)) writeLine(line, crlf);
    }
    for (const std::string_view line : mine) {
      if (!isAmong(theirs, line) && !isAmong(were, line)) writeLine(line, crlf);
    }
  }

  // If the other side has changed the line ends of the whole file, this line follows.
  void writeAsItIs(const Branch& branch, std::size_t place) {
    const Version::Entry& entry = branch.text.entries[place];
    const bool usual =
        changedOne(base_.isMostlyCrlf, mine_.text.isMostlyCrlf, theirs_.text.isMostlyCrlf);
    const bool crlf = branch.text.isMostlyCrlf == usual ? entry.crlf : usual;
    for (const std::string_view line : allowLines(entry)) writeLine(line, crlf);
    writeLine(branch.text.lines[place], crlf);
  }

  void writeLine(std::string_view line, bool crlf) {
    merged_.text.append(line).append(crlf ? "\r\n" : "\n");
  }

  void noteClash(std::size_t origin) {
    const auto quoted = [&](const Branch& branch) {
      const std::size_t place = branch.matching.newPlaces[origin];
      return branch.has(origin) ? branch.text.quote(place, place + 1) : "";
    };
    merged_.clashes.push_back({mine_.lineOf(origin), quoted(mine_), quoted(theirs_)});
  }

  TextKind kind_;
  Side winner_;
  Version base_;
  Branch mine_;
  Branch theirs_;
  std::vector<bool> isSettled_;  // by place in the base: the winner alone says what becomes of it
  std::map<std::size_t, std::vector<std::pair<const Branch*, std::size_t>>> followers_;
  Merged merged_;
};

Merged merge(std::string_view base, std::string_view mine, std::string_view theirs, Side winner,
             TextKind kind) {
  if (mine == base || mine == theirs) return {std::string{theirs}, {}};
  if (theirs == base) return {std::string{mine}, {}};
  return Merger{base, mine, theirs, winner, kind}.run();
}

}  // namespace

Merged mergeTexts(std::string_view base, std::string_view mine, std::string_view theirs,
                  Side winner) {
  return merge(base, mine, theirs, winner, TextKind::World);
}

Merged mergeLines(std::string_view base, std::string_view mine, std::string_view theirs,
                  Side winner) {
  return merge(base, mine, theirs, winner, TextKind::Other);
}

}  // namespace oz
