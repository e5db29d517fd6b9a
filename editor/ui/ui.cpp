#include "ui/ui.hpp"

#include <imgui_internal.h>
#include "state/play_test.hpp"
#include "state/text/text_pane.hpp"

namespace oz::editor {
namespace {

Operation onItems(Ids items, Operation operation) {
  return [items = std::move(items), operation = std::move(operation)](
             Change& draft, const World& world) -> Result<void> {
    Ids live = items;
    std::erase_if(live, [&](ItemId id) { return !world.find(id); });
    if (live.size() != items.size()) return Error{"That line has been deleted"};
    const Ids selection = std::exchange(draft.selection, live);
    Result<void> done = operation(draft, world);
    if (draft.selection == live) draft.selection = selection;
    return done;
  };
}

}  // namespace

void Ui::request(Words words) {
  later([this, words = std::move(words)] { trigger(editor, words); });
}

void Ui::edit(std::string label, Ids items, Operation operation) {
  later([this, label = std::move(label), change = onItems(std::move(items), std::move(operation))] {
    cancelDrag(editor);
    succeeded(editor, editor.workspace.edit(label, change));
  });
}

void Ui::preview(std::string label, Ids items, Operation operation) {
  later([this, label = std::move(label), change = onItems(std::move(items), std::move(operation))] {
    previewing_ = succeeded(editor, editor.workspace.preview(label, change)) || previewing_;
  });
}

bool Ui::runChanges() {
  const bool any = !changes_.empty();
  while (!changes_.empty()) {
    for (const std::function<void()>& change : std::exchange(changes_, {})) change();
  }
  return any;
}

bool Ui::endFrame() {
  if (field && !std::exchange(field->drawn, false)) commitField();
  if (!std::exchange(showsTypedText, false) || isPlaying(editor)) focusText(editor, nullptr);
  const bool changed = runChanges();
  if (ImGui::IsAnyItemActive() || !std::exchange(previewing_, false)) return changed;
  editor.workspace.commitPreview();
  return true;
}

void Ui::commitField() {
  const std::optional<Field> done = std::exchange(field, std::nullopt);
  if (done && done->text != done->original) done->commit(done->text);
}

void Ui::leaveField() {
  if (isTyping()) ImGui::ClearActiveID();
  commitField();
  finishTyping(editor);
  runChanges();
  if (std::exchange(previewing_, false)) editor.workspace.commitPreview();
}

bool Ui::isTyping() const {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

void Ui::mark(std::string_view name) {
  if (keepsMarks && ImGui::IsItemVisible())
    marks.try_emplace(std::string{name},
                      ScreenRect{fromIm(ImGui::GetItemRectMin()), fromIm(ImGui::GetItemRectMax())});
}

}  // namespace oz::editor
