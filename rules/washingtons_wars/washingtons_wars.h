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
using ActionTypes = std::vector<ActionType>;

inline constexpr const char* kDisordered = "disordered";
inline constexpr const char* kShaken = "shaken";
inline constexpr const char* kBroken = "broken";

// Counters.
inline constexpr const char* kDisorder = "disorder";
inline constexpr const char* kGunHits = "gun-hits";
inline constexpr const char* kCrewHits = "crew-hits";

// What a unit remembers for the turn.
inline constexpr const char* kDeeds = "deeds";    // the parts of its action so far: "move,fire"
inline constexpr const char* kActive = "active";  // the phase for which a card activated it
inline constexpr const char* kShotAt = "shot-at";
inline constexpr const char* kMayReply = "may-reply";
inline constexpr const char* kFailed = "failed";         // its latest morale check
inline constexpr const char* kMetCharge = "met-charge";  // by firing or by wheeling
inline constexpr const char* kMayMoveOn = "may-move-on";

// What a unit remembers for longer.
inline constexpr const char* kFreshHits = "fresh-hits";  // those that it has yet to check for
inline constexpr const char* kBeenInRange = "been-in-range";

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

System system();
std::vector<ChartType> charts();
std::vector<Scenario> scenarios();
// Keeps markers, melees and checks right through the shared verbs.
void follow_shared_verbs(System& system);

// troops.cpp: what a unit is.
Words troop_types();
Words formations();
Words ratings();
std::vector<FieldType> traits();
bool is_gun(const Unit& unit);
bool is_mounted(const Unit& unit);
bool is_irregular(const Unit& unit);
std::string formation(const Unit& unit);
// Its letter for "fire", "melee" or "morale".
std::string rating(const Unit& unit, std::string_view of);
int stands(const Unit& unit, Figures figures);
void check_formation(const Unit& unit, const std::string& wanted, Table& table);
void check_muster(const Unit& unit, Table& table);

// cost.cpp
inline constexpr const char* kPoints = "points";  // the trait that keeps it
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
// Counts a deed, such as "move", towards the unit's one action.
Effects take_action(const Battle& battle, const Unit& unit, const std::string& deed, Table& table);
ActionTypes sequence_actions();

// cards.cpp
Words cards();
ActionTypes card_actions();
// A detachment has not had its parent's cards played on it a second time.
Effects forget_cards(const Unit& unit);

// movement.cpp
// Warns of a move that is too long, if the club has entered the rate.
void check_distance(const Unit& unit, std::optional<Distance> moved, bool charging, Table& table);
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
// `who` is the start of each step's and value's name: "", "attacker-" or "defender-".
int score_hits(const Battle& battle, const std::string& who, int points, int modifier,
               Table& table);
void describe_scoring(ActionType& type, const std::string& who, const std::string& rolled_for);

// hits.cpp: what hits do.
FieldType cover_field(std::string_view label);
FieldType aspect_field();
FieldType modifier_field(std::string_view name, std::string_view label);
Sum cover_modifier(const std::string& cover, const char* roll, Table& table);
// "front" for a square, whatever is declared.
std::string aspect_of(const Unit& target, const std::string& declared, Table& table);
int working_guns(const Unit& battery, Table& table);
// The hits on a unit, if the scribe states them.
std::optional<int> stated_hits(const Unit& unit, const std::string& whose, Table& table);
struct Harm {
  Effects effects;
  bool destroyed = false;
};
Harm suffer(const Battle& battle, const Unit& unit, int hits, const std::string& whose,
            Table& table);
Effects owe_check_for_hits(const Battle& battle, const Unit& unit, int hits);
void describe_artillery_hits(ActionType& type, const std::string& whose,
                             const std::string& rolled_for);

// fire.cpp
ActionType fire_action();

// melee.cpp: charges and melee.
bool is_charging(const Battle& battle, const Unit& unit);
bool is_charged(const Battle& battle, const Unit& unit);
// What a passed check means for the unit's own charge.
Effects press_charge(const Battle& battle, const Unit& unit, const Words& causes, Table& table);
// Ends the unit's own charge or melee; `break_off` also ends those against it.
Effects stop_attack(const Unit& unit);
Effects break_off(const Battle& battle, const Unit& unit);
Effects renew_melees(const Battle& battle);
ActionTypes melee_actions();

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
