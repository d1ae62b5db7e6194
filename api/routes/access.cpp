// Inviting people to a game, joining it, and shutting someone out.
#include <nlohmann/json.hpp>

#include "api/json/body.h"
#include "api/json/values.h"
#include "api/route.h"
#include "replay/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using replay::Pass;

Json seat_json(const replay::Seat& seat) {
  return {{"game", text_or_null(seat.game)},
          {"role", spell(seat.role)},
          {"side", text_or_null(seat.side)},
          {"name", text_or_null(seat.name)}};
}

Json invitation_json(const Pass& pass) {
  Json json{{"id", pass.id}};
  json.update(seat_json(pass.seat));
  json["invited_by"] = pass.invited_by;
  json["created"] = spell_time(pass.created);
  return json;
}

Json member_json(const Pass& pass) {
  Json json = invitation_json(pass);
  json["revoked"] = pass.revoked;
  return json;
}

Role role_from(const Body& body) {
  const std::string name = body.needed_text("role");
  Names known;
  for (const Role role : {Role::umpire, Role::player, Role::spectator}) {
    if (rules::same_word(name, spell(role))) return role;
    known.push_back(spell(role));
  }
  throw rules::Error("role", rules::unknown("role", name, known));
}

Response get_me(const Call& call, Gatekeeper&) {
  Json me = seat_json(call.caller);
  me["id"] = text_or_null(call.caller.member);
  return Response::json(me);
}

Response list_addresses(const Call& call, Gatekeeper& gate) {
  const std::string host = call.request.header("Host").value_or("");
  return Response::json({{"urls", network_urls(gate.listening(), host)}});
}

Response invite(const Call& call, Gatekeeper& gate) {
  const Body body = Body::parse(call.request.body, {"role", "side", "name"});
  const replay::Seat seat{call.game(), role_from(body), body.text("side").value_or(""),
                          body.text("name").value_or("")};
  const replay::Issued invitation = gate.members().invite(seat, call.caller.name);
  Json reply = invitation_json(invitation.pass);
  reply["invite"] = invitation.secret;
  // In the fragment, which a browser sends to no server and so puts in no log.
  reply["link"] = "/join#invite=" + invitation.secret;
  return Response::json(reply, http::kCreated);
}

Response list_invitations(const Call& call, Gatekeeper& gate) {
  return Response::json(
      page_of(call, list_json(gate.members().invitations(call.game()), invitation_json)));
}

Response revoke_invitation(const Call& call, Gatekeeper& gate) {
  gate.members().revoke_invitation(call.game(), call.request.parameter("invitation"));
  return Response::empty();
}

[[noreturn]] void refuse_code(const Call& call, Gatekeeper& gate) {
  gate.turn_away(call.request,
                 "That invitation is unknown, used or revoked. Ask the umpire for another.");
}

Response preview_invitation(const Call& call, Gatekeeper& gate) {
  const std::string code = Body::parse(call.request.body, {"invite"}).needed_text("invite");
  const std::optional<Pass> invitation = gate.members().invitation_with(rules::trim(code));
  if (!invitation) refuse_code(call, gate);
  Json reply = seat_json(invitation->seat);
  reply["title"] = call.club.shelves().game(invitation->seat.game).opening.title;
  return Response::json(reply);
}

Response join(const Call& call, Gatekeeper& gate) {
  const Body body = Body::parse(call.request.body, {"invite", "name"});
  const std::string code = body.needed_text("invite");
  const auto member = gate.members().join(rules::trim(code), body.text("name").value_or(""));
  if (!member) refuse_code(call, gate);
  Json reply = member_json(member->pass);
  reply["token"] = member->secret;
  return Response::json(reply, http::kCreated);
}

Response list_members(const Call& call, Gatekeeper& gate) {
  return Response::json(page_of(call, list_json(gate.members().members(call.game()), member_json)));
}

Response revoke_member(const Call& call, Gatekeeper& gate) {
  const std::string& id = call.request.parameter("member");
  if (!call.caller.umpires() && id != call.caller.member) {
    throw replay::Error(replay::Error::Kind::forbidden, "only the umpire may revoke someone else");
  }
  gate.members().revoke_member(call.game(), id);
  return Response::empty();
}

}  // namespace

void add_access_routes(Routes& routes) {
  const auto at_gate = [gate = routes.gatekeeper()](Response (*handler)(const Call&, Gatekeeper&)) {
    return [gate, handler](const Call& call) { return handler(call, *gate); };
  };
  const std::string invitations = kGamePath + "/invitations";
  const std::string members = kGamePath + "/members";
  const Names paging{"after", "limit"};
  routes.get("/me", Need::read, {}, at_gate(get_me));
  routes.get("/addresses", Need::umpire, {}, at_gate(list_addresses));
  routes.post(invitations, Need::umpire, {}, at_gate(invite));
  routes.get(invitations, Need::umpire, paging, at_gate(list_invitations));
  routes.add("DELETE", invitations + "/{invitation}", Need::umpire, {}, at_gate(revoke_invitation));
  routes.post("/join/preview", Need::anyone, {}, at_gate(preview_invitation));
  routes.post("/join", Need::anyone, {}, at_gate(join));
  routes.get(members, Need::read, paging, at_gate(list_members));
  routes.add("DELETE", members + "/{member}", Need::read, {}, at_gate(revoke_member));
}

}  // namespace adjutant::api
