@0xffe6d65745139232;
# What a club keeps on the journal's shelf, beside its games. Each is one packed message.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

struct GameCard {
  # Enough to list a game without reading it.
  system @0 :Text;
  title @1 :Text;
  generated @2 :Bool;
  created @3 :Int64;  # milliseconds since 1970
  line @4 :Text;      # the branch on which play continues
  turn @5 :Int32;
  ended @6 :Bool;
  sides @7 :List(Text);
}

struct BranchCard {
  title @0 :Text;
  archived @1 :Bool;
  at @2 :UInt32;   # the action that the fork changed
  change @3 :Text; # in notation
}

struct Forces {
  name @0 :Text;
  notation @1 :Text;
}
