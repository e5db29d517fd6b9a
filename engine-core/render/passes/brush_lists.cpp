#include "render/passes/brush_lists.hpp"

#include <algorithm>

#include "format/ozone/flags.hpp"
#include "world/terrain_parts.hpp"

namespace oz::render {
namespace {

// Four views, and the one from the spawn.
constexpr std::size_t kKnownSights = 5;
// A stretch begins at every id that is a multiple of this, so that no edit moves the others' ends.
constexpr std::uint32_t kIdsPerStretch = 256;
constexpr int kNoBatch = -1;

using Sight = BrushLists::Sight;
using Stretch = BrushLists::Stretch;
using BlendedFace = BrushLists::BlendedFace;

Sight sightOf(const View& view) {
  const Frame& frame = view.frame;
  Sight sight{view.viewProjection, frame.camera,          frame.mode,
              frame.filled,        frame.seesPastScenery, view.depthRange};
  sight.hidden.assign(frame.hidden.begin(), frame.hidden.end());
  for (const ItemId id : view.brushes.occluders()) {
    if (view.isGame() && !view.hidden.has(id))
      sight.occluders.push_back(occluderOf(*view.world.find(id)->as<Brush>()));
  }
  if (const Item* start = view.world.playerStart())
    sight.groundHeight = start->as<PlayerStart>()->feet.z;
  if (frame.mode == ViewMode::Moire) sight.assetVersion = view.assets.version();
  return sight;
}

// Foliage on cards. Drawn whole, it would hide the floors behind it.
bool isCutOutScenery(const Item& item) {
  const Brush* brush = item.as<Brush>();
  return brush != nullptr && brush->surface.has(flag::kNoBspCuts) &&
         brush->surface.has(flag::kMasked);
}

// Clouds that the eye is above, and mountains that it is outside, would cover the map.
bool showsDistant(const View& view, const Sight& sight, const Aabb& box) {
  if (view.isGame() && !sight.seesPastScenery) return true;
  if (!view.isGame() && (sight.mode != ViewMode::Work || sight.camera.isOrthographic()))
    return false;
  const Vec3 eye = sight.camera.eye;
  if (box.min.z > sight.groundHeight) return eye.z <= box.min.z;
  return box.max.z <= sight.groundHeight || contains(box, Vec3{Vec2{eye}, box.min.z});
}

bool isShown(const View& view, const Sight& sight, ItemId id, const StoredBrush& brush) {
  if (view.hidden.has(id) || !view.frustum.sees(brush.bounds)) return false;
  if (sight.depthRange && !sight.depthRange->meets(brush.bounds)) return false;
  if (brush.isDistant && !showsDistant(view, sight, brush.bounds)) return false;
  if (view.isGame()) {
    const auto hides = [&](const Occluder& each) {
      return each.hides(brush.bounds, sight.camera.eye);
    };
    return !brush.isQuantum && std::ranges::none_of(sight.occluders, hides);
  }
  if (brush.isSkybox || (brush.isUnseen && standsInForModel(view.world, id))) return false;
  const bool showsSolids = sight.mode == ViewMode::Collision || sight.mode == ViewMode::Reach;
  return !showsSolids || !isCutOutScenery(*view.world.find(id));
}

// The editor's views show what the game does not draw as a ghost, which is blended too.
bool isSorted(const Material& material, bool game) {
  if (!material.drawn) return true;
  if (game && material.has(flag::kFakeBackdrop | flag::kPortal)) return false;
  return material.has(flag::kBlends);
}

void gradeFaces(View& view, StoredBrush& stored) {
  if (stored.gradedAt == view.assets.version()) return;
  stored.gradedAt = view.assets.version();
  const auto* brush = view.world.find(stored.line->id)->as<Brush>();
  const LoadedSurface* surface = nullptr;
  const Material* material = nullptr;
  for (StoredFace& face : stored.faces()) {
    face.grade.reset();
    if (material != &view.brushes.material(face.material)) {
      material = &view.brushes.material(face.material);
      surface = view.assets.surface(material->texture);
    }
    if (brush == nullptr || surface == nullptr) continue;
    if (!surface->resolved.file && surface->resolved.missing.empty()) continue;
    const TextureStats* stats = surface->stats ? &*surface->stats : nullptr;
    const auto measured = measureFace(*brush, face.face, view.world.profile(), stats);
    if (measured) face.grade = measured->grade;
  }
}

// The lines of foliage, and of the boxes under a terrain or in a wood, would bury the picture.
bool isClutter(const View& view, ItemId id, bool unseen) {
  const Item& item = *view.world.find(id);
  if (!isCutOutScenery(item)) {
    const Group* group = unseen ? view.world.groupOf(id) : nullptr;
    // A trunk that the depth range cuts shows no face, so its box stands for it.
    return group != nullptr && (!view.depthRange || group->comment.kind == GroupKind::Terrain);
  }
  // From above, an upright card or ring has nothing but its line.
  const Brush& brush = *item.as<Brush>();
  return brush.radiusTop != brush.radiusBottom || forwardOf(view.frame.camera).z == 0;
}

void addByGrade(View& view, StoredBrush& brush, DrawList& list) {
  gradeFaces(view, brush);
  for (const StoredFace& face : brush.faces()) {
    if (!view.brushes.material(face.material).drawn) continue;
    list.byGrade[face.grade ? static_cast<std::size_t>(*face.grade) : 3].add(face.range);
  }
}

void addEdges(View& view, ItemId id, StoredBrush& brush, DrawList& list) {
  const Material* material =
      brush.faceCount > 0 ? &view.brushes.material(brush.allFaces[0].material) : nullptr;
  const bool unseen = material == nullptr || !material->drawn;
  const bool isTextured = view.frame.mode == ViewMode::Work || view.frame.mode == ViewMode::Game;
  if (view.frame.filled && isTextured && isClutter(view, id, unseen)) return;
  RangeList& others = unseen ? list.unseenEdges : list.edges;
  (material != nullptr && material->cuts ? list.cutEdges : others).add(view.brushes.edgesOf(brush));
}

// Gives each material its batch in a list, in the order in which they come.
class Batcher {
 public:
  Batcher(std::vector<Batch>& batches, std::size_t materials)
      : batches_{batches}, placeOf_(materials, kNoBatch) {}

  RangeList& rangesFor(std::uint32_t material, const Aabb& bounds) {
    int& place = placeOf_[material];
    if (place == kNoBatch) {
      place = static_cast<int>(batches_.size());
      batches_.push_back({material, bounds, {}});
    }
    Batch& batch = batches_[place];
    batch.bounds = merged(batch.bounds, bounds);
    return batch.ranges;
  }

 private:
  std::vector<Batch>& batches_;
  std::vector<int> placeOf_;
};

void addFaces(const View& view, StoredBrush& brush, Batcher& solid, Stretch& stretch) {
  const std::span<const StoredFace> faces = brush.faces();
  for (std::size_t next = 0; next < faces.size();) {
    // Faces that lie side by side and look alike go as one.
    const std::uint32_t index = faces[next].material;
    VertexRange range = faces[next].range;
    while (++next < faces.size() && faces[next].material == index)
      range.count += faces[next].range.count;
    const Material& material = view.brushes.material(index);
    if (!isSorted(material, view.isGame())) {
      solid.rangesFor(index, brush.bounds).add(range);
    } else if (material.drawn || !view.isGame()) {
      const float distance = glm::distance(brush.bounds.centre(), view.frame.camera.eye);
      stretch.blended.push_back({distance, index, range, brush.bounds});
    }
  }
}

Stretch lookThrough(View& view, const Sight& sight, std::span<const ItemId> ids) {
  Stretch stretch{{ids.begin(), ids.end()}, view.brushes.revision()};
  Batcher solid{stretch.list.solid, view.brushes.materialCount()};
  for (const ItemId id : ids) {
    StoredBrush* brush = view.brushes.find(id);
    if (brush == nullptr || !isShown(view, sight, id, *brush)) continue;
    ++stretch.brushes;
    addFaces(view, *brush, solid, stretch);
    if (sight.mode == ViewMode::Moire) addByGrade(view, *brush, stretch.list);
    if (sight.camera.isOrthographic()) addEdges(view, id, *brush, stretch.list);
  }
  return stretch;
}

void addStretch(const DrawList& part, Batcher& solid, DrawList& list) {
  for (const Batch& batch : part.solid)
    solid.rangesFor(batch.material, batch.bounds).add(batch.ranges);
  for (std::size_t grade = 0; grade < list.byGrade.size(); ++grade)
    list.byGrade[grade].add(part.byGrade[grade]);
  list.edges.add(part.edges);
  list.cutEdges.add(part.cutEdges);
  list.unseenEdges.add(part.unseenEdges);
}

std::vector<Batch> farToNear(std::vector<BlendedFace> faces) {
  std::stable_sort(faces.begin(), faces.end(), [](const BlendedFace& a, const BlendedFace& b) {
    return a.distance > b.distance;
  });
  std::vector<Batch> batches;
  for (const BlendedFace& face : faces) {
    if (batches.empty() || batches.back().material != face.material)
      batches.push_back({face.material, face.bounds, {}});
    batches.back().bounds = merged(batches.back().bounds, face.bounds);
    batches.back().ranges.add(face.range);
  }
  return batches;
}

}  // namespace

BrushLists::Known& BrushLists::knownOf(Sight sight) {
  const auto found = std::ranges::find(known_, sight, &Known::sight);
  if (found != known_.end()) {
    known_.splice(known_.begin(), known_, found);
  } else {
    if (known_.size() == kKnownSights) known_.pop_back();
    known_.push_front({std::move(sight)});
  }
  return known_.front();
}

DrawList BrushLists::of(View& view) {
  Known& known = knownOf(sightOf(view));
  std::unordered_map<ItemId, Stretch> earlier = std::exchange(known.stretches, {});
  DrawList list;
  Batcher solid{list.solid, view.brushes.materialCount()};
  std::vector<BlendedFace> blended;
  view.stats.brushesDrawn = 0;
  const auto beginsStretch = [](ItemId id) { return indexOf(id) % kIdsPerStretch == 0; };
  for (std::span<const ItemId> rest = view.world.ids(); !rest.empty();) {
    const std::span<const ItemId> ids{rest.begin(),
                                      std::find_if(rest.begin() + 1, rest.end(), beginsStretch)};
    rest = rest.subspan(ids.size());
    auto old = earlier.extract(ids.front());
    const bool stands = old && std::ranges::equal(old.mapped().ids, ids) &&
                        !view.brushes.changedSince(ids, old.mapped().revision);
    Stretch& stretch = known.stretches[ids.front()];
    stretch = stands ? std::move(old.mapped()) : lookThrough(view, known.sight, ids);
    addStretch(stretch.list, solid, list);
    blended.insert(blended.end(), stretch.blended.begin(), stretch.blended.end());
    view.stats.brushesDrawn += stretch.brushes;
  }
  list.blended = farToNear(std::move(blended));
  return list;
}

}  // namespace oz::render
