#include "club/packs/club_packs.h"

#include <fmt/core.h>

#include <memory>
#include <mutex>
#include <utility>

#include "club/log/club_log.h"
#include "club/packs/pack_cache.h"
#include "journal/crypto.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using Kind = replay::Error::Kind;

// The label is kept apart, so that a list reads no pack.
const std::string kPackTexts = "pack/";
const std::string kPackLabels = "pack-label/";

std::string checked_text(const Club& club, std::string_view text, PackSummary& summary) {
  rules::Opening opening = rules::opening_for_pack(text, club.resolver());
  summary = {opening.system, club.resolver()(opening)->label};
  return std::move(opening.pack);
}

void record_pack(Club& club, const std::string& author, std::string_view verb,
                 const PackSummary& pack, const std::optional<std::string>& text) {
  const auto label = text ? std::optional(pack.label) : std::nullopt;
  record(club, author,
         {.kind = "pack",
          .text = fmt::format("{} the rule pack {}", verb, rules::in_quotes(pack.label)),
          .items = {{kPackTexts + pack.name, text}, {kPackLabels + pack.name, label}}});
}

std::optional<StoredPack> own_pack(const Club& club, const std::string& name) {
  if (!rules::is_word(name) || name.size() > rules::kMaxWordBytes) return std::nullopt;
  std::optional<std::string> text = kept(club, kPackTexts + name);
  if (!text) return std::nullopt;
  return StoredPack{{name, kept(club, kPackLabels + name).value_or(name)}, *std::move(text)};
}

StoredPack pack_to_change(const Club& club, const std::string& name) {
  StoredPack pack = find_pack(club, name);
  if (!pack.summary.shipped) return pack;
  throw replay::Error(Kind::forbidden,
                      fmt::format("{} ships with Adjutant: copy it under another name",
                                  rules::in_quotes(pack.summary.name)));
}

}  // namespace

std::string StoredPack::revision() const {
  constexpr std::size_t kDigits = 16;
  return journal::to_hex(journal::bytes_of(journal::sha256(text))).substr(0, kDigits);
}

std::vector<PackSummary> list_packs(const Club& club) {
  std::vector<PackSummary> packs;
  for (const Kept& label : kept_under(club, kPackLabels)) {
    packs.push_back({label.key.substr(kPackLabels.size()), label.value});
  }
  for (const rules::System& system : rules::systems()) {
    if (!system.pack.empty()) packs.push_back({system.name, system.label, true});
  }
  return packs;
}

StoredPack find_pack(const Club& club, const std::string& name) {
  if (std::optional<StoredPack> own = own_pack(club, rules::lower(name))) return *std::move(own);
  const rules::System* system = rules::find_named(rules::systems(), rules::lower(name));
  if (system != nullptr && !system->pack.empty()) {
    return {{system->name, system->label, true}, system->pack};
  }
  throw replay::Error(Kind::not_found,
                      rules::unknown("rule pack", name, rules::names_of(list_packs(club))));
}

StoredPack add_pack(Club& club, const std::string& author, std::string_view text) {
  StoredPack pack;
  pack.text = checked_text(club, text, pack.summary);
  const std::string& name = pack.summary.name;
  const std::lock_guard lock(club.changing());
  const std::optional<StoredPack> known = own_pack(club, name);
  if (known && known->text == pack.text) return pack;  // a retry
  if (known || rules::find_named(rules::systems(), name) != nullptr) {
    throw replay::Error(Kind::conflict,
                        fmt::format("there are rules called {} already: give the pack another name",
                                    rules::in_quotes(name)));
  }
  if (kept_under(club, kPackLabels).size() >= kMaxClubPacks) {
    throw replay::Error(Kind::over_limit,
                        fmt::format("over the limit of {} rule packs a club", kMaxClubPacks));
  }
  record_pack(club, author, "added", pack.summary, pack.text);
  return pack;
}

StoredPack replace_pack(Club& club, const std::string& author, const std::string& name,
                        std::string_view text, const std::optional<std::string>& revision) {
  StoredPack pack;
  pack.text = checked_text(club, text, pack.summary);
  const std::lock_guard lock(club.changing());
  const StoredPack before = pack_to_change(club, name);
  if (pack.summary.name != before.summary.name) {
    throw rules::Error("name",
                       fmt::format("this pack is called {}, not {}: add it as a new one",
                                   rules::in_quotes(pack.summary.name), rules::in_quotes(name)));
  }
  if (pack.text == before.text) return pack;
  if (revision && *revision != before.revision()) {
    throw replay::Error(Kind::conflict, "somebody else has changed this pack since it was opened");
  }
  record_pack(club, author, "changed", pack.summary, pack.text);
  return pack;
}

void delete_pack(Club& club, const std::string& author, const std::string& name) {
  const std::lock_guard lock(club.changing());
  record_pack(club, author, "deleted", pack_to_change(club, name).summary, std::nullopt);
}

rules::SystemResolver with_packs(const Club& club, rules::SystemResolver others) {
  return [&club, others = std::move(others),
          cache = std::make_shared<PackCache>()](const rules::Opening& opening) {
    if (!opening.pack.empty()) return cache->read(opening.pack);
    const std::string name = rules::lower(rules::trim(opening.system));
    // A stored game of a built-in system names it and no more, so that name must never change
    // hands.
    const bool built_in = rules::find_named(rules::systems(), name) != nullptr;
    const std::optional<StoredPack> own = built_in ? std::nullopt : own_pack(club, name);
    return own ? cache->read(own->text) : others(opening);
  };
}

}  // namespace adjutant::club
