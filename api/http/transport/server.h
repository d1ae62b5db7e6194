// Serves a router's routes over HTTP or HTTPS, from construction until `stop`.
//
// Every connection has a thread of its own, so an idle or slow client holds up nobody else. Every
// error is a problem document. A write that a browser sends from another site is refused. The log
// names a request's route, never its address or headers, so it cannot hold a token.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "api/http/router.h"
#include "api/http/transport/log.h"
#include "api/http/transport/metrics.h"
#include "api/http/transport/proxy.h"

namespace adjutant::api::http {

// The paths of two PEM files.
struct TlsFiles {
  std::string certificate;
  std::string key;
};

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 0;  // 0 picks a free one.
  std::optional<TlsFiles> tls;
  std::optional<PublicUrl> public_url;  // If it is behind a proxy.
  Log log;
  std::shared_ptr<Metrics> metrics = std::make_shared<Metrics>();

  // Where a large body is kept while it is handled. If empty, the system's temporary directory.
  std::string spool_directory;

  // At this many, a new connection evicts the one that has kept the server waiting longest.
  std::size_t max_connections = 2000;
  // Streams past this many get a 503, which leaves the other connections for writers.
  std::size_t max_streams = 1500;
  // How long a client may stay idle, take over a request's headers, or stall.
  std::chrono::milliseconds client_timeout = std::chrono::seconds(60);
  // How often a quiet stream sends a comment, which shows each end that the other is there.
  std::chrono::milliseconds heartbeat = std::chrono::seconds(15);
};

// The server could not start. The message is for the person who started it.
class StartError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Server {
 public:
  // Is listening when it returns, or throws StartError.
  explicit Server(Router router, ServerOptions options = {});
  ~Server();

  [[nodiscard]] int port() const;
  [[nodiscard]] std::string url() const;  // Such as http://127.0.0.1:8080

  // Closes idle connections and streams, and lets running handlers finish and reply. No handler is
  // running when it returns. Call it from one thread, and never from a handler.
  void stop();

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace adjutant::api::http
