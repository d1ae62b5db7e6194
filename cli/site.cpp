// adjutant site: the club's published games, as a static site.
#include "club/site/site.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "api/app/pages.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "journal/maintenance.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

// The names of the files that the last run wrote, so that the next can remove those that are stale.
constexpr const char* kSiteList = ".adjutant-site";

struct SiteArguments {
  std::string folder;
  std::string data;
  std::string title = "The club";
};

// A private copy of a data directory, which can be read though a server has the original open.
class DataCopy {
 public:
  DataCopy() : path_(std::filesystem::temp_directory_path() / "adjutant-site-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), path_);
    }
  }
  DataCopy(const DataCopy&) = delete;
  DataCopy& operator=(const DataCopy&) = delete;
  ~DataCopy() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::unique_ptr<journal::Journal> open_from(const std::string& directory) const {
    journal::back_up(directory, path_);
    return journal::Journal::open(path_);
  }

 private:
  std::string path_;
};

std::set<std::string> files_in(const std::string& folder) {
  std::set<std::string> names;
  if (!std::filesystem::exists(folder)) return names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.insert(entry.path().filename());
  }
  return names;
}

// Those that an earlier run wrote. A folder with other pages in it is somebody else's.
std::set<std::string> our_files_in(const std::string& folder) {
  const std::set<std::string> present = files_in(folder);
  std::set<std::string> ours;
  if (present.contains(kSiteList)) {
    for (const std::string& name : rules::split(read_file(folder + "/" + kSiteList), "\n")) {
      if (present.contains(name)) ours.insert(name);
    }
    return ours;
  }
  for (const std::string& name : present) {
    if (name.starts_with('.')) continue;
    throw std::runtime_error(fmt::format(
        "{} has files in it, and is not a site that Adjutant wrote. DIR is the folder to write; "
        "give the data directory with --data",
        folder));
  }
  return ours;
}

int write_site(const SiteArguments& arguments) {
  const std::string& folder = arguments.folder;
  std::set<std::string> stale = our_files_in(folder);
  const DataCopy copy;
  const auto journal = with_progress(
      "Reading the club's games", [&] { return copy.open_from(data_directory(arguments.data)); });
  club::Club club(*journal);

  std::filesystem::create_directories(folder);
  std::set<std::string> written;
  // A file is listed before it is written, so that a run which fails forgets none.
  const auto write_list = [&] {
    std::string list;
    for (const auto* names : {&written, &stale}) {
      for (const std::string& name : *names) list += name + '\n';
    }
    write_file(folder + "/" + kSiteList, list);
  };
  const auto spectators_replay = [&club](const club::BranchKey& line) {
    return api::replay_page(club, line, {.game = line.game});
  };
  const club::SiteOptions options{arguments.title, spectators_replay};
  const std::size_t games = with_progress("Writing the site", [&] {
    return club::write_site(club, options, [&](const std::string& file, const std::string& bytes) {
      written.insert(file);
      if (stale.erase(file) == 0) write_list();
      write_file(folder + "/" + file, bytes);
    });
  });
  for (const std::string& file : std::exchange(stale, {}))
    std::filesystem::remove(folder + "/" + file);
  write_list();

  print_line(fmt::format("Wrote {} to {}/index.html",
                         rules::counted(static_cast<int>(games), "game", "games"), folder));
  if (games == 0) print_line("To choose a game for the site, open its write-up and tick Publish.");
  return 0;
}

}  // namespace

Command site_command() {
  const auto arguments = std::make_shared<SiteArguments>();
  return {"site",
          "Write a static site of the games that the club has chosen to publish",
          {{"DIR", "The folder to write: new, empty, or an earlier site", &arguments->folder, true},
           data_argument(arguments->data),
           {"--title", "The club's name, for the top of each page", &arguments->title}},
          [arguments] { return write_site(*arguments); }};
}

}  // namespace adjutant::cli
