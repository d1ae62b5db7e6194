#include "api/http/transport/message_stream.h"

#include <utility>

#include "api/http/limits.h"

namespace adjutant::api::http {
namespace {

constexpr std::size_t kMaxBuffered = 64 * kKiB;

}  // namespace

void MessageStream::begin_request(std::string head) {
  head_ = std::move(head);
  unread_head_ = head_;
}

ssize_t MessageStream::read(char* into, std::size_t size) {
  const std::size_t count = unread_head_.copy(into, size);
  unread_head_.remove_prefix(count);
  return static_cast<ssize_t>(count);
}

ssize_t MessageStream::write(const char* bytes, std::size_t size) {
  if (unsent_.size() + size <= kMaxBuffered) {
    unsent_.append(bytes, size);
  } else if (!flush() || !connection_.send({bytes, size})) {
    return -1;
  }
  return static_cast<ssize_t>(size);
}

bool MessageStream::flush() { return connection_.send(std::exchange(unsent_, {})); }

}  // namespace adjutant::api::http
