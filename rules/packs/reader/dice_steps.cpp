// The steps that roll dice, draw from a bag and deal damage.
#include <fmt/core.h>

#include <algorithm>

#include "rules/packs/reader/step_list.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

Formula above_zero(const Formula& number) {
  return combined(Formula::Op::more, Type::Kind::flag, {number, constant({}, 0)});
}

// Makes a number that a roll depends on into a value of its own, which is shown and can be
// overruled. It is named after the fact that gives it, or else `name`.
Formula shown_as(StepList& list, const Node& key, std::string name, const std::string& label,
                 ValueStep value, Step step) {
  const Formula& first = value.terms.front().amount;
  if (value.terms.size() == 1 && first.op == Formula::Op::slot) {
    for (const Step& earlier : list.procedure.steps) {
      const auto* known = earlier.as<ValueStep>();
      const bool same = earlier.first_slot == static_cast<std::size_t>(first.value);
      if (same && known != nullptr && !known->name.empty()) return first;
    }
  }
  const std::vector<FieldType>& taken = list.described->calculations;
  if (first.op == Formula::Op::input && find_named(taken, first.name) == nullptr) name = first.name;
  if (find_named(taken, name) != nullptr) {
    list.reader.mistake(
        key, fmt::format("this step has a value of its own called {}, so rename the other",
                         in_quotes(name)));
  }
  value.name = std::move(name);
  step.does = std::move(value);
  return list.add_value(std::move(step), label);
}

// The die that a node names: one of the pack's own, or else a formula such as "d10".
void read_die_of(StepList& list, const Node* node, RollStep& roll) {
  const auto* own =
      node != nullptr ? find(list.reader.pack.dice, lower(composed(node->text))) : nullptr;
  if (own != nullptr) {
    roll.marks = *own;
    return;
  }
  roll.die = node != nullptr ? list.reader.formula(*node, list.scope, std::nullopt)
                             : constant({Type::Kind::dice}, packed({1, kD6}));
  const bool several = roll.die.op == Formula::Op::constant && unpacked(roll.die.value).dice != 1;
  if (roll.die.type.is(Type::Kind::mistaken)) return;
  if (!roll.die.type.is(Type::Kind::dice) || several || roll.die.op == Formula::Op::dice_plus) {
    list.reader.mistake(*node, R"(name one die, such as "d10". How many is given by dice = )");
  }
}

StepType describe_step(StepList& list, Section& section, const std::string& name,
                       const char* usually_by) {
  StepType step{.name = name, .label = section.text("label", label_from(name)), .rolled_for = ""};
  std::vector<std::string> parties;
  for (const FieldType& fact : list.described->facts) {
    if (fact.kind == FieldType::Kind::unit || fact.kind == FieldType::Kind::side)
      parties.push_back(fact.name);
    if (fact.name == usually_by || (fact.name == "side" && step.rolled_for.empty()))
      step.rolled_for = fact.name;
  }
  if (const Node* by = section.take("by"))
    step.rolled_for = list.reader.one_of(*by, "roller", parties).value_or("");
  return step;
}

class RollReader {
 public:
  using Reading = RollStep::Reading;

  RollReader(StepList& list, Section& section, const Node& key, Step step)
      : list_(list), section_(section), key_(key), step_(std::move(step)) {}

  void read() {
    roll_.name = list_.new_name(key_, false);
    described_ = describe_step(list_, section_, roll_.name, "unit");
    const Node* die = section_.take("die");
    if (key_.key != "total" || die != nullptr)
      read_die_of(list_, die != nullptr ? die : list_.die, roll_);
    has_symbols_ = roll_.marks && !roll_.marks->symbols.empty();
    described_.named = roll_.marks != nullptr;
    read_dice_of();
    const Formula& dice = roll_.die ? roll_.die : roll_.dice;
    if (!roll_.marks && dice.op == Formula::Op::constant && dice.type.is(Type::Kind::dice)) {
      described_.die = unpacked(dice.value).die;
    }
    if (key_.key == "total") return read_total();
    if (key_.key == "choose") return read_choice();
    if (has_symbols_) return read_symbols();
    read_successes();
  }

 private:
  void read_dice_of() {
    if (!roll_.die && !roll_.marks) {
      roll_.dice = list_.needed(section_, "dice", R"(what is rolled, such as "2d6")",
                                Type{Type::Kind::dice});
      const Node* stated = section_.take("dice");
      if (stated != nullptr && stated->kind == Node::Kind::number) {
        list_.reader.mistake(*stated,
                             R"(this rolls nothing: write "2d6", or dice = 2 and die = "d6")");
      }
      return;
    }
    const Node* node = section_.take("dice");
    Formula count =
        node != nullptr ? list_.reader.formula(*node, list_.scope, std::nullopt) : constant({}, 1);
    if (count.type.is(Type::Kind::dice)) {
      list_.reader.mistake(
          *node,
          R"(this is how many dice, as in dice = 3 and die = "d6". If that number is itself rolled, give it a total step first)");
    } else if (!count.type.is(Type::Kind::number) && !count.type.is(Type::Kind::mistaken)) {
      list_.reader.mistake(*node, "this needs a number of dice");
    } else if (count.op == Formula::Op::constant && (count.value < 0 || count.value > kMaxDice)) {
      list_.reader.mistake(*node, fmt::format("a roll has from 0 to {} dice", kMaxDice));
    }
    if (node == nullptr) {
      roll_.dice = std::move(count);
      return;
    }
    ValueStep value{.terms = {term_of(std::move(count), "", step_.rule)},
                    .min = constant({}, 0),
                    .max = constant({}, kMaxDice)};
    roll_.dice = shown_as(list_, key_, roll_.name + "-dice", described_.label + " dice",
                          std::move(value), step_);
  }

  void read_reroll(std::vector<std::string> choices) {
    if (has_symbols_) choices = names_of(roll_.marks->kinds);
    choices.insert(choices.begin(), kNoReroll);
    roll_.reroll = list_.formula(section_, "reroll", list_.reader.pack.words.type_of(choices));
  }

  std::size_t add(Reading reading, std::size_t slots) {
    roll_.reading = reading;
    std::vector<StepType>& steps = list_.described->steps;
    steps.push_back(described_);
    if (roll_.reroll) {
      steps.push_back(rerolls_of(described_));
      list_.claim(key_, steps.back().name);
    }
    Step step = step_;
    step.does = roll_;
    return list_.add(std::move(step), slots);
  }

  void name(const std::string& suffix, std::size_t slot, const std::string& label, Type type = {}) {
    list_.scope[roll_.name + suffix] = slot_formula(slot, std::move(type), label);
  }

  void read_need() {
    roll_.low_is_good = section_.take("at-most") != nullptr;
    if (roll_.low_is_good && section_.take("need") != nullptr) {
      list_.reader.mistake(key_, "give either need or at-most, not both");
    }
    Formula need = list_.needed(
        section_, roll_.low_is_good ? "at-most" : "need",
        "the number that each die must reach. To add dice up, use total in place of roll", Type{});
    ValueStep value{.terms = {term_of(std::move(need), section_.text("reason"), step_.rule)}};
    read_modifiers(list_, section_, step_.rule, value);
    // With no dice to roll, nobody is asked for the number.
    Step step = step_;
    step.when = both(step_.when, above_zero(roll_.dice));
    roll_.need = shown_as(list_, key_, roll_.name + "-need",
                          "Number needed (" + mid_sentence(described_.label) + ")",
                          std::move(value), std::move(step));
  }

  void read_successes() {
    read_need();
    roll_.critical = list_.formula(section_, "critical", Type{});
    roll_.critical_adds = list_.formula(section_, "critical-adds", Type{});
    if (roll_.critical_adds && !roll_.critical)
      section_.need("critical", "the face that is critical");
    roll_.fumble = list_.formula(section_, "fumble", Type{});
    read_reroll({kRerollOnes, kRerollFailed, kRerollNonCritical});
    const std::string extra = section_.choice("extra", {"none", "once", "every-time"});
    if (extra != "none") roll_.extra = extra == "once" ? Pool::Extra::once : Pool::Extra::chain;
    described_.one = section_.text("one", "hit");
    described_.many =
        section_.text("many", described_.one + (described_.one.ends_with('s') ? "es" : "s"));
    const std::size_t first = add(Reading::successes, RollStep::results);
    name("", first + RollStep::successes, described_.many);
    name(".misses", first + RollStep::misses, "dice that failed");
    if (roll_.critical) name(".criticals", first + RollStep::criticals, "criticals");
    if (roll_.fumble) name(".fumbles", first + RollStep::fumbles, "fumbles");
  }

  void read_total() {
    if (has_symbols_) list_.reader.mistake(key_, "symbols have no total: use roll");
    roll_.keep = list_.formula(section_, "keep-highest", Type{});
    if (Formula lowest = list_.formula(section_, "keep-lowest", Type{})) {
      if (roll_.keep) list_.reader.mistake(key_, "keep either the highest or the lowest, not both");
      roll_.keep =
          combined(Formula::Op::subtract, Type::Kind::number, {constant({}, 0), std::move(lowest)});
    }
    read_reroll({kRerollOnes});
    const std::size_t slot = add(Reading::total, 1);
    const std::string reason =
        section_.text("reason", roll_.dice.op == Formula::Op::input ? roll_.dice.label : "rolled");
    name(".rolled", slot, reason);
    ValueStep value{.terms = {term_of(slot_formula(slot, {}), reason, step_.rule)}};
    read_modifiers(list_, section_, step_.rule, value);
    step_.does = std::move(value);
    finish_value(list_, section_, roll_.name, described_.label, step_);
  }

  void name_symbols(std::size_t slot) {
    for (const std::string& symbol : roll_.marks->symbols)
      name("." + symbol, slot++, in_words(symbol));
  }

  void read_symbols() {
    read_reroll({});
    name_symbols(add(Reading::symbols, roll_.marks->symbols.size()));
  }

  void read_choice() {
    read_reroll({kRerollOnes});
    list_.described->decisions.push_back(kept_of(described_));
    list_.claim(key_, list_.described->decisions.back().name);
    const std::size_t first =
        add(Reading::choice, 1 + (has_symbols_ ? roll_.marks->symbols.size() : 0));
    name("", first, "the die kept",
         has_symbols_ ? list_.reader.pack.words.type_of(names_of(roll_.marks->kinds)) : Type{});
    if (has_symbols_) name_symbols(first + 1);
  }

  StepList& list_;
  Section& section_;
  const Node& key_;
  Step step_;
  RollStep roll_;
  StepType described_;
  bool has_symbols_ = false;
};

}  // namespace

void read_roll_step(StepList& list, Section& section, const Node& key, Step step) {
  RollReader(list, section, key, std::move(step)).read();
}

void read_draw_step(StepList& list, Section& section, const Node& key, Step step) {
  Pack& pack = list.reader.pack;
  const std::string name = list.new_name(key, false);
  StepType described = describe_step(list, section, name, "unit");
  described.named = true;
  Formula count = list.formula(section, "count", Type{});
  const Node* from = section.need("from", "the bag or the deck");
  const auto bag_name =
      from != nullptr ? list.reader.one_of(*from, "bag", names_of(pack.bags)) : std::nullopt;
  if (!bag_name) {
    list.scope[name] = constant({Type::Kind::mistaken}, 0);
    return;
  }
  const BagShape& bag = *find_named(pack.bags, *bag_name);
  const auto place = static_cast<std::size_t>(&bag - pack.bags.data());
  for (const Step& earlier : list.procedure.steps) {
    if (earlier.as<DrawStep>() == nullptr || earlier.as<DrawStep>()->bag != place) continue;
    list.reader.mistake(*from, "an action draws from a bag once: use count to draw several");
  }
  step.does = DrawStep{name, place, count ? std::move(count) : constant({}, 1)};
  list.described->steps.push_back(std::move(described));
  const std::vector<Marks::Kind>& pieces = bag.pieces.kinds;
  const std::size_t first = list.add(
      std::move(step), DrawStep::counts + pieces.size() + (bag.for_each_unit ? kMaxSides : 0));

  const auto numbered = [](const Marks::Kind& kind) { return whole_number(kind.name).has_value(); };
  const Formula side = slot_formula(first + DrawStep::first_side, {Type::Kind::side});
  const Formula total = slot_formula(first + DrawStep::total, {}, "drawn");
  if (bag.for_each_unit && !pieces.empty()) list.scope[name + ".side"] = side;
  if (std::any_of(pieces.begin(), pieces.end(), numbered)) list.scope[name + ".total"] = total;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    list.scope[name + "." + pieces[i].name] =
        slot_formula(first + DrawStep::counts + i, {}, in_words(pieces[i].name));
  }
  if (pieces.empty()) {
    list.scope[name] = side;
  } else if (std::all_of(pieces.begin(), pieces.end(), numbered)) {
    list.scope[name] = total;
  } else {
    list.scope[name] =
        slot_formula(first + DrawStep::first_piece, pack.words.type_of(names_of(pieces)));
  }
}

void read_damage_step(StepList& list, Section& section, const Node& key, Step step) {
  if (!list.reader.pack.unit_parts.contains("wounds-taken")) {
    list.reader.mistake(key, "damage needs figures with wounds: add wounds = 1 under [profile]");
  }
  DamageStep damage{.name = list.new_name(key, false)};
  const StepType described = describe_step(list, section, damage.name, "unit");
  list.described->steps.push_back(described);
  damage.who = list.needed(section, "who", "the unit that takes it", Type{Type::Kind::unit});
  damage.each = list.formula(section, "each", Type{Type::Kind::dice});
  if (!damage.each) damage.each = constant({Type::Kind::dice}, packed({.plus = 1}));
  damage.spills = section.choice("excess", {"lost", "carried"}) == "carried";

  Step counting = step;
  counting.does =
      ValueStep{.name = damage.name + "-hits",
                .terms = {term_of(list.needed(section, "hits", "how many hits do damage", Type{}),
                                  "", step.rule)},
                .min = constant({}, 0),
                .max = constant({}, kMaxDice)};
  if (find_named(list.described->calculations, damage.name + "-hits") != nullptr) {
    list.reader.mistake(key, "this step has a value of its own called " +
                                 in_quotes(damage.name + "-hits") + ", so rename the other");
  }
  const Formula hits = list.add_value(std::move(counting), "Hits that do damage");
  damage.hits = static_cast<std::size_t>(hits.value);

  if (Formula ward = list.formula(section, "ward", Type{})) {
    const Node* named = section.take("ward-roll");
    damage.ward_name = list.new_name(
        named != nullptr ? *named : Node{Node::Kind::text, key.line, key.key, "ward"}, false);
    RollStep usual;
    read_die_of(list, list.die, usual);
    if (usual.die.op == Formula::Op::constant && usual.die.type.is(Type::Kind::dice))
      damage.ward_die = unpacked(usual.die.value).die;
    list.described->steps.push_back(
        {.name = damage.ward_name,
         .label = label_from(damage.ward_name),
         .die = damage.ward_die,
         .one = "point ignored",
         .many = "points ignored",
         .rolled_for = damage.who.op == Formula::Op::input ? damage.who.name : ""});
    Step warding = step;
    warding.when = both(combined(Formula::Op::given, Type::Kind::flag, {ward}), above_zero(hits));
    damage.ward = shown_as(
        list, key, damage.ward_name + "-need", "Number needed (" + in_words(damage.ward_name) + ")",
        {.terms = {term_of(std::move(ward), "", step.rule)}}, std::move(warding));
  }
  // Its condition is in its count of hits.
  step.when = {};
  const std::string name = damage.name;
  step.does = std::move(damage);
  list.scope[name] = slot_formula(list.add(std::move(step), 1), {}, "damage");
}

}  // namespace adjutant::rules::packs
