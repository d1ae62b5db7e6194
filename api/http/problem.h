// The one error that a client ever sees. Throw it from a handler, and it is sent as an RFC 9457
// problem document.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "api/http/message.h"

namespace adjutant::api::http {

class Problem : public std::runtime_error {
 public:
  // The title names the kind of problem, and never varies: the `type` is made from it. List a new
  // one in docs/api.md and schemas/openapi/api.json. The detail is a sentence about this one.
  Problem(int status, std::string title, const std::string& detail);

  // Adds a member to the document, such as the field or the line at fault.
  [[nodiscard]] Problem with(std::string_view name, const JsonText& value) &&;
  [[nodiscard]] Problem with_header(std::string name, std::string value) &&;

  [[nodiscard]] int status() const { return status_; }
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] std::string detail() const { return what(); }
  [[nodiscard]] Response response() const;

 private:
  int status_;
  std::string title_;
  JsonText members_ = JsonText::object();
  Fields headers_;
};

// The start of a client's text, short enough to quote in a detail.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace adjutant::api::http
