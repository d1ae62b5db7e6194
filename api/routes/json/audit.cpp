#include "api/routes/json/audit.h"

namespace adjutant::api {
namespace {

JsonText roll_json(const club::StepRoll& rolled) {
  return JsonText::object({{"action", to_string(rolled.action)},
                           {"branch", text_or_null(rolled.branch)},
                           {"step", rolled.step},
                           {"faces", rules::values(rolled.roll.faces)},
                           {"text", club::format_dice(rolled.roll)}});
}

JsonText reroll_json(const club::Reroll& reroll) {
  return JsonText::object({{"was", roll_json(reroll.was)}, {"now", roll_json(reroll.now)}});
}

JsonText field_change_json(const club::FieldChange& change) {
  return JsonText::object({{"field", change.field},
                           {"was", text_or_null(change.was)},
                           {"now", text_or_null(change.now)}});
}

}  // namespace

JsonText trail_entry_json(const club::TrailEntry& entry) {
  return JsonText::object(
      {{"position", entry.position},
       {"time", format_time(entry.time)},
       {"author", entry.author},
       {"kind", to_string(entry.kind)},
       {"action", id_json(entry.action)},
       {"text", entry.text},
       {"why", text_or_null(entry.why)},
       {"undone", entry.undone},
       {"units", array_of(entry.units, [](const rules::UnitId& unit) { return unit.text; })},
       {"changes", array_of(entry.changes, field_change_json)},
       {"rolls", array_of(entry.rolls, roll_json)},
       {"rerolls", array_of(entry.rerolls, reroll_json)}});
}

JsonText leaf_json(const club::PublishedLeaf& leaf) {
  return JsonText::object({{"position", leaf.position},
                           {"time", format_time(leaf.time)},
                           {"audience", leaf.audience},
                           {"author", leaf.author},
                           {"commitment", leaf.commitment},
                           {"bytes", leaf.bytes},
                           {"hash", leaf.hash},
                           {"salt", leaf.salt},
                           {"payload", leaf.payload}});
}

JsonText checkpoint_json(const club::SignedCheckpoint& checkpoint) {
  return JsonText::object({{"origin", checkpoint.origin},
                           {"size", checkpoint.size},
                           {"root", checkpoint.root},
                           {"note", checkpoint.note},
                           {"key", checkpoint.verifier_key}});
}

}  // namespace adjutant::api
