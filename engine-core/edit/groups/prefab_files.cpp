#include "edit/groups/prefab_files.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "assets/models/plants.hpp"
#include "assets/scripts.hpp"
#include "assets/shipped.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/generated.hpp"
#include "format/layout.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kPrefabExtension = ".ozone";
constexpr std::string_view kPrefabFolder = "Prefabs";
// A file of its own would be loaded by the game, for every world.
constexpr std::string_view kScriptComment = "# script ";

// The shipped game root may be read-only, and is not the mapper's.
std::optional<Path> sharedPrefabFolder(const WorldPlace& place) {
  if (!place.root || *place.root == shippedRoot()) return std::nullopt;
  return dataFolderOf(*place.root) / kPrefabFolder;
}

bool isDamaged(const Item& item) {
  const Statement& statement = item.statement();
  return item.as<Discarded>() || (item.as<Brush>() && statement.numbers.size() < 3) ||
         std::ranges::count(statement.tokens, Role::BadValue, &Token::role) > 0;
}

Result<void> checkContent(const World& content, const Path& file, std::string_view name) {
  const Document& document = content.document();
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    const Item* item = content.find(line.id);
    const Group* opened = content.groupHeadedBy(line.id);
    const std::vector<const Group*> holders = content.holdersOf(line.id);
    const bool isClosing = !holders.empty() && holders.back()->closing == line.id;
    std::string_view fault;
    if (item ? isDamaged(*item) : !isSilentLine(line.text))
      fault = "the game cannot read this line";
    if ((groupOpenedBy(line.text) && !opened) || (groupClosedBy(line.text) && !isClosing))
      fault = "this group's comment has no partner";
    if (opened && opened->value(kPrefabKey) == name) fault = "the prefab holds a copy of itself";
    if (!fault.empty())
      return Error{fmt::format("{}:{}: {}", printable(pathText(file)), place + 1, fault)};
  }
  if (content.ids().empty()) return fileError(file, "holds no Ozone statement");
  return {};
}

Result<Prefab> readPrefab(const Assets& assets, const Profile& profile, const std::string& name) {
  const std::map<std::string, Path> known = prefabsAround(assets);
  const auto found = known.find(name);
  if (found == known.end())
    return Error{
        fmt::format("There is no prefab called {} in GameData/{}", printable(name), kPrefabFolder)};
  const Result<std::string> bytes = assets.read(found->second);
  if (!bytes) return bytes.error();
  Result<Document> document =
      readDocument(withGeneratedLines(asUtf8(*bytes)), pathText(found->second));
  if (!document) return document.error();
  if (Result<void> sound = checkContent(World{*document}, found->second, name); !sound)
    return sound.error();

  Prefab prefab;
  Ids stored;
  for (std::size_t place = 0; place < document->size(); ++place) {
    const Line& line = (*document)[place];
    const std::vector<std::string_view> words = splitAtSpaces(line.text);
    if (!line.text.starts_with(kScriptComment) || words.size() != 4) continue;
    prefab.scripts[percentDecoded(words[2])] = percentDecoded(words[3]);
    stored.push_back(line.id);
  }
  document->remove(stored);
  prefab.content = World{*std::move(document), noAssets(), profile};
  return prefab;
}

}  // namespace

Result<void> checkPrefabName(std::string_view name) {
  constexpr std::size_t kLongestName = 80;
  const auto isBad = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view{"/\\:*?\"<>|"}.find(c) != std::string_view::npos;
  };
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') ||
      std::ranges::any_of(name, isBad)) {
    return Error{
        fmt::format("\"{}\" cannot name a prefab's file: it needs 1 to {} bytes, with no dot "
                    "first and none of / \\ : * ? \" < > |",
                    printable(name), kLongestName)};
  }
  return {};
}

std::map<std::string, Path> prefabsAround(const Assets& assets) {
  const WorldPlace& place = assets.place();
  std::vector<Path> folders{dataFolderOf(shippedRoot()) / kPrefabFolder};
  if (const std::optional<Path> shared = sharedPrefabFolder(place)) folders.push_back(*shared);
  if (!place.folder.empty()) folders.push_back(place.folder / kPrefabFolder);
  std::map<std::string, Path> files;
  for (const Path& folder : folders) {
    for (const FolderEntry& entry : assets.list(folder)) {
      const Path file = folder / pathFromText(entry.name);
      if (!entry.isFolder && file.extension() == kPrefabExtension)
        files[pathText(file.stem())] = file;
    }
  }
  return files;
}

Result<Path> prefabFileFor(const Assets& assets, std::string_view name) {
  if (Result<void> fits = checkPrefabName(name); !fits) return fits.error();
  const WorldPlace& place = assets.place();
  if (place.folder.empty()) return Error{"Save the world first: a prefab is a file"};
  const Path file = pathFromText(std::string{name}.append(kPrefabExtension));
  const Path own = place.folder / kPrefabFolder / file;
  const std::optional<Path> shared = sharedPrefabFolder(place);
  return shared && !assets.stamp(own) ? *shared / file : own;
}

const Result<Prefab>& loadPrefab(const World& world, const std::string& name) {
  return world.assets().remember<Result<Prefab>>(
      "prefab:" + name, [&] { return readPrefab(world.assets(), world.profile(), name); });
}

std::string prefabText(const World& content, const World& world) {
  std::string text;
  std::map<std::string, std::string> scripts;
  for (std::size_t place = 0; place < content.document().size(); ++place) {
    const Line& line = content.document()[place];
    const bool isGenerated = line.statement && isGeneratedModel(line.statement->word(0));
    text += fmt::format("{}{}\n", isGenerated ? kGeneratedLine : "", line.text);
    const std::string_view name = line.statement ? line.statement->fields.text(Key::Name) : "";
    const ScriptFile* script = name.empty() ? nullptr : scriptsOf(world.assets()).find(name);
    if (script && script->inWorldFolder) scripts.emplace(name, script->bytes);
  }
  for (const auto& [name, bytes] : scripts)
    text += fmt::format("{}{} {}\n", kScriptComment, percentEncoded(name), percentEncoded(bytes));
  return text;
}

}  // namespace oz::edit
