#include "rules/packs/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "rules/notation/actions.h"
#include "rules/odds.h"
#include "rules/packs/checker.h"
#include "rules/packs/evaluator.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace packs {
namespace {

// Chances are compared in parts of this many.
constexpr std::int64_t kBillion = 1'000'000'000;

// What "1/4" or "12.5%" allows: a percentage is right if it is the chance rounded to its digits.
struct ChanceRange {
  std::int64_t middle = 0;
  std::int64_t slack = 2;
};

ChanceRange read_chance(std::string_view text) {
  const bool percent = text.ends_with('%');
  const std::vector<std::string> parts =
      split(text.substr(0, text.size() - (percent ? 1 : 0)), percent ? "." : "/");
  std::optional<int> top;
  std::int64_t bottom = percent ? 100 : 1;
  if (percent && parts.size() <= 2 && text.size() <= 9) {
    top = whole_number(join(parts, ""));
    for (std::size_t i = 0; parts.size() == 2 && i < parts[1].size(); ++i) bottom *= 10;
  } else if (!percent && !parts.empty() && parts.size() <= 2) {
    top = whole_number(parts[0]);
    if (parts.size() == 2) bottom = whole_number(parts[1]).value_or(0);
  }
  if (!top || *top < 0 || bottom < 1 || *top > bottom) {
    throw Error("", in_quotes(text) + R"( is not a chance, such as "1/4" or "25%")");
  }
  return {*top * kBillion / bottom, 2 + (percent ? kBillion / bottom / 2 : 0)};
}

class ExampleRun {
 public:
  ExampleRun(const System& system, Pack& pack, const Example& example)
      : system_(system), pack_(pack), example_(example), battle_(system.empty_battle()) {
    // An example need not start a turn, so its actions are not out of phase for that.
    battle_.phase = kStartPhase;
  }

  ExampleResult run() {
    ExampleResult result{example_.name, example_.line, false, "", example_.battle, example_.odds};
    try {
      play();
      const Odds odds =
          example_.odds.empty() ? Odds{} : odds_of({system_, battle_, no_cells_}, next_action());
      for (const Example::Expected& expected : example_.expected) {
        result.line = expected.line;
        expected.chance.empty() ? expect(expected.formula) : expect_chance(expected, odds);
      }
      result.line = example_.line;
      result.passed = true;
    } catch (const Error& error) {
      result.message = error.line() > 0
                           ? fmt::format("in line {} of its battle: {}", error.line(), error.what())
                           : error.what();
    }
    return result;
  }

 private:
  void play() {
    bool warned = false;
    read_notation(example_.battle, [&](const Entry& entry) {
      for (const Action& action : actions_of(system_, entry)) {
        const Resolution resolution =
            or_throw(TapedTable().resolve({system_, battle_, no_cells_}, action));
        if (const auto& prompt = resolution.prompt) {
          throw Error("", fmt::format("it waits for {}= ({})", prompt->field, prompt->text));
        }
        for (const Remark& remark : resolution.working.remarks) {
          if (remark.kind == Remark::Kind::note) continue;
          if (example_.warns.empty()) throw Error("", "it is warned: " + remark.text);
          warned = warned || remark.text.find(example_.warns) != std::string::npos;
        }
        apply(battle_, resolution.effects);
      }
    });
    if (!example_.warns.empty() && !warned)
      throw Error("", "no warning says " + in_quotes(example_.warns));
  }

  [[nodiscard]] Action next_action() const {
    std::optional<Action> action;
    try {
      read_notation(example_.odds,
                    [&](const Entry& entry) { action = read_action(system_, entry); });
    } catch (const Error& error) {
      throw Error("odds", error.what());
    }
    if (!action) throw Error("odds", "give an action");
    return *action;
  }

  // Units and sides go by their ids.
  Scope scope_of(const Battle& battle, Evaluator& evaluator) const {
    Scope scope = pack_.globals;
    for (int side = 0; side < std::ssize(battle.sides); ++side) {
      scope[lower(battle.sides[side].id.text)] = constant({Type::Kind::side}, side);
    }
    for (const Unit& unit : battle.units) {
      scope[lower(unit.id.text)] = constant({Type::Kind::unit}, evaluator.enlist(unit));
    }
    return scope;
  }

  // Gives what was found in its place, if it does not hold.
  std::optional<std::string> failure_of(const std::string& text, const Battle& battle) {
    Evaluator evaluator(pack_, battle, nullptr);
    const Formula formula =
        check_formula(composed(text), Type{Type::Kind::flag}, scope_of(battle, evaluator), pack_);
    if (!evaluator.if_settled(formula, {})) throw Error("", "an expectation cannot read a chart");
    if (evaluator.holds(formula, {})) return std::nullopt;
    using Op = Formula::Op;
    const Formula& test = formula.op == Op::is_not ? formula.parts.front() : formula;
    if (test.op != Op::among && test.op != Op::less && test.op != Op::more) return "it is not so";
    const Formula& left = test.parts.front();
    return "it is " + evaluator.text_of(left.type, evaluator.value(left, {}));
  }

  void expect(const std::string& text) {
    if (const auto found = failure_of(text, battle_))
      throw Error("", fmt::format("expected {}, but {}", text, *found));
  }

  void expect_chance(const Example::Expected& expected, const Odds& odds) {
    const ChanceRange wanted = read_chance(expected.chance);
    if (!odds.exact) throw Error("odds", "they can only be estimated, so no chance can be checked");
    std::uint64_t share = 0;
    for (const Outcome& outcome : odds.outcomes) {
      if (const auto& prompt = outcome.prompt) {
        throw Error("odds", fmt::format("it waits for {}= ({})", prompt->field, prompt->text));
      }
      if (!failure_of(expected.formula, after(battle_, outcome.effects)))
        share += outcome.chance.share;
    }
    const auto found = static_cast<std::int64_t>(share / (Chance::kCertain / kBillion));
    if (found >= wanted.middle - wanted.slack && found <= wanted.middle + wanted.slack) return;
    const std::int64_t hundredths = (found + 50'000) / 100'000;
    throw Error(
        "", fmt::format("expected {} with a chance of {}, but it is {}.{:02}%", expected.formula,
                        expected.chance, hundredths / 100, hundredths % 100));
  }

  const System& system_;
  Pack& pack_;
  const Example& example_;
  Battle battle_;
  Charts no_cells_;
};

}  // namespace
}  // namespace packs

bool PackCheck::passed() const {
  return mistakes.empty() && std::all_of(examples.begin(), examples.end(),
                                         [](const ExampleResult& one) { return one.passed; });
}

PackCheck check_pack(std::string_view toml) {
  PackCheck check;
  try {
    packs::Loaded loaded = packs::load(toml);
    // Checking a formula may add words to a pack, so the examples have a copy.
    packs::Pack copy = *loaded.pack;
    check.system = std::make_shared<const System>(std::move(loaded.system));
    for (const packs::Example& example : loaded.pack->examples) {
      check.examples.push_back(packs::ExampleRun(*check.system, copy, example).run());
    }
  } catch (const Errors& errors) {
    check.mistakes = errors.all();
    check.complete = errors.complete();
  }
  return check;
}

}  // namespace adjutant::rules
