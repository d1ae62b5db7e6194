// Where the other devices in the hall can reach this server.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/http/transport/proxy.h"

namespace adjutant::api {

// How the server listens.
struct Listening {
  std::string host = "127.0.0.1";
  bool tls = false;
  std::optional<http::PublicUrl> public_url;
  std::string avahi_socket;  // If empty, Avahi is not asked.
};

// Such as "http://192.168.1.20:1777", the likeliest first and any .local name last. A server with a
// public URL has that alone, and otherwise one on loopback has none. The port is that of
// `host_header`, by which the caller has just reached the server.
std::vector<std::string> network_urls(const Listening& listening, const std::string& host_header);

}  // namespace adjutant::api
