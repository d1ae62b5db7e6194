#include "replay/club/permissions.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "rules/named_units.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::Action;
using rules::FieldType;

[[noreturn]] void refuse(const std::string& reason) { throw Error(Error::Kind::forbidden, reason); }

[[noreturn]] void leave_to_the_umpire(std::string_view deed) {
  refuse(fmt::format("only the umpire may {}", deed));
}

// A unit, leader or side that an action names.
struct Party {
  std::string name;
  rules::SideId side;
  bool acts = false;  // rather than being acted upon
};

bool acts(const Action& action, const FieldType& fact) {
  if (action.verb == "note" || fact.role == FieldType::Role::enemy) return false;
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
    const bool is_changed = action.verb == "leader" && fact.name == "id";
    if (fact.kind == FieldType::Kind::leader || is_changed) {
      if (const rules::Leader* leader = battle.find(rules::LeaderId{rules::spell(*value)})) {
        parties.push_back({leader->name, leader->side, is_changed || acts(action, fact)});
      }
    } else if (fact.kind == FieldType::Kind::side) {
      if (const rules::Side* side = battle.find(rules::SideId{rules::spell(*value)})) {
        parties.push_back({side->name, side->id, acts(action, fact)});
      }
    }
  }
  return parties;
}

// Who made the what-if, or nobody for the game's first branch.
std::string maker_of(const journal::Journal& journal, const BranchKey& key) {
  std::string maker;
  for (const journal::BranchInfo& branch : journal.branches(key.game)) {
    if (branch.name != key.branch || branch.parent.empty()) continue;
    journal.scan(key, branch.shared, branch.shared + 1, [&](const journal::Record& record) {
      maker = record.author;
      return false;
    });
  }
  return maker;
}

// Judges each kind of deed for one player on one branch.
class PlayerRights {
 public:
  PlayerRights(Club& club, const Seat& seat, const BranchKey& key, const Line& line)
      : shelves_(club.shelves()),
        seat_(seat),
        line_(line),
        in_play_(shelves_.game(key.game).line == key.branch),
        own_what_if_(!in_play_ && maker_of(club.journal(), key) == seat.name) {}

  void operator()(const deed::Declare& deed) const {
    const Action& action = deed.action;
    check_branch();
    check_anywhere(action);
    if (own_what_if_) return;
    check_own_side(action, line_.battle());
    check_no_ruling(action);
    if (!action.options.empty()) leave_to_the_umpire("change a house rule");
    if (!action.cells.empty()) leave_to_the_umpire("change a chart along with an action");
    if (action.verb == "chart") check_gap(cell_of(action));
  }

  void operator()(const deed::Answer& deed) const {
    check_branch();
    const Action& action = known(deed.action).action;
    if (own_what_if_) return;
    const std::vector<Party> parties =
        parties_to(action, line_.system(), line_.before(deed.action));
    const auto own = [&](const Party& party) { return is_own(party); };
    const auto acting = [](const Party& party) { return party.acts; };
    if (std::any_of(parties.begin(), parties.end(), acting) &&
        std::none_of(parties.begin(), parties.end(), own)) {
      refuse(spell(deed.action) + " does not involve your side");
    }
    const Action answers =
        rules::changed(line_.system(), {.verb = action.verb, .facts = action.facts}, deed.answers);
    check_no_ruling(answers);
    for (const auto& entry : answers.cells) check_gap(entry.first);
  }

  void operator()(const deed::Amend& deed) const {
    if (!own_what_if_) leave_to_the_umpire("correct the record; dispute it, or try a what-if");
    check_anywhere(rules::changed(line_.system(), known(deed.action).action, deed.changes));
  }

  void operator()(const deed::ClearFlag&) const {
    if (!own_what_if_) leave_to_the_umpire("keep or accept a flagged action");
  }

  void operator()(const deed::Retract& deed) const {
    check_branch();
    const Play& play = known(deed.action);
    if (own_what_if_ || play.author == seat_.name) return;
    refuse(fmt::format("{} was entered by {}; only they or the umpire may undo it",
                       spell(deed.action), play.author));
  }

  void operator()(const deed::Reveal& deed) const {
    check_may_reveal();
    static_cast<void>(known(deed.action));
  }

  void operator()(const deed::Dispute& deed) const {
    if (deed.update.decision) leave_to_the_umpire("decide a dispute");
  }

  void operator()(const deed::Fork& deed) const {
    if (!deed.what_if.at) return;
    for (const auto& change : deed.what_if.changes) {
      if (known(deed.what_if.at).action.verb == "reveal") leave_to_the_umpire("change a reveal");
      // A unit renamed after a hidden one would be taken for it.
      if (rules::same_word(change.name, "id")) leave_to_the_umpire("change an id in a what-if");
    }
  }

  void operator()(const deed::UpdateBranch& deed) const {
    if (deed.update.adopt) leave_to_the_umpire("adopt a what-if");
    if (deed.update.archived) leave_to_the_umpire("archive a branch");
    if (!own_what_if_) leave_to_the_umpire("retitle another's branch");
  }

 private:
  [[nodiscard]] bool is_own(const Party& party) const {
    return rules::same_word(party.side.text, seat_.side);
  }

  [[nodiscard]] const Play& known(ActionId id) const {
    const Play& play = line_[id];
    if (!play.seen) refuse(spell(id) + " is secret");
    return play;
  }

  void check_branch() const {
    if (in_play_ || own_what_if_) return;
    refuse("play does not continue on this branch, and it is not your what-if; fork your own");
  }

  // What holds even in the player's own what-if.
  void check_anywhere(const Action& action) const {
    if (line_.system().action(action.verb).umpire_only) {
      leave_to_the_umpire("enter " + action.verb);
    }
    if (!reader_in(seat_).sees(action.audience)) {
      refuse(fmt::format("you may keep a secret for side:{} or person:{} only", seat_.side,
                         seat_.name));
    }
    if (action.dispute && !action.dispute->decision.empty()) {
      leave_to_the_umpire("decide a dispute");
    }
    if (action.verb == "reveal") check_may_reveal();
  }

  void check_may_reveal() const {
    if (!in_play_) refuse("everyone can read a what-if, so a secret revealed in one is given away");
  }

  void check_own_side(const Action& action, const rules::Battle& battle) const {
    for (const Party& party : parties_to(action, line_.system(), battle)) {
      if (!party.acts || is_own(party)) continue;
      refuse(fmt::format("you play {}, and cannot act for {}", seat_.side, party.name));
    }
  }

  static void check_no_ruling(const Action& action) {
    if (!action.rulings.empty()) leave_to_the_umpire("overrule a value");
  }

  [[nodiscard]] rules::Cell cell_of(const Action& chart) const {
    const auto fact = [&](std::string_view name) {
      const rules::Value* value = rules::find(chart.facts, name);
      return value != nullptr ? rules::spell(*value) : std::string();
    };
    return line_.system().cell(fact("name"), fact("row"), fact("column"));
  }

  // The club's own value counts too, or a player could overwrite it for every later game.
  void check_gap(const rules::Cell& cell) const {
    const rules::System& system = line_.system();
    if (line_.battle().charts->contains(cell) ||
        system.published(cell, line_.battle()) != nullptr || shelves_.cell(system, cell)) {
      leave_to_the_umpire("change a chart cell that has a value");
    }
  }

  const Shelves& shelves_;
  const Seat& seat_;
  const Line& line_;
  bool in_play_;
  bool own_what_if_;
};

}  // namespace

void permit(Club& club, const Seat& seat, const BranchKey& key, const Line& line,
            const Deed& deed) {
  if (seat.role != Role::owner && seat.game != key.game) refuse("you have not joined this game");
  if (seat.umpires()) return;
  if (seat.role == Role::spectator) refuse("a spectator may only watch");
  std::visit(PlayerRights(club, seat, key, line), deed);
}

}  // namespace adjutant::replay
