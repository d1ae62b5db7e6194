#include "api/routes/json/people.h"

namespace adjutant::api {

JsonText membership_json(const club::Membership& membership) {
  return JsonText::object({{"game", text_or_null(membership.game)},
                           {"role", to_string(membership.role)},
                           {"side", text_or_null(membership.side)},
                           {"name", text_or_null(membership.name)},
                           {"person", text_or_null(membership.person)}});
}

JsonText invitation_json(const club::Credential& invitation) {
  JsonText json = JsonText::object({{"id", invitation.id}});
  json.merge(membership_json(invitation.membership));
  json.add({{"invited_by", invitation.invited_by}, {"created", format_time(invitation.created)}});
  return json;
}

JsonText new_invitation_json(const club::Issued& invitation) {
  JsonText json = invitation_json(invitation.credential);
  // In the fragment, which a browser sends to no server and so puts in no log.
  json.add({{"invite", invitation.secret}, {"link", "/join#invite=" + invitation.secret}});
  return json;
}

JsonText member_json(const club::Credential& member) {
  JsonText json = invitation_json(member);
  json.add({{"revoked", member.revoked}});
  return json;
}

JsonText person_json(const club::Person& person) {
  return JsonText::object({{"id", person.id},
                           {"name", person.name},
                           {"deputy", person.deputy},
                           {"removed", person.removed},
                           {"signed_in", !person.secret_hash.empty()},
                           {"created", format_time(person.created)}});
}

}  // namespace adjutant::api
