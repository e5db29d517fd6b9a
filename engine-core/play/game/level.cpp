#include <algorithm>

#include "play/game/game.hpp"

namespace oz::play {
namespace {

constexpr float kAbyssDepth = 30;

std::vector<std::size_t> patrolOrder(const std::vector<const PathNode*>& nodes) {
  std::map<std::string_view, std::size_t> byName;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    byName.emplace(nodes[place]->name, place);
  }
  std::vector<std::size_t> after;
  for (const PathNode* node : nodes) {
    const auto named = std::find_if(node->next.begin(), node->next.end(),
                                    [&](const std::string& name) { return byName.contains(name); });
    const std::size_t unnamed = node->loop ? 0 : (after.size() + 1) % nodes.size();
    after.push_back(named == node->next.end() ? unnamed : byName[*named]);
  }
  return after;
}

}  // namespace

LevelPtr makeLevel(Solids solids, bool isHome) {
  Level level{.course = Course{std::move(solids)}, .isHome = isHome};
  const World& world = level.course.world();
  level.mission = missionOf(world.assets());
  level.exits = exitsOf(world, level.mission);
  world.forEach<PathNode>(Kind::PathNode,
                          [&](const Item&, const PathNode& node) { level.nodes.push_back(&node); });
  level.nodeAfter = patrolOrder(level.nodes);
  level.abyss = worldBounds(world).value_or(Aabb{}).min.z - kAbyssDepth;
  return std::make_shared<Level>(std::move(level));
}

}  // namespace oz::play
