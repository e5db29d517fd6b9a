#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace oz {

// A vector whose copies share their unchanged chunks, so that a snapshot of a large world is cheap
// to take, to hand to another thread, and to compare with an earlier one.
template <typename T>
class SharedVector {
 public:
  SharedVector() = default;

  explicit SharedVector(std::vector<T> values) : size_{values.size()} {
    for (std::size_t first = 0; first < size_; first += kChunkSize) {
      auto chunk = std::make_shared<Chunk>();
      const std::size_t count = std::min(kChunkSize, size_ - first);
      std::move(values.data() + first, values.data() + first + count, chunk->begin());
      chunks_.push_back(std::move(chunk));
    }
  }

  std::size_t size() const { return size_; }

  const T& operator[](std::size_t index) const {
    assert(index < size_);
    return (*chunks_[index / kChunkSize])[index % kChunkSize];
  }

  // Grows when the index is past the end.
  void set(std::size_t index, T value) { ownChunkAt(index)[index % kChunkSize] = std::move(value); }

  // The same for many, in this order. Neighbours share one copy of their chunk.
  using Changes = std::vector<std::pair<std::size_t, T>>;
  void set(Changes changes) {
    Chunk* own = nullptr;
    for (auto& [index, value] : changes) {
      if (!own || own != chunkAt(index)) own = &ownChunkAt(index);
      (*own)[index % kChunkSize] = std::move(value);
      size_ = std::max(size_, index + 1);
    }
  }

  // The indices at which the two differ. A place past the end counts as a default value.
  std::vector<std::size_t> differences(const SharedVector& other) const {
    std::vector<std::size_t> indices;
    const T none{};
    const std::size_t longest = std::max(size_, other.size_);
    for (std::size_t first = 0; first < longest; first += kChunkSize) {
      const Chunk* mine = chunkAt(first);
      const Chunk* theirs = other.chunkAt(first);
      if (mine == theirs) continue;
      for (std::size_t offset = 0; offset < kChunkSize; ++offset) {
        const T& a = mine ? (*mine)[offset] : none;
        const T& b = theirs ? (*theirs)[offset] : none;
        if (a != b) indices.push_back(first + offset);
      }
    }
    return indices;
  }

 private:
  static constexpr std::size_t kChunkSize = 64;
  using Chunk = std::array<T, kChunkSize>;

  const Chunk* chunkAt(std::size_t index) const {
    return index / kChunkSize < chunks_.size() ? chunks_[index / kChunkSize].get() : nullptr;
  }

  // A chunk is never written in place: another thread may be reading it.
  Chunk& ownChunkAt(std::size_t index) {
    size_ = std::max(size_, index + 1);
    while (chunks_.size() * kChunkSize < size_) chunks_.push_back(std::make_shared<Chunk>());
    auto chunk = std::make_shared<Chunk>(*chunks_[index / kChunkSize]);
    chunks_[index / kChunkSize] = chunk;
    return *chunk;
  }

  std::vector<std::shared_ptr<const Chunk>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace oz
