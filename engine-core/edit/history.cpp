#include "edit/history.hpp"

#include <algorithm>

namespace oz::edit {
namespace {

// A drag that comes back to where it began makes new lines with the old text.
bool changesNothing(const Delta& delta) {
  const auto alike = [](const Delta::Placed& a, const Delta::Placed& b) {
    return a.index == b.index && a.line->id == b.line->id && a.line->text == b.line->text &&
           a.line->crlf == b.line->crlf;
  };
  return !delta.togglesFinalNewline && std::equal(delta.removed.begin(), delta.removed.end(),
                                                  delta.added.begin(), delta.added.end(), alike);
}

}  // namespace

void History::setPending(const Path& file, const std::optional<std::string>& from,
                         const std::optional<std::string>& to) {
  const auto entry = pending_.try_emplace(file, FileEdit{file, from, {}}).first;
  // Undoing a new file that has been saved leaves it on disk: we never delete a user's file.
  if (!to || to == entry->second.before) {
    pending_.erase(entry);
  } else {
    entry->second.after = *to;
  }
}

void History::play(const Step& step) {
  for (const FileEdit& edit : step.files) setPending(edit.file, edit.before, edit.after);
  ++done_;
}

bool History::commit(std::string label, Draft draft, Ids selectionBefore) {
  Delta delta = draft.document.since(document_);
  std::erase_if(draft.files, [](const FileEdit& edit) { return edit.before == edit.after; });
  if (changesNothing(delta) && draft.files.empty()) return false;
  if (savedAt_ > done_) savedAt_.reset();
  steps_.resize(done_);
  steps_.push_back({std::move(label), std::move(delta), std::move(draft.files),
                    std::move(selectionBefore), std::move(draft.selection)});
  document_ = std::move(draft.document);
  play(steps_.back());
  return true;
}

const History::Step* History::undo() {
  if (done_ == 0) return nullptr;
  const Step& step = steps_[--done_];
  document_.revert(step.delta);
  for (auto edit = step.files.rbegin(); edit != step.files.rend(); ++edit)
    setPending(edit->file, edit->after, edit->before);
  return &step;
}

const History::Step* History::redo() {
  if (done_ == steps_.size()) return nullptr;
  const Step& step = steps_[done_];
  document_.apply(step.delta);
  play(step);
  return &step;
}

void History::moveFiles(const Path& from, const Path& to) {
  for (Step& step : steps_) {
    for (FileEdit& edit : step.files) {
      if (isUnder(edit.file, from)) edit.file = to / edit.file.lexically_relative(from);
    }
  }
}

void History::markSaved() {
  markTextSaved();
  pending_.clear();
}

}  // namespace oz::edit
