// Files as the bytes of a zip archive.
#pragma once

#include <string>
#include <vector>

#include "api/app/pages.h"

namespace adjutant::api {

std::string zipped(const std::vector<AppFile>& files);

}  // namespace adjutant::api
