# Makes engine.js: the page's worker, with the engine inside it as WebAssembly.

# Only Emscripten links these. They are compiled natively so that the linters can read them.
adjutant_layer(browser)
target_link_libraries(adjutant_browser PRIVATE adjutant_engine)

if(ADJUTANT_ENGINE_DIR)
  add_custom_target(web_engine)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/webassembly.cmake)
adjutant_wasm_objects(objects
  LAYERS rules history analysis report games encoding http json game_routes engine browser
  WITHOUT ${PROJECT_SOURCE_DIR}/rules/unicode.cpp
  OPTIONS -include ${CMAKE_CURRENT_SOURCE_DIR}/libcxx13.h)

# The stack is as deep as a server thread's. Emscripten finds its own Node.js packages by NODE_PATH.
add_custom_command(OUTPUT module.js module.wasm
                   COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs
                           ${EMXX} ${objects} -o module.js --no-entry ${ADJUTANT_WASM_LINK_FLAGS}
                           -fwasm-exceptions --js-library ${CMAKE_CURRENT_SOURCE_DIR}/unicode.js
                           -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
                           -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sASSERTIONS=0
                           -sEXPORTED_FUNCTIONS=_engine_message,_engine_answer
                   DEPENDS ${objects} unicode.js
                   COMMENT "Linking the engine"
                   VERBATIM)

set(web ${PROJECT_SOURCE_DIR}/web)
add_custom_command(OUTPUT ${ADJUTANT_ENGINE}
                   COMMAND ${NODE} ${web}/scripts/engine.js ${CMAKE_CURRENT_BINARY_DIR} ${ADJUTANT_ENGINE}
                   DEPENDS module.js module.wasm ${web}/scripts/engine.js ${web}/src/engine/worker.ts
                           ${web}/src/engine/instance.ts web_packages
                   COMMENT "Bundling the engine")
add_custom_target(web_engine DEPENDS ${ADJUTANT_ENGINE})
