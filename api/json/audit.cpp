#include "api/json/audit.h"

#include <nlohmann/json.hpp>

#include "journal/checkpoint.h"
#include "journal/leaf.h"
#include "journal/proofs.h"

namespace adjutant::api {
namespace {

std::string spell_hash(const journal::Hash& hash) {
  return journal::to_base64(journal::bytes_of(hash));
}

Json roll_json(const replay::StepRoll& rolled) {
  return {{"action", spell(rolled.action)},
          {"branch", text_or_null(rolled.branch)},
          {"step", rolled.step},
          {"faces", rules::values(rolled.roll.faces)},
          {"text", replay::spell_dice(rolled.roll)}};
}

Json reroll_json(const replay::Reroll& reroll) {
  return {{"was", roll_json(reroll.was)}, {"now", roll_json(reroll.now)}};
}

Json field_change_json(const replay::FieldChange& change) {
  return {{"field", change.field},
          {"was", text_or_null(change.was)},
          {"now", text_or_null(change.now)}};
}

}  // namespace

Json deed_json(const replay::TrailEntry& deed) {
  return {{"position", deed.position},
          {"time", spell_time(deed.time)},
          {"author", deed.author},
          {"kind", spell(deed.kind)},
          {"action", id_json(deed.action)},
          {"text", deed.text},
          {"why", text_or_null(deed.why)},
          {"undone", deed.undone},
          {"units", list_json(deed.units, [](const rules::UnitId& unit) { return unit.text; })},
          {"changes", list_json(deed.changes, field_change_json)},
          {"rolls", list_json(deed.rolls, roll_json)},
          {"rerolls", list_json(deed.rerolls, reroll_json)}};
}

Json leaf_json(const journal::Record& record, const replay::Reader& reader) {
  const journal::Leaf leaf = journal::leaf_of(record);
  const bool seen = reader.sees(rules::read_audience(record.audience));
  const auto if_seen = [&](std::string_view bytes) {
    return seen ? Json(journal::to_base64(bytes)) : Json();
  };
  return {{"position", leaf.position},
          {"time", spell_time(leaf.time)},
          {"audience", leaf.audience},
          {"author", leaf.author},
          {"commitment", spell_hash(leaf.commitment)},
          {"bytes", journal::to_base64(journal::leaf_bytes(leaf))},
          {"hash", spell_hash(journal::leaf_hash(leaf))},
          {"salt", if_seen(journal::bytes_of(record.salt))},
          {"payload", if_seen(record.payload)}};
}

Json proof_json(const journal::merkle::Proof& proof) { return list_json(proof, spell_hash); }

Json checkpoint_json(const replay::Club& club, const replay::BranchKey& key,
                     replay::Position size) {
  const journal::Proofs& proofs = club.journal().proofs();
  return {{"origin", journal::origin_of(key)},
          {"size", size},
          {"root", spell_hash(proofs.root(key, size))},
          {"note", proofs.checkpoint(key, size)},
          {"key", proofs.verifier_key()}};
}

std::string signed_receipt(const replay::Club& club, const replay::Receipt& receipt) {
  const journal::Proofs& proofs = club.journal().proofs();
  return receipt.written ? proofs.receipt(receipt.branch, *receipt.written)
                         : proofs.checkpoint(receipt.branch, receipt.line->head());
}

}  // namespace adjutant::api
