// The listening socket, ownership of a socket's descriptor, and IP addresses.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace adjutant::api::http {

inline constexpr int kHighestPort = 65535;

// The host of "host:port". An IPv6 address keeps its brackets.
[[nodiscard]] std::string_view host_in(std::string_view authority);
// IPv4, or IPv6 with or without brackets.
[[nodiscard]] bool is_ip_address(std::string_view text);
// Whether this address or host can only be the machine itself.
[[nodiscard]] bool is_loopback(std::string_view host);

class Socket {
 public:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~Socket();

  // Throws StartError.
  [[nodiscard]] static Socket listen(const std::string& host, int port);

  // Blocks for the next client, and gives a socket that never blocks. Sets errno if it is not
  // valid.
  [[nodiscard]] Socket accept() const;

  [[nodiscard]] bool valid() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] int local_port() const;
  [[nodiscard]] std::string peer_address() const;

 private:
  int descriptor_;
};

}  // namespace adjutant::api::http
