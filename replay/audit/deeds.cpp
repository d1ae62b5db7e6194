#include "replay/audit/deeds.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replay/audit/restate.h"
#include "replay/timeline.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// An adoption may replace a whole evening's dice. They are all listed, but not all put in words.
constexpr std::size_t kMostRerollsInWords = 20;

template <class Body>
const Body* as(const Logged& logged) {
  return std::get_if<Body>(&logged.event.body);
}

const Ruled* overruling(const Logged& logged) {
  const auto* ruled = as<Ruled>(logged);
  return ruled != nullptr && !ruled->outcome ? ruled : nullptr;
}

bool is_answer(const Logged& logged) {
  return as<Rolled>(logged) != nullptr || as<Chose>(logged) != nullptr ||
         as<Ruled>(logged) != nullptr;
}

// A deed is a run of events about one action. With secrets about, its last event is written once
// for each audience.
bool continues(const Logged& last, const Logged& next) {
  if (last.event.action != next.event.action) return false;
  if (as<Resolved>(next) != nullptr) return true;
  if (is_answer(next)) return is_answer(last) || whole_action(last.event) != nullptr;
  if (as<Retracted>(next) != nullptr) return as<Retracted>(last) != nullptr;
  return as<Forked>(next) != nullptr && as<Forked>(last) != nullptr && next.event.audience.secret();
}

std::vector<FieldChange> changes_between(const rules::System& system, const rules::Action& was,
                                         const rules::Action& now) {
  rules::Named<FieldChange> fields;
  for (const rules::Field& field : rules::entry_of(system, was).fields) {
    fields[field.name].was = field.value;
  }
  for (const rules::Field& field : rules::entry_of(system, now).fields) {
    fields[field.name].now = field.value;
  }
  std::vector<FieldChange> changes;
  for (const auto& [name, change] : fields) {
    if (change.was != change.now && name != "why")
      changes.push_back({name, change.was, change.now});
  }
  return changes;
}

std::string in_words(const std::vector<FieldChange>& changes) {
  std::vector<std::string> parts;
  for (const FieldChange& change : changes) {
    if (change.was.empty()) {
      parts.push_back(fmt::format("{} is {}", change.field, change.now));
    } else if (change.now.empty()) {
      parts.push_back(fmt::format("{} is no longer {}", change.field, change.was));
    } else {
      parts.push_back(fmt::format("{} from {} to {}", change.field, change.was, change.now));
    }
  }
  return rules::join(parts, "; ");
}

std::string in_words(const StepRoll& rolled) {
  const std::string text = fmt::format("{} in {}", spell_dice(rolled.roll), spell(rolled.action));
  return rolled.branch.empty() ? text : fmt::format("{} on {}", text, rolled.branch);
}

std::string in_words(const Reroll& reroll) {
  return fmt::format("Rolled again: {} was {}, and is {}", reroll.now.step, in_words(reroll.was),
                     in_words(reroll.now));
}

void fold(Play& play, const Logged& logged) {
  restate(play.action, logged.event);
  if (const auto* resolved = as<Resolved>(logged)) play.resolved = *resolved;
}

}  // namespace

Deeds::Deeds(Club& club, BranchKey key, Reader reader, LinePtr line, Position after)
    : club_(club),
      key_(std::move(key)),
      reader_(std::move(reader)),
      line_(std::move(line)),
      after_(after),
      runs_(line_->last().number + 1) {}

void Deeds::read(const std::function<bool(const TrailEntry&)>& take) {
  bool wanted = true;
  const auto hand_over = [&] {
    while (wanted && !told_.empty()) {
      wanted = take(told_.front());
      if (wanted) told_.pop_front();
    }
    return wanted;
  };
  if (!hand_over()) return;
  club_.events(key_, reader_, reached_, [&](const Logged& logged) {
    if (logged.position > line_->head()) return false;
    reached_ = logged.position;
    // The game may have ended, and shown its secrets, since the line was read.
    if (logged.event.action > line_->last()) return true;
    if (!run_.empty() && !continues(run_.back(), logged)) close_run();
    run_.push_back(logged);
    return hand_over();
  });
  if (wanted && !run_.empty()) close_run();
  hand_over();
}

void Deeds::close_run() {
  const ActionId id = run_.front().event.action;
  const bool known = !runs_[id.number].empty();
  // A new result that follows from another deed is no reason to read an action back.
  if (as<Resolved>(run_.front()) == nullptr || revisited_.contains(id)) {
    Play fresh{.id = id};
    Play& play = known ? play_so_far(id) : fresh;
    const rules::Action before = play.action;
    for (const Logged& logged : run_) fold(play, logged);
    const std::vector<Reroll> rerolls = watch(play);
    if (run_.back().position > after_) tell_run(before, play, rerolls);
  }
  if (id) runs_[id.number].push_back({run_.front().position, run_.back().position});
  run_.clear();
}

Play& Deeds::play_so_far(ActionId id) {
  const auto [known, added] = revisited_.try_emplace(id, Play{.id = id});
  Play& play = known->second;
  if (!added) return play;
  for (const Run& run : runs_[id.number]) {
    club_.events(key_, reader_, run.first - 1, [&](const Logged& logged) {
      if (logged.event.action == id) fold(play, logged);
      return logged.position < run.last;
    });
  }
  return play;
}

std::vector<Reroll> Deeds::watch(const Play& play) {
  const Logged& first = run_.front();
  if (as<Adopted>(first) != nullptr) {
    if (!left_) left_.emplace(club_, key_, reader_);
    return rerolls_.adopted(left_->before(first));
  }
  if (!play.id || as<Resolved>(first) != nullptr) return {};
  if (const auto* fork = as<Forked>(first)) {
    if (fork->stop) rerolls_.stopped_at(play.id);
    return {};
  }
  if (as<Retracted>(first) != nullptr) return rerolls_.undone(play.id, play.action);
  if (as<Declared>(first) == nullptr) return rerolls_.changed(play.id, play.action);

  std::vector<Reroll> rerolls = rerolls_.entered(play.id, play.action);
  if (play.action.verb == "turn") {
    // One that is undone must not hide a second try. One that is abandoned did begin a turn.
    const Standing standing = (*line_)[play.id].resolved.standing;
    if (standing == Standing::played || standing == Standing::abandoned) rerolls_.turn_begins();
  }
  return rerolls;
}

void Deeds::tell_run(const rules::Action& before, const Play& play,
                     const std::vector<Reroll>& rerolls) {
  bool told = false;
  for (const Logged& logged : run_) {
    if (const Ruled* ruled = overruling(logged)) {
      add(overruled(logged, play, *ruled));
    } else if (!std::exchange(told, true)) {
      std::optional<TrailEntry> deed = main_deed(logged, before, play, rerolls);
      if (!deed) continue;
      deed->rerolls = rerolls;
      add(*std::move(deed));
    }
  }
}

void Deeds::add(TrailEntry deed) {
  if (deed.position <= after_) return;
  if (!deed.changes.empty()) deed.text += ". Changed: " + in_words(deed.changes);
  const std::size_t worded = std::min(deed.rerolls.size(), kMostRerollsInWords);
  for (std::size_t i = 0; i < worded; ++i) deed.text += ". " + in_words(deed.rerolls[i]);
  if (worded < deed.rerolls.size()) {
    deed.text += fmt::format(". Rolled again: {} more", deed.rerolls.size() - worded);
  }
  if (!deed.why.empty()) deed.text += ". Why: " + deed.why;
  told_.push_back(std::move(deed));
}

// None for what merely follows from another deed, such as a later action's new result.
std::optional<TrailEntry> Deeds::main_deed(const Logged& first, const rules::Action& before,
                                           const Play& play, const std::vector<Reroll>& rerolls) {
  if (const auto* opened = as<Opened>(first)) {
    TrailEntry deed = begin(first, Kind::opened, play);
    deed.text += " a game of " + line_->system().label;
    if (!opened->opening.title.empty()) deed.text += ": " + opened->opening.title;
    return deed;
  }
  if (as<Declared>(first) != nullptr) return begin(first, Kind::entered, play);
  if (as<Revealed>(first) != nullptr) return begin(first, Kind::revealed, play);
  if (as<Forked>(first) != nullptr) return forked(first, play);
  if (const auto* move = as<Adopted>(first)) return adopted(first, *move, rerolls);
  if (const auto* noted = as<Noted>(first)) return disputed(first, before, play, noted->dispute);
  if (as<Retracted>(first) != nullptr) {
    TrailEntry deed = begin(first, Kind::undid, play);
    const auto* fullest = as<Retracted>(run_.back());
    if (fullest != nullptr) deed.why = fullest->why;
    return deed;
  }
  const auto* amended = as<Amended>(first);
  if (amended != nullptr && amended->cause != Amended::Cause::what_if) {
    return corrected(first, before, play, *amended);
  }
  if (amended != nullptr && !rerolls.empty()) return begin(first, Kind::supposed, play);
  if (!is_answer(first)) return std::nullopt;
  TrailEntry deed = begin(first, Kind::answered, play);
  deed.changes = changes_between(line_->system(), before, play.action);
  return deed;
}

TrailEntry Deeds::overruled(const Logged& logged, const Play& play, const Ruled& ruled) {
  TrailEntry deed = begin(logged, Kind::overruled, play);
  deed.changes = {{kRulingPrefix + ruled.name,
                   ruled.calculated ? rules::spell(*ruled.calculated) : "",
                   rules::spell(ruled.value)}};
  deed.why = ruled.why;
  return deed;
}

TrailEntry Deeds::corrected(const Logged& first, const rules::Action& before, const Play& play,
                            const Amended& amended) {
  TrailEntry deed = begin(first, Kind::corrected, play);
  if (!before.verb.empty()) deed.changes = changes_between(line_->system(), before, play.action);
  deed.why = amended.why;
  if (amended.cause == Amended::Cause::kept_as_played) {
    deed.text += ". Kept as played";
  } else if (before == play.action) {
    deed.text += ". Its new result is accepted";
  }
  return deed;
}

TrailEntry Deeds::forked(const Logged& first, const Play& play) {
  TrailEntry deed = begin(first, Kind::forked, play);
  if (!play.id) deed.text += " the game as it stood";
  const auto* fullest = as<Forked>(run_.back());
  if (fullest == nullptr || play.action.verb.empty()) return deed;
  const rules::Fields played = rules::entry_of(line_->system(), play.action).fields;
  for (const rules::Field& field : fullest->changes) {
    const rules::Field* was = rules::find_named(played, field.name);
    deed.changes.push_back({field.name, was != nullptr ? was->value : "", field.value});
  }
  return deed;
}

TrailEntry Deeds::adopted(const Logged& first, const Adopted& move,
                          const std::vector<Reroll>& rerolls) {
  TrailEntry deed = begin(first, Kind::adopted, {});
  deed.text += " " + move.to;
  deed.changes = {{"line", move.from, move.to}};
  std::set<rules::UnitId> units;
  for (const Reroll& reroll : rerolls) {
    const ActionId id = reroll.now.action;
    const Told told = tell(line_->system(), battle_before(id), play_so_far(id));
    units.insert(told.units.begin(), told.units.end());
  }
  deed.units.assign(units.begin(), units.end());
  return deed;
}

TrailEntry Deeds::disputed(const Logged& first, const rules::Action& before, const Play& play,
                           const rules::Dispute& dispute) {
  TrailEntry deed = begin(first, Kind::disputed, play);
  deed.changes = changes_between(line_->system(), before, play.action);
  if (before.dispute && before.dispute->claim == dispute.claim) {
    deed.text += ". The claim was: " + dispute.claim;
  }
  return deed;
}

TrailEntry Deeds::begin(const Logged& first, Kind kind, const Play& play) {
  TrailEntry deed{first.position, first.time, first.author, kind, play.id};
  deed.text = fmt::format("{} {}", first.author.empty() ? "Someone" : first.author, spell(kind));
  if (!play.id) return deed;
  const Told told = tell(line_->system(), battle_before(play.id), play);
  deed.text +=
      fmt::format("{} {}: {}", kind == Kind::forked ? " at" : "", spell(play.id), told.text);
  deed.undone = (*line_)[play.id].resolved.standing == Standing::retracted;
  deed.units = told.units;
  deed.rolls = rolls_of(play.id, play.action);
  return deed;
}

// Most deeds are about the action after the last one's, which is one step on.
const rules::Battle& Deeds::battle_before(ActionId id) {
  if (battle_at_ && id == battle_at_.next()) {
    rules::apply(battle_, (*line_)[battle_at_].effects());
  } else if (id != battle_at_) {
    battle_ = line_->before(id);
  }
  battle_at_ = id;
  return battle_;
}

}  // namespace adjutant::replay
