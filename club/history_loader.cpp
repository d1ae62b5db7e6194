#include "club/history_loader.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "club/codec/codec.h"
#include "replay/history/error.h"
#include "replay/history/event_applier.h"

namespace adjutant::club {
namespace {

using replay::EventRange;

constexpr std::string_view kEveryone = "everyone";
// It is quicker to pass over this many events than to start another scan.
constexpr std::uint32_t kWidestGap = 16;

// Visits each event of the actions, saying whether it is the last of its action, until `visit` says
// false. Returns its last answer.
template <class Visit>
bool visit_events(const Log& log, std::span<const EventRange> actions, const Visit& visit) {
  for (auto action = actions.begin(); action != actions.end();) {
    auto last = action;
    while (last + 1 != actions.end() && (last + 1)->first <= last->last + kWidestGap) ++last;
    bool going = true;
    log.scan(action->first - 1, last->last, [&](const journal::Record& record) {
      if (record.position < action->first) return true;
      const bool ends_action = record.position == action->last;
      if (ends_action) ++action;
      return going = visit(record, ends_action);
    });
    if (!going) return false;
    if (action <= last) {
      throw replay::Error(replay::Error::Kind::damaged,
                          fmt::format("events {} to {} are missing", action->first, action->last));
    }
  }
  return true;
}

// Most actions are declared, answered and resolved by consecutive events. Those are only skimmed,
// and are left in the log. Any other event is decoded.
class HistoryLoader {
 public:
  HistoryLoader(replay::History& history, const std::shared_ptr<const Log>& log)
      : history_(history), log_(log), applier_(history) {}

  void take(const journal::Record& record) {
    using Kind = EventSummary::Kind;
    const replay::ActionId next = applier_.newest().next();
    const bool in_action = events_.first != 0;
    summary_.kind = Kind::other;
    if (record.audience == kEveryone && history_.head() > 0) {
      skim(record, summary_, next, in_action ? applier_.battle_to_update() : nullptr);
    }
    const Kind kind = summary_.action == next ? summary_.kind : Kind::other;

    if (kind == Kind::other || (kind == Kind::declared) == in_action) {
      decode_action_so_far();
      applier_.take(decode(record));
      return;
    }
    if (!in_action) {
      events_.first = record.position;
      applier_.begin_stored();
    }
    events_.last = record.position;
    if (kind == Kind::resolved) {
      applier_.add_stored(log_, std::exchange(events_, {}), summary_.outline);
    }
  }

  void finish() {
    decode_action_so_far();
    applier_.finish();
  }

 private:
  void decode_action_so_far() {
    const EventRange events = std::exchange(events_, {});
    if (events.first == 0) return;
    log_->scan(events.first - 1, events.last, [&](const journal::Record& record) {
      applier_.take(decode(record));
      return true;
    });
  }

  const replay::History& history_;
  const std::shared_ptr<const Log>& log_;
  replay::EventApplier applier_;
  EventSummary summary_;
  EventRange events_;  // of the action being skimmed; none between actions
};

}  // namespace

void Log::read(std::span<const EventRange> actions,
               const std::function<void(replay::ActionRecord&&)>& take) const {
  std::optional<replay::ActionRecord> action(std::in_place);
  visit_events(*this, actions, [&](const journal::Record& record, bool ends_action) {
    fold(*action, decode(record), /*inherited=*/false);
    if (ends_action) {
      take(std::move(*action));
      action.emplace();
    }
    return true;
  });
}

bool Log::apply_effects(std::span<const EventRange> actions, rules::Battle& battle,
                        const std::function<bool()>& go_on) const {
  return visit_events(*this, actions, [&](const journal::Record& record, bool ends_action) {
    if (!ends_action) return true;
    if (!go_on()) return false;
    apply_resolved(record, battle);
    return true;
  });
}

void read_on(replay::History& history, const std::shared_ptr<const Log>& log,
             journal::Position upto, const std::function<void(const journal::Record&)>& check) {
  HistoryLoader loader(history, log);
  log->scan(history.head(), upto, [&](const journal::Record& record) {
    if (check) check(record);
    loader.take(record);
    return true;
  });
  loader.finish();
  history.pass_over(upto);
}

}  // namespace adjutant::club
