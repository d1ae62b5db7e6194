// The baseline for durable actions: cpp-httplib, a JSON parse and one synced RocksDB put.
//
//   bench_bare_server DATA
//
// It prints its address, takes POST /actions, and says at GET /count how many it has stored.
#include <httplib.h>
#include <rocksdb/db.h>
#include <sys/socket.h>

#include <atomic>
#include <iostream>
#include <limits>
#include <nlohmann/json.hpp>

#include "benchmarks/stored_game.h"

namespace adjutant::benchmarks {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
// A kept-alive connection holds a thread, and one round's clients may overlap the next's.
constexpr std::size_t kThreads = 64;
// Keys of one length sort in the order written, as the journal's do.
constexpr std::uint64_t kFirstKey = 1'000'000'000'000;
constexpr int kCreated = 201;

// cpp-httplib without the defaults that would hold it back.
class UnhinderedServer : public httplib::Server {
 public:
  UnhinderedServer() {
    new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    set_tcp_nodelay(true);
    set_keep_alive_max_count(std::numeric_limits<std::size_t>::max());
  }

  // The library queues 5 connections, and a client that finds no room waits for a second.
  int bind_with_long_queue() {
    const int port = bind_to_any_port(kLoopback);
    check(port > 0 && ::listen(svr_sock_, SOMAXCONN) == 0, "cannot listen on loopback");
    return port;
  }
};

void serve(const std::string& data) {
  const BareDatabase database(data, BareDatabase::Access::read_write);
  rocksdb::WriteOptions synced;
  synced.sync = true;
  std::atomic<std::uint64_t> next_key = kFirstKey;
  std::atomic<std::uint64_t> stored = 0;

  UnhinderedServer server;
  server.Post("/actions", [&](const httplib::Request& request, httplib::Response& response) {
    check(nlohmann::json::parse(request.body).contains("do"), "this is no action");
    const std::string key = std::to_string(next_key++);
    journal::require(database->Put(synced, key, request.body), "store an action");
    ++stored;
    response.status = kCreated;
    response.set_content(R"({"id":)" + key + "}", "application/json");
  });
  server.Get("/count", [&](const httplib::Request&, httplib::Response& response) {
    response.set_content(std::to_string(stored), "application/json");
  });
  const int port = server.bind_with_long_queue();
  std::cout << "Serving at http://" << kLoopback << ':' << port << std::endl;
  server.listen_after_bind();
}

}  // namespace
}  // namespace adjutant::benchmarks

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: bench_bare_server DATA\n";
    return 2;
  }
  adjutant::benchmarks::serve(argv[1]);
}
