#include "api/app/pages.h"

#include <fmt/core.h>

#include <span>
#include <stdexcept>

#include "api/json/log.h"
#include "club/games/baseline.h"
#include "replay/report/html.h"
#include "web/files.h"

namespace adjutant::api {
namespace {

constexpr std::string_view kTemplate = "page.html";
constexpr std::string_view kHostedLinks = R"(<link rel="manifest" href="manifest.webmanifest">)"
                                          R"(<link rel="apple-touch-icon" href="icon-192.png">)";

std::string_view content_of(std::span<const web::File> files, std::string_view name) {
  for (const web::File& file : files) {
    if (file.name == name) return file.content;
  }
  throw std::logic_error(fmt::format("the web app has no {}", name));
}

void fill(std::string& page, std::string_view slot, std::string_view content) {
  page.replace(page.find(slot), slot.size(), content);
}

std::string page_with(std::string_view extras) {
  std::string page(content_of(web::standalone_files(), kTemplate));
  fill(page, "<!--engine-->",
       fmt::format(R"(<script data-part type="text/plain" id="engine-script">{}</script>)",
                   content_of(web::files(), "engine.js")));
  fill(page, "<!--extras-->", extras);
  return page;
}

// With no "<", nothing that people typed can end the element that holds the JSON.
std::string without_tags(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  for (const char byte : json) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

}  // namespace

std::string single_file_app() { return page_with(""); }

std::vector<AppFile> hosted_app() {
  std::vector<AppFile> files{{"index.html", page_with(kHostedLinks)}};
  for (const web::File& file : web::standalone_files()) {
    if (file.name != kTemplate)
      files.push_back({std::string(file.name), std::string(file.content)});
  }
  return files;
}

std::string replay_page(club::Games& games, const club::BranchKey& key,
                        const club::Membership& reader, replay::Images images) {
  static_cast<void>(games.branch(key));  // which says so if there is no such branch
  JsonText logs = JsonText::array();
  for (const journal::BranchInfo& branch : games.tree(key.game)) {
    const club::BranchKey each{key.game, branch.name};
    logs.push_back(log_json(games, each, reader, branch.shared));
    images.merge(club::images_for(games, key.game, *games.history(each, reader_for(reader))));
  }
  const JsonText replay = JsonText::object({{"branch", key.branch}, {"logs", logs}});
  std::string extras =
      fmt::format(R"(<script type="application/json" id="replay-data">{}</script>)",
                  without_tags(replay.text()));
  for (const auto& [digest, bytes] : images) {
    const std::string address = replay::report::data_address("image/jpeg", bytes);
    extras += fmt::format(R"(<script type="text/plain" id="image-{}">{}</script>)", digest,
                          address.substr(address.find(',') + 1));
  }
  return page_with(extras);
}

}  // namespace adjutant::api
