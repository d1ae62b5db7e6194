#include "club/people/credentials.h"

#include <fmt/core.h>

#include <algorithm>

#include "club/codec/packed.h"
#include "club/log/club_log.h"
#include "club/tokens.h"
#include "journal/crypto.h"
#include "journal/journal.h"
#include "rules/error.h"
#include "rules/text.h"
#include "schemas/members.capnp.h"

namespace adjutant::club {
namespace {

constexpr std::size_t kIdBytes = 6;
constexpr std::size_t kCodeBytes = 16;  // short enough for a QR code that is easy to scan

const char* name_of(Credential::Kind kind) {
  return kind == Credential::Kind::invitation ? "invitation" : "member";
}

// A credential is stored under "<kind>/<game>/<id>", and that key under "<kind>-secret/<hash>".
std::string credential_key(Credential::Kind kind, const std::string& game, const std::string& id) {
  return fmt::format("{}/{}/{}", name_of(kind), game, id);
}

std::string secret_key(Credential::Kind kind, std::string_view hash) {
  return fmt::format("{}-secret/{}", name_of(kind), journal::to_hex(hash));
}

schemas::Credential::Role stored(Role role) {
  switch (role) {
    case Role::umpire: return schemas::Credential::Role::UMPIRE;
    case Role::player: return schemas::Credential::Role::PLAYER;
    case Role::member: return schemas::Credential::Role::MEMBER;
    default: return schemas::Credential::Role::SPECTATOR;
  }
}

Role role_of(schemas::Credential::Role role) {
  switch (role) {
    case schemas::Credential::Role::UMPIRE: return Role::umpire;
    case schemas::Credential::Role::PLAYER: return Role::player;
    case schemas::Credential::Role::MEMBER: return Role::member;
    default: return Role::spectator;
  }
}

std::string packed(const Credential& credential) {
  return pack<schemas::Credential>([&](schemas::Credential::Builder out) {
    out.setId(credential.id);
    out.setGame(credential.membership.game);
    out.setRole(stored(credential.membership.role));
    out.setSide(credential.membership.side);
    out.setName(credential.membership.name);
    out.setPerson(credential.membership.person);
    out.setInvitedBy(credential.invited_by);
    out.setCreated(credential.created.time_since_epoch().count());
    out.setRevoked(credential.revoked);
    out.setSecretHash(data_of(credential.secret_hash));
    out.setDeparted(credential.departed);
  });
}

Credential read_credential(std::string_view bytes) {
  return unpack<schemas::Credential>(
      bytes, "a member's credential", [](schemas::Credential::Reader in) {
        return Credential{text_of(in.getId()),
                          {text_of(in.getGame()), role_of(in.getRole()), text_of(in.getSide()),
                           text_of(in.getName()), text_of(in.getPerson())},
                          text_of(in.getInvitedBy()),
                          journal::Time(std::chrono::milliseconds(in.getCreated())),
                          in.getRevoked(),
                          bytes_of(in.getSecretHash()),
                          in.getDeparted()};
      });
}

std::vector<Credential> credentials_under(const Club& club, const std::string& prefix) {
  std::vector<Credential> all;
  for (const Kept& item : kept_under(club, prefix)) all.push_back(read_credential(item.value));
  std::stable_sort(all.begin(), all.end(),
                   [](const Credential& a, const Credential& b) { return a.created < b.created; });
  return all;
}

}  // namespace

std::string new_id() { return new_token(kIdBytes); }

// The secrets are long and random, so a slow hash would add nothing.
std::string hash_of_secret(std::string_view secret) {
  return std::string(journal::bytes_of(journal::sha256(secret)));
}

std::string token_for_joining(std::string_view code, const std::string& name,
                              const std::string& retry_key) {
  if (retry_key.empty()) return new_token();
  return journal::to_hex(hash_of_secret(fmt::format("{}\n{}\n{}", code, retry_key, name)));
}

Issued issue(Membership membership, const std::string& invited_by, std::string secret) {
  Credential credential{new_id(), std::move(membership), invited_by, journal::now()};
  credential.secret_hash = hash_of_secret(secret);
  return {std::move(credential), std::move(secret)};
}

Issued issue_invitation(const Club& club, Membership membership, const std::string& invited_by) {
  if (credentials(club, Credential::Kind::invitation, membership.game).size() >=
      kMaxOpenInvitations) {
    throw replay::Error(
        replay::Error::Kind::over_limit,
        fmt::format("over the limit of {} open invitations; revoke one", kMaxOpenInvitations));
  }
  return issue(std::move(membership), invited_by, new_token(kCodeBytes));
}

void store(ShelfItems& items, Credential::Kind kind, const Credential& credential) {
  const std::string key = credential_key(kind, credential.membership.game, credential.id);
  items.push_back({key, packed(credential)});
  if (credential.secret_hash.empty()) return;
  items.push_back({secret_key(kind, credential.secret_hash),
                   credential.revoked ? std::nullopt : std::optional(key)});
}

void discard(ShelfItems& items, const Credential& invitation) {
  constexpr Credential::Kind kKind = Credential::Kind::invitation;
  items.push_back({credential_key(kKind, invitation.membership.game, invitation.id), std::nullopt});
  items.push_back({secret_key(kKind, invitation.secret_hash), std::nullopt});
}

std::optional<Credential> credential_with(const Club& club, Credential::Kind kind,
                                          std::string_view secret) {
  const auto key = kept(club, secret_key(kind, hash_of_secret(secret)));
  const auto bytes = key ? kept(club, *key) : std::nullopt;
  if (!bytes) return std::nullopt;
  Credential credential = read_credential(*bytes);
  return credential.revoked ? std::nullopt : std::optional(std::move(credential));
}

std::optional<Credential> find_credential(const Club& club, Credential::Kind kind,
                                          const std::string& game, const std::string& id) {
  const auto bytes = kept(club, credential_key(kind, game, id));
  return bytes ? std::optional(read_credential(*bytes)) : std::nullopt;
}

Credential credential_named(const Club& club, Credential::Kind kind, const std::string& game,
                            const std::string& id) {
  if (auto found = find_credential(club, kind, game, id)) return *std::move(found);
  throw replay::Error(replay::Error::Kind::not_found,
                      fmt::format("there is no {} {}", name_of(kind), rules::in_quotes(id)));
}

std::vector<Credential> credentials(const Club& club, Credential::Kind kind,
                                    const std::string& game) {
  return credentials_under(club, credential_key(kind, game, ""));
}

std::vector<Credential> all_invitations(const Club& club) {
  return credentials_under(club, fmt::format("{}/", name_of(Credential::Kind::invitation)));
}

std::vector<std::string> secret_keys_of(const Club& club, const std::string& game) {
  std::vector<std::string> keys;
  for (const auto kind : {Credential::Kind::invitation, Credential::Kind::member}) {
    for (const Credential& credential : credentials(club, kind, game)) {
      if (!credential.secret_hash.empty()) keys.push_back(secret_key(kind, credential.secret_hash));
    }
  }
  return keys;
}

}  // namespace adjutant::club
