// Victory points, and the terms on which the game is won.
#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/table/table.h"
#include "rules/victory.h"

namespace adjutant::rules {
namespace {

struct ScoreOrder {
  SideId side;
  int points = 0;
  std::optional<std::string> reason;
  std::optional<UnitId> unit;
  std::optional<std::string> counter;
};

Effects add_score(const Battle& battle, const ScoreOrder& order, Table& table) {
  const Unit* unit = order.unit ? &battle[*order.unit] : nullptr;
  const bool counts = unit == nullptr || !table.system().out_of_fight(*unit);
  if (!counts) table.note("", *unit, "are {}, so it does not count", unit->status);
  const int points = table.rule(
      "points", counts ? Sum{order.points, "as stated", ""} : Sum{0, "out of the fight", ""});
  return points == 0 ? Effects{} : Effects{Scores{order.side, points, order.counter.value_or("")}};
}

struct VictoryOrder {
  std::string by;
  std::optional<int> percent;
};

Effects set_terms(const Battle&, const VictoryOrder& order, Table&) {
  if (order.by == to_string(Terms::By::breaking)) {
    if (!order.percent) throw Error("break", "say what percentage breaks a side, such as break=50");
    return {TermsSet{{Terms::By::breaking, *order.percent}}};
  }
  if (order.percent) throw Error("break", "a break point goes only with by=break");
  return {
      TermsSet{{order.by == to_string(Terms::By::score) ? Terms::By::score : Terms::By::losses}}};
}

}  // namespace

ActionTypes scoring_verbs(const System& system) {
  const FieldType points = field::number("points", "Victory points", -kMaxNumber, kMaxNumber);
  Describe<ScoreOrder> score("score", "Score points", "Points for {side}[: {for}]", add_score);
  score.fact(&ScoreOrder::side, field::side("side", "Side").in_role(FieldType::Role::actor))
      .fact(&ScoreOrder::points, points.such_as({1, 2, 3}))
      .fact(&ScoreOrder::reason, field::text("for", "What they are for"))
      .fact(&ScoreOrder::unit,
            field::unit("unit", "Only if this unit is still in the fight", FieldType::Role::any))
      .calculates(points)
      .never_secret();
  if (!system.side_counters.empty()) {
    score.fact(&ScoreOrder::counter, field::choice("counter", "Add them to this counter instead",
                                                   names_of(system.side_counters)));
  }
  return {
      score.done(),
      Describe<VictoryOrder>("victory", "Victory terms", "Victory goes by {by}[ at {break}% lost]",
                             set_terms)
          .fact(&VictoryOrder::by,
                field::choice("by", "Most points, fewest losses, or last to break",
                              {to_string(Terms::By::score), to_string(Terms::By::losses),
                               to_string(Terms::By::breaking)}))
          .fact(&VictoryOrder::percent,
                field::number("break", "Percentage lost at which a side breaks", 1, 100))
          .umpire_only()
          .never_secret()
          .done(),
  };
}

}  // namespace adjutant::rules
