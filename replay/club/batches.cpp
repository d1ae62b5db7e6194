#include "replay/club/batches.h"

#include <fmt/core.h>

#include <sstream>

#include "replay/codec/codec.h"

namespace adjutant::replay {

std::vector<journal::Entry> entries_of(const Draft& draft, const std::string& author) {
  std::vector<journal::Entry> entries;
  entries.reserve(draft.events().size());
  for (const Event& event : draft.events()) entries.push_back(encode(event, author));
  return entries;
}

void check_head(const Request& request, const Line& line) {
  if (!request.expected_head || *request.expected_head == line.head()) return;
  throw journal::Error(
      journal::Error::Kind::head_moved,
      fmt::format("the branch is at {}, not {}", line.head(), *request.expected_head));
}

std::optional<journal::Idempotency> idempotency_for(const Request& request, const Stored& stored) {
  if (request.idempotency_key.empty()) return std::nullopt;
  return journal::Idempotency{
      request.idempotency_key, request.fingerprint,
      fmt::format("{} {} {} {} {}", stored.branch.game, stored.branch.branch, stored.action.number,
                  stored.after, stored.head)};
}

Stored read_stored(const std::string& reply) {
  Stored stored;
  std::istringstream(reply) >> stored.branch.game >> stored.branch.branch >> stored.action.number >>
      stored.after >> stored.head;
  return stored;
}

}  // namespace adjutant::replay
