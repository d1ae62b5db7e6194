// adjutant serve and adjutant demo: the API and the web app, on a data directory.
#include <fmt/core.h>

#include <cstdio>
#include <iostream>
#include <memory>

#include "api/access/avahi.h"
#include "api/api.h"
#include "api/http/transport/server.h"
#include "api/http/transport/socket.h"
#include "api/http/transport/stop_signals.h"
#include "cli/backup_options.h"
#include "cli/command.h"
#include "cli/demo.h"
#include "cli/files.h"
#include "cli/owner_sign_in.h"
#include "cli/terminal.h"
#include "journal/journal.h"

namespace adjutant::cli {
namespace {

constexpr int kDefaultPort = 1777;

struct ServeOptions {
  std::string data;
  std::optional<int> port;
  std::string host = "127.0.0.1";
  api::http::TlsFiles tls;
  std::string public_url;
  BackupOptions backups;
  bool demo = false;
};

api::http::ServerOptions server_settings(const ServeOptions& options) {
  api::http::ServerOptions settings{.host = options.host,
                                    .port = options.port.value_or(kDefaultPort),
                                    .log = api::http::Log(std::cerr)};
  if (settings.port < 0 || settings.port > api::http::kHighestPort) {
    throw std::runtime_error(fmt::format("--port must be from 0 to {}", api::http::kHighestPort));
  }
  if (options.tls.certificate.empty() != options.tls.key.empty()) {
    throw std::runtime_error("--tls-cert and --tls-key go together");
  }
  if (!options.tls.key.empty()) settings.tls = options.tls;
  try {
    if (!options.public_url.empty()) {
      settings.public_url = api::http::read_public_url(options.public_url);
    }
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(fmt::format("--public-url {}: {}", options.public_url, error.what()));
  }
  return settings;
}

// A browser cannot go to the address that means "every network".
std::string on_this_machine(std::string url) {
  for (const auto& [every, own] :
       {std::pair{"//0.0.0.0:", "//127.0.0.1:"}, {"//[::]:", "//[::1]:"}}) {
    const std::size_t at = url.find(every);
    if (at != std::string::npos) url.replace(at, std::string_view(every).size(), own);
  }
  return url;
}

void announce(const std::string& url, const api::Listening& listening, const OwnerSignIn& owner) {
  const std::vector<std::string> instructions = owner.instructions(on_this_machine(url));
  print_line("Adjutant is serving at " + url);
  if (listening.public_url) print_line("Others reach it at " + listening.public_url->text() + "/");
  for (const std::string& line : instructions) print_line(line);
  static_cast<void>(std::fflush(stdout));
}

void watch_storage(journal::Storage& storage, const journal::BackupPolicy& policy,
                   const api::http::Log& log) {
  storage.watch(policy, [log](bool good, const std::string& news) {
    log.write(good ? api::http::LogLevel::info : api::http::LogLevel::error, "storage",
              {{"news", news}});
  });
}

int serve(const ServeOptions& options) {
  api::http::ServerOptions settings = server_settings(options);
  const journal::BackupPolicy backups = backup_policy(options.backups);
  const std::string directory =
      data_directory(options.data) + (options.demo && options.data.empty() ? "-demo" : "");

  settings.spool_directory = directory;  // the temporary directory may be in memory

  const api::http::StopSignals signals;
  const auto journal = journal::Journal::open(directory);
  club::Club club(*journal);
  const OwnerSignIn owner(directory);
  if (options.demo && journal->storage().health().refusal.empty()) load_demo(club);
  watch_storage(journal->storage(), backups, settings.log);

  const api::Listening listening{settings.host, settings.tls.has_value(), settings.public_url,
                                 api::kAvahiSocket};
  api::http::Server server(api::make_router(club, owner.token(), listening, settings.metrics),
                           settings);
  announce(server.url(), listening, owner);
  signals.wait();
  server.stop();
  return 0;
}

Command server_command(std::string name, std::string help, bool demo) {
  const auto options = std::make_shared<ServeOptions>(ServeOptions{.demo = demo});
  Command command{
      std::move(name),
      std::move(help),
      {{"--data",
        fmt::format("The data directory (default: ~/.local/share/adjutant{})", demo ? "-demo" : ""),
        &options->data},
       {"--port", fmt::format("The port (default: {}); 0 picks a free one", kDefaultPort),
        &options->port},
       {"--host", "The address to listen on; 0.0.0.0 serves the hall's network (default: loopback)",
        &options->host},
       {"--public-url", "The address that others use, if it is behind a proxy such as nginx",
        &options->public_url},
       {"--tls-cert", "A PEM certificate, to serve HTTPS", &options->tls.certificate},
       {"--tls-key", "Its PEM key", &options->tls.key}},
      [options] { return serve(*options); }};
  add_backup_arguments(command.arguments, options->backups);
  return command;
}

}  // namespace

Command serve_command() { return server_command("serve", "Serve the web app and the API", false); }
Command demo_command() {
  return server_command("demo", "Serve them with example battles loaded", true);
}

}  // namespace adjutant::cli
