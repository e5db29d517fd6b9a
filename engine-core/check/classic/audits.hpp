#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/assets.hpp"
#include "check/finding.hpp"

// The opt-in parts of the game's validator: --perf, --asset-refs and --glb-bounds.
namespace oz::check {

struct PerfFigures {
  std::size_t brushes = 0;
  std::size_t perFace = 0;
  std::size_t drawCalls = 0;
  std::size_t lights = 0;
  std::size_t meshes = 0;
  double particleDemand = 0;
  std::vector<std::pair<std::string_view, std::size_t>> others;  // figures with no budget
};

PerfFigures measurePerf(const Document& document);
std::vector<Finding> perfFindings(const PerfFigures& figures);
std::vector<std::string> perfSummary(const PerfFigures& figures);

struct RefsAudit {
  std::vector<Finding> findings;
  std::string summary;
};

// The folder of game data that the validator would audit for this world.
std::optional<Path> validatorDataRoot(const Assets& assets, const Path& worldFile,
                                      const Path& workingFolder);
RefsAudit auditAssetRefs(const Assets& assets, const std::optional<Path>& dataRoot,
                         const Path& workingFolder);

// Each model's longest extent, by its path as a world writes it.
using ModelSizes = std::map<std::string, float, std::less<>>;

// `name` leads the message. A bad entry fails the file, unless `skipBadEntries`.
Result<ModelSizes> readModelSizes(std::string_view bytes, std::string_view name,
                                  bool skipBadEntries = false);

// mesh-tiny or mesh-small for a mesh line, if its model's size is known.
std::optional<Finding> meshSizeFinding(const Line& line, const ModelSizes& sizes);

}  // namespace oz::check
