#include "rules/support/printers.h"

#include <gtest/gtest.h>

#include <type_traits>
#include <utility>

namespace adjutant::rules {
namespace {

// Writes a struct as its name and its members in order: Losses{1md, 3}.
class Printer {
 public:
  explicit Printer(std::ostream& out) : out_(out) {}

  template <class T>
  void print(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      out_ << static_cast<int>(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      out_ << value;
    } else if constexpr (requires { to_string(value); }) {
      out_ << to_string(value);
    } else if constexpr (requires { value.begin(); }) {
      out_ << '[';
      const char* between = "";
      for (const auto& item : value) {
        out_ << std::exchange(between, ", ");
        print(item);
      }
      out_ << ']';
    } else {
      out_ << testing::PrintToString(value);
    }
  }

  void print(const std::string& text) { out_ << '"' << text << '"'; }
  void print(const Faces& faces) { print(listed(faces)); }
  template <class Of>
  void print(const Id<Of>& id) {
    out_ << id.text;
  }
  template <class T>
  void print(const CopyOnWrite<T>& shared) {
    print(*shared);
  }
  template <class T>
  void print(const std::optional<T>& maybe) {
    if (maybe) return print(*maybe);
    out_ << "none";
  }
  template <class... Ts>
  void print(const std::variant<Ts...>& one) {
    std::visit([this](const auto& held) { this->print(held); }, one);
  }
  template <class Key, class T>
  void print(const std::pair<Key, T>& entry) {
    print(entry.first);
    out_ << '=';
    print(entry.second);
  }

  void print(const Action& it) {
    record("Action", it.verb, it.facts, it.rolls, it.decisions, it.rulings, it.outcomes, it.options,
           it.cells, it.server_rolls, it.label, it.why, it.audience, it.dispute, it.because);
  }
  void print(const Dispute& it) { record("Dispute", it.claim, it.what_if, it.decision); }
  void print(const Roll& it) {
    record("Roll", it.faces, it.count, it.total, it.of, it.on, it.source, it.by);
  }
  void print(const Face& it) { record("Face", it.value, it.source); }
  void print(const Pool& it) {
    record("Pool", it.dice, it.die, it.hits, it.extra, it.twice, it.fumbles);
  }
  void print(const Bounds& it) { record("Bounds", it.low, it.high); }
  void print(const Battle& it) {
    record("Battle", it.turn, it.phase, it.sides, it.units, it.leaders, it.brigades, it.owed,
           it.options, it.charts, it.memory, it.secret_memory, it.result);
  }
  void print(const Unit& it) {
    record("Unit", it.id, it.side, it.name, it.type, it.figures, it.casualties, it.status,
           it.status_since, it.brigade, it.traits, it.counters, it.memory, it.position,
           it.audience);
  }
  void print(const Side& it) { record("Side", it.id, it.name, it.player); }
  void print(const Leader& it) {
    record("Leader", it.id, it.side, it.name, it.rating, it.commander, it.attached, it.killed);
  }
  void print(const Brigade& it) { record("Brigade", it.id, it.side, it.name, it.leader); }
  void print(const Check& it) {
    record("Check", it.unit, it.verb, it.cause, it.rule, it.target, it.turn);
  }
  void print(const Result& it) { record("Result", it.winner, it.text); }
  void print(const Position& it) { record("Position", it.x, it.y, it.facing); }
  void print(const CellValue& it) { record("CellValue", it.value, it.made_up); }
  void print(const Memory& it) { record("Memory", it.memos); }
  void print(const Memory::Memo& it) { record("Memo", it.value, it.lasts); }
  void print(const Joins& it) { record("Joins", it.unit); }
  void print(const SideSet& it) { record("SideSet", it.side); }
  void print(const LeaderSet& it) { record("LeaderSet", it.leader); }
  void print(const BrigadeSet& it) { record("BrigadeSet", it.brigade); }
  void print(const Losses& it) { record("Losses", it.unit, it.figures); }
  void print(const Transfers& it) { record("Transfers", it.unit, it.figures, it.casualties); }
  void print(const Becomes& it) { record("Becomes", it.unit, it.status); }
  void print(const CounterSet& it) { record("CounterSet", it.unit, it.name, it.value); }
  void print(const TraitSet& it) { record("TraitSet", it.unit, it.name, it.value); }
  void print(const Assigned& it) { record("Assigned", it.unit, it.brigade); }
  void print(const Placed& it) { record("Placed", it.unit, it.position); }
  void print(const Remembers& it) {
    record("Remembers", it.unit, it.name, it.value, it.lasts, it.audience);
  }
  void print(const Forgets& it) { record("Forgets", it.unit, it.name, it.audience); }
  void print(const Owes& it) { record("Owes", it.check); }
  void print(const Settles& it) { record("Settles", it.unit, it.verb, it.cause); }
  void print(const TurnBegins&) { record("TurnBegins"); }
  void print(const PhaseBegins& it) { record("PhaseBegins", it.phase); }
  void print(const OptionSet& it) { record("OptionSet", it.name, it.value); }
  void print(const CellSet& it) { record("CellSet", it.cell, it.value); }
  void print(const Ends& it) { record("Ends", it.result); }
  void print(const Resolution& it) { record("Resolution", it.effects, it.working, it.prompt); }
  void print(const Working& it) {
    record("Working", it.calculations, it.throws, it.struck, it.remarks, it.cells, it.outcomes);
  }
  void print(const Calculation& it) {
    record("Calculation", it.name, it.value, it.rule, it.terms, it.overruled, it.calculated);
  }
  void print(const Term& it) { record("Term", it.value, it.reason, it.rule); }
  void print(const Throw& it) {
    record("Throw", it.step, it.reading, it.pool, it.faces, it.result, it.bounds);
  }
  void print(const Struck& it) { record("Struck", it.step, it.faces); }
  void print(const Remark& it) { record("Remark", it.kind, it.rule, it.text, it.unit); }
  void print(const Prompt& it) {
    record("Prompt", it.kind, it.field, it.text, it.rule, it.pool, it.reading, it.choices, it.cell);
  }

 private:
  template <class... Members>
  void record(const char* name, const Members&... members) {
    out_ << name << '{';
    [[maybe_unused]] const char* between = "";
    ((out_ << std::exchange(between, ", "), print(members)), ...);
    out_ << '}';
  }

  std::ostream& out_;
};

}  // namespace

void PrintTo(const Action& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Battle& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Unit& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Check& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Effect& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Effects& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Resolution& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Working& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Throw& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Remark& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Prompt& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Pool& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Roll& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Bounds& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Audience& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Cell& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Die& value, std::ostream* out) { Printer(*out).print(value); }
void PrintTo(const Entry& value, std::ostream* out) { Printer(*out).print(value); }

}  // namespace adjutant::rules
