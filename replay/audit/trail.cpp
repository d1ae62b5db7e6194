#include "replay/audit/trail.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "replay/audit/rerolls.h"
#include "replay/audit/restate.h"
#include "replay/timeline.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using Kind = TrailEntry::Kind;

constexpr std::array kKindNames{"opened", "entered", "answered", "overruled", "corrected",
                                "undid",  "forked",  "revealed", "disputed"};
constexpr std::string_view kRuling = "rule.";

template <class Body>
const Body* as(const Logged& logged) {
  return std::get_if<Body>(&logged.event.body);
}

const Ruled* overruling(const Logged& logged) {
  const auto* ruled = as<Ruled>(logged);
  return ruled != nullptr && !ruled->outcome ? ruled : nullptr;
}

bool is_answer(const Logged& logged) {
  return as<Rolled>(logged) != nullptr || as<Chose>(logged) != nullptr ||
         as<Ruled>(logged) != nullptr;
}

// A deed is a run of events about one action. With secrets about, its last event is written once
// for each audience.
bool continues(const Logged& last, const Logged& next) {
  if (last.event.action != next.event.action) return false;
  if (as<Resolved>(next) != nullptr) return true;
  if (is_answer(next)) return is_answer(last) || whole_action(last.event) != nullptr;
  if (as<Retracted>(next) != nullptr) return as<Retracted>(last) != nullptr;
  return as<Forked>(next) != nullptr && as<Forked>(last) != nullptr && next.event.audience.secret();
}

std::vector<FieldChange> changes_between(const rules::System& system, const rules::Action& was,
                                         const rules::Action& now) {
  rules::Named<FieldChange> fields;
  for (const rules::Field& field : rules::entry_of(system, was).fields) {
    fields[field.name].was = field.value;
  }
  for (const rules::Field& field : rules::entry_of(system, now).fields) {
    fields[field.name].now = field.value;
  }
  std::vector<FieldChange> changes;
  for (const auto& [name, change] : fields) {
    if (change.was != change.now && name != "why")
      changes.push_back({name, change.was, change.now});
  }
  return changes;
}

std::string in_words(const std::vector<FieldChange>& changes) {
  std::vector<std::string> parts;
  for (const FieldChange& change : changes) {
    if (change.was.empty()) {
      parts.push_back(fmt::format("{} is {}", change.field, change.now));
    } else if (change.now.empty()) {
      parts.push_back(fmt::format("{} is no longer {}", change.field, change.was));
    } else {
      parts.push_back(fmt::format("{} from {} to {}", change.field, change.was, change.now));
    }
  }
  return rules::join(parts, "; ");
}

std::string in_words(const Reroll& reroll) {
  return fmt::format("Rolled again: {} was {} in {}, and is {} in {}", reroll.now.step,
                     spell_dice(reroll.was.roll), spell(reroll.was.action),
                     spell_dice(reroll.now.roll), spell(reroll.now.action));
}

bool matches(const TrailEntry& deed, const TrailQuery& query) {
  const auto is_ruling = [](const FieldChange& one) { return one.field.starts_with(kRuling); };
  const auto is_unit = [&](const rules::UnitId& unit) {
    return rules::same_word(unit.text, *query.unit);
  };
  const bool overrules = deed.kind == Kind::corrected &&
                         std::any_of(deed.changes.begin(), deed.changes.end(), is_ruling);
  return (!query.person || rules::same_word(deed.author, *query.person)) &&
         (!query.unit || std::any_of(deed.units.begin(), deed.units.end(), is_unit)) &&
         (!query.kind || query.kind == deed.kind || (query.kind == Kind::overruled && overrules)) &&
         (!query.rerolls_only || !deed.rerolls.empty());
}

class Trail {
 public:
  Trail(const Line& line, const TrailQuery& query) : line_(line), query_(query) {}

  void take(const Logged& logged) {
    if (!run_.empty() && !continues(run_.back(), logged)) close_run();
    run_.push_back(logged);
  }

  [[nodiscard]] bool full() const { return page_.next.has_value(); }

  TrailPage finish() {
    if (!run_.empty()) close_run();
    return std::move(page_);
  }

 private:
  void close_run() {
    const ActionId id = run_.front().event.action;
    Play& play = plays_[id];
    const rules::Action before = play.action;
    play.id = id;
    for (const Logged& logged : run_) {
      restate(play.action, logged.event);
      if (const auto* resolved = as<Resolved>(logged)) play.resolved = *resolved;
    }
    const std::vector<Reroll> rerolls = watch(play);
    if (run_.back().position > query_.after) tell_run(before, play, rerolls);
    run_.clear();
  }

  std::vector<Reroll> watch(const Play& play) {
    const Logged& first = run_.front();
    if (as<Retracted>(first) != nullptr) return rerolls_.undone(play.id, play.action);
    if (as<Declared>(first) == nullptr) return rerolls_.changed(play.id, play.action);
    if (play.action.verb == "turn" && line_[play.id].live()) rerolls_.turn_begins();
    return rerolls_.entered(play.id, play.action);
  }

  void tell_run(const rules::Action& before, const Play& play, const std::vector<Reroll>& rerolls) {
    bool told = false;
    for (const Logged& logged : run_) {
      if (const Ruled* ruled = overruling(logged)) {
        add(overruled(logged, play, *ruled));
      } else if (!std::exchange(told, true)) {
        std::optional<TrailEntry> deed = main_deed(logged, before, play);
        if (!deed) continue;
        deed->rerolls = rerolls;
        add(*std::move(deed));
      }
    }
  }

  // None for what merely follows from another deed, such as a later action's new result.
  std::optional<TrailEntry> main_deed(const Logged& first, const rules::Action& before,
                                      const Play& play) {
    if (const auto* opened = as<Opened>(first)) {
      TrailEntry deed = begin(first, Kind::opened, play);
      deed.text += " a game of " + line_.system().label;
      if (!opened->opening.title.empty()) deed.text += ": " + opened->opening.title;
      return deed;
    }
    if (as<Declared>(first) != nullptr) return begin(first, Kind::entered, play);
    if (as<Revealed>(first) != nullptr) return begin(first, Kind::revealed, play);
    if (as<Forked>(first) != nullptr) return forked(first, play);
    if (const auto* noted = as<Noted>(first)) return disputed(first, before, play, noted->dispute);
    if (as<Retracted>(first) != nullptr) {
      TrailEntry deed = begin(first, Kind::undid, play);
      const auto* fullest = as<Retracted>(run_.back());
      if (fullest != nullptr) deed.why = fullest->why;
      return deed;
    }
    const auto* amended = as<Amended>(first);
    if (amended != nullptr && amended->cause != Amended::Cause::what_if) {
      return corrected(first, before, play, *amended);
    }
    if (!is_answer(first)) return std::nullopt;
    TrailEntry deed = begin(first, Kind::answered, play);
    deed.changes = changes_between(line_.system(), before, play.action);
    return deed;
  }

  TrailEntry overruled(const Logged& logged, const Play& play, const Ruled& ruled) {
    TrailEntry deed = begin(logged, Kind::overruled, play);
    deed.changes = {{std::string(kRuling) + ruled.name,
                     ruled.calculated ? rules::spell(*ruled.calculated) : "",
                     rules::spell(ruled.value)}};
    deed.why = ruled.why;
    return deed;
  }

  TrailEntry corrected(const Logged& first, const rules::Action& before, const Play& play,
                       const Amended& amended) {
    TrailEntry deed = begin(first, Kind::corrected, play);
    if (!before.verb.empty()) deed.changes = changes_between(line_.system(), before, play.action);
    deed.why = amended.why;
    if (amended.cause == Amended::Cause::kept_as_played) {
      deed.text += ". Kept as played";
    } else if (before == play.action) {
      deed.text += ". Its new result is accepted";
    }
    return deed;
  }

  TrailEntry forked(const Logged& first, const Play& play) {
    TrailEntry deed = begin(first, Kind::forked, play);
    if (!play.id) deed.text += " the game as it stood";
    const auto* fullest = as<Forked>(run_.back());
    if (fullest == nullptr || play.action.verb.empty()) return deed;
    const rules::Fields played = rules::entry_of(line_.system(), play.action).fields;
    for (const rules::Field& field : fullest->changes) {
      const rules::Field* was = rules::find_named(played, field.name);
      deed.changes.push_back({field.name, was != nullptr ? was->value : "", field.value});
    }
    return deed;
  }

  TrailEntry disputed(const Logged& first, const rules::Action& before, const Play& play,
                      const rules::Dispute& dispute) {
    TrailEntry deed = begin(first, Kind::disputed, play);
    deed.changes = changes_between(line_.system(), before, play.action);
    if (before.dispute && before.dispute->claim == dispute.claim) {
      deed.text += ". The claim was: " + dispute.claim;
    }
    return deed;
  }

  TrailEntry begin(const Logged& first, Kind kind, const Play& play) {
    TrailEntry deed{first.position, first.time, first.author, kind, play.id};
    deed.text = fmt::format("{} {}", first.author.empty() ? "Someone" : first.author, spell(kind));
    if (!play.id) return deed;
    const Told told = tell(line_.system(), battle_before(play.id), play);
    deed.text +=
        fmt::format("{} {}: {}", kind == Kind::forked ? " at" : "", spell(play.id), told.text);
    deed.undone = line_[play.id].resolved.standing == Standing::retracted;
    deed.units = told.units;
    deed.rolls = rolls_of(play.id, play.action);
    return deed;
  }

  // Most deeds are about the action after the last one's, which is one step on.
  const rules::Battle& battle_before(ActionId id) {
    if (battle_at_ && id == battle_at_.next()) {
      rules::apply(battle_, line_[battle_at_].effects());
    } else if (id != battle_at_) {
      battle_ = line_.before(id);
    }
    battle_at_ = id;
    return battle_;
  }

  void add(TrailEntry deed) {
    if (full() || deed.position <= query_.after || !matches(deed, query_)) return;
    if (page_.deeds.size() >= std::max<std::size_t>(query_.limit, 1)) {
      page_.next = page_.deeds.back().position;
      return;
    }
    if (!deed.changes.empty()) deed.text += ". Changed: " + in_words(deed.changes);
    for (const Reroll& reroll : deed.rerolls) deed.text += ". " + in_words(reroll);
    if (!deed.why.empty()) deed.text += ". Why: " + deed.why;
    page_.deeds.push_back(std::move(deed));
  }

  const Line& line_;
  const TrailQuery& query_;
  TrailPage page_;
  std::vector<Logged> run_;
  std::map<ActionId, Play> plays_;  // as they stood at this point in the log
  RerollWatch rerolls_;
  rules::Battle battle_;
  ActionId battle_at_;
};

}  // namespace

std::string spell(TrailEntry::Kind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }

TrailEntry::Kind read_deed_kind(std::string_view name) {
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (rules::same_word(name, kKindNames.at(i))) return static_cast<Kind>(i);
  }
  throw rules::Error("kind", rules::unknown("kind", name, {kKindNames.begin(), kKindNames.end()}));
}

std::string spell_dice(const rules::Roll& roll) {
  std::string text = rules::join(rules::values(roll.faces), ", ");
  if (roll.count) text = fmt::format("count {}", *roll.count);
  if (roll.total) text = fmt::format("total {}", *roll.total);
  const rules::Source source = roll.faces.empty() ? roll.source : roll.faces.front().source;
  const bool alike = std::all_of(roll.faces.begin(), roll.faces.end(),
                                 [&](const rules::Face& face) { return face.source == source; });
  if (!alike) return text + " (mixed sources)";
  return source == rules::Source::table ? text : fmt::format("{} ({})", text, spell(source));
}

TrailPage audit_trail(Club& club, const BranchKey& key, const Reader& reader,
                      const TrailQuery& query) {
  const LinePtr line = club.line(key, reader);
  Trail trail(*line, query);
  club.events(key, reader, 0, [&](const Logged& logged) {
    if (logged.position > line->head()) return false;
    // The game may have ended, and shown its secrets, since the line was read.
    if (logged.event.action <= line->last()) trail.take(logged);
    return !trail.full();
  });
  return trail.finish();
}

}  // namespace adjutant::replay
