// Dice as the scribe describes them.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/free_play/free_play.h"
#include "rules/text.h"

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
  return die.average ? "average" : spell(die);
}

int number_or(const Named<Value>& facts, std::string_view name, int otherwise) {
  const Value* value = find(facts, name);
  return value != nullptr ? std::get<int>(*value) : otherwise;
}

Pool::Extra extra_dice(const Named<Value>& facts) {
  const Value* extra = find(facts, "extra");
  if (extra == nullptr) return Pool::Extra::none;
  return spell(*extra) == "once" ? Pool::Extra::once : Pool::Extra::chain;
}

}  // namespace

std::string StatedDice::fact_or_option(const char* name) const {
  const Value* fact = find(facts_, name);
  return fact != nullptr ? spell(*fact) : battle_.option(name);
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

int StatedDice::how_many(Table& table) const {
  return table.rule("dice", Sum{number_or(facts_, "dice", 1), "as stated", "FP-2"});
}

int StatedDice::need(int stated, Table& table) const {
  const std::string reason = fmt::format("for {:+} on the roll", modifier());
  return table.rule("need", Sum{stated, "as stated", "FP-3"}.add_if(modifier() != 0, -modifier(),
                                                                    reason, "FP-3"));
}

Pool StatedDice::pool(int stated_need, Table& table) const {
  const int dice = how_many(table);
  return {dice, die(), faces_that_make(need(stated_need, table)), extra_dice(facts_)};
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
  return field::number(name, label, 0, kHighestTotal).such_as({3, 4, 5});
}

FieldType modifier_field(std::string_view name, std::string_view label) {
  return field::number(name, label, -kHighestTotal, kHighestTotal).such_as({1, -1});
}

FieldType purpose_field() {
  return field::text("for", "What it is for").such_as({"skirmishing", "the ford"});
}

std::vector<FieldType> total_facts() {
  return {dice_field("dice", "Dice").or_else(1), die_field("Die, if not the usual"),
          modifier_field("modifier", "Added to the roll")};
}

std::vector<FieldType> pool_facts() {
  std::vector<FieldType> facts = total_facts();
  facts.push_back(success_field("High or low, if not as usual"));
  facts.push_back(field::choice("extra", "The top face earns another die", {"once", "chain"}));
  return facts;
}

}  // namespace adjutant::rules::free_play
