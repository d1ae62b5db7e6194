// Takes the list out of a .rosz file.
#pragma once

#include <string>
#include <string_view>

namespace adjutant::lists {

bool is_zip(std::string_view bytes);
// Throws rules::Error. It stops at kMaxListBytes, whatever size the zip file claims.
std::string unzip_list(std::string_view bytes);

}  // namespace adjutant::lists
