#include "api/http/problem.h"

#include <fmt/core.h>

#include <utility>

namespace adjutant::api::http {

Problem::Problem(int status, std::string title, const std::string& detail)
    : std::runtime_error(detail), status_(status), title_(std::move(title)) {}

Problem Problem::with(std::string name, std::string_view text) && {
  members_.push_back({std::move(name), json_string(text)});
  return std::move(*this);
}

Problem Problem::with(std::string name, std::int64_t number) && {
  members_.push_back({std::move(name), std::to_string(number)});
  return std::move(*this);
}

Problem Problem::with_json(std::string name, const Json& value) && {
  members_.push_back({std::move(name), dump_json(value)});
  return std::move(*this);
}

Problem Problem::with_header(std::string name, std::string value) && {
  headers_.push_back({std::move(name), std::move(value)});
  return std::move(*this);
}

Response Problem::response() const {
  std::string body = fmt::format(R"({{"type":"about:blank","title":{},"status":{},"detail":{})",
                                 json_string(title_), status_, json_string(what()));
  for (const Field& member : members_) {
    body += fmt::format(",{}:{}", json_string(member.name), member.value);
  }
  return {.status = status_,
          .content_type = "application/problem+json",
          .body = body + "}\n",
          .headers = headers_};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  if (text.size() <= kLongest) return std::string(text);
  return std::string(text.substr(0, kLongest)) + "…";
}

}  // namespace adjutant::api::http
