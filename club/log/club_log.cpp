#include "club/log/club_log.h"

#include <map>

#include "club/codec/packed.h"
#include "journal/journal.h"
#include "journal/maintenance.h"
#include "rules/text.h"
#include "schemas/club_log.capnp.h"

namespace adjutant::club {
namespace {

ClubChange read_change(std::string_view payload) {
  return unpack<schemas::ClubEvent>(
      payload, "an event of the club's log", [](schemas::ClubEvent::Reader in) {
        ClubChange change{text_of(in.getKind()), text_of(in.getText()), text_of(in.getGame())};
        for (const auto item : in.getItems()) {
          change.items.push_back({text_of(item.getKey())});
          if (!item.getErased()) change.items.back().value = bytes_of(item.getValue());
        }
        for (const auto key : in.getForgotten()) change.forgotten.push_back(text_of(key));
        return change;
      });
}

using LoggedValues = std::map<std::string, std::optional<std::string>>;

void fold(LoggedValues& logged, const ClubChange& change) {
  for (const journal::ShelfItem& item : change.items) logged[item.key] = item.value;
  for (const std::string& key : change.forgotten) logged.erase(key);
}

// Zero if there is no such branch.
Position head_or_zero(const Club& club, const BranchKey& key) {
  try {
    return club.journal().head(key);
  } catch (const journal::Error& error) {
    if (error.kind() != journal::Error::Kind::not_found) throw;
    return 0;
  }
}

}  // namespace

journal::Entry entry_for(const std::string& author, const ClubChange& change) {
  return {.author = author,
          .payload = pack<schemas::ClubEvent>([&](schemas::ClubEvent::Builder out) {
            out.setKind(change.kind);
            out.setText(change.text);
            out.setGame(change.game);
            auto items = out.initItems(change.items.size());
            for (unsigned i = 0; i < items.size(); ++i) {
              const journal::ShelfItem& item = change.items[i];
              items[i].setKey(item.key);
              items[i].setErased(!item.value);
              if (item.value) items[i].setValue(data_of(*item.value));
            }
            auto forgotten = out.initForgotten(change.forgotten.size());
            for (unsigned i = 0; i < forgotten.size(); ++i) forgotten.set(i, change.forgotten[i]);
          })};
}

void record(Club& club, const std::string& author, const ClubChange& change) {
  club.journal().record({entry_for(author, change)}, change.items);
}

std::optional<std::string> kept(const Club& club, const std::string& key) {
  return club.journal().shelved(key);
}

std::vector<Kept> kept_under(const Club& club, const std::string& prefix) {
  std::vector<Kept> all;
  club.journal().browse(prefix, "", [&](std::string_view key, std::string_view value) {
    all.push_back({std::string(key), std::string(value)});
    return true;
  });
  return all;
}

Position club_log_head(const Club& club) { return head_or_zero(club, journal::kClubLog); }

void visit_club_log(const Club& club, Position after, Position upto,
                    const std::function<void(const ClubEvent&)>& visit) {
  if (after >= upto) return;
  club.journal().scan(journal::kClubLog, after, upto, [&](const journal::Record& stored) {
    visit({stored.position, stored.time, std::string(stored.author), read_change(stored.payload)});
    return true;
  });
}

std::vector<std::string> keys_out_of_step(const std::string& directory) {
  std::vector<std::string> keys;
  journal::read_club_records(directory, [&](const journal::ClubRecords& records) {
    LoggedValues logged;
    records.scan_log(
        [&](const journal::Record& stored) { fold(logged, read_change(stored.payload)); });
    for (const auto& [key, value] : logged) {
      if (records.shelved(key) != value) keys.push_back(key);
    }
  });
  return keys;
}

std::size_t mend_club(Club& club, bool log_was_cut) {
  LoggedValues logged;
  std::vector<journal::ShelfItem> left_over;
  visit_club_log(club, 0, club_log_head(club), [&](const ClubEvent& event) {
    fold(logged, event.change);
    if (event.change.forgotten.empty() || head_or_zero(club, {event.change.game, kMainBranch}) > 0)
      return;
    for (const std::string& key : event.change.forgotten) {
      if (kept(club, key)) left_over.push_back({key, std::nullopt});
    }
  });
  // An old table or a backup may have brought back the records of a purged game.
  if (!left_over.empty()) club.journal().shelve(left_over);

  std::vector<journal::ShelfItem> items;
  for (const auto& [key, value] : logged) {
    const std::optional<std::string> shelved = kept(club, key);
    if (shelved != value) items.push_back({key, log_was_cut ? shelved : value});
  }
  if (items.empty()) return 0;
  const std::string records = rules::counted(static_cast<int>(items.size()), "record", "records");
  record(club, kOwnerName,
         {.kind = "repair",
          .text = log_was_cut ? "ran a repair, which kept " + records + " changed by lost events"
                              : "ran a repair, which restored " + records + " from this log",
          .items = items});
  return items.size();
}

}  // namespace adjutant::club
