// Packed Cap'n Proto messages as byte strings. For .cpp files only: it brings in Cap'n Proto.
#pragma once

#include <capnp/message.h>
#include <capnp/serialize-packed.h>
#include <kj/io.h>

#include <array>
#include <string>
#include <string_view>

#include "replay/history/error.h"

namespace adjutant::club {

inline std::string text_of(capnp::Text::Reader text) { return {text.cStr(), text.size()}; }

inline std::string bytes_of(capnp::Data::Reader data) { return {data.begin(), data.end()}; }
inline capnp::Data::Reader data_of(std::string_view bytes) {
  return {reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()};
}

template <class Root, class Fill>
std::string pack(Fill fill) {
  capnp::MallocMessageBuilder message(256);
  fill(message.initRoot<Root>());
  kj::VectorOutputStream bytes(512);
  capnp::writePackedMessage(bytes, message);
  return {bytes.getArray().begin(), bytes.getArray().end()};
}

// Unpacking copies the message, so `bytes` need no alignment. Throws damaged, naming `what`.
template <class Root, class Read>
auto unpack(std::string_view bytes, std::string_view what, Read read) {
  // Ours are a few words to the byte. This stops a tiny message from claiming to be a vast one.
  capnp::ReaderOptions limits;
  limits.traversalLimitInWords = 16 * bytes.size() + 1024;
  try {
    kj::ArrayInputStream stream({reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()});
    std::array<capnp::word, 256> scratch;
    capnp::PackedMessageReader message(stream, limits, {scratch.data(), scratch.size()});
    return read(message.getRoot<Root>());
  } catch (const kj::Exception&) {
    throw replay::Error(replay::Error::Kind::damaged, std::string(what) + " cannot be read");
  }
}

}  // namespace adjutant::club
