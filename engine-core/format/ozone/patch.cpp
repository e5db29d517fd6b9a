#include "format/ozone/patch.hpp"

#include <algorithm>

namespace oz {
namespace {

using Action = LineEdit::Action;

Result<void> checkEdit(const Document& document, const LineEdit& edit) {
  if (edit.action != Action::Rewrite && edit.text.find('\n') != edit.text.npos) {
    return Error{"The new text holds a line break"};
  }
  if (!edit.line) return {};
  const Line* present = document.find(edit.line->id);
  if (!present) return Error{"Its line has been deleted since"};
  if (present->text != edit.line->text) return Error{"Its line has been changed since"};
  return {};
}

}  // namespace

LineEdit replaceLine(LinePtr line, std::string text) {
  return {Action::Replace, std::move(line), std::move(text)};
}

LineEdit removeLine(LinePtr line) {
  return {Action::Remove, std::move(line), {}};
}

LineEdit insertBefore(LinePtr line, std::string text) {
  return {Action::InsertBefore, std::move(line), std::move(text)};
}

LineEdit insertAfter(LinePtr line, std::string text) {
  return {Action::InsertAfter, std::move(line), std::move(text)};
}

LineEdit appendLine(std::string text) {
  return {Action::Append, nullptr, std::move(text)};
}

LineEdit rewriteFile(std::string bytes) {
  return {Action::Rewrite, nullptr, std::move(bytes)};
}

Result<void> applyPatch(Document& document, const Patch& patch) {
  for (const LineEdit& edit : patch) {
    if (Result<void> fits = checkEdit(document, edit); !fits) return fits;
  }
  std::vector<Document::Insertion> insertions;
  std::vector<ItemId> removed;
  for (const LineEdit& edit : patch) {
    const std::size_t place = edit.line ? *document.placeOf(edit.line->id) : document.size();
    switch (edit.action) {
      case Action::Replace:
        document.replace(edit.line->id, edit.text);
        break;
      case Action::Remove:
        removed.push_back(edit.line->id);
        break;
      case Action::InsertBefore:
      case Action::Append:
        insertions.push_back({place, edit.text});
        break;
      case Action::InsertAfter:
        insertions.push_back({place + 1, edit.text});
        break;
      case Action::Rewrite:
        document.assign(edit.text, {});
        return {};
    }
  }
  document.insert(insertions);
  document.remove(removed);
  return {};
}

}  // namespace oz
