// The words for an item, and for what was done to it.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/kits/kit.hpp"
#include "edit/team/differences.hpp"
#include "format/compare/merge_values.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

constexpr std::array kTextureKeys{Key::Tex, Key::TexPath, Key::TexSlot, Key::Material};
constexpr std::array kTilingKeys{Key::TexScaleU, Key::TexScaleV, Key::TexOffsetU, Key::TexOffsetV};

bool differsIn(const Statement& a, const Statement& b, Key key) {
  const auto differsOn = [&](std::optional<Face> face) {
    const Value* first = a.fieldsOf(face).find(key);
    const Value* second = b.fieldsOf(face).find(key);
    return first && second ? *first != *second : first != second;
  };
  // A face has no texPath of its own.
  const bool hasFaces = key != Key::TexPath && (!a.faces.empty() || !b.faces.empty());
  return differsOn(std::nullopt) || (hasFaces && std::ranges::any_of(kFaces, differsOn));
}

// The numbers and keys that no verb speaks for.
std::vector<std::string> otherValuesChanged(const Item& before, const Item& after) {
  const Statement& was = before.statement();
  const Statement& is = after.statement();
  const bool isBrushLine = after.as<Brush>() != nullptr;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < is.spec->numbers.size(); ++index) {
    const NumberSpec& number = is.spec->numbers[index];
    const bool isPlace = number.unit == Unit::X || number.unit == Unit::Y || number.unit == Unit::Z;
    const bool isTold =
        (isPlace && (index < 3 || extentsOf(after))) || index == turnIndexOf(after) ||
        (isBrushLine && number.unit == Unit::Length && extentsOf(before) != extentsOf(after));
    if (isTold || was.effectiveNumber(index) == is.effectiveNumber(index)) continue;
    names.push_back(fmt::format("{} {} to {}", number.name,
                                formatRounded(was.effectiveNumber(index)),
                                formatRounded(is.effectiveNumber(index))));
  }
  for (const KeySpec& key : is.spec->keys) {
    const bool isTold = std::ranges::count(kTextureKeys, key.key) > 0 ||
                        std::ranges::count(kTilingKeys, key.key) > 0 ||
                        is.spec->findNumber(key.name);
    if (!isTold && differsIn(was, is, key.key)) names.emplace_back(key.name);
  }
  for (std::size_t index = 0; index < is.spec->words.size(); ++index) {
    if (was.word(index) != is.word(index))
      names.push_back(
          fmt::format("{} {} to {}", is.spec->words[index].name, was.word(index), is.word(index)));
  }
  return names;
}

}  // namespace

std::string moveText(DVec3 offset) {
  std::vector<std::string> parts;
  offset = rounded(offset, 3);
  if (offset.x != 0) parts.push_back(formatRounded(offset.x) + " along x");
  if (offset.y != 0) parts.push_back(formatRounded(offset.y) + " along y");
  if (offset.z != 0)
    parts.push_back(formatRounded(std::abs(offset.z)) + (offset.z > 0 ? " up" : " down"));
  return parts.empty() ? "" : "moved " + join(parts, ", ");
}

std::string changeOfItem(const Item& before, const Item& after) {
  if (hasSameValues(before.text(), after.text())) return {};
  const Statement& was = before.statement();
  const Statement& is = after.statement();
  if (was.spec != is.spec || !before.bounds != !after.bounds) return "changed";
  const auto differs = [&](Key key) { return differsIn(was, is, key); };
  std::vector<std::string> verbs;
  const std::optional<Extents> old = extentsOf(before);
  const std::optional<Extents> now = extentsOf(after);
  const bool isResized = old && now && rounded(old->size(), 3) != rounded(now->size(), 3);
  if (isResized) {
    // A resize keeps a face or the middle on every axis.
    const auto keeps = [&](int axis) {
      return old->min[axis] == now->min[axis] || old->max[axis] == now->max[axis] ||
             old->centre()[axis] == now->centre()[axis];
    };
    if (!std::ranges::all_of(std::array{0, 1, 2}, keeps)) verbs.emplace_back("moved");
    verbs.emplace_back("resized");
  } else if (after.bounds) {
    verbs.push_back(
        moveText(old && now ? now->centre() - old->centre() : anchorOf(after) - anchorOf(before)));
  }
  if (turnOf(before) != turnOf(after)) verbs.emplace_back("turned");
  if (std::ranges::any_of(kTextureKeys, differs)) {
    verbs.emplace_back("retextured");
  } else if (!isResized && std::ranges::any_of(kTilingKeys, differs)) {
    verbs.emplace_back("retiled");
  }
  if (const std::vector<std::string> names = otherValuesChanged(before, after); !names.empty())
    verbs.push_back(fmt::format("changed ({})", printable(join(names, ", "))));
  std::erase(verbs, "");
  return verbs.empty() ? "changed" : join(verbs, " and ");
}

std::string itemTitle(const Item& item) {
  const Statement& statement = item.statement();
  std::string_view name = statement.fields.text(Key::Name);
  if (name.empty() && statement.word(0) != statement.spec->variant && item.bounds)
    name = unquoted(statement.word(0));
  name = name.substr(name.rfind('/') + 1);
  return printable(fmt::format("{}{}{}", statement.spec->label, name.empty() ? "" : " ", name));
}

std::string groupTitle(const Group& group) {
  if (group.comment.kind == GroupKind::Terrain) return "Terrain";
  const bool isKit = group.comment.kind == GroupKind::Kit;
  const std::string_view own = group.value(isKit ? kKitTitleKey : kGroupNameKey);
  if (!own.empty()) return printable(own);
  const KitSpec* spec = isKit ? findKit(group.comment.name) : nullptr;
  return spec ? std::string{spec->label} : "Group";
}

std::string_view kindName(Difference::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames{"added", "removed", "moved", "changed"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace oz::edit
