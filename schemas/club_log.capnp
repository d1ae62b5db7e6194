@0xb7c4d1e59a3f6082;
# The events of the club's own log. Each is one packed message.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

struct ClubEvent {
  kind @0 :Text;
  text @1 :Text;               # what was done, to follow its author's name
  game @2 :Text;               # the one that it is about, if any
  items @3 :List(Item);        # the changes to the shelf
  forgotten @4 :List(Text);    # keys that went with a purged game, and that the log no longer keeps

  struct Item {
    key @0 :Text;
    erased @1 :Bool;
    value @2 :Data;
  }
}
