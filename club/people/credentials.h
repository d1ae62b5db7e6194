// Invitations, and the places that people have in games, as they are stored.
//
// A code or a token is random, is shown once, and is stored only as a hash.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

inline constexpr std::size_t kMaxOpenInvitations = 100;  // to a game, or to the club

// An invitation or a member of a game. An invitation with no game is to the club.
struct Credential {
  enum class Kind { invitation, member };

  std::string id;  // in a game, a club member's is their id in the club
  Membership membership;
  std::string invited_by;
  journal::Time created;
  bool revoked = false;
  std::string secret_hash;  // none for a club member's place, since their own token serves
  bool departed = false;    // revoked by their own wish
};

// A new credential, with the code or token that is shown this once.
struct Issued {
  Credential credential;
  std::string secret;
};

using ShelfItems = std::vector<journal::ShelfItem>;

std::string new_id();
std::string hash_of_secret(std::string_view secret);
// Random, unless the joiner gave a key: then a retry whose first reply was lost leads to the same
// token, which nobody without that key can work out.
std::string token_for_joining(std::string_view code, const std::string& name,
                              const std::string& retry_key);

Issued issue(Membership membership, const std::string& invited_by, std::string secret);
// Throws over_limit if there are too many open already.
Issued issue_invitation(const Club& club, Membership membership, const std::string& invited_by);

// A revoked credential keeps its record, but its secret no longer leads to it.
void store(ShelfItems& items, Credential::Kind kind, const Credential& credential);
void discard(ShelfItems& items, const Credential& invitation);

// Nothing if the secret is unknown or revoked.
std::optional<Credential> credential_with(const Club& club, Credential::Kind kind,
                                          std::string_view secret);
std::optional<Credential> find_credential(const Club& club, Credential::Kind kind,
                                          const std::string& game, const std::string& id);
// Throws not_found.
Credential credential_named(const Club& club, Credential::Kind kind, const std::string& game,
                            const std::string& id);
// Oldest first.
std::vector<Credential> credentials(const Club& club, Credential::Kind kind,
                                    const std::string& game);
// To the club and to every game.
std::vector<Credential> all_invitations(const Club& club);
// The shelf keys by which a game's codes and tokens are found.
std::vector<std::string> secret_keys_of(const Club& club, const std::string& game);

}  // namespace adjutant::club
