#include "api/http/transport/session.h"

#include <httplib.h>

#include <array>
#include <ctime>
#include <limits>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "api/http/header_values.h"
#include "api/http/too_large.h"
#include "api/http/transport/body.h"
#include "api/http/transport/gzip.h"
#include "api/http/transport/head.h"
#include "api/http/transport/httplib_internals.h"
#include "api/http/transport/message_stream.h"
#include "api/http/transport/spool.h"
#include "api/http/url.h"

namespace adjutant::api::http {
namespace {

// How long an event source may block, and so how late a stream may notice that it should end.
constexpr std::chrono::milliseconds kSourceTimeout{1000};
constexpr int kPermanentRedirect = 308;
constexpr std::size_t kSmallestWorthCompressing = 2 * kKiB;
// Parsed in place of a head that was refused, so that the refusal goes out like any other reply.
constexpr const char* kPlaceholderLine = "GET / HTTP/1.1";

// "Sun, 06 Nov 1994 08:49:37 GMT". The program never leaves the C locale.
const char* date_now() {
  thread_local std::time_t written = 0;
  thread_local std::array<char, sizeof "Sun, 06 Nov 1994 08:49:37 GMT"> text{};
  if (const std::time_t now = std::time(nullptr); now != std::exchange(written, now)) {
    std::tm parts{};
    std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&now, &parts));
  }
  return text.data();
}

// Only its first bytes can show that a body has no limit, unless it is declared to be text.
bool may_be_large(const Request& request, const RouteOptions& options) {
  if (options.large_body_prefix.empty()) return false;
  const std::string type = request.media_type();
  return !type.starts_with("text/") && !type.ends_with("json");
}

// Photos, fonts and archives are compressed already.
bool is_text(std::string_view media_type) {
  return media_type.starts_with("text/") || media_type.ends_with("json") ||
         media_type.ends_with("xml");
}

// Counts a stream against the server's limit for as long as this lives.
class StreamSlot {
 public:
  explicit StreamSlot(Service& service) : open_streams_(service.options.metrics->open_streams) {
    if (++open_streams_ <= service.options.max_streams) return;
    --open_streams_;
    throw Problem(kServiceUnavailable, "Too many streams",
                  "The server has as many live streams open as it allows. Try again shortly.")
        .with_header("Retry-After", "5");
  }
  StreamSlot(const StreamSlot&) = delete;
  ~StreamSlot() { --open_streams_; }

 private:
  std::atomic<std::size_t>& open_streams_;
};

// One request and its reply.
struct Exchange {
  struct Outcome {
    int status;
    std::chrono::microseconds taken;
  };

  Clock::time_point started = Clock::now();
  Request request;
  const Route* route = nullptr;
  std::optional<Response> refusal;
  std::optional<BodyReader> body;  // Once the request has been admitted.
  bool http_1_0 = false;
  bool answered = false;
  bool last = false;
  std::optional<Outcome> unlogged;
  std::optional<StreamSlot> stream_slot;
  Clock::time_point next_heartbeat;

  // Whether we know where the next request starts.
  [[nodiscard]] bool read_whole() const {
    return body ? body->finished() : !request.method.empty() && !has_body(request);
  }
};

class HttpSession {
 public:
  HttpSession(Service& service, Connection& connection)
      : service_(service), connection_(connection), stream_(connection) {
    using HandlerResponse = httplib::Server::HandlerResponse;
    processor_.set_pre_routing_handler([this](const httplib::Request&, httplib::Response& out) {
      reply(exchange_->refusal ? std::move(*exchange_->refusal) : handle(), out);
      return HandlerResponse::Handled;
    });
    processor_.set_exception_handler(
        [this](const httplib::Request&, httplib::Response& out, const std::exception_ptr&) {
          reply(internal_error(), out);
        });
    processor_.set_error_handler(httplib::Server::HandlerWithResponse(
        [this](const httplib::Request&, httplib::Response& out) {
          if (exchange_->answered) return HandlerResponse::Unhandled;
          reply(malformed("The first line is not of the form \"GET /path HTTP/1.1\".").response(),
                out);
          return HandlerResponse::Handled;
        }));
    processor_.set_post_routing_handler(
        [this](const httplib::Request&, httplib::Response& out) { set_common_headers(out); });
  }

  // False if this request was the connection's last.
  bool serve_next() {
    std::optional<Head> head;
    std::optional<Response> refusal;
    try {
      head = receive_head(connection_);
    } catch (const Problem& problem) {
      head = Head{kPlaceholderLine};
      refusal = problem.response();
    }
    if (!head || service_.stopping) return false;

    // The headers go round cpp-httplib, which would decode their values and act on some.
    stream_.begin_request(head->request_line + "\r\n\r\n");
    exchange_ = std::make_unique<Exchange>();
    exchange_->refusal = std::move(refusal);
    exchange_->request.client_address = connection_.address();
    exchange_->request.headers = std::move(head->headers);
    const bool sent =
        processor_.process(stream_, [this](httplib::Request& parsed) { on_head(parsed); });
    const bool more = stream_.flush() && sent && !exchange_->last;
    log_request();
    exchange_.reset();
    return more;
  }

 private:
  void on_head(httplib::Request& parsed) {
    if (!exchange_->refusal) {
      try {
        check_head(parsed);
      } catch (const std::exception& error) {
        exchange_->refusal = response_for(error);
      }
    }
    // The body goes round cpp-httplib too.
    parsed.set_header("Content-Length", "0");
  }

  // Decides all that can be decided before the body is read.
  void check_head(const httplib::Request& parsed) {
    Request& request = exchange_->request;
    const std::size_t question = parsed.target.find('?');
    request.method = parsed.method;
    request.path = parsed.target.substr(0, question);
    if (public_url()) see_through_proxy(*public_url(), request);
    request.client_gone = [this] { return connection_.gone(); };
    exchange_->http_1_0 = parsed.version == "HTTP/1.0";
    const std::string persistence = request.header("Connection").value_or("");
    exchange_->last = has_token(persistence, "close") ||
                      (exchange_->http_1_0 && !has_token(persistence, "keep-alive"));
    if (question != std::string::npos) {
      request.query_parameters = parse_query(parsed.target.substr(question + 1));
    }

    exchange_->route = &service_.router.match(request);
    const RouteOptions& options = exchange_->route->options;
    check_same_site(request, public_url());
    if (options.gate) options.gate(request);
    const std::size_t limit = may_be_large(request, options)
                                  ? std::numeric_limits<std::size_t>::max() / 2
                                  : options.body_limit;
    exchange_->body.emplace(connection_, request, limit, exchange_->http_1_0);
  }

  Response handle() {
    try {
      // The page's files are named relative to it, so its address must end in a slash.
      if (exchange_->request.path.empty()) {
        return Response::empty(kPermanentRedirect).with_header("Location", "/");
      }
      read_body();
      Response response = exchange_->route->handler(exchange_->request);
      if (response.events) exchange_->stream_slot.emplace(service_);
      return response;
    } catch (const std::exception& error) {
      return response_for(error);
    }
  }

  void read_body() const {
    Request& request = exchange_->request;
    BodyReader& body = *exchange_->body;
    const RouteOptions& options = exchange_->route->options;
    if (!may_be_large(request, options)) {
      request.body = body.rest();
      return;
    }
    try {
      Spool spool(options.body_limit, options.large_body_prefix, service_.options.spool_directory);
      for (std::string_view piece; !(piece = body.next()).empty();) {
        if (!spool.append(piece, body.left())) throw body_too_large(options.body_limit);
      }
      request.large_body = spool.mapped();
      request.body = std::move(spool).text();
    } catch (const std::system_error& error) {
      throw Problem(
          kServiceUnavailable, "Storage failed",
          "The server could not keep the upload, and nothing was done: " + error.code().message());
    }
  }

  Response response_for(const std::exception& error) const {
    const std::optional<Problem> problem = service_.router.problem_for(error);
    if (!problem || problem->status() >= kInternalServerError) log_failure(error);
    return problem ? problem->response() : internal_error();
  }

  // The cause may name files or secrets, so the client is not told it.
  static Response internal_error() {
    return Problem(kInternalServerError, "Internal error", "The server failed. Its log says why.")
        .response();
  }

  void reply(Response response, httplib::Response& out) {
    exchange_->answered = true;
    out.status = response.status;
    out.body = std::move(response.body);
    for (Field& header : response.headers) {
      if (public_url() && header.name == "Location") header.value.insert(0, public_url()->path);
      out.set_header(header.name, header.value);
    }
    if (response.events) {
      exchange_->last = true;
      out.set_header("X-Accel-Buffering", "no");  // Or nginx would hold the events back.
      send_in_pieces(
          out, response.content_type,
          [this, source = std::move(response.events)](std::size_t, httplib::DataSink& sink) {
            return continue_stream(source, sink);
          });
    } else if (response.write_body) {
      out.set_content_provider(response.length, response.content_type,
                               [this, write = std::move(response.write_body)](
                                   std::size_t, std::size_t length, httplib::DataSink& sink) {
                                 return send_body(write, length, sink);
                               });
    } else if (!response.content_type.empty()) {
      out.set_header("Content-Type", response.content_type);
    }
    compress(out);
    count_request(out.status);
    if (exchange_->stream_slot) log_request();
  }

  // HTTP/1.0 has no chunks, so there the body ends with the connection.
  void send_in_pieces(httplib::Response& out, const std::string& content_type,
                      httplib::ContentProviderWithoutLength provider) const {
    if (exchange_->http_1_0) {
      exchange_->last = true;
      out.set_content_provider(content_type, std::move(provider));
    } else {
      out.set_chunked_content_provider(content_type, std::move(provider));
    }
  }

  void compress(httplib::Response& out) const {
    const bool worth_it = out.body.size() >= kSmallestWorthCompressing;
    const bool cacheable = out.has_header("Cache-Control");
    // A 304 must say the same as the 200 that it stands for, whose size is not known here.
    if (worth_it || cacheable || out.status == kNotModified)
      out.set_header("Vary", "Accept-Encoding");
    if (!worth_it || !accepts_gzip(exchange_->request.header("Accept-Encoding").value_or("")))
      return;
    if (!is_text(out.get_header_value("Content-Type"))) return;
    // The page's files go once to each phone, and other replies again and again.
    out.body = gzipped(out.body, cacheable ? Effort::thorough : Effort::quick);
    out.set_header("Content-Encoding", "gzip");
  }

  void set_common_headers(httplib::Response& out) {
    const auto by_default = [&](const char* name, const char* value) {
      if (!out.has_header(name)) out.set_header(name, value);
    };
    by_default("Cache-Control", "no-store");
    by_default("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
    by_default("Date", date_now());
    by_default("Referrer-Policy", "no-referrer");
    by_default("X-Content-Type-Options", "nosniff");
    if (out.status == kUnauthorized) by_default("WWW-Authenticate", "Bearer");
    if (out.status == kNoContent || out.status == kNotModified) out.headers.erase("Content-Length");
    for (const char* name : {"Accept-Ranges", "Connection", "Keep-Alive"}) out.headers.erase(name);
    if (!exchange_->read_whole() || service_.stopping) exchange_->last = true;
    if (exchange_->last || exchange_->http_1_0) {
      by_default("Connection", exchange_->last ? "close" : "keep-alive");
    }
  }

  // cpp-httplib calls this outside its own try block, where an exception would end the program.
  bool continue_stream(const EventSource& source, httplib::DataSink& sink) {
    try {
      if (!stream_.flush()) return false;
      const StreamBatch batch = connection_.gone() ? std::nullopt : source(kSourceTimeout);
      if (!batch) {
        sink.done();
        return true;
      }
      std::string text;
      for (const StreamEvent& event : *batch) text += to_wire(event);
      if (text.empty() && Clock::now() < exchange_->next_heartbeat) return true;
      if (text.empty()) text = ":\n\n";
      exchange_->next_heartbeat = Clock::now() + service_.options.heartbeat;
      return sink.write(text.data(), text.size());
    } catch (const std::exception& error) {
      log_failure(error);
      return false;
    }
  }

  // As for a stream, no exception may leave this. False closes the connection.
  bool send_body(const BodyWriter& write, std::size_t left, httplib::DataSink& sink) {
    struct ClientGone {};
    const std::length_error wrong_length("the body was not of the length that had been sent");
    try {
      write([&](std::string_view piece) {
        if (piece.size() > left) throw std::length_error(wrong_length);
        if (!sink.write(piece.data(), piece.size())) throw ClientGone();
        left -= piece.size();
      });
      if (left == 0) return true;
      log_failure(wrong_length);
    } catch (const std::exception& error) {
      log_failure(error);
    } catch (...) {  // The client has left, or the work was stopped, and neither is a failure.
    }
    return false;
  }

  [[nodiscard]] const std::optional<PublicUrl>& public_url() const {
    return service_.options.public_url;
  }

  [[nodiscard]] std::string_view route_name() const {
    return exchange_->route == nullptr ? "" : std::string_view(exchange_->route->pattern);
  }

  void count_request(int status) const {
    const auto taken =
        std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - exchange_->started);
    service_.options.metrics->count_request(exchange_->route, status, taken);
    exchange_->unlogged = {status, taken};
  }

  // A client need not wait for this, so it follows the reply. A stream is logged as it starts.
  void log_request() const {
    const std::optional<Exchange::Outcome> outcome = std::exchange(exchange_->unlogged, {});
    if (!outcome) return;
    service_.options.log.write(LogLevel::info, "request",
                               {{"method", exchange_->request.method},
                                {"route", route_name()},
                                {"status", outcome->status},
                                {"microseconds", outcome->taken.count()},
                                {"client", exchange_->request.client_address}});
  }

  void log_failure(const std::exception& error) const {
    service_.options.log.write(LogLevel::error, "failure",
                               {{"route", route_name()}, {"cause", error.what()}});
  }

  Service& service_;
  Connection& connection_;
  MessageStream stream_;
  RequestProcessor processor_;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace

void serve_connection(Service& service, Connection& connection) {
  HttpSession session(service, connection);
  while (session.serve_next()) {
  }
  connection.finish();
}

}  // namespace adjutant::api::http
