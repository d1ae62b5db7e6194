// People, their places in games and their invitations, as JSON.
#pragma once

#include "api/json/values.h"
#include "club/people/people.h"

namespace adjutant::api {

JsonText membership_json(const club::Membership& membership);
JsonText invitation_json(const club::Credential& invitation);
// With its code and link.
JsonText new_invitation_json(const club::Issued& invitation);
JsonText member_json(const club::Credential& member);
JsonText person_json(const club::Person& person);

}  // namespace adjutant::api
