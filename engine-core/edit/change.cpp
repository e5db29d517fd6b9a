#include "edit/change.hpp"

namespace oz::edit {

Error lineError(const World& world, ItemId id, std::string_view cause) {
  return errorAt({.item = id, .line = world.lineNumber(id)}, cause);
}

FileBytes fileIn(const Change& draft, const World& world, const Path& file) {
  const Assets& assets = world.assets();
  if (const auto own = draft.files.find(file); own != draft.files.end()) return own->second.after;
  if (const auto laid = assets.unsaved().find(file); laid != assets.unsaved().end())
    return laid->second;
  Result<std::string> bytes = assets.source()->read(file);
  return bytes ? sharedBytes(*std::move(bytes)) : nullptr;
}

void setFile(Change& draft, const World& world, const Path& file, FileBytes bytes) {
  const FileBytes present = fileIn(draft, world, file);
  if (sameBytes(present, bytes)) return;
  const auto entry = draft.files.try_emplace(file, Change::File{present}).first;
  entry->second.after = std::move(bytes);
}

World worldAfter(const Change& draft, const World& world) {
  World next = world.updated(draft.document);
  LaidFiles unsaved = world.assets().unsaved();
  for (const auto& [path, file] : draft.files) unsaved[path] = file.after;
  if (unsaved == world.assets().unsaved()) return next;
  return next.withAssets(world.assets().withUnsaved(std::move(unsaved)), world.profile());
}

}  // namespace oz::edit
