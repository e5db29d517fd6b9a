#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "edit/change.hpp"
#include "format/ozone/patch.hpp"
#include "world/reshape.hpp"

// Operations as plain values, which can wait in a finding until somebody wants them.
namespace oz::edit {

struct Kit;

// As a drag of its faces would.
struct Resize {
  LinePtr line;
  Extents extents;
};

struct Move {
  LinePtr line;
  DVec3 offset;
};

// After the model's line, or else last. It looks like the model, if that is an upright box.
struct AddBox {
  LinePtr model;
  Extents bounds;
  bool goesLast = false;
};

struct AddKit {
  std::shared_ptr<const Kit> kit;
};

struct RewriteFile {
  Path file;
  Change::File bytes;
};

using RepairStep = std::variant<LineEdit, Resize, Move, AddBox, AddKit, RewriteFile>;

struct Repair {
  std::vector<RepairStep> steps;
  std::vector<LinePtr> measuredFrom;  // besides the lines that the steps name
};

// The line that the step changes or stands by; may be none.
LinePtr lineOf(const RepairStep& step);

// Refused when one of its lines or files has changed since it was made. The selection stays.
Result<void> repair(Change& draft, const World& world, const Repair& wanted);

// The extents that give an upright box these bounds.
Extents extentsFilling(const Item& box, const Extents& bounds);

}  // namespace oz::edit
