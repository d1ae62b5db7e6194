@0xffe6d65745139232;
# What a club keeps on the journal's shelf, beside its games. Each is one packed message.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

struct GameSummary {
  # Enough to list a game without reading it.
  system @0 :Text;
  title @1 :Text;
  generated @2 :Bool;
  created @3 :Int64;  # milliseconds since 1970
  line @4 :Text;      # the branch on which play continues
  turn @5 :Int32;
  ended @6 :Bool;
  sides @7 :List(Text);
  date @8 :Text;
  systemLabel @9 :Text;  # release 0.1.0 stored none from here on
  sideIds @10 :List(Text);
  sidePlayers @11 :List(Text);
  winner @12 :Text;
  archived @13 :Bool;    # these three, the title and the date follow the club's log
  test @14 :Bool;
  binned @15 :Bool;
  fileId @16 :Text;      # the `id` of its game line
}

struct GameDetails {
  # What the club has said of a game since it was started.
  title @0 :Text;
  date @1 :Text;
  archived @2 :Bool;
  test @3 :Bool;
}

struct CellSources {
  # Where the club's value of a chart cell came from. Each value is a packed CellEntry.
  base @0 :Data;            # as last set outside any game; absent if it was blank
  entries @1 :List(Entry);  # made in games since then, oldest first

  struct Entry {
    game @0 :Text;
    action @1 :UInt32;
    value @2 :Data;
    undone @3 :Bool;
  }
}

struct BranchSummary {
  title @0 :Text;
  archived @1 :Bool;
  at @2 :UInt32;   # the action that the fork changed
  change @3 :Text; # in notation
  question @4 :Text;  # in players' words
}

struct Forces {
  name @0 :Text;
  notation @1 :Text;
}

struct ImportedCopy {
  # The actions of the last `.battle` file that was imported to a branch.
  struct Step {
    digest @0 :UInt64;  # of what the action says
    id @1 :UInt32;      # on the branch
  }
  steps @0 :List(Step);
}
