#include "journal/attachments.h"

#include <fmt/core.h>

#include <filesystem>
#include <vector>

#include "journal/crypto.h"
#include "journal/store/directory.h"
#include "journal/store/erasures.h"

namespace adjutant::journal {

// A game's name may be any text, so its folder is named by its hash.
std::string Attachments::folder_of(const std::string& game) {
  return fmt::format("{}/{}", kAttachmentsFolder, hash_of(game));
}

bool Attachments::is_hash(const std::string& text) {
  return text.size() == 2 * kHashBytes && from_hex(text).has_value();
}

std::string Attachments::hash_of(std::string_view bytes) { return to_hex(bytes_of(sha256(bytes))); }

void Attachments::add(const std::string& game, std::string_view bytes) {
  const std::string folder = folder_of(game);
  const std::string file = folder + "/" + hash_of(bytes);
  const std::lock_guard lock(mutex_);
  directory_.make_folder(folder);
  directory_.replace(file, bytes);
}

std::optional<std::string> Attachments::read(const std::string& game,
                                             const std::string& hash) const {
  const std::string file = folder_of(game) + "/" + hash;
  std::unique_lock lock(mutex_);
  if (!is_hash(hash) || !directory_.has(file)) return std::nullopt;
  std::string bytes = directory_.read(file);
  lock.unlock();
  if (hash_of(bytes) != hash) return std::nullopt;
  return bytes;
}

std::map<std::string, std::uint64_t> Attachments::list(const std::string& game) const {
  const std::string folder = folder_of(game);
  std::map<std::string, std::uint64_t> sizes;
  const std::lock_guard lock(mutex_);
  for (const std::string& name : directory_.list(folder)) {
    if (!is_hash(name)) continue;  // a write that a crash cut short
    sizes[name] = std::filesystem::file_size(directory_.path(folder + "/" + name));
  }
  return sizes;
}

void Attachments::erase(const std::string& game, const std::string& hash) {
  if (!is_hash(hash)) return;
  const auto erasing = erasures_.begin();
  erasures_.record_files(game, {hash});
  withdraw(game, hash);
}

void Attachments::erase_all(const std::string& game) {
  const auto erasing = erasures_.begin();
  std::vector<std::string> hashes;
  for (const auto& [hash, size] : list(game)) hashes.push_back(hash);
  erasures_.record_files(game, hashes);
  const std::lock_guard lock(mutex_);
  for (const std::string& file : directory_.files_under(folder_of(game))) directory_.erase(file);
  directory_.discard(folder_of(game));
}

void Attachments::withdraw(const std::string& game, const std::string& hash) {
  const std::string file = folder_of(game) + "/" + hash;
  const std::lock_guard lock(mutex_);
  if (is_hash(hash) && directory_.has(file)) directory_.erase(file);
}

}  // namespace adjutant::journal
