// What each fuzzer supplies. target.cpp has libFuzzer's entry points, which call these.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "fuzz/samples.h"

namespace adjutant::fuzz {

Seeds seeds();

// Reads one input, and aborts if a promise is broken.
void read(std::string_view bytes);

// Changes an input in a way that knows its form. Nothing leaves it to libFuzzer's own mutator.
std::optional<std::string> improvise(std::string_view bytes, unsigned seed);

// Says whether this input is among the one in `count` that get a costly check. An input always gets
// the same answer, so a failure can be repeated.
bool sampled(std::string_view bytes, std::size_t count);

}  // namespace adjutant::fuzz
