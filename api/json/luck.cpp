#include "api/json/luck.h"

#include <cmath>

#include "api/json/action.h"
#include "replay/analysis/luck/luck.h"
#include "replay/analysis/luck/strength.h"

namespace adjutant::api {
namespace {

// Drops the noise of floating point, and the sign of a zero.
double rounded(double value) {
  constexpr double kMillionths = 1e6;
  return std::round(value * kMillionths) / kMillionths + 0.0;
}

JsonText harm_json(const replay::Harm& harm) {
  return JsonText::object({{"actual", rounded(harm.actual)}, {"expected", rounded(harm.expected)}});
}

JsonText fortunes_json(const rules::Battle& battle, const std::vector<replay::SideLuck>& fortunes) {
  JsonText sides = JsonText::array();
  for (std::size_t side = 0; side < fortunes.size(); ++side) {
    const replay::SideLuck& fortune = fortunes[side];
    sides.push_back(JsonText::object({{"side", battle.sides[side].id.text},
                                      {"name", battle.sides[side].name},
                                      {"dealt", harm_json(fortune.dealt)},
                                      {"taken", harm_json(fortune.taken)},
                                      {"luck", rounded(fortune.luck())},
                                      {"spread", rounded(fortune.spread())}}));
  }
  return sides;
}

JsonText musters_json(const rules::Battle& battle,
                      const std::vector<replay::StrengthPoint>& musters) {
  return array_of(musters, [&](const replay::StrengthPoint& muster) {
    JsonText sides = JsonText::array();
    for (std::size_t side = 0; side < muster.sides.size(); ++side) {
      sides.push_back(JsonText::object({{"side", battle.sides[side].id.text},
                                        {"figures", muster.sides[side].figures},
                                        {"worth", muster.sides[side].worth}}));
    }
    return JsonText::object({{"turn", muster.turn},
                             {"after", id_json(muster.after)},
                             {"place", muster.place.number},
                             {"sides", sides}});
  });
}

JsonText turning_point_json(const replay::TurningPoint& point) {
  return JsonText::object({{"action", id_json(point.action)},
                           {"turn", point.turn},
                           {"text", point.text},
                           {"results", point.results},
                           {"favoured", point.favoured.text},
                           {"swing", rounded(point.swing)},
                           {"chance", point.chance},
                           {"exact", point.exact}});
}

JsonText weighed_json(const replay::LuckCoverage& weighed) {
  return JsonText::object({{"exact", weighed.exact},
                           {"sampled", weighed.sampled},
                           {"estimated", weighed.estimated},
                           {"simulated", weighed.simulated},
                           {"stated", weighed.stated},
                           {"unknown", weighed.unknown},
                           {"over_limit", weighed.over_limit},
                           {"text", to_string(weighed)}});
}

JsonText dice_test_json(const replay::DiceTest& test) {
  const bool counts = test.evidence == replay::DiceTest::Evidence::counts;
  const replay::Fit fit = test.fit.value_or(replay::Fit{});
  const auto if_tested = [&](auto value) { return test.fit ? JsonText(value) : JsonText(); };
  JsonText object = JsonText::object(
      {{"name", test.name},
       {"owner", to_string(test.owner)},
       {"die", die_json(test.die)},
       {"evidence", to_string(test.evidence)},
       {"dice", test.dice},
       {"faces", test.faces},
       {"high", counts ? JsonText(test.high) : JsonText()},
       {"expected_high", counts ? JsonText(rounded(test.expected_high)) : JsonText()},
       {"chi_squared", if_tested(rounded(fit.chi_squared))},
       {"degrees_of_freedom", if_tested(fit.degrees_of_freedom)},
       {"p", if_tested(fit.p)},
       {"adjusted_p", if_tested(test.adjusted_p)},
       {"verdict", to_string(test.verdict)}});
  if (test.marks) object.add({{"marks", marks_json(*test.marks)}});
  return object;
}

}  // namespace

JsonText luck_json(const replay::MemoizedHistory& history) {
  const rules::Battle& battle = history->battle();
  const replay::Luck luck = replay::luck_of(history);
  const replay::Strengths strengths = replay::strengths_of(history);
  const auto turn_json = [&](const replay::TurnLuck& turn) {
    return JsonText::object({{"turn", turn.turn}, {"sides", fortunes_json(battle, turn.sides)}});
  };
  return JsonText::object(
      {{"generated", history->opened().opening.generated},
       {"verdict", JsonText::object({{"kind", to_string(luck.verdict.kind)},
                                     {"side", text_or_null(luck.verdict.side.text)},
                                     {"text", luck.verdict.text}})},
       {"weighed", weighed_json(luck.weighed)},
       {"sides", fortunes_json(battle, luck.sides)},
       {"turns", array_of(luck.turns, turn_json)},
       {"simulated_turns", array_of(replay::simulated_luck_of(history), turn_json)},
       {"turning_points", array_of(luck.turning_points, turning_point_json)},
       {"strength", JsonText::object({{"by_turn", musters_json(battle, strengths.by_turn)},
                                      {"by_action", musters_json(battle, strengths.by_action)}})}});
}

JsonText own_luck_json(const replay::SideLuck& luck) {
  return JsonText::object({{"luck", rounded(luck.luck())}, {"spread", rounded(luck.spread())}});
}

JsonText fairness_json(const replay::Fairness& fairness) {
  return JsonText::object({{"games", fairness.games},
                           {"complete", fairness.complete},
                           {"tests", array_of(fairness.tests, dice_test_json)}});
}

}  // namespace adjutant::api
