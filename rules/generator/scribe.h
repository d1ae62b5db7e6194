// Keeps a generated battle and its notation, and lets in only what is legal.
#pragma once

#include <optional>
#include <string>

#include "rules/generator/seeded_choices.h"
#include "rules/notation/notation.h"
#include "rules/resolution.h"
#include "rules/system.h"

namespace adjutant::rules::generator {

class Scribe {
 public:
  // No action is let in that would bring the battle past `most_units`.
  Scribe(const System& system, SeededChoices& choices, std::size_t most_units);

  // Logs the action, with its dice and decisions, after any chart cells that it needs. If it is
  // nonsense or draws a warning, it is left out.
  bool log(const Entry& entry);
  // Why the last action to be left out was.
  [[nodiscard]] const std::string& objection() const { return objection_; }
  void write(std::string_view line);

  // A place to go back to.
  struct Bookmark {
    Battle battle;
    std::size_t length = 0;
  };
  [[nodiscard]] Bookmark bookmark() const { return {battle_, notation_.size()}; }
  void go_back(Bookmark bookmark);

  // Logging an action ends the life of any reference into the battle.
  [[nodiscard]] const Battle& battle() const { return battle_; }
  std::string finish() { return std::move(notation_); }

 private:
  Resolution improvise(Action& action);
  bool fill_gaps(const Working& working);
  bool make_up(const Cell& cell);
  [[nodiscard]] std::optional<std::string> objection_to(const Resolution& resolution) const;
  bool keep(const Action& action, const Resolution& resolution);

  const System& system_;
  SeededChoices& choices_;
  std::size_t most_units_;
  Battle battle_;
  std::string notation_;
  std::string objection_;
};

}  // namespace adjutant::rules::generator
