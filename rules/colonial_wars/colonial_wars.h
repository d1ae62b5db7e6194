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

namespace trait {
inline constexpr TraitKey<std::string> kQuality{"quality"};
inline constexpr TraitKey<std::string> kOrder{"order"};
inline constexpr TraitKey<std::string> kWeapon{"weapon"};
inline constexpr TraitKey<std::string> kHandWeapon{"hand-weapon"};
inline constexpr TraitKey<int> kPistols{"pistols"};
inline constexpr TraitKey<bool> kMarksmen{"marksmen"};
inline constexpr TraitKey<std::string> kMorale{"morale"};
inline constexpr TraitKey<std::string> kPeople{"people"};
inline constexpr TraitKey<std::string> kLeader{"leader"};
inline constexpr TraitKey<Figures> kOfficers{"officers"};
inline constexpr TraitKey<int> kGuns{"guns"};
inline constexpr TraitKey<bool> kLimbered{"limbered"};
}  // namespace trait

// Counters.
inline constexpr CounterKey kReloading{"reloading"};
inline constexpr CounterKey kStuck{"stuck"};
inline constexpr CounterKey kBrokenWheel{"broken-wheel"};
inline constexpr CounterKey kMending{"mending"};
inline constexpr CounterKey kSurrounded{"surrounded"};
inline constexpr CounterKey kFled{"fled"};

// What a unit remembers for the turn.
inline constexpr MemoKey<Mark> kMoved{"moved"};
inline constexpr MemoKey<Mark> kRan{"ran"};  // or charged
inline constexpr MemoKey<Mark> kInRugged{"crossed-rugged"};
inline constexpr MemoKey<Mark> kChargeBonus{"charge-bonus"};
inline constexpr MemoKey<int> kGunsFired{"guns-fired"};
inline constexpr MemoKey<Mark> kFiredStill{"fired-still"};
inline constexpr MemoKey<Mark> kLimbering{"limbering"};
inline constexpr MemoKey<Mark> kOffAim{"off-aim"};
inline constexpr MemoKey<Figures> kLost{"lost"};
inline constexpr MemoKey<std::string> kClosing{"closing"};  // "passed" or "failed"
inline constexpr MemoKey<Mark> kGaveGround{"gave-ground"};
inline constexpr MemoKey<Mark> kFellBack{"fell-back"};  // that ground has been logged as a move

// What it remembers for longer: its last doubled move, and disorder while its status is bad morale.
inline constexpr MemoKey<Turn> kLastRun{"last-run", Lasts::game};
inline constexpr MemoKey<Mark> kAlsoDisordered{"also-disordered", Lasts::game};

System system();

std::vector<ActionType> movement_actions();
std::vector<ActionType> recovery_actions();
std::vector<ActionType> shooting_actions();
ActionType melee_action();
ActionType bring_back_action();
std::vector<ActionType> morale_actions();
// Keeps rosters and markers right through the shared verbs.
void follow_shared_verbs(System& system);

// What each action offers a unit.
namespace offer {
using Offering = Offer(const Battle&, const Unit&, const Unit* target);
Offering fire, limber, unlimber, move, charge, melee, morale, rally, reform, mend, bring_back;
}  // namespace offer

FieldType type_field();
std::vector<FieldType> trait_fields();
FieldType order_field(std::string_view label);
FieldType weapon_field(std::string_view label);
FieldType hand_weapon_field(std::string_view name, std::string_view label);
FieldType need_field(std::string_view name, std::string_view label);
FieldType losses_field(std::string_view name, std::string_view label);

bool is_drilled(const Unit& unit);
bool is_mounted(const Unit& unit);
bool is_wheeled(const Unit& unit);
bool is_native(const Unit& unit);
bool in_close_order(const Unit& unit);
bool are_skirmishers(const Battle& battle, const Unit& unit);
bool has_bad_morale(const Unit& unit);
bool is_disordered(const Unit& unit);
bool needs_a_limber(const Unit& unit);
// These four are about this turn, from the moves that are logged and the facts that were given.
bool has_moved(const Unit& unit);
bool is_running(const Unit& unit);
bool has_begun_its_turn(const Unit& unit);
// A failed check has sent it back, and that move has not been logged.
bool must_give_ground(const Unit& unit);
// These traits follow from the unit's type unless they are stated.
std::string_view weapon_of(const Unit& unit);
std::string hand_weapon_of(const Unit& unit);
std::string_view morale_class(const Unit& unit);
std::string_view people_of(const Unit& unit);

// CW-4: warns of a unit in close order that is not trained to it.
void check_order(const Battle& battle, const Unit& unit, Table& table);
Effects disorder(const Unit& unit);
// The unit as `effects` leave it, worked out without copying the battle.
Unit changed(const Unit& unit, const Effects& effects);
// The unit as it would be in loose or close order.
Unit in_order(Unit unit, const std::string& order);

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
bool owes_check_for(const Battle& battle, const Unit& unit, std::string_view cause);
// CW-26: a unit with only its officers left no longer runs or retreats.
Effects officers_stand(const Unit& unit, Table& table);

// CW-23: the panic of a unit that fails for being surrounded, and its end.
Effects panic(const Battle& battle, const Unit& unit, Table& table);
Effects panic_after_melee(const Battle& battle, const Unit& unit, bool whole_round);
Effects panic_after_turn(const Battle& battle, const Unit& unit);
// The dice that these figures should roll: their own, or d6 in a panic.
Mix dice_now(const Battle& battle, const Unit& unit, const Mix& figures, bool in_melee);
// The dice that they roll for `step`. If its faces show that they rolled their own in a panic,
// those are kept, with a warning.
Mix dice_of(const Battle& battle, const Unit& unit, const Mix& figures, std::string_view step,
            Table& table, bool in_melee = false);
Die leaders_die(const Battle& battle, const Unit& unit, std::string_view step, Table& table);
// Each figure rolls once. Gives those that show one of `faces` or, unless `succeeding`, the rest.
Mix figures_that_roll(const Battle& battle, const Unit& unit, const Mix& figures,
                      std::string_view step, const Faces& faces, bool succeeding, Table& table);

// Removes figures that are killed. The unit owes a check for any `causes`, and for those that the
// casualties themselves give.
Effects take_casualties(const Battle& battle, const Unit& unit, const Mix& fallen, Table& table,
                        std::vector<std::string> causes = {});

}  // namespace adjutant::rules::colonial_wars
