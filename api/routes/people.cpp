// The club's members: joining, deputies, and each one's page.
#include "api/routes/json/people.h"

#include "api/game/heavy.h"
#include "api/http/header_values.h"
#include "api/json/body.h"
#include "api/json/club.h"
#include "api/json/luck.h"
#include "api/route.h"
#include "club/people/career.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

const std::string& person_in(const Call& call) { return call.request.parameter("person"); }

Response list_people(const Call& call) {
  return Response::json(page_of(call, club::people(call.club), person_json));
}

Response add_person(const Call& call) {
  const Body body = Body::parse(call.request.body, {"name", "deputy"});
  const std::string name = body.needed_text("name");
  const club::Person person =
      club::add_person(call.club, call.caller, name, body.flag("deputy").value_or(false));
  return Response::json(person_json(person), http::kCreated)
      .with_header("Location", kApiRoot + "/people/" + person.id);
}

Response get_person(const Call& call) {
  const club::Person person = club::person_named(call.club, person_in(call));
  const club::Career career = club::career_of(call.club, person);
  const auto appearance_json = [&](const club::Appearance& one) {
    return JsonText::object({{"game", game_json(call.club, one.game)},
                             {"role", to_string(one.place.role)},
                             {"side", text_or_null(one.place.side)},
                             {"result", text_or_null(to_string(one.result))},
                             {"luck", one.luck ? own_luck_json(*one.luck) : JsonText()}});
  };
  JsonText reply = person_json(person);
  reply.add({{"won", career.won},
             {"drawn", career.drawn},
             {"lost", career.lost},
             {"games_with_luck", career.games_with_luck},
             {"luck", own_luck_json(career.luck)},
             {"games", array_of(career.games, appearance_json)},
             {"dice", fairness_json(career.dice)}});
  return Response::json(reply);
}

Response change_person(const Call& call) {
  const Body body = Body::parse(call.request.body, {"name", "deputy"});
  const club::PersonUpdate update{body.text("name"), body.flag("deputy")};
  return Response::json(
      person_json(club::update_person(call.club, call.caller, person_in(call), update)));
}

Response remove_person(const Call& call) {
  club::remove_person(call.club, call.caller, person_in(call));
  return Response::empty();
}

Response sign_out_person(const Call& call) {
  club::sign_out_person(call.club, call.caller, person_in(call));
  return Response::empty();
}

Response invite_to_club(const Call& call) {
  const std::string person = Body::parse(call.request.body, {"person"}).text("person").value_or("");
  return Response::json(new_invitation_json(club::invite_to_club(call.club, call.caller, person)),
                        http::kCreated);
}

Response list_club_invitations(const Call& call) {
  return Response::json(page_of(call, club::club_invitations(call.club), invitation_json));
}

Response revoke_club_invitation(const Call& call) {
  club::revoke_club_invitation(call.club, call.caller, call.request.parameter("invitation"));
  return Response::empty();
}

Response join_club(const Call& call, Gatekeeper& gatekeeper) {
  const Body body = Body::parse(call.request.body, {"invite", "name"});
  const std::string code = body.needed_text("invite");
  const auto joined =
      club::join_club(call.club, rules::trim(code), body.text("name").value_or(""),
                      http::unquoted(call.request.header("Idempotency-Key").value_or("")));
  if (!joined) {
    gatekeeper.reject_guess(
        call.request,
        "That link to the club is unknown, used or revoked. Ask a deputy for another.");
  }
  JsonText reply = person_json(joined->person);
  reply.add({{"token", joined->token}});
  return Response::json(reply, http::kCreated);
}

}  // namespace

void add_people_routes(Routes& routes) {
  const Names paging{"after", "limit"};
  const std::string person = "/people/{person}";
  const std::string invitations = "/people/invitations";
  routes.get("/people", Need::member, paging, list_people);
  routes.post("/people", Need::deputy, {}, add_person);
  routes.get(person, Need::member, {}, heavy(get_person));
  routes.add("PATCH", person, Need::member, {}, change_person);
  routes.add("DELETE", person, Need::member, {}, remove_person);
  routes.post(person + "/sign-out", Need::member, {}, sign_out_person);
  routes.post(invitations, Need::member, {}, invite_to_club);
  routes.get(invitations, Need::deputy, paging, list_club_invitations);
  routes.add("DELETE", invitations + "/{invitation}", Need::deputy, {}, revoke_club_invitation);
  routes.post("/people/join", Need::anyone, {},
              [gatekeeper = routes.gatekeeper()](const Call& call) {
                return join_club(call, *gatekeeper);
              });
}

}  // namespace adjutant::api
