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

// By default the library throws on invalid UTF-8, so one bad name would fail a whole reply.
std::string by_the_library(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void write_string(std::string& out, std::string_view text) {
  const auto plain = [](unsigned char byte) { return kNeedsNoEscape[byte]; };
  if (!std::all_of(text.begin(), text.end(), plain)) {
    out += by_the_library(text);
    return;
  }
  out.reserve(out.size() + text.size() + 2);
  out.append(1, '"').append(text).push_back('"');
}

// JSON has no binary values, so a tree uses them to hold a JsonText.
void write_tree(std::string& out, const Json& value) {
  if (value.is_null()) {
    out += "null";
  } else if (value.is_binary()) {
    out.append(reinterpret_cast<const char*>(value.get_binary().data()), value.get_binary().size());
  } else if (value.is_string()) {
    write_string(out, value.get_ref<const std::string&>());
  } else if (value.is_primitive()) {
    out += by_the_library(value);
  } else {
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (item != value.begin()) out += ',';
      if (value.is_object()) {
        write_string(out, item.key());
        out += ':';
      }
      write_tree(out, *item);
    }
    out += value.is_object() ? '}' : ']';
  }
}

}  // namespace

JsonText::JsonText(std::string_view text) { write_string(text_, text); }

JsonText::JsonText(const Json& tree) { write_tree(text_, tree); }

JsonText JsonText::array() { return std::vector<int>(); }

JsonText JsonText::object(std::initializer_list<Member> members) {
  JsonText object;
  object.text_ = "{}";
  object.add(members);
  return object;
}

void JsonText::reopen(std::size_t room) {
  text_.reserve(text_.size() + room + 1);
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
}

void JsonText::push_back(const JsonText& item) {
  reopen(item.text_.size());
  text_.append(item.text_).push_back(']');
}

void JsonText::add(std::initializer_list<Member> members) {
  if (members.size() == 0) return;
  constexpr std::size_t kPunctuation = 4;
  std::size_t room = 0;
  for (const Member& one : members) room += one.name.size() + one.value.text_.size() + kPunctuation;
  reopen(room);
  for (const Member& member : members) {
    write_string(text_, member.name);
    text_.append(1, ':').append(member.value.text_).push_back(',');
  }
  text_.back() = '}';
}

void JsonText::merge(const JsonText& other) {
  if (other.text_ == "{}") return;
  reopen(other.text_.size());
  text_.append(other.text_, 1);
}

void to_json(Json& tree, const JsonText& text) {
  tree = Json::binary({text.text().begin(), text.text().end()});
}

std::string dump_json(const Json& value) {
  std::string text;
  write_tree(text, value);
  return text;
}

std::string json_string(std::string_view text) { return JsonText(text).text(); }

}  // namespace adjutant::api::http
