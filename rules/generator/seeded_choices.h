// The generator's choices: seeded, and the same on every machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rules/battle.h"
#include "rules/field.h"

namespace adjutant::rules::generator {

class SeededChoices {
 public:
  explicit SeededChoices(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits();
  int between(int lowest, int highest);
  bool one_in(int chances) { return between(1, chances) == 1; }

  template <class T>
  T one_of(const std::vector<T>& all) {
    return all.at(bits() % all.size());
  }

  template <class T>
  std::vector<T> shuffled(std::vector<T> all) {
    for (std::size_t left = all.size(); left > 1; --left) {
      std::swap(all[left - 1], all[bits() % left]);
    }
    return all;
  }

  // A plausible value as it would be typed, or none if the battle has nothing to name. Units,
  // sides and leaders are picked by the field's role towards `actor`, if there is one.
  std::optional<std::string> value_for(const FieldType& field, const Battle& battle,
                                       const Unit* actor);

 private:
  std::optional<std::string> some_of(std::vector<std::string> names, int most);

  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace adjutant::rules::generator
