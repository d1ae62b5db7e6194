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

std::span<const File> files();

}  // namespace adjutant::web
