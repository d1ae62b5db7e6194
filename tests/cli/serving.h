// The real program serving a data directory, with a client that has the owner's token.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "cli/program.h"
#include "support/http_client.h"

namespace adjutant::cli {

class Serving {
 public:
  explicit Serving(const std::string& data, const std::string& command = "serve",
                   const std::vector<std::string>& options = {})
      : program(with(options, {command, "--data", data, "--port", "0"})),
        port(program.port()),
        token(owner_token(data)),
        client(port, {{"Authorization", "Bearer " + token}}) {}

  // Gives the path of the new game's first branch.
  [[nodiscard]] std::string import(const std::string& example) const {
    const auto reply = client.post("/api/v1/games", contents("examples/" + example + ".battle"),
                                   {{"Content-Type", "text/plain"}});
    return "/api/v1/games/" + nlohmann::json::parse(reply.body).at("id").get<std::string>() +
           "/branches/main";
  }

  [[nodiscard]] nlohmann::json get(const std::string& path) const {
    return nlohmann::json::parse(client.get(path).body);
  }

  [[nodiscard]] std::vector<std::string> notes(const std::string& branch) const {
    std::vector<std::string> texts;
    std::istringstream lines(client.get(branch + "/export?format=battle").body);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("note text=")) texts.push_back(line.substr(line.find('=') + 1));
    }
    return texts;
  }

  [[nodiscard]] int note(const std::string& branch, const std::string& text) const {
    return client
        .post(branch + "/actions", nlohmann::json{{"do", "note"}, {"text", text}}.dump(),
              {{"Idempotency-Key", text}})
        .status;
  }

  Program program;
  int port;
  std::string token;
  test_support::HttpClient client;

 private:
  static std::vector<std::string> with(const std::vector<std::string>& options,
                                       std::vector<std::string> words) {
    words.insert(words.end(), options.begin(), options.end());
    return words;
  }
};

}  // namespace adjutant::cli
