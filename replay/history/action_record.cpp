#include "replay/history/action_record.h"

#include "rules/among.h"

namespace adjutant::replay {
namespace {

void show(ActionRecord& record, const Logged& logged, rules::Action&& action) {
  if (!record.seen && !record.disclosed) {
    record.author = logged.author;
    record.time = logged.time;
  }
  record.disclosed = action.audience.secret() && !logged.event.audience.secret();
  record.seen = record.seen || !record.disclosed;
  std::erase_if(record.filled_in, [&](const auto& step) {
    const rules::Roll* now = rules::find(action.rolls, step.first);
    return now == nullptr || now->faces != record.action.rolls[step.first].faces;
  });
  record.action = std::move(action);
}

void reveal(ActionRecord& record, const Logged& logged, Revealed& revealed) {
  show(record, logged, std::move(revealed.action));
  if (revealed.time == Time{}) return;
  record.author = std::move(revealed.author);
  record.time = revealed.time;
}

void roll(ActionRecord& record, const Rolled& rolled, bool inherited) {
  add_to(record.action.rolls[rolled.step], rolled.roll);
  const std::vector<rules::Face>& faces = rolled.roll.faces;
  if (inherited && !faces.empty() && faces.front().source == rules::Source::simulated) {
    record.filled_in[rolled.step] += static_cast<int>(faces.size());
  } else {
    record.filled_in.erase(rolled.step);
  }
}

void rule(rules::Action& action, const Ruled& ruled) {
  (ruled.outcome ? action.outcomes : action.rulings)[ruled.name] = ruled.value;
  if (!ruled.why.empty()) action.why = ruled.why;
}

void resolve(ActionRecord& record, Resolved&& resolved, const rules::Audience& audience) {
  if (!resolved.flagged_by) {
    record.as_played.reset();
  } else if (!record.as_played) {
    record.as_played = std::make_shared<const rules::Resolution>(record.resolution());
  }
  record.resolved = std::move(resolved);
  if (!rules::among(audience, record.told)) {
    record.told.push_back(audience);
  }
}

}  // namespace

void fold(ActionRecord& record, Logged logged, bool inherited) {
  const rules::Overloaded change{
      [&](Declared& declared) { show(record, logged, std::move(declared.action)); },
      [&](Revealed& revealed) { reveal(record, logged, revealed); },
      [&](Concealed&) { record = {.id = record.id}; },
      [&](Amended& amended) { show(record, logged, std::move(amended.revised)); },
      [&](Noted& noted) { record.action.dispute = noted.dispute; },
      [&](Rolled& rolled) { roll(record, rolled, inherited); },
      [&](Chose& chose) { record.action.decisions[chose.step] = chose.value; },
      [&](Ruled& ruled) { rule(record.action, ruled); },
      [&](Resolved& resolved) { resolve(record, std::move(resolved), logged.event.audience); },
      [&](Retracted& undo) {
        strike(record, Standing::retracted, std::move(undo.why));
        record.retracted_by = logged.author;
      },
      // Its new resolution follows.
      [](Restored&) {},
      // These are about the whole history.
      [](Placed&) {}, [](Opened&) {}, [](Forked&) {}, [](Adopted&) {}};
  std::visit(change, logged.event.body);
}

void strike(ActionRecord& record, Standing standing, std::string reason) {
  record.resolved.standing = standing;
  record.resolved.reason = std::move(reason);
  record.resolved.flagged_by = {};
  record.resolved.duplicate_of = {};
  record.resolved.resolution.effects = {};
  record.resolved.resolution.prompt.reset();
  record.as_played.reset();
}

const rules::CellSet* cell_entered(const ActionRecord& record) {
  if (!record.action.is(rules::Verb::chart) || record.effects().empty()) return nullptr;
  return std::get_if<rules::CellSet>(&record.effects().back());
}

}  // namespace adjutant::replay
