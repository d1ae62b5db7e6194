// Builds JSON objects for the replies that must be quick. The library's braces make an array of
// each member first, and its ordered objects copy every value whenever they grow.
#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string_view>

#include "api/http/json.h"

namespace adjutant::api {

struct Member {
  std::string_view name;
  mutable http::Json value;  // so that it can be moved out of a list in braces
};

http::Json object_of(std::initializer_list<Member> members);
// The object must not have these members already.
void add_to(http::Json& object, std::initializer_list<Member> members);

}  // namespace adjutant::api
