#include "format/ozone/statement_json.hpp"

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "format/numbers.hpp"

namespace oz {
namespace {

using Json = nlohmann::ordered_json;

Json numberJson(float value) {
  constexpr float kLargestExactWhole = 1e15F;
  if (std::isnan(value)) return "nan";
  if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
  if (value == std::trunc(value) && std::abs(value) < kLargestExactWhole)
    return static_cast<std::int64_t>(value);
  return decimal(value);
}

Json vectorJson(Vec3 value) {
  return Json::array({numberJson(value.x), numberJson(value.y), numberJson(value.z)});
}

// Null for a field that is at its default, or that shows among the numbers.
Json fieldJson(const StatementSpec& spec, const KeySpec& key, const Fields& fields) {
  if (!fields.has(key.key) || spec.kind == Kind::Trigger) return nullptr;
  if (key.key == Key::TexPath && !fields.text(Key::Tex).empty()) return nullptr;
  const float number = fields.number(key.key);
  const Vec3 vector = fields.vector(key.key);
  if (key.key == Key::ApplyFog || key.key == Key::ApplyAmbient) return number != 0 ? 1 : 0;
  if (key.key == Key::Locked) return number != 0 ? Json(true) : Json();
  switch (key.type) {
    case ValueType::Number:
      return number != key.fallback || spec.reading == Reading::Settings ? numberJson(number)
                                                                         : Json();
    case ValueType::Integer:
    case ValueType::Bits:
      return number != key.fallback ? Json(fields.integer(key.key)) : Json();
    case ValueType::Text:
      return fields.text(key.key).empty() ? Json() : Json(fields.text(key.key));
    case ValueType::Colour:
      return vector != Vec3{0} ? vectorJson(vector) : Json();
    case ValueType::Vector:
      return vector.x != 0 || vector.y != 0 ? vectorJson(vector) : Json();
    case ValueType::Switch:
      return true;
    case ValueType::Pair:
      break;
  }
  return nullptr;
}

Json fieldsJson(const StatementSpec& spec, const Fields& fields) {
  Json object = Json::object();
  for (const KeySpec& key : spec.keys) {
    Json value = fieldJson(spec, key, fields);
    if (!value.is_null()) object[std::string{key.name}] = std::move(value);
  }
  return object;
}

Json statementJson(const Statement& statement, std::size_t lineNumber) {
  Json object{{"line", lineNumber}, {"kind", statement.spec->keyword}};
  if (statement.op != Op::None) object["op"] = opName(statement.op);
  if (!statement.words.empty()) object["words"] = statement.words;
  object["args"] = Json::array();
  for (const float number : statement.numbers) object["args"].push_back(numberJson(number));
  Json fields = fieldsJson(*statement.spec, statement.fields);
  if (!fields.empty()) object["fields"] = std::move(fields);
  for (const FaceFields& face : statement.faces) {
    object["faces"][std::string{faceName(face.face)}] = fieldsJson(*statement.spec, face.fields);
  }
  return object;
}

}  // namespace

std::string statementsJson(const Document& document) {
  std::map<std::string, int> counts;
  std::string rows;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const std::optional<Statement>& statement = document[place].statement;
    if (!statement) continue;
    ++counts[std::string{statement->spec->keyword}];
    rows += rows.empty() ? "\n" : ",\n";
    rows +=
        statementJson(*statement, place + 1).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return "{\"counts\":" + Json(counts).dump() + ",\n\"statements\":[" + rows + "\n]}\n";
}

}  // namespace oz
