#include "club/codec/codec.h"
#include "club/codec/flat.h"
#include "schemas/events.capnp.h"

namespace adjutant::club {
namespace {

using namespace rules;

// Empty texts and lists are left out, and read back as empty.
template <class Builder>
void put_text(Builder out, void (Builder::*set)(capnp::Text::Reader), const std::string& text) {
  if (!text.empty()) (out.*set)(text);
}

std::string stored(const Audience& audience) {
  return audience.secret() ? to_string(audience) : "";
}

void put(schemas::Value::Builder out, const Value& value) {
  std::visit(Overloaded{[&](int number) { out.setNumber(number); },
                        [&](const std::string& text) { out.setText(text); }},
             value);
}

void put(schemas::NamedValue::Builder out, const std::string& name, const Value& value) {
  out.setName(name);
  put(out.initValue(), value);
}

void put(schemas::Cell::Builder out, const Cell& cell) {
  out.setChart(cell.chart);
  out.setRow(cell.row);
  out.setColumn(cell.column);
}

void put(schemas::CellEntry::Builder out, const Cell& cell, const CellValue& value) {
  put(out.initCell(), cell);
  put(out.initValue(), value.value);
  out.setMadeUp(value.made_up);
}

void put(schemas::Die::Builder out, Die die) {
  out.setSides(die.sides);
  out.setAverage(die.average);
}

void put(schemas::Face::Builder out, Face face) {
  out.setValue(face.value);
  out.setSource(static_cast<schemas::Source>(face.source));
}

void put(schemas::FaceSet::Builder out, const Faces& faces) {
  out.setLow((faces & Faces{~0ULL}).to_ullong());
  out.setHigh((faces >> 64).to_ullong());
}

void put(schemas::Throw::Part::Builder out, const Throw::Part& part) {
  out.setName(part.name);
  out.setCount(part.count);
  out.setLow(part.bounds.low);
  out.setHigh(part.bounds.high);
}

void put(schemas::Marks::Kind::Builder out, const Marks::Kind& kind) {
  out.setName(kind.name);
  out.setCount(kind.count);
  out.setNumber(kind.number);
  out.setSymbols(kj::arrayPtr(kind.symbols.data(), kind.symbols.size()));
}

void put(schemas::Calculation::Term::Builder out, const Term& term) {
  out.setValue(term.value);
  out.setReason(term.reason);
  out.setRule(term.rule);
}

void put(schemas::Struck::Builder out, const Struck& struck) {
  if (!struck.names.empty()) {
    auto names = out.initNames(struck.names.size());
    for (unsigned i = 0; i < names.size(); ++i) names.set(i, struck.names[i]);
  }
  out.setStep(struck.step);
  out.setFaces(kj::ArrayPtr<const int>(struck.faces.data(), struck.faces.size()));
}

void put(schemas::Remark::Builder out, const Remark& remark) {
  out.setKind(static_cast<schemas::Remark::Kind>(remark.kind));
  out.setRule(remark.rule);
  out.setText(remark.text);
  out.setUnit(remark.unit.text);
}

void put(schemas::Roll::Builder out, const Roll& roll);
void put(schemas::Calculation::Builder out, const Calculation& calculation);
void put(schemas::Throw::Builder out, const Throw& thrown);
void put(schemas::Effect::Builder out, const Effect& effect);

template <class T>
void put(schemas::NamedValue::Builder out, const std::pair<const std::string, T>& named) {
  put(out, named.first, named.second);
}

void put(schemas::NamedValue::Builder out, const Field& field) {
  put(out, field.name, field.value);
}

void put(schemas::CellEntry::Builder out, const std::pair<const Cell, Value>& entry) {
  put(out, entry.first, {entry.second});
}

void put(schemas::Action::StepRoll::Builder out, const std::pair<const std::string, Roll>& entry) {
  out.setStep(entry.first);
  put(out.initRoll(), entry.second);
}

void put(schemas::Memo::Builder out, const std::pair<const std::string, Memory::Memo>& memo) {
  out.setName(memo.first);
  put(out.initValue(), memo.second.value);
  out.setForTheGame(memo.second.lasts == Lasts::game);
}

template <class Builder, class List, class Items>
void put_all(Builder out, List (Builder::*init)(unsigned), const Items& items) {
  if (items.empty()) return;
  List list = (out.*init)(items.size());
  unsigned i = 0;
  for (const auto& item : items) {
    if constexpr (std::is_same_v<Items, std::vector<std::string>>) {
      list.set(i++, item);
    } else {
      put(list[i++], item);
    }
  }
}

void put(schemas::Roll::Builder out, const Roll& roll) {
  using Out = decltype(out);
  put_all(out, &Out::initFaces, roll.faces);
  if (roll.count) out.initCount().setValue(*roll.count);
  if (roll.total) out.initTotal().setValue(*roll.total);
  if (roll.of) out.initOf().setValue(*roll.of);
  if (roll.on) put(out.initOn(), *roll.on);
  out.setSource(static_cast<schemas::Source>(roll.source));
  put_text(out, &Out::setBy, roll.by);
  const std::vector<std::string> names = face_names(roll.faces);
  if (names.empty() && roll.parts.empty() && roll.keep == 0 &&
      (roll.again | roll.critical_on).none())
    return;
  auto more = out.initMore();
  put_all(more, &decltype(more)::initNames, names);
  put_all(more, &decltype(more)::initParts, roll.parts);
  if (roll.again.any()) put(more.initAgain(), roll.again);
  if (roll.critical_on.any()) put(more.initCriticalOn(), roll.critical_on);
  more.setKeep(roll.keep);
}

void put(schemas::Pool::Builder out, const Pool& pool) {
  out.setDice(pool.dice);
  put(out.initDie(), pool.die);
  out.setExtra(static_cast<schemas::Pool::Extra>(pool.extra));
  out.setHighIsGood(pool.high_is_good);
  if (pool.hits.any()) put(out.initHits(), pool.hits);
  if (pool.twice.any()) put(out.initTwice(), pool.twice);
  if (pool.fumbles.any()) put(out.initFumbles(), pool.fumbles);
  if (pool.plain()) return;
  out.setKeep(static_cast<std::int16_t>(std::clamp(pool.keep, -kMaxDice, kMaxDice)));
  auto more = out.initMore();
  if (pool.again.any()) put(more.initAgain(), pool.again);
  if (pool.criticals.any()) put(more.initCriticals(), pool.criticals);
  if (!pool.marks) return;
  auto marks = more.initMarks();
  marks.setName(pool.marks->name);
  put_all(marks, &decltype(marks)::initSymbols, pool.marks->symbols);
  put_all(marks, &decltype(marks)::initKinds, pool.marks->kinds);
}

void put(schemas::Dispute::Builder out, const Dispute& dispute) {
  out.setClaim(dispute.claim);
  out.setWhatIf(dispute.what_if);
  out.setDecision(dispute.decision);
}

void put(schemas::Action::Builder out, const Action& action) {
  using Out = decltype(out);
  out.setVerb(action.verb);
  put_all(out, &Out::initFacts, action.facts);
  put_all(out, &Out::initRolls, action.rolls);
  put_all(out, &Out::initDecisions, action.decisions);
  put_all(out, &Out::initRulings, action.rulings);
  put_all(out, &Out::initOutcomes, action.outcomes);
  put_all(out, &Out::initOptions, action.options);
  put_all(out, &Out::initCells, action.cells);
  out.setServerRolls(action.server_rolls);
  out.setBorrowed(action.borrowed);
  put_text(out, &Out::setLabel, action.label);
  put_text(out, &Out::setWhy, action.why);
  put_text(out, &Out::setBecause, action.because);
  put_text(out, &Out::setAudience, stored(action.audience));
  if (action.dispute) put(out.initDispute(), *action.dispute);
}

void put(schemas::Calculation::Builder out, const Calculation& calculation) {
  out.setName(calculation.name);
  put(out.initValue(), calculation.value);
  out.setRule(calculation.rule);
  put_all(out, &decltype(out)::initTerms, calculation.terms);
  out.setOverruled(calculation.overruled);
  if (calculation.calculated) put(out.initCalculated(), *calculation.calculated);
}

void put(schemas::Throw::Builder out, const Throw& thrown) {
  out.setStep(thrown.step);
  out.setReading(static_cast<schemas::Reading>(thrown.reading));
  put(out.initPool(), thrown.pool);
  put_all(out, &decltype(out)::initFaces, thrown.faces);
  out.setResult(thrown.result);
  put_all(out, &decltype(out)::initParts, thrown.parts);
  if (!thrown.bounds) return;
  auto bounds = out.initBounds();
  bounds.setLow(thrown.bounds->low);
  bounds.setHigh(thrown.bounds->high);
}

void put(schemas::Working::Builder out, const Working& working) {
  using Out = decltype(out);
  put_all(out, &Out::initCalculations, working.calculations);
  put_all(out, &Out::initThrows, working.throws);
  put_all(out, &Out::initStruck, working.struck);
  put_all(out, &Out::initRemarks, working.remarks);
  put_all(out, &Out::initCells, working.cells);
  put_all(out, &Out::initOutcomes, working.outcomes);
}

void put(schemas::Prompt::Builder out, const Prompt& prompt) {
  out.setKind(static_cast<schemas::Prompt::Kind>(prompt.kind));
  out.setField(prompt.field);
  out.setText(prompt.text);
  out.setRule(prompt.rule);
  put(out.initPool(), prompt.pool);
  out.setReading(static_cast<schemas::Reading>(prompt.reading));
  put_all(out, &decltype(out)::initChoices, prompt.choices);
  put(out.initCell(), prompt.cell);
}

void put(schemas::Position::Builder out, const rules::Position& position) {
  out.setX(position.x);
  out.setY(position.y);
  out.setFacing(position.facing);
}

void put(schemas::Check::Builder out, const Check& check) {
  out.setVerb(check.verb);
  out.setCause(check.cause);
  out.setRule(check.rule);
  out.setTarget(check.target.text);
  out.setTurn(check.turn);
}

void put(schemas::Unit::Builder out, const Unit& unit) {
  using Out = decltype(out);
  out.setSide(unit.side.text);
  out.setName(unit.name);
  out.setType(unit.type);
  out.setFigures(unit.figures);
  out.setCasualties(unit.casualties);
  out.setStatus(unit.status);
  out.setStatusSince(unit.status_since);
  put_text(out, &Out::setBrigade, unit.brigade.text);
  put_all(out, &Out::initTraits, *unit.traits);
  put_all(out, &Out::initCounters, unit.counters);
  put_all(out, &Out::initMemory, unit.memory.memos);
  if (unit.position) put(out.initPosition(), *unit.position);
  put_text(out, &Out::setAudience, stored(unit.audience));
}

struct EffectWriter {
  schemas::Effect::Builder out;

  void operator()(const Joins& e) { put(out.initJoins(), e.unit); }
  void operator()(const Losses& e) { out.setLosses(e.figures); }
  void operator()(const Becomes& e) { out.setBecomes(e.status); }
  void operator()(const CounterSet& e) { put(out.initCounterSet(), e.name, e.value); }
  void operator()(const TraitSet& e) { put(out.initTraitSet(), e.name, e.value); }
  void operator()(const Assigned& e) { out.setAssigned(e.brigade.text); }
  void operator()(const Placed& e) { put(out.initPlaced(), e.position); }
  void operator()(const Owes& e) { put(out.initOwes(), e.check); }
  void operator()(const Settles& e) { put(out.initSettles(), {e.unit, e.verb, e.cause}); }
  void operator()(const TurnBegins& e) {
    e.first == 1 ? out.setTurnBegins() : out.setBeginsAtTurn(e.first);
  }
  void operator()(const PhaseBegins& e) { out.setPhaseBegins(e.phase); }
  void operator()(const OptionSet& e) { put(out.initOptionSet(), e.name, e.value); }
  void operator()(const CellSet& e) { put(out.initCellSet(), e.cell, e.value); }

  void operator()(const SideSet& e) {
    auto side = out.initSideSet();
    side.setId(e.side.id.text);
    side.setName(e.side.name);
    side.setPlayer(e.side.player);
  }

  void operator()(const LeaderSet& e) {
    auto leader = out.initLeaderSet();
    leader.setId(e.leader.id.text);
    leader.setSide(e.leader.side.text);
    leader.setName(e.leader.name);
    if (e.leader.rating) leader.initRating().setValue(*e.leader.rating);
    leader.setCommander(e.leader.commander);
    leader.setAttached(e.leader.attached.text);
    leader.setKilled(e.leader.killed);
  }

  void operator()(const BrigadeSet& e) {
    auto brigade = out.initBrigadeSet();
    brigade.setId(e.brigade.id.text);
    brigade.setSide(e.brigade.side.text);
    brigade.setName(e.brigade.name);
    brigade.setLeader(e.brigade.leader.text);
  }

  void operator()(const Transfers& e) {
    auto transfers = out.initTransfers();
    transfers.setFigures(e.figures);
    transfers.setCasualties(e.casualties);
  }

  void operator()(const Remembers& e) {
    auto memo = out.initRemembers();
    put(memo, {e.name, {e.value, e.lasts}});
    put_text(memo, &decltype(memo)::setAudience, stored(e.audience));
  }

  void operator()(const Forgets& e) {
    auto memo = out.initForgets();
    memo.setName(e.name);
    put_text(memo, &decltype(memo)::setAudience, stored(e.audience));
  }

  void operator()(const Scores& e) {
    auto scores = out.initScores();
    scores.setSide(e.side.text);
    scores.setPoints(e.points);
    if (!e.counter.empty()) scores.setCounter(e.counter);
  }

  void operator()(const TermsSet& e) {
    auto terms = out.initTermsSet();
    terms.setBy(static_cast<schemas::Terms::By>(e.terms.by));
    terms.setPercent(e.terms.percent);
  }

  void operator()(const SideBreaks& e) { out.setSideBreaks(e.side.text); }

  void operator()(const Ends& e) {
    if (!e.result) {
      out.setResumes();
      return;
    }
    auto result = out.initEnds();
    result.setWinner(e.result->winner.text);
    result.setText(e.result->text);
  }
};

void put(schemas::Effect::Builder out, const Effect& effect) {
  put_text(out, &decltype(out)::setUnit, subject(effect).text);
  std::visit(EffectWriter{out}, effect);
}

struct EventWriter {
  schemas::Event::Builder out;

  void operator()(const replay::Declared& e) { put(out.initDeclared(), e.action); }
  void operator()(const replay::Chose& e) { put(out.initChose(), e.step, e.value); }
  void operator()(const replay::Retracted& e) { out.setRetracted(e.why); }
  void operator()(const replay::Concealed&) { out.setConcealed(); }
  void operator()(const replay::Noted& e) { put(out.initNoted(), e.dispute); }

  void operator()(const replay::Opened& e) {
    auto opened = out.initOpened();
    opened.setSystem(e.opening.system);
    opened.setTitle(e.opening.title);
    opened.setGenerated(e.opening.generated);
    if (!e.opening.date.empty()) opened.setDate(e.opening.date);
    if (!e.opening.pack.empty()) opened.setPack(e.opening.pack);
    if (!e.opening.id.empty()) opened.setId(e.opening.id);
    opened.setRulesVersion(e.rules_version);
    opened.setDiceCommitment(e.dice_commitment);
  }

  void operator()(const replay::Revealed& e) {
    auto revealed = out.initRevealedEntry();
    put(revealed.initAction(), e.action);
    revealed.setAuthor(e.author);
    revealed.setTime(e.time.time_since_epoch().count());
  }

  void operator()(const replay::Adopted& e) {
    auto adopted = out.initAdopted();
    adopted.setFrom(e.from);
    adopted.setTo(e.to);
  }

  void operator()(const replay::Rolled& e) {
    auto rolled = out.initRolled();
    rolled.setStep(e.step);
    put(rolled.initRoll(), e.roll);
    if (e.die) put(rolled.initDie(), *e.die);
    rolled.setDrawn(e.drawn);
  }

  void operator()(const replay::Ruled& e) {
    auto ruled = out.initRuled();
    ruled.setName(e.name);
    put(ruled.initValue(), e.value);
    if (e.calculated) put(ruled.initCalculated(), *e.calculated);
    ruled.setWhy(e.why);
    ruled.setOutcome(e.outcome);
  }

  void operator()(const replay::Resolved& e) {
    auto resolved = out.initResolved();
    put_all(resolved, &decltype(resolved)::initEffects, e.resolution.effects);
    put(resolved.initWorking(), e.resolution.working);
    if (e.resolution.prompt) put(resolved.initPrompt(), *e.resolution.prompt);
    resolved.setStanding(static_cast<schemas::Resolved::Standing>(e.standing));
    put_text(resolved, &decltype(resolved)::setReason, e.reason);
    resolved.setFlaggedBy(e.flagged_by.number);
    resolved.setDuplicateOf(e.duplicate_of.number);
    resolved.setUnmetPremise(e.unmet_premise);
    resolved.setFixed(e.fixed);
  }

  void operator()(const replay::Restored& e) { out.setRestored(e.why); }

  void operator()(const replay::Placed& e) {
    auto placed = out.initPlaced();
    placed.setAfter(e.after.number);
    placed.setCause(static_cast<schemas::ActionPlaced::Cause>(e.cause));
    placed.setWhy(e.why);
  }

  void operator()(const replay::Amended& e) {
    auto amended = out.initAmended();
    put(amended.initRevised(), e.revised);
    amended.setCause(static_cast<schemas::Amended::Cause>(e.cause));
    amended.setWhy(e.why);
  }

  void operator()(const replay::Forked& e) {
    auto forked = out.initForked();
    put_all(forked, &decltype(forked)::initChanges, e.changes);
    forked.setStop(e.stop);
    forked.setSimulated(e.seed.has_value());
    forked.setSeed(e.seed.value_or(0));
  }
};

}  // namespace

journal::Entry encode(const replay::Event& event, const std::string& author) {
  return {rules::to_string(event.audience), author,
          flatten<schemas::Event>([&](schemas::Event::Builder out) {
            out.setFormat(schemas::CURRENT_FORMAT);
            out.setAction(event.action.number);
            std::visit(EventWriter{out}, event.body);
          })};
}

}  // namespace adjutant::club
