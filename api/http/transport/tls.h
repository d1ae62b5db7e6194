// The server's certificate and key, loaded into OpenSSL. Internal to api/http.
#pragma once

#include <openssl/types.h>

#include <memory>

#include "api/http/transport/server.h"

namespace adjutant::api::http {

using TlsContext = std::shared_ptr<SSL_CTX>;

// Throws StartError, naming the file at fault.
[[nodiscard]] TlsContext load_tls(const TlsFiles& files);

}  // namespace adjutant::api::http
