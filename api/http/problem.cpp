#include "api/http/problem.h"

#include <algorithm>
#include <utility>

namespace adjutant::api::http {
namespace {

// "Not found" is urn:adjutant:problem:not-found.
std::string type_for(const std::string& title) {
  std::string name = lower_case(title);
  std::replace(name.begin(), name.end(), ' ', '-');
  return "urn:adjutant:problem:" + name;
}

}  // namespace

Problem::Problem(int status, std::string title, const std::string& detail)
    : std::runtime_error(detail), status_(status), title_(std::move(title)) {}

Problem Problem::with(std::string_view name, const JsonText& value) && {
  members_.add({{name, value}});
  return std::move(*this);
}

Problem Problem::with_header(std::string name, std::string value) && {
  headers_.push_back({std::move(name), std::move(value)});
  return std::move(*this);
}

Response Problem::response() const {
  JsonText document = JsonText::object(
      {{"type", type_for(title_)}, {"title", title_}, {"status", status_}, {"detail", what()}});
  document.merge(members_);
  return {.status = status_,
          .content_type = "application/problem+json",
          .body = document.text() + '\n',
          .headers = headers_};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  if (text.size() <= kLongest) return std::string(text);
  return std::string(text.substr(0, kLongest)) + "…";
}

}  // namespace adjutant::api::http
