// An archive as bytes, and how to tell one from any other file without reading it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace adjutant::club {

inline constexpr const char* kArchiveMediaType = "application/vnd.adjutant.archive";

// Its first bytes, with which no text starts.
inline constexpr std::string_view kArchiveMagic =
    "\x89"
    "ADJARC\n";

inline bool looks_like_an_archive(std::string_view bytes) {
  return bytes.starts_with(kArchiveMagic);
}

// They start at an address that is a multiple of eight, as those of a string or a mapped file do.
struct ArchiveBytes {
  std::string_view bytes;
  // For a mapped file: gives back the memory of the pages that have been read. They stay readable.
  // Whatever owns the bytes may be kept alive by it.
  std::function<void()> release_pages;
  // True once whoever sent them has left, and they need not be verified after all.
  std::function<bool()> abandoned = [] { return false; };
};

inline ArchiveBytes holding(std::string bytes) {
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  return {*held, [held] {}};
}

}  // namespace adjutant::club
