#include "format/compare/merge_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/ozone/comments.hpp"
#include "format/ozone/statement.hpp"

namespace oz {
namespace {

struct LineValue {
  std::string slot;  // what it is the value of
  std::string_view space;
  std::string_view text;
  std::string meaning;  // the same for 1 and 1.0; empty for a number that may as well be left out
};

// A line cut into its values, with every byte kept. The last holds the spaces at the end.
class LineValues {
 public:
  explicit LineValues(std::string_view line) : line_{line} {
    if (const std::optional<Statement> statement = readStatement(line)) {
      takeStatement(*statement);
    } else if (groupOpenedBy(line)) {
      for (const std::string_view word : splitAtSpaces(line)) takeWord(word);
    }
    const std::string_view rest = trim(line.substr(end_));
    if (!rest.empty()) take("remark", rest, std::string{rest});
    take("end", line.substr(line.size()), "");
  }

  const std::vector<LineValue>& all() const { return values_; }

  const LineValue* find(const std::string& slot) const {
    const auto found = places_.find(slot);
    return found == places_.end() ? nullptr : &values_[found->second];
  }

  std::string_view meaningOf(const std::string& slot) const {
    const LineValue* value = find(slot);
    return value ? value->meaning : std::string_view{};
  }

 private:
  void takeStatement(const Statement& statement) {
    for (const Token& token : statement.tokens) {
      const std::string_view text = token.in(line_);
      if (text.starts_with('#') || text.starts_with("//")) return;
      if (token.key) {
        const std::string_view face = token.face ? faceName(*token.face) : "";
        const std::string_view value = token.valueIn(line_);
        const std::optional<double> number = exactNumber(value);
        take(fmt::format("key {} {}", static_cast<int>(*token.key), face), text,
             number ? fmt::format("={}", *number) : fmt::format("={}", value));
      } else if (token.role == Role::Number) {
        takeNumber(statement, token);
      } else if (token.role == Role::Op || token.role == Role::Keyword ||
                 token.role == Role::Word) {
        take(fmt::format("role {}", static_cast<int>(token.role)), text, std::string{text});
      } else {
        takeWord(text);
      }
    }
  }

  void takeNumber(const Statement& statement, const Token& token) {
    const std::vector<NumberSpec>& specs = statement.spec->numbers;
    const auto index = static_cast<std::size_t>(token.index);
    const std::string_view text = token.in(line_);
    const std::optional<double> number = exactNumber(text);
    std::string meaning = number ? fmt::format("{}", *number) : std::string{text};
    if (index >= statement.spec->leastNumbers && index < specs.size() &&
        statement.numbers[index] == specs[index].fallback) {
      meaning.clear();
    }
    take(fmt::format("number {}", index), text, std::move(meaning));
  }

  void takeWord(std::string_view word) {
    take(fmt::format("word {}", word.substr(0, word.find('='))), word, std::string{word});
  }

  void take(const std::string& name, std::string_view text, std::string meaning) {
    const auto begin = static_cast<std::size_t>(text.data() - line_.data());
    std::string slot = fmt::format("{} {}", name, repeats_[name]++);
    places_[slot] = values_.size();
    values_.push_back(
        {std::move(slot), line_.substr(end_, begin - end_), text, std::move(meaning)});
    end_ = begin + text.size();
  }

  std::string_view line_;
  std::size_t end_ = 0;
  std::vector<LineValue> values_;
  std::map<std::string, std::size_t> places_;
  std::map<std::string, int> repeats_;
};

// Mine in their order, and each that only they have after the one that it follows there.
std::vector<std::string> slotsOfBoth(const LineValues& mine, const LineValues& theirs) {
  std::map<std::string, std::vector<std::string>> followers;
  std::string last;
  for (const LineValue& value : theirs.all()) {
    if (mine.find(value.slot)) {
      last = value.slot;
    } else {
      followers[last].push_back(value.slot);
    }
  }
  std::vector<std::string> slots;
  std::vector<std::string> waiting = followers[""];
  for (const LineValue& value : mine.all()) {
    // A number that only I have goes before a key that only they have.
    if (!value.slot.starts_with("number ") || theirs.find(value.slot)) {
      slots.insert(slots.end(), waiting.begin(), waiting.end());
      waiting.clear();
    }
    slots.push_back(value.slot);
    waiting.insert(waiting.end(), followers[value.slot].begin(), followers[value.slot].end());
  }
  return slots;
}

std::string_view spellingOf(const LineValue* value) {
  return value ? value->text : std::string_view{};
}

// Spaces merge apart from the value that they stand before.
std::string_view spaceBefore(const LineValue* was, const LineValue* own, const LineValue* other) {
  if (!own || (other && was && own->space == was->space)) return other->space;
  return own->space;
}

}  // namespace

MergedLine mergeValues(std::string_view base, std::string_view mine, std::string_view theirs,
                       Side winner) {
  const LineValues old{base};
  const LineValues own{mine};
  const LineValues other{theirs};
  MergedLine merged;
  std::map<std::string, std::string_view> meanings;
  for (const std::string& slot : slotsOfBoth(own, other)) {
    const bool iChanged = own.meaningOf(slot) != old.meaningOf(slot);
    const bool theyChanged = other.meaningOf(slot) != old.meaningOf(slot);
    bool takesMine = iChanged;
    if (iChanged && theyChanged && own.meaningOf(slot) != other.meaningOf(slot)) {
      merged.clashes = true;
      takesMine = winner == Side::Mine;
    } else if (!iChanged && !theyChanged) {
      takesMine = spellingOf(own.find(slot)) != spellingOf(old.find(slot));
    }
    const LineValue* value = (takesMine ? own : other).find(slot);
    if (!value) continue;
    const std::string_view space = spaceBefore(old.find(slot), own.find(slot), other.find(slot));
    const bool wouldTouch = space.empty() && !merged.text.empty() && !value->text.empty();
    merged.text.append(wouldTouch ? " " : space).append(value->text);
    meanings[slot] = value->meaning;
  }
  // Where one side drops numbers and the other adds some, values would land in the wrong places.
  const LineValues result{merged.text};
  const bool readsRight = std::ranges::all_of(
      meanings, [&](const auto& meant) { return result.meaningOf(meant.first) == meant.second; });
  return readsRight ? merged : MergedLine{std::string{winner == Side::Mine ? mine : theirs}, true};
}

bool hasSameValues(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const LineValues first{a};
  const LineValues second{b};
  const auto agrees = [&](const LineValue& value) {
    return first.meaningOf(value.slot) == second.meaningOf(value.slot);
  };
  return std::ranges::all_of(first.all(), agrees) && std::ranges::all_of(second.all(), agrees);
}

}  // namespace oz
