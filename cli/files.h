// The files that commands read and write, and where they are. Every error names the file.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "club/games/archive_format.h"
#include "rules/limits.h"

namespace adjutant::cli {

// "-" is standard input.
std::string read_file(const std::string& path, std::size_t limit = rules::kMaxImportBytes);
// The same for a file that may be an archive, and then has no limit. The result holds its bytes.
club::ArchiveBytes read_game_file(const std::string& path);
// The same as UTF-8, whatever its encoding.
std::string read_text(const std::string& path);

// Whole or not at all. An empty path, or "-", is standard output.
void write_file(const std::string& path, std::string_view bytes);
// The same for a file that `make` gives a piece at a time. What it throws is passed on.
using WritePiece = std::function<void(std::string_view)>;
void write_file(const std::string& path, const std::function<void(const WritePiece&)>& make);

// Empty if the variable is not set.
std::string environment(const char* name);
// The one given, or else "adjutant" under the XDG data directory.
std::string data_directory(const std::string& given);

}  // namespace adjutant::cli
