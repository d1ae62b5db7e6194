#include "api/access/addresses.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>

#include "api/access/avahi.h"
#include "api/http/transport/socket.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

// IPv4 alone: every hall's router hands it out, and it makes the smaller QR code.
std::vector<std::string> interface_addresses() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  std::vector<std::string> addresses;
  for (const ifaddrs* link = first; link != nullptr; link = link->ifa_next) {
    const bool live = (link->ifa_flags & IFF_RUNNING) != 0 && (link->ifa_flags & IFF_LOOPBACK) == 0;
    if (!live || link->ifa_addr == nullptr || link->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    const in_addr& address = reinterpret_cast<const sockaddr_in*>(link->ifa_addr)->sin_addr;
    addresses.emplace_back(::inet_ntop(AF_INET, &address, text.data(), text.size()));
  }
  // Wi-Fi is usually here, while containers and VPNs take the other private ranges.
  std::stable_partition(addresses.begin(), addresses.end(),
                        [](const std::string& address) { return address.starts_with("192.168."); });
  return addresses;
}

std::vector<std::string> hosts_for(const std::string& host) {
  if (host == "0.0.0.0" || host == "::") return interface_addresses();
  if (http::is_loopback(host)) return {};
  return {host};
}

// ":1777", or nothing for the scheme's own port.
std::string port_of(const std::string& host_header) {
  const std::size_t colon = host_header.rfind(':');
  if (colon == std::string::npos) return {};
  const std::optional<int> port = rules::whole_number(host_header.substr(colon + 1));
  return port ? fmt::format(":{}", *port) : "";
}

}  // namespace

std::vector<std::string> network_urls(const Listening& listening, const std::string& host_header) {
  if (listening.public_url) return {listening.public_url->text()};
  std::vector<std::string> urls = hosts_for(listening.host);
  if (!urls.empty() && !listening.avahi_socket.empty()) {
    if (auto name = avahi_name(listening.avahi_socket, urls.front())) urls.push_back(*name);
  }
  for (std::string& url : urls) {
    if (url.find(':') != std::string::npos) url = '[' + url + ']';
    url = fmt::format("{}://{}{}", listening.tls ? "https" : "http", url, port_of(host_header));
  }
  return urls;
}

}  // namespace adjutant::api
