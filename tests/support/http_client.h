// A small HTTP/1.1 client for tests of a server on loopback. Link adjutant_http_client.
//
// It shares no code with the server, and sends exactly what it is given. Anything unexpected, such
// as a reply cut short or a minute of silence, throws std::runtime_error.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace adjutant::test_support {

using HttpHeaders = std::map<std::string, std::string>;

struct HttpReply {
  int status = 0;
  HttpHeaders headers;  // The names are in lower case.
  std::string body;

  // Ignores the name's letter case. Empty if there is no such header.
  [[nodiscard]] std::string header(std::string_view name) const;
};

struct ReceivedEvent {
  std::string id;
  std::string name;
  std::string data;
  bool operator==(const ReceivedEvent&) const = default;
};

// One connection, for streams and for tests of the protocol itself.
class HttpConnection {
 public:
  explicit HttpConnection(int port);
  HttpConnection(HttpConnection&& other) noexcept;
  ~HttpConnection();

  void send(std::string_view bytes) const;
  void stop_sending() const;

  HttpReply read_head();   // The status and headers alone.
  HttpReply read_reply();  // With the body.
  // After `read_head`: the next piece of a chunked body, which is empty at the end.
  std::string read_chunk();
  // After `read_head`: a body that has neither a length nor chunks.
  std::string read_until_closed();
  // After `read_head`: the next server-sent event, or nothing at the stream's end.
  std::optional<ReceivedEvent> next_event();
  // Waits, and is true if the server closes the connection with nothing more to say.
  bool closed_by_server();

 private:
  friend class HttpClient;

  bool receive();
  std::string take(std::size_t count);
  std::string take_line();
  std::optional<std::string> take_stream_line();

  int socket_;
  std::string received_;
  std::string stream_text_;
};

struct HttpStream {
  HttpReply reply;  // Has a body only if the server answered with something other than a stream.
  HttpConnection connection;

  std::optional<ReceivedEvent> next() { return connection.next_event(); }
};

// Makes a connection for each request, so threads may share one client.
class HttpClient {
 public:
  // The headers go with every request that does not give its own of that name.
  explicit HttpClient(int port, HttpHeaders headers = {});

  HttpReply request(std::string_view method, std::string_view target, std::string_view body = "",
                    HttpHeaders headers = {}) const;
  HttpReply get(std::string_view target, HttpHeaders headers = {}) const;
  // Content-Type is application/json, unless given.
  HttpReply post(std::string_view target, std::string_view body, HttpHeaders headers = {}) const;
  [[nodiscard]] HttpStream stream(std::string_view target, HttpHeaders headers = {}) const;

 private:
  [[nodiscard]] HttpConnection start(std::string_view method, std::string_view target,
                                     std::string_view body, HttpHeaders headers) const;

  int port_;
  HttpHeaders headers_;
};

}  // namespace adjutant::test_support
