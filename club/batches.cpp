#include "club/batches.h"

#include <fmt/core.h>

#include <sstream>

#include "club/codec/codec.h"

namespace adjutant::club {

std::vector<journal::Entry> entries_of(const std::vector<replay::Event>& events,
                                       const std::string& author) {
  std::vector<journal::Entry> entries;
  entries.reserve(events.size());
  for (const replay::Event& event : events) entries.push_back(encode(event, author));
  return entries;
}

std::optional<journal::Idempotency> idempotency_for(const Request& request,
                                                    const StoredChange& stored) {
  if (request.idempotency_key.empty()) return std::nullopt;
  return journal::Idempotency{
      request.idempotency_key, request.fingerprint,
      fmt::format("{} {} {} {} {}", stored.branch.game, stored.branch.branch, stored.action.number,
                  stored.after, stored.head)};
}

StoredChange read_stored_change(const std::string& reply) {
  StoredChange stored;
  std::istringstream(reply) >> stored.branch.game >> stored.branch.branch >> stored.action.number >>
      stored.after >> stored.head;
  return stored;
}

}  // namespace adjutant::club
