#include "check/classic/classic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/box_tree.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::check {
namespace {

constexpr float kBurialDepth = 0.05F;
constexpr float kSlabThickness = 1.5F;
constexpr float kSlabLength = 20;
constexpr float kZoneMargin = 1;
constexpr std::size_t kListedTraps = 8;

// A brush as the validator sees it: unturned, and inside out where a size is negative.
std::optional<Aabb> classicBox(const Statement& statement) {
  const std::vector<float>& numbers = statement.numbers;
  const Kind kind = statement.kind();
  if (!isBrush(kind) || kind == Kind::Pln || numbers.size() < (kind == Kind::Sph ? 4U : 6U)) {
    return std::nullopt;
  }
  const Vec3 at = statement.point(0);
  if (kind == Kind::Sph) return boxAround(at, Vec3{numbers[3]});
  if (kind == Kind::Box) return boxAround(at, Vec3{numbers[3], numbers[5], numbers[4]} / 2.0F);
  const Vec2 half = kind == Kind::Cyl ? Vec2{std::max(numbers[3], numbers[4])}
                                      : Vec2{numbers[3], numbers[4]} / 2.0F;
  return Aabb{at - Vec3{half, numbers[5]}, at + Vec3{half, 0}};
}

std::optional<Aabb> boundsOfSpawnsAndLights(const Document& document) {
  std::optional<Aabb> bounds;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const auto& statement = document[place].statement;
    if (!statement || (statement->kind() != Kind::PlayerStart && statement->kind() != Kind::Light))
      continue;
    const Aabb point{statement->point(0), statement->point(0)};
    const bool isNumber = touches(point, point);
    if (isNumber) bounds = merged(bounds.value_or(point), point);
  }
  return bounds;
}

// The part of each blocker in which a point counts as buried, where there is a point to test.
BoxTree burialTree(const Document& document) {
  constexpr float kHuge = 1e30F;
  const std::optional<Aabb> tested = boundsOfSpawnsAndLights(document);
  if (!tested) return {};
  std::vector<KeyedBox> cores;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const auto& statement = document[place].statement;
    if (!statement || statement->op != Op::Add || statement->kind() == Kind::Pyr) continue;
    const auto box = classicBox(*statement);
    if (!box) continue;
    const Vec3 size = box->size();
    const bool isSlab = std::min({size.x, size.y, size.z}) <= kSlabThickness &&
                        std::max({size.x, size.y, size.z}) > kSlabLength;
    const Aabb core = grown(*box, Vec3{-kBurialDepth});
    if (isSlab || !touches(core, core) || !touches(core, *tested)) continue;
    cores.push_back(
        {0, {glm::clamp(core.min, -kHuge, kHuge), glm::clamp(core.max, -kHuge, kHuge)}});
  }
  return BoxTree{std::move(cores)};
}

// The texture, then the model.
std::array<std::string_view, 2> classicPaths(const Statement& statement) {
  const Kind kind = statement.kind();
  const std::string_view texture = unquoted(statement.fields.text(Key::Tex));
  if (isBrush(kind)) return {texture.empty() ? statement.fields.text(Key::TexPath) : texture};
  if (kind == Kind::ParticleEmitter) return {texture};
  if (!isMesh(kind) && kind != Kind::Door) return {};
  return {texture, unquoted(statement.word(0))};
}

class ClassicChecker {
 public:
  ClassicChecker(const Document& document, const Assets& assets, const ClassicOptions& options)
      : document_{document}, assets_{assets}, options_{options}, blockers_{burialTree(document)} {}

  ClassicVerdict run() && {
    checkPaths();
    checkSpawns();
    checkLights();
    checkMeshes();
    checkHeadroom();
    checkZones();
    return std::move(verdict_);
  }

 private:
  template <typename Visit>
  void forEachStatement(const Visit& visit) const {
    for (std::size_t place = 0; place < document_.size(); ++place) {
      const Line& line = document_[place];
      if (line.statement) visit(line, *line.statement);
    }
  }

  void note(std::string_view rule, Severity severity, ItemId item, std::string message) {
    verdict_.findings.push_back(
        {.rule = rule, .severity = severity, .place = {item}, .message = std::move(message)});
  }

  bool isBuried(Vec3 point) const {
    bool buried = false;
    blockers_.search([&](const Aabb& box) { return !buried && contains(box, point); },
                     [&](const KeyedBox&) { buried = true; });
    return buried;
  }

  void checkPaths() {
    struct Use {
      ItemId first;
      PathMatch match;
    };
    std::map<std::string_view, Use> uses;
    std::vector<std::pair<ItemId, std::string_view>> wrongCase;
    forEachStatement([&](const Line& line, const Statement& statement) {
      for (const std::string_view path : classicPaths(statement)) {
        if (path.empty()) continue;
        if (!uses.contains(path)) uses[path] = {line.id, matchPath(assets_, path, options_.places)};
        const PathMatch::Status status = uses[path].match.status;
        if (status == PathMatch::Status::WrongCase) wrongCase.emplace_back(line.id, path);
        if (status != PathMatch::Status::Absolute) continue;
        note("asset-absolute", Severity::Error, line.id, fmt::format("{} is absolute", path));
      }
    });
    for (const auto& [path, use] : uses) {
      if (use.match.status == PathMatch::Status::Missing ||
          use.match.status == PathMatch::Status::WrongCase) {
        note("asset-missing", Severity::Error, use.first, fmt::format("{} is missing", path));
      }
    }
    for (const auto& [item, path] : wrongCase) {
      note("asset-case", Severity::Error, item,
           fmt::format("{} is spelled {} on disk", path, uses[path].match.spelling));
    }
  }

  void checkSpawns() {
    std::size_t spawns = 0;
    forEachStatement([&](const Line& line, const Statement& statement) {
      if (statement.kind() != Kind::PlayerStart) return;
      ++spawns;
      if (statement.numbers.size() < 3) {
        note("spawn-args", Severity::Error, line.id, "playerstart needs x y z");
      } else if (isBuried(statement.point(0))) {
        note("spawn-buried", Severity::Error, line.id, "The spawn is inside a brush");
      }
    });
    if (spawns == 0) note("spawn-none", Severity::Error, {}, "The world has no playerstart");
    if (spawns > 1) {
      note("spawn-multiple", Severity::Warning, {},
           fmt::format("There are {} playerstarts, and only the first is used", spawns));
    }
  }

  void checkLights() {
    forEachStatement([&](const Line& line, const Statement& statement) {
      if (statement.kind() != Kind::Light || statement.numbers.size() < 3) return;
      if (statement.word(0) != "directional") {
        if (!isBuried(statement.point(0))) return;
        note("light-buried", Severity::Warning, line.id, "The light is inside a brush");
      } else if (glm::length(statement.point(0)) < 1) {
        note("light-origin", Severity::Warning, line.id,
             "The directional light is less than 1 from the origin");
      }
    });
  }

  void checkMeshes() {
    forEachStatement([&](const Line& line, const Statement& statement) {
      if (!isMesh(statement.kind())) return;
      if (statement.numbers.size() < 4) {
        note("mesh-args", Severity::Error, line.id, "A mesh needs x y z yaw");
      } else if (statement.number(4) <= 0) {
        note("mesh-scale", Severity::Error, line.id, "The mesh's scale is not above 0");
      } else if (auto finding = meshSizeFinding(line, options_.modelSizes)) {
        finding->cause.clear();
        verdict_.findings.push_back(std::move(*finding));
      }
    });
  }

  void checkHeadroom() {
    const ClassicScan scan = scanClassicHeadroom(classicHeadroomBoxes(document_));
    verdict_.traps = scan.traps.size();
    const std::size_t listed =
        options_.allTraps ? scan.traps.size() : std::min(scan.traps.size(), kListedTraps);
    for (const ClassicTrap& trap : std::span{scan.traps}.first(listed)) {
      note("headroom-trap", Severity::Warning, {},
           fmt::format("A gap of {:.2f} at {:.1f} {:.1f} {:.2f} is too low to jump in", trap.gap,
                       trap.floor.x, trap.floor.y, trap.floor.z));
      verdict_.findings.back().at = trap.floor;
    }
    if (!scan.complete) {
      note("check-incomplete", Severity::Warning, {},
           "The headroom scan stopped early: a brush is too large or too far out to sample");
    }
  }

  void checkZones() {
    std::optional<Aabb> bounds;
    forEachStatement([&](const Line& line, const Statement& statement) {
      if (statement.kind() != Kind::Zone) return;
      if (statement.fields.text(Key::Name).empty()) {
        note("zone-unnamed", Severity::Error, line.id, "The zone has no name=");
      }
      if (statement.numbers.size() < statement.spec->leastNumbers) return;
      const Aabb box = boxBetween(statement.point(0), statement.point(3));
      bounds = merged(bounds.value_or(box), box);
    });
    if (!bounds) return;
    const Aabb within = grown(*bounds, Vec3{kZoneMargin});
    forEachStatement([&](const Line& line, const Statement& statement) {
      if (statement.kind() != Kind::MeshStatic || statement.numbers.size() < 4) return;
      const Vec3 at = statement.point(0);
      if (at.x < within.min.x || at.x > within.max.x || at.z < within.min.z ||
          at.z > within.max.z) {
        note("mesh-outside", Severity::Warning, line.id, "The mesh is outside every zone");
      }
    });
  }

  const Document& document_;
  const Assets& assets_;
  const ClassicOptions& options_;
  BoxTree blockers_;
  ClassicVerdict verdict_;
};

}  // namespace

std::vector<Aabb> classicHeadroomBoxes(const Document& document) {
  std::vector<Aabb> boxes;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const auto& statement = document[place].statement;
    if (!statement || (statement->op != Op::Add && statement->op != Op::None)) continue;
    if (statement->fields.integer(Key::Flags) & flag::kNoBspCuts) continue;
    if (const auto box = classicBox(*statement)) boxes.push_back(*box);
  }
  return boxes;
}

ClassicVerdict checkClassic(const Document& document, const Assets& assets,
                            const ClassicOptions& options) {
  return ClassicChecker{document, assets, options}.run();
}

}  // namespace oz::check
