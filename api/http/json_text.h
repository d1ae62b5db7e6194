// The one way that JSON is written. It is text from the start, so building a reply takes a fraction
// of the time that a tree of values would, but nothing added can be read back or replaced.
//
//   JsonText unit = JsonText::object({{"id", "33rd"}, {"figures", 24}});
//   if (hidden) unit.add({{"secret", true}});
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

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
  // Null unless it is finite.
  JsonText(double number);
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

  // On one line.
  [[nodiscard]] const std::string& text() const { return text_; }
  // On many lines, for people to read.
  [[nodiscard]] std::string indented() const;

 private:
  struct Written {
    std::string_view json;
  };
  explicit JsonText(Written written) : text_(written.json) {}

  // Makes a gap of so many bytes before the closing bracket, and says where it is.
  char* extend(std::size_t room);

  std::string text_;
};

struct JsonText::Member {
  std::string_view name;
  JsonText value;
};

}  // namespace adjutant::api::http
