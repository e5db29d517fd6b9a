#include "files/journal_format.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>

#include "base/line_diff.hpp"
#include "base/text.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kJournalMagic = "ozedit-journal ";
constexpr std::size_t kJournalVersion = 1;

unsigned long checksumOf(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

// A number is its digits and a line feed. Text is its length as a number, its bytes, a line feed.
class FieldWriter {
 public:
  void number(std::size_t value) { bytes_ += fmt::format("{}\n", value); }
  void text(std::string_view value) {
    number(value.size());
    bytes_.append(value).append("\n");
  }
  std::string record() const {
    return fmt::format("{}\n{}\n{}\n", checksumOf(bytes_), bytes_.size(), bytes_);
  }

 private:
  std::string bytes_;
};

// Past the first fault, every field is empty.
class FieldReader {
 public:
  explicit FieldReader(std::string_view bytes) : rest_{bytes} {}

  bool ok() const { return ok_; }
  bool ranOut() const { return ranOut_; }
  std::string_view rest() const { return rest_; }

  std::size_t number() {
    const std::size_t end = rest_.find('\n');
    const std::string_view digits = take(end);
    std::size_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    ok_ = ok_ && error == std::errc{} && stop == digits.data() + digits.size();
    return ok_ ? value : 0;
  }

  std::string_view text() { return take(number()); }

 private:
  std::string_view take(std::size_t length) {
    ranOut_ = ranOut_ || (ok_ && length >= rest_.size());
    ok_ = ok_ && !ranOut_ && rest_[length] == '\n';
    if (!ok_) return {};
    const std::string_view part = rest_.substr(0, length);
    rest_.remove_prefix(length + 1);
    return part;
  }

  std::string_view rest_;
  bool ok_ = true;
  bool ranOut_ = false;
};

void writeFiles(FieldWriter& fields, const Workspace& workspace) {
  fields.number(workspace.history().pendingFiles().size());
  for (const auto& [file, pending] : workspace.history().pendingFiles()) {
    fields.text(pathText(file));
    fields.number(pending.before ? 1 : 0);
    fields.text(pending.before ? *pending.before : "");
    fields.text(pending.after ? *pending.after : "");
  }
}

Change::Files readFiles(FieldReader& fields) {
  Change::Files files;
  for (std::size_t count = fields.number(); count > 0 && fields.ok(); --count) {
    Change::File& pending = files[pathFromText(fields.text())];
    const bool existed = fields.number() != 0;
    pending.before = sharedBytes(std::string{fields.text()});
    if (!existed) pending.before.reset();
    pending.after = sharedBytes(std::string{fields.text()});
  }
  return files;
}

// The text as the records build it up. Every line has its end here, the last one too.
struct JournalText {
  std::vector<std::string_view> lines;
  bool finalNewline = true;

  std::string joined() const {
    std::string text;
    for (const std::string_view line : lines) text += line;
    if (!finalNewline && !text.empty()) text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
    return text;
  }
};

void writeLines(FieldWriter& fields, const Delta& delta, const Workspace& workspace) {
  fields.number(delta.removed.size());
  for (const Delta::Placed& placed : delta.removed) fields.number(placed.index);
  fields.number(delta.added.size());
  for (const Delta::Placed& placed : delta.added) {
    fields.number(placed.index);
    fields.text(placed.line->text + (placed.line->crlf ? "\r\n" : "\n"));
  }
  fields.number(workspace.history().document().endsWithNewline() ? 1 : 0);
}

std::optional<JournalText> readLines(FieldReader& fields, const JournalText& before) {
  std::vector<std::string_view> kept = before.lines;
  for (std::size_t count = fields.number(); count > 0 && fields.ok(); --count) {
    const std::size_t place = fields.number();
    if (place >= kept.size()) return std::nullopt;
    kept[place] = {};
  }
  std::erase(kept, std::string_view{});

  JournalText after;
  auto next = kept.begin();
  for (std::size_t count = fields.number(); count > 0 && fields.ok(); --count) {
    const std::size_t place = fields.number();
    while (after.lines.size() < place && next != kept.end()) after.lines.push_back(*next++);
    if (after.lines.size() != place) return std::nullopt;
    after.lines.push_back(fields.text());
  }
  after.lines.insert(after.lines.end(), next, kept.end());
  after.finalNewline = fields.number() != 0;
  return after;
}

bool readRecord(FieldReader fields, std::optional<Recovery>& recovery, JournalText& text) {
  Recovery first;
  if (!recovery) {
    first.file = pathFromText(fields.text());
    if (const std::string_view root = fields.text(); !root.empty()) first.root = pathFromText(root);
    first.base = fields.text();
  }
  std::optional<JournalText> after = readLines(fields, text);
  Change::Files files = readFiles(fields);
  if (!after || !fields.ok()) return false;
  if (!recovery) recovery = std::move(first);
  recovery->files = std::move(files);
  ++recovery->edits;
  text = *std::move(after);
  return true;
}

}  // namespace

std::string journalStart(const Workspace& workspace) {
  FieldWriter fields;
  fields.text(pathText(workspace.place().file));
  fields.text(pathText(workspace.place().root.value_or("")));
  fields.text(workspace.diskText());
  writeLines(fields, workspace.history().document().since(Document{}), workspace);
  writeFiles(fields, workspace);
  return fmt::format("{}{}\n{}", kJournalMagic, kJournalVersion, fields.record());
}

std::string journalStep(const Delta& delta, const Workspace& workspace) {
  FieldWriter fields;
  writeLines(fields, delta, workspace);
  writeFiles(fields, workspace);
  return fields.record();
}

ReadJournal readJournal(std::string_view bytes) {
  using Fault = ReadJournal::Fault;
  if (!bytes.starts_with(kJournalMagic)) return {.fault = Fault::Damaged};
  FieldReader records{bytes.substr(kJournalMagic.size())};
  const std::size_t version = records.number();
  if (version != kJournalVersion)
    return {.fault = version > kJournalVersion ? Fault::Newer : Fault::Damaged};

  ReadJournal read;
  JournalText text;
  while (!records.rest().empty()) {
    const std::size_t checksum = records.number();
    const std::string_view record = records.text();
    if (records.ranOut()) break;
    if (!records.ok() || checksum != checksumOf(record) ||
        !readRecord(FieldReader{record}, read.recovery, text)) {
      read.fault = Fault::Damaged;
      break;
    }
    read.soundBytes = bytes.size() - records.rest().size();
  }
  // The first record is written whole or not at all, so a journal without it is damaged.
  if (!read.recovery) return {.fault = Fault::Damaged};
  read.recovery->text = text.joined();
  return read;
}

}  // namespace oz::editor
