// Reading a game's summary, and changing it outside play.
#include <stdexcept>

#include "club/club.h"
#include "club/history_cache.h"
#include "club/memo_cache.h"
#include "club/upkeep/bin.h"
#include "club/writer_slot.h"
#include "journal/journal.h"

namespace adjutant::club {

GameSummary Club::completed(GameSummary stored) {
  if (!stored.system_label.empty()) return stored;
  // It is stored, so that an old game's log is read for this only once.
  WriterSlot& slot = writer_slot(stored.id);
  const std::lock_guard lock(slot.writing);
  slot.summary = {};
  stored = metadata_.game(stored.id);
  try {
    stored = with_progress(stored, *history({stored.id, stored.line}, replay::Reader::umpire()));
    journal_.shelve({MetadataStore::game_item(stored)});
  } catch (const std::runtime_error&) {
    // A game that cannot be read, or a full disk, must not stop the others from being listed.
  }
  return stored;
}

bool Club::in_bin(const std::string& game) const { return bin_->holds(game); }

void Club::exclusively(const std::string& game, const std::function<void()>& work) {
  WriterSlot& slot = writer_slot(game);
  const std::lock_guard lock(slot.writing);
  slot.summary = {};
  journal_.recover();
  if (in_bin(game)) {
    histories_->forget(game);
    memos_->clear();
  }
  ++slot.branches_version;
  try {
    work();
  } catch (const journal::Error&) {
    bin_->refresh();  // the failure may have come after the write
    throw;
  }
  bin_->refresh();
}

}  // namespace adjutant::club
