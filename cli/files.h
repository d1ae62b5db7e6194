// The files that commands read and write, and where they are. Every error names the file, and the
// line if there is one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "replay/draft.h"
#include "rules/limits.h"

namespace adjutant::cli {

// "-" is standard input.
std::string read_file(const std::string& path, std::size_t limit = rules::kMaxImportBytes);
replay::Line load_battle(const std::string& path);
// The same, with its events.
replay::Draft load_draft(const std::string& path);

// Whole or not at all. An empty path, or "-", is standard output.
void write_file(const std::string& path, std::string_view bytes);

// Empty if the variable is not set.
std::string environment(const char* name);
// The one given, or else "adjutant" under the XDG data directory.
std::string data_directory(const std::string& given);

}  // namespace adjutant::cli
