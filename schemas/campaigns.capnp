@0xc6f0e42c57798621;
# A campaign, and the league's settings, as the club's log keeps them. Each is one packed message.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

struct Campaign {
  id @0 :Text;
  name @1 :Text;
  die @2 :UInt16;   # rolled for each casualty
  need @3 :UInt16;  # the least face on which one returns; 0 if none does
  generated @4 :Bool;
  published @5 :Bool;
  revision @6 :UInt64;
  games @7 :List(Game);

  struct Game {
    id @0 :Text;
    honours @1 :List(Honour);
    rolls @2 :List(Roll);
    carried @3 :Carried;  # absent for a game that was linked, and not started from the campaign
  }

  struct Honour {
    unit @0 :Text;
    text @1 :Text;
  }

  struct Roll {
    unit @0 :Text;
    die @1 :UInt16;
    need @2 :UInt16;
    faces @3 :List(UInt16);
    author @4 :Text;
    byServer @5 :Bool;
  }

  struct Carried {
    units @0 :List(Member);
    leaders @1 :List(Member);
  }

  struct Member {
    id @0 :Text;
    name @1 :Text;
    figures @2 :Int32;  # 1 for a leader
  }
}

struct League {
  win @0 :Int32;
  draw @1 :Int32;
  loss @2 :Int32;
  published @3 :Bool;
}
