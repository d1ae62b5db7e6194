#include "api/json/object.h"

namespace adjutant::api {

using http::Json;

Json object_of(std::initializer_list<Member> members) {
  Json object(Json::value_t::object);
  add_to(object, members);
  return object;
}

void add_to(Json& object, std::initializer_list<Member> members) {
  auto& present = object.get_ref<Json::object_t&>();
  Json::object_t all;
  all.reserve(present.size() + members.size());
  for (auto& [name, value] : present) all.emplace_back(name, std::move(value));
  for (const Member& member : members) all.emplace_back(member.name, std::move(member.value));
  present.swap(all);
}

}  // namespace adjutant::api
