#include "replay/dice/oddments.h"

#include <algorithm>
#include <memory>

#include "replay/lines.h"
#include "rules/describe.h"
#include "rules/mechanisms/bag.h"
#include "rules/mechanisms/damage.h"

namespace adjutant::replay {
namespace {

using namespace rules;  // NOLINT(google-build-using-namespace): it is a rule system

struct Order {
  int dice = 1;
  int need = 4;
  int again = 0;  // this face and those below it
  int keep = 0;
  int ward = 0;
  bool extra = false;
};

const auto kSkulls = std::make_shared<const Marks>(
    Marks{"combat die",
          {"skull", "shield"},
          {{"shield", 2, 0, {0, 1}}, {"skull", 3, 0, {1}}, {"double", 1, 0, {2}}}});
const auto kOdd =
    std::make_shared<const Marks>(Marks{"odd die", {}, {{"-1", 1, -1}, {"0", 2, 0}, {"5", 1, 5}}});
const Bag kOrders{{"order bag", {}, {{"red", 3}, {"blue", 2}}}, Lasts::turn};

Effects losing(int figures) { return {Losses{{"b"}, figures}}; }

Pool d6_pool(const Order& order) {
  return {.dice = order.dice,
          .hits = at_least(order.need),
          .extra = order.extra ? Pool::Extra::once : Pool::Extra::none,
          .again = at_most(order.again)};
}

Pool marked_pool(const Order& order, const MarksPtr& marks) {
  Pool pool = pool_of(order.dice, marks);
  pool.again = at_most(order.again);
  return pool;
}

// A critical costs ten more.
Effects shoot(const Battle&, const Order& order, Table& table) {
  Pool pool = d6_pool(order);
  pool.criticals = exactly(6);
  const Score score = table.score("roll", pool);
  return losing(score.hits + 10 * score.criticals);
}

Effects volley(const Battle&, const Order& order, Table& table) {
  return losing(table.successes("roll", d6_pool(order)));
}

Effects add_up(const Battle&, const Order& order, Table& table) {
  return losing(
      table.total("roll", {.dice = order.dice, .again = at_most(order.again), .keep = order.keep}));
}

Effects add_odd(const Battle&, const Order& order, Table& table) {
  return losing(10 + table.total("roll", marked_pool(order, kOdd)));
}

Effects skulls(const Battle&, const Order& order, Table& table) {
  return losing(table.symbols("roll", marked_pool(order, kSkulls)).front());
}

Effects block(const Battle&, const Order& order, Table& table) {
  return losing(table.choose_one("roll", marked_pool(order, kSkulls), ""));
}

// One for each red.
Effects orders(const Battle& battle, const Order& order, Table& table) {
  Drawn drawn = draw_from(battle, kOrders, "roll", order.dice, table);
  return drawn.effects +=
         losing(static_cast<int>(std::count(drawn.faces.begin(), drawn.faces.end(), 1)));
}

// Three pools, each of the last one's hits.
Effects thrice(const Battle&, const Order& order, Table& table) {
  std::vector<Stage> stages;
  for (const char* step : {"roll", "second", "third"}) {
    stages.push_back({[&, step](State& state, int) {
      state[0] = table.successes(step, {state[0], kD6, at_least(order.need)});
    }});
  }
  return losing(table.chain({order.dice}, stages)[0]);
}

// So many hits, each of d3 damage, on figures with three wounds.
Effects maul(const Battle&, const Order& order, Table& table) {
  Damage damage{.each = read_amount("d3"), .wounds = 3, .figures = 200};
  if (order.ward > 0) damage.ward = Pool{.hits = at_least(order.ward)};
  const auto hurt = [&](State& state, int hits) { state[1] = deal(table, damage, state[1], hits); };
  return losing(table.chain({order.dice, 0}, {{hurt, 0}})[1] / 3);
}

// A roll-off, made again on a tie. On a 6 the umpire says what it costs.
Effects duel(const Battle&, const Order&, Table& table) {
  const auto fight = [&](State& state, int) {
    int ours = 0;
    for (int theirs = 0; ours == theirs;) {
      ours = table.roll("roll", Die{2});
      theirs = table.roll("second", Die{2});
    }
    state[0] = ours;
  };
  const auto judge = [&](State& state, int) {
    if (table.roll("third", kD6) == 6) state[0] = table.ask("cost", "");
  };
  return losing(table.chain({0}, {{fight}, {judge}})[0]);
}

ActionType thrown(const char* verb, Effects (*rule)(const Battle&, const Order&, Table&),
                  bool named = false) {
  const StepType step{.name = "roll", .label = "Roll", .named = named};
  const auto number = [](const char* name, int usual) {
    return field::number(name, name, -kMaxDice, kMaxDice).or_else(usual);
  };
  return Describe<Order>(verb, verb, verb, rule)
      .fact(&Order::dice, number("dice", 1))
      .fact(&Order::need, number("need", 4))
      .fact(&Order::again, number("again", 0))
      .fact(&Order::keep, number("keep", 0))
      .fact(&Order::ward, number("ward-need", 0))
      .fact(&Order::extra, field::flag("extra", "Extra"))
      .rolls(step)
      .rolls(rerolls_of(step))
      .rolls({"second", "Second"})
      .rolls({"third", "Third"})
      .rolls({"damage-roll", "Damage"})
      .rolls({"ward", "Wards"})
      .asks(kept_of(step))
      .asks(field::number("cost", "Cost", 0, 9))
      .done();
}

SystemPtr the_system(const Opening&) {
  System system{.name = "oddments",
                .unit_type = field::word("type", "Type").or_else("troops"),
                .phases = [](const Battle&) { return std::vector<std::string>{"play"}; },
                .actions = {thrown("shoot", shoot), thrown("volley", volley), thrown("add", add_up),
                            thrown("odd", add_odd, true), thrown("skulls", skulls, true),
                            thrown("block", block, true), thrown("orders", orders, true),
                            thrown("thrice", thrice), thrown("maul", maul), thrown("duel", duel)}};
  add_shared_verbs(system);
  return std::make_shared<const System>(std::move(system));
}

}  // namespace

Draft oddments(const std::string& notation) {
  Draft opening(Opened{{"oddments"}, 1}, the_system);
  enter(opening, "side id=s\nunit id=b side=s figures=200\nturn");
  Draft draft(std::move(opening).into_history(),
              [](ActionId id) { return rules::seeded_draw(id.number); });
  enter(draft, notation);
  return draft;
}

}  // namespace adjutant::replay
