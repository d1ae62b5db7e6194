// JSON that is written out as it is built, for the replies that must be quick. It takes a fraction
// of the time of a tree of Json values, but cannot be looked into. It may be put in such a tree,
// which must then be written by `dump_json`.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "api/http/json.h"

namespace adjutant::api::http {

class JsonText {
 public:
  struct Member;

  // These are implicit, so that members are written as they are in the reply.
  JsonText() : text_("null") {}
  // Bytes that are not UTF-8 become U+FFFD.
  JsonText(std::string_view text);
  JsonText(const std::string& text) : JsonText(std::string_view(text)) {}
  JsonText(const char* text) : JsonText(std::string_view(text)) {}
  JsonText(std::same_as<bool> auto flag) : text_(flag ? "true" : "false") {}
  template <std::integral Number>
  requires(!std::same_as<Number, bool>) JsonText(Number number) : text_(std::to_string(number)) {}
  JsonText(const Json& tree);
  template <class Value>
  JsonText(const std::optional<Value>& value) : JsonText(value ? JsonText(*value) : JsonText()) {}
  template <class... Values>
  JsonText(const std::variant<Values...>& value)
      : JsonText(std::visit([](const auto& one) { return JsonText(one); }, value)) {}
  template <class Item>
  JsonText(const std::vector<Item>& items) : text_("[]") {
    for (const Item& item : items) push_back(item);
  }

  static JsonText array();
  static JsonText object(std::initializer_list<Member> members = {});

  // For an array.
  void push_back(const JsonText& item);
  // These two are for an object, which must not have the members already.
  void add(std::initializer_list<Member> members);
  void merge(const JsonText& other);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  // Takes off the closing bracket, ready for one more item.
  void reopen(std::size_t room);

  std::string text_;
};

struct JsonText::Member {
  std::string_view name;
  JsonText value;
};

void to_json(Json& tree, const JsonText& text);

}  // namespace adjutant::api::http
