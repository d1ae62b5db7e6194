#include "api/support/contract.h"

#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "api/http/message.h"
#include "api/openapi.h"

namespace adjutant::test_support {
namespace {

using nlohmann::json;
using valijson::adapters::NlohmannJsonAdapter;

// The published objects are open, so that clients accept new fields. Here they are closed, so that
// a field which the document lacks is a breach.
json closed(json node) {
  if (!node.is_structured()) return node;
  for (json& child : node) child = closed(std::move(child));
  const auto type = node.find("type");
  if (type != node.end() && (*type == "object" || node.contains("properties"))) {
    node.emplace("additionalProperties", false);
  }
  return node;
}

const json& document() {
  static const json kDocument = closed(json::parse(api::openapi_document()));
  return kDocument;
}

const json& followed(const json& node) {
  if (!node.contains("$ref")) return node;
  return document().at(json::json_pointer(node.at("$ref").get<std::string>().substr(1)));
}

const json& promised(const std::string& method, const std::string& route, int status) {
  if (route.empty()) return document().at("components").at("responses").at("Problem");
  const json& all =
      document().at("paths").at(route).at(api::http::lower_case(method)).at("responses");
  const std::string code = std::to_string(status);
  return followed(all.at(all.contains(code) || status < api::http::kBadRequest ? code : "default"));
}

std::string breach_of_schema(const json& description, const json& value) {
  static std::mutex mutex;
  static std::map<const json*, valijson::Schema> schemas;
  const std::lock_guard lock(mutex);
  const auto [schema, is_new] = schemas.try_emplace(&description);
  if (is_new) {
    const json root = {{"allOf", json::array({description})},
                       {"components", document().at("components")}};
    valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(root), schema->second);
  }
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema->second, NlohmannJsonAdapter(value), &results))
    return "";
  std::string breach = "the body does not fit its schema";
  for (valijson::ValidationResults::Error error; results.popError(error);) {
    breach += '\n';
    for (const std::string& step : error.context) breach += step;
    breach += ": " + error.description;
  }
  return breach;
}

}  // namespace

std::string breach_of_contract(const std::string& method, const std::string& route,
                               const HttpReply& reply) {
  try {
    const json& response = promised(method, route, reply.status);
    if (!response.contains("content")) return reply.body.empty() ? "" : "no body is promised";
    const std::string header = reply.header("Content-Type");
    const std::string type = header.substr(0, header.find(';'));
    const json& content = response.at("content").at(type);
    return type.ends_with("json") ? breach_of_schema(content.at("schema"), json::parse(reply.body))
                                  : "";
  } catch (const json::exception& error) {
    return std::string("not as documented: ") + error.what();
  }
}

}  // namespace adjutant::test_support
