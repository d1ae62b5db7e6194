#include "api/http/json_text.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace adjutant::api::http {
namespace {

constexpr auto kNeedsNoEscape = [] {
  std::array<bool, 256> plain{};
  for (char c = ' '; c <= '~'; ++c) plain.at(c) = c != '"' && c != '\\';
  return plain;
}();

bool needs_no_escape(std::string_view text) {
  bool plain = true;
  for (const unsigned char byte : text) plain &= kNeedsNoEscape[byte];
  return plain;
}

char* write_quoted(char* out, std::string_view text) {
  *out++ = '"';
  out = std::copy(text.begin(), text.end(), out);
  *out++ = '"';
  return out;
}

std::string string_json(std::string_view text) {
  if (!needs_no_escape(text)) {
    // By default the library throws on invalid UTF-8, so one bad name would fail a whole reply.
    return nlohmann::ordered_json(text).dump(-1, ' ', false,
                                             nlohmann::ordered_json::error_handler_t::replace);
  }
  std::string json(text.size() + 2, '"');
  std::copy(text.begin(), text.end(), json.begin() + 1);
  return json;
}

}  // namespace

JsonText::JsonText(std::string_view text) : text_(string_json(text)) {}

JsonText::JsonText(double number) : text_(nlohmann::ordered_json(number).dump()) {}

JsonText JsonText::array() { return JsonText(Written{"[]"}); }

JsonText JsonText::object(std::initializer_list<Member> members) {
  JsonText object(Written{"{}"});
  object.add(members);
  return object;
}

char* JsonText::extend(std::size_t room) {
  const std::size_t size = text_.size();
  const bool first = size == 2;
  const char bracket = text_.back();
  text_.resize(size + room + (first ? 0 : 1));
  text_.back() = bracket;
  if (first) return &text_[1];
  text_[size - 1] = ',';
  return &text_[size];
}

void JsonText::push_back(const JsonText& item) {
  std::copy(item.text_.begin(), item.text_.end(), extend(item.text_.size()));
}

void JsonText::add(std::initializer_list<Member> members) {
  constexpr std::size_t kPunctuation = 4;
  std::size_t room = 0;
  bool plain = true;
  for (const Member& one : members) {
    room += one.name.size() + one.value.text_.size() + kPunctuation;
    plain = plain && needs_no_escape(one.name);
  }
  if (room == 0) return;
  if (!plain) {
    for (const Member& one : members) {
      const std::string member = string_json(one.name) + ':' + one.value.text_;
      std::copy(member.begin(), member.end(), extend(member.size()));
    }
    return;
  }
  char* out = extend(room - 1);
  for (const Member& one : members) {
    if (&one != members.begin()) *out++ = ',';
    out = write_quoted(out, one.name);
    *out++ = ':';
    out = std::copy(one.value.text_.begin(), one.value.text_.end(), out);
  }
}

void JsonText::merge(const JsonText& other) {
  if (other.text_ == "{}") return;
  std::copy(other.text_.begin() + 1, other.text_.end() - 1, extend(other.text_.size() - 2));
}

std::string JsonText::indented() const { return nlohmann::ordered_json::parse(text_).dump(2); }

}  // namespace adjutant::api::http
