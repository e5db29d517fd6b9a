#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "files/journal.hpp"

// The bytes of a journal: a header, a record with the whole world, then one for each edit.
namespace oz::editor {

std::string journalHeader();
std::string wholeRecord(const Workspace& workspace);
// `files` are the unsaved ones as of the record before.
std::string stepRecord(const Delta& delta, const Change::Files& files, const Workspace& workspace);

struct ReadJournal {
  enum class Fault : std::uint8_t { None, Damaged, Newer };
  std::optional<Recovery> recovery;  // as far as the records are sound
  std::size_t soundBytes = 0;
  Fault fault = Fault::None;  // a last record that was cut short is none: that edit never finished
};
ReadJournal readJournal(std::string_view bytes);

}  // namespace oz::editor
