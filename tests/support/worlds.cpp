#include "support/worlds.hpp"

#include <stdexcept>

namespace oz::test {

World worldOf(std::string_view text) {
  return World{Document::parse(text)};
}

World worldOf(std::string_view text, const std::map<std::string, std::string>& files) {
  const Path root = absolutePath("/game");
  const Path file = root / "GameData/Worlds/Case/World.ozone";
  std::map<Path, std::string> tree{{file, std::string{text}}};
  for (const auto& [name, bytes] : files) tree[root / pathFromText(name)] = bytes;
  Result<World> world = loadWorld(file, {}, memoryFiles(std::move(tree)));
  if (!world) throw std::runtime_error{world.error().message};
  return *std::move(world);
}

const Item& itemOnLine(const World& world, int lineNumber) {
  const Item* item = world.find(world.document()[lineNumber - 1].id);
  if (!item) throw std::runtime_error{"that line holds no statement"};
  return *item;
}

}  // namespace oz::test
