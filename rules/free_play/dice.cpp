// Dice as the scribe describes them.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/free_play/free_play.h"
#include "rules/presets.h"
#include "rules/text.h"
#include "rules/weapons.h"

namespace adjutant::rules::free_play {
namespace {

constexpr int kHighestTotal = kMaxDice * kMaxPoolDieSides;

// "d10", "10" or "average".
Die read_die(std::string_view text) {
  const std::string word = lower(text);
  if (word == "average") return kAverageDie;
  const auto sides = whole_number(word.substr(word.starts_with('d') ? 1 : 0));
  if (!sides || *sides < 2 || *sides > kMaxPoolDieSides) {
    throw Error("", fmt::format("{} is not a die: give d2 to d{}, or average", in_quotes(text),
                                kMaxPoolDieSides));
  }
  return {*sides};
}

std::string tidy_die(std::string_view text) {
  const Die die = read_die(text);
  return die.average ? "average" : to_string(die);
}

int number_or(const Named<Value>& facts, std::string_view name, int otherwise) {
  const Value* value = find(facts, name);
  return value != nullptr ? std::get<int>(*value) : otherwise;
}

Pool::Extra extra_dice(const Named<Value>& facts) {
  const Value* extra = find(facts, "extra");
  if (extra == nullptr) return Pool::Extra::none;
  return to_string(*extra) == "once" ? Pool::Extra::once : Pool::Extra::chain;
}

}  // namespace

std::string StatedDice::fact_or_option(const char* name) const {
  const Value* fact = find(facts_, name);
  return fact != nullptr ? to_string(*fact) : battle_.option(name);
}

Die StatedDice::die() const { return read_die(fact_or_option("die")); }
bool StatedDice::low_is_good() const { return fact_or_option("success") == "at-most"; }
int StatedDice::modifier() const { return number_or(facts_, "modifier", 0); }

bool StatedDice::succeeds(int result, int need) const {
  return low_is_good() ? result <= need : result >= need;
}

Faces StatedDice::faces_that_make(int need) const {
  return low_is_good() ? at_most(need) : at_least(need);
}

bool StatedDice::rerolls(std::string_view which) const {
  const Value* stated = find(facts_, "reroll");
  return stated != nullptr && to_string(*stated) == which;
}

// FP-13
Pool StatedDice::pool_needing(int dice, int need, const char* reroll) const {
  Pool pool{dice, die(), faces_that_make(need)};
  const Value* stated = find(facts_, reroll);
  if (stated == nullptr) return pool;
  const std::string which = to_string(*stated);
  pool.again = which == "ones" ? exactly(1) : which == "failed" ? ~pool.hits : pool.hits;
  return pool;
}

// FP-13, FP-14
Pool StatedDice::pool_to_add(int dice, const Amount& amount) const {
  if (facts_.contains("keep-highest") && facts_.contains("keep-lowest")) {
    throw Error("keep-lowest", "keep the highest or the lowest, not both");
  }
  return {.dice = dice,
          .die = amount.die,
          .keep = number_or(facts_, "keep-highest", -number_or(facts_, "keep-lowest", 0))};
}

Amount StatedDice::amount_of(const Value* dice) const {
  if (dice == nullptr) return {1, die()};
  const int* number = std::get_if<int>(dice);
  return number != nullptr ? Amount{*number, die()} : read_amount(*dice);
}

int StatedDice::how_many(Table& table) const {
  const Value* stated = find(facts_, "dice");
  if (stated == nullptr || std::holds_alternative<int>(*stated)) {
    return table.rule("dice", Sum{number_or(facts_, "dice", 1), "as stated", "FP-2"});
  }
  const int rolled = std::max(0, roll(table, "dice-roll", read_amount(*stated)));
  return table.rule("dice", Sum{rolled, "rolled on " + to_string(*stated), "FP-15"});
}

int StatedDice::need(int stated, Table& table, int plus) const {
  const int added = modifier() + plus;
  const std::string reason = fmt::format("for {:+} on the roll", added);
  return table.rule("need",
                    Sum{stated, "as stated", "FP-3"}.add_if(added != 0, -added, reason, "FP-3"));
}

Pool StatedDice::pool(int dice, int stated_need, Table& table) const {
  for (const char* keep : {"keep-highest", "keep-lowest"}) {
    if (facts_.contains(keep)) throw Error(keep, "dice are kept only when they are added up");
  }
  Pool pool = pool_needing(dice, need(stated_need, table), "reroll");
  pool.extra = extra_dice(facts_);
  return pool;
}

Pool StatedDice::total(Table& table) const {
  const Amount stated = amount();
  Pool pool = pool_to_add(table.rule("dice", Sum{stated.dice, "as stated", "FP-2"}), stated);
  if (rerolls("ones")) pool.again = exactly(1);
  return pool;
}

Named<Value> dice_from_faces(const Action& action) {
  // With extra dice, the faces are more than the dice.
  for (const char* name : {"dice", "target-dice", "extra", kPresetWord, kWeaponWord}) {
    if (action.facts.contains(name) || action.rulings.contains(name)) return {};
  }
  const auto faces = [&](const char* step) {
    const Roll* roll = find(action.rolls, step);
    return roll != nullptr ? static_cast<int>(roll->faces.size()) : 0;
  };
  const int theirs = faces("target-roll");
  const int own = std::max(faces("hit"), faces("roll"));
  if (own <= 1 && theirs <= 1) return {};
  Named<Value> facts{{"dice", own > 0 ? own : theirs}};
  if (own > 0 && theirs > 0 && theirs != own) facts["target-dice"] = theirs;
  return facts;
}

FieldType dice_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, kMaxDice).such_as({2, 3, 4, 6});
}

FieldType die_field(std::string_view label) {
  return field::text("die", label).shaped_by(tidy_die).such_as({"d6", "d8", "d10", "average"});
}

FieldType success_field(std::string_view label) {
  return field::choice("success", label, {"at-least", "at-most"});
}

FieldType need_field(std::string_view name, std::string_view label) {
  FieldType need = field::number(name, label, 0, kHighestTotal).such_as({3, 4, 5}).or_more();
  need.stated_by_plus = {"success", "at-least"};
  return need;
}

FieldType modifier_field(std::string_view name, std::string_view label) {
  return field::number(name, label, -kHighestTotal, kHighestTotal).such_as({1, -1});
}

FieldType purpose_field() {
  return field::text("for", "What it is for").such_as({"skirmishing", "the ford"});
}

FieldType reroll_field(std::string_view name, std::string_view label) {
  return field::choice(name, label, {"ones", "failed", "successful"});
}

StepType dice_step() { return {"dice-roll", "How many dice"}; }

std::vector<FieldType> keep_facts() {
  return {
      field::number("keep-highest", "Keep only the highest, how many", 1, kMaxDice).such_as({1, 2}),
      field::number("keep-lowest", "Keep only the lowest, how many", 1, kMaxDice).such_as({1, 2})};
}

std::vector<FieldType> total_facts() {
  return {dice_field("dice", "Dice").or_else(1).or_dice(), die_field("Die, if not the usual"),
          modifier_field("modifier", "Added to the roll")};
}

std::vector<FieldType> pool_facts() {
  std::vector<FieldType> facts = total_facts();
  facts.push_back(success_field("High or low, if not as usual"));
  facts.push_back(field::choice("extra", "The top face earns another die", {"once", "chain"}));
  facts.push_back(reroll_field("reroll", "Re-roll"));
  return facts;
}

}  // namespace adjutant::rules::free_play
