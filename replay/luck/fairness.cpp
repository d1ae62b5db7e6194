#include "replay/luck/fairness.h"

#include "replay/club/club.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using Evidence = DiceTest::Evidence;
using rules::Source;

const rules::Side* side_named_by(const rules::Battle& battle, const rules::FieldType& fact,
                                 const std::string& id) {
  if (fact.kind == rules::FieldType::Kind::side) return battle.find(rules::SideId{id});
  if (fact.kind == rules::FieldType::Kind::leader) {
    const rules::Leader* leader = battle.find(rules::LeaderId{id});
    return leader != nullptr ? battle.find(leader->side) : nullptr;
  }
  const rules::Unit* unit = battle.find(rules::UnitId{id.substr(0, id.find(','))});
  return unit != nullptr ? battle.find(unit->side) : nullptr;
}

// The side whose dice they are: by the step's field, or by the end of a step like "roll-british".
const rules::Side* side_rolling(const Line& line, const rules::Action& action,
                                const std::string& step_name) {
  const rules::ActionType* type = rules::find_named(line.system().actions, action.verb);
  const rules::StepType* step =
      type != nullptr ? rules::find_named(type->steps, step_name) : nullptr;
  if (step == nullptr) return nullptr;
  const rules::FieldType* fact = rules::find_named(type->facts, step->rolled_for);
  const rules::Value* value = rules::find(action.facts, step->rolled_for);
  if (fact != nullptr && value != nullptr) {
    return side_named_by(line.battle(), *fact, rules::spell(*value));
  }
  if (step->name == step_name) return nullptr;
  return line.battle().find(rules::SideId{step_name.substr(step->name.size() + 1)});
}

std::vector<double> chances_of_faces(rules::Die die) {
  std::vector<double> chances(die.highest() - die.lowest() + 1);
  for (int side = 0; side < die.sides; ++side) {
    chances[die.face(side) - die.lowest()] += 1.0 / die.sides;
  }
  return chances;
}

// A count splits its dice into low and high if the hits are the faces at one end, once each.
bool splits_its_dice(const rules::Pool& pool) {
  if (pool.extra != rules::Pool::Extra::none || pool.twice.any()) return false;
  const std::vector<int> hits = rules::listed(pool.hits);
  if (hits.empty() || hits.back() - hits.front() + 1 != std::ssize(hits)) return false;
  return (hits.front() == pool.die.lowest()) != (hits.back() == pool.die.highest());
}

void add_count(DiceTest& test, const rules::Throw& thrown) {
  const rules::Pool& pool = thrown.pool;
  const bool hits_are_high = pool.hits[pool.die.highest()];
  double chance = 0;
  for (int side = 0; side < pool.die.sides; ++side) {
    if (pool.hits[pool.die.face(side)] == hits_are_high) chance += 1.0 / pool.die.sides;
  }
  test.dice += pool.dice;
  test.high += hits_are_high ? thrown.result : pool.dice - thrown.result;
  test.expected_high += pool.dice * chance;
  test.variance_of_high += pool.dice * chance * (1 - chance);
}

std::optional<Fit> fit_of(const DiceTest& test) {
  if (test.evidence == Evidence::faces) {
    return goodness_of_fit(test.faces, chances_of_faces(test.die));
  }
  return fit_of_count(test.high, test.expected_high, test.variance_of_high);
}

}  // namespace

void DiceTally::add_game(const Line& line) {
  if (!line.opened().opening.generated) ++games_;
  add_fork(line);
}

void DiceTally::add_fork(const Line& line) {
  if (line.opened().opening.generated) return;
  for (ActionId id = line.inherited().next(); id <= line.last(); id = id.next()) {
    const Play& play = line[id];
    if (!play.seen || !play.live()) continue;
    for (const rules::Throw& thrown : play.working().throws) {
      const rules::Roll* roll = rules::find(play.action.rolls, thrown.step);
      if (roll == nullptr) continue;
      if (!roll->by.empty()) {
        add_throw(thrown, *roll, roll->by);
      } else if (const rules::Side* side = side_rolling(line, play.action, thrown.step)) {
        add_throw(thrown, *roll, side->player);
      }
    }
  }
}

void DiceTally::add_throw(const rules::Throw& thrown, const rules::Roll& roll,
                          const std::string& name) {
  const rules::Pool& pool = thrown.pool;
  std::vector<rules::Face> faces = thrown.faces;
  if (faces.empty() && !thrown.bounds && roll.source != Source::simulated) {
    if (roll.total && pool.dice == 1) faces.push_back({thrown.result, roll.source});
    if (roll.count && pool.dice > 0 && splits_its_dice(pool)) {
      add_count(test_for(roll.source, name, pool.die, Evidence::counts), thrown);
    }
  }
  for (const rules::Face& face : faces) {
    if (face.source == Source::simulated) continue;
    DiceTest& test = test_for(face.source, name, pool.die, Evidence::faces);
    ++test.faces.at(face.value - pool.die.lowest());
    ++test.dice;
  }
}

DiceTest& DiceTally::test_for(Source source, const std::string& name, rules::Die die,
                              Evidence evidence) {
  DiceTest fresh{.name = name, .die = die, .evidence = evidence};
  if (source == Source::server) {
    fresh.owner = DiceTest::Owner::server;
    fresh.name = "The server";
  } else if (name.empty()) {
    fresh.owner = DiceTest::Owner::unknown;
    fresh.name = "Nobody named";
  }
  const Key key{fresh.owner, rules::lower(fresh.name), die.sides, die.average, evidence};
  DiceTest& test = tests_.try_emplace(key, std::move(fresh)).first->second;
  if (evidence == Evidence::faces) test.faces.resize(die.highest() - die.lowest() + 1);
  return test;
}

Fairness DiceTally::judge() const {
  Fairness fairness{.games = games_};
  std::vector<double> p_values;
  for (const auto& entry : tests_) {
    DiceTest& test = fairness.tests.emplace_back(entry.second);
    test.fit = fit_of(test);
    if (test.fit) p_values.push_back(test.fit->p);
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);
  auto next = adjusted.begin();
  for (DiceTest& test : fairness.tests) {
    if (!test.fit) continue;
    test.adjusted_p = *next++;
    test.verdict =
        test.adjusted_p < kFalseAlarmRate ? DiceTest::Verdict::suspect : DiceTest::Verdict::fair;
  }
  return fairness;
}

Fairness club_fairness(Club& club, const Reader& reader) {
  DiceTally tally;
  int branches = 0;
  std::int64_t actions = 0;
  bool complete = true;
  club.shelves().games("", [&](const GameCard& game) {
    if (game.opening.generated) return true;
    for (const Branch& branch : club.branches(game.id)) {
      complete = branches < kMaxFairnessBranches && actions < kMaxFairnessActions;
      if (!complete) break;
      const LinePtr line = club.line({game.id, branch.info.name}, reader);
      ++branches;
      actions += line->last().number;
      if (branch.info.parent.empty()) {
        tally.add_game(*line);
      } else {
        tally.add_fork(*line);
      }
    }
    return complete;
  });
  Fairness fairness = tally.judge();
  fairness.complete = complete;
  return fairness;
}

std::string spell(DiceTest::Owner owner) {
  if (owner == DiceTest::Owner::named) return "named";
  return owner == DiceTest::Owner::server ? "server" : "unknown";
}

std::string spell(Evidence evidence) { return evidence == Evidence::faces ? "faces" : "counts"; }

std::string spell(DiceTest::Verdict verdict) {
  if (verdict == DiceTest::Verdict::too_few) return "too-few";
  return verdict == DiceTest::Verdict::fair ? "fair" : "suspect";
}

}  // namespace adjutant::replay
