@0xe2f2e96bf84d6770;
# The club's people, and who may come to a game. Each record is one packed message on the journal's shelf.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

struct Credential {
  # An invitation or a member. The secret itself is never stored.
  enum Role {
    spectator @0;
    player @1;
    umpire @2;
    member @3;  # of the club, in an invitation with no game
  }
  id @0 :Text;
  game @1 :Text;
  role @2 :Role;
  side @3 :Text;       # a player's
  name @4 :Text;       # a member's, or the only one that an invitation admits
  invitedBy @5 :Text;
  created @6 :Int64;   # milliseconds since 1970
  revoked @7 :Bool;
  secretHash @8 :Data; # SHA-256. A club member has none here: their own token serves
  person @9 :Text;     # the club member's id; none for a guest
  departed @10 :Bool;  # revoked by their own wish, so they still count as having played
}

struct Person {
  id @0 :Text;
  name @1 :Text;
  deputy @2 :Bool;
  removed @3 :Bool;
  created @4 :Int64;   # milliseconds since 1970
  secretHash @5 :Data; # SHA-256 of their token, if they have one
}
