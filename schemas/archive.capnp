@0xc75adbab6e590533;
# A whole game in one file. The file is the eight bytes 89 41 44 4A 41 52 43 0A ("\x89ADJARC\n"),
# then one or more Archives, each a standard, unpacked message.
#
# A file of one message has format 1. A longer game is cut into messages of format 2, so that it can
# be written and read a little at a time. The first has every field and every branch. Each later one
# adds only `images`, and `events` to the branches that it names.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

const archiveFormat :UInt32 = 2;

struct Archive {
  format @0 :UInt32;
  game @1 :Text;
  line @2 :Text;              # the branch on which play continues
  verifierKey @3 :Text;       # of the server that signed the checkpoints
  diceSeed @4 :Data;          # absent until it has been revealed
  branches @5 :List(Branch);  # "main" first, and each fork after its parent
  images @6 :List(Data);     # JPEG files, each named in an event by its SHA-256
  renamed @7 :Bool;           # the club has changed its title or date to the next two
  title @8 :Text;
  date @9 :Text;
  continued @10 :Bool;        # another message follows
  adoptionsLost @11 :Text;    # a signed note that they do not add up, as after a repair

  struct Branch {
    name @0 :Text;
    parent @1 :Text;
    shared @2 :UInt64;       # the events up to here are the parent's
    events @3 :List(Event);  # those that follow
    checkpoint @4 :Text;     # a signed note of the whole branch
    title @5 :Text;
    archived @6 :Bool;
    at @7 :UInt32;           # the action that the fork changed
    change @8 :Text;         # in notation
    question @9 :Text;       # in players' words
  }

  struct Event {
    time @0 :Int64;  # milliseconds since 1970
    audience @1 :Text;
    author @2 :Text;
    leafHash @3 :Data;  # follows from the rest, and so shows which event is damaged
    union {
      shown :group {
        salt @4 :Data;
        payload @5 :Data;  # an unpacked Event of events.capnp, exactly as first written
      }
      withheld @6 :Data;   # SHA-256 of a secret's salt and payload
    }
  }
}
