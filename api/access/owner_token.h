// The token of the server's owner, which is kept in the data directory and never logged.
#pragma once

#include <string>

namespace adjutant::api {

// Reads DIRECTORY/owner.token. If it is missing or blank, makes one that only its owner can read.
// Throws std::runtime_error, with a message for the person who started the server.
std::string load_owner_token(const std::string& directory);

}  // namespace adjutant::api
