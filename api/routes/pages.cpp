// The web app's files, which anyone may fetch. They hold no game: the page asks the API for that.
#include "api/route.h"
#include "web/files.h"

namespace adjutant::api {
namespace {

// No inline script or style, and nothing from another host.
constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' "
    "blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
// A worker has a policy of its own. The engine may compile its WebAssembly, and can reach nothing.
constexpr const char* kEnginePolicy = "default-src 'none'; script-src 'wasm-unsafe-eval'";

// A browser keeps its copy, but asks each time whether a new version of Adjutant has replaced it.
// The join page alone must open with no server, for a phone whose server has left this address.
const char* caching_of(const web::File& file) {
  return file.name.starts_with("join.") ? "max-age=31536000" : "no-cache";
}

std::string path_of(const web::File& file) {
  if (file.name == "index.html") return "/";
  return file.name == "join.html" ? "/join" : "/" + std::string(file.name);
}

Response serve(const web::File& file, const http::Request& request) {
  const std::string tag = '"' + std::string(file.digest) + '"';
  const std::string held = request.header("If-None-Match").value_or("");
  const bool has_it = held == "*" || held.find(tag) != std::string::npos;
  Response response =
      has_it ? Response::empty(http::kNotModified)
             : Response::content(std::string(file.media_type), std::string(file.content));
  response.headers = {
      {"Cache-Control", caching_of(file)},
      {"Content-Security-Policy", file.name == "engine.js" ? kEnginePolicy : kPagePolicy},
      {"ETag", "W/" + tag}};
  return response;
}

}  // namespace

void add_pages_routes(Routes& routes) {
  for (const web::File& file : web::files()) {
    routes.router().get(path_of(file),
                        [&file](const http::Request& request) { return serve(file, request); });
  }
}

}  // namespace adjutant::api
