// Inviting or picking people for a game, joining it, and shutting someone out.

#include "api/http/header_values.h"
#include "api/json/body.h"
#include "api/json/values.h"
#include "api/route.h"
#include "api/routes/json/people.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using club::Credential;

Role role_from(const Body& body) {
  const std::string name = body.needed_text("role");
  Names known;
  for (const Role role : {Role::umpire, Role::player, Role::spectator}) {
    if (rules::same_word(name, to_string(role))) return role;
    known.push_back(to_string(role));
  }
  throw rules::Error("role", rules::unknown("role", name, known));
}

Response get_me(const Call& call, Gatekeeper&) {
  const Caller& me = call.caller;
  const bool guest = me.club_role == Role::spectator;
  return Response::json(
      JsonText::object({{"game", text_or_null(me.game)},
                        {"role", to_string(me.role)},
                        {"side", text_or_null(me.side)},
                        {"name", me.name},
                        {"id", text_or_null(me.member)},
                        {"person", text_or_null(me.person)},
                        {"club_role", guest ? JsonText() : JsonText(to_string(me.club_role))}}));
}

Response get_me_in_game(const Call& call, Gatekeeper& gatekeeper) {
  static_cast<void>(call.club.metadata().game(call.game()));
  return get_me(call, gatekeeper);
}

Response invite(const Call& call, Gatekeeper& gatekeeper) {
  const Body body = Body::parse(call.request.body, {"role", "side", "name"});
  const club::Membership membership{call.game(), role_from(body), body.text("side").value_or(""),
                                    body.text("name").value_or("")};
  return Response::json(
      new_invitation_json(gatekeeper.members().invite(membership, call.caller.name)),
      http::kCreated);
}

Response list_invitations(const Call& call, Gatekeeper& gatekeeper) {
  return Response::json(
      page_of(call, gatekeeper.members().invitations(call.game()), invitation_json));
}

Response revoke_invitation(const Call& call, Gatekeeper& gatekeeper) {
  gatekeeper.members().revoke_invitation(call.game(), call.request.parameter("invitation"),
                                         call.caller.name);
  return Response::empty();
}

[[noreturn]] void refuse_code(const Call& call, Gatekeeper& gatekeeper) {
  gatekeeper.reject_guess(
      call.request, "That invitation is unknown, used or revoked. Ask the umpire for another.");
}

Response preview_invitation(const Call& call, Gatekeeper& gatekeeper) {
  const std::string code = Body::parse(call.request.body, {"invite"}).needed_text("invite");
  const std::optional<Credential> invitation =
      gatekeeper.members().invitation_with(rules::trim(code));
  if (!invitation) refuse_code(call, gatekeeper);
  JsonText reply = membership_json(invitation->membership);
  const std::string& game = invitation->membership.game;
  reply.add({{"title", game.empty() ? "" : call.club.metadata().game(game).opening.title}});
  return Response::json(reply);
}

Response join(const Call& call, Gatekeeper& gatekeeper) {
  const Body body = Body::parse(call.request.body, {"invite", "name"});
  const std::string code = body.needed_text("invite");
  const auto member = gatekeeper.members().join(
      rules::trim(code), body.text("name").value_or(""),
      http::unquoted(call.request.header("Idempotency-Key").value_or("")));
  if (!member) refuse_code(call, gatekeeper);
  JsonText reply = member_json(member->credential);
  reply.add({{"token", member->secret}});
  return Response::json(reply, http::kCreated);
}

Response join_as_member(const Call& call, Gatekeeper& gatekeeper) {
  const std::string code = Body::parse(call.request.body, {"invite"}).needed_text("invite");
  if (call.caller.person.empty()) {
    throw replay::Error(replay::Error::Kind::conflict, "the owner umpires every game already");
  }
  const auto member = gatekeeper.members().join_as(call.caller, rules::trim(code));
  if (!member) refuse_code(call, gatekeeper);
  return Response::json(member_json(*member));
}

Response pick_member(const Call& call, Gatekeeper& gatekeeper) {
  const Body body = Body::parse(call.request.body, {"role", "side"});
  const club::Membership place{.game = call.game(),
                               .role = body.text("role") ? role_from(body) : Role::player,
                               .side = body.text("side").value_or(""),
                               .person = call.request.parameter("member")};
  return Response::json(member_json(gatekeeper.members().pick(place, call.caller.name)));
}

Response list_members(const Call& call, Gatekeeper& gatekeeper) {
  return Response::json(page_of(call, gatekeeper.members().members(call.game()), member_json));
}

Response revoke_member(const Call& call, Gatekeeper& gatekeeper) {
  const std::string& id = call.request.parameter("member");
  if (!call.caller.umpires() && id != call.caller.member) {
    throw replay::Error(replay::Error::Kind::forbidden, "only the umpire may revoke someone else");
  }
  gatekeeper.members().revoke_member(call.game(), id, call.caller.name);
  return Response::empty();
}

}  // namespace

void add_access_routes(Routes& routes) {
  const auto with_gatekeeper =
      [gatekeeper = routes.gatekeeper()](Response (*handler)(const Call&, Gatekeeper&)) {
        return [gatekeeper, handler](const Call& call) { return handler(call, *gatekeeper); };
      };
  const std::string invitations = kGamePath + "/invitations";
  const std::string members = kGamePath + "/members";
  const Names paging{"after", "limit"};
  routes.get("/me", Need::read, {}, with_gatekeeper(get_me));
  routes.get(kGamePath + "/me", Need::read, {}, with_gatekeeper(get_me_in_game));
  routes.post(invitations, Need::umpire, {}, with_gatekeeper(invite));
  routes.get(invitations, Need::umpire, paging, with_gatekeeper(list_invitations));
  routes.add("DELETE", invitations + "/{invitation}", Need::umpire, {},
             with_gatekeeper(revoke_invitation));
  routes.post("/join/preview", Need::anyone, {}, with_gatekeeper(preview_invitation));
  routes.post("/join", Need::anyone, {}, with_gatekeeper(join));
  routes.post("/join/member", Need::member, {}, with_gatekeeper(join_as_member));
  routes.add("PUT", members + "/{member}", Need::umpire, {}, with_gatekeeper(pick_member));
  routes.get(members, Need::read, paging, with_gatekeeper(list_members));
  routes.add("DELETE", members + "/{member}", Need::read, {}, with_gatekeeper(revoke_member));
}

}  // namespace adjutant::api
