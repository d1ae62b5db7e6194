#include "replay/line/kept_play.h"

#include <algorithm>
#include <cstring>

#include "replay/codec/codec.h"
#include "replay/line/play_events.h"

namespace adjutant::replay {
namespace {

struct Header {
  std::uint32_t after_first = 0;
  std::uint32_t payload_bytes = 0;
};

bool has_warnings(const Play& play) {
  const std::vector<rules::Remark>& remarks = play.working().remarks;
  return play.live() && std::any_of(remarks.begin(), remarks.end(), [](const auto& remark) {
           return remark.kind != rules::Remark::Kind::note;
         });
}

}  // namespace

void StoredRun::add(const journal::Record& record) {
  if (empty()) {
    first_ = record.position;
    time_ = record.time;
    author_bytes_ = record.author.size();
    bytes_ += record.author;
  }
  last_payload_bytes_ = record.payload.size();
  const Header header{static_cast<std::uint32_t>(record.position - first_), last_payload_bytes_};
  bytes_.append(reinterpret_cast<const char*>(&header), sizeof header);
  bytes_ += record.payload;
}

// A Play keeps only its first event's author and time, so those stand for the rest.
void StoredRun::decode_each(const Line::Take& take) const {
  const std::string_view bytes = bytes_;
  journal::Record record{
      .time = time_, .audience = kEveryone, .author = bytes.substr(0, author_bytes_)};
  for (std::size_t at = author_bytes_; at < bytes.size(); at += record.payload.size()) {
    Header header;
    std::memcpy(&header, bytes.data() + at, sizeof header);
    at += sizeof header;
    record.position = first_ + header.after_first;
    record.payload = bytes.substr(at, header.payload_bytes);
    take(decode(record));
  }
}

std::string_view StoredRun::last_payload() const {
  return std::string_view(bytes_).substr(bytes_.size() - last_payload_bytes_);
}

KeptPlay::KeptPlay(Play play) : warned_(has_warnings(play)), play_(new Play(std::move(play))) {}

const Play& KeptPlay::play() const {
  const Play* known = play_.load();
  if (known != nullptr) return *known;
  auto play = std::make_unique<Play>();
  run_.decode_each([&](Logged logged) {
    play->id = logged.event.action;
    fold(*play, std::move(logged), /*inherited=*/false);
  });
  // Another thread may have been quicker.
  return play_.compare_exchange_strong(known, play.get()) ? *play.release() : *known;
}

std::size_t KeptPlay::weight() const {
  constexpr std::size_t kOverhead = sizeof(KeptPlay) + 64;
  return kOverhead + (stored() ? run_.size() : kDecodedBytes);
}

void KeptPlay::apply_to(rules::Battle& battle) const {
  if (const Play* known = play_.load()) {
    rules::apply(battle, known->effects());
  } else {
    apply_resolved(run_.last_payload(), battle);
  }
}

std::shared_ptr<const KeptPlay> KeptPlay::afresh() const {
  return std::make_shared<const KeptPlay>(run_, warned_);
}

}  // namespace adjutant::replay
