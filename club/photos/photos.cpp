#include "club/photos/photos.h"

#include <fmt/core.h>

#include <mutex>
#include <optional>

#include "club/log/club_log.h"
#include "club/photos/jpeg.h"
#include "club/upkeep/upkeep.h"
#include "journal/attachments.h"
#include "journal/journal.h"
#include "replay/history/error.h"
#include "replay/history/presentation.h"

namespace adjutant::club {
namespace {

using replay::Error;

std::string image_in(const rules::Action& action) {
  if (!rules::is_presentation(action.verb)) return "";
  return rules::value_as<std::string>(rules::find(action.facts, "image")).value_or("");
}

bool shown_on(Club& club, const BranchKey& key, const replay::Reader& reader,
              const std::string& hash) {
  const HistoryPtr history = club.history(key, reader);
  for (const replay::ActionId id : history->presenting()) {
    if (image_in(history->load(id).action) == hash) return true;
  }
  return false;
}

BranchKey line_in_play(const Club& club, const std::string& game) {
  return {game, club.metadata().game(game).line};
}

// Anyone who has seen a photo can name its hash again, so it is the first to do so who took it.
std::optional<std::string> taker_of(Club& club, const std::string& game, const std::string& hash) {
  std::optional<replay::Logged> first;
  for (const journal::BranchInfo& branch : club.tree(game)) {
    club.events({game, branch.name}, replay::Reader::umpire(), branch.shared,
                [&](const replay::Logged& logged) {
                  if (image_named_by(logged.event) != hash) return true;
                  if (!first || logged.time < first->time) first = logged;
                  return false;
                });
  }
  return first ? std::optional(first->author) : std::nullopt;
}

[[noreturn]] void no_such_photo() { throw Error(Error::Kind::not_found, "there is no such photo"); }

}  // namespace

std::optional<std::string> Club::image(const std::string& game, const std::string& hash) const {
  return journal_.attachments().read(game, hash);
}

std::string image_named_by(const replay::Event& event) {
  if (const auto* declared = std::get_if<replay::Declared>(&event.body)) {
    return image_in(declared->action);
  }
  if (const auto* amended = std::get_if<replay::Amended>(&event.body)) {
    return image_in(amended->revised);
  }
  const auto* revealed = std::get_if<replay::Revealed>(&event.body);
  return revealed != nullptr ? image_in(revealed->action) : "";
}

void add_photo(Club& club, const BranchKey& key, std::string_view bytes,
               const std::function<void(const std::string& hash)>& enter) {
  const std::string jpeg = bare_jpeg(bytes);
  const std::string hash = journal::Attachments::hash_of(jpeg);
  journal::Attachments& files = club.journal().attachments();
  const std::lock_guard lock(club.changing());
  static_cast<void>(club.branch(key));  // which says so if there is none

  const auto sizes = files.list(key.game);
  const bool is_new = !sizes.contains(hash);
  std::uint64_t total = jpeg.size();
  for (const auto& file : sizes) total += file.second;
  if (is_new && total > kMaxGamePhotoBytes) {
    throw Error(Error::Kind::over_limit,
                fmt::format("a game's photos may take {} MiB in all; erase one to make room",
                            kMaxGamePhotoBytes >> 20));
  }
  club.journal().recover();  // while writes are refused, the bytes would only fill the disk
  // The bytes go first, so that nobody is told of a photo that cannot be fetched. A refusal, or the
  // retry of a photo that has since been erased, must then leave nothing behind.
  files.add(key.game, jpeg);
  const auto drop_unless_shown = [&] {
    const replay::Reader umpire = replay::Reader::umpire();
    if (!is_new || shown_on(club, key, umpire, hash)) return;
    if (!shown_on(club, line_in_play(club, key.game), umpire, hash)) files.withdraw(key.game, hash);
  };
  try {
    enter(hash);
  } catch (...) {
    club.journal().recover();  // a write that failed may be on disk all the same
    drop_unless_shown();
    throw;
  }
  drop_unless_shown();
}

std::string photo_for(Club& club, const BranchKey& key, const replay::Reader& reader,
                      const std::string& hash) {
  if (!shown_on(club, key, reader, hash)) no_such_photo();
  std::optional<std::string> bytes = club.image(key.game, hash);
  if (!bytes) no_such_photo();
  return *std::move(bytes);
}

void erase_photo(Club& club, const Membership& caller, const std::string& game,
                 const std::string& hash) {
  const std::lock_guard lock(club.changing());
  const BranchKey line = line_in_play(club, game);
  const std::optional<std::string> taker = hash.empty() ? std::nullopt : taker_of(club, game, hash);
  if (!caller.umpires() && taker != caller.name) {
    throw Error(Error::Kind::forbidden, "only the umpire, or whoever took a photo, may erase it");
  }
  if (!taker) no_such_photo();

  // The umpire may have made a player's photo the backdrop, which that player could not undo.
  const Request request{Membership::owner(caller.name)};
  const HistoryPtr history = club.history(line, replay::Reader::umpire());
  for (const replay::ActionId id : history->presenting()) {
    if (image_in(history->load(id).action) != hash) continue;
    club.apply(line, request, replay::command::Retract{id, "The photo was erased"});
  }
  journal::Attachments& files = club.journal().attachments();
  if (!files.list(game).contains(hash)) return;
  files.erase(game, hash);
  record(club, caller.name,
         {"photo", "erased a photo of " + game_in_words(club.metadata().game(game)), game});
}

}  // namespace adjutant::club
