#include "replay/club/members.h"

#include <fmt/core.h>

#include <algorithm>

#include "journal/crypto.h"
#include "replay/codec/packed.h"
#include "rules/error.h"
#include "rules/text.h"
#include "schemas/members.capnp.h"

namespace adjutant::replay {
namespace {

using Items = std::vector<journal::ShelfItem>;

// A pass is shelved under "<kind>/<game>/<id>", and that key under "<kind>-secret/<hash>".
constexpr std::string_view kInvitation = "invitation";
constexpr std::string_view kMember = "member";

constexpr std::size_t kIdBytes = 6;
constexpr std::size_t kCodeBytes = 16;  // short enough for a QR code that is easy to scan
constexpr std::size_t kTokenBytes = 32;

std::string pass_key(std::string_view kind, const std::string& game, const std::string& id) {
  return fmt::format("{}/{}/{}", kind, game, id);
}

std::string secret_key(std::string_view kind, std::string_view hash) {
  return fmt::format("{}-secret/{}", kind, journal::to_hex(hash));
}

// The secrets are long and random, so a slow hash would add nothing.
std::string hash_of(std::string_view secret) {
  return std::string(journal::bytes_of(journal::sha256(secret)));
}

schemas::Pass::Role stored(Role role) {
  if (role == Role::umpire) return schemas::Pass::Role::UMPIRE;
  return role == Role::player ? schemas::Pass::Role::PLAYER : schemas::Pass::Role::SPECTATOR;
}

Role role_of(schemas::Pass::Role role) {
  if (role == schemas::Pass::Role::UMPIRE) return Role::umpire;
  return role == schemas::Pass::Role::PLAYER ? Role::player : Role::spectator;
}

std::string packed(const Pass& pass) {
  return pack<schemas::Pass>([&](schemas::Pass::Builder out) {
    out.setId(pass.id);
    out.setGame(pass.seat.game);
    out.setRole(stored(pass.seat.role));
    out.setSide(pass.seat.side);
    out.setName(pass.seat.name);
    out.setInvitedBy(pass.invited_by);
    out.setCreated(pass.created.time_since_epoch().count());
    out.setRevoked(pass.revoked);
    std::copy(pass.secret_hash.begin(), pass.secret_hash.end(),
              out.initSecretHash(pass.secret_hash.size()).begin());
  });
}

Pass read_pass(std::string_view bytes) {
  return unpack<schemas::Pass>(bytes, "a member's pass", [](schemas::Pass::Reader in) {
    const auto hash = in.getSecretHash();
    return Pass{text_of(in.getId()),
                {text_of(in.getGame()), role_of(in.getRole()), text_of(in.getSide()),
                 text_of(in.getName())},
                text_of(in.getInvitedBy()),
                journal::Time(std::chrono::milliseconds(in.getCreated())),
                in.getRevoked(),
                {hash.begin(), hash.end()}};
  });
}

Issued issue(Seat seat, const std::string& invited_by, std::size_t secret_bytes) {
  const std::string secret = journal::to_hex(journal::random_bytes(secret_bytes));
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  return {{journal::to_hex(journal::random_bytes(kIdBytes)), std::move(seat), invited_by, now,
           false, hash_of(secret)},
          secret};
}

// A revoked pass keeps its record, but its secret no longer leads to it.
void keep(Items& items, std::string_view kind, const Pass& pass) {
  const std::string key = pass_key(kind, pass.seat.game, pass.id);
  items.push_back({key, packed(pass)});
  items.push_back(
      {secret_key(kind, pass.secret_hash), pass.revoked ? std::nullopt : std::optional(key)});
}

void discard(Items& items, const Pass& invitation) {
  items.push_back({pass_key(kInvitation, invitation.seat.game, invitation.id), std::nullopt});
  items.push_back({secret_key(kInvitation, invitation.secret_hash), std::nullopt});
}

std::optional<Pass> pass_with(const journal::Journal& journal, std::string_view kind,
                              std::string_view secret) {
  const auto key = journal.shelved(secret_key(kind, hash_of(secret)));
  const auto bytes = key ? journal.shelved(*key) : std::nullopt;
  if (!bytes) return std::nullopt;
  Pass pass = read_pass(*bytes);
  return pass.revoked ? std::nullopt : std::optional(std::move(pass));
}

Pass pass_named(const Club& club, std::string_view kind, const std::string& game,
                const std::string& id) {
  static_cast<void>(club.shelves().game(game));
  const auto bytes = club.journal().shelved(pass_key(kind, game, id));
  if (!bytes) {
    throw Error(Error::Kind::not_found,
                fmt::format("there is no {} {}", kind, rules::in_quotes(id)));
  }
  return read_pass(*bytes);
}

std::vector<Pass> passes(const Club& club, std::string_view kind, const std::string& game) {
  static_cast<void>(club.shelves().game(game));
  std::vector<Pass> all;
  club.journal().browse(pass_key(kind, game, ""), "",
                        [&](std::string_view, std::string_view bytes) {
                          all.push_back(read_pass(bytes));
                          return true;
                        });
  std::stable_sort(all.begin(), all.end(),
                   [](const Pass& a, const Pass& b) { return a.created < b.created; });
  return all;
}

// The name in its one spelling. Nothing invisible may be in it, or two names could look alike.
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

std::string checked_side(const Seat& seat, Club& club) {
  if (seat.role != Role::player) {
    if (!seat.side.empty()) throw rules::Error("side", "only a player has a side");
    return {};
  }
  if (seat.side.empty()) throw rules::Error("side", "say which side the player is on");
  const LinePtr line =
      club.line({seat.game, club.shelves().game(seat.game).line}, Reader::umpire());
  try {
    return line->battle()[rules::SideId{seat.side}].id.text;
  } catch (const rules::Error& error) {
    throw rules::Error("side", error.what());
  }
}

}  // namespace

std::string spell(Role role) {
  switch (role) {
    case Role::spectator: return "spectator";
    case Role::player: return "player";
    case Role::umpire: return "umpire";
    case Role::owner: return "owner";
  }
  return {};
}

Reader reader_in(const Seat& seat) {
  if (seat.umpires()) return Reader::umpire();
  Reader reader;
  if (seat.role == Role::player)
    reader.audiences.push_back(rules::read_audience("side:" + seat.side));
  reader.audiences.push_back(rules::read_audience("person:" + seat.name));
  return reader;
}

Issued Members::invite(Seat seat, const std::string& invited_by) {
  if (seat.role == Role::owner) throw rules::Error("role", "nobody can be invited as the owner");
  seat.side = checked_side(seat, club_);
  if (!seat.name.empty()) seat.name = checked_name(seat.name);

  const std::lock_guard lock(changing_);
  if (const auto present = present_member(seat.game, seat.name)) {
    seat.name = present->seat.name;
  } else if (!seat.name.empty()) {
    check_unclaimed(seat.game, seat.name);
  }
  if (invitations(seat.game).size() >= kMaxOpenInvitations) {
    throw Error(Error::Kind::over_limit,
                fmt::format("over the limit of {} open invitations a game; revoke one",
                            kMaxOpenInvitations));
  }
  Issued invitation = issue(std::move(seat), invited_by, kCodeBytes);
  Items items;
  keep(items, kInvitation, invitation.pass);
  club_.journal().shelve(items);
  return invitation;
}

std::optional<Pass> Members::invitation_with(std::string_view code) const {
  return pass_with(club_.journal(), kInvitation, code);
}

std::vector<Pass> Members::invitations(const std::string& game) const {
  return passes(club_, kInvitation, game);
}

void Members::revoke_invitation(const std::string& game, const std::string& id) {
  const std::lock_guard lock(changing_);
  Items items;
  discard(items, pass_named(club_, kInvitation, game, id));
  club_.journal().shelve(items);
}

std::optional<Pass> Members::present_member(const std::string& game,
                                            const std::string& name) const {
  for (Pass& member : members(game)) {
    if (!member.revoked && rules::same_word(member.seat.name, name)) return std::move(member);
  }
  return std::nullopt;
}

void Members::check_unclaimed(const std::string& game, const std::string& name) const {
  const std::vector<Pass> all = members(game);
  const auto has_it = [&](const Pass& member) { return rules::same_word(member.seat.name, name); };
  if (rules::same_word(name, kOwnerName) || std::any_of(all.begin(), all.end(), has_it)) {
    throw Error(Error::Kind::conflict,
                fmt::format("the name {} is taken in this game", rules::in_quotes(name)));
  }
}

// Whoever took a name that the log already knows would be given its secrets and its entries.
void Members::check_unspoken_for(const std::string& game, const std::string& name) const {
  const std::vector<Pass> open = invitations(game);
  bool known = std::any_of(open.begin(), open.end(), [&](const Pass& invitation) {
    return rules::same_word(invitation.seat.name, name);
  });
  const std::string person = rules::spell(rules::read_audience("person:" + name));
  for (const journal::BranchInfo& branch : club_.journal().branches(game)) {
    club_.journal().scan(
        {game, branch.name}, branch.shared, branch.head, [&](const journal::Record& record) {
          known = known || record.audience == person || rules::same_word(record.author, name);
          return !known;
        });
  }
  if (!known) return;
  throw Error(Error::Kind::conflict,
              fmt::format("the name {} is spoken for in this game; if it is yours, ask the umpire "
                          "for an invitation in that name",
                          rules::in_quotes(name)));
}

std::optional<Issued> Members::join(std::string_view code, const std::string& name) {
  const std::lock_guard lock(changing_);
  const std::optional<Pass> invitation = invitation_with(code);
  if (!invitation) return std::nullopt;

  Seat seat = invitation->seat;
  const bool personal = !seat.name.empty();
  if (!personal) {
    seat.name = checked_name(name);
  } else if (!name.empty() && !rules::same_word(checked_name(name), seat.name)) {
    throw rules::Error("name", "this invitation is for " + rules::in_quotes(seat.name));
  }
  std::optional<Pass> old_phone = personal ? present_member(seat.game, seat.name) : std::nullopt;
  if (!old_phone) check_unclaimed(seat.game, seat.name);
  if (!personal) check_unspoken_for(seat.game, seat.name);
  if (members(seat.game).size() >= kMaxMembers) {
    throw Error(Error::Kind::over_limit,
                fmt::format("over the limit of {} members a game", kMaxMembers));
  }

  Issued member = issue(std::move(seat), invitation->invited_by, kTokenBytes);
  Items items;
  keep(items, kMember, member.pass);
  if (personal) discard(items, *invitation);
  if (old_phone) {
    old_phone->revoked = true;
    keep(items, kMember, *old_phone);
  }
  club_.journal().shelve(items);
  return member;
}

std::optional<Pass> Members::member_with(std::string_view token) const {
  return pass_with(club_.journal(), kMember, token);
}

std::vector<Pass> Members::members(const std::string& game) const {
  return passes(club_, kMember, game);
}

Pass Members::revoke_member(const std::string& game, const std::string& id) {
  const std::lock_guard lock(changing_);
  Pass member = pass_named(club_, kMember, game, id);
  member.revoked = true;
  Items items;
  keep(items, kMember, member);
  for (const Pass& invitation : invitations(game)) {
    if (invitation.invited_by == member.seat.name) discard(items, invitation);
  }
  club_.journal().shelve(items);
  return member;
}

}  // namespace adjutant::replay
