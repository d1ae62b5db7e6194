// The listening socket, and ownership of a socket's descriptor. Internal to api/http.
#pragma once

#include <string>
#include <utility>

namespace adjutant::api::http {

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
