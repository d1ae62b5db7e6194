// Builds a history from stored events, and serves it the actions that it leaves in the log.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "journal/journal.h"
#include "replay/history/action_store.h"
#include "replay/history/history.h"

namespace adjutant::club {

// One branch's events, as one reader may see them. They never change.
class Log final : public replay::ActionStore {
 public:
  using Visit = std::function<bool(const journal::Record&)>;
  // Visits the events in (after, upto] in order, until `visit` says false.
  using Scan =
      std::function<void(journal::Position after, journal::Position upto, const Visit& visit)>;

  explicit Log(Scan scan) : scan_(std::move(scan)) {}

  void scan(journal::Position after, journal::Position upto, const Visit& visit) const {
    scan_(after, upto, visit);
  }
  void read(std::span<const replay::EventRange> actions,
            const std::function<void(replay::ActionRecord&&)>& take) const override;
  bool apply_effects(std::span<const replay::EventRange> actions, rules::Battle& battle,
                     const std::function<bool()>& go_on) const override;

 private:
  Scan scan_;
};

// Extends the history with the log's next events, which are trusted to be sound. It is many times
// quicker and smaller than History::extend, since it decodes little but their effects.
// One who does not trust them gives `check`, which sees each event first and throws to refuse it.
void read_on(replay::History& history, const std::shared_ptr<const Log>& log,
             journal::Position upto,
             const std::function<void(const journal::Record&)>& check = nullptr);

}  // namespace adjutant::club
