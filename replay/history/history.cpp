// Reading a history. EventApplier is what changes one.
#include "replay/history/history.h"

#include <algorithm>
#include <utility>

#include "replay/history/digest.h"
#include "replay/history/error.h"
#include "replay/history/history_state.h"
#include "replay/history/interruption.h"
#include "replay/history/stored_actions.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr std::uint32_t kReadAhead = 32;

}  // namespace

const ActionRecord& History::State::load(ActionId id) const {
  if (const ActionRecord* known = actions[id].record()) return *known;
  interruption_point();
  // Whoever has just read one action and now wants the next is likely to want more.
  const bool in_order = id.number > 1 && actions[{id.number - 1}].record() != nullptr;
  const ActionId upto{id.number + (in_order ? kReadAhead : 0)};
  *loaded += load_records(actions, id, std::min(upto, actions.newest()));
  return *actions[id].record();
}

void History::State::apply_effects(Place first, Place last, rules::Battle& to,
                                   const std::function<bool(Place)>& go_on) const {
  Place place = first;
  const std::function<bool()> step = [&] { return go_on(std::exchange(place, place.next())); };
  while (place <= last) {
    const PlayOrder::Run run = order.run_at(place, place, last);
    if (!replay::apply_effects(actions, run.id, {run.id.number + run.length - 1}, to, step)) return;
  }
}

const SharedBattle* History::State::held_before(Place place) const {
  const bool held =
      bookmark && bookmark->next == place && (!first_changed || place <= first_changed);
  return held ? &bookmark->battle : nullptr;
}

rules::Battle History::State::before(Place place) const {
  place = std::min(place, last_place().next());
  const Place known = first_changed ? std::min(place, first_changed) : place;
  Place next = known;
  const rules::Battle* start = &*battle;
  if (known <= folded) {
    next = Snapshots::at_or_before(known);
    const bool bookmarked = bookmark && bookmark->next >= next && bookmark->next <= known;
    start = bookmarked ? &*bookmark->battle : &snapshots.at(next);
    if (bookmarked) next = bookmark->next;
  }
  rules::Battle then = *start;
  apply_effects(next, place.previous(), then, [](Place) { return true; });
  return then;
}

History::History() : state_(std::make_unique<State>()) {}
History::History(rules::SystemResolver resolver) : History() {
  state_->resolver = std::move(resolver);
}
History::History(const History& other) : state_(std::make_unique<State>(*other.state_)) {}
History::History(History&& other) noexcept = default;
History& History::operator=(const History& other) { return *this = History(other); }
History& History::operator=(History&& other) noexcept = default;
History::~History() = default;

const Opened& History::opened() const { return *state_->opened; }
Position History::head() const { return state_->head; }
bool History::has_secrets() const { return !secret_audiences().empty(); }
const std::set<rules::Audience>& History::secret_audiences() const {
  return *state_->secret_audiences;
}
const rules::SystemPtr& History::shared_system() const { return state_->system; }
RecordVersion History::version_of(ActionId id) const { return state_->actions[id].version(); }
ActionId History::newest() const { return state_->actions.newest(); }
Place History::place_of(ActionId id) const { return state_->order.place_of(id); }
ActionId History::id_at(Place place) const { return state_->order.id_at(place); }
bool History::order_is_full() const { return state_->order.runs() >= PlayOrder::kMaxRuns; }
const rules::Battle& History::battle() const { return *state_->battle; }
const std::set<ActionId>& History::waiting() const { return *state_->index.waiting; }
const std::set<ActionId>& History::flagged() const { return *state_->index.flagged; }
const std::set<ActionId>& History::disputed() const { return *state_->index.disputed; }
const std::set<ActionId>& History::presenting() const { return *state_->index.presenting; }
const rules::Charts& History::first_cells() const { return *state_->index.first_cells; }
ActionId History::inherited() const { return state_->inherited; }
std::optional<std::uint64_t> History::seed() const { return state_->seed; }

History History::with_spare_cells(const rules::Charts& cells) const {
  History copy = *this;
  for (const auto& [cell, value] : cells) {
    // One that was entered and taken back is meant to be missing.
    if (!ever_entered(cell)) copy.state_->index.first_cells.edit().emplace(cell, value);
  }
  return copy;
}

const rules::System& History::system() const {
  if (!state_->system) throw Error(Error::Kind::damaged, "the game has no opening event");
  return *state_->system;
}

std::vector<ActionId> History::in_play_order(const std::set<ActionId>& ids) const {
  std::vector<ActionId> sorted(ids.begin(), ids.end());
  std::sort(sorted.begin(), sorted.end(),
            [&](ActionId a, ActionId b) { return place_of(a) < place_of(b); });
  return sorted;
}

std::set<ActionId> History::duplicates() const {
  std::set<ActionId> ids = *state_->index.duplicates;
  std::erase_if(ids, [&](ActionId id) { return load(load(id).resolved.duplicate_of).struck(); });
  return ids;
}

std::set<ActionId> History::dependents() const {
  std::set<ActionId> ids;
  state_->index.dependents.visit([&](std::uint32_t number, bool) { ids.insert({number}); });
  return ids;
}

const ActionRecord& History::load(ActionId id) const {
  if (!id || id > newest()) {
    throw Error(Error::Kind::not_found, "there is no action " + to_string(id));
  }
  return state_->load(id);
}

ActionId History::labelled(std::string_view label) const {
  if (label.empty()) return {};
  return state_->index.labelled(rules::lower(rules::plain_dashes(rules::composed(label))));
}

const ActionRecord& History::find(std::string_view name) const {
  const ActionId id = rules::looks_like_an_id(name) ? read_action_id(name) : labelled(name);
  // A secret that had no visible effect is not there, as far as this reader knows.
  if (id && id <= newest() && (load(id).seen || !load(id).told.empty())) return load(id);
  if (rules::looks_like_an_id(name)) {
    throw Error(Error::Kind::not_found, "there is no action " + rules::in_quotes(name));
  }
  std::vector<std::string> known;
  state_->index.labels.visit([&](const std::string& label, const Index::Holders& holders) {
    if (!holders.empty()) known.push_back(label);
  });
  std::sort(known.begin(), known.end());
  throw Error(Error::Kind::not_found, rules::unknown("label", name, known));
}

bool History::conceals(const Logged& logged) const {
  const Event::Body& body = logged.event.body;
  if (std::holds_alternative<Placed>(body) || std::holds_alternative<Forked>(body)) return false;
  const auto found = state_->concealed->find(logged.event.action);
  return found != state_->concealed->end() && logged.position < found->second;
}

ActionId History::id_of(const ActionRef& action) const {
  const auto* name = std::get_if<std::string>(&action);
  return name != nullptr ? find(*name).id : load(std::get<ActionId>(action)).id;
}

Place History::shared_with(const History& other) const {
  const ActionId unshared = state_->actions.first_unshared(other.state_->actions);
  const Place alike = state_->order.earliest_place_from(unshared).previous();
  return state_->order.first_difference(other.state_->order, alike).previous();
}

rules::Battle History::before(Place place) const {
  return state_->before(std::max(place, kFirstPlace));
}

SharedBattle History::shared_before(ActionId id) const {
  const SharedBattle* held = state_->held_before(place_of(id));
  return held != nullptr ? *held : SharedBattle(before(id));
}

void History::walk(Place first,
                   const std::function<bool(const ActionRecord&, const rules::Battle&)>& visit,
                   Keep keep) const {
  rules::Battle battle = before(first);
  RecordWindow window(state_->actions);
  for (Place place = std::max(first, kFirstPlace); place <= last_place(); place = place.next()) {
    interruption_point();
    const ActionId id = id_at(place);
    const ActionRecord& record = keep == Keep::records ? state_->load(id) : window.read(id);
    if (!visit(record, battle)) return;
    rules::apply(battle, record.effects());
  }
}

void History::walk_records(Place first,
                           const std::function<bool(Place, const ActionRecord&)>& visit) const {
  RecordWindow window(state_->actions);
  for (Place place = first; place <= last_place(); place = place.next()) {
    if (!visit(place, window.read(id_at(place)))) return;
  }
}

void History::walk_battle(Place first,
                          const std::function<bool(Place, const rules::Battle&)>& visit) const {
  rules::Battle battle = before(first);
  state_->apply_effects(std::max(first, kFirstPlace), last_place(), battle,
                        [&](Place place) { return visit(place, battle); });
}

Place History::shortly_before(rules::Turn turn) const {
  return state_->snapshots.shortly_before(turn, last_place());
}

std::vector<ActionId> History::warned(Place upto, std::size_t most) const {
  std::vector<ActionId> ids;
  for (Place place = std::min(upto, last_place()); place && ids.size() < most;) {
    const PlayOrder::Run run = state_->order.run_at(place, kFirstPlace, place);
    const ActionId id = state_->actions.newest_warned(run.id, id_at(place));
    if (id) ids.push_back(id);
    place = (id ? place_of(id) : run.place).previous();
  }
  std::reverse(ids.begin(), ids.end());
  return ids;
}

bool History::ever_entered(const rules::Cell& cell) const {
  return state_->index.entries.find(cell) != nullptr;
}

Place History::first_to_read(const rules::Cell& cell) const {
  const ActionId* oldest =
      state_->index.first_readers.find(cell_hash(cell.chart, cell.row, cell.column));
  return oldest != nullptr ? state_->order.earliest_place_from(*oldest) : Place{};
}

void History::pass_over(Position position) { state_->head = std::max(state_->head, position); }

History History::milestone(Position position) const {
  const auto& milestones = *state_->milestones;
  const auto later = std::partition_point(milestones.begin(), milestones.end(),
                                          [&](const auto& one) { return one->head <= position; });
  History earlier(state_->resolver);
  if (later != milestones.begin()) *earlier.state_ = **(later - 1);
  return earlier;
}

std::size_t History::weight() const {
  constexpr std::size_t kBytesWhenEmpty = 8'000;
  // A pack is held as text, and as the system that was read from it.
  constexpr std::size_t kBytesForEachOfPack = 16;
  const std::size_t pack = state_->opened->opening.pack.size() * kBytesForEachOfPack;
  return kBytesWhenEmpty + pack + state_->actions.weight() + state_->snapshots.weight() +
         loaded() * LazyAction::kDecodedBytes;
}

std::size_t History::loaded() const {
  return std::min<std::size_t>(*state_->loaded, newest().number);
}

}  // namespace adjutant::replay
