#include "api/http/transport/head.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "api/http/header_values.h"
#include "api/http/limits.h"
#include "api/http/too_large.h"

namespace adjutant::api::http {
namespace {

constexpr std::string_view kLineEnd = "\r\n";

Problem address_too_long() {
  return Problem(kUriTooLong, "Address too long",
                 fmt::format("A request's first line may be {} at most.", in_units(kMaxLineBytes)));
}

Problem headers_too_large() {
  return Problem(kHeadersTooLarge, "Headers too large",
                 fmt::format("A request may have {} headers, of {} each and {} in all.",
                             kMaxHeaders, in_units(kMaxLineBytes), in_units(kMaxHeadBytes)));
}

// A line of a head may end in LF alone.
std::optional<std::string> receive_head_line(Connection& connection, Problem (*too_long)()) {
  std::optional<std::string> line = receive_line(connection, too_long);
  if (line && line->ends_with('\r')) line->pop_back();
  return line;
}

// "GET http://host/path" is "GET /path" with that Host (RFC 9112, section 3.2.2).
void make_target_relative(Head& head) {
  std::string& line = head.request_line;
  const std::size_t target = line.find(' ') + 1;
  if (line[target] == '/') return;
  const std::string lowered = lower_case(std::string_view(line).substr(target));
  if (!lowered.starts_with("http://") && !lowered.starts_with("https://")) return;
  const std::size_t host = line.find('/', target) + 2;
  const std::size_t path = std::min(line.find_first_of("/? ", host), line.size());
  Field named{"Host", line.substr(host, path - host)};
  if (named.value.empty() || named.value.find('@') != std::string::npos) {
    throw malformed("An absolute target names a host, and no user.");
  }
  std::erase_if(head.headers, [](const Field& field) { return lower_case(field.name) == "host"; });
  head.headers.push_back(std::move(named));
  line.replace(target, path - target, line[path] == '/' ? "" : "/");
}

// Debian's cpp-httplib refuses a query that holds a second question mark, though that is legal.
std::string escape_question_marks(std::string line) {
  const std::size_t query = line.find('?');
  if (query == std::string::npos) return line;
  for (std::size_t at = query + 1; (at = line.find('?', at)) != std::string::npos;) {
    line.replace(at, 1, "%3F");
  }
  return line;
}

Field split_header(std::string_view line) {
  constexpr std::string_view kNeverInAHeader("\0\r", 2);
  constexpr std::string_view kBlanks = " \t";
  const std::size_t colon = line.find(':');
  if (colon == 0 || colon == std::string_view::npos || line.find_first_of(kBlanks) < colon ||
      line.find_first_of(kNeverInAHeader) != std::string_view::npos) {
    throw malformed("A header is not of the form \"Name: value\".");
  }
  return {std::string(line.substr(0, colon)), std::string(without_blanks(line.substr(colon + 1)))};
}

// Any site can point a name of its own at a proxy, which passes that on as Host. So once the server
// knows its public name, Host counts only if no site could own it.
bool is_own_origin(const std::string& origin, const Request& request,
                   const std::optional<PublicUrl>& public_url) {
  if (public_url && origin == public_url->origin) return true;
  const std::string authority = lower_case(request.header("Host").value_or(""));
  if (origin != "http://" + authority && origin != "https://" + authority) return false;
  const std::string_view host = host_in(authority);
  return !public_url || is_ip_address(host) || host == "localhost" || host.ends_with(".local");
}

}  // namespace

std::optional<std::string> receive_line(Connection& connection,
                                        const std::function<Problem()>& too_long) {
  for (;;) {
    const std::string_view allowed = connection.received().substr(0, kMaxLineBytes);
    if (const std::size_t end = allowed.find('\n'); end != std::string_view::npos) {
      connection.consume(end + 1);
      return std::string(allowed.substr(0, end));
    }
    if (allowed.size() == kMaxLineBytes) throw too_long();
    if (!connection.receive()) return std::nullopt;
  }
}

std::optional<Fields> receive_fields(Connection& connection, std::size_t size) {
  Fields fields;
  for (std::size_t count = 1;; ++count) {
    const std::optional<std::string> line = receive_head_line(connection, headers_too_large);
    if (!line && connection.timed_out()) throw too_slow();
    if (!line) return std::nullopt;
    if (line->empty()) return fields;
    size += line->size() + kLineEnd.size();
    if (count > kMaxHeaders || size > kMaxHeadBytes) throw headers_too_large();
    Field field = split_header(*line);
    if (!field.value.empty()) fields.push_back(std::move(field));
  }
}

std::optional<Head> receive_head(Connection& connection) {
  connection.restart_deadline();
  std::optional<std::string> line = receive_head_line(connection, address_too_long);
  // Some clients send a spare line ending after a body.
  if (line && line->empty()) line = receive_head_line(connection, address_too_long);
  if (!line) return std::nullopt;

  Head head{escape_question_marks(*std::move(line))};
  const std::size_t size = head.request_line.size() + kLineEnd.size();
  if (size > kMaxLineBytes) throw address_too_long();
  std::optional<Fields> headers = receive_fields(connection, size);
  if (!headers) return std::nullopt;
  head.headers = *std::move(headers);
  make_target_relative(head);
  return head;
}

// Browsers send Sec-Fetch-Site only over HTTPS and to loopback, so on a hall's network Origin
// decides. Other programs send neither.
void check_same_site(const Request& request, const std::optional<PublicUrl>& public_url) {
  if (request.method == "GET" || request.method == "HEAD") return;
  if (const std::optional<std::string> site = request.header("Sec-Fetch-Site")) {
    if (has_token(*site, "same-origin") || has_token(*site, "none")) return;
  } else {
    const std::optional<std::string> origin = request.header("Origin");
    if (!origin || is_own_origin(lower_case(*origin), request, public_url)) return;
  }
  throw Problem(
      kForbidden, "Cross-site request",
      "A page from another site may not change anything on this server. If this is its own "
      "page, behind a proxy, start the server with this address as its --public-url.");
}

Problem malformed(const std::string& detail) {
  return Problem(kBadRequest, "Malformed request", detail);
}

Problem too_slow() {
  return Problem(kRequestTimeout, "Request too slow",
                 "The request did not arrive in time, and nothing was done. Send it again.");
}

}  // namespace adjutant::api::http
