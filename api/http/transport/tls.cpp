#include "api/http/transport/tls.h"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace adjutant::api::http {
namespace {

[[noreturn]] void refuse(std::string_view role, const std::string& path, std::string cause) {
  if (access(path.c_str(), R_OK) != 0) cause = std::generic_category().message(errno);
  ERR_clear_error();
  throw StartError(fmt::format("cannot use {} as the TLS {}: {}", path, role, cause));
}

}  // namespace

TlsContext load_tls(const TlsFiles& files) {
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context) throw StartError("cannot start OpenSSL");
  SSL_CTX* const tls = context.get();
  SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
  SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_mode(tls, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_RELEASE_BUFFERS);
  // Without this, OpenSSL would ask at the terminal for a locked key's passphrase.
  SSL_CTX_set_default_passwd_cb(tls, [](char*, int, int, void*) { return 0; });

  if (SSL_CTX_use_certificate_chain_file(tls, files.certificate.c_str()) != 1) {
    refuse("certificate", files.certificate, "it holds no usable PEM certificate");
  }
  if (SSL_CTX_use_PrivateKey_file(tls, files.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(tls) != 1) {
    refuse("key", files.key, "it is not the certificate's key, in PEM form with no passphrase");
  }
  return context;
}

}  // namespace adjutant::api::http
