#include "api/http/transport/gzip.h"

#include <zlib.h>

#include <memory>
#include <new>
#include <stdexcept>

namespace adjutant::api::http {

std::string gzipped(std::string_view bytes, Effort effort) {
  constexpr int kGzipWindow = MAX_WBITS + 16;  // The 16 asks for gzip's framing.
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  if (deflateInit2(&stream, effort == Effort::quick ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION,
                   Z_DEFLATED, kGzipWindow, kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
  // Left uninitialised, the pages that the output does not reach cost nothing.
  const std::size_t room = deflateBound(&stream, bytes.size());
  const std::unique_ptr<char[]> output(new char[room]);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(output.get());
  stream.avail_out = static_cast<uInt>(room);
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END || stream.total_in != bytes.size()) {
    throw std::length_error("the reply is too long to compress");
  }
  return {output.get(), stream.total_out};
}

}  // namespace adjutant::api::http
