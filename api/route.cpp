#include "api/route.h"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>

#include "replay/error.h"
#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t kMaxIdempotencyKeyBytes = 255;

http::Problem bad_parameter(const std::string& name, const std::string& detail) {
  return http::Problem(http::kBadRequest, "Bad parameter", detail)
      .with("field", http::excerpt(name));
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

void check_query(const http::Request& request, const Names& known) {
  for (const http::Field& given : request.query_parameters) {
    if (rules::among(given.name, known)) continue;
    throw bad_parameter(given.name, rules::unknown("query parameter", given.name, known));
  }
}

// The quotes are forgiven, since a shell drops them, and so is a proxy's mark of a weak tag.
std::optional<replay::Position> expected_head(const http::Request& request) {
  const std::optional<std::string> header = request.header("If-Match");
  if (!header || *header == "*") return std::nullopt;
  std::string tag = header->starts_with("W/") ? header->substr(2) : *header;
  std::erase(tag, '"');
  const std::optional<std::int64_t> head = whole_number(tag);
  if (!head || *head < 0) {
    throw bad_parameter("If-Match", R"(If-Match takes one ETag of this branch, such as "42")");
  }
  return *head;
}

std::string fingerprint(const http::Request& request, const Caller& caller) {
  Json asked = Json::array({caller.name, request.method, request.path});
  for (const http::Field& field : request.query_parameters) {
    asked.push_back(field.name + "=" + field.value);
  }
  return http::dump_json(asked) + request.body;
}

std::function<std::optional<Caller>()> readmission(std::shared_ptr<Gatekeeper> gatekeeper,
                                                   const http::Request& request, Need need) {
  http::Request head{.method = request.method,
                     .path = request.path,
                     .path_parameters = request.path_parameters,
                     .query_parameters = request.query_parameters,
                     .headers = request.headers,
                     .client_address = request.client_address};
  return [gatekeeper = std::move(gatekeeper), head = std::move(head),
          need]() -> std::optional<Caller> {
    try {
      return gatekeeper->admit(head, need);
    } catch (const http::Problem&) {
      return std::nullopt;
    }
  };
}

}  // namespace

const rules::System& Call::system() const {
  try {
    return rules::system_named(request.parameter("system"));
  } catch (const rules::Error& error) {
    throw replay::Error(replay::Error::Kind::not_found, error.what());
  }
}

replay::LinePtr Call::line() const {
  return club.line(key(), caller.reader, number("as_of", 0, kLargest));
}

replay::Point Call::point() const {
  return {number("turn", 0, rules::kMaxNumber), text("phase"), text("at")};
}

replay::Request Call::writer() const {
  replay::Request terms{caller.name, caller.reader, expected_head(request),
                        request.header("Idempotency-Key").value_or("")};
  if (terms.idempotency_key.size() > kMaxIdempotencyKeyBytes) {
    throw bad_parameter(
        "Idempotency-Key",
        fmt::format("Idempotency-Key is over the limit of {} bytes", kMaxIdempotencyKeyBytes));
  }
  if (terms.idempotency_key.empty()) return terms;
  terms.fingerprint = fingerprint(request, caller);
  // Each member has keys of their own, so nobody can use up or probe another's. No header holds a
  // line end, so the owner's cannot clash with them.
  if (!caller.member.empty()) terms.idempotency_key += '\n' + caller.member;
  return terms;
}

std::optional<std::string> Call::text(const std::string& name) const {
  std::optional<std::string> value = request.query(name);
  if (!value || value->empty()) return std::nullopt;
  if (!rules::is_utf8(*value)) throw bad_parameter(name, name + " is not UTF-8 text");
  return value;
}

std::optional<std::int64_t> Call::number(const std::string& name, std::int64_t min,
                                         std::int64_t max) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const std::optional<std::int64_t> value = whole_number(*given);
  if (value && *value >= min && *value <= max) return value;
  const std::string upper = max == kLargest ? "" : fmt::format(" to {}", max);
  throw bad_parameter(name, fmt::format("{} takes a whole number from {}{}, not {}", name, min,
                                        upper, rules::in_quotes(*given)));
}

bool Call::flag(const std::string& name) const {
  const std::string given = rules::lower(request.query(name).value_or("false"));
  if (given.empty() || given == "true" || given == "yes" || given == "1") return true;
  if (given == "false" || given == "no" || given == "0") return false;
  throw bad_parameter(name,
                      fmt::format("{} takes true or false, not {}", name, rules::in_quotes(given)));
}

std::string Call::choice(const std::string& name, const Names& choices) const {
  std::string given = rules::lower(text(name).value_or(choices.front()));
  if (rules::among(given, choices)) return given;
  throw bad_parameter(name, rules::unknown(name, given, choices));
}

std::size_t Call::page_size() const {
  return number("limit", 1, kMaxPageSize).value_or(kDefaultPageSize);
}

bool Call::sent_json() const {
  const std::string type = request.media_type();
  if (type == "application/json" || type.ends_with("+json")) return true;
  // No notation or sheet starts with a brace, and a browser's fetch calls any string text/plain.
  return rules::trim(request.body).starts_with('{');
}

Page::Page(const Call& call)
    : size_(call.page_size()), items_(std::make_unique<Json>(Json::value_t::array)) {}

Page::~Page() = default;

bool Page::add(std::string cursor, Json item) {
  more_ = items_->size() == size_;
  if (more_) return false;
  items_->push_back(std::move(item));
  last_ = std::move(cursor);
  return true;
}

Json Page::json() const { return {{"items", *items_}, {"next", more_ ? Json(last_) : Json()}}; }

Json page_of(const Call& call, const Json& items) {
  Page page(call);
  std::size_t next = call.number("after", 0, kLargest).value_or(0);
  while (next < items.size() && page.add(std::to_string(next + 1), items[next])) ++next;
  return page.json();
}

Response with_head(Response response, replay::Position head) {
  return std::move(response).with_header("ETag", fmt::format("\"{}\"", head));
}

Response download(std::string content_type, const std::string& name, std::string body) {
  std::string plain = name;
  std::erase_if(plain, [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '-' && letter != '_' && letter != '.';
  });
  return Response::content(std::move(content_type), std::move(body))
      .with_header("Content-Disposition", fmt::format("attachment; filename=\"{}\"", plain));
}

Routes::Routes(http::Router& router, std::shared_ptr<Gatekeeper> gatekeeper)
    : router_(router), gatekeeper_(std::move(gatekeeper)), exports_(std::make_shared<Exports>()) {}

void Routes::add(std::string method, const std::string& path, Need need, Names query,
                 Handler handler, std::size_t body_limit) {
  auto gate = [gatekeeper = gatekeeper_, need,
               query = std::move(query)](const http::Request& request) {
    static_cast<void>(gatekeeper->admit(request, need));
    check_query(request, query);
  };
  auto serve = [gatekeeper = gatekeeper_, need,
                handler = std::move(handler)](const http::Request& request) {
    return handler({gatekeeper->club(), request, gatekeeper->admit(request, need),
                    readmission(gatekeeper, request, need)});
  };
  router_.add(
      {std::move(method), kApiRoot + path, std::move(serve), {body_limit, std::move(gate)}});
}

void Routes::get(const std::string& path, Need need, Names query, Handler handler) {
  add("GET", path, need, std::move(query), std::move(handler));
}

void Routes::post(const std::string& path, Need need, Names query, Handler handler,
                  std::size_t body_limit) {
  add("POST", path, need, std::move(query), std::move(handler), body_limit);
}

void Routes::export_as(const std::string& format, Handler handler) {
  (*exports_)[format] = std::move(handler);
}

}  // namespace adjutant::api
