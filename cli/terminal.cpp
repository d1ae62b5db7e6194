#include "cli/terminal.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/narration.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::cli {
namespace {

using replay::ActionRecord;
using Lines = std::vector<std::string>;

std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

Lines warnings_of(const ActionRecord& record) {
  Lines warnings;
  for (const rules::Remark& remark : record.working().remarks) {
    if (remark.kind != rules::Remark::Kind::note) warnings.push_back(replay::to_string(remark));
  }
  return warnings;
}

Lines details_of(const ActionRecord& record, const replay::Narration& narration, bool sums) {
  Lines details;
  for (const rules::Calculation& calculation : record.working().calculations) {
    if (sums || calculation.overruled) details.push_back(replay::to_string(calculation));
  }
  for (const rules::Throw& thrown : record.working().throws) {
    if (!sums || thrown.faces.empty()) continue;
    details.push_back(
        fmt::format("{}: {}", thrown.step, rules::join(rules::shown(thrown.faces), ", ")));
  }
  if (!record.action.why.empty()) details.push_back("Why: " + record.action.why);
  details.insert(details.end(), narration.results.begin(), narration.results.end());
  for (const std::string& warning : warnings_of(record)) details.push_back("Warning: " + warning);
  if (record.action.dispute) details.push_back("Disputed: " + record.action.dispute->claim);
  return details;
}

void print_section(std::string_view heading, const Lines& lines) {
  if (lines.empty()) return;
  print_line(fmt::format("\n{}", heading));
  for (const std::string& text : lines) print_line("  " + text);
}

void print_units(const rules::System& system, const rules::Battle& battle) {
  std::vector<Lines> rows;
  for (const rules::Side& side : battle.sides) {
    for (const rules::Unit& unit : battle.units) {
      if (unit.side != side.id) continue;
      Lines marks{rules::in_words(unit.status)};
      for (const auto& [name, count] : unit.counters) {
        marks.push_back(rules::counter_in_words(system, name, count));
      }
      rows.push_back({side.name, unit.name,
                      fmt::format("{} of {}", unit.figures, unit.full_strength()),
                      rules::join(marks, ", ")});
    }
  }
  print_table(rows);
}

void print_victory(const rules::Battle& battle) {
  Lines lines;
  for (const rules::Side& side : battle.sides) {
    if (side.score == 0) continue;
    lines.push_back(side.name + ": " + rules::counted(side.score, "point", "points"));
  }
  if (battle.terms) {
    const rules::SideId leader = rules::leading(battle);
    lines.push_back(fmt::format("Leading by {}: {}", to_string(battle.terms->by),
                                leader ? battle[leader].name : "nobody"));
  }
  print_section("Victory", lines);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool high_control = byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    if (high_control) ++i;
    const bool control =
        high_control || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t');
    safe += control ? '?' : text[i];
  }
  return safe;
}

void print_line(std::string_view text) { fmt::print("{}\n", printable(text)); }

void print_table(const std::vector<Lines>& rows) {
  std::vector<std::size_t> widths;
  for (const Lines& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  for (const Lines& row : rows) {
    std::string text;
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += "  " + row[i];
      if (i + 1 < row.size()) text.append(widths[i] - width_of(row[i]), ' ');
    }
    print_line(text);
  }
}

void print_json(const api::http::JsonText& value) { fmt::print("{}\n", value.indented()); }

void print_title(const replay::History& history) {
  const rules::Opening& opening = history.opened().opening;
  print_line(fmt::format("{} ({}{}{})", opening.title.empty() ? "Untitled battle" : opening.title,
                         history.system().label, opening.date.empty() ? "" : "; " + opening.date,
                         opening.generated ? "; generated, not played" : ""));
}

void print_timeline(const replay::History& history, replay::ActionId upto, bool sums) {
  replay::walk_timeline(
      history, replay::kFirstPlace,
      [&](const ActionRecord& record, const replay::Narration& narration) {
        if (history.place_of(record.id) > history.place_of(upto)) return false;
        // The muster shows in the table of units, and positions are only for drawing.
        const bool minor = narration.turn == 0 || record.action.is(rules::Verb::place) ||
                           record.action.is(rules::Verb::phase);
        if (minor && !sums) return true;
        const bool heading = record.action.is(rules::Verb::turn);
        const std::string label =
            record.action.label.empty() ? "" : fmt::format(" [{}]", record.action.label);
        print_line(heading
                       ? "\n" + narration.text
                       : fmt::format("  {:<5} {}{}", to_string(record.id), narration.text, label));
        for (const std::string& detail : details_of(record, narration, sums)) {
          print_line("          " + detail);
        }
        return true;
      },
      replay::History::Keep::nothing);
}

void print_state(const replay::History& history, const replay::Moment& moment) {
  const rules::Battle& battle = moment.battle;
  const std::string phase = battle.phase == rules::kStartPhase
                                ? ""
                                : fmt::format(", {} phase", rules::in_words(battle.phase));
  print_line(battle.turn == 0 ? "\nBefore the first turn"
                              : fmt::format("\nAs it stands in turn {}{}", battle.turn, phase));
  print_units(history.system(), battle);
  print_victory(battle);

  Lines owed;
  for (const rules::Check& check : battle.owed) {
    owed.push_back(fmt::format("{}: {} for {}{}", battle[check.unit].name,
                               rules::in_words(check.verb), rules::cause_in_words(battle, check),
                               check.rule.empty() ? "" : fmt::format(" ({})", check.rule)));
  }
  print_section("Owed", owed);

  Lines waiting;
  for (const replay::ActionId id : moment.waiting) {
    const rules::Prompt& prompt = history.load(id).resolution().prompt.value();
    waiting.push_back(fmt::format("{:<5} {} ({}=)", to_string(id), prompt.text, prompt.field));
  }
  print_section("Waiting", waiting);
}

}  // namespace adjutant::cli
