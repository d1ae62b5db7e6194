#include "api/http/message.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "api/http/problem.h"

namespace adjutant::api::http {
namespace {

constexpr std::string_view kLineBreaks = "\r\n";

char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of(kLineBreaks));
}

}  // namespace

const std::string& Request::parameter(std::string_view name) const {
  for (const Field& field : path_parameters) {
    if (field.name == name) return field.value;
  }
  throw std::logic_error(fmt::format("the route has no parameter named {}", name));
}

std::optional<std::string> Request::query(std::string_view name) const {
  std::optional<std::string> value;
  for (const Field& field : query_parameters) {
    if (field.name != name) continue;
    if (value && *value != field.value) {
      throw Problem(kBadRequest, "Repeated parameter",
                    fmt::format("The query gives \"{}\" more than one value.", name))
          .with("field", name);
    }
    value = field.value;
  }
  return value;
}

std::optional<std::string> Request::header(std::string_view name) const {
  const auto same = [](char a, char b) { return lower_letter(a) == lower_letter(b); };
  std::optional<std::string> value;
  for (const Field& field : headers) {
    if (!std::equal(name.begin(), name.end(), field.name.begin(), field.name.end(), same)) continue;
    value = value ? *value + ", " + field.value : field.value;
  }
  return value;
}

std::string Request::media_type() const {
  const std::string type = header("Content-Type").value_or("");
  return lower_case(type.substr(0, type.find_first_of("; \t")));
}

std::optional<std::string> Request::bearer_token() const {
  constexpr std::string_view kScheme = "bearer ";
  const std::string credentials = header("Authorization").value_or("");
  if (!lower_case(credentials).starts_with(kScheme)) return std::nullopt;
  const std::size_t start = credentials.find_first_not_of(' ', kScheme.size());
  if (start == std::string::npos) return std::nullopt;
  return credentials.substr(start);
}

Response Response::json(const JsonText& value, int status) {
  return {.status = status, .content_type = "application/json", .body = value.text() + '\n'};
}

Response Response::text(std::string body, int status) {
  return {.status = status, .content_type = "text/plain; charset=utf-8", .body = std::move(body)};
}

Response Response::content(std::string content_type, std::string body) {
  return {.content_type = std::move(content_type), .body = std::move(body)};
}

Response Response::empty(int status) { return {.status = status}; }

Response Response::event_stream(EventSource source) {
  return {.content_type = "text/event-stream", .events = std::move(source)};
}

Response Response::stream(std::string content_type, std::uint64_t length, BodyWriter write) {
  return {
      .content_type = std::move(content_type), .write_body = std::move(write), .length = length};
}

Response Response::with_header(std::string name, std::string value) && {
  headers.push_back({std::move(name), std::move(value)});
  return std::move(*this);
}

std::string to_wire(const StreamEvent& event) {
  std::string wire;
  if (!event.id.empty()) wire += fmt::format("id: {}\n", first_line(event.id));
  if (!event.name.empty()) wire += fmt::format("event: {}\n", first_line(event.name));
  for (std::string_view rest = event.data;;) {
    const std::string_view line = first_line(rest);
    wire += fmt::format("data: {}\n", line);
    rest.remove_prefix(line.size());
    if (rest.empty()) return wire + '\n';
    rest.remove_prefix(rest.starts_with(kLineBreaks) ? kLineBreaks.size() : 1);
  }
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = lower_letter(letter);
  return lowered;
}

}  // namespace adjutant::api::http
