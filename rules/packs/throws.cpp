#include "rules/packs/throws.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "rules/mechanisms/damage.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

using Reading = RollStep::Reading;

// The faces whose numbers are in this range.
Faces numbered(const Pool& pool, int lowest, int highest) {
  if (!pool.marks) return between(lowest, highest);
  Faces faces;
  for (int face = 1; face <= std::ssize(pool.marks->kinds); ++face) {
    const int number = pool.number_on(face);
    faces[face] = number >= lowest && number <= highest;
  }
  return faces;
}

class Thrower {
 public:
  Thrower(const Step& step, const Plan& plan, Evaluator& evaluator, Table& table, State& slots)
      : step_(step),
        roll_(*step.as<RollStep>()),
        plan_(plan),
        evaluator_(evaluator),
        table_(table),
        slots_(slots) {}

  void roll() {
    std::fill_n(slots_.begin() + static_cast<std::ptrdiff_t>(step_.first_slot), step_.slots, 0);
    const int plus = gather_dice();
    if (pool_.dice <= 0) {
      if (roll_.reading == Reading::total) result(0) = plus;
      if (roll_.reading == Reading::choice) result(0) = kMissing;
      return;
    }
    if (roll_.reading == Reading::successes) return count_successes();
    pool_.again = rerolled({}, {});
    if (roll_.reading == Reading::total) return add_up(plus);
    if (roll_.reading == Reading::choice) return choose();
    const std::vector<int> symbols = table_.symbols(roll_.name, pool_);
    for (std::size_t i = 0; i < symbols.size(); ++i) result(i) = symbols[i];
  }

 private:
  int of(const Formula& formula) { return evaluator_.value(formula, slots_); }
  int& result(std::size_t which) { return slots_[step_.first_slot + which]; }

  // Gives what is added to their total.
  int gather_dice() {
    if (!roll_.die && !roll_.marks) {
      const Amount amount = unpacked(of(roll_.dice));
      pool_ = {amount.dice, amount.die};
      return amount.plus;
    }
    const int dice = std::min(of(roll_.dice), kMaxDice);
    if (roll_.marks) {
      pool_ = pool_of(dice, roll_.marks);
    } else if (dice > 0) {
      const Amount die = unpacked(of(roll_.die));
      pool_ = {die.dice > 0 ? dice : 0, die.die};
    }
    return 0;
  }

  // The faces that are as good as the limit or better, or else as bad or worse.
  Faces beyond(const Formula& limit, bool better) {
    const int number = of(limit);
    return better == roll_.low_is_good ? numbered(pool_, -kMaxNumber, number)
                                       : numbered(pool_, number, kMaxNumber);
  }
  // A critical or a fumble of 0 means that there are none, whichever way the dice are read.
  Faces natural(const Formula& limit, bool better) {
    return limit && of(limit) != 0 ? beyond(limit, better) : Faces{};
  }

  Faces rerolled(const Faces& hits, const Faces& criticals) {
    if (!roll_.reroll) return {};
    const std::string which = evaluator_.pack().words[of(roll_.reroll)];
    if (which == kNoReroll) return {};
    if (pool_.marks && !pool_.marks->symbols.empty()) {
      return exactly(pool_.marks->face_named(which).value_or(0));
    }
    if (which == kRerollOnes) return numbered(pool_, 1, 1);
    return at_least(1) & ~(which == kRerollFailed ? hits : criticals);
  }

  void count_successes() {
    const Faces fumbles = natural(roll_.fumble, false);
    const Faces criticals = natural(roll_.critical, true) & ~fumbles;
    pool_.hits = (beyond(roll_.need, true) | criticals) & ~fumbles;
    pool_.again = rerolled(pool_.hits, criticals);
    pool_.extra = roll_.extra;
    const int adds = of(roll_.critical_adds);
    const bool fumbles_matter = plan_.wants(step_.first_slot + RollStep::fumbles);
    if (fumbles_matter) pool_.fumbles = fumbles;
    if (adds != 0 || plan_.wants(step_.first_slot + RollStep::criticals))
      pool_.criticals = criticals;

    // Nobody rolls for a 7 on a d6.
    const bool hopeless = (pool_.hits & at_most(pool_.die.highest())).none() && !fumbles_matter;
    const Score score = hopeless ? Score{} : table_.score(roll_.name, pool_);
    if (fumbles_matter && !score.fumbles) {
      table_.note(step_.rule, "Only the successes were counted, so no die is taken as a fumble");
    }
    result(RollStep::successes) = static_cast<int>(
        std::clamp<std::int64_t>(score.hits + std::int64_t{score.criticals} * adds, 0, kMaxNumber));
    result(RollStep::criticals) = score.criticals;
    result(RollStep::fumbles) = score.fumbles.value_or(0);
    result(RollStep::misses) = std::max(pool_.dice - score.hits, 0);
  }

  void add_up(int plus) {
    const int keep = of(roll_.keep);
    if (std::abs(keep) < pool_.dice) pool_.keep = keep;
    result(0) = std::clamp(table_.total(roll_.name, pool_) + plus, -kMaxNumber, kMaxNumber);
  }

  void choose() {
    const int face = table_.choose_one(roll_.name, pool_, step_.rule);
    const std::size_t symbols = step_.slots - 1;
    result(0) =
        symbols > 0 ? evaluator_.pack().words.find(pool_.name_of(face)) : pool_.number_on(face);
    for (std::size_t i = 0; i < symbols; ++i) result(1 + i) = pool_.marks->symbols_on(face, i);
  }

  const Step& step_;
  const RollStep& roll_;
  const Plan& plan_;
  Evaluator& evaluator_;
  Table& table_;
  State& slots_;
  Pool pool_;
};

}  // namespace

void throw_dice(const Step& step, const Plan& plan, Evaluator& evaluator, Table& table,
                State& slots) {
  Thrower(step, plan, evaluator, table, slots).roll();
}

void deal_damage(const Step& step, int hits, Evaluator& evaluator, Table& table, State& slots) {
  const DamageStep& dealt = *step.as<DamageStep>();
  const Unit* unit = evaluator.unit(evaluator.value(dealt.who, slots));
  if (unit == nullptr) return;
  Damage damage{.each = unpacked(evaluator.value(dealt.each, slots)),
                .wounds = evaluator.wounds_of_each(*unit),
                .figures = unit->figures,
                .spills = dealt.spills,
                .damage_step = dealt.name,
                .ward_step = dealt.ward_name};
  const std::optional<int> ward = dealt.ward ? evaluator.if_given(dealt.ward, slots) : std::nullopt;
  if (ward && *ward <= dealt.ward_die.highest()) {
    damage.ward = Pool{.die = dealt.ward_die, .hits = at_least(*ward)};
  }
  const int before = std::clamp(unit->counter(kWounds), 0, damage.wounds - 1);
  int& so_far = slots[step.first_slot];
  so_far = std::max(0, deal(table, damage, before + so_far, hits) - before);
}

Bag bag_in(const Battle& battle, const Pack& pack, std::size_t bag) {
  const BagShape& shape = pack.bags.at(bag);
  Bag found{shape.pieces, shape.refill == BagShape::Refill::each_turn ? Lasts::turn : Lasts::game};
  if (!shape.for_each_unit) return found;
  for (const Side& side : battle.sides) {
    int pieces = 0;
    for (const Unit& unit : battle.units) {
      if (unit.side != side.id) continue;
      Evaluator evaluator(pack, battle, nullptr);
      evaluator.add_input(evaluator.enlist(unit));
      pieces = std::clamp(pieces + evaluator.value(shape.for_each_unit, {}), 0, kMaxDice);
    }
    found.full.kinds.push_back({lower(side.id.text), pieces});
  }
  return found;
}

void draw_pieces(const Step& step, Evaluator& evaluator, Table& table, State& slots) {
  const DrawStep& draw = *step.as<DrawStep>();
  const BagShape& shape = evaluator.pack().bags.at(draw.bag);
  const Bag bag = bag_in(evaluator.battle(), evaluator.pack(), draw.bag);
  const int count = std::clamp(evaluator.value(draw.count, slots), 0, kMaxDice);
  const auto result = slots.begin() + static_cast<std::ptrdiff_t>(step.first_slot);
  std::fill_n(result, step.slots, 0);
  result[DrawStep::first_piece] = result[DrawStep::first_side] = kMissing;

  Marks left = left_in(evaluator.battle(), bag);
  if (left.sides() < count && shape.refill == BagShape::Refill::when_empty) {
    table.note(step.rule, "Everything goes back into the " + left.name);
    result[DrawStep::refilled] = 1;
    left = bag.full;
  }
  if (left.sides() == 0 && count > 0) table.warn(step.rule, "The " + left.name + " is empty");
  const std::vector<int> faces =
      table.draw(draw.name, count, std::make_shared<const Marks>(std::move(left)));
  for (const int face : faces) {
    ++result[static_cast<int>(DrawStep::counts) + face - 1];
    result[DrawStep::total] += bag.full.kinds.at(face - 1).number;
  }
  if (faces.empty()) return;
  const auto own = static_cast<int>(shape.pieces.kinds.size());
  if (faces.front() > own) {
    result[DrawStep::first_side] = faces.front() - own - 1;
  } else {
    result[DrawStep::first_piece] =
        evaluator.pack().words.find(bag.full.kinds[faces.front() - 1].name);
  }
}

Effects effects_of_draw(const Step& step, const Evaluator& evaluator, const State& slots) {
  const int refilled = slots[step.first_slot + DrawStep::refilled];
  if (refilled == kMissing) return {};
  const Battle& battle = evaluator.battle();
  const Bag bag = bag_in(battle, evaluator.pack(), step.as<DrawStep>()->bag);
  std::vector<int> faces;
  for (std::size_t kind = 0; kind < bag.full.kinds.size(); ++kind) {
    faces.insert(faces.end(), slots[step.first_slot + DrawStep::counts + kind],
                 static_cast<int>(kind) + 1);
  }
  if (refilled == 0) return take_out(battle, bag, faces);
  Effects effects = refill(battle, bag);
  effects += take_out(after(battle, effects), bag, faces);
  return effects;
}

}  // namespace adjutant::rules::packs
