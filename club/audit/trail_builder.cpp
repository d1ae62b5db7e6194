#include "club/audit/trail_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "club/audit/restate.h"
#include "replay/history/narration.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

// An adoption may replace a whole evening's dice. They are all listed, but not all put in words.
constexpr std::size_t kMaxRerollsInWords = 20;

template <class Body>
const Body* as(const replay::Logged& logged) {
  return std::get_if<Body>(&logged.event.body);
}

const replay::Ruled* overruling(const replay::Logged& logged) {
  const auto* ruled = as<replay::Ruled>(logged);
  return ruled != nullptr && !ruled->outcome ? ruled : nullptr;
}

bool is_answer(const replay::Logged& logged) {
  return as<replay::Rolled>(logged) != nullptr || as<replay::Chose>(logged) != nullptr ||
         as<replay::Ruled>(logged) != nullptr;
}

// A trail entry is a run of events about one action. In a game with secrets, its last event is
// written once for each audience.
bool continues(const replay::Logged& last, const replay::Logged& next) {
  if (last.event.action != next.event.action) return false;
  if (as<replay::Resolved>(next) != nullptr) return true;
  if (is_answer(next)) {
    return is_answer(last) || whole_action(last.event) != nullptr ||
           as<replay::Placed>(last) != nullptr || as<replay::Restored>(last) != nullptr;
  }
  if (as<replay::Placed>(next) != nullptr) {
    return as<replay::Declared>(last) != nullptr ||
           (as<replay::Placed>(last) != nullptr && next.event.audience.secret());
  }
  if (as<replay::Retracted>(next) != nullptr) return as<replay::Retracted>(last) != nullptr;
  return as<replay::Forked>(next) != nullptr && as<replay::Forked>(last) != nullptr &&
         next.event.audience.secret();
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

bool gives_ruling(const FieldChange& change) {
  return change.field.starts_with(kRulingPrefix) && !change.now.empty();
}

// What the rules made of the value that a `rule.` field overrules, if they could say.
std::string calculated(const replay::ActionRecord& record, const std::string& field) {
  for (const rules::Calculation& one : record.working().calculations) {
    if (kRulingPrefix + one.name == field && one.calculated)
      return rules::to_string(*one.calculated);
  }
  return {};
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
  const std::string text =
      fmt::format("{} in {}", format_dice(rolled.roll), to_string(rolled.action));
  return rolled.branch.empty() ? text : fmt::format("{} on {}", text, rolled.branch);
}

std::string in_words(const Reroll& reroll) {
  return fmt::format("Rolled again: {} was {}, and is {}", reroll.now.step, in_words(reroll.was),
                     in_words(reroll.now));
}

// after "Turn 1" (a6), in turn 1
std::string place_in_words(const replay::History& history, replay::Place after) {
  if (!after) return "before everything else";
  const replay::ActionRecord& neighbour = history.load(after);
  const replay::Narration told = narrate(history.system(), history.before(after), neighbour);
  return fmt::format("after \"{}\" ({}), in {}", told.headline, to_string(neighbour.id),
                     told.turn == 0 ? "the set-up" : fmt::format("turn {}", told.turn));
}

void fold(replay::ActionRecord& record, const replay::Logged& logged) {
  restate(record.action, logged.event);
  if (const auto* resolved = as<replay::Resolved>(logged)) record.resolved = *resolved;
}

}  // namespace

TrailBuilder::TrailBuilder(Club& club, BranchKey key, replay::Reader reader, HistoryPtr history,
                           Position after)
    : club_(club),
      key_(std::move(key)),
      reader_(std::move(reader)),
      history_(std::move(history)),
      after_(after),
      runs_(history_->newest().number + 1) {}

void TrailBuilder::read(const std::function<bool(const TrailEntry&)>& take) {
  bool wanted = true;
  const auto hand_over = [&] {
    while (wanted && !built_.empty()) {
      wanted = take(built_.front());
      if (wanted) built_.pop_front();
    }
    return wanted;
  };
  if (!hand_over()) return;
  club_.events(key_, reader_, reached_, [&](const replay::Logged& logged) {
    if (logged.position > history_->head()) return false;
    reached_ = logged.position;
    // The game may have ended, and shown its secrets, since the history was read.
    if (logged.event.action > history_->newest()) return true;
    if (!run_.empty() && !continues(run_.back(), logged)) close_run();
    run_.push_back(logged);
    return hand_over();
  });
  if (wanted && !run_.empty()) close_run();
  hand_over();
}

void TrailBuilder::close_run() {
  const replay::ActionId id = run_.front().event.action;
  const bool known = !runs_[id.number].empty();
  // A new result that follows from another change is no reason to read an action back.
  if (as<replay::Resolved>(run_.front()) == nullptr || revisited_.contains(id)) {
    replay::ActionRecord fresh{.id = id};
    replay::ActionRecord& record = known ? record_so_far(id) : fresh;
    const rules::Action before = record.action;
    for (const replay::Logged& logged : run_) fold(record, logged);
    const std::vector<Reroll> rerolls = watch(record);
    if (run_.back().position > after_) add_run(before, record, rerolls);
  }
  if (id) runs_[id.number].push_back({run_.front().position, run_.back().position});
  run_.clear();
}

replay::ActionRecord& TrailBuilder::record_so_far(replay::ActionId id) {
  const auto [known, added] = revisited_.try_emplace(id, replay::ActionRecord{.id = id});
  replay::ActionRecord& record = known->second;
  if (!added) return record;
  for (const Run& run : runs_[id.number]) {
    club_.events(key_, reader_, run.first - 1, [&](const replay::Logged& logged) {
      if (logged.event.action == id) fold(record, logged);
      return logged.position < run.last;
    });
  }
  return record;
}

std::vector<Reroll> TrailBuilder::watch(const replay::ActionRecord& record) {
  const replay::Logged& first = run_.front();
  if (as<replay::Adopted>(first) != nullptr) {
    adopted_at_ = first.time;
    if (!left_) left_.emplace(club_, key_, reader_);
    return rerolls_.adopted(left_->before(first));
  }
  if (!record.id || as<replay::Resolved>(first) != nullptr) return {};
  if (const auto* fork = as<replay::Forked>(first)) {
    if (fork->stop) rerolls_.stopped_at(record.id, *history_before(first));
    return {};
  }
  if (const replay::Placed* placed = placing()) {
    const rules::Turn turn = history_before(first)->after(placed->after).turn;
    if (as<replay::Declared>(first) != nullptr)
      return rerolls_.inserted(record.id, record.action, turn);
    rerolls_.moved(record.id, record.action, turn);
  }
  if (as<replay::Restored>(first) != nullptr) return rerolls_.restored(record.id, record.action);
  if (as<replay::Retracted>(first) != nullptr) return rerolls_.undone(record.id, record.action);
  if (as<replay::Declared>(first) == nullptr) return rerolls_.changed(record.id, record.action);

  std::vector<Reroll> rerolls = rerolls_.entered(record.id, record.action);
  if (record.action.is(rules::Verb::turn)) {
    // One that is undone must not hide a second try. One that is abandoned did begin a turn.
    const replay::Standing standing = history_->load(record.id).resolved.standing;
    if (standing == replay::Standing::played || standing == replay::Standing::abandoned)
      rerolls_.turn_begins(record.effects().first<rules::TurnBegins>());
  }
  return rerolls;
}

void TrailBuilder::add_run(const rules::Action& before, const replay::ActionRecord& record,
                           const std::vector<Reroll>& rerolls) {
  bool has_main_entry = false;
  for (const replay::Logged& logged : run_) {
    if (const replay::Ruled* ruled = overruling(logged)) {
      add(overruled(logged, record, *ruled));
    } else if (!std::exchange(has_main_entry, true)) {
      std::optional<TrailEntry> entry = main_entry(logged, before, record, rerolls);
      if (!entry) continue;
      entry->rerolls = rerolls;
      add(*std::move(entry));
    }
  }
}

void TrailBuilder::add(TrailEntry entry) {
  if (entry.position <= after_) return;
  if (!entry.changes.empty()) entry.text += ". Changed: " + in_words(entry.changes);
  const std::size_t worded = std::min(entry.rerolls.size(), kMaxRerollsInWords);
  for (std::size_t i = 0; i < worded; ++i) entry.text += ". " + in_words(entry.rerolls[i]);
  if (worded < entry.rerolls.size()) {
    entry.text += fmt::format(". Rolled again: {} more", entry.rerolls.size() - worded);
  }
  if (!entry.why.empty()) entry.text += ". Why: " + entry.why;
  built_.push_back(std::move(entry));
}

// None for what merely follows from another change, such as a later action's new result.
std::optional<TrailEntry> TrailBuilder::main_entry(const replay::Logged& first,
                                                   const rules::Action& before,
                                                   const replay::ActionRecord& record,
                                                   const std::vector<Reroll>& rerolls) {
  if (const auto* opened = as<replay::Opened>(first)) {
    TrailEntry entry = begin(first, Kind::opened, record);
    entry.text += " a game of " + history_->system().label;
    if (!opened->opening.title.empty()) entry.text += ": " + opened->opening.title;
    return entry;
  }
  if (const replay::Placed* move = placing()) return placed(first, record, *move);
  if (const auto* restored = as<replay::Restored>(first)) {
    TrailEntry entry = begin(first, Kind::restored, record);
    entry.why = restored->why;
    return entry;
  }
  if (as<replay::Declared>(first) != nullptr) return begin(first, Kind::entered, record);
  if (as<replay::Revealed>(first) != nullptr) return begin(first, Kind::revealed, record);
  if (as<replay::Forked>(first) != nullptr) return forked(first, record);
  if (const auto* move = as<replay::Adopted>(first)) return adopted(first, *move, rerolls);
  if (const auto* noted = as<replay::Noted>(first))
    return disputed(first, before, record, noted->dispute);
  if (as<replay::Retracted>(first) != nullptr) {
    TrailEntry entry = begin(first, Kind::undid, record);
    const auto* fullest = as<replay::Retracted>(run_.back());
    if (fullest != nullptr) entry.why = fullest->why;
    return entry;
  }
  const auto* amended = as<replay::Amended>(first);
  if (amended != nullptr && amended->cause != replay::Amended::Cause::what_if) {
    return corrected(first, before, record, *amended);
  }
  if (amended != nullptr && !rerolls.empty()) return begin(first, Kind::supposed, record);
  if (!is_answer(first)) return std::nullopt;
  TrailEntry entry = begin(first, Kind::answered, record);
  entry.changes = changes_between(history_->system(), before, record.action);
  return entry;
}

TrailEntry TrailBuilder::overruled(const replay::Logged& logged, const replay::ActionRecord& record,
                                   const replay::Ruled& ruled) {
  TrailEntry entry = begin(logged, Kind::overruled, record);
  entry.changes = {{kRulingPrefix + ruled.name,
                    ruled.calculated ? rules::to_string(*ruled.calculated) : "",
                    rules::to_string(ruled.value)}};
  entry.why = ruled.why;
  return entry;
}

TrailEntry TrailBuilder::corrected(const replay::Logged& first, const rules::Action& before,
                                   const replay::ActionRecord& record,
                                   const replay::Amended& amended) {
  std::vector<FieldChange> changes;
  if (!before.verb.empty()) changes = changes_between(history_->system(), before, record.action);
  const bool overrules = amended.cause != replay::Amended::Cause::kept_as_played &&
                         !changes.empty() &&
                         std::all_of(changes.begin(), changes.end(), gives_ruling);
  for (FieldChange& change : changes) {
    if (gives_ruling(change) && change.was.empty()) change.was = calculated(record, change.field);
  }
  TrailEntry entry = begin(first, overrules ? Kind::overruled : Kind::corrected, record);
  entry.changes = std::move(changes);
  entry.amended = true;
  entry.why = amended.why;
  if (amended.cause == replay::Amended::Cause::kept_as_played) {
    entry.text += ". Kept as played";
  } else if (before == record.action) {
    entry.text += ". Its new result is accepted";
  }
  return entry;
}

TrailEntry TrailBuilder::placed(const replay::Logged& first, const replay::ActionRecord& record,
                                const replay::Placed& placed) {
  using Cause = replay::Placed::Cause;
  const Kind kind = placed.cause == Cause::inserted ? Kind::inserted
                    : placed.cause == Cause::moved  ? Kind::moved
                                                    : Kind::supposed;
  TrailEntry entry = begin(first, kind, record);
  entry.why = placed.why;
  const HistoryPtr then = history_before(first);
  const std::string now = place_in_words(*then, then->place_of(placed.after));
  if (placed.cause == Cause::inserted || placed.cause == Cause::added_by_what_if) {
    entry.text += ". It goes " + now;
  } else {
    const replay::Place was = then->place_of(record.id).previous();
    entry.text += fmt::format(". It was {}, and goes {}", place_in_words(*then, was), now);
  }
  return entry;
}

TrailEntry TrailBuilder::forked(const replay::Logged& first, const replay::ActionRecord& record) {
  TrailEntry entry = begin(first, Kind::forked, record);
  if (!record.id) entry.text += " the game as it stood";
  const auto* fullest = as<replay::Forked>(run_.back());
  if (fullest == nullptr || record.action.verb.empty()) return entry;
  const rules::Fields played = rules::entry_of(history_->system(), record.action).fields;
  for (const rules::Field& field : fullest->changes) {
    const rules::Field* was = rules::find_named(played, field.name);
    entry.changes.push_back({field.name, was != nullptr ? was->value : "", field.value});
  }
  return entry;
}

TrailEntry TrailBuilder::adopted(const replay::Logged& first, const replay::Adopted& move,
                                 const std::vector<Reroll>& rerolls) {
  TrailEntry entry = begin(first, Kind::adopted, {});
  entry.text += " " + move.to;
  entry.changes = {{"line", move.from, move.to}};
  std::set<rules::UnitId> units;
  for (const Reroll& reroll : rerolls) {
    const replay::ActionId id = reroll.now.action;
    const replay::Narration narration =
        narrate(history_->system(), battle_before(id), record_so_far(id));
    units.insert(narration.units.begin(), narration.units.end());
  }
  entry.units.assign(units.begin(), units.end());
  return entry;
}

TrailEntry TrailBuilder::disputed(const replay::Logged& first, const rules::Action& before,
                                  const replay::ActionRecord& record,
                                  const rules::Dispute& dispute) {
  // An adoption writes the disputes that it carries over in its own batch, which has one time.
  const bool carried = first.time == adopted_at_;
  TrailEntry entry =
      begin(first, Kind::disputed, record, carried ? "carried over the dispute of" : "");
  entry.changes = changes_between(history_->system(), before, record.action);
  if (before.dispute && before.dispute->claim == dispute.claim) {
    entry.text += ". The claim was: " + dispute.claim;
  }
  return entry;
}

TrailEntry TrailBuilder::begin(const replay::Logged& first, Kind kind,
                               const replay::ActionRecord& record, const std::string& did) {
  TrailEntry entry{first.position, first.time, first.author, kind, record.id};
  entry.text = fmt::format("{} {}", first.author.empty() ? "Someone" : first.author,
                           did.empty() ? to_string(kind) : did);
  if (!record.id) return entry;
  const replay::Narration narration = narrate(history_->system(), battle_before(record.id), record);
  entry.text += fmt::format("{} {}: {}", kind == Kind::forked ? " at" : "", to_string(record.id),
                            narration.text);
  entry.undone = history_->load(record.id).resolved.standing == replay::Standing::retracted;
  entry.units = narration.units;
  entry.rolls = rolls_of(record.id, record.action);
  return entry;
}

// The run's last event that gives its action a place, which is the one with the fullest reason.
const replay::Placed* TrailBuilder::placing() const {
  const replay::Placed* found = nullptr;
  for (const replay::Logged& logged : run_) {
    if (const auto* one = as<replay::Placed>(logged)) found = one;
  }
  return found;
}

// The order of play changes, so whatever depends on it is read as it stood before the event. The
// actions that the event names may be secrets that the reader first hears of from it.
HistoryPtr TrailBuilder::history_before(const replay::Logged& logged) {
  if (!earlier_ || earlier_->head() != logged.position - 1) {
    earlier_ = std::make_shared<const replay::History>(
        with_ids_up_to(history_->newest(), *club_.history(key_, reader_, logged.position - 1)));
  }
  return earlier_;
}

// Most entries are about the action after the previous entry's, so the battle moves on one step.
const rules::Battle& TrailBuilder::battle_before(replay::ActionId id) {
  if (battle_at_ && history_->place_of(id) == history_->place_of(battle_at_).next()) {
    rules::apply(battle_, history_->load(battle_at_).effects());
  } else if (id != battle_at_) {
    battle_ = history_->before(id);
  }
  battle_at_ = id;
  return battle_;
}

}  // namespace adjutant::club
