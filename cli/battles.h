// Battles that commands read: a file of notation or an archive, with what the club supplies for it.
// Every error names the file, and the line if there is one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "replay/history/presentation.h"

namespace adjutant::cli {

// The paths given to --charts and --rules.
struct Sources {
  // Sheets of the club's cells, which fill the battle's gaps and those of its what-ifs. Where two
  // give the same cell, the later wins.
  std::vector<std::string> charts;
  // Rule packs. A battle is played under the one that it names, even if it carries its own.
  std::vector<std::string> rules;
};

// Throws an error that gives each as FILE:LINE.
[[noreturn]] void refuse_lines(const std::string& path, const rules::Errors& errors);

// The error names every mistake in it.
rules::SystemPtr load_pack(const std::string& path);
// The system of this name, among the packs at these paths and then those that are built in. With
// no name, the first of the packs.
rules::SystemPtr load_system(const std::string& name, const std::vector<std::string>& packs);

// Of an archive, which must verify, it is the line in play. The error names every bad line.
replay::History load_battle(const std::string& path, const Sources& sources);

// Runs `read` on a battle's notation. If it meets a bad line, the error names them all.
void with_bad_lines(const std::string& path, const std::string& text,
                    const rules::SystemResolver& resolver, const std::function<void()>& read);

struct LoggedBattle {
  replay::History history;
  std::vector<replay::Logged> events;  // with no time or author, unless they are an archive's
  replay::Images images;               // only an archive has any
};
// It leaves out the events.
LoggedBattle load_with_images(const std::string& path, const Sources& sources);
LoggedBattle load_events(const std::string& path, const Sources& sources);

}  // namespace adjutant::cli
