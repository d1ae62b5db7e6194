// The web app's files, which the build bundles and embeds in the program.
#pragma once

#include <span>
#include <string_view>

namespace adjutant::web {

struct File {
  std::string_view name;
  std::string_view media_type;
  std::string_view digest;  // changes whenever the content does
  std::string_view content;
};

// Those that a server serves.
std::span<const File> files();
// The parts of the app that needs no server: see api/app/pages.h.
std::span<const File> standalone_files();

}  // namespace adjutant::web
