#include "api/http/transport/body.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "api/http/header_values.h"
#include "api/http/limits.h"
#include "api/http/too_large.h"
#include "api/http/transport/head.h"

namespace adjutant::api::http {
namespace {

constexpr int kDecimal = 10;
constexpr int kHexadecimal = 16;

// Nothing unless the text is one whole number. A number too large to hold is the largest.
std::optional<std::size_t> byte_count(std::string_view text, int base) {
  std::size_t bytes = std::string::npos;
  const char* const end = text.data() + text.size();
  if (text.empty() || std::from_chars(text.data(), end, bytes, base).ptr != end)
    return std::nullopt;
  return bytes;
}

Problem wrongly_framed() {
  return malformed("The body was cut short or wrongly framed, and nothing was done.");
}

}  // namespace

bool has_body(const Request& request) {
  return request.header("Transfer-Encoding") ||
         request.header("Content-Length").value_or("0") != "0";
}

BodyReader::BodyReader(Connection& connection, const Request& request, std::size_t limit,
                       bool http_1_0)
    : connection_(connection), limit_(limit) {
  if (!has_body(request)) return;
  if (request.method == "HEAD") throw malformed("A HEAD request takes no body.");
  if (lower_case(request.header("Content-Encoding").value_or("identity")) != "identity") {
    throw Problem(kUnsupportedMediaType, "Compressed body", "Send the body uncompressed.")
        .with_header("Accept-Encoding", "identity");
  }
  client_waits_ = !http_1_0 && has_token(request.header("Expect").value_or(""), "100-continue");

  const std::optional<std::string> length = request.header("Content-Length");
  if (const std::optional<std::string> transfer = request.header("Transfer-Encoding")) {
    if (length || http_1_0 || lower_case(*transfer) != "chunked") {
      throw malformed(
          "Send either Content-Length or, in HTTP/1.1, \"Transfer-Encoding: chunked\".");
    }
    more_chunks_ = true;
    return;
  }
  const std::optional<std::size_t> bytes = byte_count(*length, kDecimal);
  if (!bytes) throw malformed("Content-Length must be one whole number.");
  if (*bytes > limit) throw body_too_large(limit);
  left_ = *bytes;
}

std::string_view BodyReader::next() {
  if (finished()) return {};
  if (!std::exchange(started_, true)) start();
  if (left_ == 0) next_chunk();
  if (finished()) return {};
  if (connection_.received().empty() && !connection_.receive()) throw cut_short();
  const std::string_view piece = connection_.received().substr(0, left_);
  connection_.consume(piece.size());
  left_ -= piece.size();
  return piece;
}

std::string BodyReader::rest() {
  std::string body;
  for (std::string_view piece; !(piece = next()).empty();) body += piece;
  return body;
}

void BodyReader::start() {
  if (client_waits_ && !connection_.send("HTTP/1.1 100 Continue\r\n\r\n")) throw cut_short();
  connection_.restart_deadline();
}

void BodyReader::next_chunk() {
  if (chunk_bytes_ > 0 && !framing_line().empty()) throw wrongly_framed();
  const std::string line = framing_line();
  const std::string_view before_extensions = std::string_view(line).substr(0, line.find(';'));
  const std::optional<std::size_t> size =
      byte_count(without_blanks(before_extensions), kHexadecimal);
  if (!size) throw wrongly_framed();
  if (*size > limit_ - chunk_bytes_) throw body_too_large(limit_);
  chunk_bytes_ += *size;
  left_ = *size;
  if (left_ > 0) return;
  // Trailers are dropped: the request was admitted by its headers, which nothing may now change.
  if (!receive_fields(connection_)) throw cut_short();
  more_chunks_ = false;
}

// It must end in CR LF. If a bare LF would do, we and a proxy could disagree on where a body ends.
std::string BodyReader::framing_line() {
  std::optional<std::string> line =
      receive_line(connection_, [this] { return body_too_large(limit_); });
  if (!line) throw cut_short();
  framing_bytes_ += line->size() + 1;
  if (framing_bytes_ > limit_ / 2 + kMiB) throw body_too_large(limit_);
  if (line->empty() || line->find('\r') != line->size() - 1) throw wrongly_framed();
  line->pop_back();
  return *std::move(line);
}

Problem BodyReader::cut_short() const {
  return connection_.timed_out() ? too_slow() : wrongly_framed();
}

}  // namespace adjutant::api::http
