// A number that explains itself: a list of terms, each with its reason and its rule.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "rules/resolution.h"

namespace adjutant::rules {

// A simulation reads only the total, so a sum of the usual size holds its words in place, and makes
// no strings until `terms` is called.
class Sum {
 public:
  Sum();
  Sum(int value, std::string_view reason, RuleId rule);

  Sum& add(int value, std::string_view reason, RuleId rule);
  Sum& add_if(bool applies, int value, std::string_view reason, RuleId rule) {
    return applies ? add(value, reason, rule) : *this;
  }
  Sum& add(const Sum& more);
  [[nodiscard]] int total() const;
  [[nodiscard]] std::vector<Term> terms() const;
  // Of the first term, if there is one. It lasts as long as the sum.
  [[nodiscard]] std::string_view reason() const;

 private:
  // Its reason and then its rule follow those of the term before, in `letters_`.
  struct HeldTerm {
    int value;
    std::uint8_t reason_size;
    std::uint8_t rule_size;
  };

  template <class Visit>
  void each_term(const Visit& visit) const;

  std::int64_t total_ = 0;
  std::uint8_t terms_held_ = 0;
  std::uint8_t letters_used_ = 0;
  std::array<HeldTerm, 6> held_;
  std::array<char, 160> letters_;
  std::vector<Term> rest_;  // from the first term for which there was no room
};

}  // namespace adjutant::rules
