#include "support/http_client.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace adjutant::test_support {
namespace {

constexpr timeval kLongestSilence{.tv_sec = 60};
constexpr std::string_view kLineEnd = "\r\n";
constexpr std::string_view kVersion = "HTTP/1.1 ";

[[noreturn]] void fail(const char* doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

std::string lower_case(std::string_view text) {
  std::string lowered;
  for (const unsigned char letter : text) lowered += static_cast<char>(std::tolower(letter));
  return lowered;
}

// Splits "name: value", as both headers and events write it.
std::pair<std::string, std::string> split_field(const std::string& line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string::npos) throw std::runtime_error("not a field: " + line);
  return {line.substr(0, colon), line.substr(line[colon + 1] == ' ' ? colon + 2 : colon + 1)};
}

}  // namespace

std::string HttpReply::header(std::string_view name) const {
  const auto found = headers.find(lower_case(name));
  return found == headers.end() ? "" : found->second;
}

HttpConnection::HttpConnection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &kLongestSilence, sizeof kLongestSilence);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &kLongestSilence, sizeof kLongestSilence);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(port)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    close(socket_);
    fail("connecting");
  }
}

HttpConnection::HttpConnection(HttpConnection&& other) noexcept
    : socket_(std::exchange(other.socket_, -1)),
      received_(std::move(other.received_)),
      stream_text_(std::move(other.stream_text_)) {}

HttpConnection::~HttpConnection() {
  if (socket_ >= 0) close(socket_);
}

void HttpConnection::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail("sending");
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

void HttpConnection::stop_sending() const { shutdown(socket_, SHUT_WR); }

HttpReply HttpConnection::read_head() {
  const std::string first = take_line();
  if (!first.starts_with(kVersion)) throw std::runtime_error("not a status line: " + first);
  HttpReply reply{.status = std::stoi(first.substr(kVersion.size()))};
  for (std::string line = take_line(); !line.empty(); line = take_line()) {
    const auto [name, value] = split_field(line);
    std::string& all = reply.headers[lower_case(name)];
    all += (all.empty() ? "" : ", ") + value;
  }
  return reply;
}

HttpReply HttpConnection::read_reply() {
  HttpReply reply = read_head();
  if (reply.header("Transfer-Encoding") == "chunked") {
    for (std::string chunk; !(chunk = read_chunk()).empty();) reply.body += chunk;
  } else if (const std::string length = reply.header("Content-Length"); !length.empty()) {
    reply.body = take(std::stoul(length));
  }
  return reply;
}

std::string HttpConnection::read_chunk() {
  constexpr int kHexadecimal = 16;
  std::string chunk = take(std::stoul(take_line(), nullptr, kHexadecimal));
  if (!take_line().empty()) throw std::runtime_error("a chunk is longer than it says");
  return chunk;
}

std::string HttpConnection::read_until_closed() {
  while (receive()) {
  }
  return take(received_.size());
}

std::optional<ReceivedEvent> HttpConnection::next_event() {
  ReceivedEvent event;
  while (const std::optional<std::string> line = take_stream_line()) {
    if (!line->empty()) {
      const auto [name, value] = split_field(*line);
      if (name == "id") event.id = value;
      if (name == "event") event.name = value;
      if (name == "data") event.data += value + '\n';
    } else if (!event.data.empty()) {
      event.data.pop_back();
      return event;
    }
  }
  return std::nullopt;
}

bool HttpConnection::closed_by_server() { return received_.empty() && !receive(); }

bool HttpConnection::receive() {
  std::array<char, 16384> bytes;
  ssize_t count = 0;
  do {
    count = recv(socket_, bytes.data(), bytes.size(), 0);
  } while (count < 0 && errno == EINTR);
  if (count < 0 && errno != ECONNRESET) fail("receiving");
  if (count <= 0) return false;
  received_.append(bytes.data(), static_cast<std::size_t>(count));
  return true;
}

std::string HttpConnection::take(std::size_t count) {
  while (received_.size() < count) {
    if (!receive()) throw std::runtime_error("the server closed the connection inside a body");
  }
  std::string taken = received_.substr(0, count);
  received_.erase(0, count);
  return taken;
}

std::string HttpConnection::take_line() {
  while (received_.find(kLineEnd) == std::string::npos) {
    if (!receive()) throw std::runtime_error("the server closed the connection");
  }
  std::string line = take(received_.find(kLineEnd));
  take(kLineEnd.size());
  return line;
}

std::optional<std::string> HttpConnection::take_stream_line() {
  while (stream_text_.find('\n') == std::string::npos) {
    const std::string chunk = read_chunk();
    if (chunk.empty()) return std::nullopt;
    stream_text_ += chunk;
  }
  std::string line = stream_text_.substr(0, stream_text_.find('\n'));
  stream_text_.erase(0, line.size() + 1);
  return line;
}

HttpClient::HttpClient(int port, HttpHeaders headers) : port_(port), headers_(std::move(headers)) {
  headers_.emplace("Host", "127.0.0.1:" + std::to_string(port));
}

HttpReply HttpClient::request(std::string_view method, std::string_view target,
                              std::string_view body, HttpHeaders headers) const {
  HttpConnection connection = start(method, target, body, std::move(headers));
  return method == "HEAD" ? connection.read_head() : connection.read_reply();
}

HttpReply HttpClient::get(std::string_view target, HttpHeaders headers) const {
  return request("GET", target, "", std::move(headers));
}

HttpReply HttpClient::post(std::string_view target, std::string_view body,
                           HttpHeaders headers) const {
  if (!headers_.contains("Content-Type")) headers.emplace("Content-Type", "application/json");
  return request("POST", target, body, std::move(headers));
}

HttpStream HttpClient::stream(std::string_view target, HttpHeaders headers) const {
  HttpConnection connection = start("GET", target, "", std::move(headers));
  HttpReply reply = connection.read_head();
  if (const std::string length = reply.header("Content-Length"); !length.empty()) {
    reply.body = connection.take(std::stoul(length));
  }
  return {std::move(reply), std::move(connection)};
}

HttpConnection HttpClient::start(std::string_view method, std::string_view target,
                                 std::string_view body, HttpHeaders headers) const {
  headers.insert(headers_.begin(), headers_.end());
  if (!body.empty()) headers.emplace("Content-Length", std::to_string(body.size()));
  std::string text = std::string(method) + ' ' + std::string(target) + " HTTP/1.1\r\n";
  for (const auto& [name, value] : headers) text += name + ": " + value + "\r\n";
  HttpConnection connection(port_);
  connection.send(text.append(kLineEnd).append(body));
  return connection;
}

}  // namespace adjutant::test_support
