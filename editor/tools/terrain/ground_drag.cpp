#include "tools/terrain/ground_drag.hpp"

#include "state/followers.hpp"

namespace oz::editor {

std::optional<Vec3> pointOn(const terrain::Placed& placed, const Pointer& pointer) {
  const Ray ray = pointer.ray();
  return terrain::hitHeights(placed.land->ground.heights,
                             {Vec3{DVec3{ray.origin} - placed.site.origin}, ray.direction});
}

std::optional<GroundHit> groundUnder(const World& world, const Pointer& pointer) {
  std::optional<GroundHit> nearest;
  const auto distanceTo = [&](const GroundHit& hit) {
    return glm::distance(Vec3{hit.placed.site.origin} + hit.at, pointer.ray().origin);
  };
  for (const Group* group : terrain::terrainsIn(world)) {
    const Result<terrain::Placed> placed = terrain::openTerrain(world, *group);
    const std::optional<Vec3> at = placed ? pointOn(*placed, pointer) : std::nullopt;
    if (at && (!nearest || distanceTo({*placed, *at}) < distanceTo(*nearest)))
      nearest = {*placed, *at};
  }
  return nearest;
}

GroundDrag::GroundDrag(terrain::Placed placed, std::string label)
    : placed_{std::move(placed)}, label_{std::move(label)}, source_{placed_.land->source} {}

terrain::Source& GroundDrag::changeSource() {
  isChanged_ = true;
  isSketched_ = false;
  return source_;
}

void GroundDrag::show(Editor& editor, const terrain::Build& build) {
  previewDrag(editor, guides, label_, [&](Change& draft, const World& world) {
    return terrain::writeTerrain(draft, world, build);
  });
  if (guides.error.empty()) terrain::rememberLand(editor.world(), build.after);
}

void GroundDrag::sketch(Editor& editor) {
  if (const std::optional<Result<terrain::Build>> done = sketching_.takeIfDone()) {
    if (*done) show(editor, **done);
    if (!*done) guides.error = done->error().message;
    // A sketch changes no line, so the checks have nothing to do.
    editor.followers->checkedRevision = editor.workspace.revision();
  }
  if (isSketching() || std::exchange(isSketched_, true)) return;
  const auto work = [world = editor.workspace.settledWorld(), placed = placed_,
                     source = source_](JobControl&) -> Result<terrain::Build> {
    return terrain::buildTerrain(world, placed, source, terrain::Finish::Sketch);
  };
  sketching_.add(work, editor.host.wake);
}

void GroundDrag::finish(Editor& editor) {
  sketching_.cancel();
  editor.workspace.cancelPreview();
  if (!isChanged_) return;
  const terrain::Build build = terrain::buildTerrain(editor.workspace.settledWorld(), placed_,
                                                     std::move(source_), terrain::Finish::Full);
  show(editor, build);
  if (const Result<void> sound = check(*build.after.land); !sound)
    say(editor, LogLevel::Warning, sound.error().message);
}

}  // namespace oz::editor
