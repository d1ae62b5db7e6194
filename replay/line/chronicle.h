// A line's actions in play order, with a snapshot of the battle every so often.
//
// Copies share their volumes and chapters, and a change copies only the ones that it touches, so
// the cost of one hardly grows with the length of the game.
#pragma once

#include <memory>
#include <vector>

#include "replay/line/kept_play.h"
#include "rules/shared.h"

namespace adjutant::replay {

class Chronicle {
 public:
  static constexpr std::uint32_t kActionsPerSnapshot = 512;
  // The action that the last snapshot at or before this one comes before.
  static ActionId snapshot_before(ActionId id) {
    return {id.number - (id.number - 1) % kActionsPerSnapshot};
  }

  [[nodiscard]] ActionId last() const { return last_; }
  const KeptPlay& operator[](ActionId id) const;
  // Replaces an action, or adds the one after the last.
  void put(ActionId id, std::shared_ptr<const KeptPlay> play);

  // The battle before the action `snapshot_before(id)`.
  [[nodiscard]] const rules::Battle& snapshot(ActionId id) const;
  void set_snapshot(ActionId id, const rules::Battle& battle);

  // The action after the last snapshot from before the turn, or else the first.
  [[nodiscard]] ActionId shortly_before(rules::Turn turn) const;
  [[nodiscard]] std::vector<ActionId> warned(ActionId upto, std::size_t most) const;
  [[nodiscard]] ActionId shared_with(const Chronicle& other) const;
  [[nodiscard]] std::size_t weight() const { return weight_; }

 private:
  static constexpr std::uint32_t kActionsPerChapter = 32;
  static constexpr std::uint32_t kChaptersPerVolume = 64;
  static constexpr std::uint32_t kActionsPerVolume = kActionsPerChapter * kChaptersPerVolume;

  struct Chapter {
    std::shared_ptr<const rules::Battle> snapshot;  // if one is due before it
    std::vector<std::shared_ptr<const KeptPlay>> plays;
    int warned = 0;
  };
  struct Volume {
    std::vector<rules::Shared<Chapter>> chapters;
    int warned = 0;
  };
  // Where an action is.
  struct Place {
    explicit Place(ActionId id);
    std::size_t volume;
    std::size_t chapter;
    std::size_t play;
  };

  [[nodiscard]] const rules::Shared<Chapter>& chapter_at(const Place& place) const;

  std::vector<rules::Shared<Volume>> volumes_;
  ActionId last_;
  std::size_t weight_ = 0;
};

}  // namespace adjutant::replay
