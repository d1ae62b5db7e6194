#include "api/http/transport/connection.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <new>
#include <utility>

#include "api/http/limits.h"

namespace adjutant::api::http {
namespace {

constexpr std::size_t kReadSize = 4 * kKiB;
constexpr std::size_t kWriteSize = kMiB;
constexpr std::chrono::microseconds kTimeEarnedPerByte{250};  // Keeps up with 4 kB a second.
constexpr std::chrono::seconds kLinger{5};

}  // namespace

Connection::Connection(Socket socket, const TlsContext& tls, Clock::duration timeout)
    : socket_(std::move(socket)),
      tls_(tls ? SSL_new(tls.get()) : nullptr, SSL_free),
      address_(socket_.peer_address()),
      timeout_(timeout) {
  if (!tls) return;
  if (!tls_ || SSL_set_fd(tls_.get(), socket_.descriptor()) != 1) throw std::bad_alloc();
  SSL_set_accept_state(tls_.get());  // The first read then shakes hands.
}

void Connection::restart_deadline() { deadline_ = Clock::now() + timeout_; }

bool Connection::receive() {
  buffer_.erase(0, std::exchange(consumed_, 0));
  std::array<char, kReadSize> bytes;
  for (;;) {
    const Attempt attempt = try_read(bytes.data(), bytes.size());
    if (attempt.bytes > 0) {
      buffer_.append(bytes.data(), attempt.bytes);
      const Clock::duration earned = kTimeEarnedPerByte * static_cast<long>(attempt.bytes);
      deadline_ = std::min(deadline_ + earned, Clock::now() + timeout_);
      waiting_since_ = kNotWaiting;
      return true;
    }
    if (!wait(attempt.wait_for, deadline_)) return false;
  }
}

std::string_view Connection::received() const {
  return std::string_view(buffer_).substr(consumed_);
}

bool Connection::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const Attempt attempt = try_write(bytes.substr(0, kWriteSize));
    bytes.remove_prefix(attempt.bytes);
    if (attempt.bytes == 0 && !wait(attempt.wait_for, Clock::now() + timeout_)) return false;
  }
  return true;
}

// Closing with bytes unread resets the connection, and a client that is still sending a refused
// body would lose the refusal. So what it sends is thrown away for a while.
void Connection::finish() {
  if (tls_) SSL_shutdown(tls_.get());
  shutdown(socket_.descriptor(), SHUT_WR);
  const Clock::time_point deadline = Clock::now() + kLinger;
  std::array<char, kReadSize> ignored;
  while (wait(POLLIN, deadline)) {
    if (recv(socket_.descriptor(), ignored.data(), ignored.size(), 0) <= 0) return;
  }
}

bool Connection::gone() const {
  pollfd watched{.fd = socket_.descriptor(), .events = POLLRDHUP};
  return poll(&watched, 1, 0) > 0;
}

std::optional<Clock::time_point> Connection::waiting_since() const {
  const Clock::time_point since = waiting_since_;
  if (since == kNotWaiting) return std::nullopt;
  return since;
}

void Connection::stop_receiving() { shutdown(socket_.descriptor(), SHUT_RD); }

void Connection::abort() { shutdown(socket_.descriptor(), SHUT_RDWR); }

Connection::Attempt Connection::try_read(char* into, std::size_t size) {
  if (!tls_) return outcome(recv(socket_.descriptor(), into, size, 0), POLLIN);
  ERR_clear_error();
  return outcome(SSL_read(tls_.get(), into, static_cast<int>(size)), POLLIN);
}

Connection::Attempt Connection::try_write(std::string_view bytes) {
  if (!tls_) return outcome(::send(socket_.descriptor(), bytes.data(), bytes.size(), 0), POLLOUT);
  ERR_clear_error();
  return outcome(SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size())), POLLOUT);
}

Connection::Attempt Connection::outcome(long result, short event) const {
  if (result > 0) return {.bytes = static_cast<std::size_t>(result)};
  if (!tls_) {
    const bool try_again = result < 0 && (errno == EAGAIN || errno == EINTR);
    return try_again ? Attempt{.wait_for = event} : Attempt{};
  }
  switch (SSL_get_error(tls_.get(), static_cast<int>(result))) {
    case SSL_ERROR_WANT_READ: return {.wait_for = POLLIN};
    case SSL_ERROR_WANT_WRITE: return {.wait_for = POLLOUT};
    default: return {};
  }
}

bool Connection::wait(short event, Clock::time_point deadline) {
  if (event == 0) return false;
  if (!waiting_since()) waiting_since_ = Clock::now();
  pollfd watched{.fd = socket_.descriptor(), .events = event};
  int ready = 0;
  do {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    ready = left.count() > 0 ? poll(&watched, 1, static_cast<int>(left.count())) : 0;
  } while (ready < 0 && errno == EINTR);
  waiting_since_ = kNotWaiting;
  return ready > 0;
}

}  // namespace adjutant::api::http
