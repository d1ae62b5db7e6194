#include "replay/review/chain.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/rerun.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// How far ahead to look for an action's counterpart.
constexpr std::uint32_t kLookAhead = 32;

// An unseen secret with no visible effect is not there, as far as its reader knows.
bool absent(const Play& play) { return play.struck() || (!play.seen && play.effects().empty()); }

// Walks a stretch, keeping the battle as it stood before the action at hand.
class Cursor {
 public:
  Cursor(const Stretch& stretch, ActionId first)
      : stretch_(stretch), at_(first), battle_(stretch.line.before(first)) {
    skip_absent();
  }

  [[nodiscard]] bool done() const { return at_ > stretch_.end; }
  [[nodiscard]] const Line& line() const { return stretch_.line; }
  [[nodiscard]] const Play& play() const { return line()[at_]; }
  [[nodiscard]] InPlay in_play() const { return {line().system(), battle_, play()}; }
  [[nodiscard]] Version version() const { return {play(), tell(line().system(), battle_, play())}; }

  [[nodiscard]] const Play* ahead(std::uint32_t actions) const {
    const ActionId id{at_.number + actions};
    return id > stretch_.end || absent(line()[id]) ? nullptr : &line()[id];
  }

  void advance() {
    rules::apply(battle_, play().effects());
    at_ = at_.next();
    skip_absent();
  }

 private:
  void skip_absent() {
    while (!done() && absent(play())) at_ = at_.next();
  }

  Stretch stretch_;
  ActionId at_;
  rules::Battle battle_;
};

bool same_fact(const Play& a, const Play& b, const char* name) {
  const rules::Value* x = rules::find(a.action.facts, name);
  const rules::Value* y = rules::find(b.action.facts, name);
  if (x == nullptr || y == nullptr) return x == y;
  return rules::same_word(rules::spell(*x), rules::spell(*y));
}

bool alike(const Play& a, const Play* b) {
  if (b == nullptr || a.action.verb != b->action.verb) return false;
  if (!a.action.label.empty() && a.action.label == b->action.label) return true;
  return same_fact(a, *b, "unit") && same_fact(a, *b, "target") && same_fact(a, *b, "id") &&
         same_fact(a, *b, "name");
}

bool inherited_by_either(const Cursor& a, const Cursor& b) {
  const Play& x = a.play();
  const Play& y = b.play();
  return x.id == y.id && x.id <= std::max(a.line().inherited(), b.line().inherited()) &&
         x.action.verb == y.action.verb && x.time == y.time && x.author == y.author;
}

enum class Next { both, a, b };

Next next_of(const Cursor& a, const Cursor& b) {
  if (a.done() || b.done()) return a.done() ? Next::b : Next::a;
  if (inherited_by_either(a, b) || alike(a.play(), &b.play())) return Next::both;
  for (std::uint32_t ahead = 1; ahead <= kLookAhead; ++ahead) {
    if (alike(b.play(), a.ahead(ahead))) return Next::a;
    if (alike(a.play(), b.ahead(ahead))) return Next::b;
  }
  return a.play().id <= b.play().id ? Next::a : Next::b;
}

// The action as the scribe stated it, without what a what-if has had to add.
rules::Action as_stated(const Play& play) {
  rules::Action action = without_filled_in_dice(play);
  action.label.clear();
  action.why.clear();
  action.dispute.reset();
  for (auto& [step, roll] : action.rolls) {
    roll.of.reset();
    roll.on.reset();
  }
  return action;
}

// None if the two are the same to anyone at the table.
std::optional<Link::Kind> kind_of(const Play& a, const Play& b) {
  if (&a == &b || (!a.live() && !b.live())) return std::nullopt;
  if (a.live() != b.live()) return a.live() ? Link::Kind::set_aside : Link::Kind::restored;
  if (b.waiting() && !a.waiting()) return Link::Kind::waiting;
  if (a.action != b.action && as_stated(a) != as_stated(b)) return Link::Kind::changed;
  const bool same = same_result(a.resolution(), b.resolution()) &&
                    a.working().throws == b.working().throws &&
                    a.resolution().prompt == b.resolution().prompt;
  return same ? std::nullopt : std::optional(Link::Kind::followed);
}

ActionId first_unshared(const Stretch& a, const Stretch& b) {
  const ActionId end = std::min(a.end, b.end);
  ActionId id = std::min(a.line.shared_with(b.line), end).next();
  for (; id <= end; id = id.next()) {
    const Play& x = a.line[id];
    const Play& y = b.line[id];
    if (&x != &y && (x.action != y.action || x.resolved != y.resolved)) break;
  }
  return id;
}

bool changes_a_unit(const Play& play) {
  return std::any_of(play.effects().begin(), play.effects().end(),
                     [](const rules::Effect& effect) { return bool(rules::subject(effect)); });
}

class Linker {
 public:
  Linker(const Stretch& a, const Stretch& b, ActionId first) : a_(a, first), b_(b, first) {}

  Chain chain() && {
    while (!a_.done() || !b_.done()) {
      const Next next = next_of(a_, b_);
      if (next == Next::both) take_both();
      if (next == Next::a) take_one(a_, Link::Kind::only_a, own_in_a_);
      if (next == Next::b) take_one(b_, Link::Kind::only_b, own_in_b_);
    }
    if (own_in_a_ + own_in_b_ > 0) chain_.doubts.push_back(played_on(own_in_a_, own_in_b_));
    return std::move(chain_);
  }

 private:
  void take_both() {
    const std::optional<Link::Kind> kind = kind_of(a_.play(), b_.play());
    if (kind) link(*kind);
    if (chain_.doubts.size() < kMaxLinks) {
      for (Doubt& doubt : doubts_about(a_.in_play(), b_.in_play(), kind.has_value())) {
        chain_.doubts.push_back(std::move(doubt));
      }
    }
    a_.advance();
    b_.advance();
  }

  void take_one(Cursor& cursor, Link::Kind kind, int& own) {
    if (cursor.play().live()) link(kind);
    if (changes_a_unit(cursor.play()) || cursor.play().waiting()) ++own;
    cursor.advance();
  }

  void link(Link::Kind kind) {
    if (++chain_.length > kMaxLinks) return;
    Link& link = chain_.links.emplace_back(Link{kind});
    if (kind != Link::Kind::only_b) link.a = a_.version();
    if (kind != Link::Kind::only_a) link.b = b_.version();
  }

  Cursor a_;
  Cursor b_;
  Chain chain_;
  int own_in_a_ = 0;
  int own_in_b_ = 0;
};

}  // namespace

std::string spell(Link::Kind kind) {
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

Chain chain_between(const Stretch& a, const Stretch& b) {
  return Linker(a, b, first_unshared(a, b)).chain();
}

}  // namespace adjutant::replay
