#include "replay/analysis/chain.h"

#include <algorithm>

#include "replay/history/premise.h"
#include "replay/history/rerun.h"

namespace adjutant::replay {
namespace {

// How far ahead to look for an action like one that was entered by hand.
constexpr std::uint32_t kLookAhead = 32;

// An unseen secret with no visible effect is not there, as far as its reader knows.
bool absent(const ActionRecord& record) {
  return record.struck() || (!record.seen && record.effects().empty());
}

// Walks a range, recording its course and keeping the battle as it stood before the current action.
class Cursor {
 public:
  Cursor(const ActionRange& range, Place first)
      : range_(range),
        at_(first),
        battle_(range.history.before(first)),
        recorder_(range.history.system(), battle_) {
    skip_absent();
  }

  [[nodiscard]] bool done() const { return at_ > range_.end; }
  [[nodiscard]] Place place() const { return at_; }
  [[nodiscard]] Place end() const { return range_.end; }
  [[nodiscard]] const History& history() const { return range_.history; }
  [[nodiscard]] const ActionRecord& record() const { return history().load(at_); }
  [[nodiscard]] const rules::Battle& battle() const { return battle_; }
  [[nodiscard]] InPlay in_play() const { return {history().system(), battle_, record()}; }
  [[nodiscard]] Version version() const {
    return {record(), narrate(history().system(), battle_, record()), at_};
  }

  [[nodiscard]] const ActionRecord* ahead(std::uint32_t actions) const {
    const Place later{at_.number + actions};
    return later > range_.end || absent(history().load(later)) ? nullptr : &history().load(later);
  }

  void advance() {
    recorder_.note(battle_, record().action, record().resolution());
    rules::apply(battle_, record().effects());
    at_ = at_.next();
    skip_absent();
  }

  Course course() && { return std::move(recorder_).finish(std::move(battle_)); }

 private:
  void skip_absent() {
    while (!done() && absent(record())) at_ = at_.next();
  }

  ActionRange range_;
  Place at_;
  rules::Battle battle_;
  CourseRecorder recorder_;
};

bool alike(const ActionRecord& a, const ActionRecord* b) {
  if (b == nullptr || a.action.verb != b->action.verb) return false;
  if (!a.action.label.empty() && a.action.label == b->action.label) return true;
  const auto facts = {"unit", "target", "id", "name"};
  return std::all_of(facts.begin(), facts.end(),
                     [&](const char* fact) { return same_fact(a.action, b->action, fact); });
}

// How a cursor's action stands to the other line.
struct Origin {
  enum class Kind {
    shared,   // both have it
    edit,     // a what-if added it here, or dropped it there
    by_hand,  // it was played in this line alone
  };
  Kind kind = Kind::by_hand;
  std::int64_t distance = 0;  // if shared: how far ahead of the other cursor it is

  [[nodiscard]] std::optional<Link::Moved> moved() const {
    if (kind != Kind::shared) return std::nullopt;
    return distance < 0 ? Link::Moved::earlier : Link::Moved::later;
  }
};

Origin origin_of(const Cursor& one, const Cursor& other) {
  const ActionRecord& record = one.record();
  const ActionRecord* twin = counterpart(record, one.history(), other.history());
  if (twin == nullptr) {
    const bool added =
        record.id <= one.history().inherited() && record.id > other.history().inherited();
    return {added ? Origin::Kind::edit : Origin::Kind::by_hand};
  }
  if (twin->resolved.standing == Standing::retracted) return {Origin::Kind::edit};
  const Place there = other.history().place_of(record.id);
  if (absent(*twin) || there > other.end()) return {};
  return {Origin::Kind::shared, std::int64_t{there.number} - other.place().number};
}

enum class Next { both, a, b };

Next next_by_hand(const Cursor& a, const Cursor& b) {
  if (alike(a.record(), &b.record())) return Next::both;
  for (std::uint32_t ahead = 1; ahead <= kLookAhead; ++ahead) {
    if (alike(b.record(), a.ahead(ahead))) return Next::a;
    if (alike(a.record(), b.ahead(ahead))) return Next::b;
  }
  return a.place() <= b.place() ? Next::a : Next::b;
}

Next next_of(const Cursor& a, const Cursor& b) {
  using Kind = Origin::Kind;
  if (a.done() || b.done()) return a.done() ? Next::b : Next::a;
  const Origin x = origin_of(a, b);
  if (x.kind == Kind::shared && x.distance == 0) return Next::both;
  if (x.kind == Kind::edit || x.distance < 0) return Next::a;
  const Origin y = origin_of(b, a);
  if (y.kind == Kind::edit || y.distance < 0) return Next::b;
  if (x.kind != y.kind) return x.kind == Kind::by_hand ? Next::a : Next::b;
  // Of two shared actions out of order, the one that is further from its counterpart was moved.
  if (x.kind == Kind::shared) return x.distance >= y.distance ? Next::a : Next::b;
  return next_by_hand(a, b);
}

// The action as the scribe stated it, without what a what-if has had to add.
rules::Action as_stated(const ActionRecord& record) {
  rules::Action action = without_filled_in_dice(record);
  action.label.clear();
  action.because.clear();
  action.why.clear();
  action.dispute.reset();
  for (auto& [step, roll] : action.rolls) {
    roll.of.reset();
    roll.on.reset();
  }
  return action;
}

// None if the two are the same to anyone at the table.
std::optional<Link::Kind> kind_of(const ActionRecord& a, const ActionRecord& b) {
  if (&a == &b || (!a.live() && !b.live())) return std::nullopt;
  if (a.live() != b.live()) return a.live() ? Link::Kind::set_aside : Link::Kind::restored;
  if (b.waiting() && !a.waiting()) return Link::Kind::waiting;
  if (a.action != b.action && as_stated(a) != as_stated(b)) return Link::Kind::changed;
  const bool same = same_result(a.resolution(), b.resolution()) &&
                    a.working().throws == b.working().throws &&
                    a.resolution().prompt == b.resolution().prompt;
  return same ? std::nullopt : std::optional(Link::Kind::followed);
}

bool changes_a_unit(const ActionRecord& record) {
  return std::any_of(record.effects().begin(), record.effects().end(),
                     [](const rules::Effect& effect) { return bool(rules::subject(effect)); });
}

// A roll whose result the players carry out for themselves, such as a test to charge.
bool rolled_without_effect(const ActionRecord& record) {
  return record.live() && !record.working().throws.empty() && !changes_a_unit(record);
}

class Linker {
 public:
  Linker(const ActionRange& a, const ActionRange& b, Place first)
      : a_(a, first), b_(b, first), chain_{first} {}

  LinkedLines link_all() && {
    while (!a_.done() || !b_.done()) {
      const Next next = next_of(a_, b_);
      if (next == Next::both) take_both();
      if (next == Next::a) take_one(a_, b_, own_in_a_);
      if (next == Next::b) take_one(b_, a_, own_in_b_);
    }
    if (own_in_a_ + own_in_b_ > 0) chain_.doubts.push_back(played_on(own_in_a_, own_in_b_));
    return {std::move(chain_), std::move(a_).course(), std::move(b_).course()};
  }

 private:
  void take_both() {
    const ActionRecord& a = a_.record();
    const ActionRecord& b = b_.record();
    const std::optional<Link::Kind> kind = kind_of(a, b);
    if (kind) {
      link(*kind);
      differing_.insert(b.id);
      note_gaps(a_, b.waiting());
      note_gaps(b_, a.waiting());
    }
    if (has_room_for_doubts()) add(doubts_about(a_.in_play(), b_.in_play(), kind.has_value()));
    if (may_hang_on_the_change() && b.live() && has_room_for_doubts()) {
      chain_.doubts.push_back(may_have_followed(b_.in_play()));
    }
    if (kind && rolled_without_effect(a) &&
        outcome_digest(a.resolved, a_.battle()) != outcome_digest(b.resolved, b_.battle())) {
      note_changed_roll();
    }
    a_.advance();
    b_.advance();
  }

  void take_one(Cursor& cursor, const Cursor& other, int& own) {
    const ActionRecord& record = cursor.record();
    const bool in_a = &cursor == &a_;
    const Origin origin = origin_of(cursor, other);
    if (record.live()) link(in_a ? Link::Kind::only_a : Link::Kind::only_b, origin.moved());
    if (origin.kind == Origin::Kind::by_hand) {
      if (changes_a_unit(record) || record.waiting()) ++own;
    } else if (!in_a) {
      const ActionRecord* twin = counterpart(record, b_.history(), a_.history());
      note_gaps(cursor, twin != nullptr && twin->waiting());
    } else {
      note_dropped_checks();
      if (origin.kind == Origin::Kind::edit && rolled_without_effect(record)) note_changed_roll();
    }
    cursor.advance();
  }

  void link(Link::Kind kind, std::optional<Link::Moved> moved = std::nullopt) {
    if (++chain_.length > kMaxLinks) return;
    Link& link = chain_.links.emplace_back(Link{.kind = kind, .moved = moved});
    if (kind != Link::Kind::only_b) link.a = a_.version();
    if (kind != Link::Kind::only_a) link.b = b_.version();
  }

  void note_gaps(const Cursor& cursor, bool other_waits) {
    const ActionRecord& record = cursor.record();
    const bool waits = record.waiting() && !other_waits;
    if (!record.live() ||
        (!waits && record.filled_in.empty() && first_unknown_throw(record.working()) == nullptr)) {
      return;
    }
    const bool in_a = &cursor == &a_;
    Gaps& gaps = in_a ? chain_.gaps_in_a : chain_.gaps_in_b;
    if (!gaps.first) gaps.first = cursor.place();
    if (waits) gaps.waiting.insert(record.id);
    if (has_room_for_doubts()) add(doubts_about_gaps(cursor.in_play(), waits, in_a));
  }

  void note_dropped_checks() {
    for (const rules::Effect& effect : a_.record().effects()) {
      if (const auto* settles = std::get_if<rules::Settles>(&effect)) {
        chain_.dropped_checks.push_back(
            {.unit = settles->unit, .verb = settles->verb, .turn = a_.battle().turn});
      }
    }
  }

  void note_changed_roll() {
    if (const rules::Unit* unit = unit_acting(a_.record().action, a_.battle())) {
      changed_rolls_.insert({a_.battle().turn, unit->id});
    }
  }

  bool may_hang_on_the_change() {
    const bool after_a_changed_roll = follows_a_changed_roll();
    return no_longer_called_for() ||
           (b_.record().action.because.empty() ? after_a_changed_roll : its_cause_differs());
  }

  // A what-if sets an entry aside if its cause has another result, but not for other numbers alone.
  [[nodiscard]] bool its_cause_differs() const {
    const rules::Action& action = b_.record().action;
    const rules::Unit* unit = unit_acting(action, b_.battle());
    const bool owed = unit != nullptr && b_.battle().owes(unit->id, action.verb) != nullptr;
    return !owed && differing_.contains(cause_of(b_.history(), action));
  }

  // What a unit does next after such a roll may hang on it, and nothing in the record says.
  bool follows_a_changed_roll() {
    if (changed_rolls_.empty()) return false;
    const rules::Action& action = b_.record().action;
    const rules::Unit* unit = unit_acting(action, b_.battle());
    return unit != nullptr && !action.is(rules::Verb::note) && !action.is(rules::Verb::place) &&
           changed_rolls_.erase({a_.battle().turn, unit->id}) > 0;
  }

  // Such as the melee after a charge that now falls short. The rules allow one without a charge,
  // and so do not set it aside.
  [[nodiscard]] bool no_longer_called_for() const {
    const ActionRecord& played = a_.record();
    const auto owed_only_in_a = [&](const rules::Effect& effect) {
      const auto* settles = std::get_if<rules::Settles>(&effect);
      if (settles == nullptr || settles->verb != played.action.verb) return false;
      const rules::Check* check = a_.battle().owes(settles->unit, settles->verb);
      return check != nullptr && check->target &&
             b_.battle().owes(settles->unit, settles->verb) == nullptr;
    };
    return std::any_of(played.effects().begin(), played.effects().end(), owed_only_in_a);
  }

  [[nodiscard]] bool has_room_for_doubts() const { return chain_.doubts.size() < kMaxLinks; }
  void add(std::vector<Doubt> doubts) {
    for (Doubt& doubt : doubts) chain_.doubts.push_back(std::move(doubt));
  }

  Cursor a_;
  Cursor b_;
  Chain chain_;
  std::set<ActionId> differing_;  // in `b`
  std::set<std::pair<rules::Turn, rules::UnitId>> changed_rolls_;
  int own_in_a_ = 0;
  int own_in_b_ = 0;
};

}  // namespace

std::string to_string(Link::Kind kind) {
  switch (kind) {
    case Link::Kind::followed: return "followed";
    case Link::Kind::set_aside: return "set-aside";
    case Link::Kind::restored: return "restored";
    case Link::Kind::waiting: return "waiting";
    case Link::Kind::only_a: return "only-a";
    case Link::Kind::only_b: return "only-b";
    case Link::Kind::changed: break;
  }
  return "changed";
}

std::string to_string(Link::Moved moved) {
  return moved == Link::Moved::earlier ? "earlier" : "later";
}

const ActionRecord* counterpart(const ActionRecord& record, const History& own,
                                const History& other) {
  if (record.id > std::max(own.inherited(), other.inherited()) || record.id > other.newest()) {
    return nullptr;
  }
  const ActionRecord& namesake = other.load(record.id);
  const bool same = namesake.action.verb == record.action.verb && namesake.time == record.time &&
                    namesake.author == record.author;
  return same ? &namesake : nullptr;
}

Place first_difference(const ActionRange& a, const ActionRange& b) {
  const Place end = std::min(a.end, b.end);
  Place place = std::min(a.history.shared_with(b.history), end).next();
  for (; place <= end; place = place.next()) {
    const ActionRecord& x = a.history.load(place);
    const ActionRecord& y = b.history.load(place);
    if (&x != &y && (x.action != y.action || x.resolved != y.resolved)) break;
  }
  return place;
}

LinkedLines link_lines(const ActionRange& a, const ActionRange& b) {
  return Linker(a, b, first_difference(a, b)).link_all();
}

}  // namespace adjutant::replay
