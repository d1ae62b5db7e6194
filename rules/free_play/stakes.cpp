// The counters and statuses that a roll can leave on a unit, under any names the club likes.
#include "rules/free_play/free_play.h"
#include "rules/text.h"

namespace adjutant::rules::free_play {

FieldType status_field(std::string_view name, std::string_view label) {
  return field::words(name, label).such_as({"shaken", "pinned", kGood});
}

FieldType counter_field(std::string_view label) {
  return field::words("counter", label).such_as({"wounds", "fatigue"});
}

Effects add_to_counter(const Unit& unit, const std::string& counter, int amount) {
  if (amount == 0) return {};
  const std::string name = lower(counter);
  return {CounterSet{unit.id, name, unit.counter(name) + amount}};
}

Effects give_status(const Unit& unit, const std::optional<std::string>& status) {
  if (!status || unit.gone() || lower(*status) == unit.status) return {};
  return {Becomes{unit.id, lower(*status)}};
}

}  // namespace adjutant::rules::free_play
