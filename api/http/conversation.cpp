#include "api/http/conversation.h"

#include <httplib.h>

#include <utility>

#include "api/http/head.h"
#include "api/http/url.h"

namespace adjutant::api::http {
namespace {

// How long an event source may block, and so how late a stream may notice that it should end.
constexpr std::chrono::milliseconds kSourcePatience{1000};
constexpr std::size_t kSmallestWorthCompressing = 2 * kKiB;
constexpr std::size_t kMostHeldBack = 64 * kKiB;
constexpr std::string_view kBlankLine = "\r\n\r\n";
// Stands in for a head that was refused unparsed, so that the refusal goes out like any reply.
constexpr std::string_view kStandInHead = "GET / HTTP/1.1\r\n\r\n";

// What cpp-httplib reads and writes: a head that we have screened, then a bounded body.
class Wire final : public httplib::Stream {
 public:
  explicit Wire(Connection& connection) : connection_(connection) {}

  void begin(std::string head) {
    head_ = std::move(head);
    unread_head_ = head_;
    allowance_ = 0;
  }
  void allow(std::size_t body_bytes) { allowance_ = body_bytes; }
  [[nodiscard]] bool allowance_spent() const { return allowance_ == 0; }
  [[nodiscard]] bool ended_on_blank_line() const { return last_bytes_ == kBlankLine; }

  ssize_t read(char* into, std::size_t size) override {
    if (!unread_head_.empty()) {
      const std::size_t count = unread_head_.copy(into, size);
      unread_head_.remove_prefix(count);
      return static_cast<ssize_t>(count);
    }
    // A client that sent "Expect: 100-continue" is waiting for the answer.
    if (allowance_ == 0 || !flush()) return -1;
    if (connection_.received().empty() && !connection_.receive()) return -1;
    const std::size_t count = connection_.received().copy(into, std::min(size, allowance_));
    connection_.consume(count);
    allowance_ -= count;
    remember({into, count});
    return static_cast<ssize_t>(count);
  }

  // cpp-httplib writes a reply's head and body apart, which would wake the client twice.
  ssize_t write(const char* bytes, std::size_t size) override {
    if (unsent_.size() + size <= kMostHeldBack) {
      unsent_.append(bytes, size);
    } else if (!flush() || !connection_.send({bytes, size})) {
      return -1;
    }
    return static_cast<ssize_t>(size);
  }
  bool flush() { return connection_.send(std::exchange(unsent_, {})); }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  // cpp-httplib wants this only to answer 500 to every descriptor past select()'s 1,023.
  socket_t socket() const override { return 0; }

 private:
  void remember(std::string_view bytes) {
    last_bytes_ += bytes.substr(bytes.size() - std::min(bytes.size(), kBlankLine.size()));
    last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), kBlankLine.size()));
  }

  Connection& connection_;
  std::string head_;
  std::string_view unread_head_;
  std::size_t allowance_ = 0;
  std::string last_bytes_;
  std::string unsent_;
};

// One of the server's limited places for a stream, held for as long as this lives.
class StreamPlace {
 public:
  explicit StreamPlace(Service& service) : open_streams_(service.options.metrics->open_streams) {
    if (++open_streams_ <= service.options.max_streams) return;
    --open_streams_;
    throw Problem(kServiceUnavailable, "Too many streams",
                  "The server has as many live streams open as it allows. Try again shortly.")
        .with_header("Retry-After", "5");
  }
  StreamPlace(const StreamPlace&) = delete;
  ~StreamPlace() { --open_streams_; }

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
  httplib::Request* parsed = nullptr;  // Null if cpp-httplib could not parse the head.
  Request request;
  const Route* route = nullptr;
  std::optional<Response> refusal;
  bool read_to_the_end = false;  // If not, there is no telling where the next request starts.
  bool answered = false;
  bool last = false;
  std::optional<Outcome> unlogged;
  std::optional<StreamPlace> stream_place;
  Clock::time_point next_heartbeat;
};

// cpp-httplib's server is used for `process_request` alone: it never listens and has no threads.
class Conversation final : private httplib::Server {
 public:
  Conversation(Service& service, Connection& connection)
      : service_(service), connection_(connection), wire_(connection) {
    svr_sock_ = 0;  // cpp-httplib ends every stream at once unless it believes it is listening.
    set_pre_routing_handler([this](const httplib::Request&, httplib::Response& out) {
      if (!exchange_->refusal && !exchange_->read_to_the_end) return HandlerResponse::Unhandled;
      reply(exchange_->refusal ? std::move(*exchange_->refusal) : handle(nullptr), out);
      return HandlerResponse::Handled;
    });
    Post("/", [this](const httplib::Request&, httplib::Response& out,
                     const httplib::ContentReader& body) { reply(handle(&body), out); });
    set_exception_handler([this](const httplib::Request&, httplib::Response& out,
                                 const std::exception_ptr&) { reply(internal_error(), out); });
    set_error_handler(HandlerWithResponse([this](const httplib::Request&, httplib::Response& out) {
      if (exchange_->answered) return HandlerResponse::Unhandled;
      reply(malformed("The first line is not of the form \"GET /path HTTP/1.1\".").response(), out);
      return HandlerResponse::Handled;
    }));
    set_post_routing_handler(
        [this](const httplib::Request&, httplib::Response& out) { finish_headers(out); });
  }

  // False if this request was the connection's last. cpp-httplib's own loop stops after 5.
  bool serve_next() {
    std::optional<std::string> head;
    std::optional<Response> refusal;
    try {
      head = receive_head(connection_);
    } catch (const Problem& problem) {
      head = kStandInHead;
      refusal = problem.response();
    }
    if (!head || service_.stopping) return false;

    wire_.begin(std::move(*head));
    exchange_ = std::make_unique<Exchange>();
    exchange_->refusal = std::move(refusal);
    const bool sent = process_request(wire_, false, exchange_->last,
                                      [this](httplib::Request& parsed) { on_head(parsed); });
    const bool more = wire_.flush() && sent && !exchange_->last;
    log_request();
    exchange_.reset();
    return more;
  }

 private:
  void on_head(httplib::Request& parsed) {
    exchange_->parsed = &parsed;
    if (!exchange_->refusal) {
      try {
        admit(parsed);
      } catch (const std::exception& error) {
        exchange_->refusal = response_for(error);
      }
    }
    // Send every body to our one reader, so that no path meets a regex. Without its type, a body is
    // never parsed as a form, which cpp-httplib would cap at 8 KiB.
    parsed.path = "/";
    if (parsed.method != "HEAD") parsed.method = "POST";
    parsed.headers.erase("Content-Type");
    if (exchange_->refusal) parsed.headers.erase("Expect");  // Do not invite a refused body.
  }

  // Decides all that can be decided before the body is read.
  void admit(const httplib::Request& parsed) {
    Request& request = exchange_->request;
    const std::size_t question = parsed.target.find('?');
    request.method = parsed.method;
    request.path = parsed.target.substr(0, question);
    request.client_address = connection_.address();
    request.client_gone = [this] { return connection_.gone(); };
    for (const auto& [name, value] : parsed.headers) {
      const bool made_up_by_httplib = name.starts_with("REMOTE_") || name.starts_with("LOCAL_");
      if (!made_up_by_httplib) request.headers.push_back({name, value});
    }
    exchange_->read_to_the_end = !has_body(request);
    if (question != std::string::npos) {
      request.query_parameters = parse_query(parsed.target.substr(question + 1));
    }

    exchange_->route = &service_.router.match(request);
    const RouteOptions& options = exchange_->route->options;
    check_same_site(request);
    if (options.gate) options.gate(request);
    check_body_headers(request, options.body_limit);
  }

  Response handle(const httplib::ContentReader* body) {
    try {
      if (body != nullptr) read_body(*body);
      Response response = exchange_->route->handler(exchange_->request);
      if (response.events) exchange_->stream_place.emplace(service_);
      return response;
    } catch (const std::exception& error) {
      return response_for(error);
    }
  }

  // cpp-httplib's size limit covers neither a chunked body nor the lines between its chunks.
  void read_body(const httplib::ContentReader& reader) {
    constexpr std::size_t kBytesToSendOneByteChunk = 6;
    const std::size_t limit = exchange_->route->options.body_limit;
    wire_.allow(std::min(limit * kBytesToSendOneByteChunk, limit + limit / 2 + kMiB) + kKiB);
    connection_.restart_deadline();

    std::string& body = exchange_->request.body;
    bool too_large = false;
    const bool read = reader([&](const char* bytes, std::size_t size) {
      too_large = size > limit - body.size();
      if (!too_large) body.append(bytes, size);
      return !too_large;
    });
    if (too_large || wire_.allowance_spent()) throw body_too_large(limit);
    if (!read && connection_.timed_out()) throw too_slow();
    // At a chunk of the wrong length, cpp-httplib stops and calls what it has the whole body.
    const bool chunked = exchange_->request.header("Transfer-Encoding").has_value();
    if (!read || (chunked && !wire_.ended_on_blank_line())) {
      throw malformed("The body was cut short or wrongly framed, and nothing was done.");
    }
    exchange_->read_to_the_end = true;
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
    for (const Field& header : response.headers) out.set_header(header.name, header.value);
    if (response.events) {
      exchange_->last = true;
      out.set_chunked_content_provider(
          response.content_type,
          [this, source = std::move(response.events)](std::size_t, httplib::DataSink& sink) {
            return continue_stream(source, sink);
          });
    } else if (!response.content_type.empty()) {
      out.set_header("Content-Type", response.content_type);
    }
    choose_compression(out);
    count_request(out.status);
    if (exchange_->stream_place) log_request();
  }

  // cpp-httplib prefers Brotli, at its slowest setting, and compresses even the shortest reply.
  void choose_compression(httplib::Response& out) const {
    if (exchange_->parsed == nullptr) return;
    exchange_->parsed->headers.erase("Accept-Encoding");
    if (out.body.size() < kSmallestWorthCompressing) return;
    out.set_header("Vary", "Accept-Encoding");
    const std::string accepted = exchange_->request.header("Accept-Encoding").value_or("") + ',';
    if (accepted.find("gzip,") != std::string::npos) {
      exchange_->parsed->set_header("Accept-Encoding", "gzip");
    }
  }

  void finish_headers(httplib::Response& out) {
    const auto by_default = [&](const char* name, const char* value) {
      if (!out.has_header(name)) out.set_header(name, value);
    };
    by_default("Cache-Control", "no-store");
    by_default("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
    by_default("Referrer-Policy", "no-referrer");
    by_default("X-Content-Type-Options", "nosniff");
    if (out.status == kUnauthorized) by_default("WWW-Authenticate", "Bearer");
    if (out.status == kNoContent || out.status == kNotModified) out.headers.erase("Content-Length");
    out.headers.erase("Accept-Ranges");
    out.headers.erase("Keep-Alive");
    if (!exchange_->read_to_the_end || service_.stopping) exchange_->last = true;
    if (exchange_->last) by_default("Connection", "close");
  }

  // cpp-httplib calls this outside its own try block, where an exception would end the program.
  bool continue_stream(const EventSource& source, httplib::DataSink& sink) {
    try {
      if (!wire_.flush()) return false;
      const StreamBatch batch = connection_.gone() ? std::nullopt : source(kSourcePatience);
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
                                {"client", connection_.address()}});
  }

  void log_failure(const std::exception& error) const {
    service_.options.log.write(LogLevel::error, "failure",
                               {{"route", route_name()}, {"cause", error.what()}});
  }

  Service& service_;
  Connection& connection_;
  Wire wire_;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace

void converse(Service& service, Connection& connection) {
  Conversation conversation(service, connection);
  while (conversation.serve_next()) {
  }
  connection.finish();
}

}  // namespace adjutant::api::http
