#include "replay/analysis/sampled_guesses.h"

#include <algorithm>
#include <numeric>

#include "replay/analysis/redeal.h"

namespace adjutant::replay {
namespace {

// Draws for a recount are numbered apart from the step's own missing dice.
constexpr int kFirstRecountDraw = 1'000'000;

}  // namespace

int GradeCounts::total() const { return std::accumulate(runs.begin(), runs.end(), 0); }

Grade GradeCounts::commonest() const {
  return static_cast<Grade>(runs.rend() - std::max_element(runs.rbegin(), runs.rend()) - 1);
}

std::vector<rules::Value> plausible_values(const rules::FieldType& type,
                                           std::vector<rules::Value> known) {
  using Kind = rules::FieldType::Kind;
  if (type.kind == Kind::flag) return {"no", "yes"};
  if (type.kind == Kind::choice) return {type.choices.begin(), type.choices.end()};
  known.insert(known.end(), type.examples.begin(), type.examples.end());
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());

  std::int64_t low = 0;
  std::int64_t high = std::ssize(known) - 1;
  const bool numbers = type.kind == Kind::number;
  if (numbers) {
    std::erase_if(known, [](const rules::Value& one) { return !std::holds_alternative<int>(one); });
    // Fewer than two known values say nothing of how far they range.
    const bool whole_range = known.size() < 2 && type.max - type.min < kMaxPlausibleValues;
    if (known.empty() && !whole_range) return {};
    low = whole_range ? type.min : std::max(type.min, std::get<int>(known.front()) - 1);
    high = whole_range ? type.max : std::min(type.max, std::get<int>(known.back()) + 1);
  }
  const std::int64_t count = std::min<std::int64_t>(high - low + 1, kMaxPlausibleValues);
  std::vector<rules::Value> values;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t at = count == 1 ? low : low + (high - low) * i / (count - 1);
    values.push_back(numbers ? rules::Value{static_cast<int>(at)} : known[at]);
  }
  return values;
}

SampledGuesses::SampledGuesses(const History& history, std::vector<Unknown>& unknowns,
                               std::uint64_t seed, int run)
    : history_(history), unknowns_(unknowns), seed_(rules::seed_for(seed, run)), run_(run) {}

rules::Draw SampledGuesses::dice(std::uint64_t number) {
  return [this, number](std::string_view step, int index, int sides) {
    rolled_dice_ = true;
    return rules::seeded_draw(rules::seed_for(seed_, number))(step, index, sides);
  };
}

void SampledGuesses::settle(rules::Throw& thrown, const rules::Roll& roll,
                            const rules::Draw& draw) {
  int draws = kFirstRecountDraw;
  redeal(thrown, roll, [&](int limit) { return draw(thrown.step, draws++, limit); });
}

std::optional<rules::Value> SampledGuesses::answer(const rules::Prompt& prompt,
                                                   const rules::Action& action, ActionId id) {
  const bool cell = prompt.kind == rules::Prompt::Kind::cell;
  if (!cell && !id) {
    // Nobody can be asked about a check that was never entered, so its decisions go by chance.
    const std::vector<rules::Value> values = values_for(prompt, action);
    if (values.empty()) return std::nullopt;
    return values[dice(0)(prompt.field, 0, static_cast<int>(values.size()))];
  }
  auto unknown = std::find_if(unknowns_.begin(), unknowns_.end(), [&](const Unknown& one) {
    return one.prompt.field == prompt.field && (cell || one.action == id);
  });
  if (unknown == unknowns_.end()) {
    unknown = unknowns_.insert(unknown, {prompt, id, values_for(prompt, action)});
    unknown->grades.resize(unknown->values.size());
  }
  if (!unknown->action) unknown->action = id;
  const auto count = static_cast<int>(unknown->values.size());
  if (count == 0) return std::nullopt;

  // The first unknown takes its values in turn. So do the rest at first, so that all the lowest and
  // all the highest are tried together; then they are mixed.
  const std::size_t index = unknown - unknowns_.begin();
  const int value =
      index == 0 || run_ < count ? run_ % count : rules::seeded_draw(seed_)(prompt.field, 0, count);
  taken_[index] = value;
  return unknown->values[value];
}

void SampledGuesses::count(Grade grade) {
  for (const auto& [unknown, value] : taken_) ++unknowns_[unknown].grades[value][grade];
}

std::vector<rules::Value> SampledGuesses::values_for(const rules::Prompt& prompt,
                                                     const rules::Action& action) const {
  if (!prompt.choices.empty()) return {prompt.choices.begin(), prompt.choices.end()};
  const rules::System& system = history_.system();
  if (prompt.kind != rules::Prompt::Kind::cell) {
    const auto* type = rules::find_named(system.action(action.verb).decisions, prompt.field);
    return type != nullptr ? plausible_values(*type, {}) : std::vector<rules::Value>{};
  }
  const rules::ChartType& chart = system.chart(prompt.cell.chart);
  std::vector<rules::Value> known;
  for (const rules::ChartType::Published& cell : chart.published) known.push_back(cell.value);
  for (const auto& [cell, entry] : history_.first_cells()) {
    if (cell.chart == chart.name) known.push_back(entry.value);
  }
  return plausible_values(chart.value, std::move(known));
}

}  // namespace adjutant::replay
