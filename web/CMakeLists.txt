# Bundles the web app, and embeds it in the library adjutant_web.
find_program(NODE NAMES node nodejs REQUIRED)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed}
                   COMMAND ${PROJECT_SOURCE_DIR}/scripts/npm-packages
                   DEPENDS package-lock.json
                   COMMENT "Installing the web app's packages")
add_custom_target(web_packages DEPENDS ${installed})

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT files.cpp
                   COMMAND ${CMAKE_COMMAND} -E env ADJUTANT_ENGINE=${ADJUTANT_ENGINE}
                           ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/scripts/bundle.js dist files.cpp
                   DEPENDS ${installed} ${page_sources} ${ADJUTANT_ENGINE} scripts/bundle.js
                           scripts/standalone.js tsconfig.json
                   COMMENT "Bundling the web app")

add_library(adjutant_web STATIC ${CMAKE_CURRENT_BINARY_DIR}/files.cpp)
target_compile_options(adjutant_web PRIVATE -Wno-overlength-strings)
adjutant_share_headers(web)
add_dependencies(adjutant_web web_packages web_engine)

# The API's TypeScript types, for tsc and editors. The bundler strips types, so it does not wait.
file(GLOB openapi CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/openapi/*.json)
set(api_types ${CMAKE_CURRENT_SOURCE_DIR}/generated/openapi.d.ts)
add_custom_command(OUTPUT ${api_types}
                   COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/scripts/api-types.js
                   DEPENDS ${installed} ${openapi} scripts/api-types.js
                   COMMENT "Generating the API's TypeScript types")
add_custom_target(web_types ALL DEPENDS ${api_types})
add_dependencies(web_types web_packages)
