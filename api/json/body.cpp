#include "api/json/body.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

void require_object(const std::string& name, const Json& value) {
  if (!value.is_object()) {
    throw rules::Error(name, fmt::format("expected a JSON object, not {}", value.type_name()));
  }
}

std::string scalar_text(const std::string& name, const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  // fmt writes 7.0 as "7", which a field of whole numbers can read.
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (value.is_number()) return value.dump();
  throw rules::Error(name, "expected a number, a text, true or false, or a list of those");
}

}  // namespace

Body Body::parse(std::string_view text, const std::vector<std::string>& known) {
  return {rules::trim(text).empty() ? Json::object() : http::parse_json(text), known};
}

Body Body::parse_import(std::string_view text, const std::vector<std::string>& known) {
  if (rules::trim(text).empty()) return parse(text, known);
  std::size_t count = 0;
  Body body(http::parse_json(text, "actions", [&](const Json&) { ++count; }), known);
  body.import_text_ = text;
  body.action_count_ = count;
  return body;
}

Body::Body(Json object, const std::vector<std::string>& known)
    : object_(std::make_shared<const Json>(std::move(object))) {
  require_object("", *object_);
  for (const auto& member : object_->items()) {
    if (!rules::among(member.key(), known)) {
      throw rules::Error(member.key(), rules::unknown("field", member.key(), known));
    }
  }
}

const Json* Body::find(const std::string& name) const {
  const auto member = object_->find(name);
  return member == object_->end() || member->is_null() ? nullptr : &*member;
}

std::optional<std::string> Body::text(const std::string& name) const {
  const Json* value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string() && !value->is_number()) throw rules::Error(name, "expected a text");
  return scalar_text(name, *value);
}

std::string Body::needed_text(const std::string& name) const {
  const std::optional<std::string> value = text(name);
  if (!value) throw rules::Error(name, "this field is needed");
  return *value;
}

std::optional<bool> Body::flag(const std::string& name) const {
  const Json* value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_boolean()) throw rules::Error(name, "expected true or false");
  return value->get<bool>();
}

std::optional<std::int64_t> Body::number(const std::string& name, std::int64_t min,
                                         std::int64_t max) const {
  const Json* value = find(name);
  if (value == nullptr) return std::nullopt;
  const bool fits = value->is_number_integer() &&
                    (!value->is_number_unsigned() || value->get<std::int64_t>() >= 0);
  if (!fits || value->get<std::int64_t>() < min || value->get<std::int64_t>() > max) {
    throw rules::Error(name, fmt::format("expected a whole number from {} to {}", min, max));
  }
  return value->get<std::int64_t>();
}

const Json& Body::list(const std::string& name) const {
  static const Json kNone = Json::array();
  const Json* value = find(name);
  if (value == nullptr) return kNone;
  if (!value->is_array()) throw rules::Error(name, "expected a list");
  return *value;
}

std::vector<std::string> Body::texts(const std::string& name) const {
  std::vector<std::string> all;
  for (const Json& item : list(name)) all.push_back(scalar_text(name, item));
  return all;
}

rules::Fields Body::fields(const std::string& name) const {
  const Json* object = find(name);
  if (object == nullptr) return {};
  require_object(name, *object);
  rules::Fields all;
  for (const auto& member : object->items()) {
    all.push_back({member.key(), field_text(member.key(), member.value())});
  }
  return all;
}

std::string field_text(const std::string& name, const Json& value) {
  if (value.is_null()) return "";
  if (!value.is_array()) return scalar_text(name, value);
  if (value.empty()) throw rules::Error(name, "the list is empty");
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(scalar_text(name, item));
  return rules::join(items, ",");
}

rules::Fields fields_from(const Json& object) {
  require_object("", object);
  rules::Fields all;
  for (const auto& member : object.items()) {
    if (member.value().is_null()) continue;
    all.push_back({member.key(), field_text(member.key(), member.value())});
  }
  return all;
}

rules::Entry entry_from(const Json& object) {
  rules::Fields fields = fields_from(object);
  const auto verb = std::find_if(fields.begin(), fields.end(),
                                 [](const rules::Field& field) { return field.name == "do"; });
  if (verb == fields.end())
    throw rules::Error("do", R"(an action needs its verb, as in "do": "turn")");
  rules::Entry entry{verb->value};
  fields.erase(verb);
  entry.fields = std::move(fields);
  return entry;
}

replay::ActionStream Body::actions(rules::SystemPtr system) const {
  using Stream = replay::ActionStream;
  static_cast<void>(list("actions"));  // which refuses anything but a list
  if (action_count_ == 0) return {};
  auto read = [text = import_text_, system = std::move(system)](Stream::Wanted wanted,
                                                                const Stream::Take& take) {
    int place = 0;
    http::parse_json(text, "actions", [&](const Json& object) {
      ++place;
      try {
        const rules::Entry entry = entry_from(object);
        if (wanted == Stream::Wanted::chart_cells &&
            rules::field_key(entry.verb) != name_of(rules::Verb::chart)) {
          return;
        }
        for (rules::Action& action : rules::actions_of(*system, entry)) {
          take({std::move(action), place});
        }
      } catch (const rules::Error& error) {
        throw error.at_line(place);
      }
    });
  };
  return {action_count_, std::move(read)};
}

}  // namespace adjutant::api
