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
  std::size_t size() const { return order_->ids.size(); }
  const Line& operator[](std::size_t place) const { return *shared(place); }
  const LinePtr& shared(std::size_t place) const { return lines_[indexOf(order_->ids[place])]; }
  const Line* find(ItemId id) const;
  std::optional<std::size_t> placeOf(ItemId id) const;
  int lineNumber(ItemId id) const;  // 0 for an id that is gone

  // In file order: the lines that hold a statement, and the places of all others.
  std::span<const ItemId> statements() const { return order_->statements; }
  std::span<const std::uint32_t> remarks() const { return order_->remarks; }
  // Those on the lines from `first` up to `end`.
  std::span<const ItemId> statementsIn(std::size_t first, std::size_t end) const;

  // The id must exist, and the text may hold no line feed. An edit that moves later lines renumbers
  // them all, so give it all its lines at once.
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
  // The same ids, and among them the same statements, stand on the same lines. It may say no after
  // edits that cancel out.
  bool hasOrderOf(const Document& other) const { return order_ == other.order_; }

 private:
  // Plain numbers, so that renumbering looks at no line.
  struct Order {
    std::vector<ItemId> ids;           // by place
    std::vector<std::int32_t> places;  // by id; -1 for one that is gone
    std::vector<ItemId> statements;
    std::vector<std::uint32_t> remarks;

    void append(const Line& line);
    void append(const Order& other, std::size_t first, std::size_t end);
    void number(std::uint32_t idCount);
    std::size_t remarksBefore(std::size_t place) const;
  };

  void setLines(std::vector<LinePtr> lines);
  std::vector<Delta::Placed> placed(std::span<const ItemId> ids) const;
  void exchange(std::span<const Delta::Placed> out, std::span<const Delta::Placed> in);
  void reorder(std::span<const Delta::Placed> out, std::span<const Delta::Placed> in);

  SharedVector<LinePtr> lines_;  // by id, so that no edit moves the others
  std::shared_ptr<const Order> order_;
  std::uint32_t nextId_ = 1;
  bool finalNewline_ = true;
};

// Refuses bytes that are binary or over a limit. `name` leads the message.
// UTF-16 text is let through, so that a check can report and mend it.
Result<void> checkWorldText(std::string_view bytes, std::string_view name);
// Parses the bytes that checkWorldText takes.
Result<Document> readDocument(std::string_view bytes, std::string_view name);

}  // namespace oz
