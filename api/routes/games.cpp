// Starting a game, and finding one.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/json/audit.h"
#include "api/json/body.h"
#include "api/json/club.h"
#include "api/route.h"
#include "replay/audit/transfer.h"
#include "replay/club/forces.h"
#include "replay/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

rules::Opening opening_from(const Body& body) {
  rules::Entry entry{"game"};
  for (const char* name : {"system", "title", "generated"}) {
    if (const Json* value = body.find(name))
      entry.fields.push_back({name, field_text(name, *value)});
  }
  return rules::read_opening(entry);
}

replay::StatedActions scenario_actions(const rules::System& system, const std::string& name) {
  const rules::Scenario* scenario = rules::find_named(system.scenarios, rules::lower(name));
  if (scenario == nullptr) {
    throw rules::Error("scenario",
                       rules::unknown("scenario", name, rules::names_of(system.scenarios)));
  }
  return replay::read_actions(system, scenario->notation);
}

// The club's options come after the scenario, so that they outrank any that it sets.
replay::BattleFile battle_from(const Call& call) {
  const Body body = Body::parse(call.request.body, {"system", "title", "generated", "scenario",
                                                    "options", "forces", "actions"});
  replay::BattleFile battle{opening_from(body)};
  const rules::System& system = rules::system_named(battle.opening.system);
  if (const auto scenario = body.text("scenario"))
    battle.actions = scenario_actions(system, *scenario);
  for (const rules::Field& option : body.fields("options")) {
    const rules::Entry entry{"option", {{"name", option.name}, {"value", option.value}}};
    battle.actions.push_back({rules::read_action(system, entry)});
  }
  for (const std::string& name : body.texts("forces")) {
    replay::add_forces(battle.actions, call.club.shelves(), system, name, {});
  }
  add_actions(battle.actions, system, body.list("actions"));
  return battle;
}

// A bad archive is its sender's fault, unlike damage to the club's own records.
replay::Receipt import_game(const Call& call) {
  try {
    const std::string id = import_archive(call.club, call.request.body, call.writer());
    const replay::BranchKey key{id, call.club.shelves().game(id).line};
    return {.branch = key, .line = call.club.line(key, call.caller.reader)};
  } catch (const replay::Error& error) {
    if (error.kind() != replay::Error::Kind::damaged) throw;
    throw http::Problem(http::kUnprocessableContent, "Bad archive", error.what());
  }
}

replay::Receipt start_game(const Call& call) {
  const std::string& body = call.request.body;
  if (replay::looks_like_an_archive(body) ||
      call.request.media_type() == replay::kArchiveMediaType) {
    return import_game(call);
  }
  return call.club.open_game(call.sent_json() ? battle_from(call) : replay::read_battle_file(body),
                             call.writer());
}

Response open_game(const Call& call) {
  const replay::Receipt receipt = start_game(call);
  const std::string& id = receipt.branch.game;
  Json reply = game_json(replay::with_progress(call.club.shelves().game(id), *receipt.line));
  reply["receipt"] = signed_receipt(call.club, receipt);
  return with_head(Response::json(reply, http::kCreated), receipt.line->head())
      .with_header("Location", kApiRoot + "/games/" + id);
}

bool matches(const replay::GameCard& card, const Names& words) {
  Names parts = card.sides;
  parts.insert(parts.end(), {card.id, card.opening.title, card.opening.system});
  const std::string text = rules::lower(rules::join(parts, " "));
  return std::all_of(words.begin(), words.end(),
                     [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

Response list_games(const Call& call) {
  const Names words = rules::split(rules::lower(call.text("q").value_or("")), " ");
  Page page(call);
  call.club.shelves().games(call.text("after").value_or(""), [&](const replay::GameCard& card) {
    return !matches(card, words) || page.add(card.id, game_json(card));
  });
  return Response::json(page.json());
}

Response get_game(const Call& call) {
  return Response::json(game_json(call.club.shelves().game(call.game())));
}

}  // namespace

void add_games_routes(Routes& routes) {
  routes.post("/games", Need::owner, {}, open_game, http::kImportBodyLimit);
  routes.get("/games", Need::owner, {"q", "after", "limit"}, list_games);
  routes.get(kGamePath, Need::read, {}, get_game);
}

}  // namespace adjutant::api
