// What every system's own actions must get right, tried on the lines of generated battles.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <set>

#include "rules/error.h"
#include "rules/generator.h"
#include "rules/named_units.h"
#include "rules/notation/actions.h"
#include "rules/secrets.h"
#include "rules/support/system_test_name.h"
#include "rules/table/sampled_table.h"

namespace adjutant::rules {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::uint64_t kSeeds = 6;

// One of the system's own actions, in the battle as it stood, and a unit that it names.
struct Occasion {
  Battle battle;
  Action action;
  UnitId unit;
};

class EverySystem : public testing::TestWithParam<std::string> {
 protected:
  static const System& system() { return system_named(GetParam()); }

  static void on_each_occasion(const std::function<void(Occasion)>& visit) {
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
      Battle battle = system().empty_battle();
      const std::string notation =
          generate_battle(system(), {.seed = seed, .units = 6, .turns = 4});
      read_notation(notation, [&](const Entry& entry) {
        if (entry.verb == "game") return;
        SCOPED_TRACE("seed " + std::to_string(seed) + ": " + to_string(entry));
        const Action action = read_action(system(), entry);
        const ActionType& type = system().action(action.verb);
        for (const NamedUnit& named : named_units(action, type, battle)) {
          if (!type.shared) visit({battle, action, named.unit.id});
        }
        apply(battle, or_throw(TapedTable().resolve({system(), battle, {}}, action)).effects);
      });
    }
  }

  // None if the action is refused.
  static std::optional<Effects> effects_of(const Occasion& occasion) {
    Action action = occasion.action;
    action.audience = audience_for(action, system().action(action.verb), occasion.battle);
    try {
      SampledTable table(seeded_draw(1), Source::simulated);
      return or_throw(table.resolve({system(), occasion.battle, {}}, action)).effects;
    } catch (const Error&) {
      return std::nullopt;
    }
  }
};

// All the text of an effect in which a unit could be named.
std::string words_of(const Effect& effect) {
  return std::visit(
      Overloaded{[](const Remembers& memo) { return memo.name + " " + to_string(memo.value); },
                 [](const Forgets& memo) { return memo.name; },
                 [](const Owes& owes) { return owes.check.cause + " " + owes.check.target.text; },
                 [](const LeaderSet& set) { return set.leader.attached.text; },
                 [](const auto&) { return std::string(); }},
      effect);
}

TEST_P(EverySystem, NoEffectInPlainSightNamesAHiddenUnit) {
  int public_effects = 0;
  on_each_occasion([&](Occasion occasion) {
    Unit hidden = occasion.battle[occasion.unit];
    hidden.audience = {Audience::Kind::side, hidden.side.text};
    rules::apply(occasion.battle, Joins{hidden});
    for (const Effect& effect : effects_of(occasion).value_or(Effects{})) {
      if (audience_of(effect, occasion.battle).secret()) continue;
      EXPECT_THAT(words_of(effect), Not(HasSubstr(hidden.id.text)));
      ++public_effects;
    }
  });
  EXPECT_GT(public_effects, 0);
}

// A correction keeps what such a unit went on to do.
TEST_P(EverySystem, NoActionBringsBackAUnitThatHasLeft) {
  int kept = 0;
  on_each_occasion([&](Occasion occasion) {
    rules::apply(occasion.battle, Becomes{occasion.unit, kWithdrawn});
    const std::optional<Effects> effects = effects_of(occasion);
    if (!effects) return;
    EXPECT_TRUE(after(occasion.battle, *effects)[occasion.unit].gone());
    ++kept;
  });
  EXPECT_GT(kept, 0);
}

TEST_P(EverySystem, NoUnitFightsItself) {
  const std::set<std::string> fights{"fire", "charge", "close", "melee", "contest"};
  int tried = 0;
  on_each_occasion([&](Occasion occasion) {
    if (!fights.contains(occasion.action.verb)) return;
    occasion.action.facts["unit"] = occasion.action.facts["target"] = occasion.unit.text;
    occasion.action.rolls.clear();  // they may not suit the unit's die
    EXPECT_FALSE(effects_of(occasion).has_value());
    ++tried;
  });
  EXPECT_GT(tried, 0);
}

INSTANTIATE_TEST_SUITE_P(Actions, EverySystem, testing::ValuesIn(names_of(systems())),
                         system_test_name);

}  // namespace
}  // namespace adjutant::rules
