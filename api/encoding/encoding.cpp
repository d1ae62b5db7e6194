#include "api/encoding/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <system_error>

namespace adjutant::api {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr std::string_view kReplacement = "\uFFFD";

class Decoder {
 public:
  explicit Decoder(const char* encoding) : state_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(state_) == -1) {
      throw std::system_error(errno, std::generic_category(), encoding);
    }
  }
  Decoder(const Decoder&) = delete;
  ~Decoder() { iconv_close(state_); }

  // `replace` is given each malformed unit, of `unit` bytes, and returns the text to stand for it.
  template <class Replace>
  std::string decode(std::string_view bytes, std::size_t unit, Replace replace) {
    std::string text;
    std::array<char, 4096> block;
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it
    for (std::size_t left = bytes.size(); left >= unit;) {
      char* out = block.data();
      std::size_t room = block.size();
      iconv(state_, &in, &left, &out, &room);
      const bool malformed = left >= unit && errno != E2BIG;
      text.append(block.data(), out);
      if (!malformed) continue;
      text += replace(std::string_view(in, unit));
      in += unit;
      left -= unit;
    }
    return text;
  }

 private:
  iconv_t state_;
};

// With no mark, the zero half of a first character in ASCII gives the byte order. Null if neither.
const char* utf16_variant(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0')) return nullptr;
  return bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
}

std::string from_unicode(std::string_view bytes, std::string_view replacement) {
  const char* utf16 = utf16_variant(bytes);
  std::string text = utf16 == nullptr
                         ? std::string(bytes)
                         : Decoder(utf16).decode(bytes, 2, [&](auto) { return replacement; });
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

}  // namespace

std::string decode_file(std::string_view bytes) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (is_utf16(bytes) || std::all_of(bytes.begin(), bytes.end(), is_ascii)) {
    return from_unicode(bytes, kReplacement);
  }
  Decoder windows("WINDOWS-1252");
  const auto from_windows = [&](std::string_view some) {
    return windows.decode(some, 1, [](auto) { return kReplacement; });
  };
  std::ptrdiff_t malformed = 0;
  std::string text = Decoder("UTF-8").decode(bytes, 1, [&](std::string_view byte) {
    ++malformed;
    return from_windows(byte);
  });
  if (text.starts_with(kByteOrderMark)) return text.erase(0, kByteOrderMark.size());
  // Windows-1252 can pass for UTF-8 here and there, as "ß“" does, so the majority decides.
  const auto starts_non_ascii = [](unsigned char byte) { return byte >= 0xC0; };
  const bool mostly_utf8 =
      std::count_if(text.begin(), text.end(), starts_non_ascii) > 2 * malformed;
  if (!mostly_utf8) text = from_windows(bytes);
  return text;
}

std::string decode_unicode(std::string_view bytes) { return from_unicode(bytes, "\xFF"); }

bool is_utf16(std::string_view bytes) { return utf16_variant(bytes) != nullptr; }

}  // namespace adjutant::api
