// The web app's files, which anyone may fetch. They hold no game: the page asks the API for that.
#include "api/route.h"
#include "web/files.h"

namespace adjutant::api {
namespace {

// No inline script or style, and nothing from another host.
constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

// A browser keeps its copy, but asks each time whether a new version of Adjutant has replaced it.
Response serve(const web::File& file, const http::Request& request) {
  const std::string tag = '"' + std::string(file.digest) + '"';
  const bool has_it = request.header("If-None-Match").value_or("").find(tag) != std::string::npos;
  Response response =
      has_it ? Response::empty(http::kNotModified)
             : Response::content(std::string(file.media_type), std::string(file.content));
  response.headers = {{"Cache-Control", "no-cache"},
                      {"Content-Security-Policy", kPagePolicy},
                      {"ETag", "W/" + tag}};
  return response;
}

}  // namespace

void add_pages_routes(Routes& routes) {
  for (const web::File& file : web::files()) {
    const Names paths =
        file.name == "index.html" ? Names{"/", "/join"} : Names{"/" + std::string(file.name)};
    for (const std::string& path : paths) {
      routes.router().get(path,
                          [&file](const http::Request& request) { return serve(file, request); });
    }
  }
}

}  // namespace adjutant::api
