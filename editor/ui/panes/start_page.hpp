#pragma once

#include <optional>
#include <vector>

#include "ui/ui.hpp"

namespace oz::editor {

// What shows while no world is open: new, open, recent and the shipped maps.
class StartPage {
 public:
  void draw(Ui& ui);

 private:
  struct ShippedWorld {
    Path file;
    std::string description;  // its first comment
  };

  std::optional<std::vector<ShippedWorld>> shipped_;
};

}  // namespace oz::editor
