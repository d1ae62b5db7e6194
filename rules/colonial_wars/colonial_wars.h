// Colonial Wars: what its rules share. Each figure rolls its own quality die, and high is good.
#pragma once

#include <string>
#include <vector>

#include "rules/colonial_wars/quality.h"
#include "rules/describe.h"

namespace adjutant::rules::colonial_wars {

// Statuses. The last two are bad morale.
inline constexpr const char* kDisordered = "disordered";
inline constexpr const char* kRunning = "running";
inline constexpr const char* kRetreating = "retreating";

// Counters.
inline constexpr const char* kReloading = "reloading";
inline constexpr const char* kStuck = "stuck";
inline constexpr const char* kBrokenWheel = "broken-wheel";
inline constexpr const char* kMending = "mending";
inline constexpr const char* kSurrounded = "surrounded";

// What a unit remembers for the turn.
inline constexpr const char* kMoved = "moved";
inline constexpr const char* kRan = "ran";  // or charged
inline constexpr const char* kInRugged = "crossed-rugged";
inline constexpr const char* kChargeBonus = "charge-bonus";
inline constexpr const char* kShotsLeft = "shots-left";
inline constexpr const char* kFiredStill = "fired-still";
inline constexpr const char* kLimbering = "limbering";
inline constexpr const char* kOffAim = "off-aim";
inline constexpr const char* kLost = "lost";
inline constexpr const char* kClosing = "closing";  // "passed" or "failed"
inline constexpr const char* kGaveGround = "gave-ground";
inline constexpr const char* kFoughtSurrounded = "fought-surrounded";

// What it remembers for longer: disorder, while bad morale is its status.
inline constexpr const char* kAlsoDisordered = "also-disordered";

System system();

std::vector<ActionType> movement_actions();
std::vector<ActionType> recovery_actions();
std::vector<ActionType> shooting_actions();
ActionType melee_action();
std::vector<ActionType> morale_actions();
// Keeps rosters and markers right through the shared verbs.
void follow_shared_verbs(System& system);

FieldType type_field();
std::vector<FieldType> trait_fields();
FieldType order_field(std::string_view label);
FieldType weapon_field(std::string_view label);
FieldType hand_weapon_field(std::string_view name, std::string_view label);
FieldType need_field(std::string_view name, std::string_view label);
FieldType losses_field(std::string_view name, std::string_view label);

bool is_mounted(const Unit& unit);
bool is_wheeled(const Unit& unit);
bool is_native(const Unit& unit);
bool in_close_order(const Unit& unit);
bool are_skirmishers(const Battle& battle, const Unit& unit);
bool has_bad_morale(const Unit& unit);
bool is_disordered(const Unit& unit);
// These traits follow from the unit's type unless they are stated.
std::string weapon_of(const Unit& unit);
std::string hand_weapon_of(const Unit& unit);
std::string morale_class(const Unit& unit);
std::string people_of(const Unit& unit);

// CW-4: warns of a unit in close order that is not trained to it.
void check_order(const Battle& battle, const Unit& unit, Table& table);
Effects disorder(const Unit& unit);

// CW-7
struct Mishap {
  Effects effects;
  bool stops = false;  // the unit makes no headway
};
Mishap random_event(const Battle& battle, const Unit& unit, std::string_view terrain, bool woods,
                    Table& table);
Mishap break_wheel(const Unit& unit, RuleId rule, Table& table);

// CW-20: how many of so many dice show their highest face a second time.
int long_shots(std::string_view step, const Mix& pool, Die die, int dice, Table& table);

// CW-23: the unit owes a check for these causes, besides any that it owed already.
Effects owe_morale(const Battle& battle, const Unit& unit, const std::vector<std::string>& causes);
// CW-23: whether the surrounded marker is a count of turns, rather than waiting for a melee.
bool surrounded_by_turns(const Battle& battle);
// The dice that these figures roll: their own, or d6 after being surrounded.
Mix dice_of(const Battle& battle, const Unit& unit, const Mix& figures, bool in_melee,
            Table& table);
// Objects to a unit that fights without having passed the check for closing that it owes.
void check_closed(const Battle& battle, const Unit& unit, Table& table);
// Removes figures that are killed. The unit owes a check for any `causes`, and for those that the
// casualties themselves give.
Effects take_casualties(const Battle& battle, const Unit& unit, const Mix& fallen, Table& table,
                        std::vector<std::string> causes = {});

}  // namespace adjutant::rules::colonial_wars
