// The name under which Avahi announces this machine, which stays the same when its address changes.
#pragma once

#include <optional>
#include <string>

namespace adjutant::api {

// Where the daemon answers the C library's own look-ups.
inline constexpr const char* kAvahiSocket = "/run/avahi-daemon/socket";

// Such as "laptop.local", for one of this machine's addresses. Nothing if no daemon listens at the
// socket, or it has not named the address within a second.
std::optional<std::string> avahi_name(const std::string& socket_path, const std::string& address);

}  // namespace adjutant::api
