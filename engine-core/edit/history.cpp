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

void History::setPending(const Path& file, const FileBytes& from, const FileBytes& to) {
  const auto entry = pending_.try_emplace(file, Change::File{from}).first;
  entry->second.after = to;
  if (sameBytes(entry->second.before, to)) pending_.erase(entry);
}

void History::play(const Step& step) {
  for (const auto& [path, file] : step.files) setPending(path, file.before, file.after);
  ++done_;
}

bool History::commit(std::string label, Change draft, Ids selectionBefore) {
  Delta delta = draft.document.since(document_);
  std::erase_if(draft.files,
                [](const auto& file) { return sameBytes(file.second.before, file.second.after); });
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
  for (const auto& [path, file] : step.files) setPending(path, file.after, file.before);
  return &step;
}

const History::Step* History::redo() {
  if (done_ == steps_.size()) return nullptr;
  const Step& step = steps_[done_];
  document_.apply(step.delta);
  play(step);
  return &step;
}

void History::moveFiles(const std::function<Change::Files(const Change::Files&)>& moved) {
  for (Step& step : steps_) step.files = moved(step.files);
}

void History::markSaved() {
  markTextSaved();
  pending_.clear();
}

}  // namespace oz::edit
