// The token of the server's owner, which is kept in the data directory and never logged.
#pragma once

#include <string>

namespace adjutant::api {

// Reads DIRECTORY/owner.token. If it is missing or blank, makes one that only its owner can read.
// Throws std::runtime_error, with a message for the person who started the server.
std::string load_owner_token(const std::string& directory);

// Writes a page beside owner.token, as private as it, that leads a browser to the link. Returns the
// page's own address.
std::string write_sign_in_page(const std::string& directory, const std::string& link);

}  // namespace adjutant::api
