#include <fmt/core.h>

#include <algorithm>

#include "check/classic/audits.hpp"
#include "check/rules.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::check {

const Rules kPerfAuditRules{
    {"perf-draw-calls", kWarning, "Too many draw calls",
     "A plain brush is one, and a brush with flags or face keys is six. The budget is 500. Needs "
     "--perf."},
    {"perf-per-face", kWarning, "Too many brushes drawn face by face",
     "The budget is 100. Needs --perf."},
    {"perf-lights", kWarning, "Too many lights", "The budget is 24. Needs --perf."},
    {"perf-particles", kWarning, "Too many particles",
     "Rate times life, over all emitters, has a budget of 20,000. Needs --perf."},
    {"perf-meshes", kWarning, "Too many meshes", "The budget is 100. Needs --perf."},
};

namespace {

struct Budget {
  std::string_view rule;
  std::string_view what;
  double used = 0;
  double most = 0;
};

std::vector<Budget> budgetsOf(const PerfFigures& figures) {
  return {{"perf-draw-calls", "draw calls", static_cast<double>(figures.drawCalls), 500},
          {"perf-per-face", "per-face brushes", static_cast<double>(figures.perFace), 100},
          {"perf-lights", "lights", static_cast<double>(figures.lights), 24},
          {"perf-particles", "live particles", figures.particleDemand, 20'000},
          {"perf-meshes", "meshes", static_cast<double>(figures.meshes), 100}};
}

std::uint32_t flagsIn(const Fields& fields) {
  return static_cast<std::uint32_t>(fields.integer(Key::Flags));
}

bool isDrawnPerFace(const Statement& brush) {
  const Fields& fields = brush.fields;
  return !brush.faces.empty() || flagsIn(fields) != 0 || !fields.text(Key::Material).empty() ||
         fields.number(Key::PanU) != 0 || fields.number(Key::PanV) != 0 ||
         fields.vector(Key::Glow) != Vec3{0} || fields.number(Key::Alpha, 1) != 1 ||
         fields.number(Key::Cutoff) != 0 || fields.number(Key::GlowScale, 1) != 1;
}

double particlesAlive(const Statement& emitter) {
  const auto setting = [&](Key key, std::size_t place) {
    return emitter.fields.number(key, place < emitter.numbers.size() ? emitter.numbers[place] : 0);
  };
  const float rate = setting(Key::Rate, 3);
  const float life = setting(Key::Life, 4);
  return rate > 0 && life > 0 ? static_cast<double>(rate) * life : 0;
}

struct BrushTally {
  std::size_t textured = 0;
  std::size_t flagged = 0;
  std::size_t withMaterial = 0;
  std::size_t blendedFaces = 0;
  std::size_t portalFaces = 0;
  std::size_t glowFaces = 0;
  std::size_t backdropFaces = 0;

  void add(const Statement& brush) {
    const Fields& fields = brush.fields;
    if (!fields.text(Key::Tex).empty() || !fields.text(Key::TexPath).empty() ||
        fields.integer(Key::TexSlot) > 0) {
      ++textured;
    }
    if (flagsIn(fields) != 0) ++flagged;
    if (!fields.text(Key::Material).empty()) ++withMaterial;
    for (const Face face : kFaces) {
      const std::uint32_t flags = flagsIn(brush.fieldsOf(face));
      if (flags & (flag::kBlends | flag::kModulated)) ++blendedFaces;
      if (flags & flag::kPortal) ++portalFaces;
      if (flags & flag::kInvisible) continue;
      if (flags & flag::kGlow) ++glowFaces;
      if (flags & flag::kFakeBackdrop) ++backdropFaces;
    }
  }
};

}  // namespace

PerfFigures measurePerf(const Document& document) {
  PerfFigures figures;
  BrushTally tally;
  std::array<std::size_t, kKindCount> ofKind{};
  for (std::size_t place = 0; place < document.size(); ++place) {
    const auto& statement = document[place].statement;
    if (!statement) continue;
    ++ofKind[static_cast<std::size_t>(statement->kind())];
    if (statement->kind() == Kind::ParticleEmitter) {
      figures.particleDemand += particlesAlive(*statement);
    }
    if (!isBrush(statement->kind()) || (flagsIn(statement->fields) & flag::kCollisionProxy))
      continue;
    ++figures.brushes;
    if (isDrawnPerFace(*statement)) ++figures.perFace;
    tally.add(*statement);
  }
  const auto count = [&](Kind kind) { return ofKind[static_cast<std::size_t>(kind)]; };
  figures.drawCalls = figures.brushes + (kFaces.size() - 1) * figures.perFace;
  figures.lights = count(Kind::Light);
  figures.meshes = count(Kind::MeshStatic) + count(Kind::MeshSkeletal);
  figures.others = {{"brushes", figures.brushes},
                    {"textured", tally.textured},
                    {"flagged", tally.flagged},
                    {"with a material", tally.withMaterial},
                    {"blended faces", tally.blendedFaces},
                    {"portal faces", tally.portalFaces},
                    {"glow faces", tally.glowFaces},
                    {"backdrop faces", tally.backdropFaces},
                    {"emitters", count(Kind::ParticleEmitter)},
                    {"portals", count(Kind::Portal)},
                    {"triggers", count(Kind::Trigger)},
                    {"wind zones", count(Kind::WindZone)},
                    {"path nodes", count(Kind::PathNode)}};
  return figures;
}

std::vector<Finding> perfFindings(const PerfFigures& figures) {
  std::vector<Finding> findings;
  for (const Budget& budget : budgetsOf(figures)) {
    if (budget.used <= budget.most) continue;
    findings.push_back(
        {.rule = budget.rule,
         .message = fmt::format("{} {} are over the budget of {}", formatRounded(budget.used, 1),
                                budget.what, formatNumber(budget.most)),
         .cause = "budget"});
  }
  return findings;
}

std::vector<std::string> perfSummary(const PerfFigures& figures) {
  std::string budgets = "perf budget:";
  for (const Budget& budget : budgetsOf(figures)) {
    budgets += fmt::format(" {} {} of {},", budget.what, formatRounded(budget.used, 1),
                           formatNumber(budget.most));
  }
  std::string others = "perf figures:";
  for (const auto& [what, count] : figures.others) others += fmt::format(" {} {},", what, count);
  budgets.pop_back();
  others.pop_back();
  return {budgets, others};
}

}  // namespace oz::check
