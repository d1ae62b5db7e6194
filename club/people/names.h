// People's names, which are the authors of events and the audiences of personal secrets.
#pragma once

#include <cstddef>
#include <string>

namespace adjutant::club {

inline constexpr std::size_t kMaxMemberNameBytes = 64;

// The name in its one spelling. Nothing invisible may be in it, or two names could look alike.
std::string checked_name(const std::string& typed);

}  // namespace adjutant::club
