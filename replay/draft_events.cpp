// How a draft turns a change into events, and carries it through the later actions.
#include <algorithm>
#include <set>

#include "replay/draft.h"
#include "replay/line/play_events.h"
#include "replay/rerun.h"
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

// Few actions ask for the server's dice, so they are not made ready until one does.
rules::Draw when_asked(const ServerDice& server_dice, ActionId id) {
  return [&server_dice, id](std::string_view step, int index, int sides) {
    return server_dice(id)(step, index, sides);
  };
}

}  // namespace

// A what-if simulates only the dice that it has itself made necessary.
Draft::Dice::Dice(const Draft& draft, const Play& play)
    : SampledTable(draft.seed_ ? rules::seeded_draw(rules::seed_for(*draft.seed_, play.id.number))
                               : when_asked(draft.server_dice_, play.id),
                   draft.seed_ ? rules::Source::simulated : rules::Source::server),
      rolls_(draft.seed_ ? !play.waiting() : draft.server_dice_ != nullptr) {}

std::optional<rules::Face> Draft::Dice::missing_face(const std::string& step, int index,
                                                     rules::Die die) {
  return rolls_ ? SampledTable::missing_face(step, index, die) : std::nullopt;
}

rules::Scene Draft::scene(const rules::Battle& battle) const {
  return {line_.system(), battle, foreseen_ ? *foreseen_ : line_.first_cells()};
}

void Draft::record(ActionId id, const Audience& audience, Event::Body body) {
  events_.push_back({id, audience, std::move(body)});
}

void Draft::record_answers(ActionId id, const Action& answers, const rules::Working& working) {
  const Audience& audience = answers.audience;
  for (const auto& [name, value] : answers.rulings) {
    const rules::Calculation* made = rules::find_named(working.calculations, name);
    record(id, audience,
           Ruled{name, value, made != nullptr ? made->calculated : std::nullopt, answers.why});
  }
  for (const auto& [step, roll] : answers.rolls)
    record(id, audience, Rolled{step, roll, die_of(step, working)});
  for (const auto& [step, value] : answers.decisions) record(id, audience, Chose{step, value});
  for (const auto& [name, value] : answers.outcomes) {
    record(id, audience, Ruled{.name = name, .value = value, .why = answers.why, .outcome = true});
  }
}

void Draft::record_rolled(ActionId id, const Action& action, const Dice& dice,
                          const rules::Working& working) {
  for (const auto& [step, faces] : dice.rolled()) {
    const bool drawn = faces.front().source == rules::Source::server;
    record(id, action.audience, Rolled{step, {.faces = faces}, die_of(step, working), drawn});
  }
}

// With secrets about, each audience is sent its own part, the wider ones first. A reader's line
// then holds the last, and so the fullest, that they may see.
void Draft::record_resolved(const Play& play, const Audience& audience, const rules::Battle& battle,
                            Resolved resolved) {
  if (!audience.secret() && !rules::has_secrets(battle)) {
    record(play.id, audience, std::move(resolved));
    return;
  }
  const std::vector<Audience> audiences = audiences_of(resolved.resolution.effects, battle);
  std::set<Audience> readers(audiences.begin(), audiences.end());
  readers.insert(audience);
  for (const rules::Remark& remark : resolved.resolution.working.remarks) {
    if (const Audience about = audience_of(remark, battle); about.secret()) readers.insert(about);
  }
  if (audience.secret()) readers.insert(play.told.begin(), play.told.end());
  const Audience last = *readers.rbegin();
  if (!std::all_of(readers.begin(), readers.end(),
                   [&](const Audience& one) { return last.sees(one); })) {
    readers.insert({Audience::Kind::umpire, ""});
  }
  for (const Audience& reader : readers) {
    record(play.id, reader, part_for(reader, audience, resolved, audiences, battle));
  }
}

void Draft::resolve_anew(const Play& play, const Action& action, const rules::Battle& battle,
                         Dice& dice, rules::Resolution resolution) {
  record_rolled(play.id, action, dice, resolution.working);
  record_resolved(play, action.audience, battle, {std::move(resolution)});
}

// Whether the events that are not yet folded in may change the first value of a cell.
bool Draft::cells_may_change() const {
  const auto about_cells = [&](const Event& event) {
    const auto* declared = std::get_if<Declared>(&event.body);
    if (declared != nullptr) return declared->action.verb == "chart";
    return event.action && event.action <= line_.last() &&
           line_[event.action].action.verb == "chart";
  };
  const auto first = events_.begin() + static_cast<std::ptrdiff_t>(folded_);
  return !foreseen_ && std::any_of(first, events_.end(), about_cells);
}

// Brings the line up to date with the events recorded so far.
void Draft::fold_in() {
  const bool watch_cells = cells_may_change();
  const rules::Charts before = watch_cells ? line_.first_cells() : rules::Charts{};

  Position position = line_.head();
  line_.extend([&](const Line::Take& take) {
    for (; folded_ < events_.size(); ++folded_)
      take({++position, time_, author_, events_[folded_]});
  });
  if (!watch_cells) return;

  const auto note_changes = [&](const rules::Charts& some, const rules::Charts& others) {
    for (const auto& [cell, value] : some) {
      const auto other = others.find(cell);
      if (other == others.end() || other->second != value) changed_cells_.push_back(cell);
    }
  };
  note_changes(before, line_.first_cells());
  note_changes(line_.first_cells(), before);
}

// Runs again everything after the action that changed, and everything that read a cell that did.
void Draft::follow_through(ActionId changed, Mode mode) {
  if (changed < line_.last() && changed_cells_.empty() && !cells_may_change()) {
    // Folding first would apply all the later effects, only for the re-run to replace them.
    rerun(changed.next(), after_unfolded(changed), changed, mode);
    return fold_in();
  }
  fold_in();
  ActionId first = changed.next();
  for (const rules::Cell& cell : changed_cells_) {
    if (const ActionId reader = line_.first_to_read(cell)) first = std::min(first, reader);
  }
  changed_cells_.clear();
  if (first > line_.last()) return;
  rerun(first, line_.before(first), changed, mode);
  fold_in();
}

// The battle after the one action that all the events not yet folded in are about.
rules::Battle Draft::after_unfolded(ActionId changed) const {
  Play play = line_[changed];
  for (std::size_t i = folded_; i < events_.size(); ++i) {
    fold(play, {.event = events_[i]}, /*inherited=*/false);
  }
  return rules::after(line_.before(changed), play.effects());
}

void Draft::rerun(ActionId first, rules::Battle battle, ActionId cause, Mode mode) {
  for (ActionId id = first; id <= line_.last(); id = id.next()) {
    if (check_rerun_) check_rerun_();
    const Play& play = line_[id];
    if (!play.seen || play.struck() || !reruns_for_.sees(play.action.audience)) {
      rules::apply(battle, play.effects());
      continue;
    }
    // A what-if that was waiting for dice is still a what-if when they come.
    const bool supposed = mode == Mode::what_if || play.resolved.standing == Standing::set_aside ||
                          (mode == Mode::answer && id <= line_.inherited());
    // With no cause, the whole point of the re-run is to simulate what is waiting.
    Dice dice = cause ? Dice(*this, play) : Dice(*this, Play{.id = id});
    Rerun again = supposed && play.resolved.standing != Standing::stranded
                      ? rerun_in_what_if(scene(battle), play.action, play.working(), dice)
                      : Rerun{rerun_corrected(scene(battle), play, cause, dice)};
    if (supposed && again.resolved.flagged_by != play.resolved.flagged_by &&
        again.resolved.resolution == play.resolution()) {
      again.resolved.flagged_by = play.resolved.flagged_by;
    }

    if (again.restated) {
      record(id, play.action.audience,
             Amended{*std::move(again.restated), Amended::Cause::what_if});
    }
    if (again.resolved.standing == Standing::played) {
      record_rolled(id, play.action, dice, again.resolved.resolution.working);
    }
    if (again.resolved == play.resolved) {
      rules::apply(battle, play.effects());
      continue;
    }
    const rules::Effects effects = again.resolved.resolution.effects;
    record_resolved(play, play.action.audience, battle, std::move(again.resolved));
    rules::apply(battle, effects);
  }
}

}  // namespace adjutant::replay
