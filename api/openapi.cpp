#include "api/openapi.h"

#include <array>
#include <nlohmann/json.hpp>

namespace adjutant::api {
namespace {

constexpr std::array kFragments{
#include "openapi_fragments.inc"
};

http::Json merged() {
  http::Json document = {{"openapi", nullptr}, {"info", nullptr}};  // so that these come first
  for (const char* fragment : kFragments) document.merge_patch(http::Json::parse(fragment));
  return document;
}

}  // namespace

const http::Json& openapi_document() {
  static const http::Json kDocument = merged();
  return kDocument;
}

}  // namespace adjutant::api
