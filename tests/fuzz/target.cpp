#include "fuzz/target.h"

#include <cstdint>
#include <functional>

namespace adjutant::fuzz {
namespace {

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

bool sampled(std::string_view bytes, std::size_t count) {
  return std::hash<std::string_view>{}(bytes) % count == 0;
}

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  write_samples_if_asked(seeds);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  read(text_of(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  constexpr unsigned kOneInSoManyIsRandom = 3;
  const auto text =
      seed % kOneInSoManyIsRandom != 0 ? improvise(text_of(data, size), seed) : std::nullopt;
  if (!text) return LLVMFuzzerMutate(data, size, max_size);
  return text->copy(reinterpret_cast<char*>(data), max_size);
}

}  // namespace adjutant::fuzz
