#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edit/operations/operations.hpp"
#include "ui/widgets/fields.hpp"

// The inspector's rows for a set of items. A value shows where they all share it, and an edit goes
// to them all.
namespace oz::editor {

class Form {
 public:
  // The ids must name items, one at least.
  Form(Ui& given, Ids ids);

  const Ids& ids() const { return ids_; }
  const Item& first() const { return *items_.front(); }
  const StatementSpec& spec() const { return *first().statement().spec; }
  const World& world() const { return ui.editor.world(); }

  template <typename Read>
  auto shared(const Read& read) const -> std::optional<decltype(read(first()))> {
    const auto value = read(first());
    for (const Item* item : items_) {
      if (read(*item) != value) return std::nullopt;
    }
    return value;
  }

  // These outlive the form: a field commits when it is left.
  template <typename T>
  using LineSetter = std::function<Result<std::string>(const Item&, const Profile&, T)>;
  template <typename T>
  std::function<void(T)> setter(std::string label, LineSetter<T> change, bool live = false) const {
    return [owner = &ui, ids = ids_, label = std::move(label), change = std::move(change),
            live](T value) {
      const Operation operation = [change, kept = std::decay_t<T>{value}](Change& draft,
                                                                          const World& snapshot) {
        return edit::changeEach(draft, snapshot, [&](const Item& item) {
          return change(item, snapshot.profile(), kept);
        });
      };
      live ? owner->preview(label, ids, operation) : owner->edit(label, ids, operation);
    };
  }

  Ui& ui;

 private:
  Ids ids_;
  std::vector<const Item*> items_;  // the first so many, so that a huge selection stays fast
};

// A text field with a list of values to take. It uses the rest of the row.
void offeringField(Ui& ui, const char* id, const std::optional<std::string>& value,
                   const TextCommit& commit, const std::function<Words()>& offers,
                   const char* hint = "");

// Rows from the statement table. The items must share one row of it.
void drawWords(const Form& form);
void drawNumbers(const Form& form, std::size_t first, std::size_t end);
void drawKey(const Form& form, const KeySpec& key, std::optional<Face> face = {});
// Those that no number stands for.
void drawKeys(const Form& form);

}  // namespace oz::editor
