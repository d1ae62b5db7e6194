// Makes one unit of a selection and all that is inside it.
#pragma once

#include <functional>

#include "lists/army_list.h"
#include "lists/selection.h"

namespace adjutant::lists {

// Whether the selection, or any inside it, passes the test.
bool any_in(const Selection& selection, const std::function<bool(const Selection&)>& test);
// Null if it has none of its own.
const Profile* model_profile_of(const Selection& selection);
double points_in(const Selection& selection);

// Throws rules::Error if it has too many figures.
ListedUnit read_unit(const Selection& selection);

}  // namespace adjutant::lists
