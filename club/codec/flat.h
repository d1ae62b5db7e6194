// An event's Cap'n Proto message as a byte string. For .cpp files only: it brings in Cap'n Proto.
#pragma once

#include <capnp/message.h>
#include <capnp/serialize.h>
#include <kj/io.h>

#include <array>
#include <cstring>
#include <string>
#include <string_view>

#include "journal/journal.h"
#include "replay/history/error.h"

namespace adjutant::club {

// Nearly every event fits, and so needs no allocation.
inline constexpr std::size_t kUsualEventWords = 512;

template <class Root, class Fill>
std::string flatten(Fill fill) {
  std::array<capnp::word, kUsualEventWords> first_segment{};
  capnp::MallocMessageBuilder message({first_segment.data(), first_segment.size()});
  fill(message.initRoot<Root>());
  std::string bytes(capnp::computeSerializedSizeInWords(message) * sizeof(capnp::word), '\0');
  kj::ArrayOutputStream stream({reinterpret_cast<kj::byte*>(bytes.data()), bytes.size()});
  capnp::writeMessage(stream, message);
  return bytes;
}

// The message is copied, so `bytes` need no alignment. Throws damaged, naming the event.
template <class Root, class Read>
auto read_flat(std::string_view bytes, journal::Position event, Read read) {
  const auto damaged = [event] {
    return replay::Error(replay::Error::Kind::damaged,
                         "event " + std::to_string(event) + " cannot be read");
  };
  if (bytes.empty() || bytes.size() % sizeof(capnp::word) != 0) throw damaged();
  const std::size_t size = bytes.size() / sizeof(capnp::word);
  std::array<capnp::word, kUsualEventWords> usual;
  kj::Array<capnp::word> large;
  if (size > usual.size()) large = kj::heapArray<capnp::word>(size);
  const kj::ArrayPtr<capnp::word> words(size > usual.size() ? large.begin() : usual.data(), size);
  std::memcpy(words.asBytes().begin(), bytes.data(), bytes.size());

  // This stops a tiny message from claiming to be a vast one.
  capnp::ReaderOptions limits;
  limits.traversalLimitInWords = 8 * size + 1024;
  try {
    capnp::FlatArrayMessageReader message(words, limits);
    return read(message.getRoot<Root>());
  } catch (const kj::Exception&) {
    throw damaged();
  }
}

}  // namespace adjutant::club
