// The benchmarks that need no server: replay, the state at a point, what-ifs, simulation and odds.
//
//   bench_in_process STORE [GOOGLE-BENCHMARK-FLAG...]
//
// Each reads the games that it names from the store, so choose them with --benchmark_filter.
#include <benchmark/benchmark.h>
#include <rocksdb/db.h>
#include <sched.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

#include "benchmarks/stored_game.h"
#include "club/club.h"
#include "club/threaded_executor.h"
#include "journal/journal.h"
#include "journal/store/layout.h"
#include "replay/analysis/compare.h"
#include "replay/analysis/simulation.h"
#include "replay/history/battle_file.h"
#include "replay/history/moment.h"
#include "replay/history/what_if.h"
#include "rules/odds.h"
#include "rules/table/sampled_table.h"

namespace adjutant::benchmarks {
namespace {

using benchmark::State;
using club::HistoryPtr;
using replay::ActionId;
using replay::History;
using Clock = std::chrono::steady_clock;

constexpr int kPointsARepetition = 400;
constexpr std::uint32_t kNearTheStart = 500;  // actions
constexpr int kChangesTried = 12;
constexpr int kSimulationRuns = 50;

std::string store;

template <class Work>
double seconds_for(const Work& work) {
  const Clock::time_point start = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// A core's speed drifts from second to second, so short work times its baseline in each iteration.
benchmark::Counter& baseline(State& state, const std::string& name) {
  return state.counters[name] = benchmark::Counter(0, benchmark::Counter::kAvgIterations);
}

struct Game {
  explicit Game(const std::string& name)
      : stored(load(store, name)), key{stored.id, club::kMainBranch} {}

  [[nodiscard]] HistoryPtr read(club::Club& club,
                                std::optional<replay::Position> as_of = std::nullopt) const {
    return club.history(key, replay::Reader::umpire(), as_of);
  }
  void check_ending(const History& line) const {
    check(summary(line.battle()) == stored.ending, "the replay ends in another state");
  }

  StoredGame stored;
  club::BranchKey key;
};

// Full replay. Each side opens the database afresh, so that it starts with an empty block cache.

void replay_game(State& state) {
  const Game game("long");
  for ([[maybe_unused]] const auto iteration : state) {
    const auto journal = journal::Journal::open(data_in(store));
    club::Club club(*journal);
    HistoryPtr line;
    state.SetIterationTime(seconds_for([&] { line = game.read(club); }));
    game.check_ending(*line);
    state.counters["events"] = static_cast<double>(line->head());
  }
}

void scan_records(State& state) {
  const Game game("long");
  const std::string first = journal::event_key(game.key, 1);
  const std::string limit = journal::event_key(game.key, journal::kMaxEventsPerBranch + 1);
  const rocksdb::Slice upper_bound(limit);
  rocksdb::ReadOptions options;
  options.iterate_upper_bound = &upper_bound;
  options.fill_cache = false;  // the quicker way to read each block once

  for ([[maybe_unused]] const auto iteration : state) {
    const BareDatabase database(data_in(store), BareDatabase::Access::read_only);
    std::size_t events = 0;
    std::size_t bytes = 0;
    state.SetIterationTime(seconds_for([&] {
      const std::unique_ptr<rocksdb::Iterator> record(database->NewIterator(options));
      for (record->Seek(first); record->Valid(); record->Next()) {
        ++events;
        bytes += record->value().size();
      }
      journal::require(record->status(), "scan the events");
    }));
    state.counters["events"] = static_cast<double>(events);
    state.counters["bytes"] = static_cast<double>(bytes);
  }
}

// The other benchmarks share one journal, so they cannot run in the same process as those above.
journal::Journal& open_journal() {
  static const auto kJournal = journal::Journal::open(data_in(store));
  return *kJournal;
}

// A game that is in use. Each has a Club of its own, so that none pushes another out of memory.
struct LoadedGame : Game {
  explicit LoadedGame(const std::string& name)
      : Game(name), club(open_journal()), line(read(club)) {
    check_ending(*line);
  }

  club::Club club;
  HistoryPtr line;
};

LoadedGame& loaded(const std::string& name) {
  open_journal();  // first, so that it outlives the games
  static std::map<std::string, LoadedGame> games;
  return games.try_emplace(name, name).first->second;
}

// The state at a random point.

// It is given random bits with which to pick one.
using LookUp = void (*)(LoadedGame&, std::uint64_t);

void state_at_action(LoadedGame& game, std::uint64_t bits) {
  const ActionId id{static_cast<std::uint32_t>(1 + bits % game.line->newest().number)};
  const replay::Moment moment = moment_at(*game.read(game.club), {.action = to_string(id)});
  check(moment.at == id, "the state is of another action");
}

void state_at_turn(LoadedGame& game, std::uint64_t bits) {
  const auto turn = static_cast<rules::Turn>(1 + bits % game.line->battle().turn);
  const replay::Moment moment = moment_at(*game.read(game.club), {.turn = turn});
  check(moment.battle.turn == turn, "the state is of another turn");
}

void state_as_of(LoadedGame& game, std::uint64_t bits) {
  const replay::Position position = 1 + bits % game.line->head();
  const HistoryPtr line = game.read(game.club, position);
  const replay::Moment moment = moment_at(*line, {});
  check(line->head() == position && moment.at == line->newest(),
        "the state is of another position");
}

void count_times(State& state, const std::string& name, std::vector<double> times) {
  std::sort(times.begin(), times.end());
  state.counters[name + "_p50"] = times[times.size() / 2];
  state.counters[name + "_p99"] = times[times.size() * 99 / 100];
}

// The two games take turns, call by call.
void random_points(State& state, LookUp look_up) {
  // It runs on between repetitions, so that none finds its points in a cache.
  static std::mt19937_64 random;
  LoadedGame& long_game = loaded("long");
  LoadedGame& short_game = loaded("short");
  std::vector<double> in_long;
  std::vector<double> in_short;
  for ([[maybe_unused]] const auto iteration : state) {
    const std::uint64_t bits = random();
    in_long.push_back(seconds_for([&] { look_up(long_game, bits); }));
    in_short.push_back(seconds_for([&] { look_up(short_game, bits); }));
    state.SetIterationTime(in_long.back());
  }
  count_times(state, "long", std::move(in_long));
  count_times(state, "short", std::move(in_short));
}

// What-ifs.

struct Supposition {
  replay::WhatIf what_if;
  int altered = 0;  // later actions whose effects differ
};

// What if each die of the action's first throw had landed on its opposite side?
replay::WhatIf with_dice_overturned(const replay::ActionRecord& play) {
  const rules::Throw& thrown = play.working().throws.front();
  const rules::Die die = thrown.pool.die;
  std::string faces;
  for (const rules::Face& face : thrown.faces) {
    if (!faces.empty()) faces += ',';
    faces += std::to_string(die.lowest() + die.highest() - face.value);
  }
  return {.at = play.id, .changes = {{thrown.step, faces}}};
}

bool takes_figures_by_dice(const replay::ActionRecord& play) {
  const auto takes_figures = [](const rules::Effect& effect) {
    return std::holds_alternative<rules::Losses>(effect);
  };
  return !play.working().throws.empty() &&
         std::any_of(play.effects().begin(), play.effects().end(), takes_figures);
}

int altered_after(ActionId changed, const History& played, const History& supposed) {
  int altered = 0;
  for (ActionId id = changed.next(); id <= played.newest(); id = id.next()) {
    if (played.load(id).effects() != supposed.load(id).effects()) ++altered;
  }
  return altered;
}

// Of the first few actions that cost figures, the one whose dice alter the most.
Supposition farthest_reaching(const History& line) {
  Supposition best;
  int tried = 0;
  for (ActionId id{1}; id.number <= kNearTheStart && tried < kChangesTried; id = id.next()) {
    if (!takes_figures_by_dice(line.load(id))) continue;
    ++tried;
    const replay::WhatIf what_if = with_dice_overturned(line.load(id));
    const int altered = altered_after(id, line, suppose(line, what_if));
    if (altered > best.altered) best = {what_if, altered};
  }
  check(best.altered > 0, "no change near the start alters a later action");
  return best;
}

double seconds_to_replay(const Game& game) {
  club::Club club(open_journal());
  HistoryPtr line;
  const double seconds = seconds_for([&] { line = game.read(club); });
  game.check_ending(*line);
  return seconds;
}

enum class Start { warm, cold };

void what_if(State& state, Start start) {
  LoadedGame& game = loaded("what-if");
  static const Supposition kChange = farthest_reaching(*game.line);
  History supposed;
  benchmark::Counter& replaying = baseline(state, "replay");
  for ([[maybe_unused]] const auto iteration : state) {
    supposed = {};
    replaying.value += seconds_to_replay(game);
    club::Club fresh(open_journal());
    club::Club& club = start == Start::warm ? game.club : fresh;
    state.SetIterationTime(seconds_for(
        [&] { supposed = suppose(*game.read(club), kChange.what_if, club::ThreadedExecutor()); }));
  }
  check(altered_after(kChange.what_if.at, *game.line, supposed) == kChange.altered,
        "the what-if came out another way");
  state.counters["changed_action"] = kChange.what_if.at.number;
  state.counters["altered"] = kChange.altered;
}

// Simulation.

// Those that took effect, over all the runs. Chart cells are not play, and do not count.
std::int64_t actions_played(const History& line, const replay::Forecast& forecast) {
  std::int64_t scripted = 0;
  for (ActionId id = forecast.from; id <= line.newest(); id = id.next()) {
    if (line.load(id).action.verb != "chart") ++scripted;
  }
  return scripted * forecast.runs - forecast.set_aside + forecast.checks_rolled;
}

std::vector<int> two_cores() {
  cpu_set_t allowed;
  check(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "cannot list the cores");
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE && cores.size() < 2; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  check(cores.size() == 2, "this needs two cores");
  return cores;
}

// With a thread for each core. New threads keep to the cores of the one that starts them.
replay::Forecast forecast_on(const std::vector<int>& cores, const replay::Simulation& simulation) {
  cpu_set_t chosen;
  CPU_ZERO(&chosen);
  for (const int core : cores) CPU_SET(core, &chosen);
  check(sched_setaffinity(0, sizeof chosen, &chosen) == 0, "cannot choose the cores");
  replay::RunCount count;
  const club::ThreadedExecutor executor(static_cast<int>(cores.size()));
  return simulation.run(count, executor).value();
}

void simulate(State& state) {
  const History& line = *loaded("simulated").line;
  const replay::Simulation simulation(line, {.runs = kSimulationRuns});
  static const std::vector<int> kCores = two_cores();
  static const replay::Forecast kExpected = forecast_on({kCores.front()}, simulation);
  const auto seconds_on = [&](const std::vector<int>& cores) {
    replay::Forecast forecast;
    const double seconds = seconds_for([&] { forecast = forecast_on(cores, simulation); });
    check(forecast == kExpected, "the forecast depends on the threads");
    return seconds;
  };
  benchmark::Counter& one_thread = baseline(state, "one_thread");
  for ([[maybe_unused]] const auto iteration : state) {
    // One core may be much quicker than the other, so one thread has the mean of their rates.
    const double on_first = seconds_on({kCores.front()});
    state.SetIterationTime(seconds_on(kCores));
    one_thread.value += 2 / (1 / on_first + 1 / seconds_on({kCores.back()}));
  }
  state.counters["actions"] = static_cast<double>(actions_played(line, kExpected));
  state.counters["set_aside"] = static_cast<double>(kExpected.set_aside);
}

template <class Function, class... Arguments>
benchmark::internal::Benchmark* add(const std::string& name, Function function,
                                    Arguments... arguments) {
  return benchmark::RegisterBenchmark(name.c_str(), function, arguments...)
      ->UseManualTime()
      ->Unit(benchmark::kSecond);
}

// Exact odds of a large attack. The baseline is the estimate that odds would otherwise fall back
// on.

double mean_losses(const rules::Odds& odds) {
  double mean = 0;
  for (const rules::Outcome& outcome : odds.outcomes) {
    const auto* losses = outcome.effects.first<rules::Losses>();
    if (losses == nullptr) continue;
    mean += losses->figures * static_cast<double>(outcome.chance.share) /
            static_cast<double>(rules::Chance::kCertain);
  }
  return mean;
}

void large_attack(State& state) {
  const History history = replay::read_battle(
      "game system=hit-wound-save\nside id=red\nside id=blue\nunit id=a side=red figures=20\n"
      "unit id=b side=blue figures=10 wounds=3\nturn");
  const rules::Action attack = replay::action_to_add(
      history.system(),
      "attack unit=a target=b dice=60 need=3 reroll=ones sustained=1 wound-need=4 "
      "wound-reroll=failed save-need=3 ward-need=6 damage=2");
  const rules::Scene scene{history.system(), history.battle(), history.first_cells()};
  benchmark::Counter& sampling = baseline(state, "sampling");
  for ([[maybe_unused]] const auto iteration : state) {
    rules::Odds odds;
    state.SetIterationTime(seconds_for([&] { odds = rules::odds_of(scene, attack); }));
    double sampled = 0;
    sampling += seconds_for([&] {
      for (int sample = 0; sample < rules::kOddsBudget; ++sample) {
        rules::SampledTable table(rules::seeded_draw(sample), rules::Source::simulated);
        const rules::Effects effects = rules::or_throw(table.resolve(scene, attack)).effects;
        if (const auto* losses = effects.first<rules::Losses>()) sampled += losses->figures;
      }
    });
    check(odds.exact, "the odds are not exact");
    check(std::abs(sampled / rules::kOddsBudget - mean_losses(odds)) < 0.1,
          "the samples have another mean");
  }
}

void add_all() {
  add("replay/journal", replay_game)->Iterations(1);
  add("replay/scan", scan_records)->Iterations(1);
  add("point/at", random_points, state_at_action)->Iterations(kPointsARepetition);
  add("point/turn", random_points, state_at_turn)->Iterations(kPointsARepetition);
  add("point/as_of", random_points, state_as_of)->Iterations(kPointsARepetition);
  add("what-if/warm", what_if, Start::warm);
  add("what-if/cold", what_if, Start::cold);
  add("simulation/threads", simulate);
  add("odds/exact", large_attack);
}

}  // namespace
}  // namespace adjutant::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) {
    std::cerr << "usage: bench_in_process STORE [GOOGLE-BENCHMARK-FLAG...]\n";
    return 2;
  }
  adjutant::benchmarks::store = argv[1];
  adjutant::benchmarks::add_all();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
