#include "format/ozone/statement.hpp"

#include <algorithm>

namespace oz {
namespace {

template <typename T>
const T* valueAs(const Value* value) {
  return value ? std::get_if<T>(value) : nullptr;
}

}  // namespace

const Value* Fields::find(Key key) const {
  for (const Entry& entry : entries_) {
    if (entry.key == key) return &entry.value;
  }
  return nullptr;
}

float Fields::number(Key key, float fallback) const {
  const Value* value = find(key);
  if (const auto* number = valueAs<float>(value)) return *number;
  if (const auto* whole = valueAs<std::int64_t>(value)) return static_cast<float>(*whole);
  return fallback;
}

std::int64_t Fields::integer(Key key, std::int64_t fallback) const {
  const auto* whole = valueAs<std::int64_t>(find(key));
  return whole ? *whole : fallback;
}

std::string_view Fields::text(Key key) const {
  const auto* text = valueAs<std::string>(find(key));
  return text ? *text : std::string_view{};
}

Vec3 Fields::vector(Key key) const {
  const auto* vector = valueAs<Vec3>(find(key));
  return vector ? *vector : Vec3{0};
}

void Fields::set(Key key, Value value) {
  erase(key);
  entries_.push_back({key, std::move(value)});
}

void Fields::erase(Key key) {
  std::erase_if(entries_, [key](const Entry& entry) { return entry.key == key; });
}

std::string_view Statement::word(std::size_t index) const {
  return index < words.size() ? words[index] : std::string_view{};
}

float Statement::number(std::size_t index) const {
  if (index < numbers.size()) return numbers[index];
  return index < spec->numbers.size() ? spec->numbers[index].fallback : 0;
}

Vec3 Statement::point(std::size_t firstIndex) const {
  return {number(firstIndex), number(firstIndex + 1), number(firstIndex + 2)};
}

float Statement::keyNumber(Key key) const {
  const KeySpec* keySpec = spec->findKey(key);
  return fields.number(key, keySpec ? keySpec->fallback : 0);
}

float Statement::effectiveNumber(std::size_t index) const {
  const KeySpec* key = spec->keyForNumber(index);
  if (!key || key->joinsNumbers || !fields.has(key->key)) return number(index);
  const float value = fields.number(key->key);
  const bool unset = key->type == ValueType::Integer && value < 0;
  return unset ? number(index) : value;
}

const Fields& Statement::fieldsOf(std::optional<Face> face) const {
  for (const FaceFields& own : faces) {
    if (own.face == face) return own.fields;
  }
  return fields;
}

}  // namespace oz
