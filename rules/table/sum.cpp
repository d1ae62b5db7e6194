#include "rules/table/sum.h"

#include <algorithm>
#include <string>

#include "rules/limits.h"

namespace adjutant::rules {

// Defaulted here and not in the header, so that `Sum{}` does not fill the arrays with zeros.
Sum::Sum() = default;

Sum::Sum(int value, std::string_view reason, RuleId rule) { add(value, reason, rule); }

Sum& Sum::add(int value, std::string_view reason, RuleId rule) {
  total_ += value;
  const std::size_t letters = letters_used_ + reason.size() + rule.size();
  if (!rest_.empty() || terms_held_ == held_.size() || letters > letters_.size()) {
    rest_.push_back({value, std::string(reason), std::string(rule)});
    return *this;
  }
  held_[terms_held_++] = {value, static_cast<std::uint8_t>(reason.size()),
                          static_cast<std::uint8_t>(rule.size())};
  char* const after_reason =
      std::copy(reason.begin(), reason.end(), letters_.data() + letters_used_);
  std::copy(rule.begin(), rule.end(), after_reason);
  letters_used_ = static_cast<std::uint8_t>(letters);
  return *this;
}

template <class Visit>
void Sum::each_term(const Visit& visit) const {
  const char* next = letters_.data();
  for (std::size_t i = 0; i < terms_held_; ++i) {
    const HeldTerm& term = held_[i];
    visit(term.value, {next, term.reason_size}, {next + term.reason_size, term.rule_size});
    next += term.reason_size + term.rule_size;
  }
  for (const Term& term : rest_) visit(term.value, term.reason, term.rule);
}

Sum& Sum::add(const Sum& more) {
  if (&more == this) return add(Sum(more));
  more.each_term(
      [&](int value, std::string_view reason, RuleId rule) { add(value, reason, rule); });
  return *this;
}

int Sum::total() const {
  return static_cast<int>(std::clamp<std::int64_t>(total_, -kMaxNumber, kMaxNumber));
}

std::vector<Term> Sum::terms() const {
  std::vector<Term> all;
  all.reserve(terms_held_ + rest_.size());
  each_term([&](int value, std::string_view reason, RuleId rule) {
    all.push_back({value, std::string(reason), std::string(rule)});
  });
  return all;
}

std::string_view Sum::reason() const {
  if (terms_held_ > 0) return {letters_.data(), held_.front().reason_size};
  return rest_.empty() ? std::string_view() : rest_.front().reason;
}

}  // namespace adjutant::rules
