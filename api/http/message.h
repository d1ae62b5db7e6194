// What a handler is given and what it returns.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/http/json_text.h"

namespace adjutant::api::http {

inline constexpr int kOk = 200;
inline constexpr int kCreated = 201;
inline constexpr int kNoContent = 204;
inline constexpr int kNotModified = 304;
inline constexpr int kBadRequest = 400;
inline constexpr int kUnauthorized = 401;
inline constexpr int kForbidden = 403;
inline constexpr int kNotFound = 404;
inline constexpr int kMethodNotAllowed = 405;
inline constexpr int kRequestTimeout = 408;
inline constexpr int kConflict = 409;
inline constexpr int kPreconditionFailed = 412;
inline constexpr int kContentTooLarge = 413;
inline constexpr int kUriTooLong = 414;
inline constexpr int kUnsupportedMediaType = 415;
inline constexpr int kUnprocessableContent = 422;
inline constexpr int kTooManyRequests = 429;
inline constexpr int kHeadersTooLarge = 431;
inline constexpr int kInternalServerError = 500;
inline constexpr int kServiceUnavailable = 503;

// A header, or a parameter of a path or a query.
struct Field {
  std::string name;
  std::string value;
  bool operator==(const Field&) const = default;
};
using Fields = std::vector<Field>;

// The bytes of a file, mapped into memory for as long as a copy of `release_pages` lives. That
// function gives back the memory of the pages that have been read. They stay readable.
struct MappedBytes {
  std::string_view bytes;
  std::function<void()> release_pages;
};

// Every text in a request is the client's, and need not be UTF-8.
struct Request {
  std::string method;
  std::string path;         // As sent: not decoded, and without the query.
  Fields path_parameters;   // Decoded.
  Fields query_parameters;  // Decoded, in order, with any repeats.
  Fields headers;
  std::string body;
  std::optional<MappedBytes> large_body;  // In place of `body`: see RouteOptions.
  std::string client_address;
  // True once the client has left or the server is stopping: long work should give up.
  std::function<bool()> client_gone = [] { return false; };

  // What stood for `{name}` in the route's pattern.
  [[nodiscard]] const std::string& parameter(std::string_view name) const;
  // Throws a 400 Problem if the name is given twice, with different values.
  [[nodiscard]] std::optional<std::string> query(std::string_view name) const;
  // Ignores the name's letter case, and joins repeated headers with commas.
  [[nodiscard]] std::optional<std::string> header(std::string_view name) const;
  // Content-Type in lower case and without parameters, or empty. `curl -d` calls any body
  // application/x-www-form-urlencoded, so read that type as "not stated".
  [[nodiscard]] std::string media_type() const;
  [[nodiscard]] std::optional<std::string> bearer_token() const;
};

// One server-sent event. An empty id or name is left out.
struct StreamEvent {
  std::string id;
  std::string name;
  std::string data;
};

// The events to send next, or nothing to end the stream.
using StreamBatch = std::optional<std::vector<StreamEvent>>;

// Called again and again, until the stream ends, the client leaves or the server stops. It should
// block until it has news, but for no longer than `timeout`, and then return an empty list.
using EventSource = std::function<StreamBatch(std::chrono::milliseconds timeout)>;

// Writes a long body a piece at a time. `send` throws once the client has gone. If this throws, or
// sends another length than was promised, the connection is closed, and the client sees a failure.
using BodyWriter = std::function<void(const std::function<void(std::string_view)>& send)>;

struct Response {
  int status = kOk;
  std::string content_type;
  std::string body;
  Fields headers;  // Each replaces the server's default of that name, such as Cache-Control.
  EventSource events;
  BodyWriter write_body;  // In place of `body`, with the length that it will write.
  std::uint64_t length = 0;

  [[nodiscard]] static Response json(const JsonText& value, int status = kOk);
  [[nodiscard]] static Response text(std::string body, int status = kOk);
  [[nodiscard]] static Response content(std::string content_type, std::string body);
  [[nodiscard]] static Response empty(int status = kNoContent);
  // The source outlives the handler, so it must not refer to the handler's variables.
  [[nodiscard]] static Response event_stream(EventSource source);
  // So does this writer. The request lasts until it returns.
  [[nodiscard]] static Response stream(std::string content_type, std::uint64_t length,
                                       BodyWriter write);

  [[nodiscard]] Response with_header(std::string name, std::string value) &&;
};

// An event in the text/event-stream format. No text in it can start another field or event.
[[nodiscard]] std::string to_wire(const StreamEvent& event);

// Lowers ASCII letters only, as HTTP does when it ignores letter case.
[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace adjutant::api::http
