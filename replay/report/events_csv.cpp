#include "replay/report/events_csv.h"

#include <fmt/core.h>

#include <chrono>

#include "replay/history/narration.h"
#include "rules/sheets/csv.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// The cells that differ with the kind of event.
struct Cells {
  std::string name;
  std::string unit;
  std::string target;
  std::string value;
  std::string source;
  std::string detail;
};

std::string format_time(Time time) {
  if (time == Time{}) return "";
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::string fact(const rules::Action& action, std::string_view name) {
  const rules::Value* value = rules::find(action.facts, name);
  return value != nullptr ? rules::to_string(*value) : "";
}

Cells action_cells(const rules::System& system, const rules::Action& action) {
  const std::string id = action.is(rules::Verb::unit) ? fact(action, "id") : fact(action, "unit");
  return {.name = action.verb,
          .unit = id,
          .target = fact(action, "target"),
          .value = action.is(rules::Verb::note) ? fact(action, "text") : fact(action, "name"),
          .detail = rules::to_string(rules::entry_of(system, action))};
}

Cells roll_cells(const Rolled& rolled) {
  const rules::Roll& roll = rolled.roll;
  Cells cells{.name = rolled.step,
              .value = rules::join(rules::shown(roll.faces), " "),
              .source = to_string(roll.faces.empty() ? roll.source : roll.faces.back().source)};
  std::vector<std::string> details;
  if (rolled.die) details.push_back(to_string(*rolled.die));
  if (roll.count || roll.total) {
    cells.value = std::to_string(roll.count.value_or(roll.total.value_or(0)));
    details.emplace_back(roll.count ? "count only" : "total only");
  }
  if (!roll.parts.empty()) details.push_back(format_parts(roll));
  if (!roll.by.empty()) details.push_back("by " + roll.by);
  cells.detail = rules::join(details, ", ");
  return cells;
}

Cells resolution_cells(const Resolved& resolved) {
  std::vector<std::string> details;
  for (const rules::Effect& effect : resolved.resolution.effects) {
    if (const auto* losses = std::get_if<rules::Losses>(&effect)) {
      details.push_back(fmt::format("{} lose {}", losses->unit.text, losses->figures));
    } else if (const auto* becomes = std::get_if<rules::Becomes>(&effect)) {
      details.push_back(fmt::format("{} are {}", becomes->unit.text, becomes->status));
    }
  }
  for (const rules::Remark& remark : resolved.resolution.working.remarks) {
    details.push_back(to_string(remark));
  }
  if (!resolved.reason.empty()) details.push_back(resolved.reason);
  return {.name = resolved.resolution.prompt ? "waiting" : to_string(resolved.standing),
          .detail = rules::join(details, "; ")};
}

Cells cells_of(const rules::System& system, const Event& event) {
  const rules::Overloaded describe{
      [](const Opened& opened) {
        return Cells{.name = opened.opening.system,
                     .value = opened.opening.title,
                     .source = opened.opening.generated ? "generated" : ""};
      },
      [&](const Declared& declared) { return action_cells(system, declared.action); },
      [](const Rolled& rolled) { return roll_cells(rolled); },
      [](const Chose& chose) {
        return Cells{.name = chose.step, .value = rules::to_string(chose.value)};
      },
      [](const Ruled& ruled) {
        return Cells{.name = (ruled.outcome ? "outcome." : "rule.") + ruled.name,
                     .value = rules::to_string(ruled.value),
                     .detail = ruled.why};
      },
      [](const Resolved& resolved) { return resolution_cells(resolved); },
      [&](const Amended& amended) {
        Cells cells = action_cells(system, amended.revised);
        cells.value = amended.why;
        return cells;
      },
      [](const Retracted& retracted) { return Cells{.value = retracted.why}; },
      [](const Concealed&) { return Cells{}; },
      [](const Restored& restored) { return Cells{.value = restored.why}; },
      [](const Placed& placed) {
        return Cells{.value = placed.why,
                     .detail = placed.after ? "after " + to_string(placed.after) : "first"};
      },
      [](const Forked& forked) { return Cells{.detail = rules::to_string(forked.changes)}; },
      [&](const Revealed& revealed) { return action_cells(system, revealed.action); },
      [](const Adopted& adopted) {
        return Cells{.value = adopted.to, .detail = "from " + adopted.from};
      },
      [](const Noted& noted) {
        return Cells{
            .name = "dispute", .value = noted.dispute.claim, .detail = noted.dispute.decision};
      }};
  return std::visit(describe, event.body);
}

}  // namespace

std::string events_csv_start() {
  return std::string(rules::kCsvStart) +
         rules::csv_row({"position", "time", "author", "audience", "action", "event", "name",
                         "unit", "target", "value", "source", "detail"});
}

std::string events_csv_row(const rules::System& system, const Logged& logged) {
  const Event& event = logged.event;
  const Cells cells = cells_of(system, event);
  return rules::csv_row({std::to_string(logged.position), format_time(logged.time), logged.author,
                         to_string(event.audience), event.action ? to_string(event.action) : "",
                         kind_of(event), cells.name, cells.unit, cells.target, cells.value,
                         cells.source, cells.detail});
}

}  // namespace adjutant::replay
