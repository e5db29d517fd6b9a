// The protocol's frames, and the loop round the server.

#include "lsp/serve.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "lsp/server.hpp"

namespace oz::lsp {
namespace {

// The largest file, with room for its escapes.
constexpr std::size_t kLargestMessage = 2 * limits::kFileBytes;
constexpr std::chrono::seconds kDiskInterval{2};

// In lower case. Of a long one only the end is kept, where a header may follow a stray body.
std::optional<std::string> readHeaderLine(std::FILE* input) {
  constexpr std::size_t kKept = 256;
  std::string line;
  for (int c = std::getc(input); c != '\n'; c = std::getc(input)) {
    if (c == EOF) return std::nullopt;
    if (line.size() == 2 * kKept) line.erase(0, kKept);
    line += static_cast<char>(c);
  }
  return lowerCase(trim(line));
}

// What is over the limit is read and dropped. None at the end of the input.
std::optional<Result<Json>> readBody(std::FILE* input, std::size_t length) {
  std::string body;
  std::array<char, BUFSIZ> block{};
  for (std::size_t left = length; left > 0;) {
    const std::size_t count = std::fread(block.data(), 1, std::min(left, block.size()), input);
    if (count == 0) return std::nullopt;
    if (length <= kLargestMessage) body.append(block.data(), count);
    left -= count;
  }
  if (length > kLargestMessage) return Result<Json>{Error{"The message is over 128 MiB"}};
  try {
    return std::optional<Result<Json>>{std::in_place, Json::parse(body)};
  } catch (const Json::exception& error) {
    return Result<Json>{Error{error.what()}};
  }
}

std::optional<Result<Json>> readMessage(std::FILE* input) {
  constexpr std::string_view kLengthHeader = "content-length:";
  std::optional<std::size_t> length;
  for (bool hasHeader = false;;) {
    const std::optional<std::string> line = readHeaderLine(input);
    if (!line) return std::nullopt;
    if (line->empty() && hasHeader) break;
    hasHeader = !line->empty();
    const std::size_t at = line->rfind(kLengthHeader);
    if (at == line->npos) continue;
    const std::string_view digits = trim(std::string_view{*line}.substr(at + kLengthHeader.size()));
    std::size_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault == std::errc{} && end == digits.data() + digits.size()) length = value;
  }
  if (!length) return Result<Json>{Error{"The header has no Content-Length that is a number"}};
  return readBody(input, *length);
}

// Between the thread that reads, the server's jobs and the loop.
class Inbox {
 public:
  struct Delivery {
    std::vector<Result<Json>> messages;
    bool isLast = false;
  };

  template <typename Change>
  void update(const Change& change) {
    const std::scoped_lock lock{mutex_};
    change(waiting_);
    isStirred_ = true;
    stirred_.notify_one();
  }

  // None if nothing has happened for a while.
  std::optional<Delivery> take() {
    std::unique_lock lock{mutex_};
    if (!stirred_.wait_for(lock, kDiskInterval, [&] { return isStirred_; })) return std::nullopt;
    isStirred_ = false;
    return std::exchange(waiting_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable stirred_;
  Delivery waiting_;
  bool isStirred_ = false;
};

// It stops after `exit`, since nothing could wake it from another read.
void readMessages(std::FILE* input, Inbox& inbox) {
  while (std::optional<Result<Json>> message = readMessage(input)) {
    const bool isExit = *message && methodOf(**message) == "exit";
    inbox.update([&](Inbox::Delivery& next) { next.messages.push_back(*std::move(message)); });
    if (isExit) break;
  }
  inbox.update([](Inbox::Delivery& next) { next.isLast = true; });
}

}  // namespace

int serve(std::FILE* input, std::FILE* output, const std::optional<Path>& root) {
  const auto send = [output](const Json& message) {
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::string frame = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
    std::fwrite(frame.data(), 1, frame.size(), output);
    std::fflush(output);
  };
  Inbox inbox;
  Server server{send, [&inbox] { inbox.update([](Inbox::Delivery&) {}); }, root};
  const std::jthread reader{[&] { readMessages(input, inbox); }};
  for (;;) {
    const std::optional<Inbox::Delivery> delivery = inbox.take();
    delivery ? server.receive(delivery->messages) : server.lookAtDisk();
    if (delivery && delivery->isLast) return server.isShutDown() ? 0 : 1;
    server.work();
  }
}

}  // namespace oz::lsp
