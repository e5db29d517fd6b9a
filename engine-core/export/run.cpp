#include "export/run.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "edit/history.hpp"
#include "export/export.hpp"
#include "format/layout.hpp"

namespace oz::edit {

Result<GameRun> prepareGameRun(const World& world, const Path& program, const Path& scratch) {
  const Path file = absolutePath(program);
  if (!diskFiles()->isFile(file))
    return Error{fmt::format("{}: there is no such program", printable(pathText(file)))};
  if (isUnder(world.assets().place().folder, absolutePath(scratch)))
    return Error{"This world is the temporary copy itself. Save it in another place first"};
  std::error_code ignored;  // the export says what is wrong
  std::filesystem::remove_all(scratch, ignored);
  const Result<ExportPlan> plan = planExport(world, ExportKind::Bundle, scratch);
  if (!plan) return plan.error();
  if (const Result<void> written = writeExport(*plan); !written) return written.error();

  // The game reads GameData from the folder that it runs in.
  const std::string worldFolder = worldFolderInRoot(world);
  const Path root = locateWorld(*diskFiles(), file).root.value_or(plan->folder);
  const Path copy = plan->folder / pathFromText(worldFolder) / kWorldFileName;
  GameRun run{{{pathText(file), "--world", pathText(copy)}, root}, {}};
  for (const std::string& name : plan->contents) {
    if (!name.starts_with(worldFolder) && !diskFiles()->isFile(root / pathFromText(name)))
      run.lacking.push_back(name);
  }
  return run;
}

}  // namespace oz::edit
