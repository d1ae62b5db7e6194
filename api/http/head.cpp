#include "api/http/head.h"

#include <fmt/core.h>

#include <charconv>

#include "api/http/limits.h"

namespace adjutant::api::http {
namespace {

constexpr std::string_view kLineEnd = "\r\n";

std::string in_units(std::size_t bytes) {
  if (bytes % kMiB == 0) return fmt::format("{} MiB", bytes / kMiB);
  if (bytes % kKiB == 0) return fmt::format("{} KiB", bytes / kKiB);
  return fmt::format("{} bytes", bytes);
}

Problem address_too_long() {
  return Problem(kUriTooLong, "Address too long",
                 fmt::format("A request's first line may be {} at most.", in_units(kMaxLineBytes)));
}

Problem headers_too_large() {
  return Problem(kHeadersTooLarge, "Headers too large",
                 fmt::format("A request may have {} headers, of {} each and {} in all.",
                             kMaxHeaders, in_units(kMaxLineBytes), in_units(kMaxHeadBytes)));
}

// The next line without its ending, or nothing if the client stops first. cpp-httplib reads a line
// whole, however long, before it looks at the length.
std::optional<std::string> receive_line(Connection& connection, Problem (*too_long)()) {
  for (;;) {
    const std::string_view allowed = connection.received().substr(0, kMaxLineBytes);
    if (const std::size_t end = allowed.find('\n'); end != std::string_view::npos) {
      std::string line(allowed.substr(0, end));
      connection.consume(end + 1);
      if (line.ends_with('\r')) line.pop_back();
      return line;
    }
    if (allowed.size() == kMaxLineBytes) throw too_long();
    if (!connection.receive()) return std::nullopt;
  }
}

// Percent-encodes a character wherever it follows the first `after`.
std::string escape_after(std::string_view line, char after, char character) {
  std::string escaped;
  bool past = false;
  for (const char next : line) {
    if (past && next == character) {
      escaped += fmt::format("%{:02X}", static_cast<int>(next));
    } else {
      escaped += next;
    }
    past = past || next == after;
  }
  return escaped;
}

// cpp-httplib refuses a query that holds a second question mark, though that is legal.
std::string screen_request_line(std::string_view line) {
  return escape_after(line, '?', '?').append(kLineEnd);
}

std::string screen_header(std::string_view line) {
  constexpr std::string_view kNeverInAHeader("\0\r", 2);
  const std::size_t colon = line.find(':');
  if (colon == 0 || colon == std::string_view::npos || line.find_first_of(" \t") < colon ||
      line.find_first_of(kNeverInAHeader) != std::string_view::npos) {
    throw malformed("A header is not of the form \"Name: value\".");
  }
  // A server may ignore Range. cpp-httplib would run a recursive regex over it, cut any reply to
  // it, an error included, and copy the body once for each range.
  if (lower_case(line.substr(0, colon)) == "range") return "";
  // cpp-httplib percent-decodes header values, which would make two idempotency keys one.
  return escape_after(line, ':', '%').append(kLineEnd);
}

}  // namespace

std::optional<std::string> receive_head(Connection& connection) {
  connection.restart_deadline();
  std::optional<std::string> line = receive_line(connection, address_too_long);
  // Some clients send a spare line ending after a body.
  if (line && line->empty()) line = receive_line(connection, address_too_long);
  if (!line) return std::nullopt;

  std::string head = screen_request_line(*line);
  if (head.size() > kMaxLineBytes) throw address_too_long();
  // cpp-httplib takes any number of headers.
  for (std::size_t count = 1; (line = receive_line(connection, headers_too_large)); ++count) {
    if (line->empty()) return head.append(kLineEnd);
    const std::string header = screen_header(*line);
    head += header;
    if (count > kMaxHeaders || header.size() > kMaxLineBytes || head.size() > kMaxHeadBytes) {
      throw headers_too_large();
    }
  }
  if (connection.timed_out()) throw too_slow();
  return std::nullopt;
}

// With neither header there is no body. cpp-httplib would wait for one until its timeout.
bool has_body(const Request& request) {
  return request.header("Transfer-Encoding") ||
         request.header("Content-Length").value_or("0") != "0";
}

void check_body_headers(const Request& request, std::size_t limit) {
  if (!has_body(request)) return;
  if (request.method == "HEAD") throw malformed("A HEAD request takes no body.");
  // cpp-httplib inflates a body without limit, and takes a cut gzip stream for a whole one.
  if (lower_case(request.header("Content-Encoding").value_or("identity")) != "identity") {
    throw Problem(kUnsupportedMediaType, "Compressed body", "Send the body uncompressed.")
        .with_header("Accept-Encoding", "identity");
  }

  const std::optional<std::string> length = request.header("Content-Length");
  if (const std::optional<std::string> transfer = request.header("Transfer-Encoding")) {
    if (length || lower_case(*transfer) != "chunked") {
      throw malformed("Send either Content-Length or \"Transfer-Encoding: chunked\".");
    }
    return;
  }
  std::size_t bytes = 0;
  const char* const end = length->data() + length->size();
  const std::from_chars_result parsed = std::from_chars(length->data(), end, bytes);
  if (parsed.ptr != end) throw malformed("Content-Length must be one whole number.");
  // cpp-httplib would read all of the body before it refused it.
  if (parsed.ec != std::errc() || bytes > limit) throw body_too_large(limit);
}

// Browsers send Sec-Fetch-Site only over HTTPS and to loopback, so on a hall's network Origin
// decides. Other programs send neither.
void check_same_site(const Request& request) {
  if (request.method == "GET" || request.method == "HEAD") return;
  if (const std::optional<std::string> site = request.header("Sec-Fetch-Site")) {
    if (*site == "same-origin" || *site == "none") return;
  } else {
    const std::optional<std::string> origin = request.header("Origin");
    const std::string host = lower_case(request.header("Host").value_or(""));
    if (!origin || *origin == "http://" + host || *origin == "https://" + host) return;
  }
  throw Problem(kForbidden, "Cross-site request",
                "A page from another site may not change anything on this server.");
}

Problem malformed(const std::string& detail) {
  return Problem(kBadRequest, "Malformed request", detail);
}

Problem body_too_large(std::size_t limit) {
  return Problem(kContentTooLarge, "Body too large",
                 fmt::format("The body of this request may be {} at most.", in_units(limit)))
      .with("limit", static_cast<std::int64_t>(limit));
}

Problem too_slow() {
  return Problem(kRequestTimeout, "Request too slow",
                 "The request did not arrive in time, and nothing was done. Send it again.");
}

}  // namespace adjutant::api::http
