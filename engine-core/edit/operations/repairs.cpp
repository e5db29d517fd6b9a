#include "edit/operations/repairs.hpp"

#include "edit/kits/build.hpp"
#include "edit/operations/carve.hpp"
#include "edit/operations/surfaces.hpp"

namespace oz::edit {
namespace {

Result<void> checkStillStands(const Document& document, const LinePtr& line,
                              std::string_view name) {
  const Line* present = line ? document.find(line->id) : nullptr;
  if (!line || (present && present->text == line->text)) return {};
  return Error{"That fix is out of date. " + std::string{name} +
               (present ? " has been changed since" : " has been deleted since")};
}

Result<void> checkUpToDate(const Change& draft, const World& world, const Repair& wanted) {
  for (const RepairStep& step : wanted.steps) {
    if (auto stands = checkStillStands(draft.document, lineOf(step), "Its line"); !stands)
      return stands;
    const auto* rewrite = std::get_if<RewriteFile>(&step);
    if (rewrite && !sameBytes(fileIn(draft, world, rewrite->file), rewrite->bytes.before))
      return Error{"That fix is out of date. Its script has been changed since"};
  }
  for (const LinePtr& line : wanted.measuredFrom) {
    auto stands = checkStillStands(draft.document, line, "A line that it was measured from");
    if (!stands) return stands;
  }
  return {};
}

// The model's scale was chosen for its own size. One without a scale gives the box none.
std::string boxLineLike(const Item& model, const Extents& bounds, const Profile& profile) {
  if (!isUprightBox(model)) return boxLine(bounds);
  const Extents extents = extentsFilling(model, bounds);
  return model.as<Brush>()->surface.scale == Vec2{1}
             ? resized(model, extents, profile)
             : resizedKeepingRepeats(model, extents, profile);
}

}  // namespace

LinePtr lineOf(const RepairStep& step) {
  return std::visit(Overloaded{[](const LineEdit& edit) { return edit.line; },
                               [](const Resize& resize) { return resize.line; },
                               [](const Move& move) { return move.line; },
                               [](const AddBox& box) { return box.model; },
                               [](const auto&) { return LinePtr{}; }},
                    step);
}

Result<void> repair(Change& draft, const World& world, const Repair& wanted) {
  if (Result<void> fresh = checkUpToDate(draft, world, wanted); !fresh) return fresh;
  const Profile& profile = world.profile();
  Patch patch;
  std::vector<const Kit*> kits;
  const Overloaded take{
      [&](const LineEdit& edit) { patch.push_back(edit); },
      [&](const Resize& resize) {
        const Item& item = *world.find(resize.line->id);
        patch.push_back(replaceLine(resize.line, resized(item, resize.extents, profile)));
      },
      [&](const Move& move) {
        patch.push_back(replaceLine(move.line, movedBy(*world.find(move.line->id), move.offset)));
      },
      [&](const AddBox& box) {
        const std::string line = boxLineLike(*world.find(box.model->id), box.bounds, profile);
        patch.push_back(box.goesLast ? appendLine(line) : insertAfter(box.model, line));
      },
      [&](const AddKit& added) { kits.push_back(added.kit.get()); },
      [&](const RewriteFile& rewrite) {
        setFile(draft, world, rewrite.file, rewrite.bytes.after);
      }};
  for (const RepairStep& step : wanted.steps) std::visit(take, step);
  if (Result<void> patched = applyPatch(draft.document, patch); !patched) return patched;

  const Ids selection = draft.selection;
  for (const Kit* kit : kits) {
    if (Result<void> placed = placeKit(draft, worldAfter(draft, world), *kit); !placed)
      return placed;
  }
  draft.selection = selection;
  return {};
}

Extents extentsFilling(const Item& box, const Extents& bounds) {
  const DVec3 centre = anchorOf(box);
  const double yaw = box.as<Brush>()->yaw;
  if (yaw == 0) return bounds;
  const DVec3 a = centre + turned(bounds.min - centre, -yaw);
  const DVec3 b = centre + turned(bounds.max - centre, -yaw);
  return {glm::min(a, b), glm::max(a, b)};
}

}  // namespace oz::edit
