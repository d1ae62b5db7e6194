// Checking a rule pack and trying it out. Nothing is stored.
#include <limits>
#include <nlohmann/json.hpp>

#include "api/encoding/encoding.h"
#include "api/game/heavy.h"
#include "api/game/routes.h"
#include "api/json/action.h"
#include "api/json/body.h"
#include "api/json/offers.h"
#include "api/json/review.h"
#include "api/json/state.h"
#include "api/json/system.h"
#include "replay/analysis/scratch_battle.h"
#include "rules/packs/check.h"
#include "rules/packs/pack.h"

namespace adjutant::api {
namespace {

JsonText example_json(const rules::ExampleResult& example) {
  return JsonText::object({{"name", example.name},
                           {"line", example.line},
                           {"passed", example.passed},
                           {"message", example.message}});
}

Response check_pack(const GameCall& call) {
  const rules::PackCheck pack = rules::check_pack(decode_file(call.request.body));
  if (!pack.system) throw rules::Errors(pack.mistakes, pack.complete);
  return Response::json(JsonText::object({{"text", pack.system->pack},
                                          {"system", system_json(*pack.system)},
                                          {"examples", array_of(pack.examples, example_json)},
                                          {"battle", replay::scratch_start(pack)}}));
}

Response try_pack(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"pack", "battle", "action", "seed"});
  const rules::SystemPtr system = rules::read_pack(body.needed_text("pack"));
  std::string battle = body.needed_text("battle");
  replay::History history = replay::play_scratch(system, battle);

  JsonText odds;
  if (const Json* proposed = body.find("action")) {
    const rules::Action action = rules::read_action(*system, entry_from(*proposed));
    odds = odds_json(replay::odds_of_proposed(history, action));
    if (const auto seed = body.number("seed", 0, std::numeric_limits<std::int32_t>::max())) {
      if (!battle.empty() && !battle.ends_with('\n')) battle += '\n';
      battle += replay::rolled_line(history, action, *seed);
      history = replay::play_scratch(system, battle);
    }
  }
  JsonText actions = JsonText::array();
  replay::walk_timeline(history, replay::kFirstPlace,
                        [&](const replay::ActionRecord& record, const replay::Narration& told) {
                          actions.push_back(record_json(history, record, told));
                          return true;
                        });
  const auto offered = [&](const rules::Unit& unit) {
    return offers_json(*system, history.battle(), unit, nullptr);
  };
  return Response::json(JsonText::object({{"battle", battle},
                                          {"state", state_json(history)},
                                          {"offers", array_of(history.battle().units, offered)},
                                          {"actions", actions},
                                          {"odds", odds}}));
}

}  // namespace

void add_pack_trials_routes(GameRoutes& routes) {
  constexpr std::size_t kBodyLimit = 4 * rules::kMaxPackBytes;
  routes.post("/pack-check", Need::deputy, {}, heavy(check_pack), kBodyLimit);
  routes.post("/pack-trial", Need::deputy, {}, heavy(try_pack), kBodyLimit);
}

}  // namespace adjutant::api
