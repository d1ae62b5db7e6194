// Plays battle notation straight through the rules, so that a rule's test is a few lines of
// notation and the expected result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/resolution.h"
#include "rules/support/printers.h"
#include "rules/system.h"

namespace adjutant::rules {

class Played {
 public:
  // The notation starts with its `game` line. Nonsense throws Error.
  explicit Played(std::string_view notation);
  // With no `game` line. The system must outlive this and its copies.
  Played(const System& system, std::string_view notation);
  // A copy, played on by more lines.
  [[nodiscard]] Played then(std::string_view notation) const;
  // A copy with these effects, such as those that an earlier version of the rules stored.
  [[nodiscard]] Played having(const Effects& effects) const;

  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] const Battle& battle() const { return battle_; }
  [[nodiscard]] Unit unit(const std::string& id) const { return battle_[UnitId{id}]; }
  // Each as "1md morale casualties".
  [[nodiscard]] std::vector<std::string> owed() const;
  // The verbs offered to a unit, best first; with a target, those that take one.
  [[nodiscard]] std::vector<std::string> offered(const std::string& unit,
                                                 const std::string& target = "") const;
  // What the system says of one action for the unit.
  [[nodiscard]] Offer offer(const std::string& verb, const std::string& unit,
                            const std::string& target = "") const;

  // The rest are about the last line.
  [[nodiscard]] const Resolution& last() const { return last_; }
  // A calculated value, as text. Throws if it was not calculated.
  [[nodiscard]] std::string value(std::string_view name) const;
  // The field that it waits for, or nothing.
  [[nodiscard]] std::string waiting() const;
  // The rule ids of its warnings, bars included.
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] bool barred() const;
  // Its notes and warnings, a line each, as "FD-19 33rd Foot ...".
  [[nodiscard]] std::string remarks() const;
  // The message with which more lines are refused, or nothing.
  [[nodiscard]] std::string refusal(std::string_view notation) const;

 private:
  void play(std::string_view notation);

  const System* system_ = nullptr;
  Battle battle_;
  Resolution last_;
};

}  // namespace adjutant::rules
