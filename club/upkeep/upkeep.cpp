#include "club/upkeep/upkeep.h"

#include <fmt/core.h>

#include <array>

#include "club/codec/packed.h"
#include "club/log/club_log.h"
#include "club/people/credentials.h"
#include "club/upkeep/bin.h"
#include "journal/attachments.h"
#include "journal/journal.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/notation/date.h"
#include "rules/text.h"
#include "schemas/metadata.capnp.h"

namespace adjutant::club {
namespace {

// A purge erases the shelf keys "KIND/GAME" and "KIND/GAME/..." of each of these kinds.
constexpr std::array kKeptForAGame{"game", "published",     "game-details", "bin",    "branch",
                                   "seed", "seed-revealed", "invitation",   "member", "copy"};

std::string details_key(const std::string& game) { return "game-details/" + game; }
std::string bin_key(const std::string& game) { return std::string(kBinPrefix) + game; }

// The summary is only a copy of what the logs say, so the event does not hold it.
void store_with_summary(Club& club, const std::string& author, const std::string& text,
                        const journal::ShelfItem& item, const GameSummary& summary) {
  club.journal().record({entry_for(author, {"game", text, summary.id, {item}})},
                        {item, MetadataStore::game_item(summary)});
}

std::string update_in_words(const GameSummary& was, const GameSummary& now) {
  std::vector<std::string> parts;
  if (now.opening.title != was.opening.title) parts.push_back("renamed it " + game_in_words(now));
  if (now.opening.date != was.opening.date) {
    const auto day = [](const std::string& date) { return date.empty() ? "none" : date; };
    parts.push_back(fmt::format("changed its date from {} to {}", day(was.opening.date),
                                day(now.opening.date)));
  }
  if (now.archived != was.archived) {
    parts.emplace_back(now.archived ? "archived it" : "brought it out of the archive");
  }
  if (now.test != was.test) {
    parts.emplace_back(now.test ? "marked it as a test" : "marked it as a real game");
  }
  return fmt::format("edited {}: {}", game_in_words(was), rules::join(parts, "; "));
}

GameSummary binned_game(const Club& club, const std::string& game) {
  if (kept(club, bin_key(game))) return club.metadata().game(game);
  throw replay::Error(replay::Error::Kind::not_found,
                      fmt::format("there is no game {} in the bin", rules::in_quotes(game)));
}

std::vector<std::string> shelf_keys_of(const Club& club, const std::string& game) {
  std::vector<std::string> keys = secret_keys_of(club, game);
  for (const char* kind : kKeptForAGame) {
    const std::string key = fmt::format("{}/{}", kind, game);
    if (kept(club, key)) keys.push_back(key);
    club.journal().browse(key + "/", "", [&](std::string_view under, std::string_view) {
      keys.emplace_back(under);
      return true;
    });
  }
  return keys;
}

}  // namespace

journal::ShelfItem details_item(const GameSummary& summary) {
  return {details_key(summary.id),
          pack<schemas::GameDetails>([&](schemas::GameDetails::Builder out) {
            out.setTitle(summary.opening.title);
            out.setDate(summary.opening.date);
            out.setArchived(summary.archived);
            out.setTest(summary.test);
          })};
}

GameSummary updated(GameSummary summary, const GameUpdate& update) {
  if (update.title) {
    summary.opening.title = rules::to_string(
        rules::read_value(rules::field::text("", ""), "title", rules::trim(*update.title)));
  }
  if (update.date)
    summary.opening.date = update.date->empty() ? "" : rules::read_date(*update.date);
  summary.archived = update.archived.value_or(summary.archived);
  summary.test = update.test.value_or(summary.test);
  return summary;
}

bool has_details(const Club& club, const std::string& game) {
  return kept(club, details_key(game)).has_value();
}

std::string game_in_words(const GameSummary& summary) {
  return summary.opening.title.empty() ? "an untitled game" : '"' + summary.opening.title + '"';
}

GameSummary with_details(const Club& club, GameSummary summary) {
  summary.binned = kept(club, bin_key(summary.id)).has_value();
  const std::optional<std::string> bytes = kept(club, details_key(summary.id));
  if (!bytes) return summary;
  unpack<schemas::GameDetails>(*bytes, "a game's details", [&](schemas::GameDetails::Reader in) {
    summary.opening.title = text_of(in.getTitle());
    summary.opening.date = text_of(in.getDate());
    summary.archived = in.getArchived();
    summary.test = in.getTest();
  });
  return summary;
}

GameSummary update_game(Club& club, const std::string& author, const std::string& game,
                        const GameUpdate& update) {
  club.exclusively(game, [&] {
    const GameSummary was = club.metadata().game(game);
    const GameSummary now = updated(was, update);
    if (now == was) return;
    store_with_summary(club, author, update_in_words(was, now), details_item(now), now);
  });
  return club.summary(game);
}

void bin_game(Club& club, const std::string& author, const std::string& game) {
  club.exclusively(game, [&] {
    GameSummary summary = club.metadata().game(game);
    if (summary.binned) return;
    summary.binned = true;
    store_with_summary(club, author, fmt::format("put {} in the bin", game_in_words(summary)),
                       {bin_key(game), "yes"}, summary);
  });
}

std::vector<GameSummary> binned_games(Club& club) {
  std::vector<GameSummary> games;
  for (const Kept& mark : kept_under(club, bin_key(""))) {
    games.push_back(club.summary(mark.key.substr(kBinPrefix.size())));
  }
  return games;
}

GameSummary restore_game(Club& club, const std::string& author, const std::string& game) {
  club.exclusively(game, [&] {
    GameSummary summary = binned_game(club, game);
    summary.binned = false;
    store_with_summary(club, author,
                       fmt::format("restored {} from the bin", game_in_words(summary)),
                       {bin_key(game), std::nullopt}, summary);
  });
  return club.summary(game);
}

void purge_game(Club& club, const std::string& author, const std::string& game) {
  const std::lock_guard lock(club.changing());
  club.exclusively(game, [&] {
    const ClubChange change{.kind = "game",
                            .text = "purged " + game_in_words(binned_game(club, game)),
                            .game = game,
                            .forgotten = shelf_keys_of(club, game)};
    std::vector<journal::ShelfItem> erasures;
    for (const std::string& key : change.forgotten) erasures.push_back({key, std::nullopt});
    // The photos go first, so that a crash leaves the game in the bin, to be purged again.
    club.journal().attachments().erase_all(game);
    club.journal().erase_game(game, {entry_for(author, change)}, erasures);
  });
}

}  // namespace adjutant::club
