// adjutant serve and adjutant demo: the API and the web app, on a data directory.
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <memory>

#include "api/api.h"
#include "api/http/server.h"
#include "api/http/stop_signals.h"
#include "cli/command.h"
#include "cli/demo.h"
#include "cli/files.h"
#include "cli/terminal.h"

namespace adjutant::cli {
namespace {

constexpr int kUsualPort = 1777;
constexpr int kHighestPort = 65535;

struct Serve {
  std::string data;
  std::optional<int> port;
  std::string host = "127.0.0.1";
  api::http::TlsFiles tls;
  bool demo = false;
};

api::http::ServerOptions options_for(const Serve& asked) {
  api::http::ServerOptions options{.host = asked.host,
                                   .port = asked.port.value_or(kUsualPort),
                                   .log = api::http::Log(std::cerr)};
  if (options.port < 0 || options.port > kHighestPort) {
    throw std::runtime_error(fmt::format("--port must be from 0 to {}", kHighestPort));
  }
  if (asked.tls.certificate.empty() != asked.tls.key.empty()) {
    throw std::runtime_error("--tls-cert and --tls-key go together");
  }
  if (!asked.tls.key.empty()) options.tls = asked.tls;
  return options;
}

void announce(const std::string& url, const std::string& directory, const std::string& token) {
  print_line("Adjutant is serving at " + url);
  // Output that is not on a terminal is probably a log, and the token never goes in one.
  if (!token.empty() && ::isatty(STDOUT_FILENO) != 0) {
    print_line(fmt::format("Open {}/#token={}", url, token));
  } else {
    print_line(fmt::format("Sign in with the token in {}/owner.token", directory));
  }
  static_cast<void>(std::fflush(stdout));
}

int serve(const Serve& asked) {
  const api::http::ServerOptions options = options_for(asked);
  const std::string directory =
      data_directory(asked.data) + (asked.demo && asked.data.empty() ? "-demo" : "");

  const api::http::StopSignals signals;
  const auto journal = journal::Journal::open(directory);
  replay::Club club(*journal);
  const std::string token = api::load_owner_token(directory);
  if (asked.demo) load_demo(club);

  const api::Listening listening{options.host, options.tls.has_value()};
  api::http::Server server(api::make_router(club, token, listening, options.metrics), options);
  announce(server.url(), directory, asked.demo ? token : "");
  signals.wait();
  server.stop();
  return 0;
}

Command serving(std::string name, std::string help, bool demo) {
  const auto asked = std::make_shared<Serve>(Serve{.demo = demo});
  return {
      std::move(name),
      std::move(help),
      {{"--data",
        fmt::format("The data directory (default: ~/.local/share/adjutant{})", demo ? "-demo" : ""),
        &asked->data},
       {"--port", fmt::format("The port (default: {}); 0 picks a free one", kUsualPort),
        &asked->port},
       {"--host", "The address to listen on; 0.0.0.0 serves the hall's network (default: loopback)",
        &asked->host},
       {"--tls-cert", "A PEM certificate, to serve HTTPS", &asked->tls.certificate},
       {"--tls-key", "Its PEM key", &asked->tls.key}},
      [asked] { return serve(*asked); }};
}

}  // namespace

Command serve_command() { return serving("serve", "Serve the web app and the API", false); }
Command demo_command() { return serving("demo", "Serve them with example battles loaded", true); }

}  // namespace adjutant::cli
