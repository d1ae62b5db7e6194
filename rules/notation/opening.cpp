// The `game` line, read and written.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/notation/date.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

std::string read_system(const std::string& name, const SystemResolver& resolver) {
  try {
    return resolver({.system = name})->name;
  } catch (const Error& error) {
    throw Error("system", error.what());
  }
}

// Its mistakes are given with their lines in the pack, since the `game` line stands for them all.
Opening read_pack_field(const std::string& text, const SystemResolver& resolver) {
  try {
    return opening_for_pack(text, resolver);
  } catch (const Error& error) {
    if (error.line() == 0) throw Error("pack", error.what());
    throw Error("pack", fmt::format("in its line {}: {}", error.line(), error.what()));
  }
}

}  // namespace

std::string read_date(std::string_view typed) {
  const std::vector<std::string> parts = split(plain_dashes(composed(typed)), "-/.");
  if (parts.size() == 3 && parts[0].size() == 4 && parts[1].size() <= 2 && parts[2].size() <= 2) {
    const int year = whole_number(parts[0]).value_or(0);
    const int month = whole_number(parts[1]).value_or(0);
    const int day = whole_number(parts[2]).value_or(0);
    if (year > 0 && (std::chrono::year(year) / month / day).ok()) {
      return fmt::format("{:04}-{:02}-{:02}", year, month, day);
    }
  }
  throw Error("date", in_quotes(typed) + " is not a date with its year first, such as 2026-03-14");
}

Opening opening_for_pack(std::string_view text, const SystemResolver& resolver) {
  // Its line ends are those that it will have when it is read back from notation.
  Opening opening{.pack = plain_lines(text)};
  if (!opening.pack.ends_with('\n')) opening.pack += '\n';
  opening.system = resolver(opening)->name;
  return opening;
}

Opening read_opening(const Entry& entry, const SystemResolver& resolver) {
  if (field_key(entry.verb) != "game") {
    throw Error("",
                "a battle starts with a game line, such as: game system=" + systems().front().name);
  }
  const auto pack = std::find_if(entry.fields.begin(), entry.fields.end(), [](const Field& field) {
    return field_key(field.name) == "pack";
  });
  const bool has_pack = pack != entry.fields.end();
  Opening opening = has_pack ? read_pack_field(pack->value, resolver) : Opening{};
  std::set<std::string> seen;
  for (const Field& field : entry.fields) {
    const std::string name = field_key(field.name);
    if (!seen.insert(name).second) throw Error(name, "this field is given twice");
    if (name == "pack") continue;
    if (name == "system" && has_pack) {
      if (same_word(plain_dashes(trim(field.value)), opening.system)) continue;
      throw Error(name, fmt::format("the pack is called {}, not {}", in_quotes(opening.system),
                                    in_quotes(field.value)));
    }
    if (name == "system") {
      opening.system = read_system(field.value, resolver);
    } else if (name == "title") {
      opening.title = to_string(read_value(field::text("", ""), name, field.value));
    } else if (name == "generated") {
      opening.generated = to_string(read_value(field::flag("", ""), name, field.value)) == "yes";
    } else if (name == "id") {
      opening.id = to_string(read_value(field::word("", ""), name, field.value));
    } else if (name == "date") {
      opening.date = read_date(field.value);
    } else {
      throw Error(
          name, unknown("game field", field.name, {"system", "title", "date", "generated", "id"}));
    }
  }
  if (opening.system.empty()) {
    throw Error("system", "game needs this field: one of " + join(names_of(systems()), ", "));
  }
  return opening;
}

Entry entry_of(const Opening& opening) {
  Entry entry{"game", {{"system", opening.system}}};
  if (!opening.title.empty()) entry.fields.push_back({"title", opening.title});
  if (!opening.date.empty()) entry.fields.push_back({"date", opening.date});
  if (opening.generated) entry.fields.push_back({"generated", "yes"});
  if (!opening.id.empty()) entry.fields.push_back({"id", opening.id});
  if (!opening.pack.empty()) entry.fields.push_back({"pack", opening.pack});
  return entry;
}

}  // namespace adjutant::rules
