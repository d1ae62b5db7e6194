#include "api/http/json.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>
#include <vector>

#include "api/http/limits.h"
#include "api/http/problem.h"

namespace adjutant::api::http {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kUtf16LittleMark = "\xFF\xFE";
constexpr std::string_view kUtf16BigMark = "\xFE\xFF";

Problem invalid_json(const std::string& detail) {
  return Problem(kBadRequest, "Invalid JSON", detail);
}

// Lines and columns count from 1, and a column is a character.
Problem invalid_json_at(std::string_view text, std::size_t offset, std::string_view cause) {
  int line = 1;
  int column = 1;
  for (const char byte : text.substr(0, offset)) {
    const bool continues_a_character = (byte & 0xC0) == 0x80;
    if (byte == '\n') {
      ++line;
      column = 1;
    } else if (!continues_a_character) {
      ++column;
    }
  }
  return invalid_json(fmt::format("Line {}, column {}: {}.", line, column, cause))
      .with("line", line)
      .with("column", column);
}

// The library's message, without its own prefix, or its copy of the input, which has no bound.
std::string_view cause_in(std::string_view message) {
  for (const std::string_view prefix_end : {"] ", " - "}) {
    const std::size_t found = message.find(prefix_end);
    if (found != std::string_view::npos) message.remove_prefix(found + prefix_end.size());
  }
  return message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
}

// Windows PowerShell and Notepad's "Unicode" save UTF-16.
std::string utf8_from_utf16(std::string_view bytes) {
  if (bytes.size() % 2 != 0) throw invalid_json("The UTF-16 text ends inside a character.");
  const std::size_t high = bytes.starts_with(kUtf16BigMark) ? 0 : 1;
  const auto unit_at = [&](std::size_t at) {
    return static_cast<unsigned char>(bytes[at + high]) * 0x100 +
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  const auto is_lead = [](int unit) { return (unit & 0xFC00) == 0xD800; };
  const auto is_trail = [](int unit) { return (unit & 0xFC00) == 0xDC00; };

  std::string text;
  for (std::size_t at = kUtf16BigMark.size(); at < bytes.size(); at += 2) {
    int point = unit_at(at);
    if (is_lead(point) && at + 2 < bytes.size() && is_trail(unit_at(at + 2))) {
      at += 2;
      point = 0x10000 + (point - 0xD800) * 0x400 + (unit_at(at) - 0xDC00);
    }
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto size = utf8proc_encode_char(point, encoded.data());
    text.append(encoded.begin(), encoded.begin() + size);
  }
  return text;
}

// Builds a value from the parser's events. The library's own builder nests without limit, lets the
// last of two equal keys win, and takes quadratic time over an ordered object's members.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  Builder(std::string_view text, Json& result) : text_(text), result_(result) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return add(close().values); }

  bool end_object() override {
    Container container = close();
    Json::object_t members;
    members.reserve(container.keys.size());
    for (std::size_t i = 0; i < container.keys.size(); ++i) {
      members.emplace_back(std::move(container.keys[i]), std::move(container.values[i]));
    }
    return add(std::move(members));
  }

  bool key(string_t& name) override {
    Container& container = open_.back();
    container.keys.push_back(name);
    if (!container.seen.insert(name).second) refuse_here("is given twice");
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw invalid_json_at(text_, bytes_read - 1, cause_in(error.what()));
  }

 private:
  struct Container {
    std::vector<std::string> keys;  // None in an array.
    std::set<std::string> seen;
    Json::array_t values;
  };

  bool add(Json value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else {
      open_.back().values.push_back(std::move(value));
    }
    return true;
  }

  bool open() {
    if (open_.size() == kMaxJsonDepth) {
      refuse_here(fmt::format("is nested more than {} deep", kMaxJsonDepth));
    }
    open_.emplace_back();
    return true;
  }

  Container close() {
    Container container = std::move(open_.back());
    open_.pop_back();
    return container;
  }

  [[noreturn]] void refuse_here(std::string_view fault) const {
    Json::json_pointer pointer;
    for (const Container& container : open_) {
      pointer.push_back(container.keys.empty() ? std::to_string(container.values.size())
                                               : excerpt(container.keys.back()));
    }
    const std::string place = pointer.to_string();
    throw invalid_json(fmt::format("The value at {} {}.", place, fault)).with("pointer", place);
  }

  std::string_view text_;
  Json& result_;
  std::vector<Container> open_;
};

Json parse_utf8(std::string_view text) {
  if (text.empty()) throw invalid_json("The body is empty, and JSON was expected.");
  // The library takes a zero byte for the end of the text, and ignores the rest.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw invalid_json_at(text, zero, "a zero byte; save the text as UTF-8");
  }
  Json result;
  Builder builder(text, result);
  Json::sax_parse(text, &builder);
  return result;
}

}  // namespace

Json parse_json(std::string_view text) {
  if (text.starts_with(kUtf16LittleMark) || text.starts_with(kUtf16BigMark)) {
    return parse_utf8(utf8_from_utf16(text));
  }
  if (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  return parse_utf8(text);
}

}  // namespace adjutant::api::http
