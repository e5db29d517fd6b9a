// Making a world's generated files agree with its lines and sources.

#include "assets/models/plants.hpp"
#include "assets/scripts.hpp"
#include "edit/groups/generated.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "edit/scenery/merged_model.hpp"
#include "edit/sound/loops.hpp"
#include "edit/team/world_merge.hpp"
#include "edit/terrain/build.hpp"
#include "format/ozls/kit_script.hpp"

namespace oz::edit {
namespace {

Result<void> regenerateModels(Change& draft, const World& world) {
  const World now = worldAfter(draft, world);
  Ids drawing;
  for (const ItemId id : now.ids(Kind::MeshStatic)) {
    if (isGeneratedModel(now.find(id)->statement().word(0))) drawing.push_back(id);
  }
  // To a world without those lines they are new, and get the files that they lack.
  Document without = draft.document;
  without.remove(drawing);
  if (Result<void> made = settleGeneratedModels(draft, now.updated(without)); !made) return made;
  const std::string text = draft.document.text();
  for (const FolderEntry& entry : now.assets().list(fileOfModel(now, kGeneratedFolder))) {
    const std::string path = std::string{kGeneratedFolder} + entry.name;
    if (isMergedModel(path) && text.find(path) == std::string::npos &&
        !isUsedBeside(now.assets(), path))
      provideModel(draft, now, path, nullptr);
  }
  return {};
}

void removeUnnamedScripts(Change& draft, const World& now) {
  const std::string text = draft.document.text();
  for (const ScriptFile& file : scriptsOf(now.assets()).files()) {
    const std::string& name = file.script.name;
    if (file.inWorldFolder && file.script.type != "objective" && isAsKitWroteIt(file.bytes) &&
        text.find(name) == std::string::npos && !isUsedBeside(now.assets(), name))
      setFile(draft, now, file.path, nullptr);
  }
}

}  // namespace

Result<void> regenerate(Change& draft, const World& world) {
  World now = worldAfter(draft, world);
  Ids headings;
  for (const Group& group : now.groups()) headings.push_back(group.heading);
  for (const ItemId heading : headings) {
    if (now.groupOf(heading)->comment.kind != GroupKind::Terrain) continue;
    const Result<terrain::Placed> placed = terrain::openForEditing(now, *now.groupOf(heading));
    if (!placed) continue;
    const Path source = terrain::sourceFile(now, placed->site);
    const FileBytes asSaved = fileIn(draft, now, source);
    if (Result<void> built = terrain::reshapeTerrain(draft, now, *placed, placed->land->source);
        !built)
      return built;
    setFile(draft, now, source, asSaved);
    if (const auto own = draft.files.find(source);
        own != draft.files.end() && sameBytes(own->second.before, asSaved))
      draft.files.erase(own);
    now = worldAfter(draft, now);
  }
  const Ids selection = draft.selection;
  if (Result<void> made = regenerateModels(draft, now); !made) return made;
  for (const ItemId heading : headings) {
    if (Result<void> written = writeKitScripts(draft, now, heading, HandEdits::Keep); !written)
      return written;
    now = worldAfter(draft, now);
  }
  settleSoundLoops(draft, world);
  removeUnnamedScripts(draft, worldAfter(draft, now));
  draft.selection = selection;
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  return {};
}

}  // namespace oz::edit
