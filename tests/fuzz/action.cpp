// Fuzzes actions sent as JSON, and every kind of change to a game.
//
// The first line names a system, whose generated battle is the one changed. Each other line is a
// request, such as: amend 12 {"hit": [5, 5, 4]}
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/http/problem.h"
#include "api/json/body.h"
#include "club/server_dice.h"
#include "fuzz/improviser.h"
#include "fuzz/promises.h"
#include "fuzz/target.h"
#include "replay/history/battle_file.h"
#include "replay/history/snapshots.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

using api::Json;
using replay::ActionId;
using replay::Draft;

const std::vector<std::string> kChanges{"declare", "declare", "declare", "answer", "answer",
                                        "amend",   "amend",   "fork",    "stop",   "simulate",
                                        "retract", "dispute", "accept",  "keep",   "reveal"};

constexpr std::size_t kMostRequests = 8;
constexpr std::size_t kMostSkirmishActions = 40;
// A few requests should be able to cross a snapshot.
constexpr std::size_t kActionsAtStart = replay::Snapshots::kActionsApart - 1;
// These checks go through the whole game, and cost far more than the requests.
constexpr std::size_t kOneInSoManyIsCheckedWhole = 128;

struct Game {
  replay::History line;  // as the server would read it from the journal
  std::vector<replay::Event> events;
};

// A short battle, after enough notes to make up its length.
struct Start : Game {
  std::vector<rules::Entry> entries;  // of the battle
  ActionId first;                     // of the battle
};

Start start_of(const rules::System& system) {
  const std::string text = skirmish(system, 1, 1);
  replay::BattleFile file = replay::read_battle_file(text);
  file.actions.resize(std::min(file.actions.size(), kMostSkirmishActions));
  const auto notes = static_cast<std::uint32_t>(kActionsAtStart - file.actions.size());
  file.actions.insert(file.actions.begin(), notes, {{.verb = "note", .facts = {{"text", "Tea"}}}});
  const Draft draft = replay::play_through(std::move(file));
  return {{check_storage({}, draft.events(), draft.history()), draft.events()},
          entries_of(text),
          {notes + 1}};
}

const Start* start_named(std::string_view system_name) {
  static const rules::Named<Start> kStarts = [] {
    rules::Named<Start> starts;
    for (const rules::System& system : rules::systems()) starts[system.name] = start_of(system);
    return starts;
  }();
  return rules::find(kStarts, system_name);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

// Actions are counted back from the last, so that a request can follow up the one before it.
ActionId counted_back(const replay::History& line, ActionId first, std::uint32_t places) {
  return {line.newest().number - places % (line.newest().next().number - first.number)};
}

rules::Fields changes_in(std::string_view json) {
  return api::Body::parse(fmt::format(R"({{"set":{}}})", json), {"set"}).fields("set");
}

replay::DisputeUpdate dispute_in(std::string_view json) {
  const api::Body body = api::Body::parse(json, {"claim", "what_if", "decision"});
  return {body.text("claim"), body.text("what_if"), body.text("decision")};
}

std::string why_in(std::string_view json) {
  return api::Body::parse(json, {"why"}).text("why").value_or("");
}

void carry_out(Draft& draft, ActionId first, std::string_view json) {
  const std::string_view change = take_word(json);
  const ActionId id =
      counted_back(draft.history(), first, rules::whole_number(take_word(json)).value_or(0));
  if (change == "answer") return draft.answer(id, api::fields_from(api::http::parse_json(json)));
  if (change == "amend") return draft.amend(id, changes_in(json), "");
  if (change == "fork") return draft.fork({id, changes_in(json)});
  if (change == "stop") return draft.fork({.at = id, .changes = changes_in(json), .stop = true});
  if (change == "simulate") return draft.fork({.at = id, .changes = changes_in(json), .seed = 1});
  if (change == "retract") return draft.retract(id, why_in(json));
  if (change == "accept") return draft.accept(id, why_in(json));
  if (change == "keep") return draft.keep_as_played(id, why_in(json));
  if (change == "dispute") return draft.dispute(id, dispute_in(json));
  if (change == "reveal") return draft.reveal(id);
  const rules::Entry entry = api::entry_from(api::http::parse_json(json));
  draft.declare(rules::read_action(draft.history().system(), entry));
}

// Leaves the game as it was if the request is refused.
void play(Game& game, ActionId first, std::string_view request) {
  Draft draft(game.line, club::server_dice("seed", "main"));
  try {
    if (!accepted([&] { carry_out(draft, first, request); })) return;
  } catch (const api::http::Problem&) {
    return;
  }
  game.line = check_storage(game.line, draft.events(), draft.history());
  game.events.insert(game.events.end(), draft.events().begin(), draft.events().end());
}

ActionId first_changed(const Game& game) {
  ActionId first = game.line.newest();
  for (const replay::Event& event : game.events) first = std::min(first, event.action);
  return first;
}

// Numbers and lists of faces go as JSON's own types.
std::string json_of(const rules::Fields& fields) {
  Json object = Json::object();
  for (const rules::Field& field : fields) {
    const Json list = Json::parse("[" + field.value + "]", nullptr, false);
    const bool typed = !list.is_discarded() && !list.empty();
    object[field.name] = !typed ? Json(field.value) : list.size() == 1 ? list[0] : list;
  }
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string declaration(rules::Entry entry) {
  entry.fields.push_back({"do", entry.verb});
  return "declare 0 " + json_of(entry.fields);
}

std::string improvise_request(const Start& game, Improviser& improviser) {
  const std::string change = improviser.pick(kChanges);
  if (change == "declare") return declaration(improviser.entry());
  const std::size_t places = improviser.one_in(2) ? 0 : improviser.below(game.line.newest().number);
  const std::string verb = game.line.load(counted_back(game.line, game.first, places)).action.verb;
  rules::Fields fields{improviser.field(game.line.system().action(verb))};
  if (change == "dispute") fields = {{"claim", "Out of range"}, {"what_if", "other-way"}};
  if (change == "retract" || change == "accept" || change == "keep") fields = {{"why", "Agreed"}};
  return fmt::format("{} {} {}", change, places, json_of(fields));
}

// An action, and a change that suits its verb.
std::string improvise_pair(const Start& game, Improviser& improviser) {
  const rules::Entry entry = improviser.entry();
  const rules::Field field = improviser.field(game.line.system().action(entry.verb));
  const auto change = improviser.pick<std::string>({"answer", "answer", "amend", "simulate"});
  return fmt::format("{}\n{} 0 {}", declaration(entry), change, json_of({field}));
}

}  // namespace

Seeds seeds() {
  Seeds all;
  for (const rules::System& system : rules::systems()) {
    const Start& game = *start_named(system.name);
    Improviser improviser(system, game.entries, 1);
    all.push_back(system.name + '\n' + declaration(game.entries.back()));
    for (int i = 0; i < 10; ++i)
      all.push_back(system.name + '\n' + improvise_pair(game, improviser));
  }
  return all;
}

void read(std::string_view bytes) {
  const std::vector<std::string> lines = rules::split(bytes, "\n");
  const Start* start = lines.empty() ? nullptr : start_named(lines[0]);
  if (start == nullptr) return;
  Game game{start->line};
  for (std::size_t i = 1; i < lines.size() && i <= kMostRequests; ++i) {
    play(game, start->first, lines[i]);
  }
  if (game.events.empty()) return;
  check_timeline(game.line, first_changed(game));
  if (!sampled(bytes, kOneInSoManyIsCheckedWhole)) return;
  game.events.insert(game.events.begin(), start->events.begin(), start->events.end());
  check_storage({}, game.events, game.line);
  check_export(game.line);
}

// Adds a request, or puts one in another's place. Gives nothing if no system is named.
std::optional<std::string> improvise(std::string_view bytes, unsigned seed) {
  std::vector<std::string> lines = rules::split(bytes, "\n");
  const Start* game = lines.empty() ? nullptr : start_named(lines[0]);
  if (game == nullptr) return {};
  Improviser improviser(game->line.system(), game->entries, seed);
  if (lines.size() > kMostRequests || (lines.size() > 1 && improviser.one_in(2))) {
    lines.erase(lines.begin() + 1 + improviser.below(lines.size() - 1));
  }
  lines.push_back(improviser.one_in(4) ? improvise_pair(*game, improviser)
                                       : improvise_request(*game, improviser));
  return rules::join(lines, "\n");
}

}  // namespace adjutant::fuzz
