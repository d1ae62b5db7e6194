// A battle's course, turn by turn: the facts from which its story and its maps are made.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "replay/analysis/luck/strength.h"

namespace adjutant::replay::report {

// The one way in which a report counts figures. Every figure is in exactly one of the three.
struct Headcount {
  rules::Figures lost = 0;  // casualties, and the whole of a destroyed unit
  rules::Figures withdrawn = 0;
  rules::Figures left = 0;  // on the table

  [[nodiscard]] rules::Figures fielded() const { return lost + withdrawn + left; }
};
Headcount headcount(const rules::Unit& unit);
Headcount headcount(const rules::Battle& battle, const rules::SideId& side);

struct UnitChange {
  rules::UnitId unit;
  rules::Figures lost = 0;
  std::string status;       // its new one, if that makes it better or worse off
  rules::Figures left = 0;  // on the table
};

// One action that is worth a mention, or several alike against one target.
struct Incident {
  ActionId action;
  rules::Turn turn = 0;
  const rules::ActionType* type = nullptr;  // none if it is secret, or the umpire's adjustment
  rules::Named<rules::Value> facts;
  std::vector<rules::UnitId> actors;
  rules::UnitId target;
  std::vector<UnitChange> changes;
  std::vector<std::string> leaders_killed;
  double weight = 0;  // the harm done, in the worth of worth.h
};
Incident incident_of(const rules::System& system, const rules::Battle& before,
                     const ActionRecord& record);

struct TurnCourse {
  rules::Turn turn = 0;
  rules::Battle start;
  rules::Battle end;
  std::vector<Incident> incidents;
  std::vector<rules::UnitId> arrivals;
  std::vector<rules::UnitId> revealed;
  std::vector<rules::UnitId> movers;
  std::vector<std::string> regroupings;  // the headlines of merges and the like
  std::vector<std::string> notes;
  std::map<rules::SideId, rules::Figures> losses_brought;  // by units that arrived already hurt
  std::string paragraph;                                   // all this, as prose.h tells it
  // The one that its incidents point into. A pack's is read again once no history holds it.
  std::weak_ptr<const rules::System> system;

  // Less any figures that were recovered.
  [[nodiscard]] rules::Figures lost(const rules::SideId& side) const;
  [[nodiscard]] std::size_t weight() const;
};
using Turns = std::vector<std::shared_ptr<const TurnCourse>>;

// The setting up, then up to kMaxToldTurns turns. The strengths say where each ends.
Turns turns_of(const MemoizedHistory& history, const Strengths& strengths);

}  // namespace adjutant::replay::report
