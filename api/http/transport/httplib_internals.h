// All that depends on cpp-httplib's protected members, or on its version. Internal to api/http.
//
// The library has no public way to answer a request on a connection that it did not accept, and
// Debian 12's version cannot run ours (docs/development.md says why).
#pragma once

#include <httplib.h>

#include <ctime>
#include <functional>
#include <string>

namespace adjutant::api::http {

// Leaves only `read` and `write` to implement. Versions differ in which of these functions they
// declare, so none can say `override`.
// NOLINTBEGIN(modernize-use-override)
class BasicStream : public httplib::Stream {
 public:
  bool is_readable() const { return true; }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  std::time_t duration() const { return 0; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  // Given the real descriptor, older versions answer 500 past select()'s limit of 1,023.
  socket_t socket() const { return 0; }
};
// NOLINTEND(modernize-use-override)

// A server that never listens and has no threads. Its handlers are set in the usual way.
class RequestProcessor : public httplib::Server {
 public:
  using HeadHandler = std::function<void(httplib::Request&)>;

  // A server with no listening socket would end every streamed reply at once.
  RequestProcessor() { svr_sock_ = 0; }

  // Reads one request and writes its reply. `on_head` may change the request before it is routed.
  // False if the reply could not be written.
  template <class Stream>
  bool process(Stream& stream, const HeadHandler& on_head) {
    bool closed = false;
    if constexpr (requires { process_request(stream, false, closed, on_head); }) {
      return process_request(stream, false, closed, on_head);
    } else {
      // Later versions take the address and port of each end.
      return process_request(stream, "", 0, "", 0, false, closed, on_head);
    }
  }
};

}  // namespace adjutant::api::http
