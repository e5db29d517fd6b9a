// What must hold after every change.

#include <fmt/core.h>

#include <algorithm>

#include "assets/shipped.hpp"
#include "base/limits.hpp"
#include "edit/change.hpp"
#include "edit/groups/generated.hpp"
#include "edit/groups/prefabs.hpp"
#include "edit/groups/props.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "edit/kits/settle.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/surfaces.hpp"
#include "edit/sound/loops.hpp"
#include "edit/terrain/build.hpp"

namespace oz::edit {
namespace {

constexpr std::size_t kLinesThatShowUtf16 = 2;

// No other world with a zero byte is opened.
bool holdsUtf16(const Document& document, std::size_t lines) {
  for (std::size_t place = 0; place < std::min(lines, document.size()); ++place) {
    if (document[place].text.find('\0') != std::string::npos) return true;
  }
  return false;
}

bool isOutOfRange(const Item& item) {
  const Discarded* discarded = item.as<Discarded>();
  return discarded && discarded->reason == Discarded::Reason::OutOfRange;
}

Result<void> checkLimits(const Delta& delta, const World& before) {
  const auto isStatement = [](const Delta::Placed& placed) {
    return placed.line->statement.has_value();
  };
  const std::ptrdiff_t growth = std::ranges::count_if(delta.added, isStatement) -
                                std::ranges::count_if(delta.removed, isStatement);
  if (growth > 0 && before.ids().size() + growth > limits::kStatements)
    return Error{"That would pass the limit of 250,000 statements"};
  for (const auto& [index, line] : delta.added) {
    const Item* old = before.find(line->id);
    const auto refuse = [&, id = line->id](std::string_view limit) {
      return lineError(before, id, fmt::format("That would pass the limit of {}", limit));
    };
    if (line->text.size() > limits::kLineBytes) return refuse("64 KiB a line");
    if (!line->statement || (old && old->as<Discarded>())) continue;
    if (isOutOfRange(makeItem(line, before.profile())))
      return refuse("1,000,000 units from the origin");
  }
  return {};
}

// A group that has lost all its lines goes, with the comments in it.
void removeEmptiedGroups(Change& draft, const World& before) {
  Document& document = draft.document;
  std::vector<const Group*> groups;
  for (const Group& group : before.groups()) groups.push_back(&group);
  for (const Group& group : before.containers()) groups.push_back(&group);
  Ids gone;
  for (const Group* each : groups) {
    const Group& group = *each;
    const std::optional<std::size_t> first = document.placeOf(group.heading);
    const std::optional<std::size_t> last = document.placeOf(group.closing);
    if (!first || !last || group.items.empty()) continue;
    std::size_t place = *first;
    while (place < *last && !document[place].statement) ++place;
    if (place != *last) continue;
    // A blank line that stood before it stays only if it still parts two things.
    const bool endsRun = *last + 1 == document.size() || document[*last + 1].text.empty();
    const bool takesBlank = endsRun && *first > 0 && document[*first - 1].text.empty();
    for (place = *first - (takesBlank ? 1 : 0); place <= *last; ++place)
      gone.push_back(document[place].id);
  }
  document.remove(gone);
}

void keepTiling(Change& draft, const World& before, const Delta& delta) {
  for (const auto& [index, line] : delta.added) {
    const Item* old = before.find(line->id);
    if (!old || !old->as<Brush>() || !line->statement) continue;
    const Item now = makeItem(line, before.profile());
    if (isResizedAlone(*old, now))
      draft.document.replace(line->id, retiled(*old, now, before.profile()));
  }
}

// Our own textures are copied into a game root that lacks them.
void bringShippedFiles(Change& draft, const World& before, const Delta& delta) {
  const Assets& assets = before.assets();
  if (!assets.place().root) return;
  for (const auto& [index, line] : delta.added) {
    if (!line->statement) continue;
    const Item* old = before.find(line->id);
    const std::vector<std::string> had = old ? texturesOf(*old->line) : std::vector<std::string>{};
    for (const std::string& written : texturesOf(*line)) {
      if (std::ranges::find(had, written) != had.end()) continue;
      if (assets.resolve(written, PathUse::Surface)) continue;
      const Path file = *assets.place().root / pathFromText(written);
      if (draft.files.contains(file)) continue;
      if (FileBytes bytes = shippedTexture(written)) setFile(draft, before, file, std::move(bytes));
    }
  }
}

}  // namespace

Result<Change> apply(const World& world, const Operation& operation, Ids selection) {
  Change draft{world.document(), std::move(selection)};
  if (Result<void> done = operation(draft, world); !done) return done.error();
  if (holdsUtf16(world.document(), kLinesThatShowUtf16) &&
      holdsUtf16(draft.document, draft.document.size())) {
    return Error{
        "This world is saved as UTF-16, which the game cannot read. Fix the problem utf16 "
        "first, which converts it"};
  }
  if (draft.isVerbatim) return draft;
  keepTiling(draft, world, draft.document.since(world.document()));
  removeEmptiedGroups(draft, world);
  settleKits(draft, world);
  if (Result<void> fits = terrain::settleTerrains(draft, world); !fits) return fits.error();
  giveOwnNames(draft, world);
  refitProps(draft, world);
  if (Result<void> linked = settlePrefabs(draft, world); !linked) return linked.error();
  if (Result<void> made = settleGeneratedModels(draft, world); !made) return made.error();
  settleSoundLoops(draft, world);
  if (Result<void> written = settleKitScripts(draft, world); !written) return written.error();
  const Delta delta = draft.document.since(world.document());
  if (Result<void> fits = checkLimits(delta, world); !fits) return fits.error();
  bringShippedFiles(draft, world, delta);
  return draft;
}

}  // namespace oz::edit
