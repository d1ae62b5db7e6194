#include "replay/line/play_events.h"

#include "rules/among.h"

namespace adjutant::replay {
namespace {

void show(Play& play, const Logged& logged, rules::Action action) {
  if (!play.seen) {
    play.author = logged.author;
    play.time = logged.time;
  }
  play.seen = true;
  std::erase_if(play.filled_in, [&](const auto& step) {
    const rules::Roll* now = rules::find(action.rolls, step.first);
    return now == nullptr || now->faces != play.action.rolls[step.first].faces;
  });
  play.action = std::move(action);
}

void roll(Play& play, const Rolled& rolled, bool inherited) {
  add_to(play.action.rolls[rolled.step], rolled.roll);
  const std::vector<rules::Face>& faces = rolled.roll.faces;
  if (inherited && !faces.empty() && faces.front().source == rules::Source::simulated) {
    play.filled_in[rolled.step] += static_cast<int>(faces.size());
  } else {
    play.filled_in.erase(rolled.step);
  }
}

void rule(rules::Action& action, const Ruled& ruled) {
  (ruled.outcome ? action.outcomes : action.rulings)[ruled.name] = ruled.value;
  if (!ruled.why.empty()) action.why = ruled.why;
}

void resolve(Play& play, Resolved resolved, const rules::Audience& audience) {
  if (!resolved.flagged_by) {
    play.as_played.reset();
  } else if (!play.as_played) {
    play.as_played = std::make_shared<const rules::Resolution>(play.resolution());
  }
  play.resolved = std::move(resolved);
  if (!rules::among(audience, play.told)) {
    play.told.push_back(audience);
  }
}

}  // namespace

void fold(Play& play, Logged logged, bool inherited) {
  const rules::Overloaded change{
      [&](Declared& declared) { show(play, logged, std::move(declared.action)); },
      [&](Revealed& revealed) { show(play, logged, std::move(revealed.action)); },
      [&](Amended& amended) { show(play, logged, std::move(amended.revised)); },
      [&](Noted& noted) { play.action.dispute = noted.dispute; },
      [&](Rolled& rolled) { roll(play, rolled, inherited); },
      [&](Chose& chose) { play.action.decisions[chose.step] = chose.value; },
      [&](Ruled& ruled) { rule(play.action, ruled); },
      [&](Resolved& resolved) { resolve(play, std::move(resolved), logged.event.audience); },
      [&](Retracted& undo) { strike(play, Standing::retracted, std::move(undo.why)); },
      // These three are about the whole line.
      [](Opened&) {}, [](Forked&) {}, [](Adopted&) {}};
  std::visit(change, logged.event.body);
}

void strike(Play& play, Standing standing, std::string reason) {
  play.resolved.standing = standing;
  play.resolved.reason = std::move(reason);
  play.resolved.flagged_by = {};
  play.resolved.resolution.effects = {};
  play.resolved.resolution.prompt.reset();
  play.as_played.reset();
}

}  // namespace adjutant::replay
