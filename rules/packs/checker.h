// Checks the names and types of a formula, and says in plain words what is wrong with it.
#pragma once

#include <optional>
#include <string_view>

#include "rules/packs/model.h"

namespace adjutant::rules::packs {

// Throws Error. Where a word is wanted, the words that it can be need no quotes. A word type that
// lists none takes any. The pack gains any new words.
Formula check_formula(std::string_view text, const std::optional<Type>& wanted, const Scope& scope,
                      Pack& pack);

// Whether formulas give this name a meaning of their own.
bool is_formula_word(std::string_view name);

}  // namespace adjutant::rules::packs
