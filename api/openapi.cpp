#include "api/openapi.h"

#include <array>
#include <nlohmann/json.hpp>
#include <string_view>

namespace adjutant::api {
namespace {

constexpr std::array kFragments{
#include "openapi_fragments.inc"
};

std::string merged() {
  using Json = nlohmann::ordered_json;
  Json document = {{"openapi", nullptr}, {"info", nullptr}};  // so that these come first
  for (const char* fragment : kFragments) document.merge_patch(Json::parse(fragment));
  return document.dump() + '\n';
}

}  // namespace

std::string openapi_document(const std::string& under) {
  constexpr std::string_view kBeforeServersUrl = R"("servers":[{"url":")";
  static const std::string kDocument = merged();
  return std::string(kDocument).insert(kDocument.find(kBeforeServersUrl) + kBeforeServersUrl.size(),
                                       under);
}

}  // namespace adjutant::api
