#include "api/http/transport/server.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "api/http/transport/connection.h"
#include "api/http/transport/session.h"
#include "api/http/transport/socket.h"
#include "api/http/transport/tls.h"

namespace adjutant::api::http {
namespace {

// How long a stopping server goes on sending replies before it aborts the connections.
constexpr std::chrono::seconds kStopGrace{5};
constexpr std::chrono::milliseconds kAcceptRetry{20};

// The usual limit of 1,024 open files is fewer than the connections. Where the limit cannot be
// raised far enough, half of it is left for the journal.
ServerOptions within_file_limit(ServerOptions options) {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return options;
  const rlimit raised{.rlim_cur = files.rlim_max, .rlim_max = files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
  if (const std::size_t room = files.rlim_cur / 2; room < options.max_connections) {
    options.max_connections = room;
    options.max_streams = std::min(options.max_streams, room - room / 4);
  }
  return options;
}

// A proxy may or may not pass the public path on, so no route may look as if it began with it.
void check_public_path(const Service& service) {
  const std::optional<PublicUrl>& url = service.options.public_url;
  if (!url || url->path.empty()) return;
  for (const Route& route : service.router.routes()) {
    if (!(route.pattern + '/').starts_with(url->path + '/')) continue;
    throw StartError(
        fmt::format("cannot serve under {}, which is one of the server's own paths", url->path));
  }
}

}  // namespace

// cpp-httplib's own server has a fixed pool of about 8 threads, each held for a connection's whole
// life, so 8 spectators would lock the scribe out.
class Server::Running {
 public:
  Running(Router router, ServerOptions options)
      : service_{std::move(router), within_file_limit(std::move(options))},
        tls_(service_.options.tls ? load_tls(*service_.options.tls) : nullptr),
        listener_(Socket::listen(service_.options.host, service_.options.port)),
        port_(listener_.local_port()) {
    check_public_path(service_);
    std::signal(SIGPIPE, SIG_IGN);  // Writing to a client that has left must not end the program.
    service_.options.log.write(LogLevel::info, "listening", {{"url", url()}});
    acceptor_ = std::thread([this] { accept_clients(); });
  }

  [[nodiscard]] int port() const { return port_; }

  [[nodiscard]] std::string url() const {
    const std::string& host = service_.options.host;
    const bool ipv6 = host.find(':') != std::string::npos;
    return fmt::format("{}://{}:{}", tls_ ? "https" : "http", ipv6 ? '[' + host + ']' : host,
                       port_);
  }

  void stop() {
    if (service_.stopping.exchange(true)) return;
    shutdown(listener_.descriptor(), SHUT_RDWR);
    acceptor_.join();

    std::unique_lock lock(mutex_);
    const auto all_left = [this] { return clients_.empty(); };
    for (Client& client : clients_) client.connection.stop_receiving();
    if (!client_left_.wait_for(lock, kStopGrace, all_left)) {
      for (Client& client : clients_) client.connection.abort();
      client_left_.wait(lock, all_left);
    }
    if (finished_thread_.joinable()) finished_thread_.join();
    service_.options.log.write(LogLevel::info, "stopped");
  }

 private:
  struct Client {
    Client(Socket socket, const TlsContext& tls, Clock::duration timeout)
        : connection(std::move(socket), tls, timeout) {}

    Connection connection;
    std::thread thread;
    bool evicted = false;
  };
  using Clients = std::list<Client>;

  void accept_clients() {
    while (!service_.stopping) {
      Socket socket = listener_.accept();
      try {
        if (socket.valid()) {
          add_client(std::move(socket));
        } else if (errno != EINTR && errno != ECONNABORTED && !service_.stopping) {
          std::this_thread::sleep_for(kAcceptRetry);  // Out of files or memory, which may pass.
        }
      } catch (const std::exception& error) {
        log_failure(error);
      }
    }
  }

  void add_client(Socket socket) {
    const std::lock_guard lock(mutex_);
    if (clients_.size() >= service_.options.max_connections && !evict_longest_waiting()) {
      service_.options.log.write(LogLevel::warning, "full", {{"client", socket.peer_address()}});
      return;
    }
    // The client joins the list only once its thread has started, which can fail.
    Clients added;
    added.emplace_back(std::move(socket), tls_, service_.options.client_timeout);
    added.front().thread = std::thread([this, client = added.begin()] { serve(client); });
    clients_.splice(clients_.end(), added);
    service_.options.metrics->open_connections = clients_.size();
  }

  bool evict_longest_waiting() {
    Client* longest = nullptr;
    Clock::time_point earliest = Clock::time_point::max();
    for (Client& client : clients_) {
      const std::optional<Clock::time_point> since = client.connection.waiting_since();
      if (client.evicted || !since || *since >= earliest) continue;
      longest = &client;
      earliest = *since;
    }
    if (longest == nullptr) return false;
    longest->evicted = true;
    longest->connection.abort();
    return true;
  }

  void serve(Clients::iterator client) {
    try {
      serve_connection(service_, client->connection);
    } catch (const std::exception& error) {
      log_failure(error);
    } catch (...) {
      log_failure(std::runtime_error("an exception of an unknown type"));
    }
    // A thread cannot join itself, so each joins the one that finished before it.
    std::unique_lock lock(mutex_);
    std::thread previous = std::exchange(finished_thread_, std::move(client->thread));
    clients_.erase(client);
    service_.options.metrics->open_connections = clients_.size();
    client_left_.notify_all();
    lock.unlock();
    if (previous.joinable()) previous.join();
  }

  void log_failure(const std::exception& error) const {
    service_.options.log.write(LogLevel::error, "failure", {{"cause", error.what()}});
  }

  Service service_;
  TlsContext tls_;
  Socket listener_;
  int port_;
  std::thread acceptor_;

  std::mutex mutex_;
  std::condition_variable client_left_;
  Clients clients_;
  std::thread finished_thread_;
};

Server::Server(Router router, ServerOptions options)
    : running_(std::make_unique<Running>(std::move(router), std::move(options))) {}

Server::~Server() { stop(); }

int Server::port() const { return running_->port(); }

std::string Server::url() const { return running_->url(); }

void Server::stop() { running_->stop(); }

}  // namespace adjutant::api::http
