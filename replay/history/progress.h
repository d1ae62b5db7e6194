// How long work tells whoever is waiting for it how far it has got.
#pragma once

#include <cstddef>
#include <functional>

namespace adjutant::replay {

// Called now and then, from the working thread. It may be empty.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

}  // namespace adjutant::replay
