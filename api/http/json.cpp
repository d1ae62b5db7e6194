#include "api/http/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>
#include <vector>

#include "api/encoding/encoding.h"
#include "api/http/limits.h"
#include "api/http/problem.h"

namespace adjutant::api::http {
namespace {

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

// Builds a value from the parser's events. The library's own builder nests without limit, lets the
// last of two equal keys win, and takes quadratic time over an ordered object's members.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  using Take = std::function<void(const Json&)>;
  Builder(std::string_view text, Json& result, std::string_view list, const Take& take)
      : text_(text), result_(result), list_(list), take_(take) {}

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
    std::size_t taken = 0;  // Values that are not kept.
  };

  bool add(Json value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else if (in_long_list()) {
      take_(value);
      ++open_.back().taken;
    } else {
      open_.back().values.push_back(std::move(value));
    }
    return true;
  }

  [[nodiscard]] bool in_long_list() const {
    return take_ && open_.size() == 2 && open_.back().keys.empty() && !open_.front().keys.empty() &&
           open_.front().keys.back() == list_;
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
      pointer.push_back(container.keys.empty()
                            ? std::to_string(container.values.size() + container.taken)
                            : excerpt(container.keys.back()));
    }
    const std::string place = pointer.to_string();
    throw invalid_json(fmt::format("The value at {} {}.", place, fault)).with("pointer", place);
  }

  std::string_view text_;
  Json& result_;
  std::string_view list_;
  const Take& take_;
  std::vector<Container> open_;
};

}  // namespace

Json parse_json(std::string_view bytes) { return parse_json(bytes, "", nullptr); }

Json parse_json(std::string_view bytes, std::string_view list,
                const std::function<void(const Json&)>& take) {
  if (is_utf16(bytes) && bytes.size() % 2 != 0) {
    throw invalid_json("The UTF-16 text ends inside a character.");
  }
  const std::string text = decode_unicode(bytes);
  if (text.empty()) throw invalid_json("The body is empty, and JSON was expected.");
  // The library takes a zero byte for the end of the text, and ignores the rest.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw invalid_json_at(text, zero, "a zero byte; save the text as UTF-8");
  }
  Json result;
  Builder builder(text, result, list, take);
  Json::sax_parse(text, &builder);
  return result;
}

}  // namespace adjutant::api::http
