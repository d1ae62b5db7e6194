// A history as notation.
#include "replay/history/battle_export.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "replay/history/battle_file.h"
#include "replay/history/error.h"
#include "replay/history/premise.h"
#include "replay/history/put_right.h"
#include "rules/error.h"
#include "rules/limits.h"
#include "rules/secrets.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/weapons.h"

namespace adjutant::replay {
namespace {

// Whether this reader first knew of the unit when it was revealed.
bool reveals_a_stranger(const ActionRecord& record, const rules::Battle& before) {
  const auto* joins = record.effects().first<rules::Joins>();
  return joins != nullptr && record.action.is(rules::Verb::reveal) &&
         before.find(joins->unit.id) == nullptr;
}

class Exporter {
 public:
  Exporter(const History& history, const rules::Opening& opening) : history_(history) {
    text_ = rules::to_string(rules::entry_of(opening)) + '\n';
    if (history.opened().rules_version != history.system().version) {
      imported_ = history.system().empty_battle();
      write_older_defaults();
    }
    for (const ActionId id : history.dependents()) {
      imported_as_.try_emplace(cause_of(history, history.load(id).action));
    }
  }

  void add(const ActionRecord& record, const rules::Battle& before) {
    if (record.resolved.standing == Standing::abandoned) return;
    if (!record.seen || reveals_a_stranger(record, before)) return add_unseen(record, before);
    if (!record.live()) return comment(to_string(record.resolved.standing), record);
    if (record.action.is(rules::Verb::turn)) text_ += '\n';
    if (record.resolved.fixed && !imported_) imported_ = before;
    if (!imported_) return write_action(record);

    rules::Battle trial = *imported_;
    const std::optional<rules::Resolution> now = play(record.action, trial);
    if (now && (!now->prompt || record.waiting())) {
      imported_ = std::move(trial);
      write_action(record);
    } else {
      comment("kept as played", record);
    }
    match(rules::after(before, record.effects()), "Kept as played");
  }

  void require_importable() const {
    if (text_.size() <= rules::kMaxImportBytes) return;
    throw Error(Error::Kind::over_limit,
                fmt::format("as notation this game is over the limit of {} MiB, so it could not be "
                            "imported; export it as an archive, which may be of any size",
                            rules::kMaxImportBytes >> 20));
  }

  std::string text() && { return std::move(text_); }

 private:
  void write(const rules::Entry& entry) {
    text_ += rules::to_string(entry) + '\n';
    newest_ = newest_.next();
  }

  // A file has no version, and is played under today's rules and defaults.
  void write_older_defaults() {
    const int version = history_.opened().rules_version;
    for (const rules::OptionType& option : history_.system().options) {
      const rules::Value& then = option.default_in(version);
      if (then == option.field.fallback) continue;
      write_if_playable(
          {"option", {{"name", option.field.name}, {"value", rules::to_string(then)}}},
          "The default when this game began");
    }
  }

  void write_action(const ActionRecord& record) {
    if (record.action.because.empty()) {
      write(rules::entry_of(history_.system(), record.action));
    } else {
      rules::Action action = record.action;
      const ActionId cause = imported_as_[cause_of(history_, action)];
      action.because = cause ? to_string(cause) : "";
      write(rules::entry_of(history_.system(), action));
    }
    const auto cause = imported_as_.find(record.id);
    if (cause != imported_as_.end()) cause->second = newest_;
  }

  void comment(const std::string& what, const ActionRecord& record) {
    std::string text = fmt::format(
        "{}: {}", what, rules::to_string(rules::entry_of(history_.system(), record.action)));
    std::replace(text.begin(), text.end(), '\n', ' ');
    text_ += fmt::format("# {}\n", rules::shortened(text, rules::kMaxActionBytes / 2));
  }

  // Of a secret action, this reader has only what it did in plain sight.
  void add_unseen(const ActionRecord& record, const rules::Battle& before) {
    if (!imported_) imported_ = before;
    match(rules::after(before, record.effects()), "Something unseen");
  }

  // Applies the action to the battle, unless it is nonsense there.
  std::optional<rules::Resolution> play(rules::Action action, rules::Battle& battle) const {
    const rules::System& system = history_.system();
    action.audience = rules::audience_for(action, system.action(action.verb), battle);
    std::optional<rules::Resolution> resolution = rules::if_valid(
        rules::TapedTable().resolve({system, battle, history_.first_cells()}, action));
    if (resolution) rules::apply(battle, resolution->effects);
    return resolution;
  }

  void write_if_playable(rules::Entry entry, const char* why) {
    entry.fields.push_back({"why", why});
    try {
      if (play(rules::read_action(history_.system(), entry), imported_.value())) write(entry);
    } catch (const rules::Error&) {
      // A system's own verb of this name takes other fields, or the value is past a line's limits.
      text_ += "# could not be stated: " + rules::to_string(entry) + '\n';
    }
  }

  void match(const rules::Battle& wanted, const char* why) {
    put_right(history_.system(), imported_.value(), wanted,
              [&](rules::Entry entry) { write_if_playable(std::move(entry), why); });
  }

  const History& history_;
  std::string text_;
  // What an import makes of the lines written so far, once that can differ from the record: under
  // newer rules, or after a secret or a fixed result. What the rules remember is then not the same,
  // so any later action may come out differently.
  std::optional<rules::Battle> imported_;
  ActionId newest_;                           // the id that an import will give the last line
  std::map<ActionId, ActionId> imported_as_;  // for the actions that others name with `because`
};

}  // namespace

std::string write_battle(const History& history) {
  const rules::Opening& opening = history.opened().opening;
  return write_battle(history, opening.title, opening.date);
}

std::string write_battle(const History& history, const std::string& title,
                         const std::string& date) {
  rules::Opening opening = history.opened().opening;
  opening.title = title;
  opening.date = date;
  Exporter exporter(history, opening);
  const auto add = [&](const ActionRecord& record, const rules::Battle& before) {
    exporter.add(record, before);
    exporter.require_importable();
    return true;
  };
  history.walk(kFirstPlace, add, History::Keep::nothing);
  return std::move(exporter).text();
}

}  // namespace adjutant::replay
