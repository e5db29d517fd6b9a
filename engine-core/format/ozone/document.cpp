#include "format/ozone/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/encoding.hpp"
#include "base/lfs.hpp"
#include "base/limits.hpp"
#include "base/line_diff.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::size_t kMostSpareTokens = 4;

LinePtr makeLine(ItemId id, std::string text, bool crlf) {
  assert(text.find('\n') == text.npos);
  std::optional<Statement> statement = readStatement(text);
  if (statement && statement->tokens.capacity() > statement->tokens.size() + kMostSpareTokens)
    statement->tokens.shrink_to_fit();
  return std::make_shared<const Line>(Line{id, std::move(text), crlf, std::move(statement)});
}

}  // namespace

Document::Document() : places_{std::make_shared<std::vector<std::int32_t>>()} {}

Document Document::parse(std::string_view bytes) {
  Document document;
  document.assign(bytes, {});
  return document;
}

std::string Document::text() const {
  std::string bytes;
  for (std::size_t place = 0; place < size(); ++place) {
    const Line& line = *lines_[place];
    bytes += line.text;
    if (place + 1 < size() || finalNewline_) bytes += line.crlf ? "\r\n" : "\n";
  }
  return bytes;
}

std::optional<std::size_t> Document::placeOf(ItemId id) const {
  if (indexOf(id) >= places_->size() || (*places_)[indexOf(id)] < 0) return std::nullopt;
  return (*places_)[indexOf(id)];
}

const Line* Document::find(ItemId id) const {
  const std::optional<std::size_t> place = placeOf(id);
  return place ? lines_[*place].get() : nullptr;
}

int Document::lineNumber(ItemId id) const {
  const std::optional<std::size_t> place = placeOf(id);
  return place ? static_cast<int>(*place) + 1 : 0;
}

LinePtr Document::newLine(std::string text, bool crlf) {
  return makeLine(ItemId{nextId_++}, std::move(text), crlf);
}

void Document::setLines(std::vector<LinePtr> lines) {
  for (const LinePtr& line : lines) nextId_ = std::max(nextId_, indexOf(line->id) + 1);
  std::vector<std::int32_t> places(nextId_, -1);
  for (std::size_t place = 0; place < lines.size(); ++place) {
    places[indexOf(lines[place]->id)] = static_cast<std::int32_t>(place);
  }
  places_ = std::make_shared<std::vector<std::int32_t>>(std::move(places));
  lines_ = SharedVector<LinePtr>{std::move(lines)};
}

void Document::replace(ItemId id, std::string text) {
  const std::size_t place = placeOf(id).value();
  if (lines_[place]->text == text) return;
  lines_.set(place, makeLine(id, std::move(text), lines_[place]->crlf));
}

std::vector<ItemId> Document::insert(std::span<const Insertion> insertions) {
  std::vector<ItemId> ids(insertions.size());
  if (insertions.empty()) return ids;
  std::vector<std::size_t> order(insertions.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return insertions[a].place < insertions[b].place;
  });

  std::vector<LinePtr> lines;
  lines.reserve(size() + insertions.size());
  std::size_t copied = 0;
  for (const std::size_t index : order) {
    const Insertion& insertion = insertions[index];
    assert(insertion.place <= size());
    while (copied < insertion.place) lines.push_back(lines_[copied++]);
    const bool crlf = size() > 0 && lines_[copied > 0 ? copied - 1 : 0]->crlf;
    lines.push_back(newLine(insertion.text, crlf));
    ids[index] = lines.back()->id;
  }
  while (copied < size()) lines.push_back(lines_[copied++]);
  setLines(std::move(lines));
  return ids;
}

std::vector<ItemId> Document::insert(std::size_t place, std::span<const std::string> texts) {
  std::vector<Insertion> insertions;
  for (const std::string& text : texts) insertions.push_back({place, text});
  return insert(insertions);
}

ItemId Document::insert(std::size_t place, const std::string& text) {
  return insert(place, std::span{&text, 1}).front();
}

void Document::remove(std::span<const ItemId> ids) {
  if (ids.empty()) return;
  std::vector<bool> removed(size());
  for (const ItemId id : ids) removed[placeOf(id).value()] = true;
  std::vector<LinePtr> lines;
  for (std::size_t place = 0; place < size(); ++place) {
    if (!removed[place]) lines.push_back(lines_[place]);
  }
  setLines(std::move(lines));
}

void Document::move(std::span<const ItemId> ids, std::size_t place) {
  std::vector<bool> moving(size());
  for (const ItemId id : ids) moving[placeOf(id).value()] = true;
  std::vector<LinePtr> lines;
  for (std::size_t at = 0; at < place; ++at) {
    if (!moving[at]) lines.push_back(lines_[at]);
  }
  // A moved line is a new object, so that lines with equal pointers never change their order.
  for (std::size_t at = 0; at < size(); ++at) {
    if (moving[at]) lines.push_back(std::make_shared<const Line>(*lines_[at]));
  }
  for (std::size_t at = place; at < size(); ++at) {
    if (!moving[at]) lines.push_back(lines_[at]);
  }
  setLines(std::move(lines));
}

void Document::assign(std::string_view bytes, std::span<const ItemId> ids) {
  std::vector<LinePtr> lines;
  std::vector<LinePair> same;
  for (const std::string_view line : linesWithEnds(bytes)) {
    const ItemId id = lines.size() < ids.size() ? ids[lines.size()] : ItemId::None;
    const std::string_view text = withoutLineEnd(line);
    // A last line without an end takes the style of the line before, in case one is added after it.
    const bool crlf =
        line.ends_with('\n') ? line.ends_with("\r\n") : !lines.empty() && lines.back()->crlf;
    const std::optional<std::size_t> place = placeOf(id);
    if (place && lines_[*place]->text == text && lines_[*place]->crlf == crlf) {
      same.push_back({lines.size(), *place});
      lines.push_back(lines_[*place]);
    } else {
      lines.push_back(makeLine(place ? id : ItemId{nextId_++}, std::string{text}, crlf));
    }
  }
  finalNewline_ = bytes.empty() || bytes.ends_with('\n');
  // As in move(), lines with equal pointers never change their order.
  const std::vector<LinePair> inOrder = longestOrderedRun(same);
  auto unmoved = inOrder.begin();
  for (const LinePair pair : same) {
    if (unmoved != inOrder.end() && unmoved->oldPlace == pair.oldPlace) {
      ++unmoved;
    } else {
      lines[pair.oldPlace] = std::make_shared<const Line>(*lines[pair.oldPlace]);
    }
  }
  if (lines.size() != size() || inOrder.size() != size()) setLines(std::move(lines));
}

Delta Document::since(const Document& earlier) const {
  Delta delta{.togglesFinalNewline = finalNewline_ != earlier.finalNewline_};
  for (const std::size_t place : lines_.differences(earlier.lines_)) {
    const auto index = static_cast<std::uint32_t>(place);
    if (place < earlier.size() && find(earlier[place].id) != &earlier[place]) {
      delta.removed.push_back({index, earlier.lines_[place]});
    }
    if (place < size() && earlier.find(lines_[place]->id) != lines_[place].get()) {
      delta.added.push_back({index, lines_[place]});
    }
  }
  return delta;
}

void Document::exchange(std::span<const Delta::Placed> out, std::span<const Delta::Placed> in) {
  const auto samePlace = [](const Delta::Placed& a, const Delta::Placed& b) {
    return a.index == b.index && a.line->id == b.line->id;
  };
  if (std::equal(out.begin(), out.end(), in.begin(), in.end(), samePlace)) {
    for (const Delta::Placed& placed : in) lines_.set(placed.index, placed.line);
    return;
  }
  std::vector<LinePtr> lines(size() - out.size() + in.size());
  for (const Delta::Placed& placed : in) lines[placed.index] = placed.line;
  auto free = lines.begin();
  for (std::size_t place = 0; place < size(); ++place) {
    if (!out.empty() && out.front().index == place) {
      out = out.subspan(1);
      continue;
    }
    free = std::find(free, lines.end(), nullptr);
    *free = lines_[place];
  }
  setLines(std::move(lines));
}

void Document::apply(const Delta& delta) {
  exchange(delta.removed, delta.added);
  finalNewline_ = finalNewline_ != delta.togglesFinalNewline;
}

void Document::revert(const Delta& delta) {
  exchange(delta.added, delta.removed);
  finalNewline_ = finalNewline_ != delta.togglesFinalNewline;
}

Result<void> checkWorldText(std::string_view bytes, std::string_view name) {
  const auto refuse = [&](std::size_t line, std::string_view cause) {
    return errorAt({.file = std::string{name}, .line = static_cast<int>(line)}, cause);
  };
  if (bytes.size() > limits::kFileBytes) return refuse(0, "is over the limit of 64 MiB a file");
  if (isLfsPointer(bytes)) return refuse(0, kUnfetchedLfs);
  const bool utf16 = decodeUtf16(bytes).has_value();
  std::size_t lines = 0;
  std::size_t statements = 0;
  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    if (++lines > limits::kLines) return refuse(lines, "over the limit of 1,000,000 lines");
    if (!utf16 && line.find('\0') != line.npos) {
      return refuse(lines, "holds a zero byte: this is a binary file, not Ozone text");
    }
    if (line.size() > limits::kLineBytes) return refuse(lines, "over the limit of 64 KiB a line");
    if (isSilentLine(line)) continue;
    if (++statements > limits::kStatements) {
      return refuse(lines, "over the limit of 250,000 statements");
    }
  }
  return {};
}

Result<Document> readDocument(std::string_view bytes, std::string_view name) {
  if (const Result<void> fits = checkWorldText(bytes, name); !fits) return fits.error();
  return Document::parse(bytes);
}

}  // namespace oz
