#include "replay/history/event.h"

#include <array>
#include <charconv>

#include "rules/among.h"

namespace adjutant::replay {

std::string to_string(ActionId id) { return "a" + std::to_string(id.number); }

ActionId read_action_id(std::string_view text) {
  if (text.starts_with('a') || text.starts_with('A')) text.remove_prefix(1);
  ActionId id;
  std::from_chars(text.data(), text.data() + text.size(), id.number);
  return id;
}

std::string to_string(Standing standing) {
  constexpr std::array kNames{"played", "set-aside", "stranded", "retracted", "abandoned"};
  return kNames.at(static_cast<std::size_t>(standing));
}

std::string kind_of(const Event& event) {
  constexpr std::array kNames{"opened",   "declared", "rolled",    "chose",    "ruled",
                              "resolved", "amended",  "retracted", "forked",   "revealed",
                              "noted",    "adopted",  "placed",    "restored", "concealed"};
  static_assert(kNames.size() == std::variant_size_v<Event::Body>);
  return kNames.at(event.body.index());
}

bool Reader::sees(const rules::Audience& audience) const {
  return sees_all || !audience.secret() || rules::among(audience, audiences);
}

void add_to(rules::Roll& roll, const rules::Roll& more) {
  if (only_adds_parts(roll, more)) return roll.parts.insert(more.parts.begin(), more.parts.end());
  const std::string by = more.by.empty() ? roll.by : more.by;
  std::vector<rules::Face> faces = std::move(roll.faces);
  faces.insert(faces.end(), more.faces.begin(), more.faces.end());
  roll = more;
  roll.by = by;
  roll.faces = std::move(faces);
  // Each face has its own source, so a request for the server to roll is spent.
  if (!roll.faces.empty()) roll.source = rules::Source::table;
}

}  // namespace adjutant::replay
