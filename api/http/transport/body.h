// Reads a request's body from its connection, within a limit. Internal to api/http.
//
// Debian's cpp-httplib refuses trailers, puts no limit on a chunked body, and takes one as whole
// when a chunk has the wrong length.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "api/http/message.h"
#include "api/http/problem.h"
#include "api/http/transport/connection.h"

namespace adjutant::api::http {

// With neither Content-Length nor Transfer-Encoding there is none.
[[nodiscard]] bool has_body(const Request& request);

// Every refusal is a thrown Problem.
class BodyReader {
 public:
  // Reads nothing yet. Refuses a body that is compressed, of unclear length, or declared to be over
  // the limit. An HTTP/1.0 client can neither send chunks nor wait for "100 Continue".
  BodyReader(Connection& connection, const Request& request, std::size_t limit, bool http_1_0);

  // The next piece, which lasts until the next call. It is empty once the whole body has arrived.
  [[nodiscard]] std::string_view next();
  [[nodiscard]] std::string rest();
  // How many bytes are known to follow.
  [[nodiscard]] std::size_t left() const { return left_; }
  // Until it is, there is no telling where the next request starts.
  [[nodiscard]] bool finished() const { return left_ == 0 && !more_chunks_; }

 private:
  void start();
  void next_chunk();
  std::string framing_line();
  [[nodiscard]] Problem cut_short() const;

  Connection& connection_;
  std::size_t limit_;
  std::size_t left_ = 0;  // of the body, or of this chunk
  std::size_t chunk_bytes_ = 0;
  std::size_t framing_bytes_ = 0;
  bool more_chunks_ = false;
  bool client_waits_ = false;
  bool started_ = false;
};

}  // namespace adjutant::api::http
