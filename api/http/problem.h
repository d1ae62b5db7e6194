// The one error that a client ever sees. Throw it from a handler, and it is sent as an RFC 9457
// problem document.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "api/http/message.h"

namespace adjutant::api::http {

class Problem : public std::runtime_error {
 public:
  // The title names the kind of problem, and never varies. The detail is a sentence about this one.
  Problem(int status, std::string title, const std::string& detail);

  // Each adds a member to the document, such as the field or the line at fault.
  [[nodiscard]] Problem with(std::string name, std::string_view text) &&;
  [[nodiscard]] Problem with(std::string name, std::int64_t number) &&;
  [[nodiscard]] Problem with_json(std::string name, const Json& value) &&;

  [[nodiscard]] Problem with_header(std::string name, std::string value) &&;

  [[nodiscard]] int status() const { return status_; }
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] std::string detail() const { return what(); }
  [[nodiscard]] Response response() const;

 private:
  int status_;
  std::string title_;
  Fields members_;  // Each value is JSON text.
  Fields headers_;
};

// The start of a client's text, short enough to quote in a detail.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace adjutant::api::http
