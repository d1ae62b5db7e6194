#include "rules/generator/scribe.h"

#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/table/sampled_table.h"

namespace adjutant::rules::generator {
namespace {

constexpr int kTriesForACell = 8;

// Takes decisions as well as rolling dice.
class ImprovisedTable final : public SampledTable {
 public:
  ImprovisedTable(std::uint64_t seed, const Battle& battle)
      : SampledTable(seeded_draw(seed), Source::simulated), choices_(seed), battle_(battle) {}

  [[nodiscard]] const Named<Value>& decided() const { return decided_; }

 private:
  Value missing_decision(const Prompt& prompt, const FieldType& type) override {
    if (const Value* earlier = find(decided_, prompt.field)) return *earlier;
    const Value* unit = find(action().facts, "unit");
    const Unit* actor = unit != nullptr ? battle_.find(UnitId{to_string(*unit)}) : nullptr;
    const std::optional<std::string> answer = prompt.choices.empty()
                                                  ? choices_.value_for(type, battle_, actor)
                                                  : choices_.one_of(prompt.choices);
    if (!answer) wait_for(prompt);
    return decided_[prompt.field] = read_value(type, prompt.field, *answer);
  }

  SeededChoices choices_;
  const Battle& battle_;
  Named<Value> decided_;
};

}  // namespace

Scribe::Scribe(const System& system, SeededChoices& choices, std::size_t most_units)
    : system_(system), choices_(choices), most_units_(most_units), battle_(system.empty_battle()) {}

void Scribe::write(std::string_view line) {
  notation_ += line;
  notation_ += '\n';
}

void Scribe::go_back(Bookmark bookmark) {
  battle_ = std::move(bookmark.battle);
  notation_.resize(bookmark.length);
}

bool Scribe::log(const Entry& entry) {
  try {
    Action action = read_action(system_, entry);
    const Resolution resolution = improvise(action);
    return keep(action, resolution);
  } catch (const Error& error) {
    objection_ = error.what();
    return false;
  }
}

// Adds to the action the dice and decisions that it lacks.
Resolution Scribe::improvise(Action& action) {
  const Charts none;
  const Scene scene{system_, battle_, none};
  const std::uint64_t seed = choices_.bits();
  for (;;) {
    ImprovisedTable table(seed, battle_);
    Resolution resolution = or_throw(table.resolve(scene, action));
    if (fill_gaps(resolution.working)) continue;
    if (objection_to(resolution) || (table.rolled().empty() && table.decided().empty())) {
      return resolution;
    }
    for (const auto& [step, faces] : table.rolled()) action.rolls[step].faces = faces;
    action.decisions.insert(table.decided().begin(), table.decided().end());
    // A rule may go another way once a step is stated, and the record is what counts.
    resolution = or_throw(TapedTable().resolve(scene, action));
    return fill_gaps(resolution.working) ? or_throw(TapedTable().resolve(scene, action))
                                         : resolution;
  }
}

// Even a cell that the rule could do without is filled. Were it entered later, it would hold for
// the whole game, and change this action after its dice were written.
bool Scribe::fill_gaps(const Working& working) {
  bool filled = false;
  for (const Cell& cell : working.cells) {
    const bool known =
        battle_.charts->contains(cell) || system_.published(cell, battle_) != nullptr;
    if (!known && make_up(cell)) filled = true;
  }
  return filled;
}

bool Scribe::make_up(const Cell& cell) {
  const ChartType& chart = system_.chart(cell.chart);
  // A stand-in has the right chances, so the chart will not doubt it. A house rule may forbid it
  // for odds, but here it is only one more made-up value.
  const auto stand_in =
      chart.stand_in != nullptr ? chart.stand_in(system_.empty_battle(), cell) : std::nullopt;
  for (int tries = 0; tries < kTriesForACell; ++tries) {
    const auto value =
        stand_in ? to_string(*stand_in) : choices_.value_for(chart.value, battle_, nullptr);
    Entry entry{"chart", {{"name", cell.chart}, {"row", cell.row}}};
    if (!cell.column.empty()) entry.fields.push_back({"column", cell.column});
    entry.fields.push_back({"value", value.value_or("")});
    entry.fields.push_back({"made-up", "yes"});
    if (log(entry)) return battle_.charts->contains(cell);
  }
  return false;
}

std::optional<std::string> Scribe::objection_to(const Resolution& resolution) const {
  if (resolution.prompt) return resolution.prompt->text;
  for (const Remark& remark : resolution.working.remarks) {
    if (remark.kind != Remark::Kind::note) return remark.text;
  }
  std::size_t units = battle_.units.size();
  for (const Effect& effect : resolution.effects) {
    const auto* joins = std::get_if<Joins>(&effect);
    if (joins != nullptr && battle_.find(joins->unit.id) == nullptr) ++units;
  }
  if (units > most_units_) return "the table is full";
  return std::nullopt;
}

bool Scribe::keep(const Action& action, const Resolution& resolution) {
  if (auto objection = objection_to(resolution)) {
    objection_ = *std::move(objection);
    return false;
  }
  write(to_string(entry_of(system_, action)));
  apply(battle_, resolution.effects);
  return true;
}

}  // namespace adjutant::rules::generator
