// Reads of an event only what a replay needs, and none of the working that explains it.
#include "club/codec/codec.h"
#include "club/codec/flat.h"
#include "club/codec/stored_effect.h"
#include "replay/history/digest.h"
#include "replay/history/premise.h"

namespace adjutant::club {
namespace {

std::string_view view_of(capnp::Text::Reader text) { return {text.cStr(), text.size()}; }

void apply(schemas::Resolved::Reader resolved, rules::Battle& battle) {
  for (const auto effect : resolved.getEffects()) rules::apply(battle, decode_effect(effect));
}

EventSummary::Kind skim_declared(schemas::Action::Reader action, EventSummary& summary) {
  summary.outline.label = action.hasLabel() ? view_of(action.getLabel()) : "";
  summary.outline.dependent =
      replay::may_depend(view_of(action.getVerb()), view_of(action.getBecause()));
  const bool indexed = action.hasDispute() || rules::is_presentation(view_of(action.getVerb()));
  return indexed ? EventSummary::Kind::other : EventSummary::Kind::declared;
}

EventSummary::Kind skim_resolved(schemas::Resolved::Reader resolved, EventSummary& summary) {
  const auto effects = resolved.getEffects();
  if (resolved.hasPrompt() || resolved.getFlaggedBy() != 0 || resolved.getDuplicateOf() != 0 ||
      resolved.getStanding() != schemas::Resolved::Standing::PLAYED ||
      (effects.size() > 0 && effects[effects.size() - 1].isCellSet())) {
    return EventSummary::Kind::other;
  }
  const auto working = resolved.getWorking();
  summary.outline.warned = false;
  for (const auto remark : working.getRemarks()) {
    summary.outline.warned =
        summary.outline.warned || remark.getKind() != schemas::Remark::Kind::NOTE;
  }
  summary.outline.cells.clear();
  for (const auto cell : working.getCells()) {
    summary.outline.cells.push_back(replay::cell_hash(
        view_of(cell.getChart()), view_of(cell.getRow()), view_of(cell.getColumn())));
  }
  return EventSummary::Kind::resolved;
}

EventSummary::Kind skim(schemas::Event::Reader event, EventSummary& summary) {
  if (event.getFormat() == 0 || event.getFormat() > schemas::CURRENT_FORMAT) {
    return EventSummary::Kind::other;
  }
  if (event.isDeclared()) return skim_declared(event.getDeclared(), summary);
  if (event.isResolved()) return skim_resolved(event.getResolved(), summary);
  const bool answers = event.isRolled() || event.isChose() || event.isRuled();
  return answers ? EventSummary::Kind::answer : EventSummary::Kind::other;
}

}  // namespace

void skim(const journal::Record& record, EventSummary& summary, replay::ActionId next,
          rules::Battle* battle) {
  read_flat<schemas::Event>(record.payload, record.position, [&](schemas::Event::Reader event) {
    summary.action = {event.getAction()};
    summary.kind = skim(event, summary);
    if (battle != nullptr && summary.kind == EventSummary::Kind::resolved &&
        summary.action == next) {
      apply(event.getResolved(), *battle);
    }
  });
}

void apply_resolved(const journal::Record& record, rules::Battle& battle) {
  read_flat<schemas::Event>(record.payload, record.position, [&](schemas::Event::Reader event) {
    apply(event.getResolved(), battle);
  });
}

}  // namespace adjutant::club
