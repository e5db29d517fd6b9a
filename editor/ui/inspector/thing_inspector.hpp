#pragma once

#include "state/lists/library.hpp"
#include "system/job.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// The scenery brush, or the group that is selected or open. True where nothing more is to be shown.
bool drawThingInspector(Ui& ui);

// Offers the update for each prefab whose file has changed, and names those that cannot be read.
class PrefabNotices {
 public:
  void draw(Ui& ui);

 private:
  Job<std::vector<PrefabNotice>> looking_;
  std::uint64_t revision_ = 0;
  std::vector<PrefabNotice> notices_;
};

}  // namespace oz::editor
