#include "export/record.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "base/text.hpp"
#include "format/ozone/comments.hpp"

namespace oz {
namespace {

constexpr std::string_view kRecordHeader = "ozedit-exports 1\n";

}  // namespace

std::string checksumOfBytes(std::string_view bytes) {
  const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
  return fmt::format("{:08x}{:08x}-{}", crc32_z(0, data, bytes.size()),
                     adler32_z(1, data, bytes.size()), bytes.size());
}

Path exportRecordFile(const Path& stateFolder, const Path& world) {
  if (stateFolder.empty() || world.empty()) return {};
  std::error_code ignored;
  const Path real = std::filesystem::weakly_canonical(world, ignored);
  return stateFolder / "exports" / checksumOfBytes(pathText(real));
}

ExportRecord readExportRecord(const Path& file) {
  constexpr std::size_t kFields = 4;
  const std::string text = readFile(file).value_or("");
  ExportRecord record;
  if (!text.starts_with(kRecordHeader)) return record;
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string_view> words = splitAtSpaces(line);
    if (words.size() != kFields) continue;
    record[pathFromText(percentDecoded(words[0]))] = {
        std::string{words[1]}, pathFromText(percentDecoded(words[2])), words[3] == "new"};
  }
  return record;
}

std::string exportRecordText(const ExportRecord& record) {
  std::string text{kRecordHeader};
  for (const auto& [file, exported] : record) {
    text +=
        fmt::format("{} {} {} {}\n", percentEncoded(pathText(file)), exported.checksum,
                    percentEncoded(pathText(exported.target)), exported.wasNew ? "new" : "over");
  }
  return text;
}

}  // namespace oz
