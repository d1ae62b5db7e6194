// What a fuzzer starts from. Each one writes its own seeds and dictionary, from the examples and
// the systems' descriptions, so that they never go out of date.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/system.h"

// libFuzzer's own mutator, for a custom one to fall back on.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace adjutant::fuzz {

using Seeds = std::vector<std::string>;

// If ADJUTANT_FUZZ_SAMPLES names a folder, writes seeds/ and the file dictionary there and exits.
void write_samples_if_asked(const std::function<Seeds()>& seeds);

// The contents of the files under examples/ that have this extension.
Seeds examples(std::string_view extension);
// A generated battle of four units.
std::string skirmish(const rules::System& system, std::uint64_t seed, int turns);

// The text after one of libFuzzer's own mutations.
std::string mutated(std::string text);

}  // namespace adjutant::fuzz
