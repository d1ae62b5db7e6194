// What cpp-httplib reads and writes: a request line that has already been received, and then the
// reply. Internal to api/http.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "api/http/transport/connection.h"
#include "api/http/transport/httplib_internals.h"

namespace adjutant::api::http {

class MessageStream final : public BasicStream {
 public:
  explicit MessageStream(Connection& connection) : connection_(connection) {}

  void begin_request(std::string head);

  ssize_t read(char* into, std::size_t size) override;
  // Buffered: cpp-httplib writes a reply's head and body apart, which would wake the client twice.
  ssize_t write(const char* bytes, std::size_t size) override;
  bool flush();

 private:
  Connection& connection_;
  std::string head_;
  std::string_view unread_head_;
  std::string unsent_;
};

}  // namespace adjutant::api::http
