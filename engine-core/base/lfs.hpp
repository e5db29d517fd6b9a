#pragma once

#include <string_view>

// Git LFS keeps a small text in the place of a file, until the file is fetched.
namespace oz {

inline constexpr std::string_view kUnfetchedLfs =
    "it is a Git LFS pointer, and the file itself was not fetched. Run git lfs pull";

constexpr bool isLfsPointer(std::string_view bytes) {
  constexpr std::size_t kLongestPointer = 1024;
  return bytes.size() < kLongestPointer && bytes.starts_with("version https://git-lfs");
}

}  // namespace oz
