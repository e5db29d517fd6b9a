#include "edit/terrain/source/source.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz::terrain {
namespace {

constexpr float kHundred = 100;
constexpr Span kHeights{-kMostHeight, kMostHeight};
constexpr Span kShares{0, 1};
// A curve may run on beyond the ground.
constexpr Span kPlaces{-kLongestSide, 2 * kLongestSide};

int hundredthsOf(float value) {
  return static_cast<int>(value * kHundred + (value < 0 ? -0.5F : 0.5F));
}

void roundInto(float& value, Span limits) {
  value = static_cast<float>(hundredthsOf(std::clamp(value, limits.low, limits.high))) / kHundred;
}

void appendWhole(std::string& text, std::ptrdiff_t value) {
  std::array<char, 24> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

void appendRows(std::string& text, const Field& field) {
  for (int y = 0; y < field.size().y; ++y) {
    const std::span<const float> row{&field[{0, y}], static_cast<std::size_t>(field.size().x)};
    for (auto run = row.begin(); run != row.end();) {
      const auto end = std::find_if(run, row.end(), [&](float value) { return value != *run; });
      if (end - run > 1) {
        appendWhole(text, end - run);
        text += '*';
      }
      appendWhole(text, hundredthsOf(*run));
      text += end == row.end() ? '\n' : ' ';
      run = end;
    }
  }
}

class SourceReader {
 public:
  explicit SourceReader(std::string_view text) : lines_{split(text, '\n')} {}

  std::size_t lineNumber() const { return next_; }

  Result<Source> read() {
    if (!takeLine() || words_.size() != 2 || words_[0] != "ozterrain")
      return Error{"this is no terrain source, which begins with \"ozterrain 1\""};
    if (exactNumber(words_[1]) != kSourceVersion) {
      return Error{fmt::format("it has version {}, and this OzEdit reads version {}",
                               printable(words_[1]), kSourceVersion)};
    }
    if (!takeLine() || words_[0] != "size") return Error{"expected \"size X Y\""};
    const DVec2 size{number(1, {kLeastSide, kLongestSide}), number(2, {kLeastSide, kLongestSide})};
    source_ = flatSource(Cell{size});
    while (!fault_ && takeLine() && words_[0] != "end") readEntry();
    if (!fault_ && words_.empty()) fail("the file is cut short: its last line must be \"end\"");
    if (fault_) return *fault_;
    return rounded(std::move(source_));
  }

 private:
  bool takeLine() {
    words_.clear();
    while (words_.empty() && next_ < lines_.size()) {
      const std::string_view line = trim(lines_[next_++]);
      if (!line.starts_with('#')) words_ = splitAtSpaces(line);
    }
    return !words_.empty();
  }

  void fail(std::string cause) {
    if (!fault_) fault_ = Error{std::move(cause)};
  }

  std::string_view word(std::size_t index) const {
    return index < words_.size() ? words_[index] : "";
  }

  float number(std::size_t index, Span limits) {
    const std::optional<double> value = exactNumber(word(index));
    if (value && static_cast<float>(*value) >= limits.low &&
        static_cast<float>(*value) <= limits.high)
      return static_cast<float>(*value);
    fail(fmt::format("word {} must be a number from {} to {}, not \"{}\"", index + 1,
                     formatNumber(limits.low), formatNumber(limits.high), printable(word(index))));
    return limits.low;
  }

  template <typename Enum>
  Enum choice(std::span<const std::string_view> names) {
    const std::optional<Enum> value = named<Enum>(names, word(1));
    if (!value) fail(fmt::format("there is no {} \"{}\"", words_[0], printable(word(1))));
    return value.value_or(Enum{});
  }

  void readEntry() {
    constexpr std::array<std::string_view, 2> kEdges{"open", "closed"};
    constexpr Span kSeeds{0, 1 << 24};
    constexpr Span kUnit{-1, 1};
    const std::string_view key = words_[0];
    if (key == "seed") {
      source_.seed = static_cast<std::uint32_t>(number(1, kSeeds));
    } else if (key == "edge") {
      source_.closed = choice<int>(kEdges) == 1;
    } else if (key == "silent") {
      source_.sounds = false;
    } else if (key == "climate") {
      source_.climate = choice<Climate>(kClimateNames);
    } else if (key == "scenery") {
      source_.scenery = number(1, {0, kLongestSide});
    } else if (key == "sun") {
      source_.sun = {number(1, kUnit), number(2, kUnit), number(3, kUnit)};
    } else if (key == "sea") {
      source_.sea = number(1, kHeights);
    } else if (key == "snow") {
      source_.snowLine = number(1, kHeights);
    } else if (key == "lake" && source_.lakes.size() < kMostCurves) {
      source_.lakes.push_back({{number(1, kPlaces), number(2, kPlaces)}, number(3, kHeights)});
    } else if (key == "path" && source_.curves.size() < kMostCurves) {
      readCurve();
    } else if (key == "lake" || key == "path") {
      fail(fmt::format("a terrain holds at most {} {}s", kMostCurves, key));
    } else if (key == "heights") {
      readRows(source_.heights);
    } else if (key == "layer") {
      readRows(source_.layer(choice<Layer>(kLayerNames)));
    } else {
      fail(fmt::format("\"{}\" is no entry of a terrain source", printable(key)));
    }
  }

  void readCurve() {
    Curve curve{choice<CurveKind>(kCurveNames), number(2, kCurveSizes)};
    for (std::size_t at = 3; at < words_.size(); at += 3) {
      curve.points.push_back(
          {{number(at, kPlaces), number(at + 1, kPlaces)}, number(at + 2, kCurveWidths)});
    }
    if (curve.points.size() < 2 || curve.points.size() > kMostCurvePoints)
      fail(fmt::format("a path has from 2 to {} points", kMostCurvePoints));
    source_.curves.push_back(std::move(curve));
  }

  void readRows(Field& field) {
    for (int y = 0; y < field.size().y && !fault_; ++y) {
      takeLine();
      int x = 0;
      for (const std::string_view run : words_) {
        const char* end = run.data() + run.size();
        int count = 1;
        int value = 0;
        std::from_chars_result got = std::from_chars(run.data(), end, value);
        if (got.ec == std::errc{} && got.ptr != end && *got.ptr == '*') {
          count = value;
          got = std::from_chars(got.ptr + 1, end, value);
        }
        if (got.ec != std::errc{} || got.ptr != end || count < 1)
          return fail(fmt::format("\"{}\" is no whole number or COUNT*NUMBER", printable(run)));
        if (count > field.size().x - x)
          return fail(fmt::format("this row has over {} values", field.size().x));
        std::fill_n(&field[{x, y}], count, static_cast<float>(value) / kHundred);
        x += count;
      }
      if (x < field.size().x)
        fail(fmt::format("this row has {} values, and needs {}", x, field.size().x));
    }
  }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  std::vector<std::string_view> words_;
  Source source_;
  std::optional<Error> fault_;
};

}  // namespace

float usualWidth(CurveKind kind) {
  return std::array{8.0F, 4.0F, 8.0F, 1.5F}[static_cast<std::size_t>(kind)];
}

float usualSize(CurveKind kind) {
  return std::array{1.4F, 1.0F, 8.0F, 4.5F}[static_cast<std::size_t>(kind)];
}

Source flatSource(Cell cells) {
  Source source{.heights = Field{cells + 1}};
  source.layers.fill(source.heights);
  return source;
}

Result<void> checkSize(DVec2 size) {
  if (std::min(size.x, size.y) >= kLeastSide && std::max(size.x, size.y) <= kLongestSide) return {};
  return Error{fmt::format("Ground is from {} to {} a side, and this would be {} by {}", kLeastSide,
                           kLongestSide, formatNumber(size.x), formatNumber(size.y))};
}

Source rounded(Source source) {
  for (float& height : source.heights.values()) roundInto(height, kHeights);
  for (Field& layer : source.layers) {
    for (float& share : layer.values()) {
      if (share != 0) roundInto(share, kShares);
    }
  }
  const auto roundPlace = [](Vec2& place) {
    roundInto(place.x, kPlaces);
    roundInto(place.y, kPlaces);
  };
  for (Curve& curve : source.curves) {
    roundInto(curve.size, kCurveSizes);
    for (CurvePoint& point : curve.points) {
      roundPlace(point.at);
      roundInto(point.width, kCurveWidths);
    }
  }
  for (Lake& lake : source.lakes) {
    roundPlace(lake.at);
    roundInto(lake.level, kHeights);
  }
  if (source.sea) roundInto(*source.sea, kHeights);
  if (source.snowLine) roundInto(*source.snowLine, kHeights);
  roundInto(source.scenery, {0, kLongestSide});
  for (int axis = 0; axis < 3; ++axis) roundInto(source.sun[axis], {-1, 1});
  return source;
}

std::string sourceText(const Source& source) {
  const auto number = [](float value) { return formatRounded(value, 2); };
  std::string text = fmt::format(
      "ozterrain {}\nsize {} {}\nseed {}\nedge {}\nclimate {}\nscenery {}\nsun {} {} {}\n",
      kSourceVersion, source.cells().x, source.cells().y, source.seed,
      source.closed ? "closed" : "open", nameOf(kClimateNames, source.climate),
      number(source.scenery), number(source.sun.x), number(source.sun.y), number(source.sun.z));
  if (!source.sounds) text += "silent\n";
  if (source.sea) text += fmt::format("sea {}\n", number(*source.sea));
  if (source.snowLine) text += fmt::format("snow {}\n", number(*source.snowLine));
  for (const Lake& lake : source.lakes)
    text +=
        fmt::format("lake {} {} {}\n", number(lake.at.x), number(lake.at.y), number(lake.level));
  for (const Curve& curve : source.curves) {
    text += fmt::format("path {} {}", nameOf(kCurveNames, curve.kind), number(curve.size));
    for (const CurvePoint& point : curve.points)
      text +=
          fmt::format("  {} {} {}", number(point.at.x), number(point.at.y), number(point.width));
    text += '\n';
  }
  text += "heights\n";
  appendRows(text, source.heights);
  for (std::size_t layer = 0; layer < source.layers.size(); ++layer) {
    if (std::ranges::all_of(source.layers[layer].values(), [](float share) { return share == 0; }))
      continue;
    text += fmt::format("layer {}\n", kLayerNames[layer]);
    appendRows(text, source.layers[layer]);
  }
  return text + "end\n";
}

Result<Source> parseSource(std::string_view text, std::string_view name) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  SourceReader reader{text};
  Result<Source> source = reader.read();
  if (source) return source;
  return Error{
      fmt::format("{}:{}: {}", printable(name), reader.lineNumber(), source.error().message)};
}

}  // namespace oz::terrain
