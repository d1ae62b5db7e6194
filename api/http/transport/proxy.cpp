#include "api/http/transport/proxy.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "api/http/header_values.h"
#include "api/http/transport/socket.h"
#include "api/http/url.h"

namespace adjutant::api::http {
namespace {

bool is_host_name(std::string_view host) {
  return !host.empty() && std::all_of(host.begin(), host.end(), is_unreserved);
}

// ":8080" as a browser writes it, which is not at all for the scheme's own port.
std::string port_in_origin(std::string_view after_host, bool tls) {
  if (after_host.empty()) return {};
  const std::string digits(after_host.substr(1));
  const bool numeric = after_host.starts_with(':') && !digits.empty() && digits.size() <= 5 &&
                       digits.find_first_not_of("0123456789") == std::string::npos;
  const int port = numeric ? std::stoi(digits) : 0;
  if (port < 1 || port > kHighestPort) {
    throw std::invalid_argument("its port must be a number from 1 to 65535");
  }
  return port == (tls ? 443 : 80) ? "" : ':' + std::to_string(port);
}

}  // namespace

PublicUrl read_public_url(std::string_view text) {
  const bool tls = lower_case(text).starts_with("https://");
  if (!tls && !lower_case(text).starts_with("http://")) {
    throw std::invalid_argument("it must start with http:// or https://");
  }
  text.remove_prefix(text.find('/') + 2);
  const std::string authority = lower_case(text.substr(0, text.find('/')));
  const std::string_view host = host_in(authority);
  if (!is_host_name(host) && !is_ip_address(host)) {
    throw std::invalid_argument("its host must be an IP address or a name in ASCII");
  }

  std::string path(text.substr(authority.size()));
  while (path.ends_with('/')) path.pop_back();
  const auto allowed = [](char byte) { return byte == '/' || is_unreserved(byte); };
  if (!std::all_of(path.begin(), path.end(), allowed) || path.find("//") != std::string::npos ||
      path.find("/.") != std::string::npos) {
    throw std::invalid_argument("its path must be plain, such as /adjutant, with nothing after it");
  }
  return {(tls ? "https://" : "http://") + std::string(host) +
              port_in_origin(std::string_view(authority).substr(host.size()), tls),
          path};
}

void see_through_proxy(const PublicUrl& url, Request& request) {
  if ((request.path + '/').starts_with(url.path + '/')) request.path.erase(0, url.path.size());
  if (!is_loopback(request.client_address)) return;
  // The proxy adds the last. Any before it are the client's own word.
  const std::string forwarded = request.header("X-Forwarded-For").value_or("");
  const std::vector<std::string_view> hops = list_items(forwarded);
  if (!hops.empty() && is_ip_address(hops.back())) request.client_address = hops.back();
}

}  // namespace adjutant::api::http
