// Starting a game, and finding one.
#include <nlohmann/json.hpp>

#include "api/encoding/encoding.h"
#include "api/game/heavy.h"
#include "api/game/minimal_reply.h"
#include "api/game/routes.h"
#include "api/json/body.h"
#include "api/json/club.h"
#include "club/games/action_lists.h"
#include "club/games/archive_format.h"
#include "club/games/copies/import.h"
#include "club/games/game_filter.h"
#include "replay/history/bad_lines.h"
#include "replay/history/digest.h"
#include "replay/history/error.h"
#include "replay/history/interruption.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

rules::Opening opening_from(const GameCall& call, const Body& body) {
  rules::Entry entry{"game"};
  for (const char* name : {"system", "title", "date", "generated", "pack"}) {
    if (const Json* value = body.find(name))
      entry.fields.push_back({name, field_text(name, *value)});
  }
  return rules::read_opening(entry, call.games.resolver());
}

club::StatedActions scenario_actions(const rules::System& system, const std::string& name) {
  const rules::Scenario* scenario = rules::find_named(system.scenarios, rules::lower(name));
  if (scenario == nullptr) {
    throw rules::Error("scenario",
                       rules::unknown("scenario", name, rules::names_of(system.scenarios)));
  }
  return club::read_actions(system, scenario->notation);
}

// The club's options come after the scenario, so that they outrank any that it sets.
replay::BattleFile battle_from(const GameCall& call) {
  const Body body = Body::parse_import(
      call.request.body,
      {"system", "pack", "title", "date", "generated", "scenario", "options", "forces", "actions"});
  replay::BattleFile battle{opening_from(call, body)};
  const rules::SystemPtr resolved = call.games.resolver()(battle.opening);
  const rules::System& system = *resolved;
  if (const auto scenario = body.text("scenario"))
    battle.actions = scenario_actions(system, *scenario);
  for (const rules::Field& option : body.fields("options")) {
    const rules::Entry entry{"option", {{"name", option.name}, {"value", option.value}}};
    battle.actions.push_back({rules::read_action(system, entry)});
  }
  for (const std::string& name : body.texts("forces")) {
    club::add_forces(battle.actions, call.games.metadata(), system, name, {});
  }
  battle.more = body.actions(resolved);
  return battle;
}

// It stands for a body that is too large to be a part of the request's fingerprint.
std::string digest_of(const http::MappedBytes& body) {
  replay::Digest digest;
  for (std::size_t at = 0; at < body.bytes.size(); at += 4 * http::kMiB) {
    digest.add(body.bytes.substr(at, 4 * http::kMiB));
    body.release_pages();
  }
  return std::to_string(digest.value());
}

// A bad archive is its sender's fault, unlike damage to the club's own records.
club::Receipt import_game(const GameCall& call) {
  club::Request request = call.club_request();
  club::ArchiveBytes file{call.request.body};
  if (const auto& large = call.request.large_body) {
    file = {large->bytes, large->release_pages};
    if (!request.idempotency_key.empty()) request.fingerprint += digest_of(*large);
  }
  file.abandoned = call.request.client_gone;
  try {
    return call.games.open_archive(file, request);
  } catch (const replay::Interrupted&) {
    throw stopped();
  } catch (const replay::Error& error) {
    if (error.kind() != replay::Error::Kind::damaged) throw;
    throw http::Problem(http::kUnprocessableContent, "Bad archive", error.what());
  }
}

club::Imported import_notation(const GameCall& call) {
  const std::string text = decode_file(call.request.body);
  try {
    return call.games.open_file(replay::open_battle_file(text, call.games.resolver()),
                                call.club_request());
  } catch (const rules::Error& first) {
    throw replay::bad_lines_in(text, first, call.games.resolver(),
                               call.games.handover_for_new_game());
  }
}

JsonText opened_json(const GameCall& call, const club::Receipt& receipt) {
  club::GameSummary summary = call.games.metadata().game(receipt.branch.game);
  if (summary.line == receipt.branch.branch)
    summary = club::with_progress(summary, *receipt.history);
  JsonText reply = game_json(call.games, summary);
  reply.add({{"receipt", call.games.proof_of(receipt)}});
  return reply;
}

Response located(const JsonText& reply, int status, const club::Receipt& receipt) {
  return with_head(Response::json(reply, status), receipt.history->head())
      .with_header("Location", kApiRoot + "/games/" + receipt.branch.game);
}

Response created(const GameCall& call, const club::Receipt& receipt) {
  if (!prefers_minimal(call.request)) {
    return located(opened_json(call, receipt), http::kCreated, receipt);
  }
  const std::string& id = receipt.branch.game;
  return minimal_reply(JsonText::object({{"id", id}}), http::kCreated, receipt, "/games/" + id);
}

Response open_game(const GameCall& call) {
  const bool archive = call.request.large_body || club::looks_like_an_archive(call.request.body) ||
                       call.request.media_type() == club::kArchiveMediaType;
  if (archive || call.sent_json()) {
    const club::Receipt receipt =
        archive ? import_game(call) : call.games.open_game(battle_from(call), call.club_request());
    return created(call, receipt);
  }
  const club::Imported imported = import_notation(call);
  if (imported.outcome == club::Imported::Outcome::opened) return created(call, imported.receipt);
  JsonText reply = opened_json(call, imported.receipt);
  reply.add({{"import", JsonText::object({{"outcome", to_string(imported.outcome)},
                                          {"branch", imported.receipt.branch.branch},
                                          {"added", imported.added},
                                          {"text", imported.text}})}});
  return located(reply, http::kOk, imported.receipt);
}

// The first of the choices is the default.
std::optional<bool> mark_wanted(const GameCall& call, const std::string& name,
                                const Names& choices) {
  const std::string choice = call.choice(name, choices);
  return choice == "any" ? std::nullopt : std::optional(choice == "true");
}

Response list_games(const GameCall& call) {
  const club::GameFilter filter{.words = call.text("q").value_or(""),
                                .player = call.text("player").value_or(""),
                                .winner = call.text("winner").value_or(""),
                                .archived = mark_wanted(call, "archived", {"false", "true", "any"}),
                                .test = mark_wanted(call, "test", {"any", "true", "false"})};
  Page page(call);
  call.games.metadata().games(
      call.text("after").value_or(""), [&](const club::GameSummary& stored) {
        const club::GameSummary game = call.games.completed(stored);
        const std::vector<club::Player> players = call.games.players(game);
        return !filter.admits(game, players) || page.add(game.id, game_json(game, players));
      });
  return Response::json(page.json());
}

Response get_game(const GameCall& call) {
  return Response::json(game_json(call.games, call.games.summary(call.game())));
}

}  // namespace

void add_games_routes(GameRoutes& routes) {
  routes.add("POST", "/games", Need::deputy, {}, open_game, http::kImportBodyLimit,
             club::kArchiveMagic);
  routes.get("/games", Need::member,
             {"q", "player", "winner", "archived", "test", "after", "limit"}, list_games);
  routes.get(kGamePath, Need::read, {}, get_game);
}

}  // namespace adjutant::api
