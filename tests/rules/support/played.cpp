#include "rules/support/played.h"

#include <algorithm>

#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/offers.h"
#include "rules/secrets.h"
#include "rules/table/table.h"

namespace adjutant::rules {

Played::Played(std::string_view notation) { play(notation); }

Played::Played(const System& system, std::string_view notation)
    : system_(&system), battle_(system.empty_battle()) {
  play(notation);
}

Played Played::having(const Effects& effects) const {
  Played changed = *this;
  apply(changed.battle_, effects);
  return changed;
}

Played Played::then(std::string_view notation) const {
  Played more = *this;
  more.play(notation);
  return more;
}

void Played::play(std::string_view notation) {
  read_notation(notation, [&](const Entry& entry) {
    if (system_ == nullptr) {
      system_ = &system_named(read_opening(entry).system);
      battle_ = system_->empty_battle();
      return;
    }
    Action action = read_action(*system_, entry);
    action.audience = audience_for(action, system_->action(action.verb), battle_);
    last_ = or_throw(TapedTable().resolve({*system_, battle_, {}}, action));
    apply(battle_, last_.effects);
  });
}

std::vector<std::string> Played::owed() const {
  std::vector<std::string> checks;
  checks.reserve(battle_.owed.size());
  for (const Check& check : battle_.owed) {
    checks.push_back(check.unit.text + " " + check.verb + " " + check.cause);
  }
  return checks;
}

std::vector<std::string> Played::offered(const std::string& unit, const std::string& target) const {
  std::vector<std::string> verbs;
  for (const OfferedAction& action :
       offers_for(*system_, battle_, battle_[UnitId{unit}], battle_.find(UnitId{target}))) {
    verbs.push_back(action.type->name);
  }
  return verbs;
}

Offer Played::offer(const std::string& verb, const std::string& unit,
                    const std::string& target) const {
  return system_->action(verb).offer(battle_, battle_[UnitId{unit}], battle_.find(UnitId{target}));
}

std::string Played::value(std::string_view name) const {
  const Calculation* calculation = find_named(last_.working.calculations, name);
  if (calculation == nullptr) throw std::out_of_range(std::string(name) + " was not calculated");
  return to_string(calculation->value);
}

std::string Played::waiting() const { return last_.prompt ? last_.prompt->field : ""; }

std::vector<std::string> Played::warnings() const {
  std::vector<std::string> cited;
  for (const Remark& remark : last_.working.remarks) {
    if (remark.kind != Remark::Kind::note) cited.push_back(remark.rule);
  }
  return cited;
}

bool Played::barred() const {
  const std::vector<Remark>& all = last_.working.remarks;
  return std::any_of(all.begin(), all.end(),
                     [](const Remark& remark) { return remark.kind == Remark::Kind::bar; });
}

std::string Played::remarks() const {
  std::string text;
  for (const Remark& remark : last_.working.remarks) text += remark.rule + " " + remark.text + "\n";
  return text;
}

std::string Played::refusal(std::string_view notation) const {
  try {
    static_cast<void>(then(notation));
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace adjutant::rules
