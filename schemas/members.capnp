@0xe2f2e96bf84d6770;
# Who may come to a game. Each record is one packed message on the journal's shelf.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

struct Pass {
  # An invitation or a member. The secret itself is never stored.
  enum Role {
    spectator @0;
    player @1;
    umpire @2;
  }
  id @0 :Text;
  game @1 :Text;
  role @2 :Role;
  side @3 :Text;       # a player's
  name @4 :Text;       # a member's, or the only one that an invitation admits
  invitedBy @5 :Text;
  created @6 :Int64;   # milliseconds since 1970
  revoked @7 :Bool;
  secretHash @8 :Data; # SHA-256
}
