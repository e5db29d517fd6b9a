#include "world/world.hpp"

#include <random>

#include "format/compare/matcher.hpp"
#include "format/ozone/writer.hpp"
#include "fuzz/targets/targets.hpp"
#include "world/motion.hpp"

namespace oz::fuzz {
namespace {

// Seeded by the line, so that a fault stays when the fuzzer drops the other lines.
class Dice {
 public:
  explicit Dice(std::string_view line) {
    std::uint32_t seed = 0;
    for (const char c : line) seed = seed * 31 + static_cast<std::uint8_t>(c);
    engine_.seed(seed);
  }

  std::size_t below(std::size_t count) { return engine_() % count; }

 private:
  std::minstd_rand engine_;
};

Statement readBack(const Line& line, const std::string& edited) {
  const std::optional<Statement> statement = readStatement(edited);
  expect(statement && statement->kind() == line.statement->kind() &&
             edited.find('\n') == std::string::npos,
         "an edit leaves one line of the same kind: " + edited);
  return *statement;
}

void editNumber(const Line& line, Dice& dice) {
  const StatementSpec& spec = *line.statement->spec;
  if (spec.numbers.empty()) return;
  const std::size_t index = dice.below(spec.numbers.size());
  const std::string edited = withNumber(line.text, index, 1);
  expect(readBack(line, edited).effectiveNumber(index) == 1, "a number reads back: " + edited);
}

void editWord(const Line& line, Dice& dice) {
  const StatementSpec& spec = *line.statement->spec;
  if (spec.words.empty()) return;
  const std::size_t index = dice.below(spec.words.size());
  const WordSpec& word = spec.words[index];
  const std::string_view text = word.choices.empty() ? "gate" : word.choices.back();
  const std::string edited = *withWord(line.text, index, text);
  expect(readBack(line, edited).word(index) == text, "a word reads back: " + edited);
}

void editKey(const Line& line, Dice& dice) {
  const StatementSpec& spec = *line.statement->spec;
  if (spec.keys.empty()) return;
  const KeySpec& key = spec.keys[dice.below(spec.keys.size())];
  std::optional<Face> face;
  if (spec.reading == Reading::Brush && key.key != Key::TexPath && dice.below(2) == 0) {
    face = kFaces[dice.below(kFaces.size())];
  }
  readBack(line, withoutKey(line.text, key.key, face));
  if (key.type == ValueType::Text) {
    const std::string edited = *withText(line.text, key.key, "gate", face);
    expect(readBack(line, edited).fieldsOf(face).text(key.key) == "gate",
           "a text reads back: " + edited);
  } else if (key.type == ValueType::Colour || key.type == ValueType::Vector) {
    const std::string edited = withVector(line.text, key.key, Vec3{0.5}, face);
    expect(readBack(line, edited).fieldsOf(face).vector(key.key) == Vec3{0.5},
           "a vector reads back: " + edited);
  } else if (key.type != ValueType::Pair) {
    const std::string edited = withKey(line.text, key.key, 1, face);
    readBack(line, edited);
    expect(withKey(edited, key.key, 1, face) == edited, "a key is set once: " + edited);
  }
}

void reshape(const Item& item, const Line& line) {
  readBack(line, movedBy(item, {1, 0.5, -2}));
  readBack(line, carried(item, turnAbout({1, 2}, 90)));
  if (extentsOf(item)) readBack(line, withExtents(item, {{0, 0, 0}, {2, 2, 4}}));
}

// As when the file changes on disk.
void assignAndUndo(const World& world, std::string_view bytes) {
  const std::size_t third = bytes.size() / 3;
  const std::string other = std::string{bytes.substr(2 * third)}.append(bytes.substr(0, third));
  Document document = world.document();
  reassign(document, other);
  expect(document.text() == other, "a document becomes the bytes assigned");
  expect(world.updated(document).ids().size() == World{document}.ids().size(),
         "an updated world has the items of a fresh one");
  document.revert(document.since(world.document()));
  expect(document.text() == bytes, "undo restores every byte");
}

}  // namespace

void world(std::string_view bytes) {
  expect(Document::parse(bytes).text() == bytes, "any bytes come back unchanged");
  const Result<Document> document = readDocument(bytes, "World.ozone");
  if (!document) return;
  const World snapshot{*document};
  for (const ItemId id : snapshot.ids()) {
    const Line& line = *document->find(id);
    Dice dice{line.text};
    editNumber(line, dice);
    editWord(line, dice);
    editKey(line, dice);
    reshape(*snapshot.find(id), line);
  }
  assignAndUndo(snapshot, bytes);
}

}  // namespace oz::fuzz
