#include "edit/change.hpp"

namespace oz::edit {

Result<Change> apply(const World& world, const Operation& operation, Ids selection) {
  Change draft{world.document(), std::move(selection)};
  if (Result<void> done = operation(draft, world); !done) return done.error();
  return draft;
}

}  // namespace oz::edit
