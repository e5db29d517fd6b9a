#include "format/compare/likeness.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "format/ozone/comments.hpp"
#include "format/ozone/statement.hpp"

namespace oz {
namespace {

using Hash = Portrait::Hash;

constexpr float kSameLength = 0.002F;
// Past this many changed values, all lines are equally unlike.
constexpr int kMostChanges = 10;
// An edit may change one value in so many, whichever they are.
constexpr std::size_t kValuesPerChange = 3;
// Retiling after a resize changes many keys, and says little of which item it is.
constexpr int kMostKeyChanges = 2;
constexpr int kMostTraitChanges = 2;
constexpr double kWeightOfNearness = 0.01;

Hash hashOf(std::string_view text) {
  return std::hash<std::string_view>{}(text);
}

Hash mixed(Hash a, Hash b) {
  constexpr Hash kOddMultiplier = 1'000'003;
  return a * kOddMultiplier ^ b;
}

template <typename T>
int changesByPlace(const std::vector<T>& a, const std::vector<T>& b) {
  int changes = 0;
  for (std::size_t index = 0; index < std::max(a.size(), b.size()); ++index) {
    if (index >= a.size() || index >= b.size() || a[index] != b[index]) ++changes;
  }
  return changes;
}

int changesOfSorted(const std::vector<Hash>& a, const std::vector<Hash>& b) {
  std::size_t shared = 0;
  for (std::size_t inA = 0, inB = 0; inA < a.size() && inB < b.size();) {
    const Hash first = a[inA];
    const Hash second = b[inB];
    if (first == second) ++shared;
    if (first <= second) ++inA;
    if (second <= first) ++inB;
  }
  return static_cast<int>(std::max(a.size(), b.size()) - shared);
}

Hash nameIn(const Statement& statement) {
  const Hash kind = hashOf(statement.spec->keyword);
  if (statement.kind() == Kind::LevelInfo || statement.kind() == Kind::Particles) return kind;
  const bool namedByWord =
      !statement.spec->words.empty() && statement.spec->words[0].name == "name";
  const std::string_view name = namedByWord ? statement.word(0) : statement.fields.text(Key::Name);
  return name.empty() ? 0 : mixed(kind, hashOf(name));
}

// A group is known by what the mapper calls it, a terrain by its source, and a kit by its points.
Hash nameOfGroup(std::string_view line) {
  if (!groupOpenedBy(line)) return 0;
  GroupComment comment = readGroupComment(line);
  GroupValues& values = comment.values;
  const std::string name = values["name"] + values["source"] + values["title"];
  return mixed(hashOf(comment.name), hashOf(name.empty() ? values["from"] + values["to"] : name));
}

Portrait portraitOfComment(std::string_view line) {
  const std::vector<std::string_view> words = splitAtSpaces(line);
  Portrait portrait{.kind = hashOf(words.empty() ? "" : words[0].substr(0, 1))};
  portrait.name = nameOfGroup(line);
  if (groupClosedBy(line)) portrait.kind = hashOf(trim(line));
  // `# kit pool` is no edit of `# kit stairs`.
  for (std::size_t index = 0; groupOpenedBy(line) && index < words.size(); ++index) {
    if (words[index].find('=') != std::string_view::npos) break;
    portrait.kind = mixed(portrait.kind, hashOf(words[index]));
  }
  for (const std::string_view word : words) portrait.words.push_back(hashOf(word));
  std::ranges::sort(portrait.words);
  return portrait;
}

void takeNumbers(const Statement& statement, Portrait& portrait) {
  const std::vector<NumberSpec>& specs = statement.spec->numbers;
  std::vector<Vec3> points;
  std::vector<float> lengths;
  for (std::size_t index = 0; index < std::max(specs.size(), statement.numbers.size()); ++index) {
    const float number = statement.number(index);
    const Unit unit = index < specs.size() ? specs[index].unit : Unit::Plain;
    portrait.numbers.push_back(number);
    if (unit == Unit::X) {
      points.push_back(statement.point(index));
    } else if (unit == Unit::Length) {
      lengths.push_back(number);
    } else if (unit != Unit::Y && unit != Unit::Z && unit != Unit::Degrees) {
      portrait.traits.push_back(number);
    }
  }
  if (!points.empty()) portrait.centre = points[0];
  if (statement.kind() == Kind::Box) {
    portrait.size = {statement.number(3), statement.number(5), statement.number(4)};
  } else if (statement.spec->findNumber("x1") && points.size() >= 2) {
    portrait.centre = (points[0] + points[1]) / 2.0F;
    portrait.size = glm::abs(points[1] - points[0]);
    lengths.insert(lengths.end(), {portrait.size.x, portrait.size.y, portrait.size.z});
  }
  std::vector<Hash> sizes;
  for (const float length : lengths) {
    portrait.reach = std::max(portrait.reach, length);
    sizes.push_back(std::hash<float>{}(std::round(length / kSameLength)));
  }
  std::ranges::sort(sizes);
  for (const Hash size : sizes) portrait.shape = mixed(portrait.shape, size);
}

// On every axis, a face or the middle has stayed where it was.
bool isResized(const Portrait& a, const Portrait& b) {
  const Vec3 moved = glm::abs(b.centre - a.centre);
  const Vec3 grown = glm::abs(b.size - a.size) / 2.0F;
  for (int axis = 0; axis < 3; ++axis) {
    if (moved[axis] > kSameLength && std::abs(moved[axis] - grown[axis]) > kSameLength)
      return false;
  }
  return true;
}

bool mayBeOneItem(const Portrait& a, const Portrait& b, int numberChanges) {
  if (a.centre == b.centre) return true;
  if (a.words != b.words || (a.name != 0 && b.name != 0 && a.name != b.name)) return false;
  return (a.shape == b.shape && changesByPlace(a.traits, b.traits) <= kMostTraitChanges) ||
         numberChanges * kValuesPerChange <= a.numbers.size() || isResized(a, b) ||
         glm::distance(a.centre, b.centre) <= std::min(a.reach, b.reach) / 2;
}

// One pair that is a change closer outweighs three others.
double weightOf(int changes) {
  return std::ldexp(1.0, -2 * std::min(changes, kMostChanges));
}

}  // namespace

Portrait portraitOf(std::string_view line) {
  const std::optional<Statement> statement = readStatement(line);
  if (!statement) return portraitOfComment(line);
  Portrait portrait{
      .kind = hashOf(statement->spec->keyword), .name = nameIn(*statement), .isStatement = true};
  portrait.shape = portrait.kind;
  for (const std::string& word : statement->words) {
    portrait.words.push_back(hashOf(word));
    portrait.shape = mixed(portrait.shape, portrait.words.back());
  }
  for (const Token& token : statement->tokens) {
    if (token.index < 0 && token.role != Role::Keyword)
      portrait.keys.push_back(hashOf(token.in(line)));
  }
  portrait.look =
      mixed(hashOf(statement->fields.text(Key::Tex)), hashOf(statement->fields.text(Key::TexPath)));
  std::ranges::sort(portrait.keys);
  takeNumbers(*statement, portrait);
  return portrait;
}

Hash nameOf(std::string_view line) {
  // Most lines of a large world are boxes, which have no name.
  if (line.starts_with("add box ")) return 0;
  const std::optional<Statement> statement = readStatement(line);
  return statement ? nameIn(*statement) : nameOfGroup(line);
}

bool isReworked(const Portrait& a, const Portrait& b) {
  const glm::bvec3 kept = glm::equal(a.size, b.size);
  const int keptSizes = int{kept.x} + int{kept.y} + int{kept.z};
  const float reach = std::max(a.reach, b.reach) * static_cast<float>(keptSizes);
  return a.kind == b.kind && a.words == b.words && a.size != Vec3{0} && a.look == b.look &&
         a.traits == b.traits && glm::distance(a.centre, b.centre) <= reach;
}

Hash changeBetween(const Portrait& a, const Portrait& b) {
  Hash change = 0;
  for (std::size_t index = 0; index < std::min(a.numbers.size(), b.numbers.size()); ++index) {
    const float steps = std::round((b.numbers[index] - a.numbers[index]) / kSameLength);
    if (steps != 0) change = mixed(mixed(change, index + 1), std::hash<float>{}(steps));
  }
  return change;
}

double likeness(const Portrait& a, const Portrait& b) {
  if (a.kind != b.kind) return 0;
  if (!a.isStatement) {
    const int changes = changesOfSorted(a.words, b.words);
    // Blank lines and comments that were written anew pair up only where nothing else does.
    const bool isAlike = changes <= std::ssize(a.words) / 2 && !a.words.empty();
    return weightOf(isAlike ? changes + 1 : kMostChanges) / 2;
  }
  const int numberChanges = changesByPlace(a.numbers, b.numbers);
  if (!mayBeOneItem(a, b, numberChanges)) return 0;
  const int changes = numberChanges + changesByPlace(a.words, b.words) +
                      std::min(changesOfSorted(a.keys, b.keys), kMostKeyChanges);
  const float distance = glm::distance(a.centre, b.centre);
  return weightOf(changes) *
         (1 + (std::isfinite(distance) ? kWeightOfNearness / (1 + distance) : 0));
}

}  // namespace oz
