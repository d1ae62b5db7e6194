// Where the other devices in the hall can reach this server.
#pragma once

#include <string>
#include <vector>

namespace adjutant::api {

// How the server listens.
struct Listening {
  std::string host = "127.0.0.1";
  bool tls = false;
};

// Such as "http://192.168.1.20:1777", the likeliest first, and none for a server on loopback. The
// port is that of `host_header`, by which the caller has just reached the server.
std::vector<std::string> network_urls(const Listening& listening, const std::string& host_header);

}  // namespace adjutant::api
