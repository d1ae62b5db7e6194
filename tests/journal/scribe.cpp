#include "journal/scribe.h"

#include <stdexcept>

#include "journal/attachments.h"
#include "journal/values/storage.h"

namespace adjutant::journal {
namespace {

constexpr int kWritesPerSpell = 30;
constexpr std::size_t kLongestPayload = 3000;

bool has_game(const Journal& journal, const std::string& game) {
  return refusal([&] { (void)journal.branches(game); }).kind != Kind::not_found;
}

}  // namespace

void demand(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

void Scribe::write_until_refused(Journal& journal) {
  for (int i = 0; i < kWritesPerSpell; ++i) {
    const Write write = next_write();
    refused_as_ = refusal([&] { send(journal, write); }).kind;
    if (refused_as_) {
      in_doubt_ = write;
      return;
    }
    remember(write);
  }
}

void Scribe::verify(Journal& journal) {
  demand(refused_as_.value_or(Kind::storage) == Kind::storage, "a fault got the wrong error");
  if (in_doubt_ && is_stored(journal, *in_doubt_)) remember(*in_doubt_);
  in_doubt_.reset();

  demand(journal.shelved(game_) == last_id_, "the shelf is out of step with the events");
  demand(told_to_club(journal) == told_, "the club's log differs from what was acknowledged");
  std::map<std::string, Payloads> stored;
  if (has_game(journal, game_)) {
    for (const BranchInfo& info : journal.branches(game_)) {
      stored[info.name] = payloads_of(journal, {game_, info.name});
    }
  }
  demand(stored == branches_, "the events differ from those acknowledged");

  const auto has_photo = [&](const std::string& photo) {
    return journal.attachments().read(game_, Attachments::hash_of(photo)).has_value();
  };
  for (const std::string& photo : photos_) demand(has_photo(photo), "a photo is lost");
  for (const std::string& photo : erased_photos_) demand(!has_photo(photo), "a photo came back");
}

Scribe::Write Scribe::next_write() {
  Write write{.id = game_ + std::to_string(++writes_)};
  if (!branches_.empty()) {
    const auto chance = random_() % 60;
    if (chance == 0) return {.type = Write::Type::purge, .id = write.id, .tells_club = true};
    if (chance < 5) return {.type = Write::Type::club_record, .id = write.id, .tells_club = true};
    if (chance < 8 && !photos_.empty()) {
      return {.type = Write::Type::erase_photo, .photo = *photos_.begin()};
    }
    const auto pick = static_cast<int>(random_() % branches_.size());
    write.branch = std::next(branches_.begin(), pick)->first;
    if (random_() % 10 == 0) write.parent = std::exchange(write.branch, write.id);
    if (random_() % 8 == 0) write.photo = write.id + std::string(random_() % kLongestPayload, '#');
  }
  write.tells_club = random_() % 5 == 0;
  write.payloads.resize(1 + random_() % 3);
  for (std::string& payload : write.payloads) {
    payload = std::to_string(random_()) + std::string(random_() % kLongestPayload, '.');
  }
  return write;
}

void Scribe::send(Journal& journal, const Write& write) {
  Batch batch = batch_of(write.payloads);
  batch.idempotency = {.key = write.id};
  batch.shelf = {{game_, write.id}};
  if (write.tells_club) batch.club_entries = {{.author = game_, .payload = write.id}};

  switch (write.type) {
    case Write::Type::club_record: return journal.record(batch.club_entries, batch.shelf);
    case Write::Type::erase_photo:
      photos_.erase(write.photo);
      return journal.attachments().erase(game_, Attachments::hash_of(write.photo));
    case Write::Type::purge: {
      std::set<std::string> going = std::exchange(photos_, {});
      journal.attachments().erase_all(game_);
      erased_photos_.merge(going);
      return journal.erase_game(game_, batch.club_entries, {{game_, std::nullopt}});
    }
    case Write::Type::events: break;
  }
  if (!write.photo.empty()) journal.attachments().add(game_, write.photo);
  if (branches_.empty()) {
    journal.create({game_, write.branch}, batch);
  } else if (write.parent.empty()) {
    journal.append({game_, write.branch}, batch);
  } else {
    journal.fork({game_, write.parent}, branches_.at(write.parent).size(), write.branch, batch);
  }
}

void Scribe::remember(const Write& write) {
  if (write.tells_club) told_.push_back(write.id);
  switch (write.type) {
    case Write::Type::club_record: last_id_ = write.id; return;
    case Write::Type::erase_photo: erased_photos_.insert(write.photo); return;
    case Write::Type::purge: branches_.clear(); return last_id_.reset();
    case Write::Type::events: break;
  }
  Payloads& events = branches_[write.branch];
  if (!write.parent.empty()) events = branches_.at(write.parent);
  events.insert(events.end(), write.payloads.begin(), write.payloads.end());
  if (!write.photo.empty()) photos_.insert(write.photo);
  last_id_ = write.id;
}

bool Scribe::is_stored(Journal& journal, const Write& write) const {
  if (write.type == Write::Type::erase_photo) return false;  // it stays in doubt
  if (write.type == Write::Type::purge) return !has_game(journal, game_);
  // A journal that takes no writes cannot answer a retry.
  if (write.type == Write::Type::club_record || !journal.storage().health().refusal.empty()) {
    return journal.shelved(game_) == write.id;
  }
  return journal.recall(branches_.empty() ? "" : game_, write.id, "").has_value();
}

Payloads Scribe::told_to_club(const Journal& journal) const {
  Payloads told;
  if (!has_game(journal, kClubLog.game)) return told;
  journal.scan(kClubLog, 0, kEnd, [&](const Record& record) {
    if (record.author == game_) told.emplace_back(record.payload);
    return true;
  });
  return told;
}

}  // namespace adjutant::journal
