#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "files/journal.hpp"

// The bytes of a journal: a header, one record with the whole text, then one for each edit.
namespace oz::editor {

std::string journalStart(const Workspace& workspace);
std::string journalStep(const Delta& delta, const Workspace& workspace);

struct ReadJournal {
  enum class Fault : std::uint8_t { None, Damaged, Newer };
  std::optional<Recovery> recovery;  // as far as the records are sound
  std::size_t soundBytes = 0;
  Fault fault = Fault::None;  // a last record that was cut short is none: that edit never finished
};
ReadJournal readJournal(std::string_view bytes);

}  // namespace oz::editor
