// Turns a list's profile into the values of a system's fields, by their `listed_as` names:
//
//   T                         the characteristic of that name, less any "+" or inch mark
//   -Rnd                      the same with its sign changed
//   Keywords: Sustained Hits  the value that follows that phrase in it, or "yes" for a flag
//   *                         the whole profile, as text for people to read
#pragma once

#include <string>
#include <vector>

#include "lists/army_list.h"
#include "rules/field.h"

namespace adjutant::lists {

// A field takes the first of its names that has a value. One that it cannot hold adds to `notes`.
rules::Named<rules::Value> listed_values(const Profile& profile,
                                         const std::vector<rules::FieldType>& fields,
                                         std::vector<std::string>& notes);

// "M 6", T 4, Sv 3+", without the characteristics that are paragraphs of rules.
std::string to_string(const Profile& profile);

}  // namespace adjutant::lists
