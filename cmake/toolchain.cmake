# Warnings, the allocator, and the tools that make builds quicker where they are installed.

option(ADJUTANT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 reports these falsely inside std::string and std::variant when it optimizes.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # It takes the sources of a unity build for headers.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(ADJUTANT_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# A busy server spends a sixth of its time in glibc's allocator. The sanitizers bring their own.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  find_library(JEMALLOC jemalloc REQUIRED)
  link_libraries(${JEMALLOC})
endif()
