// A rule pack: one TOML file that describes a game. docs/pack-reference.md defines the language.
//
// Every name and type is checked as the pack is read, and its formulas always give a value, so a
// pack that has loaded cannot fail in a game. Games store their pack's text: whatever format 1
// accepts today must go on being accepted, and mean the same.
#pragma once

#include <cstddef>
#include <string_view>

#include "rules/resolver.h"

namespace adjutant::rules {

inline constexpr int kPackFormat = 1;
inline constexpr std::size_t kMaxPackBytes = std::size_t{128} << 10;

// Throws Errors, with every mistake by line. A byte order mark and Windows line ends are forgiven.
SystemPtr read_pack(std::string_view toml);

}  // namespace adjutant::rules
