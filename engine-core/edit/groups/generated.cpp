#include "edit/groups/generated.hpp"

#include <algorithm>
#include <set>

#include "assets/models/plants.hpp"
#include "edit/groups/bake.hpp"
#include "edit/kits/build.hpp"
#include "edit/scenery/merged_model.hpp"

namespace oz::edit {
namespace {

std::string_view generatedModelOf(const Line& line) {
  if (!line.statement || line.statement->kind() != Kind::MeshStatic) return {};
  return isGeneratedModel(line.statement->word(0)) ? line.statement->word(0) : std::string_view{};
}

bool hasFile(const Change& draft, const World& world, std::string_view path) {
  const auto own = draft.files.find(fileOfModel(world, path));
  if (own != draft.files.end()) return own->second.after != nullptr;
  return world.assets().stamp(fileOfModel(world, path)).has_value();
}

// For a line that has come from another world, or has been mirrored.
Result<void> mergeAgain(Change& draft, const World& now, ItemId id, std::string_view path) {
  const std::vector<const Group*> holders = now.holdersOf(id);
  if (holders.empty()) return {};
  const Group& group = *holders.back();
  if (hasFile(draft, now, path) && isMirroredModel(path) == group.pose.mirrors) return {};
  if (isBaked(group)) return drawBaked(draft, now, group);
  const Result<PlacedKit> placed = openKit(now, group.heading);
  if (!placed || placed->editedByHand) return {};
  const Ids selection = draft.selection;
  Result<void> built = rebuildKit(draft, now, group.heading, placed->kit);
  draft.selection = selection;
  std::erase_if(draft.selection, [&](ItemId each) { return !draft.document.find(each); });
  return built;
}

}  // namespace

bool isUsedBeside(const Assets& assets, std::string_view path) {
  const WorldPlace& place = assets.place();
  return std::ranges::any_of(assets.list(place.folder), [&](const FolderEntry& entry) {
    const Path file = place.folder / pathFromText(entry.name);
    return file.extension() == ".ozone" && file != place.file &&
           assets.read(file).value_or("").find(path) != std::string::npos;
  });
}

bool isGeneratedModel(std::string_view written) {
  return plantModel(written) || isMergedModel(written);
}

bool namesMergedModel(const Item& item) {
  return isMergedModel(generatedModelOf(*item.line));
}

Result<void> settleGeneratedModels(Change& draft, const World& before) {
  const Delta delta = draft.document.since(before.document());
  std::set<std::string, std::less<>> unused;
  World now = before;
  for (const auto& [index, line] : delta.added) {
    const std::string_view path = generatedModelOf(*line);
    if (path.empty()) continue;
    unused.emplace(path);
    if (const ModelPart* plant = plantModel(path)) {
      if (!hasFile(draft, before, path))
        provideModel(draft, before, path, sharedBytes(glbOfParts({plant, 1})));
      continue;
    }
    now = now.updated(draft.document);
    if (!now.find(line->id)) continue;
    if (Result<void> made = mergeAgain(draft, now, line->id, path); !made) return made;
  }
  for (const auto& [index, line] : delta.removed) {
    if (!generatedModelOf(*line).empty()) unused.emplace(generatedModelOf(*line));
  }
  if (unused.empty()) return {};
  now = now.updated(draft.document);
  for (const ItemId id : now.ids(Kind::MeshStatic))
    unused.erase(std::string{generatedModelOf(*now.find(id)->line)});
  for (const std::string& path : unused) {
    if (!isUsedBeside(before.assets(), path)) provideModel(draft, before, path, nullptr);
  }
  return {};
}

}  // namespace oz::edit
