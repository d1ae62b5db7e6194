#include "club/games/copies/import.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "replay/history/error.h"
#include "replay/history/premise.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using Outcome = Imported::Outcome;
using replay::ActionId;

constexpr std::string_view kFileBranch = "file-";

std::string actions(std::size_t count) { return rules::counted(count, "action", "actions"); }

// Notes, pictures, positions and chart cells can be added to a game without playing on.
bool is_play(const rules::System& system, const replay::ActionRecord& record) {
  const rules::Action& action = record.action;
  if (!record.live() || action.is(rules::Verb::chart) || action.is(rules::Verb::place))
    return false;
  return !system.action(action.verb).shared || !record.effects().empty();
}

bool played_on_since(const replay::History& history, const Steps& copy) {
  ActionId newest;
  for (const Step& step : copy) newest = std::max(newest, step.id);
  for (ActionId id = newest.next(); id <= history.newest(); id = id.next()) {
    if (is_play(history.system(), history.load(id))) return true;
  }
  return false;
}

// One file, on its way into the game that has its id.
class Importer {
 public:
  Importer(Games& games, CopyRecords& records, Membership caller, const replay::BattleFile& file)
      : games_(games),
        records_(records),
        caller_(std::move(caller)),
        file_(replay::play_through(
                  file, {.resolver = games.resolver(), .handover = games.handover_for_new_game()})
                  .into_history()),
        steps_(steps_of(file_)) {}

  void remember_first_copy(const Receipt& opened) {
    records_.remember(opened.branch, compare(opened.branch).with_game.shared);
  }

  Imported into(const GameSummary& game) {
    const Comparison line = compare({game.id, game.line});
    check_same_rules(*line.history);
    std::vector<Comparison> others;
    for (const journal::BranchInfo& branch : games_.tree(game.id)) {
      const bool from_a_file = branch.name == kMainBranch || branch.name.starts_with(kFileBranch);
      if (from_a_file && branch.name != game.line)
        others.push_back(compare({game.id, branch.name}));
    }

    if (has_it_all(line)) return unchanged(line, game);
    for (const Comparison& other : others) {
      if (has_it_all(other)) return unchanged(other, game);
    }
    if (line.with_game.whole_game) return extend(line, line.with_game.shared, "");
    if (auto extended = extend_past_corrections(line)) return *std::move(extended);
    if (corrects(line)) return adopt(branch_off(line), line);
    for (const Comparison& other : others) {
      if (other.key.branch != kMainBranch && other.with_game.whole_game)
        return set_apart(add_rest(other.key, *other.history, other.with_game.shared), line);
    }
    return set_apart(branch_off(line), line);
  }

 private:
  struct Comparison {
    BranchKey key;
    HistoryPtr history;
    Steps last_copy;
    Overlap with_game;
    Overlap with_last_copy;
  };

  [[nodiscard]] Comparison compare(const BranchKey& key) const {
    Comparison compared{key, games_.history(key, replay::Reader::umpire()),
                        records_.last_copy(key)};
    compared.with_game = overlap(steps_, file_.first_cells(), *compared.history);
    compared.with_last_copy = overlap(steps_, compared.last_copy);
    return compared;
  }

  void check_same_rules(const replay::History& game) const {
    const rules::Opening& here = game.opened().opening;
    const rules::Opening& there = file_.opened().opening;
    if (here.system == there.system && here.pack == there.pack) return;
    throw replay::Error(replay::Error::Kind::conflict,
                        fmt::format("the game with id={} is played under other rules; take the id "
                                    "off the file's game line to import it as a new game",
                                    here.id));
  }

  [[nodiscard]] bool has_it_all(const Comparison& branch) const {
    return branch.with_game.shared.size() == steps_.size() ||
           branch.with_last_copy.shared.size() == steps_.size();
  }

  // Only the file has changed since the last copy. A shorter one may be the older of the two.
  [[nodiscard]] bool corrects(const Comparison& line) const {
    if (line.last_copy.empty() || steps_.size() < line.last_copy.size()) return false;
    const Overlap kept = overlap(line.last_copy, file_.first_cells(), *line.history);
    return kept.whole_game && kept.shared.size() == line.last_copy.size();
  }

  // The game has been corrected since the last copy, but only the file has played on.
  std::optional<Imported> extend_past_corrections(const Comparison& line) {
    if (line.last_copy.empty() || !line.with_last_copy.whole_game ||
        played_on_since(*line.history, line.last_copy)) {
      return std::nullopt;
    }
    try {
      return extend(line, line.last_copy, " The changes made here since the last copy are kept.");
    } catch (const rules::Error&) {
      return std::nullopt;  // the corrections make nonsense of the rest
    }
  }

  // `shared` gives the ids that the branch has for the start of the file.
  Imported add_rest(const BranchKey& key, const replay::History& history, Steps shared) {
    const std::size_t known = shared.size();
    for (ActionId id = history.newest().next(); shared.size() < steps_.size(); id = id.next()) {
      shared.push_back({steps_[shared.size()].digest, id});
    }
    std::vector<ActionId> id_here(file_.newest().number + 1);  // by the id in the file
    for (std::size_t i = 0; i < shared.size(); ++i) id_here[steps_[i].id.number] = shared[i].id;

    const auto read = [&](replay::ActionStream::Wanted, const replay::ActionStream::Take& take) {
      const auto copy = [&](const replay::ActionRecord& record, const rules::Battle& /*before*/) {
        if (!record.live()) return true;
        rules::Action action = as_copied(record.action);
        const ActionId cause = id_here.at(replay::cause_of(file_, action).number);
        action.because = cause ? to_string(cause) : "";
        // As in a first import, the file's cells must leave the club's charts alone.
        action.borrowed = action.is(rules::Verb::chart);
        take({std::move(action)});
        return true;
      };
      file_.walk(file_.place_of(steps_.at(known).id), copy, replay::History::Keep::nothing);
    };
    Imported done{.added = steps_.size() - known};
    done.receipt =
        games_.apply(key, {caller_, {{history.head()}}}, EnterBatch{.actions = {done.added, read}});
    records_.remember(key, shared);
    return done;
  }

  // A new branch that has what the line shares with the file, and then the rest of the file.
  Imported branch_off(const Comparison& line) {
    const Steps& shared = line.with_game.shared;
    const std::vector<std::string> taken = rules::names_of(games_.tree(line.key.game));
    int number = 0;
    Fork fork{{.at = (shared.empty() ? steps_of(*line.history).front() : shared.back()).id,
               .stop = true}};
    // A fork must stop at some action, even if the two have none in common.
    if (shared.empty()) fork.what_if.edits = {replay::command::Retract{fork.what_if.at, ""}};
    while (fork.name.empty() || std::count(taken.begin(), taken.end(), fork.name) > 0) {
      fork.name = fmt::format("{}{}", kFileBranch, ++number);
    }
    fork.title = number == 1 ? "From the file" : fmt::format("From the file ({})", number);
    Receipt forked = games_.apply(line.key, {caller_, {{line.history->head()}}}, fork);

    // A fork enters again the cells that it leaves behind, but the file's own values must stand.
    const ActionId last_kept = forked.history->newest();
    for (ActionId id = line.history->newest().next(); id <= last_kept; id = id.next()) {
      const rules::CellSet* set = replay::cell_entered(forked.history->load(id));
      if (set == nullptr || !file_.first_cells().contains(set->cell)) continue;
      forked = games_.apply(forked.branch, {caller_},
                            replay::Command{replay::command::Retract{id, "The file gives it"}});
    }
    return add_rest(forked.branch, *forked.history, shared);
  }

  [[nodiscard]] std::string where_they_part(const Comparison& line) const {
    const rules::Turn turn = file_.before(steps_[line.with_game.shared.size()].id).turn;
    return turn == 0 ? "the set-up" : fmt::format("turn {}", turn);
  }

  [[nodiscard]] std::string name_of(const BranchKey& key) const {
    const std::string title = games_.metadata().branch(key).title;
    return rules::in_quotes(title.empty() ? key.branch : title);
  }

  [[nodiscard]] Imported unchanged(const Comparison& branch, const GameSummary& game) const {
    std::string text = "Nothing was added: everything in this file has been imported already.";
    if (branch.key.branch != game.line) {
      text += fmt::format(" It is on the branch {}, not the line in play.", name_of(branch.key));
    } else if (!branch.with_game.whole_game || branch.with_game.shared.size() < steps_.size()) {
      text += " The game here has later entries or corrections, which are kept.";
    }
    return {Outcome::unchanged, {.branch = branch.key, .history = branch.history}, 0, text};
  }

  Imported extend(const Comparison& line, const Steps& shared, std::string_view more) {
    Imported done = add_rest(line.key, *line.history, shared);
    done.outcome = Outcome::extended;
    done.text = fmt::format("Added {} to the game, which had the rest already.{}",
                            actions(done.added), more);
    return done;
  }

  Imported adopt(Imported done, const Comparison& line) {
    const ExpectedHead as_compared{done.receipt.history->head(), line.history->head()};
    games_.apply(done.receipt.branch, {caller_, {as_compared}}, UpdateBranch{.adopt = true});
    done.receipt.history = games_.history(done.receipt.branch, replay::Reader::umpire());
    done.receipt.written.reset();
    done.outcome = Outcome::corrected;
    done.text = fmt::format(
        "This copy corrects the last one, starting in {}. The game now follows this copy, and the "
        "earlier record is kept as the branch {}.",
        where_they_part(line), name_of(line.key));
    return done;
  }

  [[nodiscard]] Imported set_apart(Imported done, const Comparison& line) const {
    done.outcome = Outcome::diverged;
    done.text = fmt::format(
        "The file and the game here differ, starting in {}. The line in play is unchanged, and the "
        "file's version is the branch {}. Compare the two under What-if, and adopt that branch if "
        "it is the right one.",
        where_they_part(line), name_of(done.receipt.branch));
    return done;
  }

  Games& games_;
  CopyRecords& records_;
  Membership caller_;
  replay::History file_;
  Steps steps_;
};

}  // namespace

std::string to_string(Outcome outcome) {
  switch (outcome) {
    case Outcome::opened: return "opened";
    case Outcome::unchanged: return "unchanged";
    case Outcome::extended: return "extended";
    case Outcome::corrected: return "corrected";
    case Outcome::diverged: break;
  }
  return "diverged";
}

std::optional<GameSummary> game_with_id(const Metadata& metadata, const std::string& id) {
  std::optional<GameSummary> found;
  if (id.empty()) return found;
  metadata.games("", [&](const GameSummary& summary) {
    if (summary.opening.id == id) found = summary;
    return !found;
  });
  return found;
}

Imported import_again(Games& games, CopyRecords& records, const replay::BattleFile& file,
                      const GameSummary& game, const Membership& caller) {
  // Even the answer would tell a player whether they had guessed a secret.
  if (!caller.umpires()) {
    throw replay::Error(replay::Error::Kind::forbidden,
                        "this file's game is here already, and only its umpire may add to it");
  }
  return Importer(games, records, caller, file).into(game);
}

Imported import_first(Games& games, CopyRecords& records, replay::BattleFile file,
                      const Request& request) {
  std::optional<Importer> importer;
  if (!file.opening.id.empty()) importer.emplace(games, records, request.caller, file);
  Imported done{.added = file.actions.size()};
  // A line may be several actions, so they are counted as they are read.
  file.more.read = [&done, read = std::move(file.more.read)](
                       replay::ActionStream::Wanted wanted,
                       const replay::ActionStream::Take& take) {
    read(wanted, [&](replay::StatedAction stated) {
      if (wanted == replay::ActionStream::Wanted::all) ++done.added;
      take(std::move(stated));
    });
  };
  done.receipt = games.open_game(std::move(file), request);
  done.text = fmt::format("Started a new game, with {}.", actions(done.added));
  if (importer) importer->remember_first_copy(done.receipt);
  return done;
}

Imported Games::open_file(replay::BattleFile file, const Request& request) {
  CopyRecords none;
  const auto game = game_with_id(metadata(), file.opening.id);
  return game ? import_again(*this, none, file, *game, request.caller)
              : import_first(*this, none, std::move(file), request);
}

}  // namespace adjutant::club
