#include "api/json/log.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/json/club.h"
#include "api/json/stored_event.h"
#include "club/games/baseline.h"
#include "replay/history/error.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

std::string text_in(const http::Json& object, const char* name) {
  const http::Json& value = object.at(name);
  return value.is_null() ? "" : value.get<std::string>();
}

club::GameSummary read_game(const http::Json& game) {
  return {.id = text_in(game, "id"),
          .opening = {.system = text_in(game, "system"),
                      .title = text_in(game, "title"),
                      .generated = game.at("generated").get<bool>(),
                      .date = text_in(game, "date")},
          .line = text_in(game, "line"),
          .turn = game.at("turn").get<rules::Turn>(),
          .ended = game.at("ended").get<bool>(),
          .sides = game.at("sides").get<std::vector<std::string>>(),
          .archived = game.value("archived", false),
          .test = game.value("test", false)};
}

std::vector<club::Player> read_players(const http::Json& game) {
  std::vector<club::Player> players;
  for (const http::Json& player : game.value("players", http::Json::array())) {
    players.push_back(
        {text_in(player, "name"), text_in(player, "side"), text_in(player, "person")});
  }
  return players;
}

club::Branch read_branch(const http::Json& branch) {
  return {{.name = text_in(branch, "name"),
           .parent = text_in(branch, "parent"),
           .shared = branch.at("shared").get<replay::Position>(),
           .head = branch.at("head").get<replay::Position>()},
          {.title = text_in(branch, "title"),
           .archived = branch.at("archived").get<bool>(),
           .at = replay::read_action_id(text_in(branch, "at")),
           .change = text_in(branch, "change"),
           .question = text_in(branch, "question")}};
}

club::Membership read_reader(const http::Json& reader, const std::string& game) {
  using club::Role;
  for (const Role role : {Role::spectator, Role::player, Role::umpire, Role::owner}) {
    if (to_string(role) != text_in(reader, "role")) continue;
    return {.game = game,
            .role = role,
            .side = text_in(reader, "side"),
            .name = text_in(reader, "name")};
  }
  throw rules::Error("reader", "there is no role " + rules::in_quotes(text_in(reader, "role")));
}

BranchLog read_members_of_log(const http::Json& json) {
  if (const int format = json.at("format").get<int>(); format > kLogFormat) {
    throw replay::Error(replay::Error::Kind::newer_format,
                        fmt::format("this game is in format {}, from a later version of Adjutant; "
                                    "this one reads up to format {}",
                                    format, kLogFormat));
  }
  BranchLog log{.game = read_game(json.at("game")),
                .players = read_players(json.at("game")),
                .branch = read_branch(json.at("branch")),
                .whole = json.at("whole").get<bool>(),
                .after = json.at("after").get<replay::Position>(),
                .head = json.at("head").get<replay::Position>()};
  log.reader = read_reader(json.at("reader"), log.game.id);
  replay::Position last = log.after;
  for (const http::Json& event : json.at("events")) {
    const replay::Position position = log.events.emplace_back(read_stored_event(event)).position;
    if (position <= last || position > log.head) {
      throw rules::Error("events", fmt::format("event {} is out of order", position));
    }
    last = position;
  }
  if (log.head < last) throw rules::Error("head", "the log ends before it starts");
  return log;
}

}  // namespace

JsonText log_json(club::Games& games, const club::BranchKey& key, const club::Membership& reader,
                  replay::Position after, std::size_t most) {
  const replay::Reader viewer = games.in_game(key.game, reader_for(reader));
  club::Branch branch = games.branch(key);
  if (after > branch.info.head) {
    throw replay::Error(replay::Error::Kind::conflict,
                        fmt::format("the branch has reached only {}", branch.info.head));
  }
  branch.summary.question = club::question_of(games, key.game, branch, viewer);

  JsonText events = JsonText::array();
  const replay::Position head = games.events(key, viewer, after, [&](const replay::Logged& logged) {
    events.push_back(stored_event_json(logged));
    return --most > 0;
  });
  const club::GameSummary game = games.summary(key.game);
  return JsonText::object({{"format", kLogFormat},
                           {"game", game_json(games, game)},
                           {"branch", branch_json(game, branch)},
                           {"reader", JsonText::object({{"role", to_string(reader.role)},
                                                        {"side", text_or_null(reader.side)},
                                                        {"name", reader.name}})},
                           {"whole", viewer.sees_all},
                           {"after", after},
                           {"head", head},
                           {"more", most == 0 && head < games.branch(key).info.head},
                           {"events", events}});
}

BranchLog read_log(const http::Json& json) {
  try {
    return read_members_of_log(json);
  } catch (const http::Json::exception& error) {
    throw rules::Error("", fmt::format("this is not a game's log: {}", error.what()));
  }
}

}  // namespace adjutant::api
