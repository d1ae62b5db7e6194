#include "club/audit/restate.h"

namespace adjutant::club {

const rules::Action* whole_action(const replay::Event& event) {
  if (const auto* declared = std::get_if<replay::Declared>(&event.body)) return &declared->action;
  if (const auto* amended = std::get_if<replay::Amended>(&event.body)) return &amended->revised;
  if (const auto* revealed = std::get_if<replay::Revealed>(&event.body)) return &revealed->action;
  return nullptr;
}

bool restate(rules::Action& action, const replay::Event& event) {
  if (const rules::Action* stated = whole_action(event)) {
    action = *stated;
  } else if (const auto* rolled = std::get_if<replay::Rolled>(&event.body)) {
    replay::add_to(action.rolls[rolled->step], rolled->roll);
  } else if (const auto* chose = std::get_if<replay::Chose>(&event.body)) {
    action.decisions[chose->step] = chose->value;
  } else if (const auto* ruled = std::get_if<replay::Ruled>(&event.body)) {
    (ruled->outcome ? action.outcomes : action.rulings)[ruled->name] = ruled->value;
    if (!ruled->why.empty()) action.why = ruled->why;
  } else if (const auto* noted = std::get_if<replay::Noted>(&event.body)) {
    action.dispute = noted->dispute;
  } else {
    return false;
  }
  return true;
}

}  // namespace adjutant::club
