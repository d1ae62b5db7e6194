#include "club/games/baseline.h"

#include <map>
#include <vector>

#include "replay/analysis/question.h"
#include "replay/analysis/same_moment.h"
#include "rules/error.h"

namespace adjutant::club {
namespace {

struct FirstAdoption {
  std::optional<Position> before;
  [[nodiscard]] static std::size_t weight() { return 0; }
};

// The position just before play first moved to the what-if, if it ever did.
std::optional<Position> before_adoption(Games& games, const std::string& game, const Branch& fork) {
  const BranchKey key{game, fork.info.name};
  const auto search = [&] {
    FirstAdoption first;
    games.events(key, replay::Reader{}, fork.info.shared, [&](const replay::Logged& logged) {
      if (std::holds_alternative<replay::Adopted>(logged.event.body)) {
        first.before = logged.position - 1;
      }
      return !first.before;
    });
    return first;
  };
  return games.memo(key).value("adoption", fork.info.head, search)->before;
}

// Finds the what-ifs for one branch's report.
class Alternatives {
 public:
  Alternatives(Games& games, const BranchKey& key, const replay::Reader& reader,
               const replay::History& history)
      : games_(games), key_(key), reader_(reader), history_(history) {}

  [[nodiscard]] std::vector<replay::Alternative> all() const {
    std::multimap<std::string, replay::ActionId> attached;
    for (replay::ActionId id{1}; id <= history_.newest(); id = id.next()) {
      if (const auto& dispute = history_.load(id).action.dispute) {
        attached.emplace(dispute->what_if, id);
      }
    }
    std::vector<replay::Alternative> found;
    std::size_t others = 0;
    for (const Branch& fork : games_.branches(key_.game)) {
      if (fork.info.parent.empty()) continue;
      const auto [first, last] = attached.equal_range(fork.info.name);
      for (auto dispute = first; dispute != last; ++dispute) {
        found.push_back(alternative(fork, dispute->second));
      }
      const bool listed = first == last && fork.info.parent == key_.branch &&
                          fork.info.shared <= history_.head() && !fork.summary.archived &&
                          (!fork.summary.change.empty() || !fork.summary.question.empty());
      if (listed && ++others <= replay::kMaxReportedWhatIfs) {
        found.push_back(alternative(fork, fork.summary.at));
      }
    }
    return found;
  }

 private:
  // After an adoption, a dispute's what-if is this branch or a fork of another, so it is compared
  // with its own parent.
  [[nodiscard]] replay::Alternative alternative(const Branch& fork, replay::ActionId at) const {
    const std::optional<Position> adoption = before_adoption(games_, key_.game, fork);
    const HistoryPtr supposed = games_.history({key_.game, fork.info.name}, reader_, adoption);
    const BranchKey parent{key_.game, fork.info.parent};
    HistoryPtr played = parent == key_ ? nullptr : games_.history(parent, reader_);
    if (const auto then = baseline_of(fork, *supposed, played ? played->head() : history_.head())) {
      played = games_.history(parent, reader_, then);
    }
    return {fork.info.name,
            fork.summary.title,
            at,
            question_of(games_, key_.game, fork, reader_),
            supposed,
            played,
            adoption.has_value()};
  }

  Games& games_;
  const BranchKey& key_;
  const replay::Reader& reader_;
  const replay::History& history_;
};

replay::ReportContext::Line line_status(Games& games, const BranchKey& key) {
  using Line = replay::ReportContext::Line;
  if (games.metadata().game(key.game).line == key.branch) return Line::in_play;
  const Branch branch = games.branch(key);
  const bool was_in_play = branch.info.parent.empty() || before_adoption(games, key.game, branch);
  return was_in_play ? Line::left : Line::unknown;
}

}  // namespace

std::optional<Position> baseline_of(const Branch& fork, const replay::History& supposed,
                                    Position head) {
  if (!fork.summary.at || fork.info.shared >= head ||
      played_on_after(supposed, supposed.inherited()))
    return std::nullopt;
  return fork.info.shared;
}

std::string question_of(Games& games, const std::string& game, const Branch& fork,
                        const replay::Reader& reader) {
  const BranchSummary& summary = fork.summary;
  if (!summary.question.empty() || summary.change.empty()) return summary.question;
  const HistoryPtr played = games.history({game, fork.info.parent}, reader, fork.info.shared);
  if (!summary.at || summary.at > played->newest() || !played->load(summary.at).seen) return "";
  try {
    replay::WhatIf what_if{summary.at};
    rules::read_notation("set " + summary.change,
                         [&](const rules::Entry& entry) { what_if.changes = entry.fields; });
    return replay::question_of(*played, *played, what_if);
  } catch (const rules::Error&) {
    return "";  // an archive may say anything here
  }
}

replay::Images images_for(const Games& games, const std::string& game,
                          const replay::History& history) {
  replay::Images images;
  for (const std::string& hash : replay::presentation_of(history).images()) {
    if (auto bytes = games.image(game, hash)) images[hash] = *std::move(bytes);
  }
  return images;
}

replay::report::Document report_on(Games& games, const BranchKey& key, const replay::Reader& reader,
                                   const replay::History& history) {
  const GameSummary summary = games.summary(key.game);
  replay::ReportContext context{.line = line_status(games, key),
                                .charts = games.metadata().charts(history.system()),
                                .title = summary.opening.title,
                                .date = summary.opening.date,
                                .recorded = summary.created,
                                .images = images_for(games, key.game, history)};
  for (const Player& player : games.players(summary)) {
    context.players[rules::SideId{player.side}].push_back(player.name);
  }
  return replay::report_of({history, games.memo(key)},
                           Alternatives(games, key, reader, history).all(), context);
}

}  // namespace adjutant::club
