// A player's decision, kept so that the club can come back to it and play on the other way.
#include <algorithm>

#include "rules/free_play/free_play.h"
#include "rules/text.h"

namespace adjutant::rules::free_play {
namespace {

struct Decide {
  std::optional<SideId> side;
  std::optional<UnitId> unit;
  std::optional<std::string> question;
  std::optional<std::string> between;
};

Effects decide(const Battle&, const Decide& order, Table& table) {
  const std::vector<std::string> offered = list_in<std::string>(order.between.value_or(""));
  const std::string choice = table.choose("choice", "FP-11", offered, order.question.value_or(""));
  const auto chosen = [&](const std::string& one) { return same_word(one, trim(choice)); };
  if (!offered.empty() && std::none_of(offered.begin(), offered.end(), chosen)) {
    table.warn("FP-11", "That was not one of the choices: " + join(offered, ", "));
  }
  table.note("FP-11", "Decided: " + choice);
  return {};
}

}  // namespace

ActionType decide_action() {
  const FieldType between = field::text("between", "The choices, with commas between");
  return Describe<Decide>("decide", "Decision", "A decision[ by {side}][ for {unit}][: {question}]",
                          decide)
      .cites({"FP-11"})
      .offered([](const Battle&, const Unit&, const Unit*) { return Offer{Fit::seldom}; })
      .fact(&Decide::side, field::side("side", "Side, if any").in_role(FieldType::Role::actor))
      .fact(&Decide::unit, field::actor("Unit, if any"))
      .fact(&Decide::question, field::text("question", "The question").such_as({"What next?"}))
      .fact(&Decide::between, between.such_as({"advance,hold,fall back"}))
      .asks(field::text("choice", "What was decided").such_as({"advance", "hold"}))
      .done();
}

}  // namespace adjutant::rules::free_play
