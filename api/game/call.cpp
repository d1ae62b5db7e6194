#include "api/game/call.h"

#include <fmt/core.h>

#include <charconv>
#include <limits>

#include "api/http/header_values.h"
#include "replay/history/error.h"
#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t kMaxIdempotencyKeyBytes = 255;

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::string fingerprint(const http::Request& request, const Caller& caller) {
  JsonText asked = Names{caller.name, request.method, request.path};
  for (const http::Field& field : request.query_parameters) {
    // The page adds these when it retries what release 0.1.0 queued, and may have sent.
    if (field.name == "follow" || field.name.starts_with("played_")) continue;
    asked.push_back(field.name + "=" + field.value);
  }
  return asked.text() + request.body;
}

// The quotes are forgiven, since a shell drops them, and so is a proxy's mark of a weak tag.
std::optional<club::ExpectedHead> read_tag(std::string_view listed) {
  std::string tag(listed.substr(rules::same_word(listed.substr(0, 2), "W/") ? 2 : 0));
  std::erase(tag, '"');
  const std::size_t dot = tag.find('.');
  const std::optional<std::int64_t> first = whole_number(tag.substr(0, dot));
  const auto last = dot == std::string::npos ? first : whole_number(tag.substr(dot + 1));
  if (!first || !last || *first < 0 || *last < 0) return std::nullopt;
  club::ExpectedHead expected{static_cast<replay::Position>(*last)};
  if (dot != std::string::npos) expected.line_head = *first;
  return expected;
}

// Each member has keys of their own, so nobody can use up or probe another's. No header holds a
// line end, so the owner's cannot clash with them. A guest is known by their name, which outlasts
// their id: an entry that is sent again after they have rejoined must not be entered twice.
void set_keys(club::Request& terms, const std::string& sent, const Caller& caller) {
  const std::string by_id = caller.member.empty() ? "" : '\n' + caller.member;
  const bool guest = !by_id.empty() && caller.person.empty();
  terms.idempotency_key = http::unquoted(sent) + (guest ? "\nguest " + caller.name : by_id);
  if (terms.idempotency_key != sent + by_id) terms.former_key = sent + by_id;
}

}  // namespace

http::Problem bad_parameter(const std::string& name, const std::string& detail) {
  return http::Problem(http::kBadRequest, "Bad parameter", detail)
      .with("field", http::excerpt(name));
}

std::string as_stored(std::string_view name) {
  return rules::plain_dashes(rules::composed(rules::trim(name)));
}

const rules::System& GameCall::system() const {
  try {
    if (!path_system) path_system = games.resolver()({.system = request.parameter("system")});
    return *path_system;
  } catch (const rules::Error& error) {
    throw replay::Error(replay::Error::Kind::not_found, error.what());
  }
}

club::HistoryPtr GameCall::history() const {
  return games.history(key(), caller.reader, number("as_of", 0, kLargest));
}

replay::Point GameCall::point() const {
  return {number("turn", 0, rules::kMaxNumber), text("phase"), text("at")};
}

std::vector<club::ExpectedHead> GameCall::expected_heads(bool of_two_branches) const {
  const std::optional<std::string> header = request.header("If-Match");
  if (!header || http::has_token(*header, "*")) return {};
  std::vector<club::ExpectedHead> heads;
  for (const std::string_view listed : http::list_items(*header)) {
    // Another resource's tag in the list is one that does not match.
    const std::optional<club::ExpectedHead> expected = read_tag(listed);
    if (expected && (of_two_branches || !expected->line_head)) heads.push_back(*expected);
  }
  if (heads.empty()) {
    throw bad_parameter("If-Match", R"(If-Match takes an ETag of this branch, such as "42")");
  }
  return heads;
}

club::Request GameCall::club_request() const {
  club::Request terms{.caller = caller,
                      .preview = flag("preview"),
                      .supposed = flag("suppose"),
                      .follow = flag("follow")};
  if (terms.supposed && !terms.preview) {
    throw bad_parameter("suppose", "only a preview can be supposed; to keep it, fork a what-if");
  }
  if (terms.preview) return terms;
  terms.expected_heads = expected_heads(/*of_two_branches=*/false);
  const std::optional<std::string> key = request.header("Idempotency-Key");
  if (!key || key->empty()) return terms;
  if (http::unquoted(*key).size() > kMaxIdempotencyKeyBytes) {
    throw bad_parameter(
        "Idempotency-Key",
        fmt::format("Idempotency-Key is over the limit of {} bytes", kMaxIdempotencyKeyBytes));
  }
  set_keys(terms, *key, caller);
  terms.fingerprint = fingerprint(request, caller);
  return terms;
}

std::optional<std::string> GameCall::text(const std::string& name) const {
  std::optional<std::string> value = request.query(name);
  if (!value || value->empty()) return std::nullopt;
  if (!rules::is_utf8(*value)) throw bad_parameter(name, name + " is not UTF-8 text");
  return value;
}

std::optional<std::string> GameCall::word(const std::string& name) const {
  const std::optional<std::string> given = text(name);
  return given ? std::optional(as_stored(*given)) : std::nullopt;
}

std::optional<std::int64_t> GameCall::number(const std::string& name, std::int64_t min,
                                             std::int64_t max) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const std::optional<std::int64_t> value = whole_number(*given);
  if (value && *value >= min && *value <= max) return value;
  const std::string upper = max == kLargest ? "" : fmt::format(" to {}", max);
  throw bad_parameter(name, fmt::format("{} takes a whole number from {}{}, not {}", name, min,
                                        upper, rules::in_quotes(*given)));
}

bool GameCall::flag(const std::string& name) const {
  const std::string given = rules::lower(request.query(name).value_or("false"));
  if (given.empty() || given == "true" || given == "yes" || given == "1") return true;
  if (given == "false" || given == "no" || given == "0") return false;
  throw bad_parameter(name,
                      fmt::format("{} takes true or false, not {}", name, rules::in_quotes(given)));
}

std::string GameCall::choice(const std::string& name, const Names& choices) const {
  std::string given = rules::lower(text(name).value_or(choices.front()));
  if (rules::among(given, choices)) return given;
  throw bad_parameter(name, rules::unknown(name, given, choices));
}

replay::Position GameCall::after_position() const {
  return number("after", 0, club::kMaxEventsPerBranch).value_or(0);
}

std::size_t GameCall::page_size() const {
  return number("limit", 1, kMaxPageSize).value_or(kDefaultPageSize);
}

bool GameCall::sent_json() const {
  const std::string type = request.media_type();
  if (type == "application/json" || type.ends_with("+json")) return true;
  // No notation or sheet starts with a brace, and a browser's fetch calls any string text/plain.
  return rules::trim(request.body).starts_with('{');
}

Page::Page(const GameCall& call) : room_(call.page_size()) {}

bool Page::add(std::string cursor, const JsonText& item) {
  more_ = room_ == 0;
  if (more_) return false;
  --room_;
  items_.push_back(item);
  last_ = std::move(cursor);
  return true;
}

JsonText Page::json() const {
  return JsonText::object({{"items", items_}, {"next", more_ ? JsonText(last_) : JsonText()}});
}

Response with_head(Response response, replay::Position head) {
  return std::move(response).with_header("ETag", fmt::format("\"{}\"", head));
}

Response download(std::string content_type, const std::string& name, std::string body) {
  return Response::content(std::move(content_type), std::move(body))
      .with_header("Content-Disposition", http::attachment(name));
}

}  // namespace adjutant::api
