#include "club/people/reserved_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "club/people/credentials.h"
#include "club/people/names.h"
#include "journal/journal.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

struct Traces {
  bool entries = false;
  bool secrets = false;  // for that person alone
};

Traces traces_of(const Club& club, const Membership& joiner) {
  Traces traces;
  const std::string person = rules::to_string(rules::read_audience("person:" + joiner.name));
  for (const journal::BranchInfo& branch : club.journal().branches(joiner.game)) {
    club.journal().scan({joiner.game, branch.name}, branch.shared, branch.head,
                        [&](const journal::Record& stored) {
                          if (stored.audience == person) traces.secrets = true;
                          if (same_name(stored.author, joiner.name)) traces.entries = true;
                          return !traces.secrets;
                        });
  }
  return traces;
}

// Only an imported game, or one that has ended, is without a seed that still rolls.
bool imported_or_over(const Club& club, const std::string& game) {
  return !club.metadata().dice_seed(game) || club.metadata().seed_revealed(game);
}

// By what the joiner would see anyway, so that a refusal tells them nothing.
bool acted_only_for_others(Club& club, const Membership& joiner) {
  const HistoryPtr history =
      club.history({joiner.game, club.metadata().game(joiner.game).line}, reader_for(joiner));
  std::set<std::string> sides;
  history->walk(replay::kFirstPlace,
                [&](const replay::ActionRecord& played, const rules::Battle& before) {
                  const rules::Value* id = rules::find(played.action.facts, "unit");
                  if (id == nullptr || !same_name(played.author, joiner.name)) return true;
                  const rules::Unit* unit = before.find(rules::UnitId{rules::to_string(*id)});
                  if (unit != nullptr) sides.insert(unit->side.text);
                  return true;
                });
  return !sides.empty() && !sides.contains(joiner.side);
}

bool may_take_entries(Club& club, const Membership& joiner) {
  if (joiner.role == Role::spectator || !imported_or_over(club, joiner.game)) return false;
  return joiner.role == Role::umpire || !acted_only_for_others(club, joiner);
}

}  // namespace

void check_name_is_free(Club& club, const Membership& joiner) {
  const auto held_by = [&](Credential::Kind kind) {
    const std::vector<Credential> all = credentials(club, kind, joiner.game);
    return std::any_of(all.begin(), all.end(), [&](const Credential& other) {
      return same_name(other.membership.name, joiner.name);
    });
  };
  const std::string name = rules::in_quotes(joiner.name);
  if (same_name(joiner.name, kOwnerName) || held_by(Credential::Kind::member)) {
    throw replay::Error(replay::Error::Kind::conflict,
                        fmt::format("the name {} is taken in this game", name));
  }
  const Traces traces = traces_of(club, joiner);
  if (held_by(Credential::Kind::invitation) || traces.secrets ||
      (traces.entries && !may_take_entries(club, joiner))) {
    throw replay::Error(replay::Error::Kind::conflict,
                        fmt::format("the name {} is spoken for in this game; if it is yours, ask "
                                    "the umpire for an invitation in that name",
                                    name));
  }
}

}  // namespace adjutant::club
