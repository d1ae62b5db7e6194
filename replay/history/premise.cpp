#include "replay/history/premise.h"

#include <optional>
#include <string>

#include "replay/history/digest.h"

namespace adjutant::replay {
namespace {

constexpr std::uint64_t kOutOfTheFight = 1;

void add_results(Digest& digest, const rules::Resolution& resolution) {
  const rules::Overloaded add{
      [&](const rules::Becomes& becomes) { digest.add(becomes.unit.text).add(becomes.status); },
      [&](const rules::Owes& owes) { digest.add(owes.check.unit.text).add(owes.check.verb); },
      [&](const rules::Losses& losses) {
        if (losses.figures > 0) digest.add(losses.unit.text);
      },
      [&](const rules::LeaderSet& set) {
        if (set.leader.killed) digest.add(set.leader.id.text);
      },
      [](const auto&) {}};
  for (const rules::Effect& effect : resolution.effects) std::visit(add, effect);
  for (const rules::Calculation& calculation : resolution.working.calculations) {
    if (const auto* word = std::get_if<std::string>(&calculation.value)) digest.add(*word);
  }
}

// A test that costs nothing to fail has only its note to show for it.
void add_notes(Digest& digest, const rules::Working& working, const rules::Battle& battle) {
  for (const rules::Remark& remark : working.remarks) {
    if (remark.kind != rules::Remark::Kind::note) continue;
    std::string words = remark.text;
    const rules::Unit* unit = battle.find(remark.unit);
    if (unit != nullptr && words.starts_with(unit->name)) words.erase(0, unit->name.size());
    std::erase_if(words, [](char c) { return c >= '0' && c <= '9'; });
    digest.add(words);
  }
}

// One that is not met is stored with the action. One that is met can be read off the history.
std::optional<Premise> premise_in(const History& history, const ActionRecord& record) {
  const ActionId cause = cause_of(history, record.action);
  if (record.resolved.unmet_premise != 0) return Premise{cause, record.resolved.unmet_premise};
  if (cause) {
    const ActionRecord& earlier = history.load(cause);
    if (!earlier.live() || earlier.waiting()) return std::nullopt;
    return Premise{cause, outcome_digest(earlier.resolved, history.battle())};
  }
  const rules::Battle battle = history.before(record.id);
  const rules::Unit* unit = unit_withdrawn(record.action, battle);
  if (unit == nullptr || !history.system().out_of_fight(*unit)) return std::nullopt;
  return Premise{{}, kOutOfTheFight};
}

}  // namespace

bool may_depend(std::string_view verb, std::string_view because) {
  return !because.empty() || verb == name_of(rules::Verb::withdraw);
}

ActionId cause_of(const History& history, const rules::Action& action) {
  const ActionId cause = read_action_id(action.because);
  return cause <= history.newest() ? cause : ActionId{};
}

std::uint64_t outcome_digest(const Resolved& resolved, const rules::Battle& battle) {
  if (resolved.standing != Standing::played || resolved.resolution.prompt) return 0;
  const rules::Working& working = resolved.resolution.working;
  Digest digest;
  add_results(digest, resolved.resolution);
  if (digest == Digest()) add_notes(digest, working, battle);
  if (digest == Digest()) {
    for (const rules::Throw& thrown : working.throws) digest.add(std::to_string(thrown.result));
  }
  return digest.value() | 1U;
}

Premises::Premises(const History& played, const History& changed, Place first) {
  for (const ActionId id : played.dependents()) {
    if (changed.place_of(id) < first || played.load(id).struck()) continue;
    if (const std::optional<Premise> premise = premise_in(played, played.load(id))) {
      premises_[id] = *premise;
      causes_.insert(premise->cause);
    }
  }
}

const Premise* Premises::of(ActionId id) const {
  const auto found = premises_.find(id);
  return found != premises_.end() ? &found->second : nullptr;
}

const rules::Unit* unit_of(const rules::Action& action, const rules::Battle& battle) {
  const rules::Value* unit = rules::find(action.facts, "unit");
  return unit != nullptr ? battle.find(rules::UnitId{rules::to_string(*unit)}) : nullptr;
}

const rules::Unit* unit_withdrawn(const rules::Action& action, const rules::Battle& battle) {
  return action.is(rules::Verb::withdraw) ? unit_of(action, battle) : nullptr;
}

}  // namespace adjutant::replay
