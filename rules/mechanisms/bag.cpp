#include "rules/mechanisms/bag.h"

#include <algorithm>
#include <memory>
#include <string>

#include "rules/concat.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

MemoKey<int, std::string> drawn_key(const Bag& bag, int face) {
  const std::string name = join(split(lower(bag.full.name), " "), "-");
  return {concat({"drawn-", name, "-", bag.full.kinds.at(face - 1).name}), bag.lasts};
}

}  // namespace

Marks left_in(const Battle& battle, const Bag& bag) {
  Marks left = bag.full;
  int face = 0;
  for (Marks::Kind& kind : left.kinds) {
    kind.count = std::max(0, kind.count - battle.memory[drawn_key(bag, ++face)]);
  }
  return left;
}

Drawn draw_from(const Battle& battle, const Bag& bag, std::string_view step, int count,
                Table& table) {
  const std::vector<int> faces =
      table.draw(step, count, std::make_shared<const Marks>(left_in(battle, bag)));
  return {faces, take_out(battle, bag, faces)};
}

Effects take_out(const Battle& battle, const Bag& bag, const std::vector<int>& faces) {
  Effects effects;
  for (int face = 1; face <= std::ssize(bag.full.kinds); ++face) {
    const auto taken = static_cast<int>(std::count(faces.begin(), faces.end(), face));
    if (taken == 0) continue;
    const auto key = drawn_key(bag, face);
    effects += remember({}, key, battle.memory[key] + taken);
  }
  return effects;
}

Effects refill(const Battle& battle, const Bag& bag) {
  Effects effects;
  for (int face = 1; face <= std::ssize(bag.full.kinds); ++face) {
    const auto key = drawn_key(bag, face);
    if (battle.memory.has(key)) effects += forget({}, key);
  }
  return effects;
}

}  // namespace adjutant::rules
