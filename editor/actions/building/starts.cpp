#include "actions/building/starts.hpp"

#include "base/text.hpp"
#include "files/new_world.hpp"
#include "state/documents.hpp"

namespace oz::editor {
namespace {

Path startFile(std::string_view choice, std::string_view extension) {
  return resourceFolder() / "starts" / pathFromText(std::string{choice}.append(extension));
}

}  // namespace

Path pictureOf(const StartChoice& choice) {
  return startFile(choice.name, ".png");
}

Result<void> startNewWorld(Editor& editor, std::string_view choice) {
  const bool isYard = choice == kStartChoices.back().name;
  const Result<std::string> script = isYard ? "" : readFile(startFile(choice, ".txt"));
  if (!script) return script.error();
  newWorld(editor);
  if (isYard) return {};
  for (const std::string_view line : split(*script, '\n')) {
    if (trim(line).empty() || line.starts_with('#')) continue;
    if (Result<void> done = performLine(editor, line); !done) return done;
  }
  const World world = editor.world();
  const Camera camera = editor.views.camera();
  const Path& root = *world.assets().place().root;
  LaidFiles files = starterFiles(root);
  for (const auto& [file, bytes] : world.assets().unsaved()) files[file] = bytes;
  adopt(editor, untitledWorkspace(root, world.document().text(), std::move(files)));
  editor.views.camera() = camera;
  return {};
}

}  // namespace oz::editor
