#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "base/shared_vector.hpp"
#include "format/ozone/statement.hpp"

namespace oz {

// A line never changes: an edit makes a new one with the same id. So equal pointers mean equal
// text.
struct Line {
  ItemId id = ItemId::None;
  std::string text;  // without its line end
  bool crlf = false;
  std::optional<Statement> statement;
};
using LinePtr = std::shared_ptr<const Line>;

// The difference between two states of a document, in either direction.
struct Delta {
  struct Placed {
    std::uint32_t index = 0;
    LinePtr line;
  };
  std::vector<Placed> removed;  // by rising place in the earlier state
  std::vector<Placed> added;    // by rising place in the later state
  bool togglesFinalNewline = false;

  bool empty() const { return removed.empty() && added.empty() && !togglesFinalNewline; }
};

// The text of a world, line by line. Any bytes come back unchanged. It is a value, and a copy is
// cheap: copies share their lines.
class Document {
 public:
  Document();
  static Document parse(std::string_view bytes);

  std::string text() const;
  bool endsWithNewline() const { return finalNewline_; }

  // Places count from 0; line numbers, for people, from 1.
  std::size_t size() const { return lines_.size(); }
  const Line& operator[](std::size_t place) const { return *lines_[place]; }
  const LinePtr& shared(std::size_t place) const { return lines_[place]; }
  const Line* find(ItemId id) const;
  std::optional<std::size_t> placeOf(ItemId id) const;
  int lineNumber(ItemId id) const;  // 0 for an id that is gone

  // The id must exist, and the text may hold no line feed. This one is fast; the others cost as
  // much as a copy of the list of lines, so give them all their lines at once.
  void replace(ItemId id, std::string text);
  std::vector<ItemId> insert(std::size_t place, std::span<const std::string> texts);
  ItemId insert(std::size_t place, const std::string& text);
  void remove(std::span<const ItemId> ids);
  // Puts the lines, in their present order, before the line that is now at `place`.
  void move(std::span<const ItemId> ids, std::size_t place);
  // Becomes these bytes. Each line gets the id at its place, or else a new one. reassign() of
  // format/compare/matcher.hpp finds the ids.
  void assign(std::string_view bytes, std::span<const ItemId> ids);

  struct Insertion {
    std::size_t place = 0;  // as the document stands before any of them
    std::string text;
  };
  std::vector<ItemId> insert(std::span<const Insertion> insertions);

  // `earlier` must be a state of the same document.
  Delta since(const Document& earlier) const;
  void apply(const Delta& delta);
  void revert(const Delta& delta);
  // The same ids stand on the same lines. It may say no after edits that cancel out.
  bool hasOrderOf(const Document& other) const { return places_ == other.places_; }

 private:
  LinePtr newLine(std::string text, bool crlf);
  void setLines(std::vector<LinePtr> lines);
  void exchange(std::span<const Delta::Placed> out, std::span<const Delta::Placed> in);

  SharedVector<LinePtr> lines_;
  std::shared_ptr<const std::vector<std::int32_t>> places_;  // by id; -1 for one that is gone
  std::uint32_t nextId_ = 1;
  bool finalNewline_ = true;
};

// Refuses bytes that are binary or over a limit. `name` leads the message.
// UTF-16 text is let through, so that a check can report and mend it.
Result<void> checkWorldText(std::string_view bytes, std::string_view name);
// Parses the bytes that checkWorldText takes.
Result<Document> readDocument(std::string_view bytes, std::string_view name);

}  // namespace oz
