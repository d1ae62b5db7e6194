#include "journal/store/erasures.h"

namespace adjutant::journal {

Erasure erasure_of(const Store& store, std::string_view game, std::string_view file) {
  const auto value = store.get(erasure_key(game, file));
  return value ? decode_erasure(*value) : Erasure{};
}

void stage_erasure_record(const Store& store, std::string_view game, std::string_view file,
                          Changes& changes) {
  changes.put(erasure_key(game, file), encode_erasure({erasure_of(store, game, file).times + 1}));
}

void stage_return(const Store& store, std::string_view game, Changes& changes) {
  const std::uint64_t times = erasure_of(store, game).times;
  if (times > 0) changes.put(erasure_key(game), encode_erasure({times, /*undone=*/true}));
}

void Erasures::record_files(const std::string& game, const std::vector<std::string>& files) {
  if (files.empty()) return;
  const auto store = database_.for_writing();
  Changes changes;
  for (const std::string& file : files) stage_erasure_record(*store, game, file, changes);
  database_.write(*store, changes);
}

void Erasures::finish_purge(const std::string& game) {
  const auto store = database_.for_writing();
  const Erasure erasure = erasure_of(*store, game);
  if (erasure.times > 0 && !erasure.undone) store->compact();
}

std::uint64_t Erasures::count() {
  const std::lock_guard lock(mutex_);
  std::uint64_t total = 0;
  database_.for_reading()->visit(section_prefix(Section::erasures), "",
                                 [&](std::string_view, std::string_view value) {
                                   total += decode_erasure(value).times;
                                   return true;
                                 });
  return total;
}

}  // namespace adjutant::journal
