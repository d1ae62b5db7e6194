// People's names, which are the authors of events and the audiences of personal secrets.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace adjutant::club {

inline constexpr std::size_t kMaxMemberNameBytes = 64;

// The name in its one spelling. Nothing invisible may be in it, or two names could look alike.
std::string checked_name(const std::string& typed);

// Whatever the letter case, in any script: a phone capitalises a name, and a laptop does not.
bool same_name(std::string_view a, std::string_view b);

}  // namespace adjutant::club
