// One client's bytes, plain or through TLS, with a deadline on every wait. Internal to api/http.
//
// cpp-httplib's own connections wake every 11 ms while idle, restart their timeout at each byte,
// and lose a request that arrives in the same packet as the one before.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "api/http/transport/socket.h"
#include "api/http/transport/tls.h"

namespace adjutant::api::http {

using Clock = std::chrono::steady_clock;

class Connection {
 public:
  Connection(Socket socket, const TlsContext& tls, Clock::duration timeout);

  // Gives the client one timeout from now. Each byte that it sends earns a little more, so a large
  // upload on a poor network finishes, and a trickle does not.
  void restart_deadline();
  [[nodiscard]] bool timed_out() const { return Clock::now() >= deadline_; }

  // Waits for more bytes. False if the client has closed, or the deadline has passed.
  bool receive();
  [[nodiscard]] std::string_view received() const;
  void consume(std::size_t count) { consumed_ += count; }

  // False if the client has closed, or has taken nothing for a whole timeout.
  bool send(std::string_view bytes);

  // Ends the connection in good order.
  void finish();

  [[nodiscard]] bool gone() const;
  [[nodiscard]] const std::string& address() const { return address_; }

  // These three may be called from any thread.
  [[nodiscard]] std::optional<Clock::time_point> waiting_since() const;
  void stop_receiving();
  void abort();

 private:
  // What one try at reading or writing did: moved bytes, must wait for a poll event, or neither.
  struct Attempt {
    std::size_t bytes = 0;
    short wait_for = 0;
  };

  Attempt try_read(char* into, std::size_t size);
  Attempt try_write(std::string_view bytes);
  [[nodiscard]] Attempt outcome(long result, short event) const;
  bool wait(short event, Clock::time_point deadline);

  static constexpr Clock::time_point kNotWaiting = Clock::time_point::max();

  Socket socket_;
  std::unique_ptr<SSL, void (*)(SSL*)> tls_;
  std::string address_;
  Clock::duration timeout_;
  Clock::time_point deadline_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  std::atomic<Clock::time_point> waiting_since_ = Clock::now();
};

}  // namespace adjutant::api::http
