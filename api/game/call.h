// A request as a handler sees it, and the parts of which its reply is made.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/game/caller.h"
#include "api/http/problem.h"
#include "club/games/games.h"
#include "replay/history/moment.h"

namespace adjutant::api {

using http::JsonText;
using http::Response;
using Names = std::vector<std::string>;

inline const std::string kApiRoot = "/api/v1";
inline const std::string kGamePath = "/games/{game}";
inline const std::string kBranchPath = "/games/{game}/branches/{branch}";
inline const std::string kActionPath = "/games/{game}/branches/{branch}/actions/{action}";

inline constexpr std::size_t kDefaultPageSize = 200;
inline constexpr std::size_t kMaxPageSize = 1000;

// A 400 that names the query parameter or header at fault.
http::Problem bad_parameter(const std::string& name, const std::string& detail);

// The name or id under which something was stored when it was made with this one, whose dashes and
// accents may have been keyed in any way.
std::string as_stored(std::string_view name);

// One request whose caller has been admitted.
// A query parameter that cannot be read is a 400 Problem naming it.
struct GameCall {
  club::Games& games;
  const http::Request& request;
  Caller caller;
  mutable rules::SystemPtr path_system;  // keeps what `system` returns alive

  [[nodiscard]] const std::string& game() const { return request.parameter("game"); }
  [[nodiscard]] club::BranchKey key() const {
    return {game(), as_stored(request.parameter("branch"))};
  }
  // The path's rule system. Throws not_found, with the nearest name.
  [[nodiscard]] const rules::System& system() const;
  // The path's branch as the caller may see it, as of the query's `as_of` if there is one.
  [[nodiscard]] club::HistoryPtr history() const;
  // The query's `turn`, `phase` and `at`.
  [[nodiscard]] replay::Point point() const;
  // The caller, the If-Match and Idempotency-Key headers, and the query's `preview`, `suppose` and
  // `follow`.
  [[nodiscard]] club::Request club_request() const;
  // The If-Match header's list. A tag `of_two_branches` may join their heads with a dot.
  [[nodiscard]] std::vector<club::ExpectedHead> expected_heads(bool of_two_branches) const;

  // An empty parameter counts as left out, except that a bare flag is true.
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  // The same for the name of a branch or the id of a unit, as it is stored.
  [[nodiscard]] std::optional<std::string> word(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t min,
                                                   std::int64_t max) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  // The first of the choices, if the parameter is left out.
  [[nodiscard]] std::string choice(const std::string& name, const Names& choices) const;
  // The query's `after`, where that is a position in a log.
  [[nodiscard]] replay::Position after_position() const;
  // The query's `limit`.
  [[nodiscard]] std::size_t page_size() const;

  // Whether the body is JSON, by its media type or, where that says nothing, by its first
  // character.
  [[nodiscard]] bool sent_json() const;
};

// One page of a list: {"items": [...], "next": the `after` of the next page, or null}.
class Page {
 public:
  explicit Page(const GameCall& call);

  // `cursor` is the `after` that would start just past this item. Says false, and adds nothing,
  // once the page is full.
  bool add(std::string cursor, const JsonText& item);
  [[nodiscard]] JsonText json() const;

 private:
  std::size_t room_;
  JsonText items_ = JsonText::array();
  std::string last_;
  bool more_ = false;
};

// For a short list that is held whole, whose `after` is a count of items.
template <class Items, class Render>
JsonText page_of(const GameCall& call, const Items& items, Render render) {
  Page page(call);
  std::size_t next = call.number("after", 0, std::numeric_limits<std::int64_t>::max()).value_or(0);
  while (next < items.size() && page.add(std::to_string(next + 1), render(items[next]))) ++next;
  return page.json();
}

// Gives the response the ETag that If-Match is compared with.
Response with_head(Response response, replay::Position head);
// A file to save. Its name may be in any script.
Response download(std::string content_type, const std::string& name, std::string body);

}  // namespace adjutant::api
