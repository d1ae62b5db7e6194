#include "club/people/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {

std::string checked_name(const std::string& typed) {
  if (typed.size() > 4 * kMaxMemberNameBytes || !rules::is_utf8(typed)) {
    throw rules::Error("name", "this is too long, or is not UTF-8");
  }
  const std::vector<std::string> words =
      rules::split(rules::plain_dashes(rules::composed(typed)), " ");
  std::string name = rules::join(words, " ");
  constexpr std::string_view kCurlyApostrophe = "\u2019";
  for (auto at = name.find(kCurlyApostrophe); at != std::string::npos;
       at = name.find(kCurlyApostrophe)) {
    name.replace(at, kCurlyApostrophe.size(), "'");
  }
  const std::vector<std::string> pieces = rules::split(name, " .'");
  if (pieces.empty()) throw rules::Error("name", "give the name that the others know you by");
  const bool spaced_oddly = name.find_first_of("\t\n\v\f\r") != std::string::npos;
  if (spaced_oddly || !std::all_of(pieces.begin(), pieces.end(), rules::is_word)) {
    throw rules::Error("name", "use letters, digits, spaces and . ' - _ only");
  }
  if (name.size() > kMaxMemberNameBytes) {
    throw rules::Error("name", fmt::format("over the limit of {} bytes", kMaxMemberNameBytes));
  }
  return name;
}

bool same_name(std::string_view a, std::string_view b) {
  return rules::caseless(a) == rules::caseless(b);
}

}  // namespace adjutant::club
