#include "replay/line/read_back.h"

#include <utility>

#include "replay/codec/codec.h"
#include "replay/error.h"
#include "replay/line/play_events.h"

namespace adjutant::replay {
namespace {

// It is quicker to pass over this many events than to start another scan.
constexpr std::uint32_t kWidestGap = 16;
// A scan is planned before it starts, and whoever asked for it may stop early.
constexpr std::uint32_t kMostActionsInAScan = Chronicle::kActionsPerSnapshot;

// Is handed an action's events in order, and stops the scan by saying false.
using Visit = std::function<bool(ActionId, const KeptPlay&, const journal::Record&)>;

// The last action, no later than `last`, that one scan from `first` can give.
ActionId end_of_scan(const Chronicle& chronicle, ActionId first, ActionId last) {
  last = std::min(last, ActionId{first.number + kMostActionsInAScan});
  const KeptPlay::Run* run = &chronicle[first].run();
  for (; first < last; first = first.next()) {
    const KeptPlay& next = chronicle[first.next()];
    if (next.play() != nullptr || next.run().log != run->log ||
        next.run().first > run->last + kWidestGap) {
      break;
    }
    run = &next.run();
  }
  return first;
}

// Scans from `first`, which has no Play. Gives the action after those scanned, or none if stopped.
ActionId scan(const Chronicle& chronicle, ActionId first, ActionId last, const Visit& visit) {
  const ActionId end = end_of_scan(chronicle, first, last);
  ActionId id = first;
  const KeptPlay* kept = &chronicle[id];
  bool stopped = false;
  const Log& log = *kept->run().log;
  log(kept->run().first - 1, chronicle[end].run().last, [&](const journal::Record& record) {
    if (record.position < kept->run().first) return true;
    stopped = !visit(id, *kept, record);
    if (record.position < kept->run().last) return !stopped;
    id = id.next();
    if (id <= end) kept = &chronicle[id];
    return !stopped;
  });
  if (stopped) return {};
  if (id <= end) throw Error(Error::Kind::damaged, "the events of " + spell(id) + " are missing");
  return id;
}

}  // namespace

std::size_t decode_plays(const Chronicle& chronicle, ActionId first, ActionId last) {
  std::size_t decoded = 0;
  Play play;
  const auto take = [&](ActionId id, const KeptPlay& kept, const journal::Record& record) {
    play.id = id;
    fold(play, decode(record), /*inherited=*/false);
    if (record.position == kept.run().last && kept.remember(std::exchange(play, {}))) ++decoded;
    return true;
  };
  for (ActionId id = first; id <= last;) {
    id = chronicle[id].play() != nullptr ? id.next() : scan(chronicle, id, last, take);
  }
  return decoded;
}

void fold_effects(const Chronicle& chronicle, ActionId first, ActionId last, rules::Battle& battle,
                  const std::function<bool(ActionId)>& before) {
  const auto goes_on = [&](ActionId id) { return !before || before(id); };
  const auto take = [&](ActionId id, const KeptPlay& kept, const journal::Record& record) {
    if (record.position != kept.run().last) return true;
    if (!goes_on(id)) return false;
    apply_resolved(record, battle);
    return true;
  };
  for (ActionId id = first; id && id <= last;) {
    if (const Play* play = chronicle[id].play()) {
      if (!goes_on(id)) return;
      rules::apply(battle, play->effects());
      id = id.next();
    } else {
      id = scan(chronicle, id, last, take);
    }
  }
}

}  // namespace adjutant::replay
