#include "tools/snapping.hpp"

#include <fmt/core.h>

#include <cmath>

#include "format/numbers.hpp"

namespace oz::editor {
namespace {

constexpr double kSnapPoints = 9;
// How much nearer than a face or a measure the grid must be, to win.
constexpr double kPullOfFaces = 0.3;
constexpr double kPullOfMeasures = 0.35;
// How far to the side another brush may be and still be lined up with.
constexpr float kAlignReach = 6;

struct Candidate {
  bool partnerUpper = false;  // which of the partner's faces it is measured from
  double offset = 0;
  double pull = kPullOfFaces;
  std::string_view what;
};

bool footprintsMeet(const Aabb& a, const Aabb& b, float margin) {
  return a.min.x - margin < b.max.x && a.max.x + margin > b.min.x && a.min.y - margin < b.max.y &&
         a.max.y + margin > b.min.y;
}

std::vector<Candidate> candidatesOf(const Aabb& partner, int axis, bool upper, const Aabb& body,
                                    const Profile& profile) {
  std::vector<Candidate> candidates{
      {!upper, 0, kPullOfFaces, axis == 2 && !upper ? "on" : "against"},
      {upper, 0, kPullOfFaces, axis == 2 ? "level with" : "in line with"}};
  if (axis != 2) return candidates;
  const double headroom = roundedTo(static_cast<double>(jumpHeadroom(profile, profile.physics)), 3);
  if (upper && footprintsMeet(body, partner, profile.bodyWidth / 2)) {
    candidates.push_back({true, decimal(profile.safeRise), kPullOfMeasures, "step up from"});
    candidates.push_back({true, -decimal(profile.safeRise), kPullOfMeasures, "step down from"});
  }
  if (footprintsMeet(body, partner, 0)) {
    candidates.push_back({!upper, upper ? -headroom : headroom, kPullOfMeasures,
                          upper ? "of headroom under" : "of headroom over"});
  }
  return candidates;
}

}  // namespace

double onGrid(double value, double step) {
  return roundedTo(std::round(value / step) * step, 6);
}

Snapper::Snapper(const Editor& editor, const Ids& moving)
    : world_{editor.workspace.settledWorld()},
      ignored_{moving},
      grid_{editor.settings.grid},
      toFaces_{editor.settings.snapToFaces} {
  ignored_.add(editor.workspace.hidden.ids());
}

Snap Snapper::face(int axis, bool upper, const Extents& body, const Pointer& pointer) const {
  const double wanted = upper ? body.max[axis] : body.min[axis];
  Snap best{onGrid(wanted, grid_)};
  best.cost = std::abs(best.value - wanted);
  if (!toFaces_) return best;

  const Aabb box = boxBetween(Vec3{body.min}, Vec3{body.max});
  const Vec3 nearestPoint = glm::clamp(
      pointer.ray().at(glm::distance(pointer.ray().origin, box.centre())), box.min, box.max);
  const double tolerance =
      kSnapPoints * unitsPerPixel(pointer.view.camera, pointer.view.size, nearestPoint);
  Aabb region = grown(box, Vec3{kAlignReach});
  const double reach =
      tolerance + (axis == 2 ? jumpHeadroom(world_.profile(), world_.profile().physics) : 0);
  region.min[axis] = static_cast<float>(wanted - reach);
  region.max[axis] = static_cast<float>(wanted + reach);

  std::optional<Candidate> winner;
  world_.index().forEachTouching(region, [&](const KeyedBox& entry) {
    const ItemId id{entry.key};
    if (ignored_.contains(id) || !world_.find(id)->as<Brush>()) return;
    for (const Candidate& candidate : candidatesOf(entry.box, axis, upper, box, world_.profile())) {
      const double distance =
          std::abs((candidate.partnerUpper ? entry.box.max : entry.box.min)[axis] +
                   candidate.offset - wanted);
      const double cost = distance - candidate.pull * std::min(tolerance, grid_);
      if (distance > tolerance || cost >= best.cost) continue;
      best.cost = cost;
      best.partner = id;
      winner = candidate;
    }
  });
  if (!winner) return best;
  const Extents partner = exactBounds(*world_.find(best.partner));
  best.value =
      roundedTo((winner->partnerUpper ? partner.max : partner.min)[axis] + winner->offset, 6);
  const std::string measure =
      winner->offset == 0 ? "" : formatNumber(std::abs(winner->offset)) + " ";
  best.label = fmt::format("{}{} line {}", measure, winner->what, world_.lineNumber(best.partner));
  return best;
}

Snap Snapper::point(int axis, DVec3 point, const Pointer& pointer) const {
  return face(axis, true, {point, point}, pointer);
}

Snap Snapper::shift(int axis, const Extents& start, DVec3 offset, const Pointer& pointer) const {
  const Extents body{start.min + offset, start.max + offset};
  Snap best{.cost = std::abs(offset[axis]) - kPullOfFaces * std::min(grid_, 1.0) / 2};
  // Only the leading face follows the grid, so that a body of any size moves in even steps.
  const bool leadsWithUpper = axis != 2 && offset[axis] > 0;
  for (const bool upper : {false, true}) {
    Snap snap = face(axis, upper, body, pointer);
    if (snap.cost >= best.cost || (snap.label.empty() && upper != leadsWithUpper)) continue;
    snap.value = roundedTo(snap.value - (upper ? start.max : start.min)[axis], 6);
    best = std::move(snap);
  }
  return best;
}

void Snapper::show(const Snap& snap, Guides& guides) const {
  constexpr render::Colour kPartnerColour = render::rgb(0x5FE0C0);
  if (snap.label.empty()) return;
  guides.snap += (guides.snap.empty() ? "" : ", ") + snap.label;
  guides.overlay.boxes.push_back({.box = *world_.find(snap.partner)->bounds,
                                  .edge = kPartnerColour,
                                  .depth = render::Depth::SeeThrough});
}

}  // namespace oz::editor
