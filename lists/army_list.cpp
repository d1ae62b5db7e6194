// Finds which of a list's selections are its units.
#include "lists/army_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lists/profiles.h"
#include "lists/selection.h"
#include "lists/unit_reader.h"
#include "lists/unzip.h"
#include "rules/error.h"
#include "rules/limits.h"

namespace adjutant::lists {
namespace {

using Type = Selection::Type;

bool is_typed(const Selection& selection) { return selection.type != Type::upgrade; }

bool has_model_profile(const Selection& selection) {
  return model_profile_of(selection) != nullptr;
}

bool has_weapon(const Selection& selection) {
  return std::any_of(selection.profiles.begin(), selection.profiles.end(), is_weapon);
}

// An `upgrade` may be a unit, a group of units such as a warband, or a choice such as a detachment.
bool is_unit(const Selection& selection, bool outermost) {
  if (is_typed(selection)) return true;
  const std::vector<Selection>& parts = selection.children;
  const bool holds_units = std::any_of(parts.begin(), parts.end(), [](const Selection& part) {
    return part.type == Type::unit || (!is_typed(part) && any_in(part, is_typed));
  });
  if (holds_units) return false;
  if (!outermost) return has_model_profile(selection) && any_in(selection, is_typed);
  return any_in(selection, is_typed) || any_in(selection, has_model_profile) ||
         (points_in(selection) > 0 && any_in(selection, has_weapon));
}

int whole_points(double points) {
  return static_cast<int>(std::lround(std::clamp<double>(points, 0, rules::kMaxNumber)));
}

class UnitFinder {
 public:
  explicit UnitFinder(ArmyList& list) : list_(list) {}

  void search(const Selection& selection, bool outermost) {
    if (is_unit(selection, outermost)) return add(selection);
    const std::size_t first = list_.units.size();
    double own_points = selection.points;
    for (const Selection& part : selection.children) {
      if (any_in(part, is_typed)) {
        search(part, false);
      } else {
        own_points += points_in(part);
      }
    }
    // A group is headed by the unit whose name it bears, which pays for what the group has besides.
    const auto begin = list_.units.begin() + static_cast<std::ptrdiff_t>(first);
    const auto head = std::find_if(begin, list_.units.end(), [&](const ListedUnit& unit) {
      return unit.name == selection.name;
    });
    if (head == list_.units.end()) return;
    head->points = whole_points(head->points + own_points);
    if (head->category.empty()) head->category = selection.category;
  }

 private:
  void add(const Selection& selection) {
    if (list_.units.size() == rules::kMaxUnits) {
      throw rules::Error("",
                         fmt::format("the list is over the limit of {} units", rules::kMaxUnits));
    }
    ListedUnit unit = read_unit(selection);
    const bool has_models =
        any_in(selection, [](const Selection& part) { return part.type == Type::model; });
    if (!has_models && unit.points == 0 && list_.points.value_or(0) > 0) {
      unit.figures = 0;
      unit.notes = {"It has no models and costs nothing, so it may be terrain or a spell."};
    }
    list_.units.push_back(std::move(unit));
  }

  ArmyList& list_;
};

}  // namespace

ArmyList read_army_list(std::string_view bytes) {
  if (bytes.size() > kMaxListBytes) {
    throw rules::Error("",
                       fmt::format("the file is over the limit of {} MiB", kMaxListBytes >> 20));
  }
  const SavedList saved =
      is_zip(bytes) ? read_saved_list(unzip_list(bytes)) : read_saved_list(bytes);
  ArmyList list{saved.name, saved.game};
  if (saved.points) list.points = whole_points(*saved.points);
  UnitFinder finder(list);
  for (const Selection& selection : saved.selections) finder.search(selection, true);
  if (list.units.empty()) throw rules::Error("", "the army list has no units");
  return list;
}

}  // namespace adjutant::lists
