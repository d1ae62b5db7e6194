#include "api/access/avahi.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <vector>

#include "api/http/transport/socket.h"
#include "api/http/url.h"
#include "rules/text.h"

namespace adjutant::api {

// One line each way: "RESOLVE-ADDRESS 192.168.1.20", then "+ INTERFACE PROTOCOL NAME" or an error.
// libavahi-client would load D-Bus and its libraries at the start of every command.
std::optional<std::string> avahi_name(const std::string& socket_path, const std::string& address) {
  constexpr timeval kTimeout{.tv_sec = 1};
  sockaddr_un daemon{.sun_family = AF_UNIX};
  socket_path.copy(daemon.sun_path, sizeof daemon.sun_path - 1);
  const http::Socket link(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    ::setsockopt(link.descriptor(), SOL_SOCKET, option, &kTimeout, sizeof kTimeout);
  }
  const std::string question = "RESOLVE-ADDRESS " + address + '\n';
  if (::connect(link.descriptor(), reinterpret_cast<sockaddr*>(&daemon), sizeof daemon) != 0 ||
      ::send(link.descriptor(), question.data(), question.size(), MSG_NOSIGNAL) < 0) {
    return std::nullopt;
  }

  // The daemon closes the connection after its answer.
  std::array<char, 512> answer{};
  ::recv(link.descriptor(), answer.data(), answer.size() - 1, MSG_WAITALL);
  const std::vector<std::string> words = rules::split(answer.data(), " \n");
  if (words.size() != 4 || words.front() != "+") return std::nullopt;
  const std::string name = rules::lower(words.back());
  if (!std::all_of(name.begin(), name.end(), http::is_unreserved)) return std::nullopt;
  return name;
}

}  // namespace adjutant::api
