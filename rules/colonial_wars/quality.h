// Figures counted by their quality die (CW-1), and the way a scribe writes them: "d10" is all of
// them, "1d12,3d8" is four figures, and "1d12,d10" is one master with the rest veterans.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "rules/table/table.h"

namespace adjutant::rules::colonial_wars {

// Best first.
inline constexpr std::array kQualityDice{kD12, kD10, kD8, kD6};

// The counters that show a mixed unit's figures of each die, in the same order.
inline constexpr std::array<CounterKey, kQualityDice.size()> kQualityCounters{
    {{"d12"}, {"d10"}, {"d8"}, {"d6"}}};

class Mix {
 public:
  Mix() = default;
  Mix(Figures figures, Die die) { (*this)[die] = figures; }

  Figures& operator[](Die die);
  Figures operator[](Die die) const;
  [[nodiscard]] Figures total() const;
  [[nodiscard]] bool mixed() const;
  // With no figures, these two give the standard d10.
  [[nodiscard]] Die best_die() const;
  [[nodiscard]] Die usual_die() const;

  [[nodiscard]] Mix best(Figures figures) const;
  [[nodiscard]] Mix weakest(Figures figures) const;
  // The best so many, made up with the usual die if there are too few.
  [[nodiscard]] Mix resized(Figures figures) const;

  Mix operator+(const Mix& more) const;
  Mix operator-(const Mix& fewer) const;
  Mix operator&(const Mix& other) const;  // those that both have
  Mix operator*(int times) const;
  bool operator==(const Mix&) const = default;

 private:
  std::array<Figures, kQualityDice.size()> figures_{};
};
// "1d12,3d8"
std::string to_string(const Mix& mix);
// "one d12 figure and three d8 figures"
std::string mix_in_words(const Mix& mix);
// For a memo that holds a mix (keys.h).
Value to_value(const Mix& mix);
bool from_value(const Value& value, Mix& mix);

FieldType mix_field(std::string_view name, std::string_view label);
// A mix, or a plain number of figures, which stands for the best so many.
FieldType figures_field(std::string_view name, std::string_view label);
FieldType die_field(std::string_view name, std::string_view label);

// The figures that `text` describes. Throws Error unless they come to `figures`.
Mix exact_mix(std::string_view field, std::string_view text, Figures figures);
// The unit's figures as it now stands. They always add up to its strength.
Mix roster(const Unit& unit);
Die leaders_die(const Unit& unit);
// Those of the unit's figures that the text of a `figures_field` picks out.
Mix picked(const Unit& unit, std::string_view text, Table& table);
// So many figures from `among`: those that the decision names, and then the weakest.
Mix chosen(const Unit& unit, const Mix& among, Figures figures, std::string_view decision,
           Table& table);
// Records who is now in the unit. A mixed unit also shows them as counters.
Effects set_roster(const Unit& unit, const Mix& now);

// The name under which one kind of die is rolled: "hit" if the pool has no other, else "hit-d8".
std::string step_for(std::string_view step, const Mix& pool, Die die, const Table& table);
// Whether what the action states for `step` could come from `dice`: no face or kind of die that
// they lack, and no more hits than dice. `rolled_by` also allows no more faces than dice.
bool could_roll(std::string_view step, const Mix& dice, const Table& table);
bool rolled_by(std::string_view step, const Mix& dice, const Table& table);
// The hits that the action states for `step`, if it gives them in place of faces.
std::optional<int> hits_counted(std::string_view step, const Table& table);
// A step that is rolled on quality dice.
StepType quality_step(std::string name, std::string label, std::string one, std::string many,
                      std::string rolled_for = "unit");

}  // namespace adjutant::rules::colonial_wars
