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

bool isSamePlace(const Delta::Placed& a, const Delta::Placed& b) {
  return a.index == b.index && a.line->id == b.line->id &&
         a.line->statement.has_value() == b.line->statement.has_value();
}

}  // namespace

void Document::Order::append(const Line& line) {
  if (line.statement) {
    statements.push_back(line.id);
  } else {
    remarks.push_back(static_cast<std::uint32_t>(ids.size()));
  }
  ids.push_back(line.id);
}

void Document::Order::append(const Order& other, std::size_t first, std::size_t end) {
  if (first == end) return;
  const std::size_t firstRemark = other.remarksBefore(first);
  const std::size_t endRemark = other.remarksBefore(end);
  for (std::size_t at = firstRemark; at < endRemark; ++at)
    remarks.push_back(static_cast<std::uint32_t>(other.remarks[at] - first + ids.size()));
  statements.insert(statements.end(), other.statements.data() + (first - firstRemark),
                    other.statements.data() + (end - endRemark));
  ids.insert(ids.end(), other.ids.data() + first, other.ids.data() + end);
}

void Document::Order::number(std::uint32_t idCount) {
  places.assign(idCount, -1);
  for (std::size_t place = 0; place < ids.size(); ++place)
    places[indexOf(ids[place])] = static_cast<std::int32_t>(place);
}

std::size_t Document::Order::remarksBefore(std::size_t place) const {
  return static_cast<std::size_t>(std::lower_bound(remarks.begin(), remarks.end(), place) -
                                  remarks.begin());
}

Document::Document() : order_{std::make_shared<Order>()} {}

Document Document::parse(std::string_view bytes) {
  Document document;
  document.assign(bytes, {});
  return document;
}

std::string Document::text() const {
  std::string bytes;
  for (std::size_t place = 0; place < size(); ++place) {
    const Line& line = (*this)[place];
    bytes += line.text;
    if (place + 1 < size() || finalNewline_) bytes += line.crlf ? "\r\n" : "\n";
  }
  return bytes;
}

std::optional<std::size_t> Document::placeOf(ItemId id) const {
  const std::vector<std::int32_t>& places = order_->places;
  if (indexOf(id) >= places.size() || places[indexOf(id)] < 0) return std::nullopt;
  return places[indexOf(id)];
}

const Line* Document::find(ItemId id) const {
  return indexOf(id) < lines_.size() ? lines_[indexOf(id)].get() : nullptr;
}

int Document::lineNumber(ItemId id) const {
  const std::optional<std::size_t> place = placeOf(id);
  return place ? static_cast<int>(*place) + 1 : 0;
}

std::span<const ItemId> Document::statementsIn(std::size_t first, std::size_t end) const {
  const std::size_t before = first - order_->remarksBefore(first);
  return statements().subspan(before, end - order_->remarksBefore(end) - before);
}

void Document::setLines(std::vector<LinePtr> lines) {
  auto order = std::make_shared<Order>();
  order->ids.reserve(lines.size());
  order->statements.reserve(lines.size());
  std::vector<LinePtr> byId(nextId_);
  for (LinePtr& line : lines) {
    order->append(*line);
    byId[indexOf(order->ids.back())] = std::move(line);
  }
  order->number(nextId_);
  order_ = std::move(order);
  lines_ = SharedVector<LinePtr>{std::move(byId)};
}

// By rising place, and each once.
std::vector<Delta::Placed> Document::placed(std::span<const ItemId> ids) const {
  std::vector<std::uint32_t> places;
  places.reserve(ids.size());
  for (const ItemId id : ids) places.push_back(static_cast<std::uint32_t>(placeOf(id).value()));
  if (!std::is_sorted(places.begin(), places.end())) std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
  std::vector<Delta::Placed> lines;
  lines.reserve(places.size());
  for (const std::uint32_t place : places) lines.push_back({place, shared(place)});
  return lines;
}

void Document::replace(ItemId id, std::string text) {
  const auto place = static_cast<std::uint32_t>(placeOf(id).value());
  const Delta::Placed old{place, shared(place)};
  if (old.line->text == text) return;
  const Delta::Placed fresh{place, makeLine(id, std::move(text), old.line->crlf)};
  exchange({&old, 1}, {&fresh, 1});
}

std::vector<ItemId> Document::insert(std::span<const Insertion> insertions) {
  std::vector<ItemId> ids(insertions.size());
  if (insertions.empty()) return ids;
  std::vector<std::size_t> order(insertions.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return insertions[a].place < insertions[b].place;
  });

  std::vector<Delta::Placed> lines;
  lines.reserve(insertions.size());
  for (const std::size_t index : order) {
    const auto& [place, text] = insertions[index];
    assert(place <= size());
    const bool crlf = size() > 0 && shared(place > 0 ? place - 1 : 0)->crlf;
    ids[index] = ItemId{nextId_++};
    lines.push_back(
        {static_cast<std::uint32_t>(place + lines.size()), makeLine(ids[index], text, crlf)});
  }
  exchange({}, lines);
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
  exchange(placed(ids), {});
}

void Document::move(std::span<const ItemId> ids, std::size_t place) {
  const std::vector<Delta::Placed> moving = placed(ids);
  const auto isAbove = [&](const Delta::Placed& each) { return each.index < place; };
  auto next = static_cast<std::uint32_t>(place - std::ranges::count_if(moving, isAbove));
  std::vector<Delta::Placed> moved;
  moved.reserve(moving.size());
  // A moved line is a new object, so that lines with equal pointers never change their order.
  for (const Delta::Placed& each : moving)
    moved.push_back({next++, std::make_shared<const Line>(*each.line)});
  exchange(moving, moved);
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
    if (place && shared(*place)->text == text && shared(*place)->crlf == crlf) {
      same.push_back({lines.size(), *place});
      lines.push_back(shared(*place));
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
  std::vector<ItemId> removed;
  std::vector<ItemId> added;
  for (const std::size_t index : lines_.differences(earlier.lines_)) {
    const ItemId id{static_cast<std::uint32_t>(index)};
    if (earlier.find(id)) removed.push_back(id);
    if (find(id)) added.push_back(id);
  }
  return {earlier.placed(removed), placed(added), finalNewline_ != earlier.finalNewline_};
}

void Document::exchange(std::span<const Delta::Placed> out, std::span<const Delta::Placed> in) {
  SharedVector<LinePtr>::Changes changes;
  if (!std::ranges::equal(out, in, isSamePlace)) {
    reorder(out, in);
    for (const Delta::Placed& each : out) changes.emplace_back(indexOf(each.line->id), nullptr);
  }
  for (const Delta::Placed& each : in) changes.emplace_back(indexOf(each.line->id), each.line);
  lines_.set(std::move(changes));
}

void Document::reorder(std::span<const Delta::Placed> out, std::span<const Delta::Placed> in) {
  const std::size_t total = size() - out.size() + in.size();
  auto order = std::make_shared<Order>();
  order->ids.reserve(total);
  order->statements.reserve(total);
  for (std::size_t from = 0; order->ids.size() < total;) {
    const std::size_t untilIn = (in.empty() ? total : in.front().index) - order->ids.size();
    const std::size_t untilOut = (out.empty() ? size() : out.front().index) - from;
    const std::size_t kept = std::min(untilIn, untilOut);
    order->append(*order_, from, from + kept);
    from += kept;
    if (kept == untilIn && !in.empty()) {
      order->append(*in.front().line);
      nextId_ = std::max(nextId_, indexOf(order->ids.back()) + 1);
      in = in.subspan(1);
    } else if (kept == untilOut && !out.empty()) {
      ++from;
      out = out.subspan(1);
    }
  }
  order->number(nextId_);
  order_ = std::move(order);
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
