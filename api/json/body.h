// Reads the JSON of a request. Whatever does not fit is a rules::Error that names the field.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/http/json.h"
#include "replay/history/battle_file.h"

namespace adjutant::api {

using http::Json;

// An object whose members are known. One that is null counts as left out.
class Body {
 public:
  // No text at all is an empty object. An unknown member is refused, with the nearest name.
  static Body parse(std::string_view text, const std::vector<std::string>& known);
  // The same, but the member `actions` is left in the text, which must outlive the body.
  static Body parse_import(std::string_view text, const std::vector<std::string>& known);
  Body(Json object, const std::vector<std::string>& known);

  [[nodiscard]] const Json* find(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::string needed_text(const std::string& name) const;
  [[nodiscard]] std::optional<bool> flag(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t min,
                                                   std::int64_t max) const;
  // These three are empty if the member is left out.
  [[nodiscard]] const Json& list(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  // As the fields of an action. Null becomes the empty value that takes a field away.
  [[nodiscard]] rules::Fields fields(const std::string& name) const;
  // Of a body from `parse_import`. An Error has the place in the list, from 1, as its line.
  [[nodiscard]] replay::ActionStream actions(rules::SystemPtr system) const;

 private:
  std::shared_ptr<const Json> object_;
  std::string_view import_text_;
  std::size_t action_count_ = 0;
};

// A number, a flag, a text or a list of those, as notation would state it.
std::string field_text(const std::string& name, const Json& value);
// A flat object as fields, leaving out those that are null.
rules::Fields fields_from(const Json& object);
// {"do": "fire", "unit": "33rd", "hit": [5, 5, 4]}
rules::Entry entry_from(const Json& object);

}  // namespace adjutant::api
