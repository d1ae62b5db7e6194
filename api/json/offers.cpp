#include "api/json/offers.h"

#include "api/json/values.h"
#include "rules/offers.h"

namespace adjutant::api {
namespace {

JsonText choices_json(const rules::Named<std::vector<rules::Choice>>& choices) {
  const auto choice_json = [](const rules::Choice& choice) {
    return JsonText::object({{"value", choice.value}, {"label", choice.label}});
  };
  JsonText by_fact = JsonText::object();
  for (const auto& [fact, all] : choices) by_fact.add({{fact, array_of(all, choice_json)}});
  return by_fact;
}

}  // namespace

JsonText offers_json(const rules::System& system, const rules::Battle& battle,
                     const rules::Unit& unit, const rules::Unit* target) {
  const auto offer_json = [](const rules::OfferedAction& action) {
    JsonText known = JsonText::object();
    for (const auto& [name, value] : action.offer.known) known.add({{name, value}});
    JsonText offer = JsonText::object({{"do", action.type->name},
                                       {"due", action.due},
                                       {"timely", action.timely},
                                       {"targeted", action.targeted},
                                       {"omit", action.offer.omit},
                                       {"known", known}});
    if (!action.offer.choices.empty()) offer.add({{"choices", choices_json(action.offer.choices)}});
    return offer;
  };
  return JsonText::object(
      {{"unit", unit.id.text},
       {"offers", array_of(offers_for(system, battle, unit, target), offer_json)}});
}

}  // namespace adjutant::api
