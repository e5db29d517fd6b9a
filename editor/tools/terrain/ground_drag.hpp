#pragma once

#include "system/job.hpp"
#include "tools/terrain/terrain_tools.hpp"

// What the terrain tools' drags share.
namespace oz::editor {

// In the terrain's own measure.
std::optional<Vec3> pointOn(const terrain::Placed& placed, const Pointer& pointer);

struct GroundHit {
  terrain::Placed placed;
  Vec3 at{0};
};
// On the nearest terrain that has its source.
std::optional<GroundHit> groundUnder(const World& world, const Pointer& pointer);

// Changes a copy of a terrain's source. Another thread keeps a sketch of it in the preview, and the
// release builds it in full.
class GroundDrag : public Drag {
 public:
  void finish(Editor& editor) override;

 protected:
  GroundDrag(terrain::Placed placed, std::string label);

  // Shows the sketch that has come, and starts the next if the source has changed.
  void sketch(Editor& editor);
  bool isSketching() const { return sketching_.isBusy(); }
  // What the mapper should know of the result.
  virtual Result<void> check(const terrain::Land& /*land*/) const { return {}; }

  const terrain::Placed& placed() const { return placed_; }
  const terrain::Source& source() const { return source_; }
  terrain::Source& changeSource();

 private:
  void show(Editor& editor, const terrain::Build& build);

  terrain::Placed placed_;
  std::string label_;
  terrain::Source source_;
  bool isChanged_ = false;
  bool isSketched_ = true;
  Job<terrain::Build> sketching_;
};

// A point of a path, or the place for a new one before it.
struct PathHandle {
  CurveId curve;
  std::size_t point = 0;
  bool inserts = false;
  Vec3 at{0};  // in the world
};
std::vector<PathHandle> pathHandlesOf(const terrain::Placed& placed);
bool isOffered(const TerrainTool& settings, const terrain::Placed& placed,
               const PathHandle& handle);
std::optional<PathHandle> pathHandleAt(const Editor& editor, const Pointer& pointer);

DragPtr beginStroke(const Editor& editor, const GroundHit& hit);
DragPtr beginLake(const GroundHit& hit, const Pointer& pointer);
DragPtr beginPathHandle(Editor& editor, const terrain::Placed& placed, const PathHandle& handle,
                        const Pointer& pointer);
DragPtr beginPath(Editor& editor, const GroundHit& hit);

}  // namespace oz::editor
