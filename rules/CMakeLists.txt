find_package(fmt REQUIRED)
find_library(UTF8PROC utf8proc REQUIRED)

adjutant_layer(rules)
target_link_libraries(adjutant_rules PUBLIC fmt::fmt PRIVATE ${UTF8PROC})

# The shipped packs are compiled in as text.
file(GLOB shipped_packs CONFIGURE_DEPENDS packs/shipped/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shipped_packs})
foreach(pack ${shipped_packs})
  cmake_path(GET pack STEM name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${pack} text)
  string(APPEND pack_texts "ADJUTANT_PACK(${name}, R\"toml(${text})toml\")\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/shipped_packs.def CONTENT "@pack_texts@" @ONLY)
set_property(SOURCE packs/shipped/shipped.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE packs/shipped/shipped.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
