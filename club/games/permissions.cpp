#include "club/games/permissions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "replay/history/late_entry.h"
#include "replay/history/moment.h"
#include "replay/history/presentation.h"
#include "rules/named_units.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using replay::ActionRecord;
using rules::Action;
using rules::FieldType;

// In the order of their enumerators.
constexpr std::array kOperationNames{"answer", "amend",  "insert", "move",    "retract", "restore",
                                     "keep",   "accept", "reveal", "dispute", "decide"};

[[noreturn]] void forbid(const std::string& reason) {
  throw replay::Error(replay::Error::Kind::forbidden, reason);
}

void enforce(const std::optional<std::string>& refusal) {
  if (refusal) forbid(*refusal);
}

std::string umpire_only(std::string_view what) {
  return fmt::format("only the umpire may {}", what);
}

// A unit, leader or side that an action names.
struct Party {
  std::string name;
  rules::SideId side;
  bool acts = false;  // rather than being acted upon
};

bool acts(const Action& action, const FieldType& fact) {
  if (action.is(rules::Verb::note) || fact.role == FieldType::Role::enemy) return false;
  return fact.role != FieldType::Role::any || fact.name == "unit" ||
         fact.kind == FieldType::Kind::leader;
}

std::vector<Party> parties_to(const Action& action, const rules::System& system,
                              const rules::Battle& battle) {
  const rules::ActionType& type = system.action(action.verb);
  std::vector<Party> parties;
  for (const auto& [fact, unit] : rules::named_units(action, type, battle)) {
    parties.push_back({unit.name, unit.side, acts(action, fact)});
  }
  // An unknown name is left for the rules to refuse, with the nearest one.
  for (const FieldType& fact : type.facts) {
    const rules::Value* value = rules::find(action.facts, fact.name);
    if (value == nullptr) continue;
    const bool is_changed = action.is(rules::Verb::leader) && fact.name == "id";
    if (fact.kind == FieldType::Kind::leader || is_changed) {
      if (const rules::Leader* leader = battle.find(rules::LeaderId{rules::to_string(*value)})) {
        parties.push_back({leader->name, leader->side, is_changed || acts(action, fact)});
      }
    } else if (fact.kind == FieldType::Kind::side) {
      if (const rules::Side* side = battle.find(rules::SideId{rules::to_string(*value)})) {
        parties.push_back({side->name, side->id, acts(action, fact)});
      }
    }
  }
  return parties;
}

bool is_secret(const Action& action, const replay::History& history) {
  const auto named =
      rules::named_units(action, history.system().action(action.verb), history.battle());
  return action.audience.secret() ||
         std::any_of(named.begin(), named.end(),
                     [](const rules::NamedUnit& one) { return one.unit.audience.secret(); });
}

rules::Cell cell_of(const rules::System& system, const Action& chart) {
  const auto text = [&](std::string_view name) {
    const rules::Value* value = rules::find(chart.facts, name);
    return value != nullptr ? rules::to_string(*value) : std::string();
  };
  return system.cell(text("name"), text("row"), text("column"));
}

bool decided(const Action& action) { return action.dispute && !action.dispute->decision.empty(); }

// Nobody can prove that a phone was out of reach. But a phone sends its entries in order, so an
// honest one never goes back past what its owner has entered in a later phase.
void check_late_entry(const replay::History& history, replay::Place after,
                      const std::string& player) {
  for (replay::Place place = after.next(); place <= history.last_place(); place = place.next()) {
    const ActionRecord& later = history.load(place);
    const Action& action = later.action;
    if (decided(action)) {
      forbid(umpire_only("enter an action before one whose dispute is settled"));
    }
    // A late entry's cells are borrowed at the end, and a turn or phase that is undone never began.
    const bool marker = action.is(rules::Verb::turn) || action.is(rules::Verb::phase);
    if (later.author != player || action.is(rules::Verb::chart) || (marker && later.struck()))
      continue;
    if (!replay::only_presents(history.system(), action)) {
      forbid(umpire_only("go back to that phase, since you have entered something in a later one"));
    }
  }
}

// Who made the what-if, or nobody for the game's first branch.
std::string maker_of(Games& games, const BranchKey& key) {
  std::string maker;
  for (const journal::BranchInfo& branch : games.tree(key.game)) {
    if (branch.name != key.branch || branch.parent.empty()) continue;
    games.events(key, replay::Reader::umpire(), branch.shared, [&](const replay::Logged& first) {
      maker = first.author;
      return false;
    });
  }
  return maker;
}

bool attached_to_a_decision(const replay::History& line_in_play, const std::string& what_if) {
  const auto& disputed = line_in_play.disputed();
  return std::any_of(disputed.begin(), disputed.end(), [&](replay::ActionId id) {
    const Action& action = line_in_play.load(id).action;
    return decided(action) && action.dispute->what_if == what_if;
  });
}

// Whether the operation makes sense for the action as it stands, whoever asks.
bool applies(Operation operation, const replay::History& history, const ActionRecord& record) {
  if (operation == Operation::insert) return true;
  if (!record.seen) return false;
  switch (operation) {
    case Operation::restore: return record.resolved.standing == replay::Standing::retracted;
    case Operation::answer: return record.waiting();
    case Operation::keep: return record.as_played != nullptr;
    case Operation::accept:
      return (record.resolved.flagged_by || record.resolved.duplicate_of) && record.live() &&
             !record.waiting();
    case Operation::reveal: return can_reveal(history, record);
    case Operation::decide: return !record.struck() && record.action.dispute;
    default: return !record.struck();
  }
}

}  // namespace

const char* to_string(Operation operation) {
  return kOperationNames.at(static_cast<std::size_t>(operation));
}

void require_owner(const Membership& caller) {
  if (caller.role != Role::owner) forbid("only the server's owner may do this");
}

void require_deputy(const Membership& caller) {
  if (!caller.runs_club()) forbid("only the server's owner or a deputy may do this");
}

Permissions::Permissions(Games& games, const Membership& caller, const BranchKey& key,
                         const replay::History& history)
    : metadata_(games.metadata()),
      caller_(caller),
      history_(history),
      joined_(caller.role == Role::owner || caller.game == key.game) {
  if (caller.role != Role::player || !joined_) return;
  const BranchKey line{key.game, metadata_.game(key.game).line};
  in_play_ = line == key;
  if (in_play_ || maker_of(games, key) != caller.name) return;
  settled_ = attached_to_a_decision(*games.history(line, reader_for(caller)), key.branch);
  own_what_if_ = !settled_;
}

void Permissions::check(const Command& command) const {
  enforce(refusal_by_role());
  if (caller_.umpires()) return;
  std::visit(rules::Overloaded{[&](const replay::Command& change) { check_change(change); },
                               [](const EnterBatch&) { forbid(umpire_only("enter a batch")); },
                               [&](const Fork& fork) { check_fork(fork.what_if); },
                               [&](const UpdateBranch& update) { check_update(update); }},
             command);
}

std::vector<Operation> Permissions::allowed(const ActionRecord& record) const {
  std::vector<Operation> operations;
  if (refusal_by_role()) return operations;
  operations.reserve(kOperationNames.size());
  for (std::size_t i = 0; i < kOperationNames.size(); ++i) {
    const auto operation = static_cast<Operation>(i);
    if (applies(operation, history_, record) &&
        (caller_.umpires() || !refusal_of(operation, record))) {
      operations.push_back(operation);
    }
  }
  return operations;
}

Permissions::Refusal Permissions::refusal_by_role() const {
  if (!joined_) return "you have not joined this game";
  if (caller_.role == Role::spectator) return "a spectator may only watch";
  return std::nullopt;
}

Permissions::Refusal Permissions::refusal_of(Operation operation,
                                             const ActionRecord& record) const {
  const auto unless_own_what_if = [&](std::string_view what) -> Refusal {
    if (own_what_if_) return std::nullopt;
    return settled_ ? refusal_of_branch() : umpire_only(what);
  };
  switch (operation) {
    case Operation::answer: return refusal_to_answer(record);
    case Operation::move:
      // Earlier in play, the reveal would show the unit as it was while it was still hidden.
      if (record.action.is(rules::Verb::reveal)) return umpire_only("move a reveal");
      [[fallthrough]];
    case Operation::amend:
    case Operation::insert:
      return unless_own_what_if("correct the record; dispute it, or try a what-if");
    case Operation::restore:
      if (!in_play_) return refusal_of_branch();
      return refusal_to_restore(record);
    case Operation::keep:
    case Operation::accept: return unless_own_what_if("keep or accept a flagged action");
    case Operation::retract:
      if (!in_play_) return refusal_of_branch();
      if (decided(record.action)) return umpire_only("undo an action whose dispute is settled");
      if (record.author == caller_.name) return std::nullopt;
      return fmt::format("{} was entered by {}; only they or the umpire may undo it",
                         to_string(record.id), record.author);
    case Operation::reveal: return refusal_to_reveal();
    case Operation::dispute:
      if (decided(record.action)) return umpire_only("change a dispute that is settled");
      return std::nullopt;
    case Operation::decide: break;
  }
  return umpire_only("decide a dispute");
}

Permissions::Refusal Permissions::refusal_of_branch() const {
  if (in_play_ || own_what_if_) return std::nullopt;
  if (settled_) return "the umpire has settled a dispute on this what-if; fork it to try more";
  return "play does not continue on this branch, and it is not your what-if; fork your own";
}

Permissions::Refusal Permissions::refusal_to_answer(const ActionRecord& record) const {
  if (!in_play_) return refusal_of_branch();
  const std::vector<Party> parties =
      parties_to(record.action, history_.system(), history_.before(record.id));
  const auto own = [&](const Party& party) {
    return rules::same_word(party.side.text, caller_.side);
  };
  const auto acting = [](const Party& party) { return party.acts; };
  if (std::any_of(parties.begin(), parties.end(), acting) &&
      std::none_of(parties.begin(), parties.end(), own)) {
    return to_string(record.id) + " does not involve your side";
  }
  return std::nullopt;
}

Permissions::Refusal Permissions::refusal_to_restore(const ActionRecord& record) const {
  if (record.retracted_by != caller_.name)
    return umpire_only("restore what someone else has undone");
  if (!record.action.is(rules::Verb::chart)) return std::nullopt;
  return refusal_unless_gap(cell_of(history_.system(), record.action));
}

Permissions::Refusal Permissions::refusal_to_reveal() const {
  if (in_play_) return std::nullopt;
  return "everyone can read a what-if, so a secret revealed in one is given away";
}

const ActionRecord& Permissions::check(Operation operation, const replay::ActionRef& action) const {
  const ActionRecord& record = history_.load(history_.id_of(action));
  if (!record.seen) forbid(to_string(record.id) + " is secret");
  enforce(refusal_of(operation, record));
  return record;
}

void Permissions::check_change(const replay::Command& command) const {
  namespace asked = replay::command;
  const rules::Overloaded judge{
      [&](const asked::Enter& enter) { check_entry(enter); },
      [](const asked::EnterAll&) { forbid(umpire_only("enter a batch")); },
      [&](const asked::Answer& answer) { check_answer(answer); },
      [&](const asked::Amend& amend) {
        const Action& action = check(Operation::amend, amend.action).action;
        Action amended = rules::changed(history_.system(), action, amend.changes);
        if (amended.dispute == action.dispute) {
          amended.dispute.reset();
        } else {
          check(Operation::dispute, amend.action);
        }
        check_on_any_branch(amended);
      },
      [&](const asked::Retract& retract) { check(Operation::retract, retract.action); },
      [&](const asked::Restore& restore) {
        if (check(Operation::restore, restore.action).action.is(rules::Verb::reveal)) {
          enforce(refusal_to_reveal());
        }
      },
      [&](const asked::Move& move) { check(Operation::move, move.action); },
      [&](const asked::KeepAsPlayed& keep) { check(Operation::keep, keep.action); },
      [&](const asked::Accept& accept) { check(Operation::accept, accept.action); },
      [&](const asked::Reveal& reveal) { check(Operation::reveal, reveal.action); },
      [&](const asked::Dispute& dispute) {
        check(dispute.update.decision ? Operation::decide : Operation::dispute, dispute.action);
      }};
  std::visit(judge, command);
}

void Permissions::check_entry(const replay::command::Enter& enter) const {
  const Action& action = enter.action;
  enforce(refusal_of_branch());
  check_on_any_branch(action);
  if (own_what_if_) return;
  // A photo changes nothing, so putting one with an earlier action is no correction.
  const bool presents = replay::only_presents(history_.system(), action);
  if (enter.played) {
    const replay::Landing landing = replay::landing_of(history_, action, *enter.played);
    if (landing.same_as) return;
    if (!presents) check_late_entry(history_, landing.after, caller_.name);
  } else if (!presents && replay::place_before(history_, enter.where) < history_.last_place()) {
    enforce(refusal_of(Operation::insert, {}));
  }
  for (const Party& party : parties_to(action, history_.system(), history_.battle())) {
    if (!party.acts || rules::same_word(party.side.text, caller_.side)) continue;
    forbid(fmt::format("you play {}, and cannot act for {}", caller_.side, party.name));
  }
  if (!action.rulings.empty()) forbid(umpire_only("overrule a value"));
  if (!action.options.empty()) forbid(umpire_only("change a house rule"));
  // A secret action takes a missing cell as its own, since entering it would give the action away.
  if (!action.cells.empty() && !is_secret(action, history_))
    forbid(umpire_only("change a chart along with an action"));
  for (const auto& entry : action.cells) enforce(refusal_unless_gap(entry.first));
  if (action.is(rules::Verb::chart))
    enforce(refusal_unless_gap(cell_of(history_.system(), action)));
}

void Permissions::check_answer(const replay::command::Answer& answer) const {
  const Action& action = check(Operation::answer, answer.action).action;
  if (own_what_if_) return;
  const Action answers = rules::changed(
      history_.system(), {.verb = action.verb, .facts = action.facts}, answer.answers);
  if (!answers.rulings.empty()) forbid(umpire_only("overrule a value"));
  for (const auto& entry : answers.cells) enforce(refusal_unless_gap(entry.first));
}

// A player's what-if is worked out from what they know, so it cannot probe a secret.
void Permissions::check_fork(const replay::WhatIf& what_if) const {
  if (what_if.at) check_supposed(what_if.at, what_if.changes);
  for (const replay::Edit& edit : what_if.edits) {
    if (const auto* set = std::get_if<replay::command::Amend>(&edit)) {
      check_supposed(set->action, set->changes);
    } else if (const auto* add = std::get_if<replay::command::Enter>(&edit)) {
      if (add->action.is(rules::Verb::reveal)) forbid(umpire_only("suppose a reveal"));
      check_on_any_branch(add->action);
    } else if (const auto* move = std::get_if<replay::command::Move>(&edit)) {
      if (supposed(move->action).action.is(rules::Verb::reveal))
        forbid(umpire_only("move a reveal"));
    }
  }
}

// A blank record stands for an action that an earlier edit of the what-if adds.
const ActionRecord& Permissions::supposed(const replay::ActionRef& action) const {
  static const ActionRecord kAdded{};
  try {
    return history_.load(history_.id_of(action));
  } catch (const replay::Error& error) {
    if (error.kind() != replay::Error::Kind::not_found) throw;
    return kAdded;
  }
}

void Permissions::check_supposed(const replay::ActionRef& action,
                                 const rules::Fields& changes) const {
  if (changes.empty()) return;
  const ActionRecord& record = supposed(action);
  if (record.action.is(rules::Verb::reveal)) forbid(umpire_only("change a reveal"));
  for (const rules::Field& change : changes) {
    const std::string name = rules::lower(change.name);
    // A unit renamed after a hidden one would be taken for it.
    if (name == "id") forbid(umpire_only("change an id in a what-if"));
    if (name == "dispute.decision") enforce(refusal_of(Operation::decide, record));
    if (name.starts_with("dispute")) enforce(refusal_of(Operation::dispute, record));
  }
}

void Permissions::check_update(const UpdateBranch& update) const {
  if (update.adopt) forbid(umpire_only("adopt a what-if"));
  if (update.archived) forbid(umpire_only("archive a branch"));
  if (settled_) enforce(refusal_of_branch());
  if (!own_what_if_) forbid(umpire_only("retitle another's branch"));
}

// What holds even in the player's own what-if.
void Permissions::check_on_any_branch(const Action& action) const {
  if (history_.system().action(action.verb).umpire_only) {
    forbid(umpire_only("enter " + action.verb));
  }
  if (!reader_for(caller_).sees(action.audience)) {
    forbid(fmt::format("you may keep a secret for side:{} or person:{} only", caller_.side,
                       caller_.name));
  }
  if (decided(action)) forbid(umpire_only("decide a dispute"));
  if (action.is(rules::Verb::reveal)) enforce(refusal_to_reveal());
}

// The club's own value counts too, or a player could overwrite it for every later game.
Permissions::Refusal Permissions::refusal_unless_gap(const rules::Cell& cell) const {
  const rules::System& system = history_.system();
  const rules::Battle& battle = history_.battle();
  if (battle.charts->contains(cell) || system.published(cell, battle) != nullptr ||
      metadata_.cell(system, cell)) {
    return umpire_only("change a chart cell that has a value");
  }
  return std::nullopt;
}

}  // namespace adjutant::club
