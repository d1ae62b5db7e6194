#include "replay/line/kept_play.h"

#include <algorithm>

namespace adjutant::replay {
namespace {

bool has_warnings(const Play& play) {
  const std::vector<rules::Remark>& remarks = play.working().remarks;
  return play.live() && std::any_of(remarks.begin(), remarks.end(), [](const auto& remark) {
           return remark.kind != rules::Remark::Kind::note;
         });
}

}  // namespace

KeptPlay::KeptPlay(Play play) : warned_(has_warnings(play)), play_(new Play(std::move(play))) {}

bool KeptPlay::remember(Play play) const {
  const Play* none = nullptr;
  const auto* kept = new Play(std::move(play));
  if (play_.compare_exchange_strong(none, kept)) return true;
  delete kept;
  return false;
}

std::size_t KeptPlay::weight() const {
  constexpr std::size_t kBytesToPointToIt = 48;
  return sizeof(KeptPlay) + kBytesToPointToIt + (run_.log ? 0 : kDecodedBytes);
}

}  // namespace adjutant::replay
