#include "files/journal_format.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "files/new_world.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kJournalMagic = "ozedit-journal ";
constexpr std::size_t kJournalVersion = 2;

enum RecordType : std::uint8_t { Whole, Step };

unsigned long checksumOf(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

// A number is its digits and a line feed. Text is its length as a number, its bytes, a line feed.
class FieldWriter {
 public:
  void number(std::size_t value) { bytes_.append(std::to_string(value)).push_back('\n'); }
  void text(std::string_view value, std::string_view more = {}) {
    number(value.size() + more.size());
    bytes_.append(value).append(more).push_back('\n');
  }
  void bytes(const FileBytes& value) {
    number(value ? 1 : 0);
    text(value ? *value : std::string_view{});
  }
  void reserve(std::size_t size) { bytes_.reserve(size); }
  std::string record() && {
    bytes_.insert(0, fmt::format("{}\n{}\n", checksumOf(bytes_), bytes_.size())).push_back('\n');
    return std::move(bytes_);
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

  FileBytes bytes() {
    const bool exists = number() != 0;
    const std::string_view value = text();
    return exists ? sharedBytes(std::string{value}) : nullptr;
  }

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

// Only those that differ from the last record's, since they may be large. One that is no longer
// unsaved has neither old bytes nor new.
void writeFiles(FieldWriter& fields, const Change::Files& earlier, const Change::Files& now) {
  Change::Files changed;
  for (const auto& [path, file] : earlier) {
    if (!now.contains(path)) changed[path] = {};
  }
  for (const auto& [path, file] : now) {
    const auto old = earlier.find(path);
    if (old == earlier.end() || old->second.before != file.before ||
        old->second.after != file.after)
      changed[path] = file;
  }
  fields.number(changed.size());
  for (const auto& [path, file] : changed) {
    fields.text(pathText(path));
    fields.bytes(file.before);
    fields.bytes(file.after);
  }
}

// Format 1 lists them all in each record, and has no file that goes.
Change::Files readFiles(FieldReader& fields, Change::Files files, std::size_t version) {
  if (version == 1) files.clear();
  for (std::size_t count = fields.number(); count > 0 && fields.ok(); --count) {
    const Path path = pathFromText(fields.text());
    Change::File file{fields.bytes()};
    file.after = version == 1 ? sharedBytes(std::string{fields.text()}) : fields.bytes();
    files[path] = file;
    if (!file.before && !file.after) files.erase(path);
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
    fields.text(placed.line->text, placed.line->crlf ? "\r\n" : "\n");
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

// Format 1 does not hold an untitled world's first files, which were always the same.
Recovery readBeginning(FieldReader& fields, std::size_t version) {
  Recovery recovery;
  recovery.file = pathFromText(fields.text());
  if (const std::string_view root = fields.text(); !root.empty())
    recovery.root = pathFromText(root);
  recovery.base = fields.text();
  if (version == 1 && recovery.file.empty() && recovery.root)
    recovery.starter = starterFiles(*recovery.root);
  for (std::size_t count = version == 1 ? 0 : fields.number(); count > 0 && fields.ok(); --count) {
    const Path path = pathFromText(fields.text());
    recovery.starter[path] = fields.bytes();
  }
  return recovery;
}

bool readRecord(FieldReader fields, std::size_t version, std::optional<Recovery>& recovery,
                JournalText& text) {
  const bool isWhole = version == 1 ? !recovery : fields.number() == RecordType::Whole;
  if (!isWhole && !recovery) return false;
  std::optional<Recovery> beginning;
  if (isWhole) beginning = readBeginning(fields, version);
  std::optional<JournalText> after = readLines(fields, isWhole ? JournalText{} : text);
  Change::Files files = readFiles(fields, isWhole ? Change::Files{} : recovery->files, version);
  if (!after || !fields.ok()) return false;
  if (isWhole) recovery = std::move(beginning);
  recovery->files = std::move(files);
  text = *std::move(after);
  return true;
}

}  // namespace

std::string journalHeader() {
  return fmt::format("{}{}\n", kJournalMagic, kJournalVersion);
}

std::string wholeRecord(const Workspace& workspace) {
  FieldWriter fields;
  fields.reserve(3 * workspace.diskText().size());  // the text twice, and the numbers of its lines
  fields.number(RecordType::Whole);
  fields.text(pathText(workspace.place().file));
  fields.text(pathText(workspace.place().root.value_or("")));
  fields.text(workspace.diskText());
  const LaidFiles starter = starterFilesOf(workspace);
  fields.number(starter.size());
  for (const auto& [path, bytes] : starter) {
    fields.text(pathText(path));
    fields.bytes(bytes);
  }
  writeLines(fields, workspace.history().document().since(Document{}), workspace);
  writeFiles(fields, {}, workspace.history().pendingFiles());
  return std::move(fields).record();
}

std::string stepRecord(const Delta& delta, const Change::Files& files, const Workspace& workspace) {
  FieldWriter fields;
  fields.number(RecordType::Step);
  writeLines(fields, delta, workspace);
  writeFiles(fields, files, workspace.history().pendingFiles());
  return std::move(fields).record();
}

ReadJournal readJournal(std::string_view bytes) {
  using Fault = ReadJournal::Fault;
  if (journalHeader().starts_with(bytes)) return {};
  if (!bytes.starts_with(kJournalMagic)) return {.fault = Fault::Damaged};
  FieldReader records{bytes.substr(kJournalMagic.size())};
  const std::size_t version = records.number();
  if (version == 0 || version > kJournalVersion)
    return {.fault = version > kJournalVersion ? Fault::Newer : Fault::Damaged};

  ReadJournal read;
  JournalText text;
  while (!records.rest().empty()) {
    const std::size_t checksum = records.number();
    const std::string_view record = records.text();
    if (records.ranOut()) break;
    if (!records.ok() || checksum != checksumOf(record) ||
        !readRecord(FieldReader{record}, version, read.recovery, text)) {
      read.fault = Fault::Damaged;
      break;
    }
    read.soundBytes = bytes.size() - records.rest().size();
  }
  // Format 1 wrote its first record whole or not at all.
  if (!read.recovery) return {.fault = version == 1 ? Fault::Damaged : read.fault};
  read.recovery->text = text.joined();
  return read;
}

}  // namespace oz::editor
