#include "rules/packs/mistakes.h"

#include <algorithm>

#include "rules/packs/limits.h"

namespace adjutant::rules::packs {

void Mistakes::add(int line, std::string_view key, std::string_view problem) {
  if (found_.size() == kMaxMistakes) {
    complete_ = false;
  } else {
    found_.emplace_back(key, problem, std::max(line, 1));
  }
}

void Mistakes::throw_if_any() {
  if (found_.empty()) return;
  std::stable_sort(found_.begin(), found_.end(),
                   [](const Error& a, const Error& b) { return a.line() < b.line(); });
  throw Errors(found_, complete_);
}

}  // namespace adjutant::rules::packs
