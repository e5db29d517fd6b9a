#include "format/package/package.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <vector>

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz {
namespace {

constexpr std::string_view kWorldMagic = "OZWN";
constexpr std::string_view kGenericMagic = "OPZK";
constexpr std::uint64_t kPackageVersion = 1;
constexpr std::uint64_t kPackedBit = 1;
constexpr std::size_t kPackageHeaderBytes = 28;
constexpr std::size_t kIndexEntryBytes = 156;
constexpr std::size_t kEntryNameBytes = 128;
constexpr std::size_t kLeastBytesToPack = 512;
// Deflate cannot shrink anything further, so a larger claim is refused before memory is taken.
constexpr std::uint64_t kBestDeflateRatio = 1032;

// Where a little-endian number stands in the header or in an index entry.
struct Slot {
  std::size_t at;
  std::size_t size;

  std::uint64_t read(std::string_view record) const { return littleEndianAt(record, at, size); }

  void write(std::string& record, std::uint64_t value) const {
    for (std::size_t index = 0; index < size; ++index) {
      record[at + index] = static_cast<char>(value >> (8 * index));
    }
  }
};

constexpr Slot kVersionSlot{4, 2};
constexpr Slot kPackageFlagsSlot{6, 2};
constexpr Slot kCountSlot{8, 4};
constexpr Slot kIndexOffsetSlot{12, 4};
constexpr Slot kIndexSizeSlot{16, 4};

constexpr Slot kDataOffsetSlot{128, 8};
constexpr Slot kSizeSlot{136, 8};
constexpr Slot kStoredSizeSlot{144, 8};
constexpr Slot kEntryFlagsSlot{152, 4};

struct IndexEntry {
  std::string_view name;
  std::string_view stored;
  std::size_t size = 0;
  bool packed = false;
};

Error entryError(std::string_view name, std::string_view cause) {
  return Error{fmt::format("the package's entry \"{}\" {}", printable(name), cause)};
}

std::optional<std::string_view> sliceOf(std::string_view bytes, std::uint64_t offset,
                                        std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) return {};
  return bytes.substr(offset, size);
}

// Counts an entry towards the package's total.
Result<void> admitEntry(std::string_view name, std::uint64_t size, std::uint64_t& total) {
  if (Result<void> named = checkEntryName(name); !named) return named;
  if (size > limits::kFileBytes) return entryError(name, "is over the limit of 64 MiB a file");
  total += size;
  if (total > kMostPackageBytes) {
    return Error{"the package's entries are over the limit of 256 MiB in all"};
  }
  return {};
}

Result<std::string_view> findIndex(std::string_view bytes) {
  if (!isPackage(bytes)) return Error{"it is not a package: it begins with neither OZWN nor OPZK"};
  if (bytes.size() < kPackageHeaderBytes) return Error{"the package is cut short in its header"};
  if (const std::uint64_t version = kVersionSlot.read(bytes); version != kPackageVersion) {
    return Error{fmt::format("the package has version {}, and only 1 is known", version)};
  }
  const std::uint64_t size = kIndexSizeSlot.read(bytes);
  if (size != kCountSlot.read(bytes) * kIndexEntryBytes) {
    return Error{"the package is damaged: the size of its index does not fit its count of entries"};
  }
  const auto index = sliceOf(bytes, kIndexOffsetSlot.read(bytes), size);
  if (!index) return Error{"the package is cut short: its index lies beyond its end"};
  return *index;
}

Result<std::vector<IndexEntry>> readIndex(std::string_view bytes) {
  const Result<std::string_view> index = findIndex(bytes);
  if (!index) return index.error();
  std::vector<IndexEntry> entries;
  std::uint64_t total = 0;
  std::uint64_t totalStored = 0;
  for (std::size_t at = 0; at < index->size(); at += kIndexEntryBytes) {
    const std::string_view record = index->substr(at, kIndexEntryBytes);
    const std::string_view name = record.substr(0, std::min(record.find('\0'), kEntryNameBytes));
    const std::uint64_t size = kSizeSlot.read(record);
    if (const Result<void> fits = admitEntry(name, size, total); !fits) return fits.error();
    const auto stored = sliceOf(bytes, kDataOffsetSlot.read(record), kStoredSizeSlot.read(record));
    if (!stored) return entryError(name, "lies beyond the package's end");
    const bool packed =
        (kPackageFlagsSlot.read(bytes) & kEntryFlagsSlot.read(record) & kPackedBit) != 0;
    if (packed ? size > stored->size() * kBestDeflateRatio : size != stored->size()) {
      return entryError(name, "is damaged: its size does not fit what is stored");
    }
    // Else many entries could each make us inflate the same long stream of nothing.
    totalStored += stored->size();
    if (totalStored > kMostPackageBytes) return Error{"the package is damaged: entries overlap"};
    entries.push_back({name, *stored, size, packed});
  }
  return entries;
}

std::optional<std::string> inflated(std::string_view stored, std::size_t size) {
  // One spare byte shows a stream that is longer than it claims.
  std::string bytes(size + 1, '\0');
  auto written = static_cast<uLongf>(bytes.size());
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data()), &written,
                 reinterpret_cast<const Bytef*>(stored.data()), static_cast<uLong>(stored.size()));
  if (status != Z_OK || written != size) return {};
  bytes.pop_back();
  return bytes;
}

Result<std::string> unpacked(const IndexEntry& entry) {
  if (!entry.packed) return std::string{entry.stored};
  std::optional<std::string> bytes = inflated(entry.stored, entry.size);
  if (!bytes) return entryError(entry.name, "is damaged: it does not unpack to its size");
  return *std::move(bytes);
}

// None where packing gains nothing.
std::optional<std::string> deflated(std::string_view bytes) {
  if (bytes.size() < kLeastBytesToPack) return {};
  std::string stored(bytes.size() - 1, '\0');
  auto written = static_cast<uLongf>(stored.size());
  const int status =
      compress(reinterpret_cast<Bytef*>(stored.data()), &written,
               reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
  if (status != Z_OK) return {};
  stored.resize(written);
  return stored;
}

}  // namespace

bool isPackage(std::string_view bytes) {
  return bytes.starts_with(kWorldMagic) || bytes.starts_with(kGenericMagic);
}

Result<void> checkEntryName(std::string_view name) {
  if (name.empty()) return Error{"an entry of the package has no name"};
  if (name.size() >= kEntryNameBytes) {
    return entryError(name, "has a name over the limit of 127 bytes");
  }
  if (name.starts_with('/')) return entryError(name, "is an absolute path");
  if (name.find('\\') != std::string_view::npos) return entryError(name, "holds a backslash");
  if (name.find(':') != std::string_view::npos) {
    return entryError(name, "holds a colon, which names a drive on Windows");
  }
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    return entryError(name, "holds a control character");
  }
  for (const std::string_view part : split(name, '/')) {
    // Windows drops the dots and spaces that end a name, so ".. " climbs too.
    if (part.find_first_not_of(". ") != std::string_view::npos) continue;
    if (part.starts_with("..")) return entryError(name, "leads out of its folder by \"..\"");
    return entryError(name, "has a part with no name");
  }
  return {};
}

Result<PackageFiles> readPackage(std::string_view bytes) {
  const Result<std::vector<IndexEntry>> entries = readIndex(bytes);
  if (!entries) return entries.error();
  PackageFiles files;
  for (const IndexEntry& entry : *entries) {
    Result<std::string> data = unpacked(entry);
    if (!data) return data.error();
    if (!files.emplace(entry.name, *std::move(data)).second) {
      return entryError(entry.name, "is listed twice");
    }
  }
  return files;
}

Result<std::vector<std::string>> listPackage(std::string_view bytes) {
  const Result<std::vector<IndexEntry>> entries = readIndex(bytes);
  if (!entries) return entries.error();
  std::vector<std::string> names;
  for (const IndexEntry& entry : *entries) names.emplace_back(entry.name);
  return names;
}

Result<std::string> readPackageEntry(std::string_view bytes, std::string_view name) {
  const Result<std::vector<IndexEntry>> entries = readIndex(bytes);
  if (!entries) return entries.error();
  const auto entry = std::ranges::find(*entries, name, &IndexEntry::name);
  if (entry == entries->end()) return entryError(name, "does not exist");
  return unpacked(*entry);
}

Result<std::string> writePackage(const PackageFiles& files, PackageKind kind) {
  std::string bytes{kind == PackageKind::World ? kWorldMagic : kGenericMagic};
  bytes.resize(kPackageHeaderBytes);
  std::string index;
  std::uint64_t total = 0;
  for (const auto& [name, data] : files) {
    if (const Result<void> fits = admitEntry(name, data.size(), total); !fits) return fits.error();
    const std::optional<std::string> packed = deflated(data);
    const std::string& stored = packed ? *packed : data;
    std::string record = name;
    record.resize(kIndexEntryBytes);
    kDataOffsetSlot.write(record, bytes.size());
    kSizeSlot.write(record, data.size());
    kStoredSizeSlot.write(record, stored.size());
    if (packed) {
      kEntryFlagsSlot.write(record, kPackedBit);
      kPackageFlagsSlot.write(bytes, kPackedBit);
    }
    index += record;
    bytes += stored;
    if (bytes.size() + index.size() > limits::kFileBytes) {
      return Error{"the package would be over the limit of 64 MiB a file"};
    }
  }
  kVersionSlot.write(bytes, kPackageVersion);
  kCountSlot.write(bytes, files.size());
  kIndexOffsetSlot.write(bytes, bytes.size());
  kIndexSizeSlot.write(bytes, index.size());
  return bytes + index;
}

std::optional<std::string> worldEntry(const PackageFiles& files) {
  if (files.contains(std::string{kWorldFileName})) return std::string{kWorldFileName};
  for (const auto& entry : files) {
    if (split(entry.first, '/').back() == kWorldFileName) return entry.first;
  }
  return {};
}

}  // namespace oz
