#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/classic/audits.hpp"
#include "check/rules.hpp"
#include "format/numbers.hpp"

namespace oz::check {

const Rules kModelAuditRules{
    {"mesh-tiny", kError, "A mesh is under 1 long",
     "Its model is probably in other units. Raise its scale. Needs --glb-bounds."},
    {"mesh-small", kWarning, "A mesh is under 3 long",
     "It is small beside the player. Raise its scale. Needs --glb-bounds."},
};

namespace {

constexpr float kTinyMesh = 1;
constexpr float kSmallMesh = 3;
constexpr std::size_t kMeshScalePlace = 4;

std::optional<Vec3> cornerOf(const nlohmann::json& entry, const char* key) {
  const auto corner = entry.find(key);
  if (corner == entry.end() || !corner->is_array() || corner->size() != 3) return std::nullopt;
  Vec3 point{0};
  for (int axis = 0; axis < 3; ++axis) {
    if (!(*corner)[axis].is_number()) return std::nullopt;
    point[axis] = (*corner)[axis].get<float>();
  }
  return point;
}

}  // namespace

Result<ModelSizes> readModelSizes(std::string_view bytes, std::string_view name,
                                  bool skipBadEntries) {
  const auto failure = [&](std::string_view cause) {
    return Error{fmt::format("{}: {}", printable(name), printable(cause))};
  };
  nlohmann::json list;
  try {
    list = nlohmann::json::parse(asUtf8(bytes), nullptr, true,
                                 /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& problem) {
    const std::string_view cause = problem.what();
    return failure(trim(cause.substr(cause.find(']') + 1)));
  }
  if (!list.is_array()) return failure("expected an array of objects with path, min and max");

  ModelSizes sizes;
  std::size_t number = 0;
  for (const nlohmann::json& entry : list) {
    ++number;
    const auto path = entry.find("path");
    const auto low = cornerOf(entry, "min");
    const auto high = cornerOf(entry, "max");
    if (path == entry.end() || !path->is_string() || !low || !high) {
      if (skipBadEntries) continue;
      return failure(fmt::format(
          "entry {} needs a \"path\", and a \"min\" and a \"max\" of three numbers each", number));
    }
    const Vec3 size = *high - *low;
    sizes.emplace(path->get<std::string>(), std::max({size.x, size.y, size.z}));
  }
  return sizes;
}

std::optional<Finding> meshSizeFinding(const Line& line, const ModelSizes& sizes) {
  const Statement& mesh = *line.statement;
  if (!isMesh(mesh.kind())) return std::nullopt;
  const auto model = sizes.find(unquoted(mesh.word(0)));
  const float scale = mesh.number(kMeshScalePlace);
  if (model == sizes.end() || mesh.numbers.size() < kMeshScalePlace || !(scale > 0)) {
    return std::nullopt;
  }
  const float size = scale * model->second;
  if (!(size < kSmallMesh)) return std::nullopt;
  const bool tiny = size < kTinyMesh;
  return Finding{.rule = tiny ? "mesh-tiny" : "mesh-small",
                 .severity = tiny ? Severity::Error : Severity::Warning,
                 .place = {line.id},
                 .message = fmt::format("{} is only {} long at scale {}, beside a player of 2.8: "
                                        "raise scale= until it is {} or more",
                                        model->first, formatRounded(size, 2), formatNumber(scale),
                                        formatNumber(kSmallMesh)),
                 .at = mesh.point(0),
                 .cause = model->first};
}

}  // namespace oz::check
