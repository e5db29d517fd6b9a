// Reads one line exactly as the game's parser does, quirks included.

#include <algorithm>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/ozone/statement.hpp"

namespace oz {
namespace {

constexpr std::size_t kDoorNumbers = 5;
constexpr std::size_t kTypicalTokens = 10;

std::optional<float> numberIn(std::string_view text) {
  const std::optional<LeadingNumber> number = leadingNumber(text);
  return number ? std::optional{number->value} : std::nullopt;
}

Vec3 readGlow(std::string_view text) {
  if (const std::size_t open = text.find('('); open != text.npos) {
    text.remove_prefix(open + 1);
    text = text.substr(0, text.find(')'));
  }
  const std::vector<std::string_view> parts = split(text, ',');
  Vec3 colour{0};
  for (int channel = 0; channel < 3 && channel < std::ssize(parts); ++channel) {
    if (parts[channel].empty()) break;
    colour[channel] = numberIn(trim(parts[channel])).value_or(0);
  }
  return colour;
}

Vec3 readVector(std::string_view text) {
  const std::string bare = replaceAll(replaceAll(text, "(", ""), ")", "");
  const std::vector<std::string_view> parts = split(bare, ',');
  Vec3 vector{0};
  for (int axis = 0; axis < 3 && axis < std::ssize(parts); ++axis) {
    vector[axis] = numberIn(parts[axis]).value_or(0);
  }
  return vector;
}

float readWeather(std::string_view text) {
  const std::span<const std::string_view> names = specOf(Kind::Particles).numbers[0].choices;
  const bool capitals = std::none_of(text.begin(), text.end(), [](char c) { return c >= 'a'; });
  std::string name = capitals ? lowerCase(text) : std::string{text};
  if (text == "VOID_REALM" || text == "PSYCHIC_REALM") name.resize(name.find('_'));
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<float>(found - names.begin());
  return static_cast<float>(leadingInteger(text).value_or(0));
}

std::optional<Value> readValue(const KeySpec& key, std::string_view text) {
  const std::string_view bare = trim(text);
  switch (key.type) {
    case ValueType::Number:
      if (const auto number = numberIn(bare)) return *number;
      break;
    case ValueType::Integer:
      if (const auto whole = leadingInteger(bare)) return std::int64_t{*whole};
      break;
    case ValueType::Bits:
      if (const auto whole = leadingInteger(bare))
        return std::int64_t{static_cast<std::uint32_t>(*whole)};
      break;
    case ValueType::Text:
      return std::string{key.dropsQuotes ? unquoted(text) : text};
    case ValueType::Colour:
      return readGlow(text);
    case ValueType::Vector:
      return readVector(text);
    case ValueType::Switch:
      return std::int64_t{1};
    case ValueType::Pair:
      break;
  }
  return std::nullopt;
}

bool setPan(Fields& fields, std::string_view text) {
  const std::size_t comma = text.find(',');
  const std::optional<float> u = numberIn(trim(text.substr(0, comma)));
  const std::optional<float> v =
      comma == text.npos ? std::nullopt : numberIn(trim(text.substr(comma + 1)));
  if (u) fields.set(Key::PanU, *u);
  if (v) fields.set(Key::PanV, *v);
  return u || v;
}

class LineReader {
 public:
  explicit LineReader(std::string_view line) : line_{line} {}

  std::optional<Statement> read() {
    if (!readHead()) return std::nullopt;
    if (spec().reading != Reading::Level) readWords();
    while (std::optional<Token> token = nextToken()) {
      token->role = ended_ ? Role::Lost : readToken(*token);
      ended_ = ended_ || token->role == Role::Stop;
      statement_.tokens.push_back(*token);
    }
    if (spec().kind == Kind::Trigger && statement_.numbers.size() >= spec().leastNumbers) {
      statement_.numbers.push_back(statement_.fields.number(Key::Once));
      statement_.numbers.push_back(statement_.fields.number(Key::Team));
    }
    return std::move(statement_);
  }

 private:
  const StatementSpec& spec() const { return *statement_.spec; }

  std::optional<Token> nextToken() {
    while (at_ < line_.size() && isSpace(line_[at_])) ++at_;
    const std::uint32_t begin = at_;
    while (at_ < line_.size() && !isSpace(line_[at_])) ++at_;
    if (begin == at_) return std::nullopt;
    return Token{.begin = begin, .end = at_, .valueBegin = begin};
  }

  std::string_view peek() {
    const std::uint32_t before = at_;
    const std::optional<Token> token = nextToken();
    at_ = before;
    return token ? token->in(line_) : std::string_view{};
  }

  void keep(Token token, Role role) {
    token.role = role;
    statement_.tokens.push_back(token);
  }

  bool readHead() {
    std::optional<Token> token = nextToken();
    if (!token) return false;
    statement_.tokens.reserve(kTypicalTokens);
    if (const std::optional<Op> op = findOp(token->in(line_))) {
      statement_.op = *op;
      keep(*token, Role::Op);
      token = nextToken();
      if (!token) return false;
    }
    statement_.spec = findSpec(token->in(line_), peek());
    if (!statement_.spec) return false;
    statement_.numbers.reserve(spec().numbers.size());
    keep(*token, Role::Keyword);
    return true;
  }

  Role addWord(Token& token) {
    token.index = static_cast<std::int32_t>(statement_.words.size());
    statement_.words.emplace_back(token.in(line_));
    return Role::Word;
  }

  Role addNumber(Token& token, float value) {
    token.index = static_cast<std::int32_t>(statement_.numbers.size());
    statement_.numbers.push_back(value);
    return Role::Number;
  }

  void readWords() {
    while (statement_.words.size() < spec().words.size()) {
      std::optional<Token> token = nextToken();
      if (!token) return;
      const Role role = addWord(*token);
      keep(*token, role);
    }
  }

  Role readToken(Token& token) {
    const std::string_view text = token.in(line_);
    const Reading reading = spec().reading;
    if (reading == Reading::Level) return readLevelToken(token);
    if (reading == Reading::Weather && statement_.numbers.empty())
      return addNumber(token, readWeather(text));
    if (const std::optional<float> number = numberIn(text)) return addNumber(token, *number);
    if (reading == Reading::Brush) return readSurfaceToken(token);
    if (reading == Reading::Door && statement_.numbers.size() < kDoorNumbers) return Role::Stop;
    if (const std::optional<Role> role = readEntityKey(token)) return *role;
    const bool looksLikeKey = text.front() != '=' && text.find('=') != text.npos;
    return reading == Reading::Settings && looksLikeKey ? Role::Skipped : Role::Stop;
  }

  Role readLevelToken(Token& token) {
    if (statement_.numbers.size() < spec().numbers.size()) {
      const std::optional<float> number = numberIn(token.in(line_));
      addNumber(token, number.value_or(0));
      return number ? Role::Number : Role::BadValue;
    }
    if (const std::optional<Role> role = readEntityKey(token)) return *role;
    return statement_.words.size() < spec().words.size() ? addWord(token) : Role::Stop;
  }

  const KeySpec* keyNamed(std::string_view name) const {
    for (const KeySpec& key : spec().keys) {
      if (name == key.name || (!key.alias.empty() && name == key.alias)) return &key;
      if (spec().isSetting(key) && equalsIgnoringCase(name, key.name)) return &key;
    }
    return nullptr;
  }

  // Nothing comes back for a token that is no key of this statement.
  std::optional<Role> readEntityKey(Token& token) {
    const std::string_view text = token.in(line_);
    const std::size_t equals = text.find('=');
    const bool hasValue = equals != text.npos;
    const KeySpec* key = keyNamed(text.substr(0, equals));
    if (!key) return std::nullopt;
    const bool wantsValue = key->type != ValueType::Switch;
    if (hasValue != wantsValue && key->key != Key::Wind) return std::nullopt;

    token.key = key->key;
    if (hasValue) token.valueBegin += static_cast<std::uint32_t>(equals + 1);
    std::optional<Value> value = readValue(*key, token.valueIn(line_));
    if (!value) return Role::BadValue;
    Fields& fields = statement_.fields;
    if (key->joinsNumbers) {
      addNumber(token, wantsValue ? std::get<float>(*value) : 1);
      return Role::Key;
    }
    if (spec().isSetting(*key) && fields.has(key->key)) return Role::Key;
    if (key->key == Key::Gravity) fields.erase(Key::GravityVector);
    if (key->key == Key::GravityVector) fields.set(Key::Gravity, -std::get<Vec3>(*value).z);
    fields.set(key->key, std::move(*value));
    return Role::Key;
  }

  // Stretches the token over the whole quoted value.
  std::string readQuoted(Token& token) {
    std::string value{token.valueIn(line_).substr(1)};
    while (!value.ends_with('"')) {
      const std::optional<Token> more = nextToken();
      if (!more) return value;
      value.append(" ").append(more->in(line_));
      token.end = more->end;
    }
    value.pop_back();
    return value;
  }

  Fields& fieldsToSet(std::optional<Face> face) {
    if (!face) return statement_.fields;
    for (FaceFields& own : statement_.faces) {
      if (own.face == face) return own.fields;
    }
    statement_.faces.push_back({*face, statement_.fields});
    statement_.faces.back().fields.erase(Key::TexPath);
    return statement_.faces.back().fields;
  }

  Role readSurfaceToken(Token& token) {
    std::string_view name = token.in(line_);
    const std::size_t equals = name.find('=');
    if (equals == 0 || equals == name.npos) return Role::Skipped;
    name = name.substr(0, equals);
    token.valueBegin += static_cast<std::uint32_t>(equals + 1);
    const bool quoted = token.valueIn(line_).starts_with('"');
    const std::string text = quoted ? readQuoted(token) : std::string{token.valueIn(line_)};

    constexpr std::string_view kFacePrefix = "face";
    std::optional<Face> face;
    if (const std::size_t bar = name.find('_'); name.starts_with(kFacePrefix) && bar != name.npos) {
      face = findFace(name.substr(kFacePrefix.size(), bar - kFacePrefix.size()));
      if (face) name.remove_prefix(bar + 1);
    }
    const KeySpec* key = keyNamed(name);
    if (!key || (face && key->key == Key::TexPath)) return Role::Skipped;

    token.key = key->key;
    token.face = face;
    Fields& fields = fieldsToSet(face);
    if (key->type == ValueType::Pair) return setPan(fields, text) ? Role::Key : Role::BadValue;
    std::optional<Value> value = readValue(*key, text);
    if (!value) return Role::BadValue;
    fields.set(key->key, std::move(*value));
    return Role::Key;
  }

  std::string_view line_;
  std::uint32_t at_ = 0;
  bool ended_ = false;
  Statement statement_;
};

}  // namespace

bool isSilentLine(std::string_view line) {
  return line.starts_with('#') || line.starts_with("OZONE") || line.starts_with("brushes") ||
         trim(line).empty();
}

std::optional<Statement> readStatement(std::string_view line) {
  if (isSilentLine(line)) return std::nullopt;
  return LineReader{line}.read();
}

}  // namespace oz
