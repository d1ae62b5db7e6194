#include "api/http/transport/socket.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "api/http/transport/server.h"

namespace adjutant::api::http {
namespace {

void turn_on(const Socket& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.descriptor(), level, option, &on, sizeof on);
}

std::string listen_failure(int error) {
  switch (error) {
    case EADDRINUSE: return "the port is in use. Stop the other server, or choose another port";
    case EADDRNOTAVAIL: return "that is not an address of this machine";
    case EACCES: return "this user may not use that port. Choose one above 1023";
    default: return std::generic_category().message(error);
  }
}

struct Endpoint {
  std::array<char, NI_MAXHOST> address{};
  std::array<char, NI_MAXSERV> port{};
};

// `ask` is getsockname or getpeername. Both texts are empty if it fails.
Endpoint endpoint(int descriptor, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  Endpoint found;
  if (ask(descriptor, address, &size) == 0) {
    getnameinfo(address, size, found.address.data(), found.address.size(), found.port.data(),
                found.port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  }
  return found;
}

}  // namespace

std::string_view host_in(std::string_view authority) {
  const std::size_t after_brackets = authority.starts_with('[') ? authority.find(']') : 0;
  return authority.substr(0, authority.find(':', after_brackets));
}

bool is_ip_address(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const int family = text.find(':') == std::string_view::npos ? AF_INET : AF_INET6;
  in6_addr parsed{};
  return inet_pton(family, std::string(text).c_str(), &parsed) == 1;
}

bool is_loopback(std::string_view host) {
  if (host == "localhost" || host == "::1") return true;
  return (host.starts_with("127.") || host.starts_with("::ffff:127.")) && is_ip_address(host);
}

Socket::~Socket() {
  if (valid()) close(descriptor_);
}

// cpp-httplib's own listener sets SO_REUSEPORT, which lets a second server take half of the first
// one's clients, and queues only 5 connections.
Socket Socket::listen(const std::string& host, int port) {
  const auto failure = [&](std::string_view cause) {
    return StartError(fmt::format("cannot listen on {} port {}: {}", host, port, cause));
  };
  if (port < 0 || port > kHighestPort) throw failure("a port is a number from 0 to 65535");

  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int lookup = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first);
  if (lookup != 0) throw failure(gai_strerror(lookup));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, freeaddrinfo);

  int error = 0;
  // A port in use ends the search: the host's other address would hide the clash.
  for (const addrinfo* at = first; at != nullptr && error != EADDRINUSE; at = at->ai_next) {
    Socket listener(socket(at->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (listener.valid()) {
      turn_on(listener, SOL_SOCKET, SO_REUSEADDR);  // A restart need not wait for old connections.
      if (bind(listener.descriptor_, at->ai_addr, at->ai_addrlen) == 0 &&
          ::listen(listener.descriptor_, SOMAXCONN) == 0) {
        return listener;
      }
    }
    error = errno;
  }
  throw failure(listen_failure(error));
}

Socket Socket::accept() const {
  Socket client(accept4(descriptor_, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  // cpp-httplib writes headers and body apart, so Nagle's algorithm would hold the body back until
  // the client's delayed acknowledgement.
  if (client.valid()) turn_on(client, IPPROTO_TCP, TCP_NODELAY);
  return client;
}

int Socket::local_port() const { return std::stoi(endpoint(descriptor_, getsockname).port.data()); }

std::string Socket::peer_address() const {
  return endpoint(descriptor_, getpeername).address.data();
}

}  // namespace adjutant::api::http
