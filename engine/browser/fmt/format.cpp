// fmt's library, which Debian does not build for WebAssembly. Using it as headers alone would
// compile all of this again in every folder.
#include <fmt/format-inl.h>

template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl(locale_ref);
template char fmt::detail::decimal_point_impl(locale_ref);
