#include "api/routes/json/army_list.h"

#include "api/json/action.h"
#include "lists/listed_values.h"

namespace adjutant::api {

JsonText army_list_json(const lists::ArmyList& list, const std::vector<lists::MusteredUnit>& units,
                        const rules::System& system) {
  const auto render = [&](const rules::Action& action) { return action_json(system, action); };
  JsonText fielded = JsonText::array();
  JsonText left_out = JsonText::array();
  for (const lists::MusteredUnit& unit : units) {
    (unit.listed.figures > 0 ? fielded : left_out)
        .push_back(JsonText::object({{"id", unit.id},
                                     {"name", unit.listed.name},
                                     {"figures", unit.listed.figures},
                                     {"points", unit.listed.points},
                                     {"profile", to_string(unit.listed.profile)},
                                     {"notes", unit.listed.notes},
                                     {"missing", unit.missing},
                                     {"actions", array_of(unit.actions, render)}}));
  }
  return JsonText::object({{"name", list.name},
                           {"game", list.game},
                           {"points", list.points},
                           {"units", fielded},
                           {"left_out", left_out}});
}

}  // namespace adjutant::api
