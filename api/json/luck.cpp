#include "api/json/luck.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "replay/luck/luck.h"
#include "replay/luck/strength.h"

namespace adjutant::api {
namespace {

// Drops the noise of floating point, and the sign of a zero.
double rounded(double value) {
  constexpr double kMillionths = 1e6;
  return std::round(value * kMillionths) / kMillionths + 0.0;
}

Json harm_json(const replay::Harm& harm) {
  return {{"actual", rounded(harm.actual)}, {"expected", rounded(harm.expected)}};
}

Json fortunes_json(const rules::Battle& battle, const std::vector<replay::Fortune>& fortunes) {
  Json sides = Json::array();
  for (std::size_t side = 0; side < fortunes.size(); ++side) {
    const replay::Fortune& fortune = fortunes[side];
    sides.push_back({{"side", battle.sides[side].id.text},
                     {"name", battle.sides[side].name},
                     {"dealt", harm_json(fortune.dealt)},
                     {"taken", harm_json(fortune.taken)},
                     {"luck", rounded(fortune.luck())},
                     {"spread", rounded(fortune.spread())}});
  }
  return sides;
}

Json musters_json(const rules::Battle& battle, const std::vector<replay::Muster>& musters) {
  return list_json(musters, [&](const replay::Muster& muster) {
    Json sides = Json::array();
    for (std::size_t side = 0; side < muster.sides.size(); ++side) {
      sides.push_back({{"side", battle.sides[side].id.text},
                       {"figures", muster.sides[side].figures},
                       {"worth", muster.sides[side].worth}});
    }
    return Json{{"turn", muster.turn}, {"after", id_json(muster.after)}, {"sides", sides}};
  });
}

Json turning_point_json(const replay::TurningPoint& point) {
  return {{"action", id_json(point.action)},
          {"turn", point.turn},
          {"text", point.text},
          {"results", point.results},
          {"favoured", point.favoured.text},
          {"swing", rounded(point.swing)},
          {"chance", point.chance},
          {"exact", point.exact}};
}

Json weighed_json(const replay::Weighed& weighed) {
  return {{"exact", weighed.exact},           {"sampled", weighed.sampled},
          {"estimated", weighed.estimated},   {"simulated", weighed.simulated},
          {"stated", weighed.stated},         {"unknown", weighed.unknown},
          {"over_limit", weighed.over_limit}, {"text", spell(weighed)}};
}

Json dice_test_json(const replay::DiceTest& test) {
  const bool counts = test.evidence == replay::DiceTest::Evidence::counts;
  const replay::Fit fit = test.fit.value_or(replay::Fit{});
  const auto if_tested = [&](Json value) { return test.fit ? std::move(value) : Json(); };
  return {{"name", test.name},
          {"owner", spell(test.owner)},
          {"die", die_json(test.die)},
          {"evidence", spell(test.evidence)},
          {"dice", test.dice},
          {"faces", test.faces},
          {"high", counts ? Json(test.high) : Json()},
          {"expected_high", counts ? Json(rounded(test.expected_high)) : Json()},
          {"chi_squared", if_tested(rounded(fit.chi_squared))},
          {"degrees_of_freedom", if_tested(fit.degrees_of_freedom)},
          {"p", if_tested(fit.p)},
          {"adjusted_p", if_tested(test.adjusted_p)},
          {"verdict", spell(test.verdict)}};
}

}  // namespace

Json luck_json(const replay::Line& line) {
  const rules::Battle& battle = line.battle();
  const replay::Luck luck = replay::luck_of(line);
  const replay::Strengths strengths = replay::strengths_of(line);
  const auto turn_json = [&](const replay::TurnLuck& turn) {
    return Json{{"turn", turn.turn}, {"sides", fortunes_json(battle, turn.sides)}};
  };
  return {{"generated", line.opened().opening.generated},
          {"verdict",
           {{"kind", spell(luck.verdict.kind)},
            {"side", text_or_null(luck.verdict.side.text)},
            {"text", luck.verdict.text}}},
          {"weighed", weighed_json(luck.weighed)},
          {"sides", fortunes_json(battle, luck.sides)},
          {"turns", list_json(luck.turns, turn_json)},
          {"simulated_turns", list_json(replay::simulated_luck_of(line), turn_json)},
          {"turning_points", list_json(luck.turning_points, turning_point_json)},
          {"strength",
           {{"by_turn", musters_json(battle, strengths.by_turn)},
            {"by_action", musters_json(battle, strengths.by_action)}}}};
}

Json fairness_json(const replay::Fairness& fairness) {
  return {{"games", fairness.games},
          {"complete", fairness.complete},
          {"tests", list_json(fairness.tests, dice_test_json)}};
}

}  // namespace adjutant::api
