#include "cli/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "replay/timeline.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using replay::Play;
using Lines = std::vector<std::string>;

std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

Lines warnings_of(const Play& play) {
  Lines warnings;
  for (const rules::Remark& remark : play.working().remarks) {
    if (remark.kind != rules::Remark::Kind::note) warnings.push_back(replay::spell(remark));
  }
  return warnings;
}

Lines details_of(const Play& play, const replay::Told& told, bool sums) {
  Lines details;
  for (const rules::Calculation& calculation : play.working().calculations) {
    if (sums || calculation.overruled) details.push_back(replay::spell(calculation));
  }
  for (const rules::Throw& thrown : play.working().throws) {
    if (!sums || thrown.faces.empty()) continue;
    details.push_back(
        fmt::format("{}: {}", thrown.step, rules::join(rules::values(thrown.faces), ", ")));
  }
  if (!play.action.why.empty()) details.push_back("Why: " + play.action.why);
  details.insert(details.end(), told.results.begin(), told.results.end());
  for (const std::string& warning : warnings_of(play)) details.push_back("Warning: " + warning);
  if (play.action.dispute) details.push_back("Disputed: " + play.action.dispute->claim);
  return details;
}

void print_section(std::string_view heading, const Lines& lines) {
  if (lines.empty()) return;
  print_line(fmt::format("\n{}", heading));
  for (const std::string& line : lines) print_line("  " + line);
}

void print_units(const rules::Battle& battle) {
  std::vector<Lines> rows;
  for (const rules::Side& side : battle.sides) {
    for (const rules::Unit& unit : battle.units) {
      if (unit.side != side.id) continue;
      Lines marks{unit.status};
      for (const auto& [name, count] : unit.counters) {
        marks.push_back(fmt::format("{} {}", name, count));
      }
      rows.push_back({side.name, unit.name,
                      fmt::format("{} of {}", unit.figures, unit.full_strength()),
                      rules::join(marks, ", ")});
    }
  }
  print_table(rows);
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

// It is read back first, since parts of it may have been written out already.
void print_json(const api::http::Json& value) {
  fmt::print("{}\n", api::http::Json::parse(api::http::dump_json(value)).dump(2));
}

void print_title(const replay::Line& line) {
  const rules::Opening& opening = line.opened().opening;
  print_line(fmt::format("{} ({}{})", opening.title.empty() ? "Untitled battle" : opening.title,
                         line.system().label, opening.generated ? "; generated, not played" : ""));
}

void print_timeline(const replay::Line& line, replay::ActionId upto, bool sums) {
  replay::walk_timeline(line, {1}, [&](const Play& play, const replay::Told& told) {
    if (play.id > upto) return false;
    // The muster shows in the table of units, and positions are only for drawing.
    const bool minor = told.turn == 0 || play.action.verb == "place" || play.action.verb == "phase";
    if (minor && !sums) return true;
    const bool heading = play.action.verb == "turn";
    const std::string label =
        play.action.label.empty() ? "" : fmt::format(" [{}]", play.action.label);
    print_line(heading ? "\n" + told.text
                       : fmt::format("  {:<5} {}{}", spell(play.id), told.text, label));
    for (const std::string& detail : details_of(play, told, sums)) {
      print_line("          " + detail);
    }
    return true;
  });
}

void print_state(const replay::Line& line, const replay::Moment& moment) {
  const rules::Battle& battle = moment.battle;
  const std::string phase =
      battle.phase == rules::kStartPhase ? "" : fmt::format(", {} phase", battle.phase);
  print_line(battle.turn == 0 ? "\nBefore the first turn"
                              : fmt::format("\nAs it stands in turn {}{}", battle.turn, phase));
  print_units(battle);

  Lines owed;
  for (const rules::Check& check : battle.owed) {
    owed.push_back(fmt::format("{}: {} for {}{}", battle[check.unit].name, check.verb, check.cause,
                               check.rule.empty() ? "" : fmt::format(" ({})", check.rule)));
  }
  print_section("Owed", owed);

  Lines waiting;
  for (const replay::ActionId id : moment.waiting) {
    const rules::Prompt& prompt = line[id].resolution().prompt.value();
    waiting.push_back(fmt::format("{:<5} {} ({}=)", spell(id), prompt.text, prompt.field));
  }
  print_section("Waiting", waiting);
}

}  // namespace adjutant::cli
