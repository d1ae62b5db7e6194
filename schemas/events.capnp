@0xfbd91ec66db44688;
# The payload of a journal event: one message whose root is Event. It is not packed, so that a
# replay can read its effects without touching the rest.
#
# Fields are only ever added. When an older program would misread what is written, currentFormat
# goes up, and the older program refuses the event by name.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("adjutant::schemas");

const currentFormat :UInt16 = 2;

struct Event {
  format @0 :UInt16;
  action @1 :UInt32;  # its id, from 1; 0 if the event is about no action

  union {
    opened @2 :Opened;
    declared @3 :Action;
    rolled @4 :Rolled;
    chose @5 :NamedValue;
    ruled @6 :Ruled;
    resolved @7 :Resolved;
    amended @8 :Amended;
    retracted @9 :Text;  # why
    forked @10 :Forked;
    revealed @11 :Action;  # format 1 only
    noted @12 :Dispute;
    adopted @13 :Adopted;
    placed @14 :ActionPlaced;
    restored @15 :Text;  # why
    concealed @16 :Void;
    revealedEntry @17 :Revealed;
  }
}

struct Revealed {
  action @0 :Action;
  author @1 :Text;
  time @2 :Int64;  # milliseconds since 1970
}

struct Opened {
  system @0 :Text;
  title @1 :Text;
  generated @2 :Bool;
  rulesVersion @3 :UInt32;
  diceCommitment @4 :Text;
  date @5 :Text;  # "2026-03-14", or empty
  pack @6 :Text;  # the whole rule pack, if the system is one
  id @7 :Text;    # the identity that copies of a saved file share, or empty
}

struct Rolled {
  step @0 :Text;
  roll @1 :Roll;
  die @2 :Die;
  drawn @3 :Bool;
}

struct Ruled {
  name @0 :Text;
  value @1 :Value;
  calculated @2 :Value;
  why @3 :Text;
  outcome @4 :Bool;
}

struct Resolved {
  enum Standing { played @0; setAside @1; stranded @2; }

  effects @0 :List(Effect);
  working @1 :Working;
  prompt @2 :Prompt;
  standing @3 :Standing;
  reason @4 :Text;
  flaggedBy @5 :UInt32;
  duplicateOf @6 :UInt32;
  unmetPremise @7 :UInt64;  # see replay/history/premise.h
  fixed @8 :Bool;
}

struct Amended {
  enum Cause { correction @0; keptAsPlayed @1; whatIf @2; }

  revised @0 :Action;
  cause @1 :Cause;
  why @2 :Text;
}

# An action that has none of these stands where it was entered, at the end.
struct ActionPlaced {
  enum Cause { inserted @0; moved @1; addedByWhatIf @2; movedByWhatIf @3; }

  after @0 :UInt32;  # an action; 0 puts it first
  cause @1 :Cause;
  why @2 :Text;
}

struct Forked {
  changes @0 :List(NamedValue);
  stop @1 :Bool;
  simulated @2 :Bool;
  seed @3 :UInt64;
}

struct Adopted {
  from @0 :Text;
  to @1 :Text;
}

# Values

struct Value {
  union {
    number @0 :Int32;
    text @1 :Text;
  }
}

struct NamedValue {
  name @0 :Text;
  value @1 :Value;
}

struct Number {
  # A number that may be absent.
  value @0 :Int32;
}

struct Cell {
  chart @0 :Text;
  row @1 :Text;
  column @2 :Text;
}

struct CellEntry {
  cell @0 :Cell;
  value @1 :Value;
  madeUp @2 :Bool;
}

# Dice

enum Source { table @0; server @1; simulated @2; }
enum Reading { successes @0; total @1; faces @2; symbols @3; chosen @4; drawn @5; }

struct Die {
  sides @0 :UInt16;
  average @1 :Bool;
}

struct Face {
  value @0 :UInt16;
  source @1 :Source;
}

struct Marks {
  struct Kind {
    name @0 :Text;
    count @1 :Int32;
    number @2 :Int32;
    symbols @3 :List(Int32);
  }

  name @0 :Text;
  symbols @1 :List(Text);
  kinds @2 :List(Kind);
}

struct FaceSet {
  # Bit n of low is the face n, and bit n of high is the face 64 + n.
  low @0 :UInt64;
  high @1 :UInt64;
}

struct Pool {
  enum Extra { none @0; once @1; chain @2; }

  dice @0 :Int32;
  die @1 :Die;
  hits @2 :FaceSet;
  extra @3 :Extra;
  twice @4 :FaceSet;
  fumbles @5 :FaceSet;
  highIsGood @6 :Bool;
  keep @7 :Int16;
  more @8 :More;  # apart, as few pools have any

  struct More {
    again @0 :FaceSet;
    criticals @1 :FaceSet;
    marks @2 :Marks;
  }
}

struct Roll {
  faces @0 :List(Face);
  count @1 :Number;
  total @2 :Number;
  of @3 :Number;
  on @4 :FaceSet;
  source @5 :Source;
  by @6 :Text;
  more @7 :More;  # apart, as few rolls have any

  struct More {
    names @0 :List(Text);  # one for each face
    parts @1 :List(NamedValue);
    again @2 :FaceSet;
    criticalOn @3 :FaceSet;
    keep @4 :Int32;
  }
}

# Actions

struct Action {
  struct StepRoll {
    step @0 :Text;
    roll @1 :Roll;
  }

  verb @0 :Text;
  facts @1 :List(NamedValue);
  rolls @2 :List(StepRoll);
  decisions @3 :List(NamedValue);
  rulings @4 :List(NamedValue);
  outcomes @5 :List(NamedValue);
  options @6 :List(NamedValue);
  cells @7 :List(CellEntry);
  serverRolls @8 :Bool;
  label @9 :Text;
  why @10 :Text;
  audience @11 :Text;  # absent for everyone
  dispute @12 :Dispute;
  because @13 :Text;
  borrowed @14 :Bool;  # from the club's charts
}

struct Dispute {
  claim @0 :Text;
  whatIf @1 :Text;
  decision @2 :Text;
}

# Working

struct Working {
  calculations @0 :List(Calculation);
  throws @1 :List(Throw);
  struck @2 :List(Struck);
  remarks @3 :List(Remark);
  cells @4 :List(Cell);
  outcomes @5 :List(Text);
}

struct Calculation {
  struct Term {
    value @0 :Int32;
    reason @1 :Text;
    rule @2 :Text;
  }

  name @0 :Text;
  value @1 :Value;
  rule @2 :Text;
  terms @3 :List(Term);
  overruled @4 :Bool;
  calculated @5 :Value;
}

struct Throw {
  struct Bounds {
    low @0 :Int32;
    high @1 :Int32;
  }

  struct Part {
    name @0 :Text;
    count @1 :Int32;
    low @2 :Int32;
    high @3 :Int32;
  }

  step @0 :Text;
  reading @1 :Reading;
  pool @2 :Pool;
  faces @3 :List(Face);
  result @4 :Int32;
  bounds @5 :Bounds;
  parts @6 :List(Part);
}

struct Struck {
  step @0 :Text;
  faces @1 :List(Int32);
  names @2 :List(Text);
}

struct Remark {
  enum Kind { note @0; warning @1; bar @2; }

  kind @0 :Kind;
  rule @1 :Text;
  text @2 :Text;
  unit @3 :Text;
}

struct Prompt {
  enum Kind { dice @0; decision @1; cell @2; }

  kind @0 :Kind;
  field @1 :Text;
  text @2 :Text;
  rule @3 :Text;
  pool @4 :Pool;
  reading @5 :Reading;
  choices @6 :List(Text);
  cell @7 :Cell;
}

# Effects

struct Effect {
  unit @0 :Text;  # the unit that it changes, if any

  union {
    joins @1 :Unit;
    sideSet @2 :Side;
    leaderSet @3 :Leader;
    brigadeSet @4 :Brigade;
    losses @5 :Int32;
    transfers :group {
      figures @6 :Int32;
      casualties @7 :Int32;
    }
    becomes @8 :Text;
    counterSet @9 :NamedValue;
    traitSet @10 :NamedValue;
    assigned @11 :Text;
    placed @12 :Position;
    remembers @13 :Memo;
    forgets @14 :Memo;
    owes @15 :Check;
    settles @16 :Check;
    turnBegins @17 :Void;
    phaseBegins @18 :Text;
    optionSet @19 :NamedValue;
    cellSet @20 :CellEntry;
    ends @21 :Result;
    resumes @22 :Void;
    scores @23 :Scored;
    termsSet @24 :Terms;
    sideBreaks @25 :Text;
    beginsAtTurn @26 :Int32;  # a first turn other than 1
  }
}

struct Scored {
  side @0 :Text;
  points @1 :Int32;
  counter @2 :Text;  # the side's counter that changes, in place of its victory points
}

struct Terms {
  by @0 :By;
  percent @1 :Int32;

  enum By {
    score @0;
    losses @1;
    breaking @2;
  }
}

struct Unit {
  side @0 :Text;
  name @1 :Text;
  type @2 :Text;
  figures @3 :Int32;
  casualties @4 :Int32;
  status @5 :Text;
  statusSince @6 :Int32;
  brigade @7 :Text;
  traits @8 :List(NamedValue);
  counters @9 :List(NamedValue);
  memory @10 :List(Memo);
  position @11 :Position;
  audience @12 :Text;
}

struct Side {
  id @0 :Text;
  name @1 :Text;
  player @2 :Text;
}

struct Leader {
  id @0 :Text;
  side @1 :Text;
  name @2 :Text;
  rating @3 :Number;
  commander @4 :Bool;
  attached @5 :Text;
  killed @6 :Bool;
}

struct Brigade {
  id @0 :Text;
  side @1 :Text;
  name @2 :Text;
  leader @3 :Text;
}

struct Position {
  x @0 :Int32;
  y @1 :Int32;
  facing @2 :Int32;
}

struct Memo {
  name @0 :Text;
  value @1 :Value;
  forTheGame @2 :Bool;
  audience @3 :Text;
}

struct Check {
  verb @0 :Text;
  cause @1 :Text;
  rule @2 :Text;
  target @3 :Text;
  turn @4 :Int32;
}

struct Result {
  winner @0 :Text;
  text @1 :Text;
}
