// Events may come from an archive that anyone could have made, so nothing here is taken on trust.
#include <fmt/core.h>
#include <kj/debug.h>

#include "club/codec/codec.h"
#include "club/codec/flat.h"
#include "club/codec/stored_effect.h"
#include "rules/text.h"
#include "schemas/events.capnp.h"

namespace adjutant::club {
namespace {

using namespace rules;

void require(bool sound) {
  if (!sound) kj::throwFatalException(KJ_EXCEPTION(FAILED, "out of range"));
}

std::string get(capnp::Text::Reader in) {
  std::string text(in.cStr(), in.size());
  require(is_utf8(text));
  return text;
}

int get(int number) {
  // Totals and sums may pass the limit on any one number, but not by this much.
  require(number >= -100 * kMaxNumber && number <= 100 * kMaxNumber);
  return number;
}

template <class Ours, class Stored>
Ours get_enum(Stored stored, Ours last) {
  require(static_cast<int>(stored) <= static_cast<int>(last));
  return static_cast<Ours>(stored);
}

Audience get_audience(capnp::Text::Reader in) {
  return in.size() == 0 ? Audience{} : read_audience(get(in));
}

Value get(schemas::Value::Reader in) {
  if (in.isNumber()) return get(in.getNumber());
  require(in.isText());
  return get(in.getText());
}

int get_number(schemas::Value::Reader in) {
  require(in.isNumber());
  return get(in.getNumber());
}

Cell get(schemas::Cell::Reader in) {
  return {get(in.getChart()), get(in.getRow()), get(in.getColumn())};
}

Die get(schemas::Die::Reader in) {
  require(in.getSides() >= 1 && in.getSides() <= kMaxDice &&
          (!in.getAverage() || in.getSides() == 6));
  return {in.getSides(), in.getAverage()};
}

Face get(schemas::Face::Reader in) {
  return {in.getValue(), get_enum(in.getSource(), Source::simulated)};
}

Faces get(schemas::FaceSet::Reader in) { return Faces{in.getHigh()} << 64 | Faces{in.getLow()}; }

Throw::Part get(schemas::Throw::Part::Reader in) {
  return {get(in.getName()), get(in.getCount()), {get(in.getLow()), get(in.getHigh())}};
}

Marks::Kind get(schemas::Marks::Kind::Reader in);

Term get(schemas::Calculation::Term::Reader in) {
  return {get(in.getValue()), get(in.getReason()), get(in.getRule())};
}

Remark get(schemas::Remark::Reader in) {
  return {get_enum(in.getKind(), Remark::Kind::bar),
          get(in.getRule()),
          get(in.getText()),
          {get(in.getUnit())}};
}

Calculation get(schemas::Calculation::Reader in);
Throw get(schemas::Throw::Reader in);
Struck get(schemas::Struck::Reader in);

template <class List>
auto get_all(List list) {
  std::vector<decltype(get(list[0]))> items;
  items.reserve(list.size());
  for (const auto item : list) items.push_back(get(item));
  return items;
}

Named<Value> get_named(capnp::List<schemas::NamedValue>::Reader list) {
  Named<Value> named;
  for (const auto item : list)
    named.emplace_hint(named.end(), get(item.getName()), get(item.getValue()));
  return named;
}

int get_count(schemas::Number::Reader in, int most) {
  require(in.getValue() >= 0 && in.getValue() <= most);
  return in.getValue();
}

Marks::Kind get(schemas::Marks::Kind::Reader in) {
  require(in.getCount() >= 0 && in.getCount() <= kMaxNumber);
  return {get(in.getName()), in.getCount(), get(in.getNumber()), get_all(in.getSymbols())};
}

Pool get(schemas::Pool::Reader in) {
  require(in.getDice() >= 0 && in.getDice() <= kMaxDice);
  Pool pool{in.getDice(),       get(in.getDie()),
            get(in.getHits()),  get_enum(in.getExtra(), Pool::Extra::chain),
            get(in.getTwice()), get(in.getFumbles()),
            in.getHighIsGood()};
  if (!in.hasMore()) return pool;
  const auto more = in.getMore();
  pool.again = get(more.getAgain());
  pool.criticals = get(more.getCriticals());
  pool.keep = in.getKeep();
  require(pool.die.sides <= kMaxPoolDieSides);
  if (!more.hasMarks()) return pool;
  const auto marks = more.getMarks();
  pool.marks = std::make_shared<const Marks>(
      Marks{get(marks.getName()), get_all(marks.getSymbols()), get_all(marks.getKinds())});
  require(!pool.die.average && std::ssize(pool.marks->kinds) == pool.die.sides);
  return pool;
}

Roll get(schemas::Roll::Reader in) {
  Roll roll{.faces = get_all(in.getFaces()),
            .source = get_enum(in.getSource(), Source::simulated),
            .by = get(in.getBy())};
  if (in.hasCount()) roll.count = get_count(in.getCount(), kMaxNumber);
  if (in.hasTotal()) roll.total = get(in.getTotal().getValue());
  if (in.hasOf()) roll.of = get_count(in.getOf(), kMaxDice);
  if (in.hasOn()) roll.on = get(in.getOn());
  if (!in.hasMore()) return roll;
  const auto more = in.getMore();
  const auto names = more.getNames();
  require(names.size() == 0 || names.size() == roll.faces.size());
  for (unsigned i = 0; i < names.size(); ++i) roll.faces[i].name = CopyOnWrite(get(names[i]));
  for (const auto part : more.getParts()) {
    const int count = get_number(part.getValue());
    require(count >= 0 && count <= kMaxNumber);
    roll.parts[get(part.getName())] = count;
  }
  roll.again = get(more.getAgain());
  roll.critical_on = get(more.getCriticalOn());
  roll.keep = get(more.getKeep());
  return roll;
}

Dispute get(schemas::Dispute::Reader in) {
  return {get(in.getClaim()), get(in.getWhatIf()), get(in.getDecision())};
}

Action get(schemas::Action::Reader in) {
  Action action{.verb = get(in.getVerb()),
                .facts = get_named(in.getFacts()),
                .decisions = get_named(in.getDecisions()),
                .rulings = get_named(in.getRulings()),
                .outcomes = get_named(in.getOutcomes()),
                .options = get_named(in.getOptions()),
                .server_rolls = in.getServerRolls(),
                .label = get(in.getLabel()),
                .why = get(in.getWhy()),
                .audience = get_audience(in.getAudience()),
                .because = get(in.getBecause())};
  for (const auto roll : in.getRolls()) action.rolls[get(roll.getStep())] = get(roll.getRoll());
  for (const auto entry : in.getCells()) action.cells[get(entry.getCell())] = get(entry.getValue());
  if (in.hasDispute()) action.dispute = get(in.getDispute());
  action.borrowed = in.getBorrowed();
  return action;
}

Calculation get(schemas::Calculation::Reader in) {
  Calculation calculation{get(in.getName()), get(in.getValue()), get(in.getRule()),
                          get_all(in.getTerms()), in.getOverruled()};
  if (in.hasCalculated()) calculation.calculated = get(in.getCalculated());
  return calculation;
}

Throw get(schemas::Throw::Reader in) {
  Throw thrown{get(in.getStep()), get_enum(in.getReading(), Throw::Reading::drawn),
               get(in.getPool()), get_all(in.getFaces()), get(in.getResult())};
  if (in.hasParts()) thrown.parts = get_all(in.getParts());
  const Die die = thrown.pool.die;
  // The result is 0 while the action waits for a die to be chosen.
  require(thrown.reading != Throw::Reading::chosen || thrown.result == 0 ||
          (thrown.result >= die.lowest() && thrown.result <= die.highest()));
  for (Face& face : thrown.faces) {
    require(face.value >= die.lowest() && face.value <= die.highest());
    if (thrown.pool.marks) face.name = CopyOnWrite(thrown.pool.name_of(face.value));
  }
  if (in.hasBounds()) thrown.bounds = {get(in.getBounds().getLow()), get(in.getBounds().getHigh())};
  return thrown;
}

Struck get(schemas::Struck::Reader in) {
  return {get(in.getStep()), get_all(in.getFaces()), get_all(in.getNames())};
}

Working get(schemas::Working::Reader in) {
  return {get_all(in.getCalculations()), get_all(in.getThrows()), get_all(in.getStruck()),
          get_all(in.getRemarks()),      get_all(in.getCells()),  get_all(in.getOutcomes())};
}

Prompt get(schemas::Prompt::Reader in) {
  return {get_enum(in.getKind(), Prompt::Kind::cell),
          get(in.getField()),
          get(in.getText()),
          get(in.getRule()),
          get(in.getPool()),
          get_enum(in.getReading(), Throw::Reading::drawn),
          get_all(in.getChoices()),
          get(in.getCell())};
}

rules::Position get(schemas::Position::Reader in) {
  return {get(in.getX()), get(in.getY()), get(in.getFacing())};
}

Memory::Memo get(schemas::Memo::Reader in) {
  return {get(in.getValue()), in.getForTheGame() ? Lasts::game : Lasts::turn};
}

Check get(schemas::Check::Reader in, const UnitId& unit) {
  return {unit,
          get(in.getVerb()),
          get(in.getCause()),
          get(in.getRule()),
          {get(in.getTarget())},
          get(in.getTurn())};
}

Unit get(schemas::Unit::Reader in, const UnitId& id) {
  require(in.getFigures() >= 0 && in.getCasualties() >= 0);
  Unit unit{.id = id,
            .side = {get(in.getSide())},
            .name = get(in.getName()),
            .type = get(in.getType()),
            .figures = get(in.getFigures()),
            .casualties = get(in.getCasualties()),
            .status = get(in.getStatus()),
            .status_since = get(in.getStatusSince()),
            .brigade = {get(in.getBrigade())},
            .traits = CopyOnWrite<NameMap<Value>>(get_named(in.getTraits())),
            .audience = get_audience(in.getAudience())};
  for (const auto counter : in.getCounters())
    unit.counters[get(counter.getName())] = get_number(counter.getValue());
  Named<Memory::Memo> memos;  // an archive may hold any number, in any order
  for (const auto memo : in.getMemory()) memos[get(memo.getName())] = get(memo);
  unit.memory.memos = memos;
  if (in.hasPosition()) unit.position = get(in.getPosition());
  return unit;
}

Side get(schemas::Side::Reader in) {
  return {{get(in.getId())}, get(in.getName()), get(in.getPlayer())};
}

Leader get(schemas::Leader::Reader in) {
  return {{get(in.getId())},
          {get(in.getSide())},
          get(in.getName()),
          in.hasRating() ? std::optional(get(in.getRating().getValue())) : std::nullopt,
          in.getCommander(),
          {get(in.getAttached())},
          in.getKilled()};
}

Brigade get(schemas::Brigade::Reader in) {
  return {{get(in.getId())}, {get(in.getSide())}, get(in.getName()), {get(in.getLeader())}};
}

Effect get(schemas::Effect::Reader in) {
  using In = schemas::Effect;
  const UnitId unit{get(in.getUnit())};
  switch (in.which()) {
    case In::JOINS: return Joins{get(in.getJoins(), unit)};
    case In::SIDE_SET: return SideSet{get(in.getSideSet())};
    case In::LEADER_SET: return LeaderSet{get(in.getLeaderSet())};
    case In::BRIGADE_SET: return BrigadeSet{get(in.getBrigadeSet())};
    case In::LOSSES: return Losses{unit, get(in.getLosses())};
    case In::TRANSFERS:
      return Transfers{unit, get(in.getTransfers().getFigures()),
                       get(in.getTransfers().getCasualties())};
    case In::BECOMES: return Becomes{unit, get(in.getBecomes())};
    case In::COUNTER_SET:
      return CounterSet{unit, get(in.getCounterSet().getName()),
                        get_number(in.getCounterSet().getValue())};
    case In::TRAIT_SET:
      return TraitSet{unit, get(in.getTraitSet().getName()), get(in.getTraitSet().getValue())};
    case In::ASSIGNED: return Assigned{unit, {get(in.getAssigned())}};
    case In::PLACED: return Placed{unit, get(in.getPlaced())};
    case In::REMEMBERS: {
      const auto memo = in.getRemembers();
      const Memory::Memo kept = get(memo);
      return Remembers{unit, get(memo.getName()), kept.value, kept.lasts,
                       get_audience(memo.getAudience())};
    }
    case In::FORGETS:
      return Forgets{unit, get(in.getForgets().getName()),
                     get_audience(in.getForgets().getAudience())};
    case In::OWES: return Owes{get(in.getOwes(), unit)};
    case In::SETTLES:
      return Settles{unit, get(in.getSettles().getVerb()), get(in.getSettles().getCause())};
    case In::TURN_BEGINS: return TurnBegins{};
    case In::BEGINS_AT_TURN: return TurnBegins{in.getBeginsAtTurn()};
    case In::PHASE_BEGINS: return PhaseBegins{get(in.getPhaseBegins())};
    case In::OPTION_SET:
      return OptionSet{get(in.getOptionSet().getName()), get(in.getOptionSet().getValue())};
    case In::CELL_SET: {
      const auto entry = in.getCellSet();
      return CellSet{get(entry.getCell()), {get(entry.getValue()), entry.getMadeUp()}};
    }
    case In::ENDS:
      return Ends{Result{{get(in.getEnds().getWinner())}, get(in.getEnds().getText())}};
    case In::SCORES:
      return Scores{{get(in.getScores().getSide())},
                    get(in.getScores().getPoints()),
                    get(in.getScores().getCounter())};
    case In::TERMS_SET: {
      const auto terms = in.getTermsSet();
      require(terms.getBy() <= schemas::Terms::By::BREAKING);
      return TermsSet{{static_cast<Terms::By>(terms.getBy()), get(terms.getPercent())}};
    }
    case In::SIDE_BREAKS: return SideBreaks{{get(in.getSideBreaks())}};
    case In::RESUMES: break;
  }
  require(in.isResumes());
  return Ends{};
}

replay::Opened get(schemas::Opened::Reader in) {
  return {{get(in.getSystem()), get(in.getTitle()), in.getGenerated(), get(in.getDate()),
           get(in.getPack()), get(in.getId())},
          static_cast<int>(in.getRulesVersion()),
          get(in.getDiceCommitment())};
}

replay::Rolled get(schemas::Rolled::Reader in) {
  return {get(in.getStep()), get(in.getRoll()),
          in.hasDie() ? std::optional(get(in.getDie())) : std::nullopt, in.getDrawn()};
}

replay::Ruled get(schemas::Ruled::Reader in) {
  return {get(in.getName()), get(in.getValue()),
          in.hasCalculated() ? std::optional(get(in.getCalculated())) : std::nullopt,
          get(in.getWhy()), in.getOutcome()};
}

replay::Resolved get(schemas::Resolved::Reader in) {
  replay::Resolved resolved{.resolution = {.working = get(in.getWorking())},
                            .standing = get_enum(in.getStanding(), replay::Standing::stranded),
                            .reason = get(in.getReason()),
                            .flagged_by = {in.getFlaggedBy()},
                            .duplicate_of = {in.getDuplicateOf()},
                            .unmet_premise = in.getUnmetPremise(),
                            .fixed = in.getFixed()};
  for (const auto effect : in.getEffects()) resolved.resolution.effects += get(effect);
  if (in.hasPrompt()) resolved.resolution.prompt = get(in.getPrompt());
  return resolved;
}

replay::Amended get(schemas::Amended::Reader in) {
  return {get(in.getRevised()), get_enum(in.getCause(), replay::Amended::Cause::what_if),
          get(in.getWhy())};
}

replay::Placed get(schemas::ActionPlaced::Reader in) {
  return {{in.getAfter()},
          get_enum(in.getCause(), replay::Placed::Cause::moved_by_what_if),
          get(in.getWhy())};
}

replay::Forked get(schemas::Forked::Reader in) {
  replay::Forked forked{.stop = in.getStop()};
  for (const auto change : in.getChanges()) {
    forked.changes.push_back({get(change.getName()), rules::to_string(get(change.getValue()))});
  }
  if (in.getSimulated()) forked.seed = in.getSeed();
  return forked;
}

replay::Revealed get(schemas::Revealed::Reader in) {
  const replay::Time time{std::chrono::milliseconds(in.getTime())};
  require(time >= replay::Time{} &&
          time < std::chrono::sys_days(std::chrono::year(10'000) / 1 / 1));
  return {get(in.getAction()), get(in.getAuthor()), time};
}

// Format 1 had no flag for a borrowed cell, and marked it by this reason alone.
replay::Declared declared_in(schemas::Event::Reader in) {
  replay::Declared declared{get(in.getDeclared())};
  Action& action = declared.action;
  if (in.getFormat() == 1 && action.why == "From the club's charts") action.borrowed = true;
  return declared;
}

replay::Event::Body get(schemas::Event::Reader in) {
  using In = schemas::Event;
  switch (in.which()) {
    case In::OPENED: return get(in.getOpened());
    case In::DECLARED: return declared_in(in);
    case In::ROLLED: return get(in.getRolled());
    case In::CHOSE:
      return replay::Chose{get(in.getChose().getName()), get(in.getChose().getValue())};
    case In::RULED: return get(in.getRuled());
    case In::RESOLVED: return get(in.getResolved());
    case In::AMENDED: return get(in.getAmended());
    case In::RETRACTED: return replay::Retracted{get(in.getRetracted())};
    case In::FORKED: return get(in.getForked());
    case In::REVEALED: return replay::Revealed{get(in.getRevealed())};
    case In::REVEALED_ENTRY: return get(in.getRevealedEntry());
    case In::CONCEALED: return replay::Concealed{};
    case In::ADOPTED:
      return replay::Adopted{get(in.getAdopted().getFrom()), get(in.getAdopted().getTo())};
    case In::PLACED: return get(in.getPlaced());
    case In::RESTORED: return replay::Restored{get(in.getRestored())};
    case In::NOTED: break;
  }
  require(in.isNoted());
  return replay::Noted{get(in.getNoted())};
}

}  // namespace

Effect decode_effect(schemas::Effect::Reader stored) { return get(stored); }

replay::Logged decode(const journal::Record& record) {
  const auto read = [&](schemas::Event::Reader in) {
    if (in.getFormat() > schemas::CURRENT_FORMAT) {
      throw replay::Error(
          replay::Error::Kind::newer_format,
          fmt::format("event {} is in format version {}, and this program reads up to version {}",
                      record.position, in.getFormat(), schemas::CURRENT_FORMAT));
    }
    require(in.getFormat() != 0 && is_utf8(record.author) && is_utf8(record.audience));
    return replay::Event{{in.getAction()}, read_audience(record.audience), get(in)};
  };
  return {record.position, record.time, std::string(record.author),
          read_flat<schemas::Event>(record.payload, record.position, read)};
}

}  // namespace adjutant::club
