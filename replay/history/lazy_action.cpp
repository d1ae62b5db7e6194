#include "replay/history/lazy_action.h"

#include <algorithm>

namespace adjutant::replay {
namespace {

bool has_warnings(const ActionRecord& record) {
  const std::vector<rules::Remark>& remarks = record.working().remarks;
  return record.live() && std::any_of(remarks.begin(), remarks.end(), [](const auto& remark) {
           return remark.kind != rules::Remark::Kind::note;
         });
}

}  // namespace

LazyAction::LazyAction(std::unique_ptr<const ActionRecord> record)
    : warned_(has_warnings(*record)), record_(record.release()) {}

bool LazyAction::remember(std::unique_ptr<const ActionRecord> record) const {
  const ActionRecord* none = nullptr;
  if (!record_.compare_exchange_strong(none, record.get())) return false;
  return record.release() != nullptr;
}

std::size_t LazyAction::weight() const {
  constexpr std::size_t kBytesToPointToIt = 48;
  return sizeof(LazyAction) + kBytesToPointToIt + (store_ ? 0 : kDecodedBytes);
}

}  // namespace adjutant::replay
