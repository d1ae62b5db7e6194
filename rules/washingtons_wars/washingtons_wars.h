// Washington's Wars: what its rules share. The procedures are known, but nearly every number is a
// cell of a club's chart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/among.h"
#include "rules/describe.h"
#include "rules/table/table.h"

namespace adjutant::rules::washingtons_wars {

using Words = std::vector<std::string>;
using Party = std::vector<const Unit*>;
using ActionTypes = std::vector<ActionType>;

inline constexpr const char* kDisordered = "disordered";
inline constexpr const char* kShaken = "shaken";
inline constexpr const char* kBroken = "broken";

namespace trait {
inline constexpr TraitKey<std::string> kTraining{"training"};
inline constexpr TraitKey<std::string> kWeapon{"weapon"};
inline constexpr TraitKey<bool> kPistols{"pistols"};
inline constexpr TraitKey<std::string> kFire{"fire"};
inline constexpr TraitKey<std::string> kMelee{"melee"};
inline constexpr TraitKey<std::string> kMorale{"morale"};
inline constexpr TraitKey<std::string> kFormation{"formation"};
inline constexpr TraitKey<Figures> kPerStand{"per-stand"};
inline constexpr TraitKey<bool> kDismounted{"dismounted"};
inline constexpr TraitKey<bool> kHidden{"hidden"};
inline constexpr TraitKey<int> kGuns{"guns"};
inline constexpr TraitKey<int> kPounds{"pounds"};
inline constexpr TraitKey<bool> kLimbered{"limbered"};
inline constexpr TraitKey<int> kPoints{"points"};
}  // namespace trait

// Counters.
inline constexpr CounterKey kDisorder{"disorder"};
inline constexpr CounterKey kGunHits{"gun-hits"};
inline constexpr CounterKey kCrewHits{"crew-hits"};

// What a unit remembers for the turn.
inline constexpr MemoKey<Words> kActionParts{"deeds"};    // the parts of its action so far
inline constexpr MemoKey<std::string> kActive{"active"};  // the phase for which a card activated it
inline constexpr MemoKey<Mark> kShotAt{"shot-at"};
inline constexpr MemoKey<Mark> kFailed{"failed"};         // its latest morale check
inline constexpr MemoKey<Mark> kMetCharge{"met-charge"};  // by firing or by wheeling
inline constexpr MemoKey<Mark> kMayMoveOn{"may-move-on"};
inline constexpr MemoKey<std::string> kCover{"cover"};  // as last declared, until it moves
inline constexpr MemoKey<int> kActivations{"activations"};
inline constexpr MemoKey<Mark> kReserveMoved{"reserve-moved"};
inline constexpr MemoKey<Mark> kRallied{"rallied"};

// What a unit remembers for longer.
inline constexpr MemoKey<Mark> kHasFired{"has-fired", Lasts::game};
// The hits that it has yet to check for.
inline constexpr MemoKey<int> kFreshHits{"fresh-hits", Lasts::game};
// It has been called on to check for first coming within musket range.
inline constexpr MemoKey<Mark> kBeenInRange{"been-in-range", Lasts::game};
// The record shows that it has been that close, whether or not it checked.
inline constexpr MemoKey<Mark> kSeenInRange{"seen-in-range", Lasts::game};

// WW-12, WW-23: the causes of a morale check.
namespace cause {
inline constexpr const char* kFirstInRange = "first-in-range";
inline constexpr const char* kHits = "hits";
inline constexpr const char* kCharging = "charging";
inline constexpr const char* kCharged = "charged";
inline constexpr const char* kMelee = "melee";
inline constexpr const char* kFlanked = "flanked";
inline constexpr const char* kLeaderHit = "leader-hit";
inline constexpr const char* kFriendBroke = "friend-broke";
inline constexpr const char* kHoldingFire = "holding-fire";
inline constexpr const char* kMoveAfterFire = "move-after-fire";
}  // namespace cause

// Why a unit may not do something. The text follows its name.
struct Objection {
  RuleId rule;
  std::string text;
};

System system();
std::vector<ChartType> charts();
std::vector<Scenario> scenarios();
// Keeps markers, melees and checks right through the shared verbs.
void follow_shared_verbs(System& system);
// Tells each action which units to offer itself to.
void add_offers(ActionTypes& actions);

// troops.cpp: what a unit is.
Words troop_types();
Words formations();
Words ratings();
std::vector<FieldType> traits();
bool is_gun(const Unit& unit);
bool is_mounted(const Unit& unit);
bool is_irregular(const Unit& unit);
// "musket", "rifle" or a gun's type.
std::string weapon_of(const Unit& unit);
std::string formation(const Unit& unit);
// Its letter for fire, melee or morale.
std::string rating(const Unit& unit, TraitKey<std::string> of);
int stands(const Unit& unit, Figures figures);
// To end any sentence that counts stands: it says so if their size is assumed (WW-3).
const char* stand_caveat(const Unit& unit);
void check_formation(const Unit& unit, const std::string& wanted, Table& table);
void check_muster(const Unit& unit, Table& table);

// cost.cpp
ActionType cost_action();

// sequence.cpp: whose go it is.
Words phases(const Battle& battle);
// The card phases, and these of the other sequence.
Words card_phases_and(Words others);
bool uses_cards(const Battle& battle);
bool is_active(const Battle& battle, const Unit& unit);
// The parts of a card phase, in order (WW-8).
enum class Stage { naming, wildcards, charges, actions, melee };
Effects keep_order(const Battle& battle, const Unit& unit, Stage stage, Table& table);
// Counts a part, such as "move", towards the unit's one action.
Effects take_action(const Battle& battle, const Unit& unit, const std::string& part, Table& table);
// Whether the part would draw no warning.
bool may_take(const Battle& battle, const Unit& unit, const std::string& part);
ActionTypes sequence_actions();

// cards.cpp
Words cards();
ActionTypes card_actions();
// A detachment has not had its parent's cards played on it a second time.
Effects forget_cards(const Unit& unit);

// movement.cpp
// Warns of a move that is too long, if the club has entered the rate.
void check_distance(const Unit& unit, std::optional<Distance> moved, bool charging, Table& table);
// WW-15: the disorder markers that a move brings on the unit, and on a friend that it passes
// through.
struct Crossing {
  int markers = 0;
  UnitId passed;
  int on_passed = 0;
};
Crossing cross(const Unit& unit, bool woods, const std::optional<UnitId>& through, Table& table);
Effects disorder_from(const Battle& battle, const Unit& unit, const Crossing& crossing);
// The facts and decisions that `cross` reads.
template <class Order>
Describe<Order> with_ground(Describe<Order> action) {
  return action.fact(&Order::woods, field::flag("woods", "Through woods"))
      .fact(&Order::through, field::unit("through", "Through a unit", FieldType::Role::ally))
      .asks(field::flag("disorders", "Passing through disorders both"))
      .asks(field::number("markers", "Disorder markers for each cause", 0, 10).or_else(1));
}
// WW-23: nothing if the unit has been called on for that check before.
Effects come_within_range(const Unit& unit);
// WW-12: it has fired, and has not yet passed the check that a move then needs.
bool must_check_to_move(const Unit& unit);
ActionTypes movement_actions();

// combo.cpp
inline constexpr int kCombinations = 36;
bool comes_up(const Cell& totals, std::string_view step, Table& table);
bool combo_comes_up(int number, std::string_view step, Table& table);
FieldType totals_field();
ChartType combo_chart();

// combat.cpp: the chart for fire and melee alike.
// WW-18: the die, wherever two are not totalled.
Die single_die(const Battle& battle);
ChartType combat_chart();
// Whose steps and values are meant. In a melee each name starts with "attacker-" or "defender-",
// and ends with the unit's id for all but the first of a side.
struct Scorer {
  std::string side;
  UnitId unit;
  [[nodiscard]] std::string name(std::string_view of) const;
};
// That percentage of the figures, as combat points.
Sum points_at(const Battle& battle, Figures figures, const Sum& percent, const Table& table);
int score_hits(const Battle& battle, const Scorer& scorer, int points, int modifier, Table& table);
void describe_scoring(ActionType& type, const std::string& who, const std::string& rolled_for);

// hits.cpp: what hits do.
FieldType cover_field(std::string_view label);
FieldType aspect_field();
FieldType modifier_field(std::string_view name, std::string_view label);
Sum cover_modifier(const std::string& cover, const char* roll, Table& table);
// The action's `cover` if it states one, or else what was last declared for the unit.
std::string cover_of(const Unit& unit, const std::string& fact, const Table& table);
// Keeps a declared cover for the unit's melees and morale checks. "open" clears it.
Effects set_cover(const Unit& unit, const std::string& cover);
// "front" for a square, whatever is declared.
std::string aspect_of(const Unit& target, const std::string& declared, Table& table);
int working_guns(const Unit& battery, Table& table);
// The hits on a unit, if the scribe states them.
std::optional<int> stated_hits(const Unit& unit, const std::string& whose, Table& table);
struct Harm {
  Effects effects;
  bool destroyed = false;
};
// An action can state the gun and crew hits of one battery on a side. Any other's are diced for.
enum class GunHits { as_stated, diced };
Harm suffer(const Battle& battle, const Unit& unit, int hits, const std::string& whose,
            Table& table, GunHits gun_hits = GunHits::as_stated);
Effects owe_check_for_hits(const Battle& battle, const Unit& unit, int hits);
void describe_artillery_hits(ActionType& type, const std::string& whose,
                             const std::string& rolled_for);

// responses.cpp: fire out of a unit's own action (WW-13).
inline constexpr const char* kOwnAction = "none";  // as a response
// Whether the unit has hits to answer: from this enemy, or from any if none is given.
bool may_reply(const Unit& unit, const Unit* enemy);
// What fire at the target is, if the scribe does not say.
std::string likely_response(const Battle& battle, const Unit& firer, const Unit& target);
// Warns of a response that is not open to the firer, and uses it up.
Effects respond(const Battle& battle, const Unit& firer, const Unit& target,
                const std::string& response, Table& table);
Effects earn_reply(const Unit& target, const Unit& firer);

// fire.cpp
// WW-12, WW-26, WW-27: why a unit that is not broken cannot fire.
std::optional<Objection> bar_to_firing(const Battle& battle, const Unit& firer,
                                       const std::string& response, bool advanced_on);
ActionType fire_action();

// charge.cpp
bool is_charging(const Battle& battle, const Unit& unit);
bool is_charged(const Battle& battle, const Unit& unit);
// What a passed check means for the unit's own charge.
Effects press_charge(const Battle& battle, const Unit& unit, const Words& causes, Table& table);
// WW-23: whether the record shows that the unit has been within musket range of the enemy.
bool has_been_within_range(const Unit& unit);
Effects note_within_range(const Unit& unit);
ActionTypes charge_actions();

// engagement.cpp: who is fighting whom, from the charge to the last round.
// Why a melee is owed.
inline constexpr const char* kCharge = "charge";
inline constexpr const char* kNextRound = "next-round";
// What an attacker remembers: its target until it has checked morale, its enemies from round to
// round, the rounds fought, and that its charge or melee came to an end this turn.
inline constexpr MemoKey<UnitId> kWouldCharge{"would-charge"};
inline constexpr MemoKey<std::vector<UnitId>> kFighting{"fighting", Lasts::game};
inline constexpr MemoKey<int> kRounds{"rounds", Lasts::game};
inline constexpr MemoKey<Mark> kParted{"parted"};

bool owes_melee_with(const Battle& battle, const Unit& unit, const Unit& enemy,
                     std::string_view why = {});
bool attacks(const Battle& battle, const Unit& unit, const Unit& enemy);
// Whether the unit has fought a round of a melee that is not yet decided.
bool is_locked(const Battle& battle, const Unit& unit);
// Ends the unit's own charge or melee; `break_off` also ends those against it.
Effects stop_attack(const Unit& unit);
Effects break_off(const Battle& battle, const Unit& unit);
// For a unit that moves of its own accord.
Effects walk_away(const Battle& battle, const Unit& unit, Table& table);
// After a round: the unit's attacks on those `met` are over, but it `fights_on` with some of them.
Effects end_round(const Battle& battle, const Unit& unit, const Party& met, const Party& fights_on);
Effects renew_melees(const Battle& battle);

// round.cpp: each figure is counted once in a round of melee, however it is logged (WW-16).
struct RoundSoFar {
  enum class Kind {
    first,    // the unit has not fought in this phase
    joined,   // it has just fought other enemies, in what is the same round
    further,  // it has fought these enemies, so this is another round
  };
  Kind kind = Kind::first;
  Figures uncounted = 0;
};
RoundSoFar round_so_far(const Battle& battle, const Unit& unit, const Party& enemies);
bool has_fought_this_turn(const Unit& unit);
Effects count_in_round(const Battle& battle, const Unit& unit, const Party& enemies,
                       const RoundSoFar& so_far, Figures counted);
Effects merge_rounds(const Unit& from, const Unit& into);
Effects split_round(const Battle& battle, const Unit& parent, const Unit& detachment);

// melee.cpp
ActionType melee_action();

// morale.cpp
Owes owes_morale(const Unit& unit, const char* why);
ActionTypes morale_actions();

// failure_chart.cpp
inline constexpr int kMostMarkers = 20;  // from one failure
struct Failure {
  std::string status;
  int markers = 0;
  bool retreats = false;
  int inches = 0;  // of the retreat, if the chart says
};
// A cell such as "disordered 2 retreat 6in", in any order.
Failure read_failure(std::string_view text);
ChartType failure_chart();

// disorder.cpp: markers, and what the morale states forbid.
// Sets the markers, and the status that goes with them unless the unit is shaken or broken.
Effects set_disorder(const Unit& unit, int markers);
bool has_disorder_limits(const Battle& battle, const Unit& unit);
void check_may_advance(const Battle& battle, const Unit& unit, Table& table);
void check_not_broken(const Unit& unit, Table& table);

// rally.cpp
// WW-29: once a turn, when the rally phase begins or else when the turn ends.
Effects begin_rally_phase(const Battle& battle);
Effects shed_markers(const Battle& battle);
ActionType rally_action();

// leaders.cpp
std::vector<const Leader*> attached_leaders(const Battle& battle, const Unit& unit);
// Asks for the rating of a leader who has none, and adds keeping it to `effects`.
int leader_rating(const Leader& leader, Effects& effects, Table& table);
FieldType rating_decision();
Effects kill(const Battle& battle, const Leader& leader, Table& table);
Effects after_leader_change(const Battle& battle, const Leader& leader, Table& table);
ActionTypes leader_actions();

}  // namespace adjutant::rules::washingtons_wars
