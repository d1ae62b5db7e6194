// How a draft turns a change into events, each for the audience that may know of it.
#include <algorithm>
#include <set>

#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "replay/history/rerun.h"
#include "rules/secrets.h"

namespace adjutant::replay {
namespace {

using rules::Action;
using rules::Audience;

Audience audience_of(const rules::Remark& remark, const rules::Battle& battle) {
  const rules::Unit* unit = battle.find(remark.unit);
  return unit != nullptr ? unit->audience : Audience{};
}

// Who may know of each of an action's effects.
std::vector<Audience> audiences_of(const rules::Effects& effects, rules::Battle battle) {
  std::vector<Audience> audiences;
  for (const rules::Effect& effect : effects) {
    audiences.push_back(rules::audience_of(effect, battle));
    rules::apply(battle, effect);
  }
  return audiences;
}

// As much of a resolution as one audience may know.
Resolved part_for(const Audience& reader, const Audience& owner, const Resolved& whole,
                  const std::vector<Audience>& audiences, const rules::Battle& battle) {
  Resolved part = reader.sees(owner) ? whole : Resolved{};
  part.resolution.effects = {};
  auto audience = audiences.begin();
  for (const rules::Effect& effect : whole.resolution.effects) {
    if (reader.sees(*audience++)) part.resolution.effects += effect;
  }
  std::erase_if(part.resolution.working.remarks, [&](const rules::Remark& remark) {
    return !reader.sees(audience_of(remark, battle));
  });
  // The flag may be there only because of what this audience cannot see.
  if (part.resolution != whole.resolution) part.flagged_by = {};
  return part;
}

// The die of a pool with Marks is only the number of their kinds.
std::optional<rules::Die> plain_die_of(const std::string& step, const rules::Working& working) {
  const auto marked = [&](const rules::Throw& one) { return one.pool.marks && one.step == step; };
  if (std::any_of(working.throws.begin(), working.throws.end(), marked)) return std::nullopt;
  return die_of(step, working);
}

// Few actions ask for the server's dice, so they are not made ready until one does.
rules::Draw when_asked(const ServerDice& server_dice, ActionId id) {
  return [&server_dice, id](std::string_view step, int index, int sides) {
    return server_dice(id)(step, index, sides);
  };
}

}  // namespace

Draft::Dice::Dice(const Draft& draft, ActionId id, bool left_waiting)
    : SampledTable(draft.seed_ ? rules::seeded_draw(rules::seed_for(*draft.seed_, id.number))
                               : when_asked(draft.server_dice_, id),
                   draft.seed_ ? rules::Source::simulated : rules::Source::server),
      rolls_(draft.seed_ ? !left_waiting : draft.server_dice_ != nullptr) {}

std::optional<rules::Face> Draft::Dice::missing_face(const std::string& step, int index,
                                                     rules::Die die) {
  return rolls_ ? SampledTable::missing_face(step, index, die) : std::nullopt;
}

rules::Scene Draft::scene(const rules::Battle& battle) const {
  return {history_.system(), battle, foreseen_ ? *foreseen_ : history_.first_cells()};
}

void Draft::record(ActionId id, const Audience& audience, Event::Body body) {
  events_.push_back({id, audience, std::move(body)});
}

// Every reader must have the same order, so a secret's place is public, though not the reason.
void Draft::record_placed(ActionId id, const Audience& audience, const Placed& placed) {
  if (history_.order_is_full()) {
    throw Error(Error::Kind::over_limit,
                "this game has had as many actions inserted and moved as it can hold; export it as "
                "notation and import that to go on");
  }
  const bool secret_reason = audience.secret() && !placed.why.empty();
  if (secret_reason) record(id, {}, Placed{placed.after, placed.cause});
  record(id, secret_reason ? audience : Audience{}, placed);
}

void Draft::record_answers(ActionId id, const Action& answers, const rules::Working& working) {
  const Audience& audience = answers.audience;
  for (const auto& [name, value] : answers.rulings) {
    const rules::Calculation* made = rules::find_named(working.calculations, name);
    record(id, audience,
           Ruled{name, value, made != nullptr ? made->calculated : std::nullopt, answers.why});
  }
  for (const auto& [step, roll] : answers.rolls)
    record(id, audience, Rolled{step, roll, plain_die_of(step, working)});
  for (const auto& [step, value] : answers.decisions) record(id, audience, Chose{step, value});
  for (const auto& [name, value] : answers.outcomes) {
    record(id, audience, Ruled{.name = name, .value = value, .why = answers.why, .outcome = true});
  }
}

void Draft::record_rolled(ActionId id, const Audience& audience, const Dice& dice,
                          const rules::Working& working) {
  for (const auto& [step, faces] : dice.rolled()) {
    const bool drawn = faces.front().source == rules::Source::server;
    record(id, audience, Rolled{step, {.faces = faces}, plain_die_of(step, working), drawn});
  }
}

// With secrets about, each audience is sent its own part, the wider ones first. A reader's history
// then holds the last, and so the fullest, that they may see.
const Resolved& Draft::record_resolved(const ActionRecord& action, const Audience& audience,
                                       const rules::Battle& battle, Resolved resolved) {
  if (!audience.secret() && !rules::has_secrets(battle)) {
    record(action.id, audience, std::move(resolved));
    return std::get<Resolved>(events_.back().body);
  }
  const std::vector<Audience> audiences = audiences_of(resolved.resolution.effects, battle);
  std::set<Audience> readers(audiences.begin(), audiences.end());
  const Audience owner = action.disclosed ? Audience{} : audience;
  readers.insert({owner, audience});
  for (const rules::Remark& remark : resolved.resolution.working.remarks) {
    if (const Audience about = audience_of(remark, battle); about.secret()) readers.insert(about);
  }
  if (audience.secret()) readers.insert(action.told.begin(), action.told.end());
  const Audience last = *readers.rbegin();
  if (!std::all_of(readers.begin(), readers.end(),
                   [&](const Audience& one) { return last.sees(one); })) {
    readers.insert({Audience::Kind::umpire, ""});
  }
  for (const Audience& reader : readers) {
    record(action.id, reader, part_for(reader, owner, resolved, audiences, battle));
  }
  return std::get<Resolved>(events_.back().body);
}

const Resolved& Draft::resolve_anew(const ActionRecord& played, const Action& action,
                                    const rules::Battle& battle) {
  Dice dice(*this, played.id);
  rules::Resolution resolution = rules::or_throw(dice.resolve(scene(battle), action));
  record_rolled(played.id, action.audience, dice, resolution.working);
  return record_resolved(played, action.audience, battle, {std::move(resolution)});
}

void Draft::hand_over(const History::Take& take) {
  for (Position position = history_.head(); handed_over_ < events_.size(); ++handed_over_) {
    Event& event = events_[handed_over_];
    take({++position, time_, author_, keeps_events_ ? Event(event) : Event(std::move(event))});
  }
}

void Draft::stage() {
  history_.stage([&](const History::Take& take) { hand_over(take); });
}

void Draft::fold_in() {
  history_.extend([&](const History::Take& take) { hand_over(take); });
}

}  // namespace adjutant::replay
