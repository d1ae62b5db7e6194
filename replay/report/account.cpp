// The log: turn by turn, and unit by unit.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "replay/analysis/memo/weight.h"
#include "replay/history/narration.h"
#include "replay/report/sections.h"
#include "replay/report/story/course.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::replay::report {
namespace {

bool only_places_units(const ActionRecord& record) {
  const rules::Effects& effects = record.effects();
  return !effects.empty() &&
         std::all_of(effects.begin(), effects.end(), [](const rules::Effect& effect) {
           return std::holds_alternative<rules::Placed>(effect);
         });
}

// Setting up is told by the forces, and a bare change of turn or phase by the headings.
bool worth_telling(const rules::System& system, const ActionRecord& record,
                   const Narration& narration) {
  if (only_presents(system, record.action) || record.action.is(rules::Verb::chart) ||
      only_places_units(record))
    return false;
  if (record.action.is(rules::Verb::turn) || record.action.is(rules::Verb::phase))
    return !narration.results.empty();
  return narration.turn > 0 || record.action.is(rules::Verb::note) ||
         !record.working().throws.empty();
}

Item item_for(const ActionRecord& record, const Narration& narration) {
  if (!record.live()) {
    const char* standing =
        record.resolved.standing == Standing::set_aside ? "Set aside:" : "No longer makes sense:";
    return {standing, narration.headline, {record.resolved.reason}};
  }
  Item item{.text = narration.text};
  if (used_simulated_dice(record) && item.text.find("(simulated)") == std::string::npos) {
    item.text += " (simulated)";
  }
  if (!narration.results.empty()) item.details.push_back(rules::join(narration.results, "; "));
  for (const rules::Remark& remark : record.working().remarks) {
    if (remark.kind != rules::Remark::Kind::note)
      item.details.push_back("Warning: " + to_string(remark));
  }
  return item;
}

// "lose 5 and are shaken", or nothing if the effects left the unit's figures and status alone.
std::string describe_change(const rules::Unit& unit, const rules::Effects& effects) {
  rules::Figures left = unit.figures;
  std::string status = unit.status;
  for (const rules::Effect& effect : effects) {
    if (rules::subject(effect) != unit.id) continue;
    if (const auto* losses = std::get_if<rules::Losses>(&effect)) {
      left -= std::min(losses->figures, left);
    } else if (const auto* becomes = std::get_if<rules::Becomes>(&effect)) {
      status = becomes->status;
    }
  }
  if (left == 0 && unit.figures > 0) status = rules::kDestroyed;
  std::vector<std::string> parts;
  if (left < unit.figures) parts.push_back(fmt::format("lose {}", unit.figures - left));
  if (left > unit.figures) parts.push_back(fmt::format("regain {}", left - unit.figures));
  if (status != unit.status) {
    parts.push_back(status == rules::kGood ? "are in good order again"
                                           : "are " + rules::in_words(status));
  }
  return rules::join(parts, " and ");
}

bool changes_any_unit(const ActionRecord& record) {
  return std::any_of(record.effects().begin(), record.effects().end(),
                     [](const rules::Effect& effect) {
                       return std::holds_alternative<rules::Losses>(effect) ||
                              std::holds_alternative<rules::Becomes>(effect);
                     });
}

// What the log says of one action.
struct LogEntry {
  rules::Turn turn = 0;
  std::optional<Item> item;
  std::string uneventful_verb;  // if it threw no dice, and nothing came of it
  bool changes_units = false;
  std::vector<rules::UnitId> units;
  std::vector<std::string> sentences;  // for the story of each of those

  [[nodiscard]] std::size_t weight() const {
    return heap_bytes_of(units, sentences) +
           (item ? heap_bytes_of(item->lead, item->text, item->details) : 0);
  }
};

void add_sentences(LogEntry& entry, const ActionRecord& record, const rules::Battle& before,
                   const Narration& narration) {
  const rules::Value* actor = rules::find(record.action.facts, "unit");
  for (const rules::UnitId& id : narration.units) {
    const rules::Unit* unit = before.find(id);
    if (unit == nullptr) continue;
    const std::string change = describe_change(*unit, record.effects());
    if (!change.empty()) {
      entry.sentences.push_back(fmt::format("They {} ({})", change, narration.headline));
    } else if (actor != nullptr && rules::same_word(rules::to_string(*actor), id.text)) {
      entry.sentences.push_back(narration.headline);
    } else {
      continue;
    }
    entry.units.push_back(id);
  }
}

LogEntry log_entry(const rules::System& system, const ActionRecord& record,
                   const rules::Battle& before) {
  if (record.struck()) return {};
  const Narration narration = narrate(system, before, record);
  LogEntry entry{.turn = narration.turn, .changes_units = changes_any_unit(record)};
  if (entry.changes_units) add_sentences(entry, record, before, narration);
  if (!in_timeline(record, narration) || !worth_telling(system, record, narration)) return entry;
  entry.item = item_for(record, narration);
  if (entry.item->details.empty() && record.working().throws.empty()) {
    entry.uneventful_verb = record.action.verb;
  }
  return entry;
}

// A run of one kind of uneventful action, such as an advance, is joined into one item.
class Account {
 public:
  // Says whether it has room for more.
  bool add(const LogEntry& entry) {
    if (!entry.item || ++actions_ > kMaxNarratedActions) return actions_ <= kMaxNarratedActions;
    std::vector<Item>& items = turns_[entry.turn].items;
    if (!items.empty() && !running_verb_.empty() && entry.uneventful_verb == running_verb_) {
      items.back().text.append("; ").append(entry.item->text);
    } else {
      items.push_back(*entry.item);
    }
    running_verb_ = entry.uneventful_verb;
    return true;
  }

  Blocks section() && {
    if (turns_.empty()) return {};
    Blocks blocks{Heading{2, "The account"}};
    for (auto& [turn, list] : turns_) {
      blocks.emplace_back(Heading{3, turn_name(turn)});
      blocks.emplace_back(std::move(list));
    }
    if (actions_ > kMaxNarratedActions) {
      blocks.emplace_back(
          Paragraph{fmt::format("The account and the units' stories stop at {} actions.",
                                kMaxNarratedActions),
                    Paragraph::Tone::notice});
    }
    return blocks;
  }

 private:
  std::map<rules::Turn, List> turns_;
  std::string running_verb_;
  int actions_ = 0;
};

std::string outcome_of(const rules::Unit& unit) {
  const std::string state = rules::status_in_words(unit.status);
  const Headcount count = headcount(unit);
  if (count.lost == 0) return fmt::format("ended {}, without loss.", state);
  return fmt::format("ended {}, having lost {} of {}.", state, count.lost, count.fielded());
}

class Stories {
 public:
  // Says whether it has room for more.
  bool add(const LogEntry& entry) {
    if (actions_ == kMaxNarratedActions) return false;
    if (entry.changes_units) ++actions_;
    for (std::size_t i = 0; i < entry.units.size(); ++i) {
      Story& story = stories_[entry.units[i]];
      if (story.turns.empty() || story.last_turn != entry.turn) {
        story.last_turn = entry.turn;
        story.turns.push_back(turn_name(entry.turn) + ":");
      }
      story.turns.back().append(" ").append(entry.sentences[i]).append(".");
    }
    return true;
  }

  void add_section(Blocks& blocks, const rules::Battle& battle) && {
    if (battle.units.empty()) return;
    blocks.emplace_back(Heading{2, "Each unit's story"});
    for (const rules::Side& side : battle.sides) {
      List list;
      for (const rules::Unit& unit : battle.units) {
        if (unit.side != side.id) continue;
        list.items.push_back({unit.name, outcome_of(unit), std::move(stories_[unit.id].turns)});
      }
      if (list.items.empty()) continue;
      blocks.emplace_back(Heading{3, side.name});
      blocks.emplace_back(std::move(list));
    }
  }

 private:
  struct Story {
    std::vector<std::string> turns;  // a line for each in which anything happened
    rules::Turn last_turn = 0;
  };

  std::map<rules::UnitId, Story> stories_;
  int actions_ = 0;
};

}  // namespace

Blocks log_sections(const MemoizedHistory& history) {
  Account account;
  Stories stories;
  history.walk(
      "log",
      [&](const ActionRecord& record, const rules::Battle& before) {
        return log_entry(history->system(), record, before);
      },
      [&](Place, const LogEntry& entry) {
        const bool room_in_account = account.add(entry);
        return stories.add(entry) || room_in_account;
      });
  Blocks blocks = std::move(account).section();
  std::move(stories).add_section(blocks, history->battle());
  return blocks;
}

}  // namespace adjutant::replay::report
