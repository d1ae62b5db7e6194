#include "club/audit/import_limits.h"

#include "club/audit/restate.h"
#include "replay/history/error.h"
#include "rules/limits.h"

namespace adjutant::club {
namespace {

// While a correction is being written, pieces stand beside those that they replace.
constexpr std::size_t kMaxUnits = 4 * rules::kMaxUnits;
constexpr std::size_t kMaxOthers = 4 * (2 * rules::kMaxUnits + rules::kMaxSides);

// The names that are written into a system's rules, such as "moved".
constexpr std::size_t kBuiltInNames = 1'024;
// Those that one action makes up from its units and its phase, such as "fought 33rd".
constexpr std::size_t kNamesPerResolution = 8;
// An action such as `turn` may mark every unit.
constexpr std::size_t kMarksPerUnit = 16;

// Each part goes with its length, so that no two lists of parts give the same text.
std::string key_of(std::initializer_list<std::string_view> parts) {
  std::string key;
  for (const std::string_view part : parts)
    key.append(std::to_string(part.size()) + ':').append(part);
  return key;
}

[[noreturn]] void refuse(const char* problem) {
  throw replay::Error(replay::Error::Kind::over_limit, problem);
}

}  // namespace

void PieceCount::take(const replay::Event& event) {
  const auto* resolved = std::get_if<replay::Resolved>(&event.body);
  const auto* forked = std::get_if<replay::Forked>(&event.body);
  if (resolved != nullptr || std::holds_alternative<replay::Retracted>(event.body)) {
    const auto [first, last] = holdings_.equal_range(event.action);
    release(first, last);
  } else if (std::holds_alternative<replay::Placed>(event.body)) {
    placed_.insert(event.action);
  } else if (forked != nullptr && forked->stop && event.action && !placed_.contains(event.action)) {
    // Ids give the order only of actions that were never placed, so the others stay counted.
    for (auto later = holdings_.upper_bound(event.action); later != holdings_.end();) {
      const auto one = later++;
      if (!placed_.contains(one->first)) release(one, later);
    }
  }
  if (resolved != nullptr) hold(event.action, resolved->resolution.effects);
}

void PieceCount::hold(replay::ActionId id, const rules::Effects& effects) {
  const auto add = [&](Piece piece) {
    ++(piece.unit ? units_ : others_)[piece.name];
    holdings_[id].push_back(std::move(piece));
  };
  const auto add_other = [&](const char* kind, const std::string& name) {
    add({.name = kind + name});
  };
  const rules::Overloaded note{
      [&](const rules::Joins& joins) { add({.unit = true, .name = joins.unit.id.text}); },
      [&](const rules::SideSet& set) { add_other("side ", set.side.id.text); },
      [&](const rules::LeaderSet& set) { add_other("leader ", set.leader.id.text); },
      [&](const rules::BrigadeSet& set) { add_other("brigade ", set.brigade.id.text); },
      [](const auto&) {}};
  for (const rules::Effect& effect : effects) std::visit(note, effect);
  if (units_.size() > kMaxUnits || others_.size() > kMaxOthers) {
    refuse("the game has more units, sides, leaders or brigades than any game may");
  }
}

void PieceCount::release(Holdings::iterator first, Holdings::iterator last) {
  for (auto holding = first; holding != last; ++holding) {
    for (const Piece& piece : holding->second) {
      rules::Named<std::size_t>& counts = piece.unit ? units_ : others_;
      if (--counts[piece.name] == 0) counts.erase(piece.name);
    }
  }
  holdings_.erase(first, last);
}

void MarkCount::take(const replay::Event& event, std::size_t units) {
  if (const rules::Action* stated = whole_action(event)) {
    names_earned_ += stated->facts.size() + stated->options.size() + stated->cells.size();
  } else if (const auto* resolved = std::get_if<replay::Resolved>(&event.body)) {
    names_earned_ += kNamesPerResolution;
    count(resolved->resolution.effects, units);
  }
}

// It may state an action of the greatest length, whose effects others see.
void MarkCount::take_withheld() {
  names_earned_ += rules::kMaxActionBytes / std::string_view(" x=1").size();
}

void MarkCount::count(const rules::Effects& effects, std::size_t units) {
  const std::size_t marks_before = marks_.size();
  const rules::Overloaded note_marks{
      [&](const rules::Joins& joins) { note_all(joins.unit); },
      [&](const rules::CounterSet& set) { note(set.unit, "counter " + set.name); },
      [&](const rules::TraitSet& set) { note(set.unit, "trait " + set.name); },
      [&](const rules::Remembers& memo) {
        note(memo.unit,
             memo.unit ? "memo " + memo.name : key_of({to_string(memo.audience), memo.name}));
      },
      [&](const rules::Forgets& memo) {
        if (!memo.unit)
          note({}, "memory " + to_string(memo.audience));  // which it makes, if need be
      },
      [&](const rules::Owes& owes) {
        const rules::Check& check = owes.check;
        note(check.unit, "check " + key_of({check.verb, check.cause, check.target.text}));
      },
      [&](const rules::OptionSet& set) { note({}, "option " + set.name); },
      [&](const rules::CellSet& set) {
        note({}, "cell " + key_of({set.cell.chart, set.cell.row, set.cell.column}));
      },
      [](const auto&) {}};
  for (const rules::Effect& effect : effects) std::visit(note_marks, effect);

  // A split or a merge gives one unit all the marks of another.
  const std::size_t most_added = kMarksPerUnit * units + names_.size();
  if (names_.size() > kBuiltInNames + names_earned_ || marks_.size() - marks_before > most_added) {
    refuse("the game has more memos, counters, checks or cells than its actions could have made");
  }
}

void MarkCount::note(const rules::UnitId& holder, std::string name) {
  if (marks_.insert(key_of({holder.text, name})).second) {
    names_.insert(std::move(name));
  }
}

void MarkCount::note_all(const rules::Unit& unit) {
  for (const auto& trait : *unit.traits) note(unit.id, "trait " + trait.first);
  for (const auto& counter : unit.counters) note(unit.id, "counter " + counter.first);
  for (const auto& memo : unit.memory.memos) note(unit.id, "memo " + memo.first);
}

}  // namespace adjutant::club
