#include "replay/history/play_order.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace adjutant::replay {
namespace {

// The ids in play order.
using Model = std::vector<std::uint32_t>;

void expect_like(const PlayOrder& order, const Model& model) {
  for (std::uint32_t place = 1; place <= model.size(); ++place) {
    const std::uint32_t id = model[place - 1];
    ASSERT_EQ(order.id_at({place}).number, id);
    ASSERT_EQ(order.place_of({id}).number, place);
    const auto earliest = std::find_if(model.begin(), model.end(), [&](auto n) { return n >= id; });
    ASSERT_EQ(order.earliest_place_from({id}).number, earliest - model.begin() + 1);
  }
}

TEST(PlayOrder, AgreesWithAPlainListThroughAnyMoves) {
  constexpr std::uint32_t kActions = 40;
  std::mt19937 random(11);  // NOLINT(cert-msc32-c,cert-msc51-cpp): to be repeatable
  Model model(kActions);
  std::iota(model.begin(), model.end(), 1);
  PlayOrder order;
  for (int move = 0; move < 200; ++move) {
    const std::uint32_t id = 1 + random() % (kActions - 5);
    const std::uint32_t after = random() % (kActions - 2);
    if (id == after) continue;
    const PlayOrder earlier = order;
    const Model was = model;
    std::erase(model, id);
    model.insert(after == 0 ? model.begin() : std::find(model.begin(), model.end(), after) + 1, id);
    order.put_after({id}, {after});

    expect_like(order, model);
    expect_like(earlier, was);
    const auto differs = std::mismatch(model.begin(), model.end(), was.begin()).first;
    ASSERT_EQ(order.first_difference(earlier, {kActions}).number, differs - model.begin() + 1);
  }
}

TEST(PlayOrder, ActionsInsertedTogetherMakeOneRun) {
  PlayOrder order;
  order.put_after({101}, {10});
  for (std::uint32_t id = 102; id <= 300; ++id) order.put_after({id}, {id - 1});
  EXPECT_EQ(order.runs(), 3);  // 1 to 10, 101 to 300, 11 to 100
  EXPECT_EQ(order.place_of({11}).number, 211);
}

}  // namespace
}  // namespace adjutant::replay
