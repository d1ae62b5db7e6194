// Presets: facts that a club states once under a name, for an action that it logs again and again.
#pragma once

#include <string>
#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

// The verb that defines one, and the fact by which an action names it. An action that does so may
// leave out a required fact, other than its units.
inline constexpr const char* kPresetWord = "preset";
inline constexpr std::size_t kMaxPresets = 100;

// Actions that share their presets, such as two kinds of test.
struct PresetKind {
  std::string name;
  std::vector<std::string> verbs;
};

// Adds the verb, and the fact to those actions. The first kind is the usual one. Facts of one name
// must be read alike in them all.
void add_presets(System& system, const std::vector<PresetKind>& kinds);

// The actions that would give another battle the same ones.
std::vector<Action> presets_in(const Battle& battle);

}  // namespace adjutant::rules
