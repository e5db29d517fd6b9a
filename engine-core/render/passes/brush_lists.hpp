#pragma once

#include <list>
#include <unordered_map>

#include "render/passes/view.hpp"

namespace oz::render {

// The faces in view that share a material.
struct Batch {
  std::uint32_t material = 0;
  Aabb bounds;
  RangeList ranges;
};

// The brushes in view, in file order.
struct DrawList {
  std::vector<Batch> solid;    // one for each material
  std::vector<Batch> blended;  // far to near
  // In the Moire view, the faces by grade. The last holds those that have none.
  std::array<RangeList, 4> byGrade;
  // In a drawing.
  RangeList edges;
  RangeList cutEdges;
  RangeList unseenEdges;
};

// Remembers what the last few views have shown of each stretch of the file, so that after an edit
// only its own stretch is looked through again.
class BrushLists {
 public:
  DrawList of(View& view);

  // All that decides what a view shows of a brush.
  struct Sight {
    glm::mat4 viewProjection{1};
    Camera camera;
    ViewMode mode = ViewMode::Work;
    bool filled = false;
    bool seesPastScenery = false;
    std::optional<DepthRange> depthRange;
    std::vector<ItemId> hidden;
    std::vector<Occluder> occluders;
    float groundHeight = 0;
    std::uint64_t assetVersion = 0;  // in the Moire view

    bool operator==(const Sight&) const = default;
  };

  struct BlendedFace {
    float distance = 0;
    std::uint32_t material = 0;
    VertexRange range;
    Aabb bounds;
  };

  struct Stretch {
    std::vector<ItemId> ids;
    std::uint32_t revision = 0;  // of the store
    int brushes = 0;
    DrawList list;  // without its blended faces
    std::vector<BlendedFace> blended;
  };

 private:
  struct Known {
    Sight sight;
    std::unordered_map<ItemId, Stretch> stretches;  // by their first id
  };

  Known& knownOf(Sight sight);

  std::list<Known> known_;  // the last used first
};

}  // namespace oz::render
