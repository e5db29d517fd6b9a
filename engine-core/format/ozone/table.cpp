#include "format/ozone/table.hpp"

#include <algorithm>

#include <initializer_list>

#include "format/ozone/table_rows.hpp"

namespace oz {
namespace {

using namespace std::string_view_literals;

constexpr std::array kOpNames{""sv, "add"sv, "sub"sv, "intersect"sv, "deresc"sv};
constexpr std::array kFaceNames{"px"sv, "nx"sv, "py"sv, "ny"sv, "pz"sv, "nz"sv};
constexpr std::array kSignedFaceNames{"+x"sv, "-x"sv, "+y"sv, "-y"sv, "+z"sv, "-z"sv};
constexpr std::array kCapitalFaceNames{"+X"sv, "-X"sv, "+Y"sv, "-Y"sv, "+Z"sv, "-Z"sv};
constexpr std::array kFaceLabels{"+x side"sv, "-x side"sv, "top"sv,
                                 "bottom"sv,  "+y side"sv, "-y side"sv};

template <typename Enum, std::size_t Size>
std::optional<Enum> findName(const std::array<std::string_view, Size>& names,
                             std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (name.empty() || found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

const KeySpec* StatementSpec::findKey(Key key) const {
  const auto found = std::find_if(keys.begin(), keys.end(),
                                  [key](const KeySpec& spec) { return spec.key == key; });
  return found == keys.end() ? nullptr : &*found;
}

std::optional<std::size_t> StatementSpec::findNumber(std::string_view name) const {
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (numbers[index].name == name) return index;
  }
  return std::nullopt;
}

const KeySpec* StatementSpec::keyForNumber(std::size_t index) const {
  if (index >= numbers.size()) return nullptr;
  for (const KeySpec& key : keys) {
    if (key.joinsNumbers == index || key.name == numbers[index].name) return &key;
  }
  return nullptr;
}

std::span<const StatementSpec> statementTable() {
  static const std::vector<StatementSpec> table =
      rows::joined({rows::brushRows(), rows::sceneryRows(), rows::entityRows()});
  return table;
}

const StatementSpec* findSpec(std::string_view keyword, std::string_view firstWord) {
  const StatementSpec* first = nullptr;
  for (const StatementSpec& spec : statementTable()) {
    if (spec.keyword != keyword) continue;
    if (spec.variant.empty() || spec.variant == firstWord) return &spec;
    if (!first) first = &spec;
  }
  return first;
}

const StatementSpec& specOf(Kind kind) {
  const std::span<const StatementSpec> table = statementTable();
  return *std::find_if(table.begin(), table.end(),
                       [kind](const StatementSpec& spec) { return spec.kind == kind; });
}

std::string_view opName(Op op) {
  return kOpNames[static_cast<std::size_t>(op)];
}

std::optional<Op> findOp(std::string_view word) {
  return findName<Op>(kOpNames, word);
}

std::string_view faceName(Face face) {
  return kFaceNames[static_cast<std::size_t>(face)];
}

std::string_view faceLabel(Face face) {
  return kFaceLabels[static_cast<std::size_t>(face)];
}

std::optional<Face> findFace(std::string_view name) {
  for (const auto& names : {kFaceNames, kSignedFaceNames, kCapitalFaceNames}) {
    if (const std::optional<Face> face = findName<Face>(names, name)) return face;
  }
  return std::nullopt;
}

}  // namespace oz
