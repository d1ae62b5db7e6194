// Fuzzes actions sent as JSON, and every kind of change to a game.
//
// The first line names a system, whose generated battle is the one changed. Each other line is a
// request, such as: amend 12 {"hit": [5, 5, 4]}
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/http/problem.h"
#include "api/json/body.h"
#include "fuzz/improviser.h"
#include "fuzz/promises.h"
#include "fuzz/samples.h"
#include "replay/battle_file.h"
#include "replay/server_dice.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

using api::Json;
using replay::ActionId;
using replay::Draft;

const std::vector<std::string> kChanges{"declare", "declare", "declare", "answer", "answer",
                                        "amend",   "amend",   "fork",    "stop",   "simulate",
                                        "retract", "dispute", "accept",  "keep",   "reveal"};

struct Game {
  replay::Line line;
  std::vector<rules::Entry> entries;
};

const Game* game_of(std::string_view system_name) {
  static const rules::Named<Game> kGames = [] {
    rules::Named<Game> games;
    for (const rules::System& system : rules::systems()) {
      const std::string text = skirmish(system, 1, 1);
      games[system.name] = {replay::read_battle(text), entries_of(text)};
    }
    return games;
  }();
  return rules::find(kGames, system_name);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

// Actions are counted back from the last, so that a request can follow up the one before it.
ActionId counted_back(const replay::Line& line, std::uint32_t places) {
  return {line.last().number - places % line.last().number};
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

void carry_out(Draft& draft, std::string_view json) {
  const std::string_view change = take_word(json);
  const ActionId id = counted_back(draft.line(), rules::whole_number(take_word(json)).value_or(0));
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
  draft.declare(rules::read_action(draft.line().system(), entry));
}

// The line after the request, or as it was if the request is refused.
replay::Line after(const replay::Line& line, std::string_view request) {
  Draft draft(line, replay::server_dice("seed", "main"));
  try {
    if (!accepted([&] { carry_out(draft, request); })) return line;
  } catch (const api::http::Problem&) {
    return line;
  }
  check_storage(draft.events());
  return draft.line();
}

void read(std::string_view bytes) {
  const std::vector<std::string> lines = rules::split(bytes, "\n");
  const Game* game = lines.empty() ? nullptr : game_of(lines[0]);
  if (game == nullptr) return;
  replay::Line line = game->line;
  for (std::size_t i = 1; i < lines.size(); ++i) line = after(line, lines[i]);
  if (line.head() == game->line.head()) return;
  check_timeline(line);
  check_export(line);
}

// Numbers and lists of faces go as JSON's own types.
std::string json_of(const rules::Fields& fields) {
  Json object = Json::object();
  for (const rules::Field& field : fields) {
    const Json list = Json::parse("[" + field.value + "]", nullptr, false);
    const bool typed = !list.is_discarded() && !list.empty();
    object[field.name] = !typed ? Json(field.value) : list.size() == 1 ? list[0] : list;
  }
  return api::http::dump_json(object);
}

std::string declaration(rules::Entry entry) {
  entry.fields.push_back({"do", entry.verb});
  return "declare 0 " + json_of(entry.fields);
}

std::string improvise_request(const Game& game, Improviser& improviser) {
  const std::string change = improviser.pick(kChanges);
  if (change == "declare") return declaration(improviser.entry());
  const std::size_t places = improviser.one_in(2) ? 0 : improviser.below(game.line.last().number);
  const std::string verb = game.line[counted_back(game.line, places)].action.verb;
  rules::Fields fields{improviser.field(game.line.system().action(verb))};
  if (change == "dispute") fields = {{"claim", "Out of range"}, {"what_if", "other-way"}};
  if (change == "retract" || change == "accept" || change == "keep") fields = {{"why", "Agreed"}};
  return fmt::format("{} {} {}", change, places, json_of(fields));
}

// An action, and a change that suits its verb.
std::string improvise_pair(const Game& game, Improviser& improviser) {
  const rules::Entry entry = improviser.entry();
  const rules::Field field = improviser.field(game.line.system().action(entry.verb));
  const auto change = improviser.pick<std::string>({"answer", "answer", "amend", "simulate"});
  return fmt::format("{}\n{} 0 {}", declaration(entry), change, json_of({field}));
}

Seeds seeds() {
  Seeds all;
  for (const rules::System& system : rules::systems()) {
    const Game& game = *game_of(system.name);
    Improviser improviser(system, game.entries, 1);
    all.push_back(system.name + '\n' + declaration(game.entries.back()));
    for (int i = 0; i < 10; ++i)
      all.push_back(system.name + '\n' + improvise_pair(game, improviser));
  }
  return all;
}

// Adds a request, or puts one in another's place. Gives nothing if no system is named.
std::optional<std::string> improvise(std::string_view bytes, unsigned seed) {
  std::vector<std::string> lines = rules::split(bytes, "\n");
  const Game* game = lines.empty() ? nullptr : game_of(lines[0]);
  if (game == nullptr) return {};
  Improviser improviser(game->line.system(), game->entries, seed);
  if (lines.size() > 1 && improviser.one_in(3)) {
    lines.erase(lines.begin() + 1 + improviser.below(lines.size() - 1));
  }
  lines.push_back(improviser.one_in(4) ? improvise_pair(*game, improviser)
                                       : improvise_request(*game, improviser));
  return rules::join(lines, "\n");
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  write_samples_if_asked(seeds);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  read(text_of(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  const auto text = seed % 2 == 0 ? improvise(text_of(data, size), seed) : std::nullopt;
  return text ? hand_over(*text, data, max_size) : LLVMFuzzerMutate(data, size, max_size);
}

}  // namespace adjutant::fuzz
