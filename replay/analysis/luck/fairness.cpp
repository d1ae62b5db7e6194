#include "replay/analysis/luck/fairness.h"

#include "replay/analysis/memo/weight.h"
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
const rules::Side* side_rolling(const History& history, const rules::Action& action,
                                const std::string& step_name) {
  const rules::ActionType* type = rules::find_named(history.system().actions, action.verb);
  const rules::StepType* step =
      type != nullptr ? rules::find_named(type->steps, step_name) : nullptr;
  if (step == nullptr) return nullptr;
  const rules::FieldType* fact = rules::find_named(type->facts, step->rolled_for);
  const rules::Value* value = rules::find(action.facts, step->rolled_for);
  if (fact != nullptr && value != nullptr) {
    return side_named_by(history.battle(), *fact, rules::to_string(*value));
  }
  if (step->name == step_name) return nullptr;
  return history.battle().find(rules::SideId{step_name.substr(step->name.size() + 1)});
}

std::vector<double> chances_of_faces(const rules::Pool& pool) {
  const rules::Die die = pool.die;
  std::vector<double> chances(die.highest() - die.lowest() + 1);
  const int sides = pool.sides();
  for (int side = 0; side < sides; ++side) chances[pool.face(side) - die.lowest()] += 1.0 / sides;
  return chances;
}

// Two games may give one name to different dice.
std::string identity_of(const rules::MarksPtr& marks) {
  if (!marks) return "";
  std::string text = marks->name;
  for (const rules::Marks::Kind& kind : marks->kinds) {
    text += "," + kind.name + "," + std::to_string(kind.count);
  }
  return text;
}

// A count splits its dice into low and high if the hits are the faces at one end, once each.
bool splits_its_dice(const rules::Pool& pool) {
  if (pool.extra != rules::Pool::Extra::none || pool.twice.any() || pool.marks) return false;
  const std::vector<int> hits = rules::listed(pool.hits);
  if (hits.empty() || hits.back() - hits.front() + 1 != std::ssize(hits)) return false;
  return (hits.front() == pool.die.lowest()) != (hits.back() == pool.die.highest());
}

void add_count(DiceTest& test, const rules::Throw& thrown) {
  const rules::Pool& pool = thrown.pool;
  const bool hits_are_high = pool.hits[pool.die.highest()];
  double high = 0;
  double high_and_kept = 0;
  double rolled_again = 0;
  for (int side = 0; side < pool.die.sides; ++side) {
    const int face = pool.die.face(side);
    const double share = 1.0 / pool.die.sides;
    if (pool.again[face]) rolled_again += share;
    if (pool.hits[face] != hits_are_high) continue;
    high += share;
    if (!pool.again[face]) high_and_kept += share;
  }
  const double chance = high_and_kept + rolled_again * high;
  test.dice += pool.dice;
  test.high += hits_are_high ? thrown.result : pool.dice - thrown.result;
  test.expected_high += pool.dice * chance;
  test.variance_of_high += pool.dice * chance * (1 - chance);
}

std::optional<Fit> fit_of(const DiceTest& test) {
  if (test.evidence == Evidence::faces) {
    return goodness_of_fit(test.faces, chances_of_faces({.die = test.die, .marks = test.marks}));
  }
  return fit_of_count(test.high, test.expected_high, test.variance_of_high);
}

}  // namespace

void DiceTally::add_game(const History& history, const RollerFor& roller) {
  if (!history.opened().opening.generated) ++games_;
  add_fork(history, roller);
}

void DiceTally::add_fork(const History& history, const RollerFor& roller) {
  if (history.opened().opening.generated) return;
  for (ActionId id = history.inherited().next(); id <= history.newest(); id = id.next()) {
    const ActionRecord& record = history.load(id);
    if (!record.seen || !record.live()) continue;
    for (const rules::Throw& thrown : record.working().throws) {
      const rules::Roll* roll = rules::find(record.action.rolls, thrown.step);
      if (roll == nullptr) continue;
      if (!roll->by.empty()) {
        add_throw(thrown, *roll, roll->by);
      } else if (const rules::Side* side = side_rolling(history, record.action, thrown.step)) {
        add_throw(thrown, *roll, roller ? roller(*side, record) : side->player);
      }
    }
  }
}

DiceTally& DiceTally::operator+=(const DiceTally& more) {
  games_ += more.games_;
  for (const auto& [key, other] : more.tests_) {
    const auto [found, is_new] = tests_.try_emplace(key, other);
    if (is_new) continue;
    DiceTest& test = found->second;
    test.dice += other.dice;
    for (std::size_t i = 0; i < test.faces.size(); ++i) test.faces[i] += other.faces.at(i);
    test.high += other.high;
    test.expected_high += other.expected_high;
    test.variance_of_high += other.variance_of_high;
  }
  return *this;
}

std::size_t DiceTally::weight() const {
  std::size_t bytes = 0;
  for (const auto& test : tests_) bytes += sizeof(test) + heap_bytes(test.second.faces);
  return bytes;
}

void DiceTally::add_throw(const rules::Throw& thrown, const rules::Roll& roll,
                          const std::string& name) {
  const rules::Pool& pool = thrown.pool;
  if (thrown.reading == rules::Throw::Reading::drawn) return;  // a bag is not a die
  std::vector<rules::Face> faces = thrown.faces;
  if (faces.empty() && !thrown.bounds && roll.source != Source::simulated) {
    if (roll.total && pool.dice == 1 && pool.plain()) faces.push_back({thrown.result, roll.source});
    if (roll.count && pool.dice > 0 && splits_its_dice(pool)) {
      add_count(test_for(roll.source, name, pool, Evidence::counts), thrown);
    }
  }
  for (const rules::Face& face : faces) {
    if (face.source == Source::simulated) continue;
    DiceTest& test = test_for(face.source, name, pool, Evidence::faces);
    ++test.faces.at(face.value - pool.die.lowest());
    ++test.dice;
  }
}

DiceTest& DiceTally::test_for(Source source, const std::string& name, const rules::Pool& pool,
                              Evidence evidence) {
  const rules::Die die = pool.die;
  DiceTest fresh{.name = name, .die = die, .marks = pool.marks, .evidence = evidence};
  if (source == Source::server) {
    fresh.owner = DiceTest::Owner::server;
    fresh.name = "The server";
  } else if (name.empty()) {
    fresh.owner = DiceTest::Owner::unknown;
    fresh.name = "Nobody named";
  }
  const Key key{fresh.owner, rules::lower(fresh.name), die.sides,
                die.average, identity_of(pool.marks),  evidence};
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

std::string to_string(DiceTest::Owner owner) {
  if (owner == DiceTest::Owner::named) return "named";
  return owner == DiceTest::Owner::server ? "server" : "unknown";
}

std::string to_string(Evidence evidence) {
  return evidence == Evidence::faces ? "faces" : "counts";
}

std::string to_string(DiceTest::Verdict verdict) {
  if (verdict == DiceTest::Verdict::too_few) return "too-few";
  return verdict == DiceTest::Verdict::fair ? "fair" : "suspect";
}

}  // namespace adjutant::replay
