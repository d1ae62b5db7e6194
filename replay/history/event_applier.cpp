#include "replay/history/event_applier.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/digest.h"
#include "replay/history/error.h"
#include "replay/history/history_state.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

constexpr std::uint32_t kFarBack = 2 * Snapshots::kActionsApart;

[[noreturn]] void out_of_place(Position position) {
  throw Error(Error::Kind::damaged, fmt::format("event {} is out of place", position));
}

}  // namespace

EventApplier::EventApplier(History& history) : state_(*history.state_), newest_(history.newest()) {}

void EventApplier::take(Logged&& logged) {
  const ActionId id = logged.event.action;
  Event::Body& body = logged.event.body;
  // Every action takes at least one event, so this bounds what a damaged log can make us build.
  if (id.number >= logged.position || !state_.system != std::holds_alternative<Opened>(body)) {
    out_of_place(logged.position);
  }
  state_.head = logged.position;
  const rules::Audience& audience = logged.event.audience;
  if (audience.secret() && !state_.secret_audiences->contains(audience)) {
    state_.secret_audiences.edit().insert(audience);
  }
  if (auto* opened = std::get_if<Opened>(&body)) return open(std::move(*opened));
  if (const auto* forked = std::get_if<Forked>(&body)) return fork(id, *forked);
  if (const auto* placed = std::get_if<Placed>(&body)) return place(id, *placed);
  if (std::holds_alternative<Adopted>(body)) return;
  if (std::holds_alternative<Concealed>(body)) state_.concealed.edit()[id] = logged.position;
  // Only a flagged resolution looks back at the one before, which is the bulk of a record.
  const auto* resolved = std::get_if<Resolved>(&body);
  if (resolved != nullptr && id && resolved->duplicate_of >= id) out_of_place(logged.position);
  ActionRecord& record =
      edit(id, resolved != nullptr && !resolved->flagged_by ? Copy::unresolved : Copy::whole);
  RecordVersion version = record.version;
  if (audience.secret()) {
    version.secret_events = Digest().add(version.secret_events).add(logged.position).value();
  }
  fold(record, std::move(logged), id <= state_.inherited);
  record.version = version;
}

void EventApplier::begin_stored() {
  // Otherwise the stored actions from here to the next snapshot would have to be read twice.
  if (state_.first_changed > state_.folded) finish();
  const Place next = Place{newest_.number}.next();
  // Going far back once, at the end, is enough.
  if (!Snapshots::due_at(next) || far_behind()) return;
  finish();
  if (next > kFirstPlace) leave_milestone();
  state_.snapshots.set(next, *state_.battle);
}

rules::Battle* EventApplier::battle_to_update() {
  return state_.first_changed ? nullptr : &state_.battle.edit();
}

void EventApplier::add_stored(std::shared_ptr<const ActionStore> store, EventRange events,
                              const ActionOutline& outline) {
  // The vector takes new actions only in order.
  if (state_.actions.newest() < newest_) commit_records();
  newest_ = newest_.next();
  state_.actions.put(newest_,
                     std::make_shared<const LazyAction>(std::move(store), events, outline.warned));
  state_.index.add_label(outline.label, newest_, /*struck=*/false);
  for (const std::uint64_t cell : outline.cells) state_.index.add_reader(cell, newest_);
  if (outline.dependent) state_.index.add_dependent(newest_);
  if (!state_.first_changed) state_.folded = state_.last_place();
  state_.head = events.last;
}

void EventApplier::commit_records() {
  for (const auto& [id, record] : changed_) {
    if (id <= state_.actions.newest()) state_.index.remove(state_.load(id), state_.order);
  }
  for (auto& [id, record] : changed_) {
    state_.index.add(*record, state_.order);
    state_.actions.put(id, std::make_shared<const LazyAction>(std::move(record)));
  }
  changed_.clear();
}

void EventApplier::finish(Folded known) {
  const Place first = state_.first_changed;
  if (!first) return;
  commit_records();
  if (state_.bookmark && first < state_.bookmark->next) state_.bookmark.reset();
  if (first <= state_.folded) state_.battle = SharedBattle(state_.before(first));
  // These would keep alive all the snapshots that are about to be replaced.
  if (far_behind()) {
    std::erase_if(state_.milestones.edit(),
                  [&](const auto& milestone) { return milestone->last_place() > first; });
  }
  rules::Battle& battle = state_.battle.edit();
  const Place last = known.first ? known.first.previous() : state_.last_place();
  state_.apply_effects(first, last, battle, [&](Place next) {
    if (Snapshots::due_at(next)) state_.snapshots.set(next, battle);
    return true;
  });
  for (const auto& [place, snapshot] : known.snapshots) {
    if (place >= first) state_.snapshots.set(place, snapshot);
  }
  if (known.first) state_.battle = std::move(known.end);
  state_.folded = state_.last_place();
  state_.first_changed = {};
}

// Whether `finish` would have to go a long way back into what had been folded.
bool EventApplier::far_behind() const {
  return state_.first_changed && state_.first_changed.number + kFarBack < state_.folded.number;
}

// Each may come to hold its own copy of the index, so a large index spaces them out.
void EventApplier::leave_milestone() {
  const Position previous = state_.milestones->empty() ? 0 : state_.milestones->back()->head;
  if (state_.index.copying_cost() + state_.order.runs() > state_.head - previous) return;
  auto milestone = std::make_shared<History::State>(state_);
  milestone->milestones = {};
  milestone->bookmark.reset();
  state_.milestones.edit().push_back(std::move(milestone));
}

void EventApplier::note_change(Place place) {
  state_.first_changed = state_.first_changed ? std::min(state_.first_changed, place) : place;
}

// A gap in the ids is the actions that this reader may not see.
void EventApplier::grow_to(ActionId id) {
  while (newest_ < id) {
    newest_ = newest_.next();
    changed_.emplace_hint(changed_.end(), newest_, std::make_unique<ActionRecord>())->second->id =
        newest_;
    note_change({newest_.number});
  }
}

ActionRecord& EventApplier::edit(ActionId id, Copy copy) {
  if (!id) throw Error(Error::Kind::damaged, fmt::format("event {} names no action", state_.head));
  grow_to(id);
  note_change(state_.order.place_of(id));
  auto entry = changed_.lower_bound(id);
  if (entry == changed_.end() || entry->first != id) {
    const ActionRecord& was = state_.load(id);
    entry = changed_.emplace_hint(entry, id,
                                  copy == Copy::whole
                                      ? std::make_unique<ActionRecord>(was)
                                      : std::make_unique<ActionRecord>(was.unresolved()));
  }
  entry->second->version.last_event = state_.head;
  return *entry->second;
}

void EventApplier::open(Opened opened) {
  try {
    state_.system = state_.resolver(opened.opening);
  } catch (const rules::Error& error) {
    const std::string name = rules::in_quotes(opened.opening.system);
    throw Error(Error::Kind::newer_format,
                opened.opening.pack.empty()
                    ? fmt::format("this version has no rule system {}", name)
                    : fmt::format("this version cannot read the pack {}: {}", name, error.what()));
  }
  if (state_.system->pack != opened.opening.pack ||
      (!opened.opening.pack.empty() && state_.system->name != opened.opening.system)) {
    throw Error(Error::Kind::damaged, fmt::format("the game does not hold its pack, {}",
                                                  rules::in_quotes(opened.opening.system)));
  }
  state_.battle = SharedBattle(state_.system->empty_battle(opened.rules_version));
  state_.opened.edit() = std::move(opened);
}

void EventApplier::fork(ActionId at, const Forked& forked) {
  state_.seed = forked.seed;
  state_.inherited = newest_;
  if (!forked.stop || !at) return;
  for (Place later = state_.order.place_of(at).next(); later.number <= newest_.number;
       later = later.next()) {
    ActionRecord& record = edit(state_.order.id_at(later));
    if (!record.struck()) strike(record, Standing::abandoned, "");
  }
}

void EventApplier::place(ActionId id, const Placed& placed) {
  if (placed.after == id || placed.after.number >= state_.head ||
      state_.order.runs() >= PlayOrder::kMaxRuns) {
    out_of_place(state_.head);
  }
  grow_to(placed.after);
  edit(id);  // notes its old place, and has it indexed again
  state_.order.put_after(id, placed.after);
  note_change(state_.order.place_of(id));
  if (placed.cause == Placed::Cause::added_by_what_if) state_.inherited = newest_;
}

void History::stage(const std::function<void(const Take&)>& feed) {
  if (state_->system && !state_->first_changed) {
    state_->bookmark = {last_place().next(), state_->battle};
  }
  EventApplier applier(*this);
  feed([&](Logged logged) { applier.take(std::move(logged)); });
  applier.commit_records();
}

void History::extend(const std::function<void(const Take&)>& feed) {
  stage(feed);
  EventApplier(*this).finish();
}

}  // namespace adjutant::replay
