#include "journal/checkpoint.h"

#include <fmt/core.h>

#include <charconv>

namespace adjutant::journal {
namespace {

constexpr std::string_view kKeyName = "adjutant";
constexpr std::string_view kPrivatePrefix = "PRIVATE+KEY+";
constexpr std::string_view kSignaturePrefix = "\u2014 ";  // an em dash
constexpr char kEd25519 = '\x01';
constexpr std::size_t kKeyIdBytes = 4;
// Bounds the work that a hostile note can ask for.
constexpr std::size_t kMaxNoteBytes = 16'384;

// Removes and returns what comes before the first `separator`, or everything.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), front.size() + 1));
  return front;
}

std::string percent_encoded(std::string_view name) {
  constexpr std::string_view kPlain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
  std::string text;
  for (const char letter : name) {
    if (kPlain.find(letter) != std::string_view::npos) {
      text += letter;
    } else {
      text += fmt::format("%{:02X}", static_cast<std::uint8_t>(letter));
    }
  }
  return text;
}

std::string key_id(std::string_view name, std::string_view public_key) {
  const Hash hash = sha256(fmt::format("{}\n{}", name, kEd25519), public_key);
  return std::string(bytes_of(hash).substr(0, kKeyIdBytes));
}

// A key in text is NAME+ID+BYTES.
struct NamedKey {
  std::string name;
  std::string id;
  std::string bytes;
};

std::string key_text(const NamedKey& key) {
  return fmt::format("{}+{}+{}", key.name, to_hex(key.id), to_base64(kEd25519 + key.bytes));
}

std::optional<NamedKey> parse_key(std::string_view text) {
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  const std::string_view name = take_until(text, '+');
  const auto id = from_hex(take_until(text, '+'));
  const auto bytes = from_base64(text);
  if (name.empty() || !id || !bytes) return std::nullopt;
  if (bytes->size() != 1 + kEd25519KeyBytes || bytes->front() != kEd25519) return std::nullopt;
  return NamedKey{.name = std::string(name), .id = *id, .bytes = bytes->substr(1)};
}

struct Note {
  std::string_view text;
  std::string_view signatures;
};

std::optional<Note> split_note(std::string_view note) {
  if (note.size() > kMaxNoteBytes || !note.ends_with('\n')) return std::nullopt;
  const std::size_t gap = note.rfind("\n\n");
  if (gap == std::string_view::npos) return std::nullopt;
  return Note{.text = note.substr(0, gap + 1), .signatures = note.substr(gap + 2)};
}

std::optional<Position> parse_size(std::string_view digits) {
  Position size = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), size);
  if (std::to_string(size) != digits) return std::nullopt;
  return size;
}

// Other keys' signatures, such as a witness's, are passed over.
bool is_signed_by(const Note& note, const NamedKey& key) {
  bool found = false;
  for (std::string_view lines = note.signatures; !lines.empty();) {
    std::string_view line = take_until(lines, '\n');
    if (!line.starts_with(kSignaturePrefix)) return false;
    line.remove_prefix(kSignaturePrefix.size());
    const std::string_view name = take_until(line, ' ');
    const auto signature = from_base64(line);
    if (!signature) return false;
    if (name != key.name || !signature->starts_with(key.id)) continue;
    if (!ed25519_verify(key.bytes, note.text, signature->substr(kKeyIdBytes))) return false;
    found = true;
  }
  return found;
}

}  // namespace

std::string origin_of(const BranchKey& key) {
  return fmt::format("{}/{}/{}", kKeyName, percent_encoded(key.game), percent_encoded(key.branch));
}

std::optional<Checkpoint> parse_checkpoint(std::string_view note) {
  const auto parts = split_note(note);
  if (!parts) return std::nullopt;
  std::string_view lines = parts->text;
  const std::string_view origin = take_until(lines, '\n');
  const auto size = parse_size(take_until(lines, '\n'));
  const auto root = hash_from_bytes(from_base64(take_until(lines, '\n')).value_or(""));
  if (origin.empty() || !size || !root) return std::nullopt;
  return Checkpoint{.origin = std::string(origin), .size = *size, .root = *root};
}

std::optional<Checkpoint> verify_checkpoint(std::string_view note, std::string_view verifier_key) {
  const auto key = parse_key(verifier_key);
  if (!key || key->id != key_id(key->name, key->bytes)) return std::nullopt;
  const auto parts = split_note(note);
  if (!parts || !is_signed_by(*parts, *key)) return std::nullopt;
  return parse_checkpoint(note);
}

Signer::Signer(std::string_view name, std::string_view seed)
    : name_(name),
      seed_(seed),
      keys_(ed25519_key_pair(seed)),
      id_(key_id(name, keys_.public_key)) {}

Signer Signer::generate() { return {kKeyName, random_bytes(kEd25519KeyBytes)}; }

std::optional<Signer> Signer::from_private_key(std::string_view text) {
  if (!text.starts_with(kPrivatePrefix)) return std::nullopt;
  const auto key = parse_key(text.substr(kPrivatePrefix.size()));
  if (!key) return std::nullopt;
  Signer signer(key->name, key->bytes);
  if (key->id != signer.id_) return std::nullopt;
  return signer;
}

std::string Signer::private_key() const {
  return std::string(kPrivatePrefix) + key_text({name_, id_, seed_});
}

std::string Signer::verifier_key() const { return key_text({name_, id_, keys_.public_key}); }

std::string Signer::sign(const Checkpoint& checkpoint) const {
  const std::string text = fmt::format("{}\n{}\n{}\n", checkpoint.origin, checkpoint.size,
                                       to_base64(bytes_of(checkpoint.root)));
  const std::string signature = id_ + ed25519_sign(keys_, text);
  return fmt::format("{}\n{}{} {}\n", text, kSignaturePrefix, name_, to_base64(signature));
}

}  // namespace adjutant::journal
