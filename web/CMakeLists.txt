# Bundles the web app, and embeds it in the library adjutant_web.
find_program(NODE NAMES node nodejs REQUIRED)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed}
                   COMMAND ${PROJECT_SOURCE_DIR}/scripts/npm-packages
                   DEPENDS package-lock.json
                   COMMENT "Installing the web app's packages")

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT files.cpp
                   COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/scripts/bundle.js dist files.cpp
                   DEPENDS ${installed} ${page_sources} scripts/bundle.js tsconfig.json
                   COMMENT "Bundling the web app")

add_library(adjutant_web STATIC ${CMAKE_CURRENT_BINARY_DIR}/files.cpp)
target_compile_options(adjutant_web PRIVATE -Wno-overlength-strings)
adjutant_share_headers(web)
