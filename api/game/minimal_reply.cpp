#include "api/game/minimal_reply.h"

#include <algorithm>
#include <string_view>

#include "api/http/header_values.h"
#include "api/http/url.h"
#include "rules/text.h"

namespace adjutant::api {

// A preference that is not understood is ignored, and of two with one name the first counts.
bool prefers_minimal(const http::Request& request) {
  const std::string header = request.header("Prefer").value_or("");
  for (std::string_view preference : http::list_items(header)) {
    preference = preference.substr(0, preference.find(';'));
    const std::size_t equals = std::min(preference.find('='), preference.size());
    if (!rules::same_word(http::without_blanks(preference.substr(0, equals)), "return")) continue;
    preference.remove_prefix(std::min(equals + 1, preference.size()));
    return rules::same_word(http::unquoted(http::without_blanks(preference)), "minimal");
  }
  return false;
}

Response minimal_reply(JsonText fields, int status, const club::Receipt& receipt,
                       const std::string& path) {
  fields.add({{"head", receipt.history->head()}});
  return with_head(Response::json(fields, status), receipt.history->head())
      .with_header("Location", kApiRoot + path)
      .with_header("Preference-Applied", "return=minimal");
}

std::string path_of(const club::BranchKey& branch) {
  return "/games/" + http::percent_encoded(branch.game) + "/branches/" +
         http::percent_encoded(branch.branch);
}

}  // namespace adjutant::api
