#include "format/package/package.hpp"

#include "support/catch.hpp"

namespace oz {
namespace {

using namespace std::string_literals;

constexpr std::size_t kRecordBytes = 156;

std::string littleEndian(std::uint64_t value, std::size_t size) {
  std::string bytes;
  for (std::size_t index = 0; index < size; ++index) bytes += static_cast<char>(value >> 8 * index);
  return bytes;
}

struct Record {
  std::string name;
  std::uint64_t size = 0;
  bool packed = false;
};

// A package laid out by hand. Every entry points at the same stored bytes.
std::string packageOf(const std::string& stored, const std::vector<Record>& records) {
  std::string bytes = "OZWN" + littleEndian(1, 2) + littleEndian(records[0].packed ? 1 : 0, 2) +
                      littleEndian(records.size(), 4) + littleEndian(28 + stored.size(), 4) +
                      littleEndian(kRecordBytes * records.size(), 4) + littleEndian(0, 8) + stored;
  for (Record record : records) {
    record.name.resize(128);
    bytes += record.name + littleEndian(28, 8) + littleEndian(record.size, 8) +
             littleEndian(stored.size(), 8) + littleEndian(record.packed ? 1 : 0, 4);
  }
  return bytes;
}

std::string refusalOf(std::string_view bytes) {
  const Result<PackageFiles> files = readPackage(bytes);
  return files ? "taken" : files.error().message;
}

bool mentions(const std::string& message, const std::string& part) {
  UNSCOPED_INFO(message);
  return message.find(part) != std::string::npos;
}

const std::string kHelloStream = "\x78\x9c\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15"s;

}  // namespace

TEST_CASE("a package is written and read in the game's layout") {
  CHECK(*writePackage({{"World.ozone", "hello"}}) == packageOf("hello", {{"World.ozone", 5}}));
  CHECK(*readPackage(packageOf(kHelloStream, {{"a/b", 5, true}})) ==
        PackageFiles{{"a/b", "hello"}});
  CHECK(writePackage({}, PackageKind::Generic)->starts_with("OPZK"));
}

TEST_CASE("an entry is packed from 512 bytes on, and every file comes back") {
  const PackageFiles files{{"empty", ""},
                           {"Music/Lied für 海.mp3", std::string(100'000, 'x')},
                           {std::string(127, 'n'), "a\0b"s},
                           {"a..b/..c", "dots"}};
  CHECK(*readPackage(*writePackage(files)) == files);
  CHECK(writePackage({{"a", std::string(511, 'x')}})->size() == 28 + 511 + kRecordBytes);
  CHECK(writePackage({{"a", std::string(512, 'x')}})->size() < 28 + 50 + kRecordBytes);
}

TEST_CASE("an entry is raw unless the header's bit is set too") {
  std::string bytes = packageOf("hello", {{"a", 5, true}});
  bytes[6] = 0;
  CHECK(readPackage(bytes)->at("a") == "hello");
}

TEST_CASE("the world is World.ozone, or else the first entry of that base name") {
  CHECK(worldEntry({{"A/World.ozone", ""}, {"World.ozone", ""}}) == "World.ozone");
  CHECK(worldEntry({{"AWorld.ozone", ""}, {"B/World.ozone", ""}, {"C/World.ozone", ""}}) ==
        "B/World.ozone");
  CHECK(!worldEntry({{"notes.txt", ""}}));
}

TEST_CASE("a name that could leave the folder is refused, in reading and in writing") {
  const std::pair<std::string, std::string> cases[] = {{"/tmp/a", "absolute"},
                                                       {"../a", "leads out"},
                                                       {"a/../../b", "leads out"},
                                                       {"a/.. /b", "leads out"},
                                                       {"a\\b", "backslash"},
                                                       {"C:/a", "drive"},
                                                       {"C:a", "drive"},
                                                       {"a//b", "no name"},
                                                       {"", "no name"},
                                                       {"a\nb", "control"},
                                                       {std::string(128, 'n'), "127 bytes"}};
  for (const auto& [name, cause] : cases) {
    CHECK(mentions(refusalOf(packageOf("x", {{name, 1}})), cause));
    CHECK(!writePackage({{name, "x"}}));
  }
  CHECK(mentions(refusalOf(packageOf("x", {{"../a", 1}})), "\"../a\""));
}

TEST_CASE("a damaged package is refused with the cause") {
  const std::string whole = packageOf(kHelloStream, {{"a", 5, true}});
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK(!readPackage(whole.substr(0, size)));
  }
  const auto with = [&](std::size_t at, const std::string& bytes) {
    return refusalOf(std::string{whole}.replace(at, bytes.size(), bytes));
  };
  CHECK(mentions(with(4, "\2"), "version 2"));
  CHECK(mentions(with(8, "\2"), "count of entries"));
  CHECK(mentions(with(32, "?"), "does not unpack"));
  CHECK(mentions(with(whole.size() - 28, littleEndian(~0ULL, 8)), "beyond"));
  CHECK(mentions(refusalOf(packageOf(kHelloStream, {{"a", 4, true}})), "does not unpack"));
  CHECK(mentions(refusalOf(packageOf(kHelloStream, {{"a", 6, true}})), "does not unpack"));
  CHECK(mentions(refusalOf(packageOf("x", {{"a", 2}})), "does not fit"));
  CHECK(mentions(refusalOf(packageOf("x", {{"a", 1}, {"a", 1}})), "twice"));
}

TEST_CASE("a bomb is refused before anything is unpacked") {
  constexpr std::uint64_t kMiB = 1U << 20U;
  const std::string stored(kMiB, 'x');
  CHECK(mentions(refusalOf(packageOf(stored, {{"a", 65 * kMiB, true}})), "64 MiB"));
  CHECK(mentions(refusalOf(packageOf(stored, std::vector<Record>(5, {"a", 60 * kMiB, true}))),
                 "256 MiB"));
  CHECK(
      mentions(refusalOf(packageOf(stored, std::vector<Record>(300, {"a", 0, true}))), "overlap"));
  CHECK(mentions(refusalOf(packageOf(kHelloStream, {{"a", kMiB, true}})), "does not fit"));
}

}  // namespace oz
